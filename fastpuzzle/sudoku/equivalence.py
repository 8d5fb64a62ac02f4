"""Puzzles that are the same but for their digits, rows, columns, bands, stacks and transposing."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any, Unpack

import numpy as np

from fastpuzzle._native.kernel import U8
from fastpuzzle._native.random import settle_seed
from fastpuzzle._run.scheduling import Effort, map_chunks
from fastpuzzle.errors import flag
from fastpuzzle.sudoku.clashes import diagnoses
from fastpuzzle.sudoku.grids import as_one, each_batch, like
from fastpuzzle.sudoku.model import Batch
from fastpuzzle.sudoku.sizes import BOXES
from fastpuzzle.sudoku.streaming import Columns, gathered, numbered, refusing, streamed


def canon(puzzle: Any) -> Any:
    """The minlex form: the least equivalent of a 9×9 grid, with a blank counting as 0."""
    results = canon_batch(as_one(puzzle))
    return like(puzzle, results.sound("canon")[0], results.batch)


def canon_many(puzzles: Any, *, unique: bool = False, **effort: Unpack[Effort]) -> U8:
    """Each minlex form, or with `unique` the first puzzle of each class, as it came."""
    stream = canon_batches([puzzles], unique=unique, **effort)
    return gathered(stream, "puzzle" if unique else "canon")


def canon_batches(
    batches: Iterable[Any], *, unique: bool = False, **effort: Any
) -> Iterator[Columns]:
    """The same for a stream. With `unique`, puzzles whose class has come before are left out."""
    stream = streamed(canon_batch, batches, first=4096, **effort)
    return _first_of_each_class(stream) if flag("unique", unique) else stream


def canon_batch(batch: Batch, timeout: float | None = None) -> Columns:
    from fastpuzzle.sudoku.engine.collections.judging import WRONG, judged
    from fastpuzzle.sudoku.engine.collections.minlex import minlex

    batch = refusing(batch, "canon", units=True, marks=True)
    if batch.size != 9:
        batch = batch.refused(f"canon cannot handle {batch.size}×{batch.size} grids")
        return Columns(batch, {"puzzle": batch.grids, "canon": batch.grids}, {})
    grids, failures = batch.grids, {}
    clashing = judged(grids, grids, batch.rules.units, True) == WRONG
    if clashing.any():
        verdicts = diagnoses(grids[clashing], batch.rules, batch.symbols)
        failures = dict(zip(np.flatnonzero(clashing).tolist(), verdicts))
        grids = grids * ~clashing[:, None, None]
    return Columns(batch, {"puzzle": batch.grids, "canon": minlex(grids)}, failures)


def _first_of_each_class(stream: Iterable[Columns]) -> Iterator[Columns]:
    from fastpuzzle.sudoku.engine.collections.repeats import Seen

    seen = Seen()
    for batch, columns, failures in stream:
        forms, keep = columns["canon"], np.zeros(len(batch.grids), bool)
        keep[[*batch.errors, *failures]] = True
        keep[~keep] = seen.add(forms[~keep] if keep.any() else forms)
        places, kept = np.cumsum(keep) - 1, batch.part(keep)
        failures = {int(places[record]): verdict for record, verdict in failures.items()}
        if keep.any():
            yield Columns(kept, {"puzzle": kept.grids, "canon": forms[keep]}, failures)


def shuffle(puzzle: Any, *, seed: int | None = None) -> Any:
    """A random equivalent. A string gives a string, and the rest an array."""
    results = _shuffled(settle_seed(seed), (range(1), as_one(puzzle)))
    return like(puzzle, results.sound("puzzle")[0], results.batch)


def shuffle_many(puzzles: Any, *, seed: int | None = None, **effort: Unpack[Effort]) -> U8:
    """A random equivalent of each. The choice depends on the seed and the puzzle's place alone."""
    return gathered(shuffle_batches([puzzles], seed=seed, **effort), "puzzle")


def shuffle_batches(
    batches: Iterable[Any], *, seed: int | None = None, timeout: float | None = None, **workers: Any
) -> Iterator[Columns]:
    """The same for a stream."""
    chunks = numbered(each_batch(batches, None))
    return map_chunks(partial(_shuffled, settle_seed(seed)), chunks, **workers)


def _shuffled(seed: int, chunk: tuple[range, Batch]) -> Columns:
    from fastpuzzle.sudoku.engine.collections.shuffling import shuffle_grids

    places, batch = chunk
    grids = batch.grids.copy()
    shuffle_grids(grids, *BOXES[batch.size], seed, places.start)
    return Columns(refusing(batch, "shuffle", units=True, marks=True), {"puzzle": grids}, {})
