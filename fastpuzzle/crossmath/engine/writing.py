"""From a board to text, with its columns in line."""

import numpy as np

from fastpuzzle._native.kernel import I64, U8, helper, inlined
from fastpuzzle._native.memory import view
from fastpuzzle.crossmath.engine.board import (
    BANK_SIZE,
    HEIGHT,
    HIGH,
    LEFT_TO_RIGHT,
    LOW,
    NO_BANK,
    SYMBOLS,
    WIDTH,
    Board,
)
from fastpuzzle.crossmath.engine.reading import (
    BANK_WORD,
    DOT,
    NEWLINE,
    ORDER_WORD,
    RANGE_WORD,
    SPACE,
    ZERO,
)

LETTERS = np.frombuffer(SYMBOLS.encode(), np.uint8).copy()
CELL_BYTES = 21  # 19 digits, a space, and a share of the words around them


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


@helper
def write_board(board: Board, values: I64, asking: bool, widths: I64, out: U8, at: int) -> int:
    """Write the grid with these values, and the bank or range if `asking`. Gives the end.

    `widths` is an array to work in.
    """
    at = write_grid(board, values, widths[: board.facts[WIDTH]], out, at)
    if asking and board.facts[BANK_SIZE] != NO_BANK:
        at = write_word(out, at, view(BANK_WORD, np.uint8))
        for value in board.bank[: board.facts[BANK_SIZE]]:
            out[at] = SPACE
            at = write_token(out, at + 1, value)
    elif asking:
        at = write_word(out, at, view(RANGE_WORD, np.uint8))
        out[at] = SPACE
        at = write_token(out, at + 1, board.facts[LOW])
        out[at] = out[at + 1] = DOT
        at = write_token(out, at + 2, board.facts[HIGH])
    out[at] = NEWLINE
    at += asking
    if board.facts[LEFT_TO_RIGHT]:
        at = write_word(out, at, view(ORDER_WORD, np.uint8))
        out[at] = NEWLINE
        at += 1
    return at


@inlined
def token_at(board: Board, values: I64, cell: int) -> int:
    number = board.number_at[cell]
    return values[number] if number >= 0 else board.cells[cell]


@inlined
def write_grid(board: Board, values: I64, widths: I64, out: U8, at: int) -> int:
    width, height = len(widths), board.facts[HEIGHT]
    for column in range(width):
        largest = 0
        for row in range(height):
            largest = max(largest, token_at(board, values, row * width + column))
        widths[column] = length_of(largest) + 1
    end = at
    for row in range(height):
        for column in range(width):
            end = write_token(out, at, token_at(board, values, row * width + column))
            at += widths[column]
            out[end] = out[at - 1] = SPACE
            if at - end > 2:
                out[end:at] = SPACE
        out[end] = NEWLINE
        at = end + 1
    return at
