"""The strategy engine and the search for large grids, beside Emerentius's crate and CP-SAT.

`--peer emerentius=LIB` is a library with `size_t rate_many(const uint8_t (*)[81], size_t n)`,
which runs the crate's 14 strategies on each puzzle and returns how many they finish.
`--peer skfr=PROGRAM` and `--peer forge=PROGRAM` are `skfr` and `sukaku-forge-rate`.
"""

import ctypes
import subprocess
import time
from statistics import geometric_mean

import numba
import numpy as np
import pytest

from bench.table import duration, three_digits
from fastpuzzle import sudoku
from tests.strategies import reference
from tests.strategies.chain_checker import check_explanation
from tests.strategies.test_soundness import SETS, assert_engines_agree

RATING, LARGE, AGREEMENT = "Rating, a puzzle", "Large grids", "Ratings, on the held-out half"
HARD, HARD_AGREEMENT = "Rating hard puzzles", "Hard ratings, on the held-out half"
SAMPLE_SIZES = {7: 140, 8: 120, 9: 100, 10: 12, 11: 12}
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

    def ranks(values):
        return sum(np.searchsorted(np.sort(values), values, side) for side in ("left", "right"))

    figures = {
        "the published rating, up to 4.4": f"{(found == theirs)[theirs <= 4.4].mean():.1%}",
        "the published rating, all": f"{(found == theirs).mean():.1%}",
        "rank correlation": f"{np.corrcoef(ranks(found), ranks(theirs))[0, 1]:.3f}",
    }
    for job, figure in figures.items():
        report(AGREEMENT, job, {"fastpuzzle": figure})


def held_out(public, band):
    """The odd lines of one band. The chains were tuned on the even ones."""
    lines = map(str.split, (public / "sudoku" / "rated_hard.txt").read_text().splitlines()[::2])
    return [(puzzle, float(rating)) for puzzle, rating in lines if int(float(rating)) == band]


def classic_ratings(puzzles):
    return [rating.rating for rating in sudoku.rate_many(puzzles, strategies="classic", jobs=1)]


@pytest.mark.parametrize("band", SAMPLE_SIZES)
def test_agreement_on_hard_puzzles(report, public, band):
    puzzles, theirs = zip(*held_out(public, band))
    errors = abs(np.array(classic_ratings(list(puzzles))) - theirs)
    shares = {"equal": (errors < 0.05).mean(), "within 0.2": (errors < 0.25).mean()}
    row = {name: f"{share:.1%}" for name, share in shares.items()}
    report(HARD_AGREEMENT, f"{band}.x, {len(puzzles)} puzzles", row)


@pytest.mark.parametrize("band", SAMPLE_SIZES)
def test_rating_hard_puzzles(race, peer, public, tmp_path, band):
    every = [puzzle for puzzle, _ in held_out(public, band)]
    puzzles = [every[at] for at in np.linspace(0, len(every) - 1, SAMPLE_SIZES[band], dtype=int)]
    lines = "".join(f"{puzzle}\n" for puzzle in puzzles)
    (tmp_path / "puzzles.txt").write_text(lines)

    def program(name, *arguments):
        command = [peer(name), *arguments]
        options = {"input": lines, "text": True, "capture_output": True, "cwd": tmp_path}
        return peer(name) and (lambda: subprocess.run(command, check=True, **options))

    contenders = {
        "fastpuzzle": lambda: classic_ratings(puzzles),
        "SKFR": program("skfr", "-ipuzzles"),
        "Forge": program("forge", "--allow-uniqueness"),
    }
    race(HARD, f"{band}.x", contenders, items=len(puzzles), rounds=1)


@pytest.mark.parametrize("name", ["kaggle", "unbiased", "top1465"])
def test_explaining_in_bulk(race, public, name):
    puzzles = sudoku.read(public / "sudoku" / f"{name}.txt")[: 200 if name == "top1465" else 5000]
    contenders = {
        "explain_many": lambda: sudoku.explain_many(puzzles, jobs=1).steps,
        "rate_many": lambda: sudoku.rate_many(puzzles, jobs=1),
        "with words": lambda: [*map(repr, sudoku.explain_many(puzzles, jobs=1))],
    }
    race("Explaining, a puzzle", name, contenders, items=len(puzzles), rounds=2)


@numba.njit
def my_pairs(masks, units):
    for unit in units:
        for first, cell in enumerate(unit):
            pair = masks[cell]
            rest = pair & (pair - 1)
            if rest == 0 or rest & (rest - 1):
                continue
            for twin in unit[first + 1 :]:
                if masks[twin] == pair:
                    for other in unit:
                        if other != cell and other != twin:
                            masks[other] &= ~pair


@pytest.mark.parametrize("name", ["unbiased", "top1465"])
def test_a_users_strategy(race, public, name):
    puzzles = sudoku.read(public / "sudoku" / f"{name}.txt")[:1465]

    def solving(*strategies):
        return lambda: sudoku.strategies(puzzles, [strategies]).rows[0].mean_seconds * len(puzzles)

    contenders = {"numba": solving("singles", my_pairs), "built in": solving("singles,naked-pair")}
    race("Solving with singles, naked pairs and guesses", name, contenders, items=len(puzzles))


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


def test_the_checker_confirms_the_chains_of_hard_puzzles(public):
    puzzles, units = sudoku.read(public / "sudoku" / "rated_hard.txt")[::25], reference.units_of(9)
    seen = set()
    for puzzle, explanation in zip(puzzles, sudoku.explain_many(puzzles, strategies="classic")):
        seen |= check_explanation(puzzle.ravel().tolist(), explanation.steps, units)
    assert {"nishio", "nested-chain", "nested-forcing-chain", "nested-dynamic-chain"} <= seen


def test_following_the_next_digit_finishes_hard_puzzles(public):
    puzzles = sudoku.read(public / "sudoku" / "top1465.txt")[:1000]
    grids = puzzles.copy()
    while not grids.all():
        hints = sudoku.explain_many(grids, next_digit=True)
        placed = hints.candidates[hints.candidates["role"] == 2]
        assert len(placed) == (grids == 0).any(axis=(1, 2)).sum()
        where = hints.steps["puzzle"][placed["step"]], placed["row"] - 1, placed["column"] - 1
        grids[where] = placed["digit"]
    assert (grids == sudoku.solve_many(puzzles).solutions).all()
