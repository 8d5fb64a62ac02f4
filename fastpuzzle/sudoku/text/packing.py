"""From records to batches."""

import itertools
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from fastpuzzle.errors import PuzzleError
from fastpuzzle.sudoku.batch import Batch, joined
from fastpuzzle.sudoku.text.notation import Found, Record

MOST_RECORDS = 16_000
WORTH_A_BATCH = 4000  # records: two such parts are not copied into one


def packed(found: Iterable[Found], name: str, size: int | None) -> Iterator[Batch | None]:
    """Gather runs of records of one kind. One that cannot be read joins the run that it is in."""
    parts: list[Record | Batch] = []
    count, kind = 0, None
    try:
        for part in found:
            if part is None:
                yield from [_batch(parts, name, size), None] if parts else [None]
                parts, count, kind = [], 0, None
                continue
            more = 1 if isinstance(part, Record) else len(part.grids)
            own = _kind(part) if part.size else kind
            full = count + more > MOST_RECORDS + 256 or count > WORTH_A_BATCH < more
            if parts and (full or (kind and own != kind)):
                yield _batch(parts, name, size)
                parts, count = [], 0
            parts.append(part)
            count, kind = count + more, own
    except PuzzleError:  # input that breaks off loses none of the records before
        if parts:
            yield _batch(parts, name, size)
        raise
    if parts:
        yield _batch(parts, name, size)


def _kind(part: Record | Batch) -> tuple[Any, ...]:
    return part.size, part.symbols, part.marks is None, part.shape, part.needs_regions


def _batch(parts: list[Record | Batch], name: str, size: int | None) -> Batch:
    like = next((part for part in parts if part.size), None) or Record(0, size or 9)
    batches: list[Batch] = []
    for is_record, stretch in itertools.groupby(parts, lambda part: isinstance(part, Record)):
        items: Any = list(stretch)
        batches += [_of_records(items, like, name)] if is_record else items
    return joined(batches)


def _of_records(records: list[Record], like: Record | Batch, name: str) -> Batch:
    """Where the records have attempts, each is followed by its own."""
    records = [part for record in records for part in (record, record.attempt) if part]
    size, marks = like.size, None
    values = bytearray().join([record.values or bytes(size * size) for record in records])
    grids = np.ndarray((len(records), size, size), np.uint8, values)
    if like.marks is not None:
        anything = np.full(size * size, (1 << size) - 1, np.uint32)
        marks = np.reshape([anything if r.marks is None else r.marks for r in records], grids.shape)
    lines = np.array([record.line for record in records], np.int64)
    errors = {at: record.error for at, record in enumerate(records) if record.error}
    batch = Batch(grids, marks, lines, errors, name, like.symbols)
    return batch._replace(shape=like.shape, needs_regions=like.needs_regions)


def kept(batch: Batch, keep: np.ndarray) -> Batch:
    """The records that a flag for each picks."""
    places = np.cumsum(keep) - 1 if batch.errors else keep
    return batch._replace(
        grids=batch.grids[keep],
        marks=None if batch.marks is None else batch.marks[keep],
        lines=batch.lines[keep],
        errors={int(places[at]): cause for at, cause in batch.errors.items() if keep[at]},
    )
