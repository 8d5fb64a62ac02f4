"""Narrow the candidates of sixteen grids at once.

A cell is a 9-bit mask of candidates. A band is three parallel lines (rows or columns) and the
three boxes that they cross; a triad is the three cells that one line shares with one box:

            box 0     box 1     box 2
    line 0  triad 0   triad 1   triad 2
    line 1  triad 3   triad 4   triad 5
    line 2  triad 6   triad 7   triad 8

In a band, each digit takes one triad of every line and of every box: one of six *orders*.
Keeping only the triads of surviving orders applies values to units and finds locked candidates,
for all nine digits at once. A triad also holds exactly three digits, so it needs at least three
possible ones and at most three forced ones.
"""

import numpy as np

from fastpuzzle._native.kernel import inlined
from fastpuzzle._native.memory import vectors
from fastpuzzle._native.vector import Vector, maximum, minimum, splat, where

LANES = 16
ALL_DIGITS = 0x1FF
SOLVED_SUM = 9 * ALL_DIGITS  # of all cells; a grid that holds a solution and more sums higher
ORDERS = np.array([(0, 4, 8), (0, 5, 7), (1, 3, 8), (1, 5, 6), (2, 3, 7), (2, 4, 6)])
ROWS, COLUMNS = (9, 1), (1, 9)  # the steps from line to line, and along a line


@inlined
def lanes_of(value: int) -> Vector:
    return splat(np.uint16, LANES, value)


@inlined
def drop_lowest(digits: Vector) -> Vector:
    return digits & (digits - 1)


@inlined
def if_single(digits: Vector) -> Vector:
    """The digit if there is only one, and otherwise none: a saturating subtraction does it."""
    below = digits - 1
    return maximum(digits ^ below, below) - below


@inlined
def prefer(digits: Vector, wanted: Vector) -> Vector:
    """The wanted ones, which are among the digits, or all of them if none is wanted."""
    return digits & (wanted | (wanted == 0))


@inlined
def other_boxes(line: np.ndarray, box: int) -> Vector:
    return line[(box + 1) % 3] | line[(box + 2) % 3]


@inlined
def survey(band: np.ndarray, steps: tuple[int, int], held: np.ndarray, free: np.ndarray) -> Vector:
    """The digits that each triad holds, and those that no other triad of its line must have.

    Like the steps below, it returns something other than zero in the lanes that are dead.
    """
    across, along = steps
    must, least = vectors(np.uint16, LANES, 3), lanes_of(1)
    for line in range(3):
        for box in range(3):
            i = line * across + 3 * box * along
            a, b, c = band[i], band[i + along], band[i + 2 * along]
            held[3 * line + box] = digits = a | b | c
            past_two = drop_lowest(drop_lowest(digits))
            least = minimum(least, past_two)
            only_three = drop_lowest(past_two) == 0
            must[box] = if_single(a) | if_single(b) | if_single(c) | digits & only_three
        for box in range(3):
            free[3 * line + box] = held[3 * line + box] & ~other_boxes(must, box)
    return least == 0


@inlined
def match(free: np.ndarray, orders: np.ndarray, allowed: np.ndarray) -> Vector:
    """The digits that can take each order, and so the digits that each triad is allowed."""
    allowed[:] = lanes_of(0)
    for k in range(6):
        orders[k] = order = free[ORDERS[k, 0]] & free[ORDERS[k, 1]] & free[ORDERS[k, 2]]
        for line in range(3):
            allowed[ORDERS[k, line]] |= order
    return (allowed[0] | allowed[1] | allowed[2]) ^ ALL_DIGITS


@inlined
def hidden_singles(needed: Vector, a: Vector, b: Vector, c: Vector) -> tuple[Vector, ...]:
    """Cut each cell of a triad down to a digit that fits in neither other. Two is one too many."""
    a_only, b_only, c_only = needed & ~(b | c), needed & ~(a | c), needed & ~(a | b)
    dead = drop_lowest(a_only) | drop_lowest(b_only) | drop_lowest(c_only)
    return dead, prefer(a, a_only), prefer(b, b_only), prefer(c, c_only)


@inlined
def narrow(
    band: np.ndarray, steps: tuple[int, int], held: np.ndarray, allowed: np.ndarray
) -> tuple[Vector, Vector]:
    """Cut the cells down to what their triads allow. Returns (dead, triads changed)."""
    across, along = steps
    dead, changed = lanes_of(0), lanes_of(9)
    for line in range(3):
        for box in range(3):
            i, t = line * across + 3 * box * along, 3 * line + box
            needed = allowed[t] & ~other_boxes(allowed[3 * line :], box)
            past_two = drop_lowest(drop_lowest(needed))
            dead |= drop_lowest(past_two)
            keep = needed | allowed[t] & (past_two == 0)
            a, b, c = band[i] & keep, band[i + along] & keep, band[i + 2 * along] & keep
            # A digit with one place in a row has one in its box too, so the columns will see it.
            if along != 1:
                clash, a, b, c = hidden_singles(needed, a, b, c)
                dead |= clash
            band[i], band[i + along], band[i + 2 * along] = a, b, c
            changed += keep == held[t]
    return dead, changed


@inlined
def three_bands(
    cells: np.ndarray, steps: tuple[int, int], orders: np.ndarray
) -> tuple[Vector, Vector]:
    held, free = vectors(np.uint16, LANES, 9), vectors(np.uint16, LANES, 9)
    allowed = vectors(np.uint16, LANES, 9)
    dead = changed = lanes_of(0)
    for k in range(3):
        band = cells[3 * k * steps[0] :]
        dead |= survey(band, steps, held, free)
        dead |= match(free, orders[6 * k :], allowed)
        overfull, narrowed = narrow(band, steps, held, allowed)
        dead, changed = dead | overfull, changed + narrowed
    return dead, changed


@inlined
def lacks_a_digit(cells: np.ndarray) -> Vector:
    """Whether some row, column or box does."""
    covered = lanes_of(ALL_DIGITS)
    columns, boxes = vectors(np.uint16, LANES, 9), vectors(np.uint16, LANES, 3)
    columns[:] = lanes_of(0)
    for band in range(3):
        boxes[:] = lanes_of(0)
        for line in range(3):
            row, digits = cells[27 * band + 9 * line :], lanes_of(0)
            for box in range(3):
                triad = row[3 * box] | row[3 * box + 1] | row[3 * box + 2]
                digits |= triad
                boxes[box] |= triad
            for k in range(9):
                columns[k] |= row[k]
            covered &= digits
        covered &= boxes[0] & boxes[1] & boxes[2]
    for column in columns:
        covered &= column
    return covered != ALL_DIGITS


@inlined
def sweep(cells: np.ndarray, orders: np.ndarray, active: int) -> tuple[int, int, Vector]:
    """One pass over the six bands. Returns the dead and solved lanes, and the triads changed."""
    dead_in_rows, changed_in_rows = three_bands(cells, ROWS, orders)
    dead_in_columns, changed_in_columns = three_bands(cells, COLUMNS, orders[18:])
    total, least = lanes_of(0), lanes_of(1)
    for cell in cells:
        total, least = total + cell, minimum(least, cell)
    dead = where(dead_in_rows | dead_in_columns | (least == 0)) & active
    full = where(total <= SOLVED_SUM) & active & ~dead
    if full:
        dead |= full & where(lacks_a_digit(cells))
    return dead, full & ~dead, changed_in_rows + changed_in_columns
