"""Make puzzles of any size and shape, by taking givens out of random full grids."""

import numpy as np

from fastpuzzle._native.kernel import I64, U8
from fastpuzzle._run.deadline import Deadline
from fastpuzzle.errors import LARGEST
from fastpuzzle.sudoku.batch import masks_of
from fastpuzzle.sudoku.engine.general.driver import search
from fastpuzzle.sudoku.engine.general.learner.driver import full_draft, new_learner, remove_givens
from fastpuzzle.sudoku.engine.general.learner.removal import Draft, Turn
from fastpuzzle.sudoku.engine.strategies.driver import Engine, Pipeline
from fastpuzzle.sudoku.shape import Shape

PROOF_STEPS = {16: 200_000, 25: 20_000}  # smaller grids have no budget, and so end minimal


def dug_puzzles(
    shape: Shape,
    seed: int,
    indices: range,
    orbits: I64,
    floors: I64,
    pipeline: Pipeline | None,
    deadline: Deadline,
    minimal: bool,
) -> tuple[U8, U8]:
    """Puzzles and their solutions. Each keeps at least as many givens as its floor.

    Digging at random nearly always ends beyond easy strategies. With some, a given first goes only
    if they can do without it, and then the search takes what it must to reach minimal.
    """
    learner = new_learner(shape.units)
    puzzles, solutions = np.empty((2, len(indices), shape.size, shape.size), np.uint8)
    for index, floor, puzzle, solution in zip(indices, floors.tolist(), puzzles, solutions):
        draft = full_draft(learner, orbits, seed, index, deadline)._replace(least=floor)
        if pipeline:
            _dig_for_pipeline(Engine(shape, pipeline), draft, deadline)
        if not pipeline or (minimal and _can_be_minimal(shape)):
            remove_givens(learner, draft, PROOF_STEPS.get(shape.size, LARGEST), deadline)
        puzzle[:], solution[:] = draft.puzzle, draft.solution
    return puzzles, solutions


def dig_out(shape: Shape, puzzle: U8, solution: U8, order: I64, deadline: Deadline) -> None:
    """Make a puzzle minimal, in place, by trying its cells in this order."""
    draft = Draft(solution, puzzle, np.arange(puzzle.size), order, Turn())
    remove_givens(new_learner(shape.units), draft, LARGEST, deadline)


def _can_be_minimal(shape: Shape) -> bool:
    """On other grids, a minimal puzzle is all but always beyond the easier strategies."""
    tight = shape.diagonal and (shape.jigsaw or shape.size > 9)
    return shape.size not in PROOF_STEPS and not tight


def _dig_for_pipeline(engine: Engine, draft: Draft, deadline: Deadline) -> None:
    """Finishing a puzzle proves it unique, unless a strategy has assumed as much."""
    assumes = any(strategy.assumes_one_solution for strategy in engine.pipeline)
    for orbit in draft.order:
        deadline.check()
        trial = np.where(draft.orbits == orbit, 0, draft.puzzle)
        masks = masks_of(trial)[None]
        if (
            np.count_nonzero(trial) < draft.least
            or not engine.run(masks, np.ones(1, bool)).solved[0]
        ):
            continue
        if not assumes or search(masks, engine.shape, 2, None)[1][0] == 1:
            draft.puzzle[:] = trial
