"""From the text of one puzzle to a board."""

import numpy as np

from fastpuzzle._native.kernel import I64, Bytes, helper, inlined
from fastpuzzle._native.memory import view
from fastpuzzle.crossmath.engine.arithmetic import LARGEST_VALUE
from fastpuzzle.crossmath.engine.board import (
    BANK_SIZE,
    EMPTY,
    HEIGHT,
    HIGH,
    LEFT_TO_RIGHT,
    LOW,
    NO_BANK,
    OVER,
    SYMBOLS,
    WIDTH,
    Board,
    sort,
)
from fastpuzzle.crossmath.engine.verdicts import (
    BAD_BANK,
    BAD_CELL,
    BAD_RANGE,
    NO_GRID,
    SECOND_SETTING,
    SOUND,
    TOO_MANY_CELLS,
)

DEFAULT_LOW, DEFAULT_HIGH = 1, 99
NEWLINE, SPACE, COMMENT, DOT, ZERO = b"\n #.0"
BANK_WORD, RANGE_WORD, ORDER_WORD = (
    np.frombuffer(word, np.uint8).copy() for word in (b"bank:", b"range:", b"order: left-to-right")
)
GRID_ROW, BANK_LINE, RANGE_LINE, ORDER_LINE = range(4)

UNREADABLE = -100
TOKENS = np.full(256, UNREADABLE, np.int8)
TOKENS[list(SYMBOLS.encode())] = -1 - np.arange(len(SYMBOLS))


@inlined
def skip_spaces(text: Bytes, at: int) -> int:
    while text[at] == SPACE:
        at += 1
    return at


@inlined
def line_end(text: Bytes, at: int) -> int:
    while text[at] != NEWLINE:
        at += 1
    return at


@helper
def next_puzzle(text: Bytes, at: int, line: int) -> tuple[int, int]:
    """Pass blank lines and comments. The text ends in a line end."""
    while at < len(text) and text[skip_spaces(text, at)] in (NEWLINE, COMMENT):
        at, line = line_end(text, at) + 1, line + 1
    return at, line


@helper
def puzzle_end(text: Bytes, at: int, line: int) -> tuple[int, int]:
    while at < len(text) and text[skip_spaces(text, at)] != NEWLINE:
        at, line = line_end(text, at) + 1, line + 1
    return at, line


@inlined
def read_number(text: Bytes, at: int) -> tuple[int, int]:
    """The value of the digits from `at` on, or UNREADABLE, and where they end."""
    value, first = 0, at
    while ZERO <= text[at] <= ZERO + 9:
        if value > LARGEST_VALUE // 10:
            return UNREADABLE, at
        value = 10 * value + text[at] - ZERO
        at += 1
    return value if at > first and value <= LARGEST_VALUE else UNREADABLE, at


@helper
def read_tokens(text: Bytes, at: int, least: int, into: I64) -> tuple[int, int, int]:
    """Read a line of tokens from `least` up. Gives a verdict, their count and where it stopped."""
    count = 0
    while True:
        at = skip_spaces(text, at)
        if text[at] == NEWLINE:
            return SOUND, count, at
        token, end = view(TOKENS, np.int8)[text[at]], at + 1
        if token == UNREADABLE:
            token, end = read_number(text, at)
        if token < least or (text[end] != SPACE and text[end] != NEWLINE):
            return BAD_CELL, count, at
        if count == len(into):
            return TOO_MANY_CELLS, count, at
        into[count] = token
        count += 1
        at = end + (text[end] == SPACE)


@helper
def begins(text: Bytes, at: int, word: Bytes) -> bool:
    for index in range(len(word)):
        if text[at + index] != word[index]:
            return False
    return True


@inlined
def kind_of_line(text: Bytes, at: int) -> int:
    if begins(text, at, view(BANK_WORD, np.uint8)):
        return BANK_LINE
    if begins(text, at, view(RANGE_WORD, np.uint8)):
        return RANGE_LINE
    return ORDER_LINE if begins(text, at, view(ORDER_WORD, np.uint8)) else GRID_ROW


@inlined
def read_setting(board: Board, text: Bytes, at: int, kind: int) -> tuple[int, int]:
    """Gives a verdict, and where it stopped."""
    if kind == BANK_LINE:
        room = board.bank[: len(board.bank) // 2]
        verdict, count, at = read_tokens(text, at + len(BANK_WORD), 0, room)
        board.facts[BANK_SIZE] = count
        sort(board.bank[:count])
        return BAD_BANK if verdict == BAD_CELL else verdict, at
    if kind == ORDER_LINE:
        board.facts[LEFT_TO_RIGHT] = True
        at = skip_spaces(text, at + len(ORDER_WORD))
        return SOUND if text[at] == NEWLINE else BAD_CELL, at
    low, at = read_number(text, skip_spaces(text, at + len(RANGE_WORD)))
    if text[at] != DOT or text[at + 1] != DOT:
        return BAD_RANGE, at
    high, at = read_number(text, at + 2)
    board.facts[LOW], board.facts[HIGH] = low, high
    return SOUND if 0 <= low <= high and text[skip_spaces(text, at)] == NEWLINE else BAD_RANGE, at


@helper
def read_cells(board: Board, text: Bytes, at: int, line: int) -> tuple[int, int, int]:
    """Read the puzzle that begins at `at`. Gives a verdict, and the byte and line it stopped at."""
    facts, cells, lengths = board.facts, board.cells[: len(board.cells) // 2], board.number_at
    facts[BANK_SIZE], facts[LOW], facts[HIGH] = NO_BANK, DEFAULT_LOW, DEFAULT_HIGH
    facts[LEFT_TO_RIGHT] = width = height = filled = settings = 0
    while at < len(text) and text[skip_spaces(text, at)] != NEWLINE:
        at = skip_spaces(text, at)
        verdict, kind = SOUND, kind_of_line(text, at)
        if kind != GRID_ROW:
            if settings >> kind & 1:
                return SECOND_SETTING, at, line
            settings |= 1 << kind
            verdict, at = read_setting(board, text, at, kind)
        elif text[at] != COMMENT:
            verdict, count, at = read_tokens(text, at, OVER, cells[filled:])
            lengths[height] = count
            width, height, filled = max(width, count), height + 1, filled + count
        if verdict or width * height > len(cells):
            return verdict or TOO_MANY_CELLS, at, line
        at, line = line_end(text, at) + 1, line + 1
    facts[WIDTH], facts[HEIGHT] = width, height
    if filled < width * height:
        pad_rows(cells, lengths[:height], width, filled)
    return (SOUND, at, line) if height else (NO_GRID, at - 1, line - 1)


@inlined
def pad_rows(cells: I64, lengths: I64, width: int, filled: int) -> None:
    """Spread out rows that were typed without their last dots."""
    for row in range(len(lengths) - 1, -1, -1):
        first, length = row * width, lengths[row]
        filled -= length
        cells[first : first + length] = cells[filled : filled + length]
        cells[first + length : first + width] = EMPTY
