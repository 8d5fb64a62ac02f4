"""Pick every lane's next guess: a digit, and the triad to try it in."""

import numpy as np

from fastpuzzle._native.bits import popcount
from fastpuzzle._native.kernel import inlined
from fastpuzzle._native.vector import Vector, select
from fastpuzzle.sudoku.kernels.lanes.propagate import lanes_of

SETTLED = 0xFFFF


@inlined
def tally(orders: np.ndarray) -> tuple[Vector, Vector, Vector]:
    """The digits that have at least two, three and four of a band's orders."""
    once = twice = thrice = more = lanes_of(0)
    for k in range(6):
        more |= thrice & orders[k]
        thrice |= twice & orders[k]
        twice |= once & orders[k]
        once |= orders[k]
    return twice, thrice, more


@inlined
def or_else(digits: Vector, others: Vector) -> Vector:
    return digits | others & (digits == 0)


@inlined
def choose(orders: np.ndarray, salt: Vector) -> tuple[Vector, Vector]:
    """(digit, 9 × band + triad): the tightest open band, and its tightest digit.

    The digit is 0 where no band is open. A salt other than 0 gives other choices.
    """
    fewest, digits, best = lanes_of(SETTLED), lanes_of(0), lanes_of(0)
    for band in range(6):
        twice, thrice, more = tally(orders[6 * band :])
        spare = popcount(twice) + popcount(thrice) + popcount(more)
        spare = spare + (salt >> 2 * band & 15) | (twice == 0)
        tighter = spare < fewest
        fewest, best = select(tighter, spare, fewest), select(tighter, lanes_of(band), best)
        digits = select(tighter, or_else(twice & ~thrice, twice), digits)
    digits = or_else(digits & ~(salt >> 7), digits)
    digit = digits & 0 - digits

    in_box_0 = in_box_1 = in_box_2 = lanes_of(0)
    for band in range(6):
        here, first = best == band, 6 * band
        in_box_0 |= (orders[first] | orders[first + 1]) & here
        in_box_1 |= (orders[first + 2] | orders[first + 3]) & here
        in_box_2 |= (orders[first + 4] | orders[first + 5]) & here
    in_box_0, in_box_1, in_box_2 = (
        (in_box_0 & digit) != 0,
        (in_box_1 & digit) != 0,
        (in_box_2 & digit) != 0,
    )
    # If line 0 has one box left, both of its orders live, and line 1 tells them apart.
    open_in_line_0 = in_box_0 & (in_box_1 | in_box_2) | in_box_1 & in_box_2
    triad = select(open_in_line_0, 1 & ~in_box_0, 3 + (1 & in_box_0))
    return digit, 9 * best + triad
