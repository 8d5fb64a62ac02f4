"""How many words fit each run of cells of a grid that has only its theme entries."""

import numpy as np

from fastpuzzle._native import vector
from fastpuzzle._native.bits import popcount
from fastpuzzle._native.kernel import I32, I64, U8, kernel
from fastpuzzle._native.records import Record, Records
from fastpuzzle.crossword.engine.index import ANY, STEP


class Stock(Record):
    """The words of one length."""

    first_row: int
    row_size: int
    limit: int


@kernel
def count_fitting(lines: U8, stocks: Records[Stock], rows: I64, alphabet: int, counts: I32) -> None:
    """`stocks` go by length, and `counts` by line, first cell and length."""
    size = len(stocks) - 1
    for start in range(len(lines)):
        lettered = False
        for length in range(1, size - start % size + 1):
            stock, lettered = stocks[length], lettered or lines[start + length - 1] != ANY
            count = 0 if lettered else stock.limit
            for first in range(0, stock.limit + 63 >> 6 if lettered else 0, STEP):
                fitting = vector.splat(np.int64, STEP, -1)
                for position in range(length):
                    if lines[start + position] != ANY:
                        row = position * alphabet + lines[start + position]
                        fitting &= vector.load(
                            rows, stock.first_row + row * stock.row_size + first, STEP
                        )
                if 64 * (first + STEP) <= stock.limit:
                    count += vector.total(popcount(fitting))
                    continue
                for block in range(STEP):
                    left = max(stock.limit - 64 * (first + block), 0)
                    count += popcount(fitting[block] & (~(-1 << left) if left < 64 else -1))
            counts[start * (size + 1) + length] = count
