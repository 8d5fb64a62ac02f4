"""How a strategy says what it found. It changes nothing itself: the pipeline takes the step.

A step is a list of patches, each some digits in some cells of one unit:

    | role: 2 bits | unit: 7 bits | positions: 25 bits | digits: 25 bits |

`Board.notes` holds the best step so far and then the draft of the next. Each starts with its
EXTRA difficulty in tenths above the strategy's own, its FORM, and its LENGTH.
"""

from fastpuzzle._native.bits import lowest_bit, popcount
from fastpuzzle._native.kernel import I64, helper, inlined
from fastpuzzle.sudoku.engine.strategies.board import (
    Board,
    cell_at,
    fill,
    homes_of,
    places_of,
    remove,
    seen_from,
)

SHOWN, STRUCK, PLACED = range(3)  # the pattern, what it removes, and what it fills in
EXTRA, FORM, LENGTH, PATCHES = range(4)
STEP_ROOM = 256
DRAFT = STEP_ROOM
ENOUGH, ONE_AT_A_TIME = 2 * STEP_ROOM, 2 * STEP_ROOM + 1  # a step this easy ends the looking
NOTES = 2 * STEP_ROOM + 2
NOTHING = 99  # the EXTRA of no step
FIELD = (1 << 25) - 1
MOST_STRIKES = 128  # which leaves room for the pattern


@inlined
def add(notes: I64, role: int, unit: int, positions: int, digits: int) -> None:
    length = notes[DRAFT + LENGTH]
    if length < (STEP_ROOM - PATCHES if role == SHOWN else MOST_STRIKES):
        notes[DRAFT + PATCHES + length] = role << 57 | unit << 50 | positions << 25 | digits
        notes[DRAFT + LENGTH] = length + 1


@inlined
def show(board: Board, unit: int, positions: int, digits: int) -> None:
    add(board.notes, SHOWN, unit, positions, digits)


@inlined
def show_cell(board: Board, cell: int, digits: int) -> None:
    row = homes_of(board, cell)[0]
    add(board.notes, SHOWN, row >> 5, 1 << (row & 31), digits)


@inlined
def place(board: Board, unit: int, position: int, value: int) -> None:
    add(board.notes, PLACED, unit, position, value)


@inlined
def strike(board: Board, unit: int, positions: int, digits: int) -> None:
    """Remove those of these candidates that are there."""
    while digits:
        found = positions & places_of(board, lowest_bit(digits), unit)
        if found:
            add(board.notes, STRUCK, unit, found, digits & -digits)
        digits &= digits - 1


@inlined
def strike_seen(board: Board, cells: I64, digit: int) -> None:
    """One of the cells holds the digit, so no cell that sees them all does."""
    for home in homes_of(board, cells[0]):
        victims = places_of(board, digit, home >> 5)
        for cell in cells:
            victims &= seen_from(board, cell, home >> 5)
        if victims:
            add(board.notes, STRUCK, home >> 5, victims, 1 << digit)


@inlined
def has_effect(board: Board) -> bool:
    return board.notes[DRAFT + LENGTH] > 0


@inlined
def is_easier(board: Board, extra: int) -> bool:
    return extra < board.notes[EXTRA]


@inlined
def is_settled(board: Board) -> bool:
    return board.notes[EXTRA] <= board.notes[ENOUGH]


@inlined
def offer(board: Board, extra: int, form: int) -> None:
    """End the draft, and keep it if it is the easiest so far."""
    notes = board.notes
    if extra < notes[EXTRA]:
        notes[DRAFT + EXTRA], notes[DRAFT + FORM] = extra, form
        end = PATCHES + notes[DRAFT + LENGTH]
        notes[:end] = notes[DRAFT : DRAFT + end]
    notes[DRAFT + LENGTH] = 0


@helper
def take_step(board: Board) -> int:
    """Carry out the best step, and return the number of candidates that it removed."""
    removed = 0
    for patch in board.notes[PATCHES : PATCHES + board.notes[LENGTH]]:
        role, unit, digits = patch >> 57, patch >> 50 & 127, patch & FIELD
        positions = 0 if role == SHOWN else patch >> 25 & FIELD
        for _ in range(popcount(positions)):
            cell = cell_at(board, unit, positions)
            removed += remove(board, cell, digits if role == STRUCK else ~digits)
            if role == PLACED:
                fill(board, cell, digits)
            positions &= positions - 1
    return removed
