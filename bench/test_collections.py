"""Minlex forms against a C++ minlexer, and the other jobs on collections against their yardsticks.

`--peer minlex=PATH` is a library with `minlex_many(grids, count, forms)`, on 81 digits a grid.
"""

import ctypes

import numpy as np
import pytest

from bench.processes import FASTPUZZLE, peak_megabytes, runner
from fastpuzzle import sudoku
from fastpuzzle.sudoku import text


@pytest.fixture(scope="module")
def made():
    puzzles = sudoku.generate_many(20_000, seed=2027)
    return puzzles, sudoku.solve_many(puzzles).solutions


@pytest.mark.parametrize("name", ["17clue", "unbiased", "hardest11plus", "kaggle", "full grids"])
def test_canon(race, peer, public, made, name):
    grids = made[1] if name == "full grids" else sudoku.read(public / "sudoku" / f"{name}.txt")
    grids = sudoku.shuffle_many(grids[:20_000], seed=2027)
    contenders = {"fastpuzzle": lambda: sudoku.canon_many(grids, jobs=1)}
    if peer("minlex"):
        library, forms = ctypes.CDLL(peer("minlex")), np.empty_like(grids)
        pointers = [ctypes.c_void_p(array.ctypes.data) for array in (grids, forms)]
        arguments = pointers[0], ctypes.c_size_t(len(grids)), pointers[1]
        contenders["minlex"] = lambda: library.minlex_many(*arguments)
    race("Minlex form", name, contenders, items=len(grids))
    assert not peer("minlex") or (forms == sudoku.canon_many(grids)).all()


@pytest.mark.parametrize("kind", ["correct", "wrong"])
def test_verify(race, made, kind):
    puzzles, solutions = (np.tile(grids, (25, 1, 1)) for grids in made)
    attempts = np.roll(solutions, kind == "wrong", axis=0)
    contenders = {
        "verify_many": lambda: sudoku.verify_many(puzzles, attempts, jobs=1),
        "copying both": lambda: (puzzles.copy(), attempts.copy()),
    }
    race("Verifying full attempts", kind, contenders, items=len(puzzles))


def test_easy_puzzles(race):
    contenders = {
        "easy, 36 givens": lambda: sudoku.generate_many(5000, level="easy", givens=36, jobs=1),
        "minimal": lambda: sudoku.generate_many(5000, jobs=1),
    }
    race("Generating for beginners", "a puzzle", contenders, items=5000)


def test_parquet(race, made, tmp_path):
    arrow, parquet = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")
    lines = text.lines(sudoku.shuffle_many(np.tile(made[0], (50, 1, 1)), seed=1))
    (tmp_path / "in.txt").write_bytes(lines)
    parquet.write_table(arrow.table({"puzzle": lines.decode().split()}), tmp_path / "in.parquet")
    solve = *FASTPUZZLE, "sudoku", "solve", "--jobs", 1
    contenders = {
        name: runner(*solve, tmp_path / f"in.{ending}", "-o", tmp_path / f"out.{ending}")
        for name, ending in (("Parquet", "parquet"), ("plain lines", "txt"))
    }
    race("Solving from file to file", "a million puzzles", contenders, rounds=3)


def test_memory_of_unique(report, made, tmp_path):
    """Random digits are taken out of full grids, so that nearly every line is a class."""
    rng = np.random.default_rng(2027)
    with open(tmp_path / "in.txt", "wb") as file:
        for _ in range(500):
            file.write(text.lines(made[1] * (rng.integers(0, 3, made[1].shape, np.uint8) == 0)))
    peak = peak_megabytes(*FASTPUZZLE, "sudoku", "canon", "--unique", tmp_path / "in.txt")
    report("Memory of `canon --unique`", "ten million classes", {"peak": f"{peak} MB"})
    (tmp_path / "in.txt").unlink()
