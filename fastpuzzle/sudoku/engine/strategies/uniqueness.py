"""Strategies that hold only if the puzzle has one solution.

A deadly pattern is a set of candidates that can be filled in two ways, or in none. So one of its
guards holds: the other candidates of its cells. The four types say what follows from that.
"""

from typing import NamedTuple

import numpy as np

from fastpuzzle._native.bits import bits, highest_bit, lowest_bit, popcount
from fastpuzzle._native.kernel import I64, U8, helper, inlined, kernel
from fastpuzzle._native.memory import scratch
from fastpuzzle.sudoku.engine.strategies.board import (
    Board,
    blanks_of,
    cell_at,
    homes_of,
    places_of,
    positions_in,
)
from fastpuzzle.sudoku.engine.strategies.forms import LOCKED_DIGIT, LONE_GUARD, ONE_DIGIT, SUBSET
from fastpuzzle.sudoku.engine.strategies.steps import (
    Stage,
    has_effect,
    is_easier,
    is_settled,
    offer,
    show,
    show_cell,
    strike,
    strike_seen,
)
from fastpuzzle.sudoku.engine.strategies.subsets import marks_in, next_subset, small_sets
from fastpuzzle.sudoku.engine.strategies.wings import cells_with

MOST_GUARDS = 6
LONGEST_LOOP = 14
MOST_TURNS = 4000  # for the loops through one cell


class Guards(NamedTuple):
    cells: I64
    digits: I64  # for each of those cells, its candidates outside the pattern


@inlined
def try_locked_digit(board: Board, guards: Guards, unit: int, positions: int) -> None:
    """Two guarded cells share a digit's only places, so the other one holds a guard."""
    one, other = guards.cells[0], guards.cells[1]
    digits = board.marks[one] & board.marks[other] & ~guards.digits[0] & ~guards.digits[1]
    for digit in bits(digits):
        locked = 1 << digit
        if places_of(board, digit, unit) == positions:
            for index in range(2):
                cell = guards.cells[index]
                others = board.marks[cell] & ~guards.digits[index] & ~locked
                strike(board, unit, positions_in(board, unit, cell), others)
            if has_effect(board):
                return show(board, unit, positions, locked)


@inlined
def try_subset(board: Board, unit: int, positions: int, digits: int) -> int:
    """The guards act as one cell of a naked subset. Returns the extra difficulty."""
    sets, unions = marks_in(board, unit), scratch(np.int64, 8)
    unions[0], blanks = digits, popcount(blanks_of(board, unit))
    for degree in range(max(2, popcount(digits)), min(blanks - 1, 7)):
        among, chosen = small_sets(sets, degree) & ~positions, 0
        while True:
            chosen = next_subset(sets, among, chosen, degree - 1, degree, unions)
            if not chosen:
                break
            strike(board, unit, ~(chosen | positions), unions[degree - 1])
            if has_effect(board):
                show(board, unit, chosen, unions[degree - 1])
                return min(degree - 1 if 2 * degree <= blanks else blanks - degree - 2, 3)
    return 0


@helper
def follow_guards(board: Board, guards: Guards) -> tuple[int, int]:
    """Draft what follows. Returns its type, or 0, and its extra difficulty."""
    first, digits = guards.cells[0], 0
    for each in guards.digits:
        digits |= each
    if len(guards.cells) == 1:
        strike(board, first // board.size, 1 << first % board.size, board.marks[first] & ~digits)
        return LONE_GUARD, 0
    if popcount(digits) == 1:
        strike_seen(board, guards.cells, lowest_bit(digits))
        if has_effect(board):
            return ONE_DIGIT, 0
    for form in (LOCKED_DIGIT, SUBSET):
        for home in homes_of(board, first):
            unit, positions, extra = home.unit, 0, 0
            for cell in guards.cells:
                positions |= positions_in(board, unit, cell)
            if popcount(positions) == len(guards.cells):
                if form == SUBSET:
                    extra = try_subset(board, unit, positions, digits)
                elif len(guards.cells) == 2:
                    try_locked_digit(board, guards, unit, positions)
                if has_effect(board):
                    return form, extra
    return 0, 0


@inlined
def guards_of(board: Board, loop: I64, pair: int) -> Guards:
    cells, digits, count = scratch(np.int64, 16), scratch(np.int64, 16), 0
    for cell in loop:
        cells[count], digits[count] = cell, board.marks[cell] & ~pair
        count += digits[count] != 0
    return Guards(cells[:count], digits[:count])


@inlined
def is_promising(guards: Guards) -> bool:
    digits = 0
    for each in guards.digits:
        digits |= each
    return len(guards.cells) <= 2 or popcount(digits) == 1


@inlined
def try_loop(board: Board, loop: I64, pair: int, guards: Guards) -> None:
    length_extra = 0 if len(loop) <= 6 else 1 if len(loop) == 8 else 4
    if len(guards.cells) and is_easier(board, length_extra):
        form, extra = follow_guards(board, guards)
        if form:
            for cell in loop:
                show_cell(board, cell, pair)
            offer(board, length_extra + extra, form)


@inlined
def toggle(board: Board, visits: U8, cell: int, side: int) -> None:
    for home in homes_of(board, cell):
        visits[home.unit] ^= side


@inlined
def is_free(board: Board, visits: U8, cell: int, side: int) -> bool:
    for home in homes_of(board, cell):
        if visits[home.unit] & side:
            return False
    return True


@inlined
def loose_unit(board: Board, visits: U8, loop: I64) -> int:
    """A unit that holds only one cell of the loop so far, or -1."""
    for cell in loop:
        for home in homes_of(board, cell):
            if visits[home.unit] != 3:
                return home.unit
    return -1


@inlined
def loops_through(board: Board, start: int, shortest: int, longest: int) -> None:
    """Grow a set of cells on two sides until each of its units has one cell of each side."""
    loop, units, choices = scratch(np.int64, 16), scratch(np.int64, 16), scratch(np.int64, 16)
    sides, visits, pair = scratch(np.int64, 16), scratch(np.uint8, 80), board.marks[start]
    visits[:] = 0
    level, units[0], choices[0], sides[0] = 0, start // board.size, 1 << start % board.size, 1
    for _ in range(MOST_TURNS):
        if not choices[level]:
            if level == 0:
                return
            level -= 1
            toggle(board, visits, loop[level], sides[level])
            continue
        cell = loop[level] = cell_at(board, units[level], choices[level])
        choices[level] &= choices[level] - 1
        tried_before = cell < start and board.marks[cell] == pair
        if tried_before or not is_free(board, visits, cell, sides[level]):
            continue
        toggle(board, visits, cell, sides[level])
        level += 1
        guards, unit = guards_of(board, loop[:level], pair), loose_unit(board, visits, loop[:level])
        choices[level] = 0
        if unit >= 0 and level < longest and is_promising(guards):
            units[level], sides[level] = unit, 3 ^ visits[unit]
            choices[level] = places_of(board, lowest_bit(pair), unit)
            choices[level] &= places_of(board, highest_bit(pair), unit)
        elif unit < 0 and level >= shortest and is_promising(guards):
            try_loop(board, loop[:level], pair, guards)


@kernel
def unique_loop(board: Board, stage: Stage) -> None:
    """Cells that share two digits, two to a unit. Degree 4 is a rectangle, and 6 any longer."""
    for start in cells_with(board, 2):
        if not is_settled(board):
            loops_through(board, start, stage.degree, 4 if stage.degree == 4 else LONGEST_LOOP)


@inlined
def crowded_digits(board: Board, cell: int) -> int:
    """The candidates that have more than two places in each of the cell's units."""
    digits = board.marks[cell]
    for digit in range(board.size):
        for home in homes_of(board, cell):
            digits &= ~((popcount(places_of(board, digit, home.unit)) <= 2) << digit)
    return digits


@inlined
def is_grave(board: Board, guards: Guards) -> bool:
    for digit in range(board.size):
        for unit in range(board.unit_count):
            places = places_of(board, digit, unit)
            for index in range(len(guards.cells)):
                if guards.digits[index] >> digit & 1:
                    places &= ~positions_in(board, unit, guards.cells[index])
            if places and popcount(places) != 2:
                return False
    return True


@kernel
def bivalue_grave(board: Board, stage: Stage) -> None:
    """But for its guards, every cell has two candidates and every digit two places in a unit."""
    cells, digits, count = scratch(np.int64, MOST_GUARDS), scratch(np.int64, MOST_GUARDS), 0
    for cell in range(board.size * board.size):
        if board.marks[cell] and popcount(board.marks[cell]) != 2:
            crowded = crowded_digits(board, cell)
            if count == MOST_GUARDS or popcount(board.marks[cell] & ~crowded) != 2:
                return
            cells[count], digits[count], count = cell, crowded, count + 1
    guards = Guards(cells[:count], digits[:count])
    if count and is_grave(board, guards):
        form, extra = follow_guards(board, guards)
        if form:
            for index in range(count):
                show_cell(board, cells[index], digits[index])
            offer(board, extra + (form != LONE_GUARD), form)
