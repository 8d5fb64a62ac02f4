"""Fills as results: an answer for one, and a table for many."""

from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from fastpuzzle._verbs import Answer, Choices, Lists, Option, Request, Results, Table, spaced
from fastpuzzle._verbs.publishing import ANSWERS, FOR_PDF, on_paper
from fastpuzzle.crossword import text
from fastpuzzle.crossword.details import TEXTS
from fastpuzzle.crossword.flaws import Attempt
from fastpuzzle.crossword.model import Fill, Grid

if TYPE_CHECKING:
    from fastpuzzle.crossword.enumerating import Batch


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
    entries = [_entry(fill, at, scored) for at in range(len(fill.slots))]
    return _data(fill, fill.rows, entries, _summary(fill, scored))


def score_line(fill: Fill) -> str:
    worst = ", ".join(f"{name} {word} {score}" for name, word, score in fill.worst())
    return f"mean score {fill.mean_score:.1f}; worst: {worst}" if worst else ""


def failure(attempt: Attempt) -> Answer:
    answer = Answer.timeout if attempt.status == "timeout" else Answer.unsolvable
    return answer(attempt.reason, solution=None, reason=attempt.reason, slots=attempt.slots)


def batch_answers(batch: "Batch", request: Request) -> Results:
    """Where all that differs is the letters, no `Fill` is made."""
    scored = not batch.problem.bank
    details = batch.problem.grid.details
    has_texts = not details.format and (details.clues or any(getattr(details, f) for f in TEXTS))
    is_bare = not (request.title or request.author or has_texts) and batch.problem.clues is None
    if is_bare and request.format == "text":
        return [Answer({}, str(batch))]
    if is_bare and request.format == "json" and len(batch.rows) > 1:
        return [_table(batch, scored)]
    return spaced(fill_answer(fill, request, scored=scored) for fill in batch.fills())


def _table(batch: "Batch", scored: bool) -> Table:
    """Fills that are found together share most entries, so each of those is spelt once."""
    fills, spelt, entries = batch.fills(), batch.problem.spelt(batch.rows), []
    for at in range(len(fills[0].slots)):
        words = np.array(spelt[at :: len(fills[0].slots)])
        _, firsts, picks = np.unique(words, return_index=True, return_inverse=True)
        entries.append(Choices([_entry(fills[n], at, scored) for n in firsts.tolist()], picks))
    columns = zip(*(_summary(fill, scored).values() for fill in fills))
    summary = dict(zip(_summary(fills[0], scored), map(Choices, columns)))
    solutions = Choices([fill.rows for fill in fills])
    return Table(len(fills), Answer(_data(fills[0], solutions, Lists(entries), summary)))


def _data(grid: Grid, solution: Any, entries: Any, summary: dict[str, Any]) -> dict[str, Any]:
    texts = {field: text for field in TEXTS if (text := getattr(grid.details, field))}
    return {"status": "solved", "solution": solution, "entries": entries, **summary, **texts}


def _summary(fill: Fill, scored: bool) -> dict[str, Any]:
    worst = [fill.slots[at].name for at in fill._lowest()]
    return {"mean_score": fill.mean_score, "worst": worst} if scored else {}


def _entry(fill: Fill, at: int, scored: bool) -> dict[str, Any]:
    slot = fill.slots[at]
    return {
        "slot": slot.name,
        "number": slot.number,
        "direction": slot.direction,
        "row": slot.row,
        "column": slot.column,
        "word": fill._entry(slot),
        "score": fill._scores.get(at) if scored else None,
        "clue": fill.details.clues.get(slot.name),
    }
