"""Going: use `generating`."""

import numpy as np

from fastpuzzle._native.kernel import I64, U8
from fastpuzzle.sudoku.engine.lanes.minimal import new_puzzles


def minimal_puzzles(seed: int, indices: range, orbits: I64) -> tuple[U8, U8]:
    return new_puzzles(seed, indices, orbits, np.zeros(len(indices), np.int64))
