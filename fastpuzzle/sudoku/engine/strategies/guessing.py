"""Backtracking, for where the strategies stall, with three ways to choose what to try."""

from typing import Annotated, NamedTuple

from fastpuzzle._native.bits import bits, popcount
from fastpuzzle._native.kernel import U32, helper, inlined
from fastpuzzle._native.records import Record, Records
from fastpuzzle.sudoku.engine.strategies.board import (
    COLUMNS,
    MOST_DIGITS,
    REGIONS,
    Board,
    Patch,
    cell_at,
    homes_of,
    places_of,
    shared,
)
from fastpuzzle.sudoku.engine.strategies.steps import PLACED, STRUCK, carry_out

FIRST_BLANK, FEWEST_CANDIDATES, TRIAD = range(3)
TOO_MANY = 99


class Guess(Record):
    """Alternatives, of which exactly one holds."""

    count: int
    tried: int
    alternatives: Annotated[Records[Patch], MOST_DIGITS]


class Stack(NamedTuple):
    way: int
    box_height: int
    state: U32  # the memory of all that changes in the board
    guesses: Records[Guess]  # none if the pipeline is to stop where it stalls
    saved: U32  # for each guess, a copy of the state before it


@helper
def blank_to_try(board: Board, way: int) -> int:
    """The first blank cell, or the first of those with the fewest candidates; or else -1."""
    best, fewest = -1, TOO_MANY
    for cell in range(board.size * board.size):
        if not board.values[cell] and popcount(board.marks[cell]) < fewest:
            best, fewest = cell, popcount(board.marks[cell])
            if way == FIRST_BLANK:
                break
    return best


@inlined
def try_digits(board: Board, guess: Guess, cell: int) -> None:
    digits, row = board.marks[cell], board.homes[cell].each[0]
    for home in homes_of(board, cell):
        for peer in board.units[home.unit * board.size :][: board.size]:
            digits &= ~board.values[peer]
    for digit in bits(digits):
        guess.alternatives[guess.count] = Patch(PLACED, row.unit, 1 << row.position, 1 << digit)
        guess.count += 1


@inlined
def split_into_triads(board: Board, guess: Guess, line: int, digit: int) -> None:
    """One alternative for each region in which the line could hold the digit."""
    places, guess.count = places_of(board, digit, line), 0
    while places:
        region = board.homes[cell_at(board, line, places)].each[REGIONS].unit
        triad = shared(board, line, region)
        guess.alternatives[guess.count] = Patch(
            STRUCK, line, (1 << board.size) - 1 ^ triad, 1 << digit
        )
        guess.count += 1
        places &= ~triad


@helper
def try_triads(board: Board, guess: Guess, box_height: int) -> None:
    """As the lane solver does: in the band with the fewest open digits, the tightest of them."""
    size, fewest_digits, best_line, best_digit = board.size, TOO_MANY, -1, 0
    for kind in range(COLUMNS + 1):
        lines = size // box_height if kind == COLUMNS else box_height
        for first in range(kind * size, (kind + 1) * size, lines):
            open_digits, fewest_triads, its_line, its_digit = 0, TOO_MANY, -1, 0
            for line in range(first, first + lines):
                for digit in range(size):
                    split_into_triads(board, guess, line, digit)
                    open_digits |= (guess.count > 1) << digit
                    if 1 < guess.count < fewest_triads:
                        fewest_triads, its_line, its_digit = guess.count, line, digit
            if 0 < popcount(open_digits) < fewest_digits:
                fewest_digits, best_line, best_digit = popcount(open_digits), its_line, its_digit
    guess.count = 0
    if best_line >= 0:
        split_into_triads(board, guess, best_line, best_digit)


@helper
def open_guess(board: Board, stack: Stack, depth: int) -> None:
    """There must be a blank cell."""
    guess = stack.guesses[depth]
    guess.count = guess.tried = 0
    if stack.way == TRIAD:
        try_triads(board, guess, stack.box_height)
    if not guess.count:
        try_digits(board, guess, blank_to_try(board, stack.way))
    stack.saved[depth * len(stack.state) :][: len(stack.state)][:] = stack.state


@helper
def next_guess(board: Board, stack: Stack, depth: int) -> int:
    """Go back to the last alternative not yet tried. Returns the new depth, or 0 if none."""
    while depth:
        guess = stack.guesses[depth - 1]
        if guess.tried < guess.count:
            stack.state[:] = stack.saved[(depth - 1) * len(stack.state) :][: len(stack.state)]
            carry_out(board, guess.alternatives[guess.tried])
            guess.tried += 1
            break
        depth -= 1
    return depth
