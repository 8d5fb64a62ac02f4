"""Hand batches of puzzles to the right engine, in chunks over workers."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from fastpuzzle._native.kernel import I64, U8
from fastpuzzle._run.deadline import seconds
from fastpuzzle._run.scheduling import Executor, job_count, map_chunks, ranges
from fastpuzzle.errors import settle_limit
from fastpuzzle.sudoku.engine.lanes import driver as lanes
from fastpuzzle.sudoku.engine.lanes.propagate import LANES
from fastpuzzle.sudoku.model import Batch

LARGEST_CHUNK = 16_384
LEAST_STREAMED = 2048  # fewer quick puzzles take less time than their results take to pass on
LEAST_SAMPLE, LARGEST_SAMPLE = 2 * LANES, 1024
THREADS_PAY_FROM = 0.0009  # seconds of work


class Found(NamedTuple):
    solutions: U8
    counts: I64
    timed_out: np.ndarray


class Search(NamedTuple):
    """What to find out about each puzzle."""

    limit: int
    timeout: float | None

    @classmethod
    def checked(cls, limit: int | None, timeout: float | None) -> "Search":
        seconds(timeout)
        return cls(settle_limit(limit), timeout)


def search_chunk(search: Search, batch: Batch, solutions: U8 | None = None) -> Found:
    """On this thread. A record that could not be read has no solution.

    `solutions` is an array of zeros that an engine may use for its own.
    """
    if batch.errors:
        batch = _unsolvable_where_unread(batch)
    if batch.rules.classic:
        return Found(*lanes.count_solutions(_for_lanes(batch), *search, solutions))
    from fastpuzzle.sudoku.engine.general import driver as general

    return Found(*general.search(batch.masks(), batch.rules, *search))


def search_batch(
    search: Search, batch: Batch, jobs: int | None, executor: Executor | None
) -> Found:
    count, jobs, quick = len(batch.grids), job_count(jobs), _is_quick(search, batch)
    if is_long_count(search, batch):
        from fastpuzzle.sudoku.engine.lanes.sharing import count_shared

        return Found(*count_shared(_for_lanes(batch), *search, jobs, executor))
    if executor is None and (jobs == 1 or count <= (2 * LEAST_SAMPLE if quick else 1)):
        return search_chunk(search, batch)
    solutions = np.zeros(batch.grids.shape, np.uint8)
    found = Found(solutions, np.empty(count, np.int64), np.empty(count, bool))

    def keep(part: range, result: Found) -> None:
        for whole, piece in zip(found, result):
            np.asarray(whole)[part.start : part.stop] = piece  # numpy skips a copy onto itself

    def work(part: range) -> None:
        keep(part, search_chunk(search, batch.part(part), solutions[part.start : part.stop]))

    if executor is not None:
        parts = [*parts_of(search, batch, jobs)]
        results = map_chunks(partial(search_chunk, search), map(batch.part, parts), jobs, executor)
        for part, result in zip(parts, results):
            keep(part, result)
        return found
    done = _without_threads(work, count) if quick else 0
    list(map_chunks(work, parts_of(search, batch, jobs, done), jobs, streaming=False))
    return found


def _without_threads(work: Callable[[range], None], count: int) -> int:
    """Work on a sample, and on the rest too if threads would not pay. Returns how many are done."""
    size, start = min(max(count // 16, LEAST_SAMPLE), LARGEST_SAMPLE), time.perf_counter()
    work(range(size))
    if (time.perf_counter() - start) * (count - size) / size > THREADS_PAY_FROM:
        return size
    work(range(size, count))
    return count


def parts_of(search: Search, batch: Batch, jobs: int, start: int = 0) -> Iterator[range]:
    """They shrink towards the end, so that the workers finish together.

    No result depends on where a batch is cut.
    """
    count = len(batch.grids)
    least = max(count // (16 * jobs), LANES if _is_quick(search, batch) else 1)
    while start < count:
        size = min(max((count - start) // (2 * jobs), least), LARGEST_CHUNK)
        yield range(start, min(start + size, count))
        start += size


def stream_parts(search: Search, batch: Batch, jobs: int) -> Iterator[Batch]:
    """The pieces of one batch among many, where the next batch keeps the workers busy."""
    count = len(batch.grids)
    if jobs == 1 or _is_quick(search, batch):
        size = max(-(-count // jobs), LEAST_STREAMED)
        return iter([batch]) if count <= size else map(batch.part, ranges(count, size))
    return map(batch.part, parts_of(search, batch, jobs))


def is_long_count(search: Search, batch: Batch) -> bool:
    """Whether this is one grid whose solutions several workers may have to count."""
    return search.limit > 2 and len(batch.grids) == 1 and not batch.errors and batch.rules.classic


def _for_lanes(batch: Batch) -> np.ndarray:
    return batch.grids if batch.marks is None else batch.marks.astype(np.uint16)


def _is_quick(search: Search, batch: Batch) -> bool:
    """Whether each puzzle is sure to take no more than a few milliseconds."""
    return search.limit <= 2 and batch.rules.classic


def _unsolvable_where_unread(batch: Batch) -> Batch:
    """The blank grid that stands for an unread record would take for ever to count."""
    unread = list(batch.errors)
    grids, marks = batch.grids.copy(), None if batch.marks is None else batch.marks.copy()
    grids[unread] = 1
    if marks is not None:
        marks[unread] = 1
    return batch._replace(grids=grids, marks=marks)
