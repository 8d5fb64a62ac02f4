"""Hand batches of puzzles to the right engine, in chunks over workers."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from fastpuzzle._native.kernel import I64, U8
from fastpuzzle._run.deadline import seconds
from fastpuzzle._run.scheduling import job_count, map_chunks, share_out
from fastpuzzle.errors import settle_limit
from fastpuzzle.sudoku.batch import Batch
from fastpuzzle.sudoku.engine.lanes import driver as lanes
from fastpuzzle.sudoku.engine.lanes.propagate import LANES
from fastpuzzle.sudoku.shape import Shape, settle_shape

if TYPE_CHECKING:
    from concurrent.futures import Executor

LARGEST_CHUNK = 16_384
SMALL_BATCH = 4096  # puzzles that are first tried on one thread,
QUICK_ROUNDS = 100  # for about as long as starting threads would take


class Found(NamedTuple):
    solutions: U8
    counts: I64
    timed_out: np.ndarray


class Search(NamedTuple):
    """What to find out about each puzzle."""

    limit: int
    shape: Shape | None
    timeout: float | None

    @classmethod
    def checked(cls, limit: int | None, shape: Shape | None, timeout: float | None) -> "Search":
        seconds(timeout)
        return cls(settle_limit(limit), shape, timeout)


def search_chunk(search: Search, batch: Batch) -> Found:
    """On this thread."""
    shape = settle_shape(search.shape, batch.size)
    if shape.classic:
        return Found(*lanes.count_solutions(_for_lanes(batch), search.limit, search.timeout))
    from fastpuzzle.sudoku.engine.general import driver as backtracking

    return Found(*backtracking.search(batch.masks(), shape, search.limit, search.timeout))


def search_batch(
    search: Search, batch: Batch, jobs: int | None, executor: "Executor | None"
) -> Found:
    count, jobs = len(batch.grids), job_count(jobs)
    if executor is None:
        if jobs == 1 or count < 2:
            return search_chunk(search, batch)
        if quick := _quickly(search, batch):
            return quick
    found = Found(np.empty_like(batch.grids), np.empty(count, np.int64), np.empty(count, bool))
    parts, work = [*_parts(search, batch, jobs)], partial(search_chunk, search)

    def keep(part: range, result: Found) -> None:
        for whole, piece in zip(found, result):
            np.asarray(whole)[part.start : part.stop] = piece

    if executor is None:
        share_out(lambda part: keep(part, work(batch.part(part))), parts, jobs)
    else:
        for part, result in zip(parts, map_chunks(work, map(batch.part, parts), jobs, executor)):
            keep(part, result)
    return found


def chunks_of(search: Search, batch: Batch, jobs: int | None) -> Iterable[Batch]:
    """A batch in pieces for so many workers. No result depends on where it is cut."""
    if job_count(jobs) == 1 or _quickly(search, batch):
        return [batch]
    return (batch.part(part) for part in _parts(search, batch, job_count(jobs)))


def _parts(search: Search, batch: Batch, jobs: int) -> Iterator[range]:
    """They shrink towards the end, so that the workers finish together."""
    start, count = 0, len(batch.grids)
    quick = settle_shape(search.shape, batch.size).classic and search.limit <= 2
    least = max(count // (16 * jobs), LANES if quick else 1)
    while start < count:
        size = min(max((count - start) // (2 * jobs), least), LARGEST_CHUNK)
        yield range(start, min(start + size, count))
        start += size


def _quickly(search: Search, batch: Batch) -> Found | None:
    count = len(batch.grids)
    if count > SMALL_BATCH or not settle_shape(search.shape, batch.size).classic:
        return None
    quick = lanes.count_if_quick(_for_lanes(batch), search.limit, QUICK_ROUNDS)
    return quick and Found(*quick, np.zeros(count, bool))


def _for_lanes(batch: Batch) -> np.ndarray:
    return batch.grids if batch.marks is None else batch.marks.astype(np.uint16)
