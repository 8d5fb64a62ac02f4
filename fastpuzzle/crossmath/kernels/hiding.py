"""Hide the numbers of a full grid, for as long as one solution remains at the level asked.

The *heart* is the equations that were grown first. Every later equation can hide one of the
numbers that it brought with no test, because that follows from the equations before it. Each
further number takes a search, and failures are limited, so the time is linear in the size.
"""

from typing import NamedTuple

from fastpuzzle._native.kernel import I64, helper, inlined
from fastpuzzle._native.random import below, permute
from fastpuzzle.crossmath.kernels.board import (
    BANK_SIZE,
    HIDDEN,
    NO_BANK,
    NUMBERS,
    Board,
    sort,
)
from fastpuzzle.crossmath.kernels.candidates import SOLUTIONS, STEPS, Search
from fastpuzzle.crossmath.kernels.facts import ANY_LEVEL, Recipe
from fastpuzzle.crossmath.kernels.layout import Plot
from fastpuzzle.crossmath.kernels.search import EASY, EXPERT, advance, level_so_far, start
from fastpuzzle.crossmath.kernels.verdicts import SOUND, UNFINISHED

HEART = 32
MOST_FAILURES = 80
STEPS_A_TEST = 100_000
NUMBER_BITS = 24
NOT_UNIQUE = -1


class Answer(NamedTuple):
    values: I64  # by number
    ascending: I64  # each value above its number, sorted


@helper
def hide(
    board: Board, search: Search, plot: Plot, answer: Answer, recipe: Recipe, random: I64
) -> tuple[int, int, int]:
    """Gives the puzzle's level, how many numbers are hidden, and the steps that it took."""
    total = board.facts[NUMBERS]
    remember(board, answer)
    order, heart = plot.born[:total], plot.born_by[min(HEART, recipe.equations) - 1]
    hidden = hide_outside_heart(board, plot, recipe, random)
    permute(random, order[:heart])
    permute(random, order[heart:])
    aim, most = max((recipe.aim * total + 99) // 100, 1), max(recipe.most * total // 100, 1)
    level, failures, steps = EASY, 0, 0
    for cell in order:
        if (
            hidden >= (min(aim, most) if level >= recipe.level else most)
            or failures > MOST_FAILURES
        ):
            break
        number = board.number_at[cell]
        if board.givens[number] != HIDDEN:
            board.givens[number] = HIDDEN
            fill_bank(board, answer, recipe)
            found = measure(board, search, EXPERT if recipe.level == ANY_LEVEL else recipe.level)
            steps += total + search.state[STEPS]
            if found == NOT_UNIQUE:
                board.givens[number] = answer.values[number]
                failures += 1
            else:
                level, hidden = found, hidden + 1
    fill_bank(board, answer, recipe)
    return level, hidden, steps


@inlined
def remember(board: Board, answer: Answer) -> None:
    total = board.facts[NUMBERS]
    for number in range(total):
        answer.values[number] = board.givens[number]
        answer.ascending[number] = board.givens[number] << NUMBER_BITS | number
    sort(answer.ascending[:total])


@inlined
def hide_outside_heart(board: Board, plot: Plot, recipe: Recipe, random: I64) -> int:
    hidden = 0
    for equation in range(HEART, recipe.equations):
        first, end = plot.born_by[equation - 1], plot.born_by[equation]
        if first < end and 100 * hidden < recipe.aim * (end - plot.born_by[HEART - 1]):
            board.givens[board.number_at[plot.born[first + below(random, end - first)]]] = HIDDEN
            hidden += 1
    return hidden


@helper
def fill_bank(board: Board, answer: Answer, recipe: Recipe) -> None:
    size = 0
    for key in answer.ascending[: board.facts[NUMBERS] if recipe.banked else 0]:
        board.bank[size] = key >> NUMBER_BITS
        size += board.givens[key & (1 << NUMBER_BITS) - 1] == HIDDEN
    board.facts[BANK_SIZE] = size if recipe.banked else NO_BANK


@inlined
def measure(board: Board, search: Search, hardest: int) -> int:
    """The level, or NOT_UNIQUE unless one solution is proved within the steps and `hardest`."""
    verdict = start(board, search, True)
    if verdict == UNFINISHED:
        verdict = advance(board, search, 2, hardest, STEPS_A_TEST)
    level = level_so_far(board, search)
    proved = verdict == SOUND and search.state[SOLUTIONS] == 1 and level <= hardest
    return level if proved else NOT_UNIQUE
