"""Applying values to their units, and the strategies that fill a cell at a glance."""

from fastpuzzle._native import vector
from fastpuzzle._native.bits import lowest_bit, popcount
from fastpuzzle._native.kernel import U32, helper, inlined
from fastpuzzle.sudoku.engine.strategies.board import (
    APPLIED,
    BROKEN,
    CLOCK,
    CLOSED,
    DIGIT_CLOCKS,
    FILLED,
    LANES,
    REGIONS,
    Board,
    blanks_of,
    cell_at,
    homes_of,
    places_of,
)
from fastpuzzle.sudoku.engine.strategies.steps import (
    ENOUGH,
    ONE_AT_A_TIME,
    has_effect,
    offer,
    place,
)

OUTSIDE_A_BOX = 3  # the extra difficulty of a hidden single


@inlined
def clear_peers(board: Board, cell: int, value: int) -> int:
    removed = 0
    for start in range(0, len(board.marks), LANES):
        marks = vector.load(board.marks, start, LANES)
        lost = marks & vector.load(board.peers, cell * len(board.marks) + start, LANES) & value
        vector.store(board.marks, start, marks ^ lost)
        removed += popcount(vector.where(lost))
    return removed


@inlined
def clear_places(board: Board, cell: int, digit: int) -> None:
    row, blanks, clocks = digit * board.stride, board.size * board.stride, board.at[CLOCK]
    for start in range(0, board.stride, LANES):
        places = vector.load(board.places, row + start, LANES)
        lost = places & vector.load(board.sight, cell * board.stride + start, LANES)
        vector.store(board.places, row + start, places ^ lost)
        changed = vector.load(board.places, blanks + board.stride + start, LANES)
        changed = vector.maximum(changed, (lost != 0) & clocks)
        vector.store(board.places, blanks + board.stride + start, changed)
    for home in homes_of(board, cell):
        board.places[row + (home >> 5)] = 0
        board.places[blanks + (home >> 5)] &= ~(1 << (home & 31))
    board.at[DIGIT_CLOCKS + digit] = clocks


@helper
def apply_values(board: Board) -> int:
    """Remove each new value from the cells that share a unit with it. Returns how many went."""
    at, removed = board.at, 0
    for cell in board.filled[at[APPLIED] : at[FILLED]]:
        value = board.values[cell]
        at[BROKEN] |= board.marks[cell] != value
        at[CLOSED] += len(homes_of(board, cell))
        removed += clear_peers(board, cell, value)
        clear_places(board, cell, lowest_bit(value))
        board.marks[cell] = 0
    at[APPLIED] = at[FILLED]
    return removed


@inlined
def lone_bits(array: U32, start: int, stop: int) -> int:
    """Which of the next entries, short of `stop`, have exactly one bit."""
    masks = vector.load(array, start, LANES)
    lone = vector.where((masks & masks - 1 == 0) & (masks != 0))
    return lone & (1 << min(stop - start, LANES)) - 1


@inlined
def wants_more(board: Board) -> bool:
    return not (board.notes[ONE_AT_A_TIME] and has_effect(board))


@helper
def full_house(board: Board, _: int) -> None:
    """A unit has one blank cell."""
    for unit in range(board.unit_count):
        blanks = blanks_of(board, unit)
        if popcount(blanks) == 1 and wants_more(board):
            cell = cell_at(board, unit, blanks)
            if popcount(board.marks[cell]) == 1:
                place(board, unit, blanks, board.marks[cell])
    if has_effect(board):
        offer(board, 0, 0)


@helper
def naked_single(board: Board, _: int) -> None:
    """A cell has one candidate."""
    for start in range(0, len(board.marks), LANES):
        cells = lone_bits(board.marks, start, len(board.marks))
        while cells and wants_more(board):
            cell = start + lowest_bit(cells)
            row = homes_of(board, cell)[0]
            place(board, row >> 5, 1 << (row & 31), board.marks[cell])
            cells &= cells - 1
    if has_effect(board):
        offer(board, 0, 0)


@inlined
def place_hidden_singles(board: Board, first: int, last: int) -> None:
    for start in range(first, last, LANES):
        for digit in range(board.size):
            row = digit * board.stride
            units = lone_bits(board.places, row + start, row + last)
            while units and wants_more(board):
                unit = start + lowest_bit(units)
                place(board, unit, places_of(board, digit, unit), 1 << digit)
                units &= units - 1


@helper
def hidden_single(board: Board, _: int) -> None:
    """A digit has one place in a unit. That is easier to see in a box."""
    if board.notes[ONE_AT_A_TIME] or board.notes[ENOUGH] < OUTSIDE_A_BOX:
        place_hidden_singles(board, REGIONS * board.size, (REGIONS + 1) * board.size)
        if has_effect(board):
            return offer(board, 0, 0)
    place_hidden_singles(board, 0, board.unit_count)
    if has_effect(board):
        offer(board, OUTSIDE_A_BOX, 0)
