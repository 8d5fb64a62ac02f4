"""strategies."""

import re
from collections.abc import Iterator
from typing import Any

import numpy as np

from fastpuzzle._compare.measuring import MOST_PUZZLES
from fastpuzzle._compare.table import Comparison
from fastpuzzle._compare.verb import COLUMNS, CUTOFF, MEASURING, shown
from fastpuzzle._verbs import Answer, Option, Request, Verb
from fastpuzzle.errors import PuzzleError, excerpt
from fastpuzzle.sudoku.model import Batch, joined
from fastpuzzle.sudoku.reasoning import comparing
from fastpuzzle.sudoku.reasoning.catalog import imported, pipeline_of, requested
from fastpuzzle.sudoku.reasoning.contenders import GUESSES
from fastpuzzle.sudoku.verbs.options import OPTIONS, STRATEGIES, batches

FUNCTION = re.compile(r"[\w.]+:\w+").fullmatch
ONE_KIND = "its size or its rules differ from those of the first puzzle; give it a file of its own"


def _each_set(request: Request) -> Iterator[Comparison | Answer]:
    pipelines = {text: requested(text, request.served) for text in request.strategies}
    solvers = dict(map(_solver, request.solver))
    if len(solvers) < len(request.solver):
        raise PuzzleError("each --solver needs a name of its own")
    for source in request.puzzle:
        parts, count = list[Batch](), 0
        for batch in filter(None, batches(Request(**vars(request) | {"puzzle": [source]}))):
            yield from (Answer.error(batch.place(at), why) for at, why in batch.errors.items())
            if len(batch.errors) < len(batch.grids):
                parts.append(batch.part(~np.isin(range(len(batch.grids)), [*batch.errors])))
                if batch.rules != parts[0].rules:
                    raise PuzzleError(f"{parts[-1].place(0)}: {ONE_KIND}")
                if (count := count + len(parts[-1].grids)) > MOST_PUZZLES:
                    break
        yield comparing.strategies(
            joined(parts) if parts else [],
            pipelines or None,
            guesses=request.guess or None,
            engines=request.engine or None,
            solvers=solvers,
            repeat=request.repeat,
            shuffle=request.shuffle,
            seed=request.seed or 0,
            cutoff=request.cutoff,
            timeout=request.timeout,
        )._replace(name=source.name)


def _solver(text: str) -> tuple[str, Any]:
    name, _, command = (part.strip() for part in text.partition("="))
    if not (name and command):
        raise PuzzleError(f"a solver is NAME=COMMAND or NAME=module:function, not {excerpt(text)}")
    return name, imported(command) if FUNCTION(command) else command


def _columns(request: Request) -> dict[str, type]:
    """A table has a column for the eliminations of each strategy."""
    chosen = (requested(text, request.served) for text in request.strategies or ["all"])
    return COLUMNS | {strategy.name: float for each in chosen for strategy in pipeline_of(each)}


VERBS = {
    "strategies": Verb(
        lambda request: shown(request, _each_set(request)),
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
        columns=_columns,
        listing=True,
    ),
}
