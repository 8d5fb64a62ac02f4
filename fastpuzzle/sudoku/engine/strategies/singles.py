"""Applying values to their units, and the strategies that fill a cell at a glance."""

from fastpuzzle._native import vector
from fastpuzzle._native.bits import bits, lowest_bit, popcount
from fastpuzzle._native.kernel import U32, helper, inlined
from fastpuzzle.sudoku.engine.strategies.board import (
    LANES,
    REGIONS,
    Board,
    blanks_of,
    cell_at,
    homes_of,
    places_of,
)
from fastpuzzle.sudoku.engine.strategies.steps import (
    PLACED,
    add_cell,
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
    row, blanks, clock = digit * board.stride, board.size * board.stride, board.counters.clock
    for start in range(0, board.stride, LANES):
        places = vector.load(board.places, row + start, LANES)
        lost = places & vector.load(board.sight, cell * board.stride + start, LANES)
        vector.store(board.places, row + start, places ^ lost)
        changed = vector.load(board.places, blanks + board.stride + start, LANES)
        changed = vector.maximum(changed, (lost != 0) & clock)
        vector.store(board.places, blanks + board.stride + start, changed)
    for home in homes_of(board, cell):
        board.places[row + home.unit] = 0
        board.places[blanks + home.unit] &= ~(1 << home.position)
    board.counters.digit_changed[digit] = clock


@helper
def apply_values(board: Board) -> int:
    """Remove each new value from the cells that share a unit with it. Returns how many went."""
    counters, removed = board.counters, 0
    for cell in board.filled[counters.applied : counters.filled]:
        value = board.values[cell]
        counters.broken |= board.marks[cell] != value
        counters.closed += len(homes_of(board, cell))
        removed += clear_peers(board, cell, value)
        clear_places(board, cell, lowest_bit(value))
        board.marks[cell] = 0
    counters.applied = counters.filled
    return removed


@inlined
def lone_bits(array: U32, start: int, stop: int) -> int:
    """Which of the next entries, short of `stop`, have exactly one bit."""
    masks = vector.load(array, start, LANES)
    lone = vector.where((masks & masks - 1 == 0) & (masks != 0))
    return lone & (1 << min(stop - start, LANES)) - 1


@inlined
def wants_more(board: Board) -> bool:
    return not (board.notes.one_at_a_time and has_effect(board))


@helper
def full_house(board: Board) -> None:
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
def naked_single(board: Board) -> None:
    """A cell has one candidate."""
    for start in range(0, len(board.marks), LANES):
        for lane in bits(lone_bits(board.marks, start, len(board.marks))):
            if wants_more(board):
                add_cell(board, PLACED, start + lane, board.marks[start + lane])
    if has_effect(board):
        offer(board, 0, 0)


@inlined
def place_hidden_singles(board: Board, first: int, last: int) -> None:
    for start in range(first, last, LANES):
        for digit in range(board.size):
            row = digit * board.stride
            for lane in bits(lone_bits(board.places, row + start, row + last)):
                place(board, start + lane, places_of(board, digit, start + lane), 1 << digit)
                if board.notes.one_at_a_time:
                    return


@helper
def hidden_single(board: Board) -> None:
    """A digit has one place in a unit. That is easier to see in a box."""
    if board.notes.one_at_a_time or board.notes.enough < OUTSIDE_A_BOX:
        place_hidden_singles(board, REGIONS * board.size, (REGIONS + 1) * board.size)
        if has_effect(board):
            return offer(board, 0, 0)
    place_hidden_singles(board, 0, board.unit_count)
    if has_effect(board):
        offer(board, OUTSIDE_A_BOX, 0)
