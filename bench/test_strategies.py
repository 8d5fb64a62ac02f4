"""The strategy engine and the search for large grids, beside Emerentius's crate and CP-SAT.

`--peer emerentius=LIB` is a library with `size_t rate_many(const uint8_t (*)[81], size_t n)`,
which runs the crate's 14 strategies on each puzzle and returns how many they finish.
"""

import ctypes
import time
from statistics import geometric_mean

import numpy as np
import pytest

from bench.table import duration, three_digits
from fastpuzzle import sudoku
from tests.strategies.test_soundness import SETS, assert_engines_agree

RATING, LARGE, AGREEMENT = "Rating, a puzzle", "Large grids", "Ratings, on the held-out half"
SAME_AS_EMERENTIUS = (
    "naked-single,hidden-single,pointing,claiming,naked-pair,x-wing,hidden-pair,naked-triple,"
    "swordfish,hidden-triple,xy-wing,xyz-wing,naked-quad,jellyfish,hidden-quad"
)


def cp_sat(grid, timeout=60.0, every_solution=False):
    """Seconds in the solver on one thread, and whether it finished. Building the model is free."""
    cp_model = pytest.importorskip("ortools.sat.python.cp_model")
    size, model = len(grid), cp_model.CpModel()
    cells = [model.new_int_var(given or 1, given or size, "") for given in grid.ravel().tolist()]
    for unit in sudoku.Shape(size).units:
        model.add_all_different(cells[cell] for cell in unit)
    solver = cp_model.CpSolver()
    solver.parameters.num_workers, solver.parameters.max_time_in_seconds = 1, timeout
    solver.parameters.enumerate_all_solutions = every_solution
    start = time.perf_counter()
    status = solver.solve(model)
    return time.perf_counter() - start, status == cp_model.OPTIMAL


def ours(grid, timeout=60.0):
    start = time.perf_counter()
    try:
        solved = sudoku.solve(grid, timeout=timeout) is not None
    except TimeoutError:
        solved = False
    return time.perf_counter() - start, solved


@pytest.mark.parametrize(
    ("job", "strategies"), [("the same strategies", SAME_AS_EMERENTIUS), ("all strategies", None)]
)
def test_rating(race, peer, public, job, strategies):
    puzzles = sudoku.read(public / "sudoku" / "unbiased.txt")

    def emerentius():
        rate_many = ctypes.CDLL(peer("emerentius")).rate_many
        rate_many.argtypes, rate_many.restype = (ctypes.c_void_p, ctypes.c_size_t), ctypes.c_size_t
        assert rate_many(puzzles.ctypes.data, len(puzzles)) > len(puzzles) // 2

    sudoku.rate(puzzles[0])
    contenders = {
        "fastpuzzle": lambda: sudoku.rate_many(puzzles, strategies=strategies, jobs=1),
        "Emerentius": peer("emerentius") and emerentius,
    }
    race(RATING, f"unbiased, {job}", contenders, items=len(puzzles), rounds=2, warm_up=False)


def test_agreement_with_published_ratings(report, public):
    """The strategies were tuned on the even lines."""
    files = [public / "sudoku" / name for name in ("rated.txt", "rated_low_berthier.txt")]
    lines = [line.split() for file in files for line in file.read_text().splitlines()][1::2]
    theirs = np.array([float(rating) for _, rating in lines])
    found = np.array([r.rating or 0 for r in sudoku.rate_many([puzzle for puzzle, _ in lines])])
    rated = found > 0

    def ranks(values):
        return sum(np.searchsorted(np.sort(values), values, side) for side in ("left", "right"))

    figures = {
        "the published rating, up to 4.4": f"{(found == theirs)[theirs <= 4.4].mean():.1%}",
        "the published rating, all that get one": f"{(found == theirs)[rated].mean():.1%}",
        "rank correlation": f"{np.corrcoef(ranks(found[rated]), ranks(theirs[rated]))[0, 1]:.3f}",
        "finished without a guess, up to 7.2": f"{rated[theirs <= 7.2].mean():.1%}",
    }
    for job, figure in figures.items():
        report(AGREEMENT, job, {"fastpuzzle": figure})


def test_16x16(report, public):
    puzzles = sudoku.read(public / "sudoku" / "16x16.txt")
    ours(puzzles[0])
    times = np.array([(ours(puzzle)[0], cp_sat(puzzle)[0]) for puzzle in puzzles])
    mine, theirs = map(geometric_mean, times.T)
    row = {"fastpuzzle": duration(mine), "CP-SAT": duration(theirs)}
    report(LARGE, "16×16, geometric mean", row | {"Ratio": f"{three_digits(theirs / mine)}×"})
    least = (times[:, 1] / times[:, 0]).min()
    report(LARGE, "16×16, the closest puzzle", {"Ratio": f"{three_digits(least)}×"})


def test_25x25(report, public):
    def summary(runs):
        total = sum(seconds for seconds, _ in runs)
        return f"{sum(solved for _, solved in runs)} in {duration(total)}"

    puzzles = sudoku.read(public / "sudoku" / "25x25.txt")
    ours(puzzles[0])
    mine, theirs = zip(*((ours(puzzle, 10.0), cp_sat(puzzle, 10.0)) for puzzle in puzzles))
    row = {"fastpuzzle": summary(mine), "CP-SAT": summary(theirs)}
    report(LARGE, f"25×25, solved of {len(puzzles)} at 10 s each", row)


def test_generating_16x16(race):
    puzzles = sudoku.generate_many(10, size=16, seed=1)
    contenders = {
        "fastpuzzle": lambda: sudoku.generate(size=16, seed=2),
        "CP-SAT": lambda: sum(cp_sat(puzzle, every_solution=True)[0] for puzzle in puzzles),
    }
    race(LARGE, "generate one 16×16, against checking ten", contenders, rounds=1)


def test_the_engines_agree_on_every_public_puzzle(public):
    for name in SETS.split():
        assert_engines_agree(sudoku.read(public / "sudoku" / f"{name}.txt"))
