"""Narrow the candidates of 32 grids at once: one vector for each cell, one lane for each grid."""

import numpy as np

from fastpuzzle._native.kernel import inlined
from fastpuzzle._native.memory import vectors
from fastpuzzle._native.vector import Vector, minimum, splat, where
from fastpuzzle.sudoku.engine.lanes.bands import ALL_DIGITS, ROOM, Layout, settle

LANES = 32
SOLVED_SUM = 9 * ALL_DIGITS  # of all cells; a grid that holds a solution and more sums higher


@inlined
def lanes_of(value: int) -> Vector:
    return splat(np.uint16, LANES, value)


@inlined
def triad_at(triads: np.ndarray, line: int, box: int) -> Vector:
    return triads[3 * line + box % 3]


@inlined
def rows() -> Layout:
    return Layout(9, 1, 3, triad_at)


@inlined
def columns() -> Layout:
    return Layout(1, 9, 3, triad_at)


@inlined
def three_bands(layout: Layout, cells: np.ndarray, orders: np.ndarray) -> tuple[Vector, Vector]:
    room = vectors(np.uint16, LANES, ROOM)
    dead = changed = lanes_of(0)
    for k in range(3):
        failed, narrowed = settle(layout, cells[3 * k * layout.across :], orders[6 * k :], room)
        dead, changed = dead | failed, changed + narrowed
    return dead, changed


@inlined
def lacks_a_digit(cells: np.ndarray) -> Vector:
    """Whether some row, column or box does."""
    covered = lanes_of(ALL_DIGITS)
    by_column, boxes = vectors(np.uint16, LANES, 9), vectors(np.uint16, LANES, 3)
    by_column[:] = lanes_of(0)
    for band in range(3):
        boxes[:] = lanes_of(0)
        for line in range(3):
            row, digits = cells[27 * band + 9 * line :], lanes_of(0)
            for box in range(3):
                triad = row[3 * box] | row[3 * box + 1] | row[3 * box + 2]
                digits |= triad
                boxes[box] |= triad
            for k in range(9):
                by_column[k] |= row[k]
            covered &= digits
        covered &= boxes[0] & boxes[1] & boxes[2]
    for column in by_column:
        covered &= column
    return covered != ALL_DIGITS


@inlined
def sweep(cells: np.ndarray, orders: np.ndarray, active: int) -> tuple[int, int, Vector]:
    """One pass over the six bands. Returns the dead and solved lanes, and the triads changed."""
    dead_in_rows, changed_in_rows = three_bands(rows(), cells, orders)
    dead_in_columns, changed_in_columns = three_bands(columns(), cells, orders[18:])
    total, least = lanes_of(0), lanes_of(1)
    for cell in cells[:81]:
        total, least = total + cell, minimum(least, cell)
    dead = where(dead_in_rows | dead_in_columns | (least == 0)) & active
    full = where(total <= SOLVED_SUM) & active & ~dead
    if full:
        dead |= full & where(lacks_a_digit(cells))
    return dead, full & ~dead, changed_in_rows + changed_in_columns
