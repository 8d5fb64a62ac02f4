"""The lane solver for your own `@njit` functions. Importing this module imports numba.

The functions call the cached kernel, so they add little to your compile time, and they need no
GIL. numba cannot cache a caller of theirs: the kernel's address differs in every process.
"""

import ctypes

import numba
import numpy as np

from fastpuzzle._native import loader
from fastpuzzle._native.kernel import I64, U8
from fastpuzzle._native.records import CACHE_LINE
from fastpuzzle.errors import LARGEST, PuzzleError
from fastpuzzle.sudoku.engine.lanes.alone import search_each
from fastpuzzle.sudoku.engine.lanes.driver import FEW
from fastpuzzle.sudoku.engine.lanes.search import search
from fastpuzzle.sudoku.engine.lanes.teams import Lanes

_LANES_BYTES = Lanes.dtype.itemsize
_ARRAY = ctypes.c_void_p, ctypes.c_int64
_JOB_AND_LANES = *_ARRAY * 2, ctypes.c_int64, *_ARRAY * 2, ctypes.c_void_p
_search_each = ctypes.CFUNCTYPE(ctypes.c_int64, *_JOB_AND_LANES)(loader.address_of(search_each))
_search = ctypes.CFUNCTYPE(ctypes.c_int64, *_JOB_AND_LANES, ctypes.c_bool, ctypes.c_int64)(
    loader.address_of(search)
)


@numba.njit
def solve_many(puzzles: np.ndarray, limit: int = 1) -> tuple[U8, I64]:
    """(solutions, counts) for whole numbers of shape (n, 9, 9) or (n, 81), on this thread."""
    if puzzles.size != 81 * len(puzzles) or puzzles.shape[-1] not in (9, 81):
        raise PuzzleError("the puzzles must have the shape (n, 9, 9) or (n, 81)")
    if limit < 1:
        raise PuzzleError("limit must be at least 1")
    digits, wrong = np.empty(puzzles.size, np.uint8), False
    for i, cell in enumerate(puzzles.flat):
        digits[i] = cell
        wrong |= (digits[i] != cell) | (digits[i] > 9)
    if wrong:
        raise PuzzleError("a cell holds 1 to 9, or 0 for a blank")
    solutions, counts = np.zeros((len(puzzles), 9, 9), np.uint8), np.zeros(len(puzzles), np.int64)
    block = np.empty(_LANES_BYTES + CACHE_LINE, np.uint8)
    lanes = block[-np.int64(block.ctypes.data) % CACHE_LINE :]
    # Passing `.ctypes` itself, and not the address in it, keeps each array alive for the call.
    job = (digits.ctypes, digits.size, digits.ctypes, 0, np.int64(limit))
    results = (solutions.ctypes, solutions.size, counts.ctypes, counts.size, lanes.ctypes)
    few = len(counts) <= FEW
    if not few or _search_each(*job, *results):
        _search(*job, *results, few, LARGEST)
    return solutions, counts


@numba.njit
def solve(puzzle: np.ndarray, limit: int = 1) -> tuple[U8, int]:
    """(solution, count) for one grid. Many at a time are several times as fast."""
    if puzzle.size != 81:
        raise PuzzleError("a 9×9 grid has 81 cells")
    solutions, counts = solve_many(puzzle.copy().reshape(1, 81), limit)
    return solutions[0], counts[0]
