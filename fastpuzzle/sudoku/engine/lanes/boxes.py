"""One grid alone in nine vectors, one for each place in a box, with the boxes in the lanes:

    lane  0  1  2     vector  0  1  2
          4  5  6             3  4  5
          8  9 10             6  7  8

The other lanes are padding. All three bands of a direction then take one pass together, and rows
become columns at no cost: only the shuffle that reaches the next box differs. The steps and their
results are exactly those of `propagate` and `choose` on a first attempt.
"""

import numpy as np

from fastpuzzle._native.bits import popcount
from fastpuzzle._native.kernel import inlined
from fastpuzzle._native.memory import vectors, view
from fastpuzzle._native.vector import Vector, load, minimum, shuffle, smallest, total, where
from fastpuzzle.sudoku.engine.lanes.bands import ALL_DIGITS, ROOM, Layout, like, settle
from fastpuzzle.sudoku.engine.lanes.choose import guess_in, open_digits
from fastpuzzle.sudoku.engine.lanes.propagate import SOLVED_SUM

WIDTH = 16
WORDS = 9 * WIDTH

_ROW, _COLUMN = np.divmod(np.arange(81), 9)
WORD_OF = (WIDTH * (_ROW % 3 * 3 + _COLUMN % 3) + _ROW // 3 * 4 + _COLUMN // 3).astype(np.uint8)

_DOWN, _ACROSS = np.divmod(np.arange(WIDTH), 4)
_REAL = (_DOWN < 3) & (_ACROSS < 3)
REAL = (0xFFFF * _REAL).astype(np.uint16)
# The band and the box of each lane, for rows and then for columns, as triads are numbered.
BAND_OF = np.where(_REAL, [_DOWN, 3 + _ACROSS], 0xFFFF).astype(np.uint16)
BOX_OF = np.array([_ACROSS, _DOWN], np.uint16)

one_right, two_right = (shuffle(4 * _DOWN + np.roll((0, 1, 2), -k)[_ACROSS % 3]) for k in (1, 2))
one_down, two_down = (shuffle(4 * np.roll((0, 1, 2), -k)[_DOWN % 3] + _ACROSS) for k in (1, 2))


@inlined
def along_rows(triads: np.ndarray, line: int, box: int) -> Vector:
    here = triads[3 * line]
    return (
        here if box % 3 == 0 else one_right(here, here) if box % 3 == 1 else two_right(here, here)
    )


@inlined
def along_columns(triads: np.ndarray, line: int, box: int) -> Vector:
    here = triads[3 * line]
    return here if box % 3 == 0 else one_down(here, here) if box % 3 == 1 else two_down(here, here)


@inlined
def table(constant: np.ndarray, direction: int) -> Vector:
    return load(view(constant, np.uint16), WIDTH * direction, WIDTH)


@inlined
def lacks_a_digit(cells: np.ndarray) -> Vector:
    """Whether some row, column or box does."""
    covered, box = like(cells[0], ALL_DIGITS), like(cells[0], 0)
    for k in range(3):
        row = cells[3 * k] | cells[3 * k + 1] | cells[3 * k + 2]
        column = cells[k] | cells[k + 3] | cells[k + 6]
        covered &= row | one_right(row, row) | two_right(row, row)
        covered &= column | one_down(column, column) | two_down(column, column)
        box |= row
    return covered & box != ALL_DIGITS


@inlined
def sweep(cells: np.ndarray, orders: np.ndarray) -> tuple[bool, bool, int]:
    """One pass over the six bands. Returns (dead, solved, triads changed)."""
    room, real = vectors(np.uint16, WIDTH, ROOM), table(REAL, 0)
    dead, changed = settle(Layout(3, 1, 1, along_rows), cells, orders, room)
    failed, narrowed = settle(Layout(1, 3, 1, along_columns), cells, orders[6:], room)
    summed, least = like(real, 0), real
    for k in range(9):
        summed, least = summed + cells[k], minimum(least, cells[k])
    if where((dead | failed | (least == 0)) & real):
        return True, False, 0
    if total(summed & real) <= SOLVED_SUM:
        lacking = where(lacks_a_digit(cells) & real) != 0
        return lacking, not lacking, 0
    return False, False, total(changed + narrowed & real)


@inlined
def ranks(layout: Layout, orders: np.ndarray, direction: int) -> Vector:
    """The tightest band has the least, in the lane of its first box."""
    digits, _ = open_digits(layout, orders)
    unfit = (digits == 0) | (table(BOX_OF, direction) != 0)
    return popcount(digits) << 3 | table(BAND_OF, direction) | unfit


@inlined
def choose(orders: np.ndarray) -> tuple[int, int]:
    """(digit, 9 × band + triad). The digit is 0 if no band is open."""
    rows, columns = Layout(3, 1, 1, along_rows), Layout(1, 3, 1, along_columns)
    band = smallest(minimum(ranks(rows, orders, 0), ranks(columns, orders[6:], 1))) & 7
    found = vectors(np.uint16, WIDTH, 4)
    found[0], found[1] = guess_in(rows, orders, like(orders[0], 0))
    found[2], found[3] = guess_in(columns, orders[6:], like(orders[0], 0))
    if band > 5:
        return 0, 0
    words = view(found, np.uint16)[4 * band if band < 3 else 2 * WIDTH + band - 3 :]
    return words[0], 9 * band + words[WIDTH]


@inlined
def split(cells: np.ndarray, pending: np.ndarray, digit: int, triad: int) -> None:
    """Confine the digit to the triad in `cells`, and bar it from there in a copy, `pending`."""
    direction, line = triad >= 27, triad % 9 // 3
    along = (table(BAND_OF, direction) == triad // 9) & digit
    inside = (table(BOX_OF, direction) == triad % 3) & along
    for k in range(9):
        in_line = -((k % 3 if direction else k // 3) == line)
        pending[k] = cells[k] & ~(inside & in_line)
        cells[k] &= ~((along ^ inside) & in_line)
