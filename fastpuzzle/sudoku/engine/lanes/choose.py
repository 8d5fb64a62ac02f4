"""Pick every lane's next guess: a digit, and the triad to try it in.

A sparse grid can hide a contradiction in one band while the search is lost in the others. So a
puzzle that finds no solution in time starts again, in cycles of eight *attempts*: a long one,
then short ones that each settle one band first. Each cycle has twice the sweeps of the last.
"""

import numpy as np

from fastpuzzle._native.bits import popcount
from fastpuzzle._native.kernel import inlined
from fastpuzzle._native.memory import vectors
from fastpuzzle._native.vector import Vector, select
from fastpuzzle.sudoku.engine.lanes.propagate import LANES, lanes_of, prefer

SETTLED = 0xFFFF
LONG_ATTEMPT, SHORT_ATTEMPT = 1500, 100  # sweeps
LAST_CYCLE = 20
SALT = 0x9E37


@inlined
def sweeps_for(attempt: int) -> int:
    return (SHORT_ATTEMPT if attempt & 7 else LONG_ATTEMPT) << min(attempt >> 3, LAST_CYCLE)


@inlined
def open_digits(orders: np.ndarray) -> tuple[Vector, Vector]:
    """The digits that have at least two of a band's orders, and at least three."""
    once = twice = thrice = lanes_of(0)
    for k in range(6):
        thrice |= twice & orders[k]
        twice |= once & orders[k]
        once |= orders[k]
    return twice, thrice


@inlined
def tightest_band(orders: np.ndarray, attempt: Vector, its_orders: np.ndarray) -> Vector:
    """The band with the fewest open digits, but at least one."""
    fewest, best = lanes_of(SETTLED), lanes_of(0)
    its_orders[:] = lanes_of(0)
    for band in range(6):
        digits, _ = open_digits(orders[6 * band :])
        noise = (attempt >> 3) * SALT >> 2 * band & 3
        score = popcount(digits) + noise & (attempt & 7 != band + 1) | (digits == 0)
        tighter = score < fewest
        fewest, best = select(tighter, score, fewest), select(tighter, lanes_of(band), best)
        for k in range(6):
            its_orders[k] = select(tighter, orders[6 * band + k], its_orders[k])
    return best


@inlined
def choose(orders: np.ndarray, attempt: Vector) -> tuple[Vector, Vector]:
    """(digit, 9 × band + triad): the tightest band, and in it a digit with two orders if any.

    The digit is 0 where no band is open.
    """
    alive = vectors(np.uint16, LANES, 6)
    band = tightest_band(orders, attempt, alive)
    digits, loose = open_digits(alive)
    digits = prefer(digits, digits & ~loose)
    digits = prefer(digits, digits & ~(attempt * SALT >> 7))
    digit = digits & 0 - digits

    left = (alive[0] | alive[1]) & digit != 0
    middle = (alive[2] | alive[3]) & digit != 0
    right = (alive[4] | alive[5]) & digit != 0
    # If line 0 has one triad left, both of its orders live, and line 1 tells them apart.
    open_in_line_0 = left & (middle | right) | middle & right
    return digit, 9 * band + select(open_in_line_0, ~left & 1, 3 + (left & 1))
