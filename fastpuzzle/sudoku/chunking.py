"""Share a stream of puzzles out among workers, in chunks that suit how long they take.

One puzzle can take a tenth of a microsecond or ten seconds, so each chunk is sized by the time of
an earlier one. No result may depend on where a chunk ends.
"""

import time
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import TypeVar

from fastpuzzle._run.scheduling import Executor, map_chunks
from fastpuzzle.sudoku.model import Batch

SECONDS_ON_THREADS, SECONDS_ON_AN_EXECUTOR = 0.02, 0.2  # that a chunk should take
GROWTH = 8

Result = TypeVar("Result")


def map_batches(
    work: Callable[[Batch], Result],
    batches: Iterable[Batch | None],
    jobs: int | None = None,
    executor: Executor | None = None,
    *,
    first: int = 4,
    most: int = 16_384,
) -> Iterator[Result]:
    """Yield `work(chunk)` in order. A `None` marks a pause, as for `map_chunks`.

    `first` and `most` are sizes of a chunk in 9×9 grids. Larger grids count for more.
    """
    cells, aim = 81 * first, SECONDS_ON_AN_EXECUTOR if executor else SECONDS_ON_THREADS

    def chunks() -> Iterator[Batch | None]:
        for batch in batches:
            if batch is None:
                yield None
                continue
            count, part = len(batch.grids), range(0)
            while part.stop < count:
                part = range(part.stop, min(part.stop + max(1, cells // batch.size**2), count))
                yield batch if len(part) == count else batch.part(part)

    def results(timed: Iterable[tuple[Result, int, float]]) -> Iterator[Result]:
        nonlocal cells
        for result, done, seconds in timed:
            cells = min(int(done * aim / (seconds + 1e-6)), GROWTH * (cells + 81), 81 * most)
            yield result

    return results(map_chunks(partial(_timed, work), chunks(), jobs, executor))


def _timed(work: Callable[[Batch], Result], batch: Batch) -> tuple[Result, int, float]:
    start = time.perf_counter()
    return work(batch), batch.grids.size, time.perf_counter() - start
