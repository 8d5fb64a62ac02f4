"""Count two solutions for the work of one.

Suppose that two rows of a band have the same two candidates in some places, and that each digit
is in two of those places:

    row 1   12  .  . | 23  .  . | 13  .  .
    row 2   12  .  . | 23  .  . | 13  .  .

Exchanging the rows in those places turns every solution into another, its *twin*. So it is
enough to count the solutions with a 1 in the first place of row 1, and to double the result.
Grids with many solutions are full of these patterns.
"""

import numpy as np

from fastpuzzle._native.kernel import inlined
from fastpuzzle._native.memory import vectors
from fastpuzzle._native.vector import Vector, where
from fastpuzzle.sudoku.engine.lanes.bands import size_of, under_three
from fastpuzzle.sudoku.engine.lanes.propagate import LANES, lanes_of
from fastpuzzle.sudoku.engine.lanes.transposing import DOUBLINGS


@inlined
def drop_twin(one: np.ndarray, other: np.ndarray, wanted: Vector) -> Vector:
    """Do so for two rows, in the wanted lanes. Returns all ones where there was a twin."""
    shared, digits, odd = vectors(np.uint16, LANES, 9), lanes_of(0), lanes_of(0)
    for k in range(9):
        shared[k] = pair = one[k] & (one[k] == other[k]) & under_three(size_of(one[k]))
        digits, odd = digits | pair, odd ^ pair
    digit = digits & 0 - digits & (odd == 0) & wanted
    found = digit != 0
    for k in range(9):
        other[k] ^= shared[k] & digit
        digit &= ~shared[k]
    return found


@inlined
def drop_twins(cells: np.ndarray, wanted: Vector) -> int:
    """Do so for every two rows of a band, and count the doublings. Returns the lanes changed."""
    doublings = lanes_of(0)
    for row in range(9):
        partner = row - 2 if row % 3 == 2 else row + 1
        doublings -= drop_twin(cells[9 * row :], cells[9 * partner :], wanted)
    cells[DOUBLINGS] += doublings
    return where(doublings)
