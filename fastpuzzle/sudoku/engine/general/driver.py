"""Solve and count on any size and shape, by a search that learns from its conflicts."""

import functools
from collections.abc import Iterator

import numpy as np

from fastpuzzle._native.kernel import I32, I64, U8, U32
from fastpuzzle._run.deadline import Deadline
from fastpuzzle.sudoku.engine.general import solving
from fastpuzzle.sudoku.engine.general.state import COUNTERS, DEPTH, NONE, Search
from fastpuzzle.sudoku.shape import Shape

STEPS_A_CALL = 200_000
CLAUSE_SPACE = 1 << 20
CELLS_A_CALL = 1 << 17  # of the solutions that are listed


def search(
    masks: U32, shape: Shape, limit: int, timeout: float | None
) -> tuple[U8, I64, np.ndarray]:
    """Each grid's first solution, its count up to `limit`, and whether it ran out of time."""
    masks = np.ascontiguousarray(masks, np.uint32)
    found, counts = np.zeros(masks.shape, np.uint8), np.zeros(len(masks), np.int64)
    timed_out, place = np.zeros(len(masks), bool), np.zeros(2, np.int64)
    state, timed, deadline = new_search(shape), -1, Deadline()
    while place[0] < len(masks):
        solving.count_solutions(state, masks, found, counts, limit, place, STEPS_A_CALL)
        if place[0] != timed:
            timed, deadline = place[0], Deadline(timeout)
        if deadline.passed() and place[1]:
            timed_out[timed] = True
            place[:] = timed + 1, 0
    return found, counts, timed_out


def solution_runs(masks: U32, shape: Shape, deadline: Deadline) -> Iterator[U8]:
    """Every solution of one grid, lazily, in runs that start short."""
    masks, state, fresh = np.ascontiguousarray(masks, np.uint32), new_search(shape), True
    room = 4
    while fresh or state.at[DEPTH] != NONE:
        deadline.check()
        found = np.empty((room, shape.size, shape.size), np.uint8)
        if count := solving.list_solutions(state, masks, fresh, found, STEPS_A_CALL):
            yield found[:count]
        fresh, room = False, min(4 * room, CELLS_A_CALL // masks.size)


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
