"""Solve, count and list the solutions of grids of any shape."""

import functools
from collections.abc import Callable, Iterator

import numpy as np

from fastpuzzle._native.kernel import I32, I64, U8, U32
from fastpuzzle._run.deadline import Deadline
from fastpuzzle._run.resuming import resume
from fastpuzzle.errors import LARGEST
from fastpuzzle.sudoku.engine.general.job import Job, Place, next_grid
from fastpuzzle.sudoku.engine.general.learner import search as learner_search
from fastpuzzle.sudoku.engine.general.learner.driver import STEPS_A_CALL, new_learner
from fastpuzzle.sudoku.engine.general.state import COUNTERS, NONE, Search
from fastpuzzle.sudoku.shape import Shape

CLAUSE_SPACE = 1 << 20
CELLS_A_CALL = 1 << 17  # of the solutions that are listed
NO_LIKING = np.zeros(0, np.uint32)

Advance = Callable[[Job], None]  # works on a job for a few milliseconds


def search(
    masks: U32, shape: Shape, limit: int, timeout: float | None
) -> tuple[U8, I64, np.ndarray]:
    """Each grid's first solution, its count up to `limit`, and whether it ran out of time."""
    job, advance = new_job(masks, limit), _prepared(shape)
    timed_out = np.zeros(len(masks), bool)

    def under_way() -> list[int]:
        advance(job)
        return [job.place.grid] if job.place.grid < len(masks) else []

    def give_up(grid: int) -> None:
        timed_out[grid] = True
        next_grid(job.place)

    resume(under_way, timeout, give_up)
    return job.solutions, job.counts, timed_out


def solution_runs(masks: U32, shape: Shape, deadline: Deadline) -> Iterator[U8]:
    """Every solution of one grid, lazily, in runs that start short."""
    job, advance, room = new_job(masks[None], LARGEST), _prepared(shape), 4
    while job.place.grid == 0:
        deadline.check()
        job = job._replace(to_list=room, solutions=np.empty((room, *masks.shape), np.uint8))
        job.place.listed = 0
        advance(job)
        if job.place.listed:
            yield job.solutions[: job.place.listed]
        room = min(4 * room, CELLS_A_CALL // masks.size)


def new_job(masks: U32, limit: int) -> Job:
    return Job(
        cells=masks.shape[-1] ** 2,
        masks=np.ascontiguousarray(masks, np.uint32),
        liked=NO_LIKING,
        limit=limit,
        to_list=0,
        solutions=np.zeros(masks.shape, np.uint8),
        counts=np.zeros(len(masks), np.int64),
        place=Place(),
    )


def _prepared(shape: Shape) -> Advance:
    learner = new_learner(shape.units)
    return lambda job: learner_search.advance(learner, job, STEPS_A_CALL)


def new_search(shape: Shape) -> Search:
    members, links = _groups(shape)
    candidates, groups = len(links), len(members)
    return Search(
        size=shape.size,
        width=links.shape[1],
        members=members,
        links=links,
        alive=np.empty(groups, np.uint32),
        alive_at_start=np.empty(groups, np.uint32),
        holds=np.empty(2 * candidates, np.uint8),
        trail=np.empty(candidates, np.int32),
        starts=np.empty(candidates, np.int32),
        depths=np.empty(candidates, np.int32),
        reasons=np.empty(candidates, np.int32),
        seen=np.zeros(candidates, np.uint8),
        liked=np.empty(candidates, np.uint8),
        activity=np.zeros(candidates + 1, np.float32),
        watchers=np.empty(2 * candidates, np.int32),
        clauses=np.empty(CLAUSE_SPACE, np.int32),
        notes=np.empty(candidates, np.int32),
        at=np.zeros(COUNTERS, np.int64),
    )


@functools.lru_cache(maxsize=16)
def _groups(shape: Shape) -> tuple[I32, I32]:
    """The candidates of each group, and the links from each candidate back to its groups."""
    size = shape.size
    by_cell = np.arange(size**3, dtype=np.int32).reshape(-1, size)
    members = np.vstack([by_cell, by_cell[shape.units].transpose(0, 2, 1).reshape(-1, size)])
    order = np.argsort(members, axis=None, kind="stable")
    owners = members.ravel()[order]
    rank = np.arange(len(owners)) - np.searchsorted(owners, owners)
    links = np.full((size**3, rank.max() + 1), NONE, np.int32)
    links[owners, rank] = order // size << 5 | order % size
    return members, links
