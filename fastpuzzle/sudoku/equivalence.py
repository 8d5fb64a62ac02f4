"""Puzzles that are the same but for their digits, rows, columns, bands, stacks and transposing."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from fastpuzzle._native.kernel import U8
from fastpuzzle._native.random import settle_seed
from fastpuzzle._run.scheduling import map_chunks
from fastpuzzle.errors import flag
from fastpuzzle.sudoku.batch import Batch
from fastpuzzle.sudoku.clashes import diagnoses
from fastpuzzle.sudoku.grids import as_one
from fastpuzzle.sudoku.shape import Shape
from fastpuzzle.sudoku.sizes import BOXES
from fastpuzzle.sudoku.streaming import Changed, chunks, givens_only, stacked
from fastpuzzle.sudoku.text.packing import kept

if TYPE_CHECKING:
    from concurrent.futures import Executor

CHUNK = 4096


def canon(puzzle: Any) -> Any:
    """The minlex form: the least equivalent of a 9×9 grid, with a blank counting as 0."""
    return canon_batch(as_one(puzzle)).like(puzzle)


def canon_many(
    puzzles: Any,
    *,
    unique: bool = False,
    jobs: int | None = None,
    executor: "Executor | None" = None,
) -> U8:
    """Each minlex form, or with `unique` the first puzzle of each class, as it came."""
    results = canon_batches([puzzles], unique=unique, jobs=jobs, executor=executor)
    return stacked(r._replace(grids=r.batch.grids if unique else r.grids).sound() for r in results)


def canon_batches(
    batches: Iterable[Any],
    *,
    unique: bool = False,
    jobs: int | None = None,
    executor: "Executor | None" = None,
) -> Iterator[Changed]:
    """The same for a stream. With `unique`, puzzles whose class has come before are left out."""
    results = map_chunks(canon_batch, chunks(batches, None, CHUNK), jobs, executor)
    return _first_of_each_class(results) if flag("unique", unique) else results


def canon_batch(batch: Batch) -> Changed:
    from fastpuzzle.sudoku.engine.collections.judging import WRONG, judged
    from fastpuzzle.sudoku.engine.collections.minlex import minlex

    rules = batch.rules
    other_size = f"{batch.size}×{batch.size} grids" * (batch.size != 9)
    batch = givens_only(batch, "canon", _other_units(rules) or other_size)
    if not rules.classic:
        return Changed(batch, np.zeros_like(batch.grids), {})
    grids, failures = batch.grids, {}
    clashing = np.flatnonzero(judged(grids, grids, rules.units, True) == WRONG)
    if len(clashing):
        failures = dict(zip(clashing.tolist(), diagnoses(grids[clashing], rules, batch.symbols)))
        grids = grids.copy()
        grids[clashing] = 0
    return Changed(batch, minlex(grids), failures)


def _first_of_each_class(results: Iterable[Changed]) -> Iterator[Changed]:
    from fastpuzzle.sudoku.engine.collections.repeats import Seen

    seen = Seen()
    for batch, forms, failures in results:
        keep = np.zeros(len(forms), bool)
        keep[[*batch.errors, *failures]] = True
        keep[~keep] = seen.add(forms[~keep] if keep.any() else forms)
        places = np.cumsum(keep) - 1
        failures = {int(places[record]): verdict for record, verdict in failures.items()}
        if keep.any():
            yield Changed(kept(batch, keep), forms[keep], failures)


def shuffle(puzzle: Any, *, seed: int | None = None) -> Any:
    """A random equivalent. A string gives a string, and the rest an array."""
    return _shuffle_batch(settle_seed(seed), (0, as_one(puzzle))).like(puzzle)


def shuffle_many(
    puzzles: Any,
    *,
    seed: int | None = None,
    jobs: int | None = None,
    executor: "Executor | None" = None,
) -> U8:
    """A random equivalent of each. The choice depends on the seed and the puzzle's place alone."""
    results = shuffle_batches([puzzles], seed=seed, jobs=jobs, executor=executor)
    return stacked(result.sound() for result in results)


def shuffle_batches(
    batches: Iterable[Any],
    *,
    seed: int | None = None,
    jobs: int | None = None,
    executor: "Executor | None" = None,
) -> Iterator[Changed]:
    """The same for a stream."""

    def numbered() -> Iterator[tuple[int, Batch] | None]:
        first = 0
        for batch in chunks(batches, None, 4 * CHUNK):
            yield batch and (first, batch)
            first += len(batch.grids) if batch else 0

    return map_chunks(partial(_shuffle_batch, settle_seed(seed)), numbered(), jobs, executor)


def _shuffle_batch(seed: int, numbered: tuple[int, Batch]) -> Changed:
    from fastpuzzle.sudoku.engine.collections.shuffling import shuffle_grids

    first, batch = numbered
    grids = batch.grids.copy()
    shuffle_grids(grids, *BOXES[batch.size], seed, first)
    return Changed(givens_only(batch, "shuffle", _other_units(batch.rules)), grids, {})


def _other_units(shape: Shape) -> str:
    """Moving rows and columns would break these."""
    return "a jigsaw puzzle" if shape.jigsaw else "a diagonal puzzle" * shape.diagonal
