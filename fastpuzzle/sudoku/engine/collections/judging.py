"""Judge many grids by their units: whether a digit stands twice, and whether they are full."""

import numpy as np

from fastpuzzle._native.kernel import I64, U8, inlined, kernel
from fastpuzzle._native.memory import scratch
from fastpuzzle._native.vector import convert, load, maximum, shuffle, splat, where

CORRECT, INCOMPLETE, WRONG = range(3)
UNROLL_BUDGET = 1000

# For each cell, the next ones in its box's part of the row, and the like in the other two boxes.
ONE_ON, TWO_ON = (shuffle(c // 3 % 3 * 3 + (c + k) % 3 for c in range(16)) for k in (1, 2))
THREE_ON, SIX_ON = (shuffle((c + k) % 9 for c in range(16)) for k in (3, 6))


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


@inlined
def judge_classic(puzzle: U8, attempt: U8) -> int:
    """A row at a time, which reads seven cells too far. Sums count each digit in three bits."""
    columns = boxes = repeats = splat(np.uint32, 16, 0)
    changed = blank = 0
    for row in range(9):
        given, digit = load(puzzle, 9 * row, 16), load(attempt, 9 * row, 16)
        changed |= where((given != 0) & (digit != 0) & (digit != given))
        blank |= where(digit == 0)
        cells = 1 << 3 * convert(maximum(given, digit), np.uint32) >> 3
        triples = cells + ONE_ON(cells, cells) + TWO_ON(cells, cells)
        rows = triples + THREE_ON(triples, triples) + SIX_ON(triples, triples)
        columns, boxes = columns + cells, (boxes if row % 3 else boxes & 0) + triples
        repeats |= rows | boxes | columns  # every partial sum, so that no count can overflow unseen
    if (changed | where(repeats & 0o666666666)) & 0o777:
        return WRONG
    return INCOMPLETE if blank & 0o777 else CORRECT


@kernel
def judge_all(
    puzzles: U8, attempts: U8, units: I64, size: int, classic: bool, verdicts: U8
) -> None:
    for grid in range(len(verdicts)):
        puzzle, attempt = puzzles[grid * size * size :], attempts[grid * size * size :]
        if classic and grid + 1 < len(verdicts):
            verdicts[grid] = judge_classic(puzzle, attempt)
        else:
            verdicts[grid] = judge_one(puzzle, attempt, units, size)


def judged(puzzles: U8, attempts: U8, units: I64, classic: bool) -> U8:
    """`WRONG` for a changed given or a clash, or else whether each attempt has a blank."""
    verdicts = np.empty(len(puzzles), np.uint8)
    grids = np.ascontiguousarray(puzzles), np.ascontiguousarray(attempts)
    judge_all(*grids, units, units.shape[1], classic, verdicts)
    return verdicts
