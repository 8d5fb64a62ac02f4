"""How many words fit each run of cells of a grid that has only its theme entries."""

import numpy as np

from fastpuzzle._native import vector
from fastpuzzle._native.bits import popcount
from fastpuzzle._native.kernel import I32, I64, U8, inlined, kernel
from fastpuzzle._native.records import Record, Records
from fastpuzzle.crossword.engine.index import ANY, STEP


class Stock(Record):
    """The words of one length."""

    first_row: int
    row_size: int
    limit: int


@inlined
def fitting_words(pattern: U8, stock: Stock, rows: I64, alphabet: int) -> int:
    count = 0
    for first in range(0, stock.limit + 63 >> 6, STEP):
        fitting = vector.splat(np.int64, STEP, -1)
        for position in range(len(pattern)):
            if pattern[position] != ANY:
                row = stock.first_row + (position * alphabet + pattern[position]) * stock.row_size
                fitting &= vector.load(rows, row + first, STEP)
        if 64 * (first + STEP) <= stock.limit:
            count += vector.total(popcount(fitting))
            continue
        for block in range(STEP):
            left = max(stock.limit - 64 * (first + block), 0)
            count += popcount(fitting[block] & (~(-1 << left) if left < 64 else -1))
    return count


@kernel
def count_fitting(lines: U8, stocks: Records[Stock], rows: I64, alphabet: int, counts: I32) -> None:
    """`stocks` go by length, and `counts` by line, first cell and length."""
    size = len(stocks) - 1
    for start in range(len(lines)):
        is_blank = True
        for length in range(1, size - start % size + 1):
            stock, pattern = stocks[length], lines[start : start + length]
            is_blank &= pattern[length - 1] == ANY
            count = stock.limit if is_blank else fitting_words(pattern, stock, rows, alphabet)
            counts[start * (size + 1) + length] = count
