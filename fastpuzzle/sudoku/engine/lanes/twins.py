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
    shared, odd = vectors(np.uint16, LANES, 9), lanes_of(0)
    for k in range(9):
        shared[k] = one[k] & (one[k] == other[k]) & under_three(size_of(one[k]))
        odd ^= shared[k]
    # A digit's two places are in different boxes, so the first is never in the last box.
    left, middle = shared[0] | shared[1] | shared[2], shared[3] | shared[4] | shared[5]
    digit = (left | middle) & 0 - (left | middle) & (odd == 0) & wanted
    for k in range(3):
        other[k] ^= shared[k] & digit
        other[k + 3] ^= shared[k + 3] & digit & ~left
    return digit != 0


@inlined
def drop_twins(cells: np.ndarray, wanted: Vector) -> int:
    """Do so for every two rows of a band, and count the doublings. Returns the lanes changed."""
    doublings = lanes_of(0)
    for row in range(9):
        partner = row - 2 if row % 3 == 2 else row + 1
        doublings -= drop_twin(cells[9 * row :], cells[9 * partner :], wanted)
    cells[DOUBLINGS] += doublings
    return where(doublings)
