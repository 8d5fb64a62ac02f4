"""Take givens out of many grids, with one uniqueness test for each grid in every round.

A given can go if no solution has another digit in its cell. The cells of an orbit go one by one,
and all come back if one cannot go.
"""

from typing import Annotated, NamedTuple

import numpy as np

from fastpuzzle._native.kernel import I64, U8, U16, helper, inlined, kernel
from fastpuzzle._native.memory import scratch
from fastpuzzle._native.random import start_stream
from fastpuzzle._native.records import Record, Records, UInt8
from fastpuzzle.sudoku.engine.collections.shuffling import random_order, shuffle_grid
from fastpuzzle.sudoku.engine.lanes.propagate import ALL_DIGITS

_ROW, _COLUMN = np.divmod(np.arange(81), 9)
UNITS_OF = np.stack([_ROW, 9 + _COLUMN, 18 + _ROW // 3 * 3 + _COLUMN // 3], axis=1)
BOX_CELLS = np.argsort(UNITS_OF[:, 2], kind="stable").reshape(9, 9)


class Draft(Record):
    """A puzzle from which givens are being taken."""

    masks: Annotated[U16, 81]  # a given's digit, or all digits
    given_in: Annotated[U16, 27]  # the digits that are given in each unit
    solution: Annotated[U8, 81]
    plan: Annotated[U8, 81]  # the cells in the order of their turns, an orbit's together
    turn: UInt8
    givens: UInt8
    floor: UInt8  # the fewest givens that it may be left with


class Dig(NamedTuple):
    orbits: U8  # the orbit of each cell
    drafts: Records[Draft]
    tested: I64  # the draft of each test
    tests: U16  # 81 masks each


@kernel
def sow(seed: int, first: int, starts: U8) -> None:
    """Fill the three boxes of a diagonal at random: they share no unit, so any digits will do."""
    stream, digits = scratch(np.int64, 1), scratch(np.uint8, 9)
    for grid in range(len(starts) // 81):
        start_stream(stream, seed, 2 * (first + grid))
        for box in range(3):
            random_order(stream, digits)
            for k in range(9):
                starts[81 * grid + BOX_CELLS[4 * box, k]] = digits[k] + 1


@helper
def begin(draft: Draft, orbits: U8, stream: I64) -> None:
    """Give every cell, and sort the cells by a random rank for each orbit."""
    ranks, places = scratch(np.uint8, 81), scratch(np.uint8, 82)
    random_order(stream, ranks)
    places[:] = 0
    for orbit in orbits:
        places[ranks[orbit] + 1] += 1
    for rank in range(81):
        places[rank + 1] += places[rank]
    for cell in range(81):
        rank = ranks[orbits[cell]]
        draft.plan[places[rank]] = cell
        places[rank] += 1
        draft.masks[cell] = 1 << draft.solution[cell] - 1
    draft.given_in[:] = ALL_DIGITS
    draft.givens = 81


@kernel
def start_full(dig: Dig, seed: int, first: int) -> None:
    """The solutions are shuffled, so that the solver's order of guesses leaves no pattern."""
    stream = scratch(np.int64, 1)
    for grid in range(len(dig.drafts)):
        start_stream(stream, seed, 2 * (first + grid) + 1)
        shuffle_grid(stream, dig.drafts[grid].solution, 3, 3)
        begin(dig.drafts[grid], dig.orbits, stream)


@kernel
def start_from(dig: Dig, puzzles: U8, seed: int, streams: I64) -> None:
    stream = scratch(np.int64, 1)
    for grid in range(len(dig.drafts)):
        start_stream(stream, seed, streams[grid])
        begin(dig.drafts[grid], dig.orbits, stream)
        for cell in range(81):
            if not puzzles[81 * grid + cell]:
                toggle(dig.drafts[grid], cell, -1)


@inlined
def toggle(draft: Draft, cell: int, change: int) -> int:
    """Take a given out, for a `change` of -1, or put it back. Returns its digit's bit."""
    digit = 1 << draft.solution[cell] - 1
    draft.masks[cell] ^= ALL_DIGITS ^ digit
    for kind in range(3):
        draft.given_in[UNITS_OF[cell, kind]] ^= digit
    draft.givens += change
    return digit


@inlined
def plainly_follows(masks: U16, given: U16, cell: int, digit: int) -> bool:
    """Whether the digit is a naked single in the blank cell, or a hidden single in its box."""
    seen = given[UNITS_OF[cell, 0]] | given[UNITS_OF[cell, 1]] | given[UNITS_OF[cell, 2]]
    places = 0
    for k in range(9):
        other = BOX_CELLS[UNITS_OF[cell, 2] - 18, k]
        places += masks[other] & digit & ~(given[UNITS_OF[other, 0]] | given[UNITS_OF[other, 1]])
    return seen | digit == ALL_DIGITS or places == digit


@inlined
def keep_orbit(draft: Draft, orbits: U8) -> None:
    """Put back the orbit of the last turn, and pass over what is left of it."""
    turn = back = draft.turn
    orbit = orbits[draft.plan[turn - 1]]
    while back and orbits[draft.plan[back - 1]] == orbit:
        back -= 1
        toggle(draft, draft.plan[back], 1)
    while turn < 81 and orbits[draft.plan[turn]] == orbit:
        turn += 1
    draft.turn = turn


@inlined
def next_test(draft: Draft, orbits: U8, test: U16) -> bool:
    """Take givens out until one needs a test. Returns whether one does."""
    while draft.turn < 81:
        cell = draft.plan[draft.turn]
        draft.turn += 1
        if draft.masks[cell] == ALL_DIGITS:
            continue
        digit = toggle(draft, cell, -1)
        if draft.givens < draft.floor:
            keep_orbit(draft, orbits)
        elif not plainly_follows(draft.masks, draft.given_in, cell, digit):
            test[:81] = draft.masks
            test[cell] ^= digit
            return True
    return False


@kernel
def next_tests(dig: Dig, other_solutions: I64) -> int:
    """Take in the results of the last tests, write the next ones, and return how many."""
    tests = 0
    for last in range(len(other_solutions)):
        grid = dig.tested[last]
        if other_solutions[last]:
            keep_orbit(dig.drafts[grid], dig.orbits)
        if next_test(dig.drafts[grid], dig.orbits, dig.tests[81 * tests :]):
            dig.tested[tests] = grid
            tests += 1
    return tests
