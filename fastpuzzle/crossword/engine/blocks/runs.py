"""How many words fit each run of cells of a grid that has only its theme entries."""

import numpy as np

from fastpuzzle._native import vector
from fastpuzzle._native.bits import popcount
from fastpuzzle._native.kernel import I32, I64, U8, inlined, kernel
from fastpuzzle._native.records import Records
from fastpuzzle.crossword.engine.board import Lexicon, Section
from fastpuzzle.crossword.engine.index import ANY, STEP


@inlined
def fitting_words(pattern: U8, words: Lexicon, group: Section, limit: int) -> int:
    count = 0
    for first in range(0, limit + 63 >> 6, STEP):
        fitting = vector.splat(np.int64, STEP, -1)
        for position in range(len(pattern)):
            if pattern[position] != ANY:
                row = (position * words.alphabet + pattern[position]) * group.row_size
                fitting &= vector.load(words.rows, group.first_row + row + first, STEP)
        if 64 * (first + STEP) <= limit:
            count += vector.total(popcount(fitting))
            continue
        for block in range(STEP):
            left = max(limit - 64 * (first + block), 0)
            count += popcount(fitting[block] & (~(-1 << left) if left < 64 else -1))
    return count


@kernel
def count_fitting(
    lines: U8, words: Lexicon, groups: Records[Section], limits: I64, counts: I32
) -> None:
    """`groups` and `limits` go by length, and `counts` by line, first cell and length."""
    size = len(limits) - 1
    for start in range(len(lines)):
        is_blank = True
        for length in range(1, size - start % size + 1):
            limit, pattern = limits[length], lines[start : start + length]
            is_blank &= pattern[length - 1] == ANY
            count = limit if is_blank else fitting_words(pattern, words, groups[length], limit)
            counts[start * (size + 1) + length] = count
