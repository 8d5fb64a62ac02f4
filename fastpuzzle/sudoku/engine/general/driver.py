"""Solve, count and list the solutions of grids of any shape."""

from collections.abc import Callable, Iterator

import numpy as np

from fastpuzzle._native.kernel import I64, U8, U32
from fastpuzzle._run.deadline import Deadline
from fastpuzzle._run.resuming import resume
from fastpuzzle.errors import LARGEST
from fastpuzzle.sudoku.engine.general.job import MOST_AT_ONCE, Job, Place, next_grid
from fastpuzzle.sudoku.shape import Shape

MOST_EXTRA_UNITS = 500  # the learner numbers its groups in 16 bits
CELLS_A_CALL = 1 << 17  # of the solutions that are listed


def search(
    masks: U32, shape: Shape, limit: int, timeout: float | None
) -> tuple[U8, I64, np.ndarray]:
    """Each grid's first solution, its count up to `limit`, and whether it ran out of time."""
    advance = _prepared(shape, borrows=True)
    job, timed_out = new_job(masks, limit), np.zeros(len(masks), bool)

    def under_way() -> list[int]:
        advance(job)
        return [job.place.grid] if job.place.grid < len(masks) else []

    def give_up(grid: int) -> None:
        timed_out[grid] = True
        next_grid(job.place)

    resume(under_way, timeout, give_up)
    return job.solutions, job.counts, timed_out


def is_unique(shape: Shape, masks: U32) -> bool:
    return bool(search(masks[None], shape, 2, None)[1][0] == 1)


def solution_runs(masks: U32, shape: Shape, deadline: Deadline) -> Iterator[U8]:
    """Every solution of one grid, lazily, in runs that start short."""
    job, advance, room = new_job(masks[None], LARGEST), _prepared(shape, borrows=False), 4
    while job.place.grid == 0:
        deadline.check()
        solutions = np.empty((room + MOST_AT_ONCE, *masks.shape), np.uint8)
        job = job._replace(to_list=room, solutions=solutions)
        job.place.listed = 0
        advance(job)
        if job.place.listed:
            yield job.solutions[: job.place.listed]
        room = min(4 * room, CELLS_A_CALL // masks.size)


def new_job(masks: U32, limit: int) -> Job:
    return Job(
        cells=masks.shape[-1] ** 2,
        masks=np.ascontiguousarray(masks, np.uint32),
        limit=limit,
        to_list=0,
        solutions=np.zeros(masks.shape, np.uint8),
        counts=np.zeros(len(masks), np.int64),
        place=Place(),
    )


def _prepared(shape: Shape, borrows: bool) -> Callable[[Job], None]:
    """What works on a job for a few milliseconds: the learner if all rules are units.

    A search that ends before this thread starts another may borrow the thread's own learner.
    """
    model = shape.model() if shape.rules else None
    if model and (model.count or len(model.units) > MOST_EXTRA_UNITS):
        from fastpuzzle.sudoku.engine.general.sweeper.driver import sweeping

        return sweeping(model, shape.units)
    from fastpuzzle.sudoku.engine.general.learner.driver import learning

    return learning(shape, borrows)
