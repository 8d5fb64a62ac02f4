"""Generated killers, thermo sudokus and jigsaws."""

import numpy as np
import pytest

from fastpuzzle import sudoku
from fastpuzzle.errors import LEVELS
from fastpuzzle.sudoku import variants as v
from fastpuzzle.sudoku.variants.layouts import random_jigsaw
from fastpuzzle.sudoku.variants.levels import level_of
from tests.variants.reference import all_cells, distance


def hangs_together(cells):
    reached = {cells[0]}
    for _ in cells:
        reached |= {cell for cell in cells if any(distance(cell, r) == (0, 1) for r in reached)}
    return reached == set(cells)


@pytest.mark.parametrize("level", [None, *LEVELS])
@pytest.mark.parametrize("variant", ["killer", "thermo"])
def test_a_puzzle_has_one_solution_and_its_level(variant, level):
    [made] = sudoku.generate_batches(1, variant=variant, level=level, seed=7)
    [solution] = sudoku.solutions(made.batch.grids[0], shape=made.batch.rules)
    assert (solution == made.solutions[0]).all()
    shape, masks = v.read(sudoku.generate(variant=variant, level=level, seed=7))
    assert level_of(shape, masks) == made.level == (level or made.level)
    assert shape == made.batch.rules and (masks == made.batch.masks()[0]).all()


@pytest.mark.parametrize("size", range(4, 10))
def test_a_killers_cages_tile_the_grid(size):
    [(shape, puzzles, [solution], _)] = sudoku.generate_batches(
        1, variant="killer", size=size, seed=size
    )
    assert not puzzles.any()
    assert sorted(cell for cage in shape.rules for cell in cage.cells) == all_cells(size)
    for cage in shape.rules:
        digits = {int(solution[row - 1, column - 1]) for row, column in cage.cells}
        assert (len(digits), sum(digits)) == (len(cage.cells), cage.total)
        assert hangs_together(cage.cells)


@pytest.mark.parametrize("size", range(4, 10))
def test_a_jigsaws_regions_hang_together_and_can_be_filled(size):
    shape = random_jigsaw(size, 1, 0)
    assert shape.jigsaw and sudoku.solve(np.zeros((size, size), int), shape=shape) is not None
    for region in range(size):
        assert hangs_together([tuple(cell) for cell in np.argwhere(shape.regions == region)])


def test_an_easy_puzzle_needs_only_singles():
    """Without sums, the levels can be compared with the strategies of a plain sudoku."""
    for grid in sudoku.generate_many(40, seed=2):
        text = v.write(sudoku.Shape(), np.where(grid, 1 << grid.astype(int) >> 1, 511))
        by_singles = sudoku.deduce(grid, strategies="singles").solved
        assert (level_of(*v.read(text)) == "easy") == by_singles


def test_a_rare_level_is_waited_for():
    assert (
        sudoku.check(sudoku.generate(variant="thermo", size=7, level="medium", seed=9)) == "unique"
    )
