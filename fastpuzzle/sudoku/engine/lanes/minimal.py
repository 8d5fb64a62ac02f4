"""Drive the digging of classic puzzles, whose uniqueness tests run in the lane solver.

A few hundred grids at a time keep the lanes full and fit the CPU's cache.
"""

import numpy as np

from fastpuzzle._native.kernel import I64, U8
from fastpuzzle.sudoku.engine.lanes import digging
from fastpuzzle.sudoku.engine.lanes.digging import Dig, Draft
from fastpuzzle.sudoku.engine.lanes.driver import count_solutions
from fastpuzzle.sudoku.engine.lanes.propagate import ALL_DIGITS


def new_puzzles(seed: int, indices: range, orbits: I64, floors: I64) -> tuple[U8, U8]:
    """Puzzles and their solutions. Each depends on the seed, its index and its floor alone.

    `orbits` numbers each cell's orbit. An orbit of givens stays if the puzzle needs it, or if fewer
    givens than the floor would be left.
    """
    starts = np.zeros((len(indices), 9, 9), np.uint8)
    digging.sow(seed, indices.start, starts)
    solutions = count_solutions(starts, 1)[0]
    dig = _dig_of(solutions, orbits)
    dig.drafts["floor"] = floors
    digging.start_full(dig, seed, indices.start)
    puzzles = _dug(dig)
    return puzzles, dig.drafts["solution"].reshape(-1, 9, 9).copy()


def minimal_within(puzzles: U8, solutions: U8, seed: int, streams: I64) -> U8:
    """Of puzzles with one solution. `streams` numbers the random order of each one's cells."""
    dig = _dig_of(solutions, np.arange(81))
    digging.start_from(dig, puzzles, seed, streams)
    return _dug(dig)


def _dig_of(solutions: U8, orbits: I64) -> Dig:
    count = len(solutions)
    drafts = Draft.array(count)
    drafts["solution"] = solutions.reshape(count, 81)
    return Dig(
        orbits.astype(np.uint8), drafts, np.arange(count), np.empty((count, 9, 9), np.uint16)
    )


def _dug(dig: Dig) -> U8:
    other_solutions = np.zeros(len(dig.drafts), np.int64)
    while tests := digging.next_tests(dig, other_solutions):
        other_solutions = count_solutions(dig.tests[:tests], 1)[1]
    puzzles: U8 = dig.drafts["solution"] * (dig.drafts["masks"] != ALL_DIGITS)
    return puzzles.reshape(-1, 9, 9)
