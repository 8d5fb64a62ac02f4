"""Fills as results: an answer for one, and a table for many."""

from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from fastpuzzle._verbs import Answer, Choices, Lines, Lists, Option, Request, Results, Table, spaced
from fastpuzzle._verbs.publishing import ANSWERS, FOR_PDF, on_paper
from fastpuzzle.crossword import text
from fastpuzzle.crossword.details import TEXTS
from fastpuzzle.crossword.filling import Attempt
from fastpuzzle.crossword.model import MOST_WORST, Fill, Grid

if TYPE_CHECKING:
    from fastpuzzle.crossword.listing import Batch


TITLE = Option("title", str, "the puzzle's title")
AUTHOR = Option("author", str, "the puzzle's author")
OPTIONS = TITLE, AUTHOR, ANSWERS, *FOR_PDF  # of every verb that answers with a grid
FORMATS = *text.FORMATS, "pdf"


def is_for_paper(request: Request) -> bool:
    """Here a title belongs to the puzzle, so it goes with every format."""
    return on_paper(Request(**vars(request) | {"title": None}))


def fill_answer(
    fill: Fill,
    request: Request,
    *remarks: str,
    scored: bool = True,
    whole: bool = False,
    **data: Any,
) -> Answer:
    """The grid in the format asked for. `whole` is as for `text.render`, and `data` is for JSON."""
    format = request.format
    title = "" if request.title and format == "pdf" else request.title  # it heads the page
    if title is not None or request.author is not None:
        fill = fill.with_details(title=title, author=request.author)
    message = "\n".join(filter(None, [*remarks, text.losses(fill, format, whole)]))
    if is_for_paper(request):
        from fastpuzzle.crossword.publishing import exercise

        return Answer({}, message=message, exercise=partial(exercise, fill))
    if format == "json":
        return Answer(record(fill, scored) | data, message=message)
    if format == "svg":
        from fastpuzzle.crossword.picture import scene

        return Answer({}, message=message, picture=partial(scene, fill))
    document = text.as_bytes(text.render(fill, format, whole))
    return Answer({}, document, message=message, document=document)


def record(fill: Fill, scored: bool) -> dict[str, Any]:
    scores = fill._scores if scored else {}
    entries = [
        _entry(fill, at, word, scores.get(at)) for at, word in enumerate(fill.entries.values())
    ]
    summary = [fill.mean_score, [fill.slots[at].name for at in fill._lowest()]] if scored else []
    return _data(fill, fill.rows, entries, *summary)


def score_line(fill: Fill) -> str:
    worst = ", ".join(f"{name} {word} {score}" for name, word, score in fill.worst())
    return f"mean score {fill.mean_score:.1f}; worst: {worst}" if worst else ""


def failure(attempt: Attempt) -> Answer:
    answer = Answer.timeout if attempt.status == "timeout" else Answer.unsolvable
    return answer(attempt.reason, solution=None, reason=attempt.reason, slots=attempt.slots)


def batch_answers(batch: "Batch", request: Request) -> Results:
    """Where all that differs is the letters, no `Fill` is made."""
    scored = not batch.problem.bank
    is_bare = not (request.title or request.author) and batch.problem.clues is None
    if is_bare and request.format == "text":
        return [Answer({}, str(batch))]
    if is_bare and request.format == "json" and len(batch.rows) > 1:
        return [_table(batch, scored)]
    return spaced(fill_answer(fill, request, scored=scored) for fill in batch.fills())


def _table(batch: "Batch", scored: bool) -> Table:
    """Fills that are found together share most entries, so each of those is spelt once."""
    problem, rows = batch
    grid, words = problem.grid, problem.words(rows)
    entries = []
    for at, column in enumerate(problem.spelt_columns(rows)):
        distinct, firsts, picks = np.unique(column, return_index=True, return_inverse=True)
        values = [
            _entry(
                grid, at, entry, int(problem.index.scores[word]) if scored and word >= 0 else None
            )
            for entry, word in zip(distinct.tolist(), words[firsts, at].tolist())
        ]
        entries.append(Choices(values, picks))
    lines = Lists([Lines(row.encode()) for row in problem.grid_rows(rows)])
    if not scored:
        return Table(len(rows), Answer(_data(grid, lines, Lists(entries))))
    chosen = np.flatnonzero(words[0] >= 0)
    scores, names = problem.index.scores[words[:, chosen]], [grid.slots[at].name for at in chosen]
    worst = [Choices(names, picks) for picks in scores.argsort(kind="stable").T[:MOST_WORST]]
    summary = (scores.mean(axis=1), Lists(worst)) if worst else (None, [])
    return Table(len(rows), Answer(_data(grid, lines, Lists(entries), *summary)))


def _data(grid: Grid, *values: Any) -> dict[str, Any]:
    """From the values of these keys, or the first two of them."""
    data = dict(zip(("solution", "entries", "mean_score", "worst"), values))
    texts = {field: getattr(grid.details, field) for field in TEXTS}
    return {"status": "solved"} | data | {field: text for field, text in texts.items() if text}


def _entry(grid: Grid, at: int, word: str, score: int | None) -> dict[str, Any]:
    slot = grid.slots[at]
    return {
        "slot": slot.name,
        "number": slot.number,
        "direction": slot.direction,
        "row": slot.row,
        "column": slot.column,
        "word": word,
        "score": score,
        "clue": grid.details.clues.get(slot.name),
    }
