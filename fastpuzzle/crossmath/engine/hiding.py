"""Hide the numbers of a full grid, for as long as one solution remains at the level asked.

Two kinds of number can be hidden with no test, because each follows from one equation: one in an
equation that has no blank, and one of those that an equation brought when it was grown. The
*heart*, the equations that were grown first, skips the second kind, which leaves room for harder
reasoning. Each further number takes a search, and those are limited, so the time is linear.
"""

from typing import NamedTuple

import numpy as np

from fastpuzzle._native.kernel import I64, helper, inlined
from fastpuzzle._native.memory import view
from fastpuzzle._native.random import below, permute
from fastpuzzle._native.records import Int32, Record, Records
from fastpuzzle.crossmath.engine.board import Board, find_blank, sort
from fastpuzzle.crossmath.engine.candidates import Search
from fastpuzzle.crossmath.engine.layout import Plot
from fastpuzzle.crossmath.engine.numbers import ANY_LEVEL, Recipe
from fastpuzzle.crossmath.engine.packing import HIDDEN, NO_BANK
from fastpuzzle.crossmath.engine.search import EASY, EXPERT, advance, level_so_far, start
from fastpuzzle.crossmath.engine.verdicts import SOUND, UNFINISHED

HEART = 32
MOST_FAILURES = 64
STEPS_A_TEST = 100_000
STEPS_A_GRID = 1_000_000
NOT_UNIQUE = -1


class Placed(Record):
    """As one integer, it sorts by value."""

    number: Int32
    value: Int32


class Key(NamedTuple):
    values: I64  # by number
    ascending: Records[Placed]


@helper
def hide(
    board: Board, search: Search, plot: Plot, key: Key, recipe: Recipe, random: I64
) -> tuple[int, int, int]:
    """Gives the puzzle's level, how many numbers are hidden, and the steps that it took."""
    total = board.heading.numbers
    most = max(recipe.most * total // 100, 1)
    aim = min((recipe.aim * total + 99) // 100, most)
    remember(board, key)
    hidden = hide_freely(board, plot, recipe, random, aim)
    level, failures, steps = EASY, 0, 0
    for number in plot.born[:total]:
        if failures > MOST_FAILURES or hidden >= most:
            break
        if level >= recipe.level and (hidden >= aim or steps > STEPS_A_GRID):
            break
        if board.givens[number] != HIDDEN:
            board.givens[number] = HIDDEN
            fill_bank(board, key, recipe)
            found = measure(board, search, EXPERT if recipe.level == ANY_LEVEL else recipe.level)
            steps += 4 * total + search.state.steps
            if found == NOT_UNIQUE:
                board.givens[number] = key.values[number]
                failures += 1
            else:
                level, hidden = found, hidden + 1
    fill_bank(board, key, recipe)
    return level, hidden, steps


@inlined
def remember(board: Board, key: Key) -> None:
    total = board.heading.numbers
    for number in range(total):
        key.values[number] = board.givens[number]
        key.ascending[number] = Placed(number, board.givens[number])
    sort(view(key.ascending[:total], np.int64))


@inlined
def hide_freely(board: Board, plot: Plot, recipe: Recipe, random: I64, aim: int) -> int:
    """Hide up to `aim` numbers that need no test. Leaves `born` shuffled, the heart's first."""
    born, hidden = plot.born[: board.heading.numbers], 0
    heart = plot.born_by[min(HEART, recipe.equations) - 1]
    for index in range(len(born)):
        born[index] = board.number_at[born[index]]
    for equation in range(HEART, recipe.equations):
        first, end = plot.born_by[equation - 1], plot.born_by[equation]
        if first < end and hidden < aim - HEART // 2:
            number = born[first + below(random, end - first)]
            if 100 * hidden < recipe.aim * (end - heart) or in_full_equation(board, number):
                board.givens[number] = HIDDEN
                hidden += 1
    permute(random, born[:heart])
    permute(random, born[heart:])
    for number in born:
        if hidden < aim and in_full_equation(board, number):
            board.givens[number] = HIDDEN
            hidden += 1
    return hidden


@helper
def in_full_equation(board: Board, number: int) -> bool:
    for equation in board.crossing[2 * number : 2 * number + 2]:
        if equation >= 0 and not find_blank(board, board.givens, equation)[0]:
            return True
    return False


@helper
def fill_bank(board: Board, key: Key, recipe: Recipe) -> None:
    size, bank = 0, board.givens[board.heading.numbers :]
    for placed in key.ascending[: board.heading.numbers if recipe.banked else 0]:
        bank[size] = placed.value
        size += board.givens[placed.number] == HIDDEN
    board.heading.bank_size = size if recipe.banked else NO_BANK


@inlined
def measure(board: Board, search: Search, hardest: int) -> int:
    """The level, or NOT_UNIQUE unless one solution is proved within the steps and `hardest`."""
    verdict = start(board, search, True)
    if verdict == UNFINISHED:
        verdict = advance(board, search, None, 2, hardest, STEPS_A_TEST)
    level = level_so_far(board, search)
    proved = verdict == SOUND and search.state.solutions == 1 and level <= hardest
    return level if proved else NOT_UNIQUE
