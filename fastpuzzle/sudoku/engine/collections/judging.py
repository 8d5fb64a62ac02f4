"""Judge many grids by their units: whether a digit stands twice, and whether they are full."""

import numpy as np

from fastpuzzle._native.kernel import I64, U8, inlined, kernel
from fastpuzzle._native.memory import scratch

CORRECT, INCOMPLETE, WRONG = range(3)


@inlined
def judge_one(puzzle: U8, attempt: U8, units: I64, size: int) -> int:
    digits, changed, blank = scratch(np.uint32, 625), False, False
    for cell in range(size * size):
        given, digit = puzzle[cell], attempt[cell]
        changed |= (given != 0) & (digit != 0) & (digit != given)
        blank |= digit == 0
        digits[cell] = np.uint32(1) << np.uint32(max(given, digit)) >> np.uint32(1)
    repeats = 0
    for unit in range(0, len(units), size):
        union = total = 0
        for k in range(size):
            union, total = union | digits[units[unit + k]], total + digits[units[unit + k]]
        repeats |= total - union
    return WRONG if changed or repeats else INCOMPLETE if blank else CORRECT


@kernel
def judge_all(puzzles: U8, attempts: U8, units: I64, size: int, verdicts: U8) -> None:
    for grid in range(len(verdicts)):
        puzzle, attempt = puzzles[grid * size * size :], attempts[grid * size * size :]
        if size == 9:  # as a constant, it unrolls the loops
            verdicts[grid] = judge_one(puzzle, attempt, units, 9)
        else:
            verdicts[grid] = judge_one(puzzle, attempt, units, size)


def judged(puzzles: U8, attempts: U8, units: I64) -> U8:
    """`WRONG` for a changed given or a clash, or else whether each attempt has a blank."""
    verdicts = np.empty(len(puzzles), np.uint8)
    grids = np.ascontiguousarray(puzzles), np.ascontiguousarray(attempts)
    judge_all(*grids, units, units.shape[1], verdicts)
    return verdicts
