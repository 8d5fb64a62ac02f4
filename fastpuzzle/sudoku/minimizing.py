"""Take givens out of a puzzle for as long as it keeps its one solution."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any, Unpack

import numpy as np

from fastpuzzle._native.kernel import U8
from fastpuzzle._native.random import settle_seed
from fastpuzzle._run.deadline import Deadline
from fastpuzzle._run.scheduling import Effort
from fastpuzzle.sudoku.draws import draws
from fastpuzzle.sudoku.engine.collections.repeats import fingerprints
from fastpuzzle.sudoku.grids import as_one, like
from fastpuzzle.sudoku.model import Batch
from fastpuzzle.sudoku.shape import Shape
from fastpuzzle.sudoku.solving import solve_batch
from fastpuzzle.sudoku.streaming import Columns, gathered, refusing, streamed


def minimize(
    puzzle: Any, *, shape: Shape | None = None, seed: int | None = 0, timeout: float | None = None
) -> Any:
    """A minimal puzzle within this one, or None if it has no solution."""
    results = _minimized(settle_seed(seed), as_one(puzzle, shape), timeout)
    results.batch.refuse_errors()
    unsolvable = results.failures.get(0, "").startswith(("unsolvable", "invalid"))
    return None if unsolvable else like(puzzle, results.sound("puzzle")[0], results.batch)


def minimize_many(
    puzzles: Any, *, shape: Shape | None = None, seed: int | None = 0, **effort: Unpack[Effort]
) -> U8:
    """A minimal puzzle within each. Each must have one solution."""
    return gathered(minimize_batches([puzzles], shape=shape, seed=seed, **effort), "puzzle")


def minimize_batches(
    batches: Iterable[Any], *, shape: Shape | None = None, seed: int | None = 0, **effort: Any
) -> Iterator[Columns]:
    """The same for a stream. Which givens go depends on the puzzle and the seed alone."""
    job = partial(_minimized, settle_seed(seed))
    return streamed(job, batches, shape, first=128, most=512, **effort)


def _minimized(seed: int, batch: Batch, timeout: float | None) -> Columns:
    batch = refusing(batch, "minimize", marks=True)
    solved, grids = solve_batch(batch, 2, timeout, 1, None), batch.grids.copy()
    unique, failures = (solved.counts == 1) & ~solved.timed_out, {}
    if not unique.all():
        verdicts = np.where(solved.timed_out, "timeout", solved.verdicts()).tolist()
        failures = {record: verdicts[record] for record in np.flatnonzero(~unique).tolist()}
    streams = fingerprints(grids[unique])["low"].copy()
    if batch.rules.classic:
        from fastpuzzle.sudoku.engine.lanes.minimal import minimal_within

        grids[unique] = minimal_within(grids[unique], solved.solutions[unique], seed, streams)
    else:
        from fastpuzzle.sudoku.engine.general.learner.driver import make_minimal

        orders = draws(seed, streams, batch.size**2).argsort(kind="stable")
        for at, order in zip(np.flatnonzero(unique).tolist(), orders):
            try:
                make_minimal(batch.rules, grids[at], solved.solutions[at], order, Deadline(timeout))
            except TimeoutError:
                failures[at] = "timeout"
    return Columns(batch, {"puzzle": grids}, failures)
