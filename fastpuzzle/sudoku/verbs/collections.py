"""The verbs for collections: canon, shuffle, minimize, candidates and verify."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from fastpuzzle import sudoku
from fastpuzzle._native.kernel import U8
from fastpuzzle._verbs import SEED, Answer, Choices, Option, Request, Results, Status, Table, Verb
from fastpuzzle.sudoku import text
from fastpuzzle.sudoku.batch import Batch
from fastpuzzle.sudoku.verbs.columns import marks_column, puzzle_column, rule_fields, table_columns
from fastpuzzle.sudoku.verbs.options import (
    INPUT_OPTIONS,
    OPTIONS,
    batches,
    drawn_column,
    size_for,
    under_rules,
    wants_drawing,
    with_errors,
)

if TYPE_CHECKING:
    from fastpuzzle.sudoku.streaming import Changed

GRID_FORMATS = ("text", "grid", "npy")
MISTAKES = ("changed", "impossible", "clashing")


def canon(request: Request) -> Results:
    workers: dict[str, Any] = {"jobs": request.jobs, "executor": request.executor}
    for result in sudoku.canon_batches(_unruled(request), unique=request.unique, **workers):
        grids = {"puzzle": result.batch.grids, "canon": result.grids}
        yield _table(request, result, "canonical", "puzzle" if request.unique else "canon", grids)


def shuffle(request: Request) -> Results:
    workers: dict[str, Any] = {"jobs": request.jobs, "executor": request.executor}
    for result in sudoku.shuffle_batches(_unruled(request), seed=request.seed, **workers):
        yield _table(request, result, "shuffled", "puzzle", {"puzzle": result.grids})


def minimize(request: Request) -> Results:
    for result in sudoku.minimize_batches(batches(request), seed=request.seed, **request.effort):
        yield _table(request, result, "minimal", "puzzle", {"puzzle": result.grids})


def _unruled(request: Request) -> Iterator[Batch | None]:
    return batches(Request(**vars(request), diagonal=False, regions=None))


def _table(
    request: Request, result: "Changed", status: str, shown: str, grids: dict[str, U8]
) -> Table:
    batch, drawing = result.batch, request.format == "grid"
    wanted = [shown] if request.format in GRID_FORMATS else grids
    columns = {
        name: puzzle_column(request, batch._replace(grids=grids[name], marks=None))
        for name in wanted
    }
    line = drawn_column(grids[shown], batch) if drawing else columns[shown]
    form = Answer({"status": status, **columns, **rule_fields(batch)}, line)
    table = Table(len(batch.grids), form, array=grids[shown], spaced=drawing)
    for record, verdict in result.failures.items():
        table.put(record, Answer.timeout() if verdict == "timeout" else Answer.judged(verdict))
    return with_errors(table, batch)


def candidates(request: Request) -> Results:
    results = sudoku.candidates_batches(batches(request), true=request.true, **request.effort)
    for batch, masks, timed_out in results:
        line = shown = marks_column(request, batch, masks)
        if drawing := wants_drawing(request, batch):
            shown = Choices([text.drawn_marks(grid, batch.symbols, batch.rules) for grid in masks])
        form = Answer({"status": "marked", "candidates": line, **rule_fields(batch)}, shown)
        table = Table(len(masks), form, array=masks, spaced=drawing)
        table.put(np.flatnonzero(~masks.all(axis=(1, 2))), Answer.unsolvable(candidates=None))
        table.put(timed_out, Answer.timeout())
        yield with_errors(table, batch)


def verify(request: Request) -> Results:
    from fastpuzzle.sudoku.verifying import STATUSES

    def answer(place: int) -> Answer:
        word = STATUSES[place]
        status = {"correct": Status.OK, "timeout": Status.TIMEOUT}.get(word, Status.FAILED)
        return Answer({"status": word}, word, status)

    for judged in sudoku.verify_batches(_pairs(request), **request.effort):
        table = Table.by_key(judged.statuses, answer)
        for record, mistakes in judged.mistakes(request.timeout).items():
            data = {"status": "wrong", **mistakes._asdict()}
            table.put(record, Answer(data, str(mistakes), Status.FAILED))
        yield with_errors(table, judged.puzzles)


def _pairs(request: Request) -> Iterator[tuple[Batch, Any] | None]:
    if request.attempt is not None:
        yield from (
            batch and (batch, [request.attempt] * len(batch.grids)) for batch in batches(request)
        )
        return
    for source in request.puzzle:
        for pair in text.pairs(source, request.layout, size_for(request), request.symbols):
            yield pair and (under_rules(request, pair[0]), pair[1])


_verb: Any = partial(Verb, distributed=True)
VERBS = {
    "canon": _verb(
        canon,
        "print the minlex form of each puzzle, which is the same for all its equivalents",
        "fastpuzzle sudoku canon data/euler.txt",
        (
            *INPUT_OPTIONS,
            Option(
                "unique", bool, "print the first puzzle of each class instead", False, several=True
            ),
        ),
        formats=GRID_FORMATS,
        columns=partial(table_columns, puzzle=str, canon=str, clash=str),
    ),
    "shuffle": _verb(
        shuffle,
        "print a random equivalent of each puzzle",
        "fastpuzzle sudoku shuffle data/euler.txt --seed 1",
        (*INPUT_OPTIONS, SEED),
        formats=GRID_FORMATS,
        columns=partial(table_columns, puzzle=str),
    ),
    "minimize": _verb(
        minimize,
        "take givens out of each puzzle for as long as it keeps its one solution",
        "fastpuzzle sudoku minimize data/euler.txt",
        (*OPTIONS, SEED._replace(help="another seed takes other givens out", default=0)),
        formats=GRID_FORMATS,
        columns=partial(table_columns, puzzle=str, clash=str),
    ),
    "candidates": _verb(
        candidates,
        "print the pencil marks of each puzzle",
        "fastpuzzle sudoku candidates data/euler.txt --format grid",
        (*OPTIONS, Option("true", bool, "only digits that occur in some solution", False)),
        formats=GRID_FORMATS,
        columns=partial(table_columns, candidates=str),
    ),
    "verify": _verb(
        verify,
        "say whether the attempt beside each puzzle is correct, incomplete or wrong",
        "fastpuzzle sudoku verify data/attempts.csv",
        (
            *OPTIONS,
            Option("attempt", str, "judge this, and not a grid beside the puzzle", metavar="GRID"),
        ),
        columns={"status": str, **dict.fromkeys(MISTAKES, list), "cause": str, "error": str},
    ),
}
