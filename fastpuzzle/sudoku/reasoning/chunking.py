"""Share puzzles out among workers, in chunks that suit how long they take.

One puzzle can take ten microseconds or ten seconds, and no result depends on where a chunk ends.
"""

import time
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from fastpuzzle._run.scheduling import map_chunks
from fastpuzzle.errors import PuzzleError
from fastpuzzle.sudoku.batch import Batch
from fastpuzzle.sudoku.grids import each_batch
from fastpuzzle.sudoku.shape import Shape

if TYPE_CHECKING:
    from concurrent.futures import Executor

FIRST_CELLS, MOST_CELLS = 324, 40_000  # in a chunk
SECONDS_ON_THREADS, SECONDS_ON_AN_EXECUTOR = 0.02, 0.2

Result = TypeVar("Result")


def map_batches(
    work: Callable[[Batch], Result],
    batches: Iterable[Any],
    shape: Shape | None,
    jobs: int | None,
    executor: "Executor | None",
) -> Iterator[Result]:
    """Each item is anything that `rate_many` takes, or a `None` as for `map_chunks`."""
    cells, aim = FIRST_CELLS, SECONDS_ON_AN_EXECUTOR if executor else SECONDS_ON_THREADS

    def chunks() -> Iterator[Batch | None]:
        for batch in each_batch(batches, shape):
            if batch is None:
                yield None
                continue
            batch, part = without_rules(batch), range(0)
            while part.stop < len(batch.grids):
                stop = part.stop + max(1, cells // batch.size**2)
                part = range(part.stop, min(stop, len(batch.grids)))
                yield batch.part(part)

    for result, done, seconds in map_chunks(partial(_timed, work), chunks(), jobs, executor):
        cells = min(int(done * aim / (seconds + 1e-6)), 8 * cells + FIRST_CELLS, MOST_CELLS)
        yield result


def without_rules(batch: Batch) -> Batch:
    """The strategies know only units, so each record with further rules becomes an error."""
    shape = batch.rules
    try:
        shape.refuse_rules("a strategy")
    except PuzzleError as error:
        errors = dict.fromkeys(range(len(batch.grids)), str(error))
        return batch._replace(shape=None, errors=errors | batch.errors)
    return batch


def _timed(work: Callable[[Batch], Result], batch: Batch) -> tuple[Result, int, float]:
    start = time.perf_counter()
    return work(batch), batch.grids.size, time.perf_counter() - start
