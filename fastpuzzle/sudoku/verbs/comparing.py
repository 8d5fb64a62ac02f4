"""strategies."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from fastpuzzle._verbs import Answer, Block, Option, Request, Status, Verb
from fastpuzzle.errors import PuzzleError
from fastpuzzle.sudoku.batch import Batch, joined
from fastpuzzle.sudoku.reasoning import comparing
from fastpuzzle.sudoku.reasoning.plotting import plotter
from fastpuzzle.sudoku.verbs.options import OPTIONS, STRATEGIES, batches


def strategies(request: Request) -> Iterator[Answer | Block]:
    plot = request.plot and plotter(request.plot)
    parts, problems = _readable(request)
    if problems:
        yield Block(b"", 0, Status.ERROR, problems)
    batch = _joined(parts)
    comparison = comparing.strategies(
        batch,
        request.strategies or None,
        shape=batch.rules,
        cutoff=request.cutoff,
        timeout=request.timeout,
    )
    if request.format == "json":
        yield from (Answer({"status": "compared", **r._asdict()}, "") for r in comparison.rows)
    else:
        yield Answer({}, comparison.csv().encode() if request.format == "csv" else repr(comparison))
    if plot:
        plot(comparison)


def _readable(request: Request) -> tuple[list[Batch], list[str]]:
    """The records that can be read, and a message for each of the others."""
    parts, problems, count = [], [], 0
    for batch in filter(None, batches(request)):
        problems += [f"{batch.place(record)}: {cause}" for record, cause in batch.errors.items()]
        good = np.delete(np.arange(len(batch.grids)), list(batch.errors))
        marks = None if batch.marks is None else batch.marks[good]
        if len(good):
            parts.append(
                batch._replace(
                    grids=batch.grids[good], marks=marks, lines=batch.lines[good], errors={}
                )
            )
        if (count := count + len(good)) > comparing.MOST_PUZZLES:
            break
    return parts, problems


def _joined(parts: list[Batch]) -> Batch:
    if len({part.size for part in parts}) != 1:
        raise PuzzleError("a comparison needs some puzzles, all of one size")
    return joined(parts)


VERBS = {
    "strategies": Verb(
        strategies,
        "compare pipelines of strategies on the puzzles",
        "fastpuzzle sudoku strategies data/euler.txt --strategies singles --strategies all",
        (
            *OPTIONS,
            STRATEGIES._replace(help="a pipeline to compare; give one for each row", many=True),
            Option("cutoff", float, "stop a pipeline after this long", 5.0, "SECONDS"),
            Option("plot", Path, "also draw a chart: .png, .svg or .pdf", metavar="FILE"),
        ),
        formats=("text", "csv"),
        listing=True,
    ),
}
