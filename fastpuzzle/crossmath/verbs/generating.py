"""generate, print and page."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

import numpy as np

from fastpuzzle import crossmath
from fastpuzzle._verbs import (
    SEED,
    Answer,
    Choices,
    Option,
    Request,
    Results,
    Table,
    Verb,
    spaced,
)
from fastpuzzle._verbs.publishing import BOOKLET, on_paper, publishing_verbs
from fastpuzzle.crossmath.recipes import MOST_EQUATIONS
from fastpuzzle.crossmath.text.column import Grids
from fastpuzzle.crossmath.verbs.solving import found_in, with_exceptions
from fastpuzzle.errors import LEVELS, whole_number

MOST_DRAWN = 200_000  # equations in one document
RECIPE_OPTIONS = (
    Option("equations", int, "equations in each puzzle (default: 10)", most=MOST_EQUATIONS),
    Option("ops", str, "the signs to use, such as '+-*/' (default: +-)"),
    Option("level", str, "the reasoning that a puzzle needs (default: any)", choices=LEVELS),
    Option("range", str, "the numbers to use (default: 1..99)", metavar="LOW..HIGH"),
    Option("width", int, "the most cells across"),
    Option("height", int, "the most cells down"),
    Option("operands", int, "3 mixes in equations such as 2 + 3 * 4 = 14", least=2, most=3),
    Option("no_bank", bool, "give a range in place of the hidden numbers", False),
    Option("hidden", int, "hide up to this share of the numbers", metavar="PERCENT", most=100),
)
POOL_OPTIONS = (
    Option("count", int, "puzzles in the page (default: 300)"),
    RECIPE_OPTIONS[0]._replace(help="equations in each puzzle (default: 8 to 22, by level)"),
    *RECIPE_OPTIONS[1:],
    SEED,
)


def generate(request: Request) -> Results:
    from fastpuzzle.crossmath.generating import generate_batches

    options = {**_given(request, (*RECIPE_OPTIONS, SEED)), **request.effort}
    if on_paper(request) or request.format == "svg":
        return _worksheet(request, options)

    def table(made: Any) -> Table:
        count, levels = len(made.sizes), Choices(LEVELS, np.array(made.ratings))
        puzzles, keys = Grids(made.packed, count), Grids(made.keys, count)
        data = {"status": "generated", "puzzle": puzzles, "solution": keys, "level": levels}
        data |= {"hidden": np.array(made.hidden), "numbers": np.array(made.numbers)}
        return Table(count, Answer(data, puzzles), spaced=True)

    return spaced(map(table, generate_batches(request.count, **options)))


def _worksheet(request: Request, options: dict[str, Any]) -> Results:
    from fastpuzzle.crossmath.publishing import exercise

    most = MOST_DRAWN // (request.equations or 10)
    whole_number(f"in {request.format.upper()}, count", request.count, most=most)
    for puzzle in crossmath.generate_stream(request.count, **options):
        yield Answer({}, exercise=partial(exercise, puzzle))


def _pool_wishes(request: Request) -> dict[str, Any]:
    return {**_given(request, POOL_OPTIONS), **request.effort}


def _own_puzzles(request: Request) -> Iterator["crossmath.Puzzle | Answer"]:
    """Each puzzle of the files with its level; or, if it has no solution, why it is left out."""
    for found in found_in(request, "rate"):
        table = with_exceptions(Table(len(found.counts), Answer.unsolvable(solution=None)), found)
        records = zip(found.puzzles(), found.levels(2), table.answers())
        for at, (puzzle, level, answer) in enumerate(records):
            puzzle.level = level
            message = answer.message or f"{found.batch.place(at)}: left out"
            yield puzzle if level else answer._replace(message=message)


def _to_play(request: Request) -> Iterator["crossmath.Puzzle | Answer"]:
    """A page that was built before gives its puzzles back."""
    from fastpuzzle.crossmath.publishing import puzzles_of_page

    first, *others = request.puzzle
    is_page = not others and first.name.lower().endswith((".html", ".htm"))
    return puzzles_of_page(first) if is_page else _own_puzzles(request)


def _given(request: Request, options: Iterable[Option]) -> dict[str, Any]:
    """The options that the user set, as the Python functions take them."""
    given = {option.name: getattr(request, option.name) for option in options}
    given["bank"] = False if given.pop("no_bank") else None
    return {name: value for name, value in given.items() if value is not None}


VERBS = {
    "generate": Verb(
        generate,
        "make puzzles with one solution each",
        "fastpuzzle crossmath generate --equations 13 --ops '+-*/' --level hard",
        (
            *RECIPE_OPTIONS,
            Option("count", int, "how many puzzles", 1, several=True),
            SEED,
            *BOOKLET,
        ),
        formats=("text", "svg", "pdf"),
        columns={"puzzle": str, "solution": str, "level": str, "hidden": int, "numbers": int},
        distributed=True,
    ),
    **publishing_verbs(
        "crossmath",
        "data/crossmath/levels.txt",
        _to_play,
        _pool_wishes,
        POOL_OPTIONS,
    ),
}
