"""From records to batches."""

import itertools
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from fastpuzzle.errors import PuzzleError
from fastpuzzle.sudoku.model import Batch, joined
from fastpuzzle.sudoku.text.notation import Found, Record

MOST_RECORDS = 16_000
WORTH_A_BATCH = 4000  # records: two such parts are not copied into one


def packed(found: Iterable[Found], name: str, size: int | None) -> Iterator[Batch | None]:
    """Gather runs of records of one kind. One that cannot be read joins the run that it is in."""
    parts: list[Record | Batch] = []
    count, kind = 0, None
    try:
        for part in found:
            more = len(part.grids) if isinstance(part, Batch) else 1
            own = _kind(part) if part and part.size else kind
            full = count + more > MOST_RECORDS + 256 or count > WORTH_A_BATCH < more
            if parts and (part is None or full or (kind and own != kind)):
                yield _batch(parts, name, size)
                parts, count = [], 0
            if part is None:
                yield None
            else:
                parts.append(part)
                count, kind = count + more, own
    except PuzzleError:  # input that breaks off loses none of the records before
        yield from [_batch(parts, name, size)] if parts else []
        raise
    yield from [_batch(parts, name, size)] if parts else []


def _kind(part: Record | Batch) -> tuple[Any, ...]:
    return part.size, part.symbols, part.marks is None, part.shape, part.needs_regions


def _batch(parts: list[Any], name: str, size: int | None) -> Batch:
    like = next((part for part in parts if part.size), None) or Record(0, size or 9)
    batches: list[Batch] = []
    for kind, stretch in itertools.groupby(parts, type):
        items = list(stretch)
        batches += [_of_records(items, like, name)] if kind is Record else items
    return joined(batches)


def _of_records(given: Iterable[Record], like: Record | Batch, name: str) -> Batch:
    """Where the records have attempts, each is followed by its own."""
    records = [part for record in given for part in (record, record.attempt) if part]
    size, marks = like.size, None
    values = bytearray().join([record.values or bytes(size * size) for record in records])
    grids = np.ndarray((len(records), size, size), np.uint8, values)
    if like.marks is not None:
        anything = np.full(size * size, (1 << size) - 1, np.uint32)
        marks = np.reshape([anything if r.marks is None else r.marks for r in records], grids.shape)
    lines = np.array([record.line for record in records], np.int64)
    errors = {at: record.error for at, record in enumerate(records) if record.error}
    return Batch(grids, marks, lines, errors, name, like.symbols, like.shape, like.needs_regions)
