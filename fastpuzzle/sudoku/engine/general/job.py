"""The grids that a search is asked about, and where its answers go."""

from typing import NamedTuple

from fastpuzzle._native.kernel import I64, U8, U32, inlined
from fastpuzzle._native.records import Record

MOST_AT_ONCE = 32  # solutions that a search may find together, and so list beyond those asked for


class Place(Record):
    """How far a job has come."""

    grid: int
    is_loaded: bool  # whether the search already holds that grid
    listed: int  # solutions written since the caller last took them


class Job(NamedTuple):
    cells: int  # in one grid
    masks: U32  # the candidates of each cell of each grid
    limit: int
    to_list: int  # solutions to write before pausing, or 0 to keep the first of each grid
    solutions: U8
    counts: I64
    place: Place


@inlined
def has_work(job: Job) -> bool:
    return job.place.grid < len(job.counts) and not 0 < job.to_list <= job.place.listed


@inlined
def masks_in_hand(job: Job) -> U32:
    return job.masks[job.place.grid * job.cells : (job.place.grid + 1) * job.cells]


@inlined
def count_solution(job: Job) -> U8:
    """Count one more. Returns the cells to write it to, which are none if it is not kept."""
    place = job.place
    job.counts[place.grid] += 1
    if job.to_list:
        place.listed += 1
        return job.solutions[(place.listed - 1) * job.cells : place.listed * job.cells]
    kept = job.cells if job.counts[place.grid] == 1 else 0
    return job.solutions[place.grid * job.cells : place.grid * job.cells + kept]


@inlined
def is_at_limit(job: Job) -> bool:
    return job.counts[job.place.grid] == job.limit


@inlined
def next_grid(place: Place) -> None:
    place.grid, place.is_loaded = place.grid + 1, False
