"""The verbs that put words in a grid: solve, fill and design."""

import contextlib
import warnings
from itertools import islice
from typing import Any

from fastpuzzle import crossword
from fastpuzzle._io.files import is_a_file_name
from fastpuzzle._verbs import GAP, SEED, Answer, Option, Request, Results, Verb, inputs, spaced
from fastpuzzle.crossword import styles
from fastpuzzle.crossword.filling import with_bank
from fastpuzzle.crossword.flaws import amount, listing
from fastpuzzle.crossword.model import Fill, Grid
from fastpuzzle.crossword.searching import Search
from fastpuzzle.crossword.slots import OPEN, place_of
from fastpuzzle.crossword.verbs.answers import (
    FORMATS,
    OPTIONS,
    fill_answer,
    is_for_paper,
    json_table,
)
from fastpuzzle.crossword.verbs.options import GRIDS, REGION, RULES, each_grid, rules_for
from fastpuzzle.errors import PuzzleError, PuzzleWarning, settle_limit
from fastpuzzle.words.options import UNFILTERED


def fill(request: Request) -> Results:
    """This is `solve` too, which only has fewer options."""
    is_for_paper(request)
    if request.limit and not request.all:
        raise PuzzleError("--limit cuts a listing short, so it needs --all")
    if request.all and _given(request, "improve count"):
        raise PuzzleError("--all lists the fills as they come, so it takes no --improve or --count")
    return each_grid(_filled, request)


def design(request: Request) -> Results:
    is_for_paper(request)
    for name in filter(is_a_file_name, request.entry):
        raise PuzzleError(f"design takes the theme entries themselves, not a file such as {name}")
    entries = [entry for given in request.entry for entry in given.strip(", ").split(",")]
    wishes = _given(request, "size style symmetry no_related unfiltered seed timeout jobs")
    fills = crossword.design_many(entries, count=request.count or 1, **wishes, **rules_for(request))
    try:
        yield from spaced(fill_answer(fill, request, _score_line(fill)) for fill in fills)
    except TimeoutError as error:
        yield Answer.timeout(str(error), solution=None, reason=str(error))


def _given(request: Request, names: str) -> dict[str, Any]:
    values = {name: getattr(request, name, None) for name in names.split()}
    return {name: value for name, value in values.items() if value is not None}


def _filled(request: Request, grid: Grid, **rules: Any) -> Results:
    """The fills, and then the reason if there is none or time runs out."""
    grid = with_bank(grid) if hasattr(request, "puzzle") else grid
    search = Search(grid, **rules, **_given(request, "no_related unfiltered seed improve timeout"))
    answers, answer = (_every if request.all else _best)(request, search), None
    with contextlib.suppress(TimeoutError):
        for answer in spaced(answers):
            yield answer
        if answer:
            return
    status, _, reason, slots = search.failure()
    failure = Answer.timeout if status == "timeout" else Answer.unsolvable
    yield from [GAP] * bool(answer)
    yield failure(reason, solution=None, reason=reason, slots=slots)


def _best(request: Request, search: Search) -> Results:
    count = vars(request).get("count") or 1
    grid, scored, remarks, found = search.problem.grid, not search.problem.bank, [], 0
    if scored and OPEN not in grid.cells and not grid.details.format:
        hint = ", and X is a letter" * ("X" in grid.cells)
        remarks.append(f"nothing to fill: the grid has no open cell (.){hint}")
    if loose := [f"({place_of(cell, grid.width)})" for cell in grid.loose_cells]:
        remarks.append(f"left open, as in no slot: {listing(loose)}")
    for fill in islice(search.varied(), count):
        scores = _score_line(fill) if scored else ""
        yield fill_answer(fill, request, scores, *remarks, scored=scored)
        found, remarks = found + 1, []
    if 0 < found < count:
        warnings.warn(f"the grid has only {amount(found, 'fill')}", PuzzleWarning, stacklevel=1)


def _score_line(fill: Fill) -> str:
    worst = ", ".join(f"{name} {word} {score}" for name, word, score in fill.worst())
    return f"mean score {fill.mean_score:.1f}; worst: {worst}" if worst else ""


def _every(request: Request, search: Search) -> Results:
    """Where the text of a fill is only its rows, no `Fill` is made."""
    problem, is_bare = search.problem, False
    for rows in search.batches(settle_limit(request.limit)):
        if is_bare:
            yield Answer({}, problem.texts(rows))
        elif request.format == "json":
            yield json_table(problem.fills(rows), request, not problem.bank)
        else:
            for fill in problem.fills(rows):
                yield (answer := fill_answer(fill, request, scored=not problem.bank))
                is_bare = answer.text == f"{fill}\n".encode() and problem.clues is None


NO_RELATED = Option("no_related", bool, "never have words such as EAT and EATS together", False)
ALL = Option("all", bool, "list every one, with a blank line between them", False, several=True)
LIMIT = Option("limit", int, "with --all, stop after this many")
IMPROVE = Option("improve", float, "keep raising the score for this long", metavar="SECONDS")
COUNT = Option("count", int, "give this many, with few words in common", several=True)
CHOOSING = COUNT, *RULES, NO_RELATED, UNFILTERED, SEED, *OPTIONS

VERBS = {
    "solve": Verb(
        fill,
        "place each of a Crosswords-101 puzzle's words in its grid",
        "fastpuzzle crossword solve data/crossword/rivers.txt",
        (inputs("puzzle", "one grid each, followed by its words"), ALL, LIMIT, *OPTIONS),
        FORMATS,
    ),
    "fill": Verb(
        fill,
        "fill a grid from a scored word list",
        "fastpuzzle crossword fill data/crossword/themed.txt",
        (GRIDS, REGION, IMPROVE, ALL, LIMIT, *CHOOSING),
        FORMATS,
    ),
    "design": Verb(
        design,
        "make a filled grid around your theme entries",
        "fastpuzzle crossword design RAINCHECK WINDTUNNELS SNOWBOARD --seed 1",
        (
            Option(
                "entry",
                str,
                "theme entries, from the top down; with none, the grid is themeless",
                metavar="ENTRY",
                positional=True,
                many=True,
            ),
            Option("size", int, "the number of rows and of columns; 5 is a mini", 15),
            Option("style", str, "the kind of grid", styles.AMERICAN, choices=styles.STYLES),
            Option("symmetry", str, "of the blocks", styles.ROTATIONAL, choices=styles.SYMMETRIES),
            *CHOOSING,
        ),
        FORMATS,
    ),
}
