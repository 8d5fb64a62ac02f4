"""Make puzzles of any size and shape, by taking givens out of random full grids."""

import numpy as np

from fastpuzzle._native.kernel import I64, U8
from fastpuzzle._run.deadline import Deadline
from fastpuzzle.errors import LARGEST, PuzzleError
from fastpuzzle.sudoku.batch import masks_of
from fastpuzzle.sudoku.engine.general import digging as kernels, driver as backtracking
from fastpuzzle.sudoku.engine.general.digging import Site
from fastpuzzle.sudoku.engine.general.driver import STEPS_A_CALL
from fastpuzzle.sudoku.engine.general.solving import EXHAUSTED, SOLVED
from fastpuzzle.sudoku.engine.general.state import Search
from fastpuzzle.sudoku.reasoning.catalog import Ladder
from fastpuzzle.sudoku.reasoning.engine import Engine
from fastpuzzle.sudoku.shape import Shape

PROOF_STEPS = {16: 200_000, 25: 20_000}  # smaller grids have no budget, and so end minimal
MOST_CALLS_TO_FILL = 5000


def dug_puzzles(
    shape: Shape, seed: int, indices: range, orbits: I64, ladder: Ladder | None, deadline: Deadline
) -> tuple[U8, U8]:
    """Puzzles and their solutions.

    Digging at random nearly always ends beyond an easy ladder. With one, a given first goes only
    if the ladder can do without it, and then the search takes what it must to reach minimal.
    """
    search = backtracking.new_search(shape)
    puzzles, solutions = np.empty((2, len(indices), shape.size, shape.size), np.uint8)
    for index, puzzle, solution in zip(indices, puzzles, solutions):
        site = Site(solution, puzzle, orbits, np.arange(orbits.max() + 1), np.zeros(3, np.int64))
        kernels.start_grid(search, site.order, seed, index)
        _fill(search, site, deadline)
        if ladder:
            _dig_for_ladder(Engine(shape, ladder), site, deadline)
        if not ladder or _can_be_minimal(shape):
            _dig(search, site, deadline)
    return puzzles, solutions


def _can_be_minimal(shape: Shape) -> bool:
    """On other grids, a minimal puzzle is all but always beyond the easier strategies."""
    tight = shape.diagonal and (shape.jigsaw or shape.size > 9)
    return shape.size not in PROOF_STEPS and not tight


def _fill(search: Search, site: Site, deadline: Deadline) -> None:
    for _ in range(MOST_CALLS_TO_FILL):
        deadline.check()
        outcome = kernels.fill_grid(search, site.solution, STEPS_A_CALL)
        if outcome == EXHAUSTED:
            raise PuzzleError("no grid can be filled under these rules")
        if outcome == SOLVED:
            site.puzzle[:] = site.solution
            return
    raise PuzzleError("found no way to fill a grid under these rules: there may be none")


def _dig(search: Search, site: Site, deadline: Deadline) -> None:
    while not kernels.dig(search, site, PROOF_STEPS.get(search.size, LARGEST), STEPS_A_CALL):
        deadline.check()


def _dig_for_ladder(engine: Engine, site: Site, deadline: Deadline) -> None:
    """Finishing a puzzle proves it unique, unless a strategy has assumed as much."""
    assumes = any(strategy.assumes_one_solution for strategy in engine.ladder)
    for orbit in site.order:
        deadline.check()
        trial = np.where(site.orbits == orbit, 0, site.puzzle)
        masks = masks_of(trial)[None]
        if not engine.run(masks, np.ones(1, bool)).solved[0]:
            continue
        if not assumes or backtracking.search(masks, engine.shape, 2, None)[1][0] == 1:
            site.puzzle[:] = trial
