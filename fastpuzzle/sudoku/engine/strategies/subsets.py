"""Naked subsets, hidden subsets and fish. Each is n sets that together have only n members.

naked    n cells of a unit         have n digits      which leave the unit's other cells
hidden   n digits of a unit        have n places      which the other digits leave
fish     n lines of one digit      have n crossings   which the other lines leave
"""

import numpy as np

from fastpuzzle._native.bits import bits, highest_bit, lowest_bit, popcount
from fastpuzzle._native.kernel import I64, helper, inlined, kernel
from fastpuzzle._native.memory import scratch
from fastpuzzle.sudoku.engine.strategies.board import (
    COLUMNS,
    Board,
    blanks_of,
    is_new_digit,
    is_new_unit,
    places_of,
)
from fastpuzzle.sudoku.engine.strategies.forms import DIRECT
from fastpuzzle.sudoku.engine.strategies.steps import (
    Stage,
    has_effect,
    offer,
    place,
    show,
    strike,
    wants,
)


@inlined
def small_sets(sets: I64, most: int) -> int:
    """Which of the sets have from 2 to `most` members."""
    small = 0
    for index in range(len(sets)):
        small |= ((popcount(sets[index]) - 2 & 63) <= most - 2) << index
    return small


@inlined
def next_subset(sets: I64, among: int, chosen: int, count: int, most: int, unions: I64) -> int:
    """The next choice of `count` sets whose union has at most `most` members, or 0.

    Start with nothing chosen. `unions[n]` is `unions[0]` joined with the first n chosen sets.
    """
    level, rest = popcount(chosen), 0 if chosen else among
    while True:
        if level < count and popcount(rest) >= count - level:
            union = unions[level] | sets[lowest_bit(rest)]
            if popcount(union) <= most:
                chosen, level = chosen | rest & -rest, level + 1
                unions[level] = union
                if level == count:
                    return chosen
            rest &= rest - 1
        elif level:
            last = 1 << highest_bit(chosen)
            chosen, level, rest = chosen ^ last, level - 1, among & -2 * last
        else:
            return 0


@helper
def locked_subset(sets: I64, degree: int, direct: bool) -> tuple[int, int, int]:
    """Sets that use up their members, those members, and the other sets that lose some.

    With `direct`, only another set that is left with one member counts.
    """
    among, unions, chosen = small_sets(sets, degree), scratch(np.int64, 8), 0
    unions[0] = 0
    while True:
        chosen = next_subset(sets, among, chosen, degree, degree, unions)
        if not chosen:
            return 0, 0, 0
        members, losers = unions[degree], 0
        for index in range(len(sets)):
            counts = not direct or popcount(sets[index] & ~members) == 1
            losers |= (counts & (sets[index] & members != 0)) << index
        if losers & ~chosen:
            return chosen, members, losers & ~chosen


@inlined
def marks_in(board: Board, unit: int) -> I64:
    sets = scratch(np.int64, 25)[: board.size]
    for position in range(board.size):
        sets[position] = board.marks[board.units[unit * board.size + position]]
    return sets


@inlined
def is_worth_a_look(board: Board, unit: int, degree: int) -> bool:
    return is_new_unit(board, unit) & (popcount(blanks_of(board, unit)) > degree)


@kernel
def naked_subset(board: Board, stage: Stage) -> None:
    degree = stage.degree
    for unit in range(board.unit_count):
        if is_worth_a_look(board, unit, degree):
            positions, digits, losers = locked_subset(marks_in(board, unit), degree, False)
            if losers:
                strike(board, unit, losers, digits)
                show(board, unit, positions, digits)
                return offer(board, 0, 0)


@kernel
def hidden_subset(board: Board, stage: Stage) -> None:
    """The direct form leaves a hidden single in the unit."""
    degree, direct = stage.degree, wants(stage, DIRECT)
    sets = scratch(np.int64, 25)[: board.size]
    for unit in range(board.unit_count):
        if is_worth_a_look(board, unit, degree):
            for digit in range(board.size):
                sets[digit] = places_of(board, digit, unit)
            digits, positions, losers = locked_subset(sets, degree, direct)
            if losers and direct:
                place(board, unit, sets[lowest_bit(losers)] & ~positions, losers & -losers)
            else:
                strike(board, unit, positions, losers)
            if has_effect(board):
                show(board, unit, positions, digits)
                return offer(board, 0, 0)


@kernel
def fish(board: Board, stage: Stage) -> None:
    sets = scratch(np.int64, 25)[: board.size]
    for digit in range(board.size):
        for kind in range(COLUMNS + 1 if is_new_digit(board, digit) else 0):
            first = kind * board.size
            for line in range(board.size):
                sets[line] = places_of(board, digit, first + line)
            lines, crossings, losers = locked_subset(sets, stage.degree, False)
            if losers:
                for line in bits(losers):
                    strike(board, first + line, crossings, 1 << digit)
                for line in bits(lines):
                    show(board, first + line, sets[line], 1 << digit)
                return offer(board, 0, kind)
