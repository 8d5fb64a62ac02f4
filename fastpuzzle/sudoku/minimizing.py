"""Take givens out of a puzzle for as long as it keeps its one solution."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from fastpuzzle._native.kernel import U8
from fastpuzzle._native.random import settle_seed
from fastpuzzle._run.deadline import Deadline, seconds
from fastpuzzle._run.scheduling import map_chunks
from fastpuzzle.sudoku.batch import Batch
from fastpuzzle.sudoku.draws import draws
from fastpuzzle.sudoku.engine.collections.repeats import fingerprints
from fastpuzzle.sudoku.grids import as_one
from fastpuzzle.sudoku.shape import Shape
from fastpuzzle.sudoku.solving import solve_batch
from fastpuzzle.sudoku.streaming import Changed, chunks, givens_only, stacked

if TYPE_CHECKING:
    from concurrent.futures import Executor

CHUNK, SLOW_CHUNK = 512, 8


def minimize(
    puzzle: Any, *, shape: Shape | None = None, seed: int | None = 0, timeout: float | None = None
) -> Any:
    """A minimal puzzle within this one, or None if it has no solution."""
    result = _minimize_batch(settle_seed(seed), timeout, as_one(puzzle).under(shape))
    unsolvable = result.failures.get(0, "").startswith(("unsolvable", "invalid"))
    return None if unsolvable else result.like(puzzle)


def minimize_many(
    puzzles: Any,
    *,
    shape: Shape | None = None,
    seed: int | None = 0,
    timeout: float | None = None,
    jobs: int | None = None,
    executor: "Executor | None" = None,
) -> U8:
    """A minimal puzzle within each. Each must have one solution."""
    effort: dict[str, Any] = {"timeout": timeout, "jobs": jobs, "executor": executor}
    results = minimize_batches([puzzles], shape=shape, seed=seed, **effort)
    return stacked(result.sound() for result in results)


def minimize_batches(
    batches: Iterable[Any],
    *,
    shape: Shape | None = None,
    seed: int | None = 0,
    timeout: float | None = None,
    jobs: int | None = None,
    executor: "Executor | None" = None,
) -> Iterator[Changed]:
    """The same for a stream. Which givens go depends on the puzzle and the seed alone."""
    seconds(timeout)
    work = partial(_minimize_batch, settle_seed(seed), timeout)
    return map_chunks(work, chunks(batches, shape, CHUNK, SLOW_CHUNK), jobs, executor)


def _minimize_batch(seed: int, timeout: float | None, batch: Batch) -> Changed:
    rules = batch.rules
    batch = givens_only(batch, "minimize")
    solved, grids = solve_batch(batch, 2, timeout, 1, None), batch.grids.copy()
    unique, failures = (solved.counts == 1) & ~solved.timed_out, {}
    if not unique.all():
        verdicts = np.where(solved.timed_out, "timeout", solved.verdicts()).tolist()
        failures = {
            k: verdicts[k] for k in np.flatnonzero(~unique).tolist() if k not in batch.errors
        }
    streams = np.ascontiguousarray(fingerprints(grids)["low"])
    if rules.classic:
        from fastpuzzle.sudoku.engine.lanes.minimal import minimal_within

        grids[unique] = minimal_within(
            grids[unique], solved.solutions[unique], seed, streams[unique]
        )
        return Changed(batch, grids, failures)
    from fastpuzzle.sudoku.digging import dig_out

    for record in np.flatnonzero(unique).tolist():
        try:
            order = draws(seed, streams[record, None], rules.size**2)[0].argsort(kind="stable")
            dig_out(rules, grids[record], solved.solutions[record], order, Deadline(timeout))
        except TimeoutError:
            failures[record] = "timeout"
    return Changed(batch, grids, failures)
