"""The verbs for collections: canon, shuffle, minimize, candidates and verify."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from fastpuzzle import sudoku
from fastpuzzle._io.files import Source
from fastpuzzle._verbs import SEED, Answer, GridText, Option, Request, Results, Status, Table, Verb
from fastpuzzle.sudoku import text
from fastpuzzle.sudoku.model import Batch, joined
from fastpuzzle.sudoku.sizes import require_one_size
from fastpuzzle.sudoku.streaming import failing
from fastpuzzle.sudoku.verbs.columns import table_columns, table_of
from fastpuzzle.sudoku.verbs.options import (
    INPUT_OPTIONS,
    OPTIONS,
    batches,
    size_for,
    under_rules,
    with_errors,
)

GRID_FORMATS = ("text", "grid", "npy")
MISTAKES = ("changed", "impossible", "clashing")


def canon(request: Request) -> Results:
    for results in sudoku.canon_batches(_unruled(request), unique=request.unique, **request.effort):
        yield table_of(request, results, "canonical", ["puzzle" if request.unique else "canon"])


def shuffle(request: Request) -> Results:
    for results in sudoku.shuffle_batches(_unruled(request), seed=request.seed, **request.effort):
        yield table_of(request, results, "shuffled", ["puzzle"])


def _unruled(request: Request) -> Iterator[Batch | None]:
    return batches(Request(**vars(request), diagonal=False, regions=None))


def minimize(request: Request) -> Results:
    for results in sudoku.minimize_batches(batches(request), seed=request.seed, **request.effort):
        yield table_of(request, results, "minimal", ["puzzle"])


def candidates(request: Request) -> Results:
    for results in sudoku.candidates_batches(batches(request), true=request.true, **request.effort):
        unsolvable = failing(~results.values["candidates"].all(axis=(1, 2)), "unsolvable")
        results = results._replace(failures=unsolvable | results.failures)
        yield table_of(request, results, "marked", ["candidates"])


def verify(request: Request) -> Results:
    from fastpuzzle.sudoku.verifying import STATUSES

    def answer(place: int) -> Answer:
        word = STATUSES[place]
        status = {"correct": Status.OK, "timeout": Status.TIMEOUT}.get(word, Status.FAILED)
        return Answer({"status": word}, word, status)

    for judged in sudoku.verify_batches(_pairs(request), **request.effort):
        table = Table.by_key(judged.statuses, answer)
        for record, mistakes in judged.mistakes().items():
            data = {"status": "wrong", **mistakes._asdict()}
            table.put(record, Answer(data, str(mistakes), Status.FAILED))
        yield with_errors(table, judged.puzzles)


def _pairs(request: Request) -> Iterator[tuple[Any, Any] | None]:
    if request.attempt is not None:
        if puzzles := [*filter(None, batches(request))]:
            yield puzzles, _attempts(request.attempt, puzzles)
        return
    for source in request.puzzle:
        for pair in text.pairs(source, request.layout, size_for(request), request.symbols):
            yield pair and (under_rules(request, pair[0]), pair[1])


def _attempts(given: str, puzzles: list[Batch]) -> list[str] | Batch:
    """One for each puzzle, in their order."""
    first, source = puzzles[0], Source.string(given, "attempt")
    if len(puzzles) == len(first.grids) == 1:
        return [given]
    require_one_size(batch.size for batch in puzzles)
    return joined([*filter(None, text.batches(source, None, first.size, first.symbols))])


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
            Option(
                "attempt",
                GridText,
                "judge this grid, or those in this file, one for each puzzle",
                metavar="GRID",
            ),
        ),
        columns={"status": str, **dict.fromkeys(MISTAKES, list), "cause": str, "error": str},
    ),
}
