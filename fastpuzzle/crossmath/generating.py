"""Generate puzzles that have exactly one solution."""

from array import array
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from fastpuzzle._native.random import settle_seed
from fastpuzzle._run.deadline import Deadline, seconds
from fastpuzzle._run.scheduling import map_chunks, ranges
from fastpuzzle.crossmath.engine import generator
from fastpuzzle.crossmath.engine.facts import Recipe
from fastpuzzle.crossmath.engine.generator import INDEX, LOST_GROWING, LOST_HIDING, REPORT_SIZE
from fastpuzzle.crossmath.puzzles import Puzzle, written
from fastpuzzle.crossmath.recipes import recipe_for
from fastpuzzle.crossmath.workspace import workspace
from fastpuzzle.errors import LEVELS, PuzzleError, whole_number

if TYPE_CHECKING:
    from concurrent.futures import Executor

FIRST = range(1)
MOST_AT_ONCE = 100_000_000  # equations
EQUATIONS_A_CHUNK = 2_000
ROOM_AN_EQUATION = 40  # the plot's cells, at its thinnest and roomiest

# The steps that a puzzle may lose before the request is refused. Once the first has shown that it
# can be met, the others get more, so that bad luck does not end a long run.
MOST_LOST = 24_000_000
LATER_PUZZLES = 25


class Made(NamedTuple):
    puzzle: str
    solution: str
    level: str
    hidden: int
    numbers: int


class LevelNotFound(PuzzleError):
    """Grids can be made with these options, but none has turned out at the level asked."""


def generate(
    equations: int = 10,
    *,
    ops: str = "+-",
    level: str | None = None,
    range: tuple[int, int] | str = (1, 99),
    width: int | None = None,
    height: int | None = None,
    operands: int = 2,
    bank: bool = True,
    hidden: int | None = None,
    seed: int | None = None,
    timeout: float | None = None,
) -> Puzzle:
    """One puzzle: the first of those that `generate_many` gives for this seed.

    `width` and `height` are the most cells, and `hidden` is the largest percentage to hide.
    """
    recipe = recipe_for(equations, ops, level, range, width, height, operands, bank, hidden)
    [made] = make(recipe, settle_seed(seed), timeout, FIRST)
    return written(made.puzzle, made.level)


def generate_many(
    count: int,
    *,
    seed: int | None = None,
    timeout: float | None = None,
    jobs: int | None = None,
    executor: "Executor | None" = None,
    **options: Any,
) -> list[Puzzle]:
    """It takes the options of `generate`. `timeout` is for each puzzle."""
    seconds(timeout)
    recipe = recipe_for(**options)
    count = whole_number("count", count, most=MOST_AT_ONCE // recipe.equations)
    work = partial(make, recipe, settle_seed(seed), timeout)
    chunks = map_chunks(work, chunks_for(recipe, count), jobs, executor)
    return [written(made.puzzle, made.level) for chunk in chunks for made in chunk]


def chunks_for(recipe: Recipe, count: int) -> Iterator[range]:
    return ranges(count, max(EQUATIONS_A_CHUNK // recipe.equations, 1))


def make(recipe: Recipe, seed: int, timeout: float | None, indices: range) -> list[Made]:
    """The puzzles with these places in the seed's sequence."""
    space = workspace(generator.PARTS, ROOM_AN_EQUATION * (recipe.equations + 4))
    cursor: Any = array("q", (indices.start, 0, 0, 0))
    deadline, made = Deadline(timeout), []
    while True:
        deadline.check()
        count = generator.make_puzzles(
            recipe, seed, indices.stop, space.memory, cursor, space.reports, space.out
        )
        reports, text = space.results(count, REPORT_SIZE)
        start = 0
        for level, hidden, numbers, middle, end in reports:
            puzzle, solution, start = text[start : middle - 1], text[middle : end - 1], end
            made.append(Made(puzzle, solution, LEVELS[level], hidden, numbers))
        if cursor[INDEX] == indices.stop:
            return made
        if count:
            deadline = Deadline(timeout)
        most_lost = MOST_LOST * (LATER_PUZZLES if cursor[INDEX] else 1)
        if cursor[LOST_GROWING] + cursor[LOST_HIDING] > most_lost:
            raise _refusal(recipe, cursor[LOST_HIDING] > cursor[LOST_GROWING])


def _refusal(recipe: Recipe, grids_were_made: bool) -> PuzzleError:
    if grids_were_made and recipe.level > 0:
        return LevelNotFound(
            f"found no {LEVELS[recipe.level]} puzzle with these options; try another level, or "
            + ("more equations or more hidden" if recipe.banked else "a bank or more signs")
        )
    return PuzzleError(
        f"found no way to join {recipe.equations:,} equations; "
        "try fewer, a larger width and height, a wider range or more signs"
    )
