"""A puzzle packed into bytes, which is how Python holds it and how kernels take it.

    | heading | cells: a byte each, padded to 8 | numbers: int64 | bank: int64, sorted |

A *cell* is a place in the grid. The cells that hold a number, given or hidden, are counted in
reading order, and a *number* is that count. A hidden one is a *blank*. Many puzzles lie end to end.
"""

from typing import Any

import numpy as np

from fastpuzzle._native.kernel import I8, I64, Bytes, helper, inlined
from fastpuzzle._native.memory import view
from fastpuzzle._native.records import Int32, Record

# A *token* is a value from 0 up, or one of these, which are in the order of SYMBOLS.
HIDDEN, EMPTY, EQUALS, PLUS, MINUS, TIMES, OVER = -1, -2, -3, -4, -5, -6, -7
SYMBOLS = "?.=+-*/"
NUMBER = 0  # what a cell holds in place of a value or HIDDEN
NO_BANK = -1

LARGEST_VALUE = 10**18
MOST_CELLS = 500_000
MOST_ROOM = 2 * MOST_CELLS + 1  # in each of a kernel's arrays; it also holds the range 0..1,000,000
DEFAULT_LOW, DEFAULT_HIGH = 1, 99


class Heading(Record):
    size: Int32  # of the whole, in bytes
    width: Int32  # 0 stands for a puzzle that could not be read
    height: Int32
    numbers: Int32
    equations: Int32
    bank_size: Int32  # or NO_BANK
    left_to_right: bool
    default_range: bool  # its text had neither a bank nor a range
    low: int
    high: int


HEADING_BYTES = Heading.dtype.itemsize
MOST_BYTES_A_CELL = 17


@inlined
def heading_of(packed: Bytes) -> Heading:
    return view(packed, Heading)[0]


@inlined
def numbers_start(heading: Heading) -> int:
    return HEADING_BYTES + (heading.width * heading.height + 7) // 8 * 8


@inlined
def seal(heading: Heading) -> int:
    """Note the size of a puzzle that is now whole, and give it."""
    heading.size = numbers_start(heading) + 8 * (heading.numbers + max(heading.bank_size, 0))
    return heading.size


@inlined
def cells_of(packed: Bytes) -> I8:
    return view(packed[HEADING_BYTES:], np.int8)


@inlined
def numbers_of(packed: Bytes) -> I64:
    """The numbers, then the bank, and then whatever follows."""
    return view(packed[numbers_start(heading_of(packed)) :], np.int64)


@helper
def pack_row(packed: Bytes, row: int, tokens: I64) -> None:
    """Add the next row, which may lack its last dots. The heading has the width and the height."""
    heading, numbers = heading_of(packed), numbers_of(packed)
    cells, count = cells_of(packed)[row * heading.width :], heading.numbers
    cells[len(tokens) : heading.width] = EMPTY
    for column, token in enumerate(tokens):
        cells[column], numbers[count] = NUMBER if token >= HIDDEN else token, token
        count += token >= HIDDEN
    heading.numbers = count


@inlined
def pack_solution(puzzle: Bytes, values: I64, out: Any) -> None:
    """It has the size of its puzzle, so that the two can share their places."""
    heading = heading_of(puzzle)
    out[: heading.size] = puzzle[: heading.size]
    numbers_of(out)[: heading.numbers] = values[: heading.numbers]
    heading_of(out).bank_size, heading_of(out).default_range = NO_BANK, False
