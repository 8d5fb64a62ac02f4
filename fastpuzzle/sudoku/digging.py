"""The generator's attempts: fill grids at random, take givens out, and keep those that fit."""

from functools import partial
from typing import Any, NamedTuple

import numpy as np

from fastpuzzle._native.kernel import U8
from fastpuzzle._run.deadline import Deadline
from fastpuzzle.errors import LARGEST
from fastpuzzle.sudoku.draws import draws
from fastpuzzle.sudoku.model import Batch
from fastpuzzle.sudoku.shape import Shape
from fastpuzzle.sudoku.wishes import Wishes

PROOF_STEPS = {16: 200_000, 25: 20_000}  # smaller grids have no budget, and so end minimal


class Generated(NamedTuple):
    """Some puzzles. Those of a variant come one at a time, since each has its own rules."""

    shape: Shape
    puzzles: U8
    solutions: U8
    level: str | None = None  # of a killer or a thermo sudoku, which `rate` cannot give

    @property
    def batch(self) -> Batch:
        return Batch.of(self.puzzles, self.shape)

    def part(self, picks: Any) -> "Generated":
        return Generated(self.shape, self.puzzles[picks], self.solutions[picks], self.level)


def attempt(wishes: Wishes, indices: range) -> tuple[Generated, int]:
    """The puzzles that fit, and the work in attempts. Each depends on its index alone."""
    shape, seed, work = wishes.shape, wishes.seed, len(indices)
    deadline = Deadline(wishes.timeout and wishes.timeout * len(indices))
    if wishes.variant:
        from fastpuzzle.sudoku.variants import generating, layouts

        if wishes.variant != "jigsaw":
            return Generated(*generating.attempt(wishes, indices.start, deadline)), work
        shape = layouts.random_jigsaw(shape.size, seed, indices.start)
    made = Generated(shape, *_dig(wishes, shape, indices, deadline))
    if (pattern := wishes.pattern) is not None:
        from fastpuzzle.sudoku.patterned import fit_pattern

        found, work = fit_pattern(made.solutions, pattern, shape, seed, indices, deadline)
        made = Generated(shape, *found)
    elif wishes.givens:
        made = made.part(np.count_nonzero(made.puzzles, axis=(1, 2)) <= wishes.givens[-1])
    if wishes.goal:
        made = made.part(wishes.goal.fits(shape, made.puzzles))
    return made, work


def _dig(wishes: Wishes, shape: Shape, indices: range, deadline: Deadline) -> tuple[U8, U8]:
    """Each attempt stops at a floor that is drawn from the range of givens, or else goes on."""
    seed, orbits, givens, goal = wishes.seed, wishes.orbits, wishes.givens, wishes.goal
    if givens and wishes.pattern is None:
        floors = givens[0] + draws(seed, np.array(indices), 1)[:, 0] % len(givens)
    else:
        floors = np.array([0 if wishes.pattern is None else orbits.size] * len(indices))
    if shape.classic:
        from fastpuzzle.sudoku.engine.lanes.minimal import new_puzzles

        return new_puzzles(seed, indices, orbits, floors)
    from fastpuzzle.sudoku.engine.general.learner import driver

    # Digging at random nearly always ends beyond easy strategies. So a given first goes only if
    # they can do without it. Where a minimal puzzle may still be in their reach, the rest follow.
    goal = goal if goal and goal.must_finish and shape.size >= 9 else None
    is_tight = shape.diagonal and (shape.jigsaw or shape.size > 9)
    ends_minimal = not goal or not (is_tight or wishes.variant or shape.size in PROOF_STEPS)
    learner = driver.own_learner(shape)
    puzzles, solutions = np.empty((2, len(indices), shape.size, shape.size), np.uint8)
    for place, floor in enumerate(floors.tolist()):
        draft = driver.full_draft(learner, orbits, seed, indices[place], deadline, floor)
        if goal:
            driver.remove_while(draft, partial(goal.finishes, shape), deadline)
        if ends_minimal:
            driver.remove_givens(learner, draft, PROOF_STEPS.get(shape.size, LARGEST), deadline)
        puzzles[place], solutions[place] = draft.puzzle, draft.solution
    return puzzles, solutions
