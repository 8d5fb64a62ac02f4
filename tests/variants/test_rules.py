"""Each rule leaves exactly the grids that its plain definition does."""

import pickle
from functools import cache
from itertools import islice
from random import Random

import numpy as np
import pytest

from fastpuzzle import sudoku
from fastpuzzle.errors import PuzzleError
from fastpuzzle.sudoku import variants as v
from fastpuzzle.sudoku.engine.general.driver import search
from fastpuzzle.sudoku.model import masks_of
from tests.variants.reference import RULES, all_cells

TRIALS = {4: 6, 5: 3, 6: 4, 7: 1, 8: 1, 9: 5, 16: 1}
FEWEST_GRIDS, MOST_GRIDS = 60, 400


@cache
def open_puzzle(size):
    """A plain puzzle with many solutions, and all of them."""
    puzzle = sudoku.solve(np.zeros((size, size), int), shape=sudoku.Shape(size))
    grids = [puzzle]
    for cell in Random(size).sample(range(size**2), size**2):
        trial = np.where(np.arange(size**2).reshape(size, size) == cell, 0, puzzle)
        found = list(islice(sudoku.solutions(trial), MOST_GRIDS))
        if len(found) < MOST_GRIDS:
            puzzle, grids = trial, found
        if size > 4 and len(grids) > FEWEST_GRIDS:
            break
    return puzzle, [dict(zip(all_cells(size), grid.ravel().tolist())) for grid in grids]


def drawn(names, size, random):
    """If it can be found, a draw that some of the grids pass and some fail."""
    _, grids = open_puzzle(size)
    regions = dict(zip(all_cells(size), sudoku.Shape(size).regions.ravel().tolist()))
    for _ in range(12):
        model = random.choice(grids)
        draws = [draw for name in names if (draw := RULES[name](random, size, regions, model))]
        rules = [rule for some, _ in draws for rule in some]
        passing = [grid for grid in grids if all(holds(grid) for _, holds in draws)]
        if 0 < len(passing) < len(grids):
            break
    return sudoku.Shape(size, rules=rules), sorted(tuple(grid.values()) for grid in passing)


def assert_same_solutions(shape, expected):
    puzzle, _ = open_puzzle(shape.size)
    found = sorted(tuple(grid.flat) for grid in sudoku.solutions(puzzle, shape=shape))
    assert found == expected, shape
    assert sudoku.count(puzzle, shape=pickle.loads(pickle.dumps(shape))) == len(expected)


@pytest.mark.parametrize("name", RULES)
def test_a_rule_alone(name):
    random = Random(name)
    for size, trials in TRIALS.items():
        for _ in range(trials):
            shape, expected = drawn([name], size, random)
            assert_same_solutions(shape, expected)
            if name != "own_automaton":
                again, masks = v.read(v.write(shape, masks_of(open_puzzle(size)[0])))
                assert search(masks[None], again, 10**6, None)[1][0] == len(expected), shape


def test_several_rules_at_once():
    random = Random(1)
    for size in [4, 6, 9] * 25:
        assert_same_solutions(*drawn(random.sample(sorted(RULES), 3), size, random))


@pytest.mark.parametrize(
    ("name", "size"),
    [("anti_knight", 6), ("anti_king", 6), ("non_consecutive", 6), ("windoku", 9), ("windoku", 16)],
)
def test_a_rule_about_the_whole_grid_has_solutions_that_keep_it(name, size):
    rules, holds = RULES[name](None, size, None, None)
    grids = sudoku.solutions(np.zeros((size, size), int), shape=sudoku.Shape(size, rules=rules))
    kept = [holds(dict(zip(all_cells(size), grid.ravel().tolist()))) for grid in islice(grids, 40)]
    assert kept == [True] * 40


def test_a_long_search_counts_each_solution_once():
    """Swapping two digits turns each grid with r1c1 < r1c2 into one without."""
    first_row = np.zeros((6, 6), int)
    first_row[0] = 1, 2, 3, 4, 5, 6
    assert sudoku.count(first_row) == 39_168
    rising, falling = v.Thermo("r6c1 r6c2"), v.Thermo("r6c2 r6c1")
    counts = [sudoku.count(first_row, shape=sudoku.Shape(6, rules=[r])) for r in (rising, falling)]
    assert sum(counts) == 39_168


def test_a_search_can_run_out_of_time():
    with pytest.raises(TimeoutError):
        sudoku.count("." * 81, shape=sudoku.Shape(rules=[v.AntiKing()]), timeout=0.02)


def test_the_first_solution_depends_on_the_puzzle_alone():
    puzzles, shape = sudoku.generate_many(12, seed=1), sudoku.Shape(rules=[v.Thermo("r1c1 r2c2")])
    puzzles[:, :3] = 0
    together = sudoku.solve_many(puzzles, shape=shape, jobs=1).solutions
    assert (together == [sudoku.solve(puzzle, shape=shape) for puzzle in puzzles]).all()


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: v.Cage(10, "r1c1 r1c10"), "cage of 10 at r1c1 has r1c10, which is off the 9×9"),
        (lambda: v.Cage(18, "r1c1 r1c2"), "cage of 18 at r1c1 is impossible: .* 3 to 17"),
        (lambda: v.Cage("ten", "r1c1"), "must be a whole number"),
        (lambda: v.Cage(3, "a1 a2"), "'a1' is not a cell"),
        (lambda: v.Cage(3, 5), "must be a list"),
        (lambda: v.Sum(19, "r1c1 r2c2"), "sum of 19 at r1c1 is impossible"),
        (lambda: v.Sum(3, "r1c1 r2c2", [1]), "2 cells and 1 weights"),
        (lambda: v.Thermo("r1c1"), "thermometer at r1c1 needs 2 to 256 cells, not 1"),
        (lambda: v.Thermo(all_cells(9)[:10]), "only 9 digits"),
        (lambda: v.WhiteDot("r1c1 r2c2"), "side by side"),
        (lambda: v.WhiteDot("r1c1 r1c2", 9), "white dot .* is impossible: no two digits up to 9"),
        (lambda: v.Sum(-9, "r1c1 r2c2", [1, -1]), "its total must be -8 to 8"),
        (lambda: v.Quadruple("r9c9", [1]), "off the 9×9 grid"),
        (lambda: v.LittleKiller(9, "r2c2", "down-right"), "must start where its diagonal enters"),
        (lambda: v.Sandwich(1, "left", 1), "sandwich of 1 at the left of row 1 is impossible"),
        (lambda: v.XSum(2, "top", 1), "X-sum of 2 at the top of column 1 is impossible"),
        (lambda: v.Skyscraper(3, "top", 10), "off the 9×9 grid"),
        (lambda: v.Automaton(all_cells(9), (), lambda s, d: (*s, d)), "over 50,000 states"),
        (lambda: "anti-knight", "is not a rule"),
    ],
)
def test_a_bad_rule_is_named(make, message):
    with pytest.raises(PuzzleError, match=message):
        sudoku.Shape(rules=[make()])


def test_cells_can_be_given_in_many_ways():
    ways = "r1c2 R3C4", "r1c2,r3c4", ["r1c2", "r3c4"], [[1, 2], (3, 4)], np.array([[1, 2], [3, 4]])
    assert len({v.Thermo(cells) for cells in ways}) == 1


def test_the_most_regions_that_a_puzzle_can_have():
    puzzle, [grid, *_] = open_puzzle(16)
    places, random = [[cell for cell in grid if grid[cell] == d] for d in range(1, 17)], Random(0)
    regions = [v.Region([random.choice(cells) for cells in places]) for _ in range(1999)]
    [solution] = sudoku.solutions(puzzle, shape=sudoku.Shape(16, rules=regions))
    assert solution.ravel().tolist() == list(grid.values())


def test_little_killers_that_crowd_the_same_boxes():
    """Their 32 cells can add up to 198 at most, though each diagonal alone has room to spare."""
    starts = "r1c8", "r1c9", "r2c9", "r3c9"
    rules = [v.LittleKiller(50, start, "down-left") for start in starts]
    assert sudoku.count("." * 81, shape=sudoku.Shape(rules=rules), timeout=10) == 0
