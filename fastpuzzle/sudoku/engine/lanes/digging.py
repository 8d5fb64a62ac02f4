"""Take givens out of many solved grids, with one uniqueness test for each grid in every round.

A given can go if no solution has another digit in its cell. The cells of an orbit go one by one,
and all come back if one cannot go.
"""

from typing import NamedTuple

import numpy as np

from fastpuzzle._native.kernel import I64, U8, U16, inlined, kernel
from fastpuzzle._native.memory import scratch
from fastpuzzle._native.random import below, permute, start_stream
from fastpuzzle.sudoku.engine.lanes.propagate import ALL_DIGITS

_ROW, _COLUMN = np.divmod(np.arange(81), 9)
UNITS_OF = np.stack([_ROW, 9 + _COLUMN, 18 + _ROW // 3 * 3 + _COLUMN // 3], axis=1)
BOX_CELLS = np.argsort(UNITS_OF[:, 2], kind="stable").reshape(9, 9)


class Dig(NamedTuple):
    orbits: U8  # the orbit of each cell
    solutions: U8  # 81 for each grid, as are the next two
    masks: U16  # a given's digit, or all digits
    plans: U8  # the cells in the order of their turns, an orbit's together
    given: U16  # 27 for each grid: the digits given in each unit
    turns: I64  # how far each grid is in its plan
    tested: I64  # the grid of each test
    tests: U16


@kernel
def sow(seed: int, first: int, starts: U8) -> None:
    """Fill the three boxes of a diagonal at random: they share no unit, so any digits will do."""
    stream, digits = scratch(np.int64, 1), scratch(np.uint8, 9)
    for grid in range(len(starts) // 81):
        start_stream(stream, seed, 2 * (first + grid))
        for box in range(3):
            shuffled(stream, digits)
            for k in range(9):
                starts[81 * grid + BOX_CELLS[4 * box, k]] = digits[k] + 1


@inlined
def shuffled(stream: I64, items: U8) -> None:
    for k in range(len(items)):
        items[k] = k
    permute(stream, items)


@inlined
def shuffled_lines(stream: I64, lines: U8) -> None:
    bands, within = scratch(np.uint8, 3), scratch(np.uint8, 3)
    shuffled(stream, bands)
    for band in range(3):
        shuffled(stream, within)
        for k in range(3):
            lines[3 * band + k] = 3 * bands[band] + within[k]


@inlined
def disguise(stream: I64, solution: U8) -> None:
    """Permute digits and lines, so that the solver's order of guesses leaves no pattern."""
    old, digits = scratch(np.uint8, 81), scratch(np.uint8, 9)
    rows, columns = scratch(np.uint8, 9), scratch(np.uint8, 9)
    old[:] = solution
    shuffled(stream, digits)
    shuffled_lines(stream, rows)
    shuffled_lines(stream, columns)
    across, along = (9, 1) if below(stream, 2) else (1, 9)
    for row in range(9):
        for column in range(9):
            digit = old[rows[row] * across + columns[column] * along]
            solution[9 * row + column] = digits[digit - 1] + 1


@inlined
def plan(stream: I64, orbits: U8, cells: U8) -> None:
    """Sort the cells by a random rank for each orbit."""
    ranks, places = scratch(np.uint8, 81), scratch(np.uint8, 82)
    shuffled(stream, ranks)
    places[:] = 0
    for orbit in orbits:
        places[ranks[orbit] + 1] += 1
    for rank in range(81):
        places[rank + 1] += places[rank]
    for cell in range(81):
        rank = ranks[orbits[cell]]
        cells[places[rank]] = cell
        places[rank] += 1


@kernel
def prepare(dig: Dig, seed: int, first: int) -> None:
    stream = scratch(np.int64, 1)
    dig.given[:] = ALL_DIGITS
    for grid in range(len(dig.turns)):
        start_stream(stream, seed, 2 * (first + grid) + 1)
        disguise(stream, dig.solutions[81 * grid : 81 * grid + 81])
        plan(stream, dig.orbits, dig.plans[81 * grid :])
        for i in range(81 * grid, 81 * grid + 81):
            dig.masks[i] = 1 << dig.solutions[i] - 1
        dig.turns[grid], dig.tested[grid] = 0, grid


@inlined
def toggle(dig: Dig, grid: int, cell: int) -> int:
    """Take a given out, or put it back. Returns its digit's bit."""
    i = 81 * grid + cell
    digit = 1 << dig.solutions[i] - 1
    dig.masks[i] ^= ALL_DIGITS ^ digit
    for kind in range(3):
        dig.given[27 * grid + UNITS_OF[cell, kind]] ^= digit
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
def keep_orbit(dig: Dig, grid: int) -> None:
    """Put back the orbit of the last turn, and pass over what is left of it."""
    cells, turn = dig.plans[81 * grid :], dig.turns[grid]
    orbit, back = dig.orbits[cells[turn - 1]], turn
    while back and dig.orbits[cells[back - 1]] == orbit:
        back -= 1
        toggle(dig, grid, cells[back])
    while turn < 81 and dig.orbits[cells[turn]] == orbit:
        turn += 1
    dig.turns[grid] = turn


@kernel
def next_tests(dig: Dig, other_solutions: I64) -> int:
    """Take in the results of the last tests, write the next ones, and return how many."""
    tests = 0
    for last in range(len(other_solutions)):
        grid = dig.tested[last]
        masks = dig.masks[81 * grid : 81 * grid + 81]
        if other_solutions[last]:
            keep_orbit(dig, grid)
        while dig.turns[grid] < 81:
            cell = dig.plans[81 * grid + dig.turns[grid]]
            dig.turns[grid] += 1
            digit = toggle(dig, grid, cell)
            if not plainly_follows(masks, dig.given[27 * grid :], cell, digit):
                dig.tests[81 * tests : 81 * tests + 81] = masks
                dig.tests[81 * tests + cell] ^= digit
                dig.tested[tests] = grid
                tests += 1
                break
    return tests
