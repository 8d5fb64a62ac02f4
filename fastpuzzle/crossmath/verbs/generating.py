"""generate, print and page."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from fastpuzzle import crossmath
from fastpuzzle._verbs import (
    SEED,
    Answer,
    Choices,
    Option,
    RangeText,
    Request,
    Results,
    Table,
    Verb,
    spaced,
)
from fastpuzzle._verbs.publishing import BOOKLET, given, left_out, on_paper, publishing_verbs
from fastpuzzle.crossmath.recipes import MOST_EQUATIONS
from fastpuzzle.crossmath.text.column import Grids
from fastpuzzle.crossmath.verbs.solving import found_in, with_remarks
from fastpuzzle.errors import LEVELS, whole_number

MOST_DRAWN = 200_000  # equations in one document
COLUMNS = {"puzzle": str, "solution": str, "level": str, "hidden": int, "numbers": int}
RECIPE_OPTIONS = (
    Option("equations", int, "equations in each puzzle (default: 10)", most=MOST_EQUATIONS),
    Option("ops", str, "the signs to use, such as '+-*/' (default: +-)"),
    Option("level", str, "the reasoning that a puzzle needs (default: any)", choices=LEVELS),
    Option("range", RangeText, "the numbers to use (default: 1..99)", metavar="LOW..HIGH"),
    Option("width", int, "the most cells across"),
    Option("height", int, "the most cells down"),
    Option("operands", int, "3 mixes in equations such as 2 + 3 * 4 = 14", least=2, most=3),
    Option("no_bank", bool, "give a range in place of the hidden numbers", False),
    Option("hidden", int, "hide up to this share of the numbers", metavar="PERCENT", most=100),
    SEED,
)
POOL_OPTIONS = (
    RECIPE_OPTIONS[0]._replace(help="equations in each puzzle (default: 8 to 22, by level)"),
    *RECIPE_OPTIONS[1:],
)


def generate(request: Request) -> Results:
    wishes = _wishes(request)
    if on_paper(request) or request.format == "svg":
        from fastpuzzle.crossmath.publishing import exercise

        most = MOST_DRAWN // (request.equations or 10)
        count = whole_number(f"in {request.format.upper()}, count", request.count, most=most)
        puzzles = crossmath.generate_many(count, **wishes, **request.effort)
        return (Answer({}, exercise=partial(exercise, puzzle)) for puzzle in puzzles)
    if request.count > 1:
        return spaced(
            map(_table, crossmath.generate_stream(request.count, **wishes, **request.effort))
        )
    puzzle = crossmath.generate(**wishes, timeout=request.timeout)  # in half the time of a table
    text, key = str(puzzle), str(puzzle.solution)
    return [_generated(text, key, puzzle.level, text.count("?"), puzzle.heading.numbers)]


def _generated(*fields: Any) -> Answer:
    return Answer({"status": "generated", **dict(zip(COLUMNS, fields))}, fields[0])


def _table(made: Any) -> Table:
    count, levels = len(made.sizes), Choices(LEVELS, np.array(made.ratings))
    grids = Grids(made.packed, count), Grids(made.keys, count)
    form = _generated(*grids, levels, np.array(made.hidden), np.array(made.numbers))
    return Table(count, form, spaced=True)


def _wishes(request: Request) -> dict[str, Any]:
    """The options that the user set, as the Python functions take them."""
    wishes = given(request, RECIPE_OPTIONS)
    return {"bank": not wishes.pop("no_bank", False), **wishes}


def _own_puzzles(request: Request) -> Iterator["crossmath.Puzzle | Answer"]:
    """Each puzzle of the files with its level; or, if it has no solution, why it is left out."""
    from fastpuzzle.crossmath.publishing import read_page

    if len(request.puzzle) == 1 and request.puzzle[0].name.lower().endswith((".html", ".htm")):
        title, puzzles = read_page(request.puzzle[0])
        vars(request)["title"] = request.title or title  # saved progress goes by the title
        yield from puzzles
        return
    for found in found_in(request, "rate"):
        table = with_remarks(Table(len(found.counts), Answer.unsolvable(solution=None)), found)
        records = zip(found.puzzles(), found.levels(2), table.answers())
        for at, (puzzle, level, answer) in enumerate(records):
            puzzle.level = level
            yield puzzle if level else _left_out(found.batch.place(at), answer)


def _left_out(place: str, answer: Answer) -> Answer:
    if "error" in answer.data:
        return answer
    note = f" ({answer.data['note']})" if "note" in answer.data else ""
    return left_out(place, f"left out: {answer.text}{note}")._replace(status=answer.status)


VERBS = {
    "generate": Verb(
        generate,
        "make puzzles with one solution each",
        "fastpuzzle crossmath generate --equations 13 --ops '+-*/' --level hard",
        (*RECIPE_OPTIONS, Option("count", int, "how many puzzles", 1, several=True), *BOOKLET),
        formats=("text", "svg", "pdf"),
        columns=COLUMNS,
        distributed=True,
    ),
    **publishing_verbs(
        "crossmath",
        "data/crossmath/levels.txt",
        _own_puzzles,
        _wishes,
        POOL_OPTIONS,
    ),
}
