"""Minimal classic puzzles, with their uniqueness tests run in the lane solver."""

import numpy as np

from fastpuzzle._native.kernel import U8
from fastpuzzle.sudoku.engine.lanes.digging import Dig, next_tests, prepare, sow
from fastpuzzle.sudoku.engine.lanes.driver import count_solutions
from fastpuzzle.sudoku.engine.lanes.propagate import ALL_DIGITS


def minimal_puzzles(seed: int, indices: range, orbits: np.ndarray) -> tuple[U8, U8]:
    """(puzzles, solutions), in which no orbit of givens can go.

    `orbits` numbers each cell's orbit, from 0 to 80. A puzzle depends on the seed and its index
    alone. A few hundred at a time keep the lanes full and fit the CPU's cache.
    """
    count = len(indices)
    starts = np.zeros((count, 9, 9), np.uint8)
    sow(seed, indices.start, starts)
    dig = Dig(
        orbits=orbits.astype(np.uint8),
        solutions=count_solutions(starts, 1)[0],
        masks=np.empty((count, 9, 9), np.uint16),
        plans=np.empty((count, 81), np.uint8),
        given=np.empty((count, 27), np.uint16),
        turns=np.empty(count, np.int64),
        tested=np.empty(count, np.int64),
        tests=np.empty((count, 9, 9), np.uint16),
    )
    prepare(dig, seed, indices.start)
    other_solutions = np.zeros(count, np.int64)
    while tests := next_tests(dig, other_solutions):
        other_solutions = count_solutions(dig.tests[:tests], 1)[1]
    return dig.solutions * (dig.masks != ALL_DIGITS), dig.solutions
