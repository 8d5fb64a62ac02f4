"""From packed puzzles to text, with their columns in line."""

import numpy as np

from fastpuzzle._native.kernel import I64, U8, Bytes, helper, inlined, kernel
from fastpuzzle._native.memory import view
from fastpuzzle.crossmath.engine.packing import (
    HIDDEN,
    NO_BANK,
    NUMBER,
    SYMBOLS,
    Heading,
    cells_of,
    heading_of,
    numbers_of,
)
from fastpuzzle.crossmath.text.characters import (
    BANK_WORD,
    DOT,
    NEWLINE,
    ORDER_WORD,
    RANGE_WORD,
    SPACE,
    ZERO,
)

LETTERS = np.frombuffer(SYMBOLS.encode(), np.uint8).copy()
MOST_GROWTH = 20  # a packed byte can be a dot in a column of 19 digits


def texts_of(packed: Bytes, count: int) -> tuple[memoryview, I64]:
    """The puzzles' texts, each with a line end, and where each starts."""
    out, starts = np.empty(MOST_GROWTH * len(packed), np.uint8), np.empty(count + 1, np.int64)
    size = write_puzzles(packed, np.empty(len(packed), np.uint8), out, starts)
    return out.data[:size], starts


@kernel
def write_puzzles(packed: Bytes, widths: U8, out: U8, starts: I64) -> int:
    at = starts[0] = 0
    for index in range(1, len(starts)):
        heading = heading_of(packed)
        at, blanks = write_grid(packed, widths[: heading.width], out, at)
        at = starts[index] = write_settings(
            heading, numbers_of(packed)[heading.numbers :], blanks, out, at
        )
        packed = packed[heading.size :]
    return at


@inlined
def length_of(token: int) -> int:
    length = 1 + (token > 9)
    while token > 99:
        token, length = token // 10, length + 1
    return length


@inlined
def write_token(out: U8, at: int, token: int) -> int:
    if token < 0:
        out[at] = view(LETTERS, np.uint8)[-1 - token]
        return at + 1
    end = at + length_of(token)
    for place in range(end - 1, at - 1, -1):
        out[place] = ZERO + token % 10
        token //= 10
    return end


@helper
def write_word(out: U8, at: int, word: U8) -> int:
    out[at : at + len(word)] = word
    return at + len(word)


@inlined
def write_settings(heading: Heading, bank: I64, blanks: int, out: U8, at: int) -> int:
    if heading.bank_size != NO_BANK:
        at = write_word(out, at, view(BANK_WORD, np.uint8))
        for value in bank[: heading.bank_size]:
            out[at] = SPACE
            at = write_token(out, at + 1, value)
    elif blanks:
        at = write_word(out, at, view(RANGE_WORD, np.uint8))
        out[at] = SPACE
        at = write_token(out, at + 1, heading.low)
        out[at] = out[at + 1] = DOT
        at = write_token(out, at + 2, heading.high)
    out[at] = NEWLINE
    at += heading.bank_size != NO_BANK or blanks > 0
    if heading.left_to_right:
        at = write_word(out, at, view(ORDER_WORD, np.uint8))
        out[at] = NEWLINE
        at += 1
    return at


@inlined
def write_grid(packed: Bytes, widths: U8, out: U8, at: int) -> tuple[int, int]:
    """Gives where it ends, and the number of blanks."""
    cells, numbers, height = cells_of(packed), numbers_of(packed), heading_of(packed).height
    widths[:], number, blanks = 2, 0, 0
    for row in range(height):
        for column in range(len(widths)):
            if cells[row * len(widths) + column] == NUMBER:
                widths[column] = max(widths[column], length_of(numbers[number]) + 1)
                number, blanks = number + 1, blanks + (numbers[number] == HIDDEN)
    end, number = at, 0
    for row in range(height):
        for column in range(len(widths)):
            cell = cells[row * len(widths) + column]
            end = write_token(out, at, numbers[number] if cell == NUMBER else cell)
            at, number = at + widths[column], number + (cell == NUMBER)
            out[end] = out[at - 1] = SPACE
            if at - end > 2:
                out[end:at] = SPACE
        out[end] = NEWLINE
        at = end + 1
    return at, blanks
