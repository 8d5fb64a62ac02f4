"""Make killers and thermo sudokus that have one solution and a measured level."""

from collections.abc import Callable
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from fastpuzzle._native.kernel import U8
from fastpuzzle._run.deadline import Deadline
from fastpuzzle.errors import PuzzleError
from fastpuzzle.sudoku.batch import masks_of
from fastpuzzle.sudoku.engine.general.driver import search, solution_runs
from fastpuzzle.sudoku.engine.general.learner.driver import full_draft, new_learner
from fastpuzzle.sudoku.shape import Shape
from fastpuzzle.sudoku.variants.layouts import Dice, recut, thermometers
from fastpuzzle.sudoku.variants.levels import REASONING, Reasoner, level_of, open_cells
from fastpuzzle.sudoku.variants.rules.lines import Thermo
from fastpuzzle.sudoku.variants.rules.sums import Cage
from fastpuzzle.sudoku.variants.text import write

VARIANTS = "killer", "thermo", "jigsaw"
LARGEST_SIZE = 9
MOST_ATTEMPTS = 300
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

Draft = tuple[Shape, U8]  # the rules and the givens


class Made(NamedTuple):
    puzzle: str
    solution: U8
    level: str
    shape: Shape
    givens: U8


def made(
    variant: str, size: int, level: str | None, seed: int, index: int, deadline: Deadline
) -> Made:
    """A killer or a thermo sudoku, which depends on the seed and the index alone."""
    check_size(variant, size)
    draft_of: Callable[..., Draft | None] = {"killer": _killer, "thermo": _thermo}[variant]
    learner, cells = new_learner(Shape(size).units), np.arange(size * size)
    dice = Dice(seed, index)
    for _ in range(MOST_ATTEMPTS):
        solution = full_draft(learner, cells, dice.below(2**53), 0, deadline).solution
        if draft := draft_of(solution, level, dice, deadline):
            shape, givens = draft
            found = level_of(shape, masks_of(givens))
            if level in (None, found):
                return Made(write(shape, masks_of(givens)), solution, found, shape, givens)
    raise PuzzleError(
        f"none of {MOST_ATTEMPTS} {variant} puzzles of size {size} was {level}: "
        "such puzzles are too rare, or there are none"
    )


def check_size(variant: str, size: int) -> None:
    if size > LARGEST_SIZE:
        raise PuzzleError(f"a {variant} puzzle can be made in sizes up to {LARGEST_SIZE}")


def _killer(solution: U8, level: str | None, dice: Dice, deadline: Deadline) -> Draft | None:
    """Cut the grid into cages. Where digits stay in doubt, cut anew, unless that is worse."""
    size, digits = len(solution), solution.ravel().tolist()
    cages, doubts = list[list[int]](), list(range(size * size))
    for _ in range(MOST_REPAIRS):
        trial = recut(cages, dice.pick(doubts), digits, CAGE_SIZES[level], dice)
        rules = [Cage(sum(digits[cell] for cell in cage), _named(cage, size)) for cage in trial]
        shape = Shape(size, rules=rules)
        if not (left := _doubts(shape, level, deadline)):
            return shape, np.zeros_like(solution)
        if len(left) <= len(doubts):
            cages, doubts = trial, left
    return None


def _doubts(shape: Shape, level: str | None, deadline: Deadline) -> list[int]:
    """The cells that the level's reasoning leaves open, or else where some solutions differ."""
    deadline.check()
    masks = np.full((shape.size, shape.size), (1 << shape.size) - 1, np.uint32)
    if level in REASONING:
        return list(open_cells(Reasoner(shape, level).narrowed(masks)).tolist())
    grids = chain.from_iterable(solution_runs(masks, shape, deadline))
    first, *others = islice(grids, SOLUTIONS_TO_COMPARE)
    return list(np.flatnonzero(np.any([first != other for other in others], axis=0)).tolist())


def _thermo(solution: U8, level: str | None, dice: Dice, deadline: Deadline) -> Draft:
    """Lay thermometers on the full grid, and take out each given that the level can do without."""
    size, givens = len(solution), solution.copy()
    lines = thermometers(solution.ravel().tolist(), size, dice)
    shape = Shape(size, rules=[Thermo(_named(line, size)) for line in lines])

    def is_unique(masks: np.ndarray) -> bool:
        return bool(search(masks[None], shape, 2, None)[1][0] == 1)

    tests = [Reasoner(shape, "easy" if level == "easy" else "medium").finishes]
    if level not in ("easy", "medium"):
        tests.append(Reasoner(shape, level).finishes if level == "hard" else is_unique)
    order = dice.shuffled(range(size * size))
    for is_sound in tests:
        for cell in order:
            if given := givens.flat[cell]:
                deadline.check()
                givens.flat[cell] = 0
                givens.flat[cell] = 0 if is_sound(masks_of(givens)) else given
    return shape, givens


def _named(cells: list[int], size: int) -> list[tuple[int, int]]:
    return [(cell // size + 1, cell % size + 1) for cell in cells]
