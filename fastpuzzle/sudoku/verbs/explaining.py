"""explain."""

import itertools
from collections.abc import Iterator
from functools import partial
from typing import Any

from fastpuzzle._run.scheduling import map_chunks, ranges
from fastpuzzle._verbs import Answer, Option, Request, Status, Verb
from fastpuzzle.sudoku import text
from fastpuzzle.sudoku.clashes import diagnoses
from fastpuzzle.sudoku.reasoning import explaining
from fastpuzzle.sudoku.reasoning.catalog import ladder_of
from fastpuzzle.sudoku.verbs.options import OPTIONS, STRATEGIES
from fastpuzzle.sudoku.verbs.rating import Chunk, chunks_for

SEVERAL = "the puzzle has several solutions"
EXPLAINING_SHARE = 16  # words take far longer than a rating


def explain(request: Request) -> Iterator[Answer]:
    """In text, a blank line stands between one puzzle's steps and the next one's."""
    ladder_of(request.strategies)
    options = {"hint": request.hint, "strategies": request.strategies, "timeout": request.timeout}
    work, chunks = partial(_explained_chunk, options), chunks_for(request, EXPLAINING_SHARE)
    first = next(filter(None, chunks))
    # A small grid's time goes into its words, over which threads would only queue.
    jobs = request.jobs if request.executor or first[0].size > 9 else 1
    answers = map_chunks(work, itertools.chain([first], chunks), jobs, request.executor)
    for number, answer in enumerate(itertools.chain.from_iterable(answers)):
        spaced = number and request.format == "text" and not request.hint
        yield answer._replace(text=f"\n{answer.text!s}") if spaced else answer


def _explained_chunk(options: dict[str, Any], chunk: Chunk) -> list[Answer]:
    batch, shape, format = chunk
    records = map(batch.part, ranges(len(batch.grids), 1))
    return [_explained((record, shape, format), options) for record in records]


def _explained(chunk: Chunk, options: dict[str, Any]) -> Answer:
    batch, shape, format = chunk
    if batch.errors:
        return Answer.error(batch.place(0), batch.errors[0])
    try:
        explanation = explaining.explain(batch, shape=shape, **options)
    except TimeoutError:
        return Answer.timeout()
    if explanation is None:
        clash = diagnoses(batch.grids, shape, batch.symbols)[0].partition(": ")[2]
        return Answer.unsolvable(clash and f"{batch.place(0)}: {clash}", steps=[])
    lines = [step.text for step in explanation.steps]
    data = {
        "status": "explained" if explanation.unique else "multiple",
        "steps": [step._asdict() for step in explanation.steps] if format == "json" else [],
        "grid": text.line(explanation.grid, batch.symbols),
    }
    if explanation.unique:
        answer = Answer(data, "\n".join(lines) or "solved: every cell is filled")
    elif options["hint"] and lines:
        answer = Answer(data, lines[0], Status.FAILED, f"{batch.place(0)}: {SEVERAL}")
    else:
        answer = Answer(data, "\n".join([*lines, f"stuck: {SEVERAL}"]), Status.FAILED)
    if format == "svg":
        return answer._replace(text=explanation._repr_svg_(), drawn=True)
    return answer


VERBS = {
    "explain": Verb(
        explain,
        "print the deductions that solve each puzzle",
        "fastpuzzle sudoku explain data/euler.txt --hint",
        (*OPTIONS, Option("hint", bool, "give only the next step", False), STRATEGIES),
        formats=("text", "svg"),
        distributed=True,
    ),
}
