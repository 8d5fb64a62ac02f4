"""Give the learner its memory, and drive it to make puzzles."""

import functools
import threading
from collections.abc import Callable

import numpy as np

from fastpuzzle._native.kernel import I32, I64, U8, U32
from fastpuzzle._native.records import Records
from fastpuzzle._run.deadline import Deadline
from fastpuzzle.errors import LARGEST, PuzzleError
from fastpuzzle.sudoku.engine.general.job import Job
from fastpuzzle.sudoku.engine.general.learner import removal, search
from fastpuzzle.sudoku.engine.general.learner.facts import (
    NONE,
    Candidate,
    Depth,
    Learner,
    Link,
    Progress,
)
from fastpuzzle.sudoku.engine.general.learner.removal import Draft, Turn
from fastpuzzle.sudoku.model import masks_of
from fastpuzzle.sudoku.shape import Shape

STEPS_A_CALL = 200_000
MOST_CALLS_TO_FILL = 5000
CLAUSE_SPACE = 1 << 20


def learning(shape: Shape, borrows: bool) -> Callable[[Job], None]:
    learner = own_learner(shape) if borrows else new_learner(shape)
    return lambda job: search.advance(learner, job, STEPS_A_CALL)


def own_learner(shape: Shape) -> Learner:
    """This thread's. Making one takes as long as solving an easy grid."""
    return _kept(shape, threading.get_ident())


@functools.lru_cache(8)
def _kept(shape: Shape, thread: int) -> Learner:
    return new_learner(shape)


def new_learner(shape: Shape) -> Learner:
    size, units = shape.size, shape.model().all_units(shape.units) if shape.rules else shape.units
    members, links = _groups(size, units.tobytes())
    candidates, groups = len(links), len(members)
    return Learner(
        size=size,
        width=links.shape[1],
        members=members,
        links=links,
        alive=np.empty(groups, np.uint32),
        alive_at_start=np.empty(groups, np.uint32),
        holds=np.empty(2 * candidates, np.uint8),
        trail=np.empty(candidates, np.int32),
        depths=np.zeros(size**2 + 1, Depth.dtype),
        candidates=np.zeros(candidates, Candidate.dtype),
        liked=np.empty(candidates, np.uint8),
        activity=np.zeros(candidates, np.float32),
        watchers=np.empty(2 * candidates, np.int32),
        clauses=np.empty(CLAUSE_SPACE, np.int32),
        notes=np.empty(candidates, np.int32),
        progress=Progress(),
    )


@functools.lru_cache(maxsize=16)
def _groups(size: int, units: bytes) -> tuple[I32, Records[Link]]:
    """The candidates of each group, and the links from each candidate back to its groups."""
    by_cell = np.arange(size**3, dtype=np.int32).reshape(-1, size)
    by_unit = by_cell[np.frombuffer(units, np.int64).reshape(-1, size)].transpose(0, 2, 1)
    members = np.vstack([by_cell, by_unit.reshape(-1, size)])
    order = np.argsort(members, axis=None, kind="stable")
    owners = members.ravel()[order]
    rank = np.arange(len(owners)) - np.searchsorted(owners, owners)
    links = Link.array(size**3 * (rank.max() + 1)).reshape(size**3, -1)
    links["group"] = NONE
    links["group"][owners, rank], links["position"][owners, rank] = np.divmod(order, size)
    return members, links


def full_draft(
    learner: Learner, orbits: I64, seed: int, index: int, deadline: Deadline, least: int = 0
) -> Draft:
    """A random grid with every cell given, and a random order in which to take its orbits out."""
    solution = np.empty((learner.size, learner.size), np.uint8)
    order = np.arange(orbits.max() + 1)
    removal.start_grid(learner, order, seed, index)
    for _ in range(MOST_CALLS_TO_FILL):
        deadline.check()
        outcome = removal.fill_grid(learner, solution, STEPS_A_CALL)
        if outcome == search.EXHAUSTED:
            raise PuzzleError("no grid can be filled under these rules")
        if outcome == search.SOLVED:
            return Draft(solution, solution.copy(), orbits, order, Turn(), least)
    raise PuzzleError("found no way to fill a grid under these rules: there may be none")


def remove_givens(learner: Learner, draft: Draft, proof_steps: int, deadline: Deadline) -> None:
    """Take out each orbit that the solution can do without, if so many steps prove it."""
    while not removal.remove_givens(learner, draft, proof_steps, STEPS_A_CALL):
        deadline.check()


def remove_while(draft: Draft, is_sound: Callable[[U32], bool], deadline: Deadline) -> None:
    """The same by another test, which is given the candidates of the puzzle without the orbit."""
    for orbit in draft.order:
        deadline.check()
        trial = np.where(draft.orbits == orbit, 0, draft.puzzle)
        is_worth_a_test = draft.least <= np.count_nonzero(trial) < np.count_nonzero(draft.puzzle)
        if is_worth_a_test and is_sound(masks_of(trial)):
            draft.puzzle[:] = trial


def make_minimal(shape: Shape, puzzle: U8, solution: U8, order: I64, deadline: Deadline) -> None:
    """In place, by trying the puzzle's cells in this order."""
    draft = Draft(solution, puzzle, np.arange(puzzle.size), order, Turn())
    remove_givens(own_learner(shape), draft, LARGEST, deadline)


def fills_quickly(shape: Shape) -> bool:
    """Whether one call finds a way to fill a blank grid."""
    learner, grid = own_learner(shape), np.empty(shape.size**2, np.uint8)
    removal.start_grid(learner, np.zeros(1, np.int64), 0, 0)
    return removal.fill_grid(learner, grid, STEPS_A_CALL) == search.SOLVED
