"""Make killers and thermo sudokus that have one solution and a measured level."""

from functools import partial
from itertools import chain, islice

import numpy as np

from fastpuzzle._native.kernel import U8
from fastpuzzle._run.deadline import Deadline
from fastpuzzle.sudoku.engine.general.driver import is_unique, solution_runs
from fastpuzzle.sudoku.engine.general.learner.driver import full_draft, own_learner, remove_while
from fastpuzzle.sudoku.engine.general.learner.removal import Draft
from fastpuzzle.sudoku.engine.general.model import cell_numbers
from fastpuzzle.sudoku.model import masks_of
from fastpuzzle.sudoku.shape import Shape
from fastpuzzle.sudoku.variants.layouts import Dice, recut, thermometers
from fastpuzzle.sudoku.variants.levels import REASONING, Reasoner, level_of, open_cells
from fastpuzzle.sudoku.variants.rules.lines import Thermo
from fastpuzzle.sudoku.variants.rules.sums import Cage
from fastpuzzle.sudoku.wishes import Wishes

MOST_REPAIRS = 30
SOLUTIONS_TO_COMPARE = 20

# The sizes that a 9×9 killer's cages are drawn from, for each level and for none.
CAGE_SIZES = {
    "easy": (2, 2, 2, 3, 3),
    "medium": (2, 2, 3, 3, 3, 4, 4),
    "hard": (2, 3, 3, 4, 4),
    "expert": (3, 3, 4, 4, 5),
    None: (2, 2, 3, 3, 3, 4, 4, 5),
}


def attempt(wishes: Wishes, index: int, deadline: Deadline) -> tuple[Shape, U8, U8, str | None]:
    """The rules, arrays with one puzzle and its solution or with none, and the level."""
    draft = full_draft(own_learner(wishes.shape), wishes.orbits, wishes.seed, index, deadline)
    make = _killer if wishes.variant == "killer" else _thermo
    shape = make(draft, wishes.level, Dice(wishes.seed, index), deadline)
    level = level_of(shape, masks_of(draft.puzzle)) if shape else None
    kept = slice(1 if level and wishes.level in (None, level) else 0)
    return shape or wishes.shape, draft.puzzle[None][kept], draft.solution[None][kept], level


def _killer(draft: Draft, level: str | None, dice: Dice, deadline: Deadline) -> Shape | None:
    """Cut the grid into cages. Where digits stay in doubt, cut anew, unless that is worse."""
    size, digits = len(draft.solution), draft.solution.ravel().tolist()
    cages, doubts, places = list[list[int]](), list(range(size * size)), list(cell_numbers(size))
    draft.puzzle[:] = 0
    for _ in range(MOST_REPAIRS):
        deadline.check()
        trial = recut(cages, dice.pick(doubts), digits, CAGE_SIZES[level], dice)
        rules = [Cage(sum(digits[k] for k in cage), [places[k] for k in cage]) for cage in trial]
        shape = Shape(size, rules=rules)
        if not (left := _doubts(shape, masks_of(draft.puzzle), level, deadline).tolist()):
            return shape
        if len(left) <= len(doubts):
            cages, doubts = trial, left
    return None


def _doubts(shape: Shape, masks: np.ndarray, level: str | None, deadline: Deadline) -> np.ndarray:
    """The cells that the level's reasoning leaves open, or else where some solutions differ."""
    if level in REASONING:
        return open_cells(Reasoner(shape, level).narrowed(masks))
    grids = chain.from_iterable(solution_runs(masks, shape, deadline))
    first, *others = islice(grids, SOLUTIONS_TO_COMPARE)
    return np.flatnonzero(np.any([first != other for other in others], axis=0))


def _thermo(draft: Draft, level: str | None, dice: Dice, deadline: Deadline) -> Shape | None:
    """Lay thermometers on the full grid, and take out each given that the level can do without."""
    size, places = len(draft.solution), list(cell_numbers(len(draft.solution)))
    lines = thermometers(draft.solution.ravel().tolist(), size, dice)
    if not lines:
        return None
    shape = Shape(size, rules=[Thermo([places[k] for k in line]) for line in lines])
    remove_while(draft, Reasoner(shape, "easy" if level == "easy" else "medium").finishes, deadline)
    if level == "hard":
        remove_while(draft, Reasoner(shape, level).finishes, deadline)
    elif level not in REASONING:
        remove_while(draft, partial(is_unique, shape), deadline)
    return shape
