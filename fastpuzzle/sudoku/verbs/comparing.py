"""strategies."""

import itertools
import re
from collections.abc import Iterator
from typing import Any

import numpy as np

from fastpuzzle._compare.measuring import MOST_PUZZLES
from fastpuzzle._compare.table import Comparison
from fastpuzzle._compare.verb import CUTOFF, MEASURING, shown
from fastpuzzle._verbs import Answer, Option, Request, Results, Verb
from fastpuzzle.errors import PuzzleError, excerpt
from fastpuzzle.sudoku.batch import Batch, joined
from fastpuzzle.sudoku.reasoning import comparing
from fastpuzzle.sudoku.reasoning.catalog import requested
from fastpuzzle.sudoku.reasoning.timing import GUESSES
from fastpuzzle.sudoku.verbs.options import OPTIONS, STRATEGIES, batches

FUNCTION = re.compile(r"[\w.]+:\w+").fullmatch


def strategies(request: Request) -> Results:
    return shown(request, _each_set(request))


def _each_set(request: Request) -> Iterator[Comparison | Answer]:
    pipelines = {text: requested(text, request.served) for text in request.strategies}
    solvers = dict(map(_solver, request.solver))
    if len(solvers) < len(request.solver):
        raise PuzzleError("each --solver needs a name of its own")
    for source in request.puzzle:
        parts, count = [], 0
        for batch in filter(None, batches(Request(**vars(request) | {"puzzle": [source]}))):
            yield from (Answer.error(batch.place(at), why) for at, why in batch.errors.items())
            parts.append(_readable(batch))
            if (count := count + len(parts[-1].grids)) > MOST_PUZZLES:
                break
        alike = itertools.groupby((part for part in parts if len(part.grids)), lambda b: b.rules)
        yield comparing.strategies(
            [joined(list(run)) for _, run in alike],
            pipelines or None,
            guesses=request.guess or None,
            engines=request.engine or None,
            solvers=solvers,
            repeat=request.repeat,
            shuffle=request.shuffle,
            seed=request.seed or 0,
            name=source.name,
            cutoff=request.cutoff,
            timeout=request.timeout,
        )


def _solver(text: str) -> tuple[str, Any]:
    name, _, command = (part.strip() for part in text.partition("="))
    if not (name and command):
        raise PuzzleError(f"a solver is NAME=COMMAND or NAME=module:function, not {excerpt(text)}")
    return name, requested(command, served=False)[0] if FUNCTION(command) else command  # type: ignore[index]


def _readable(batch: Batch) -> Batch:
    good = np.delete(np.arange(len(batch.grids)), list(batch.errors))
    marks = None if batch.marks is None else batch.marks[good]
    return batch._replace(grids=batch.grids[good], marks=marks, lines=batch.lines[good], errors={})


VERBS = {
    "strategies": Verb(
        strategies,
        "compare strategies and solvers, with a table for each file",
        "fastpuzzle sudoku strategies data/euler.txt --strategies singles --strategies all",
        (
            *OPTIONS,
            STRATEGIES._replace(help="a pipeline to compare; give one for each row", many=True),
            Option("guess", str, "a way to guess, for each pipeline", choices=GUESSES, many=True),
            Option("engine", str, "one of our solvers", choices=[*comparing.ENGINES], many=True),
            Option(
                "solver",
                str,
                "a program with a puzzle and a solution on each line, or a module:function",
                metavar="NAME=COMMAND",
                many=True,
                local=True,
            ),
            CUTOFF._replace(default=comparing.CUTOFF),
            *MEASURING,
        ),
        formats=("text", "csv"),
        listing=True,
    ),
}
