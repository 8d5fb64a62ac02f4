"""Pick the next guess: a digit, and the triad to try it in.

A sparse grid can hide a contradiction in one band while the search is lost in the others. So a
puzzle that finds no solution in time starts again, in cycles of eight *attempts*: a long one,
then short ones that each settle one band first. Each cycle has twice the sweeps of the last.
"""

import numpy as np

from fastpuzzle._native.bits import popcount
from fastpuzzle._native.kernel import inlined
from fastpuzzle._native.memory import vectors
from fastpuzzle._native.vector import Vector, select
from fastpuzzle.sudoku.engine.lanes.bands import BACKWARD, ONWARD, Layout, like, prefer
from fastpuzzle.sudoku.engine.lanes.propagate import LANES, lanes_of, rows

# It is time to guess once a sweep changes no more triads than this: waiting longer costs more.
CALM_AT_FIRST, CALM_AFTER_A_GUESS = 1, 5
LONG_ATTEMPT, SHORT_ATTEMPT = 1500, 100  # sweeps
LAST_CYCLE = 20
SALT = 0x9E37
SETTLED = 0xFFFF
COUNTING = 0x8000  # in place of the attempt, once a puzzle has shown many solutions


@inlined
def sweeps_for(attempt: int) -> int:
    return (SHORT_ATTEMPT if attempt & 7 else LONG_ATTEMPT) << min(attempt >> 3, LAST_CYCLE)


@inlined
def open_digits(layout: Layout, orders: np.ndarray) -> tuple[Vector, Vector]:
    """The digits that have at least two of a band's orders, and at least three."""
    once = twice = thrice = like(orders[0], 0)
    for k in range(6):
        order = layout.at(orders, k // 3, k % 3)
        thrice |= twice & order
        twice |= once & order
        once |= order
    return twice, thrice


@inlined
def starting_in(layout: Layout, orders: np.ndarray, box: int) -> Vector:
    return layout.at(orders, ONWARD, box) | layout.at(orders, BACKWARD, box)


@inlined
def guess_in(layout: Layout, orders: np.ndarray, shunned: Vector) -> tuple[Vector, Vector]:
    """(digit, triad) for one band: a digit with two orders if any, and 0 if none is open."""
    digits, loose = open_digits(layout, orders)
    digits = prefer(digits, digits & ~loose)
    digits = prefer(digits, digits & ~shunned)
    digit = digits & 0 - digits

    left = starting_in(layout, orders, 0) & digit != 0
    middle = starting_in(layout, orders, 1) & digit != 0
    right = starting_in(layout, orders, 2) & digit != 0
    # If line 0 has one triad left, both of its orders live, and line 1 tells them apart.
    open_in_line_0 = left & (middle | right) | middle & right
    return digit, select(open_in_line_0, ~left & 1, 3 + (left & 1))


@inlined
def tightest_band(orders: np.ndarray, attempt: Vector, its_orders: np.ndarray) -> Vector:
    """The first band with the fewest open digits, but at least one.

    A long count takes the widest instead, and columns before rows: that leaves the most twins.
    """
    fewest, best = lanes_of(SETTLED), lanes_of(0)
    its_orders[:] = lanes_of(0)
    for band in range(6):
        digits, _ = open_digits(rows(), orders[6 * band :])
        noise = (attempt >> 3) * SALT >> 2 * band & 3
        size = popcount(digits) ^ (attempt == COUNTING) & (31 if band < 3 else 15)
        score = size + noise & (attempt & 7 != band + 1) | (digits == 0)
        tighter = score < fewest
        fewest, best = select(tighter, score, fewest), select(tighter, lanes_of(band), best)
        for k in range(6):
            its_orders[k] = select(tighter, orders[6 * band + k], its_orders[k])
    return best


@inlined
def choose(orders: np.ndarray, attempt: Vector) -> tuple[Vector, Vector]:
    """(digit, 9 × band + triad) for each of 32 grids."""
    its_orders = vectors(np.uint16, LANES, 6)
    band = tightest_band(orders, attempt, its_orders)
    digit, triad = guess_in(rows(), its_orders, attempt * SALT >> 7)
    return digit, 9 * band + triad
