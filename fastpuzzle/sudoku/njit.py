"""The lane solver for your own `@njit` functions. Importing this module imports numba.

The functions call the cached kernel, so they add little to your compile time, and they need no
GIL. numba cannot cache a caller of theirs: the kernel's address differs in every process.
"""

import ctypes

import numba
import numpy as np

from fastpuzzle._native import loader
from fastpuzzle._native.kernel import I64, U8
from fastpuzzle.errors import LARGEST, PuzzleError
from fastpuzzle.sudoku.engine.lanes import search
from fastpuzzle.sudoku.engine.lanes.teams import MEMORY_BYTES

_ARRAY = ctypes.c_void_p, ctypes.c_int64
_PARAMETERS = *_ARRAY * 2, ctypes.c_int64, *_ARRAY * 3, ctypes.c_bool, ctypes.c_int64
_search = ctypes.CFUNCTYPE(ctypes.c_int64, *_PARAMETERS)(loader.address_of(search.search))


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
    memory = np.empty(MEMORY_BYTES, np.uint8)
    # Passing `.ctypes` itself, and not the address in it, keeps each array alive for the call.
    _search(
        *(digits.ctypes, digits.size, digits.ctypes, 0, np.int64(limit)),
        *(solutions.ctypes, solutions.size, counts.ctypes, counts.size),
        *(memory.ctypes, memory.size, False, LARGEST),
    )
    return solutions, counts


@numba.njit
def solve(puzzle: np.ndarray, limit: int = 1) -> tuple[U8, int]:
    """(solution, count) for one grid. Sixteen or more at a time are several times as fast."""
    if puzzle.size != 81:
        raise PuzzleError("a 9×9 grid has 81 cells")
    solutions, counts = solve_many(puzzle.copy().reshape(1, 81), limit)
    return solutions[0], counts[0]
