"""The verbs that put words in a grid: solve and fill."""

import warnings
from typing import Any

from fastpuzzle import crossword
from fastpuzzle._verbs import GAP, SEED, Option, Request, Results, Verb, inputs, spaced
from fastpuzzle.crossword.flaws import Attempt, amount, listing
from fastpuzzle.crossword.model import Grid
from fastpuzzle.crossword.slots import OPEN, place_of
from fastpuzzle.crossword.solving import with_bank
from fastpuzzle.crossword.verbs import answers
from fastpuzzle.crossword.verbs.options import GRIDS, NO_RELATED, REGION, RULES, each_grid
from fastpuzzle.errors import PuzzleError, PuzzleWarning
from fastpuzzle.words.options import UNFILTERED


def solve(request: Request) -> Results:
    _check_options(request)

    def solved(grid: Grid) -> Results:
        return (_every if request.all else _best)(request, with_bank(grid))

    return each_grid(request, request.puzzle, solved, apart=True)


def fill(request: Request) -> Results:
    _check_options(request)
    for option in "improve", "count":
        if request.all and getattr(request, option):
            raise PuzzleError(
                f"--all lists the fills as they come, so it cannot go with --{option}"
            )

    def filled(grid: Grid, **rules: Any) -> Results:
        rules |= {"seed": request.seed or 0, "no_related": request.no_related}
        if request.all:
            return _every(request, grid, **rules)
        rules |= {"improve": request.improve, "unfiltered": request.unfiltered}
        return _best(request, grid, request.count or 1, **rules)

    return each_grid(request, request.grid, filled, apart=True)


def _check_options(request: Request) -> None:
    answers.is_for_paper(request)
    if request.limit and not request.all:
        raise PuzzleError("--limit cuts a listing short, so it needs --all")


def _best(request: Request, grid: Grid, count: int = 1, **rules: Any) -> Results:
    scored, found = rules.get("words") is not None, 0
    for attempt in crossword.attempts(grid, count=count, **rules, timeout=request.timeout):
        yield from [GAP] * (found > 0)
        if attempt.fill is None:
            yield answers.failure(attempt)
            return
        found += 1
        remarks = [
            answers.score_line(attempt.fill) * scored,
            *_remarks(grid, scored) * (found == 1),
        ]
        yield answers.fill_answer(attempt.fill, request, *remarks, scored=scored)
    if found < count:
        warnings.warn(f"the grid has only {amount(found, 'fill')}", PuzzleWarning, stacklevel=1)


def _remarks(grid: Grid, scored: bool) -> list[str]:
    remarks = []
    if scored and OPEN not in grid.cells and not grid.details.format:
        remarks.append("nothing to fill: the grid has no open cell (.), and X is a letter")
    if loose := [f"({place_of(cell, grid.width)})" for cell in grid.loose_cells]:
        remarks.append(f"left open, as in no slot: {listing(loose)}")
    return remarks


def _every(request: Request, grid: Grid, **rules: Any) -> Results:
    batches = crossword.fill_batches(grid, **rules, limit=request.limit, timeout=request.timeout)
    for batch in spaced(batches):
        if isinstance(batch, crossword.Batch):
            yield from answers.batch_answers(batch, request)
        else:
            yield answers.failure(batch) if isinstance(batch, Attempt) else batch


ALL = Option("all", bool, "list every one, with a blank line between them", False, several=True)
LIMIT = Option("limit", int, "with --all, stop after this many")

VERBS = {
    "solve": Verb(
        solve,
        "place each of a Crosswords-101 puzzle's words in its grid",
        "fastpuzzle crossword solve data/crossword/rivers.txt",
        (inputs("puzzle", "one grid each, followed by its words"), ALL, LIMIT, *answers.OPTIONS),
        answers.FORMATS,
    ),
    "fill": Verb(
        fill,
        "fill a grid from a scored word list",
        "fastpuzzle crossword fill data/crossword/themed.txt",
        (
            GRIDS,
            *RULES,
            NO_RELATED,
            UNFILTERED,
            REGION,
            SEED,
            Option("improve", float, "keep raising the score for this long", metavar="SECONDS"),
            Option("count", int, "give this many fills, with few words in common", several=True),
            ALL,
            LIMIT,
            *answers.OPTIONS,
        ),
        answers.FORMATS,
    ),
}
