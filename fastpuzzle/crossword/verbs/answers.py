"""Fills as results: an answer for one, and a table for many."""

from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from fastpuzzle._verbs import Answer, Choices, Lines, Lists, Results, Table
from fastpuzzle.crossword import text
from fastpuzzle.crossword.filling import Attempt
from fastpuzzle.crossword.model import MOST_WORST, Fill, Grid

if TYPE_CHECKING:
    from fastpuzzle.crossword.listing import Batch


def fill_answer(fill: Fill, format: str, scored: bool) -> Answer:
    if format == "json":
        scores = fill._scores if scored else {}
        entries = [
            _entry(fill, at, word, scores.get(at)) for at, word in enumerate(fill.entries.values())
        ]
        worst = [fill.slots[at].name for at in fill._lowest()]
        return Answer(_data(fill.rows, entries, *([fill.mean_score, worst] if scored else [])))
    if format == "svg":
        return Answer({}, picture=partial(_scene, fill))
    written, lost = text.render(fill, format), text.losses(fill, format)
    document = written if isinstance(written, bytes) else f"{written}\n".encode()
    return Answer({}, written, message=lost, document=document)


def _scene(fill: Fill) -> Any:
    from fastpuzzle.crossword.picture import scene

    return scene(fill)


def with_remarks(answer: Answer, *remarks: str) -> Answer:
    return answer._replace(message="\n".join(filter(None, [*remarks, answer.message])))


def score_line(fill: Fill) -> str:
    worst = ", ".join(f"{name} {word} {score}" for name, word, score in fill.worst())
    return f"mean score {fill.mean_score:.1f}; worst: {worst}" if worst else ""


def failure(attempt: Attempt) -> Answer:
    answer = Answer.timeout if attempt.status == "timeout" else Answer.unsolvable
    return answer(attempt.reason, solution=None, reason=attempt.reason, slots=attempt.slots)


def batch_answers(batch: "Batch", format: str) -> Results:
    scored = not batch.problem.bank
    if format == "text":
        return [Answer({}, str(batch))]
    if format == "json" and len(batch.rows) > 1:
        return [_table(batch, scored)]
    return (fill_answer(fill, format, scored) for fill in batch.fills())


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
        return Table(len(rows), Answer(_data(lines, Lists(entries))))
    chosen = np.flatnonzero(words[0] >= 0)
    scores, names = problem.index.scores[words[:, chosen]], [grid.slots[at].name for at in chosen]
    worst = [Choices(names, picks) for picks in scores.argsort(kind="stable").T[:MOST_WORST]]
    summary = (scores.mean(axis=1), Lists(worst)) if worst else (None, [])
    return Table(len(rows), Answer(_data(lines, Lists(entries), *summary)))


def _data(*values: Any) -> dict[str, Any]:
    return {"status": "solved", **dict(zip(("solution", "entries", "mean_score", "worst"), values))}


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
