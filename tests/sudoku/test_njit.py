"""The solver inside a user's numba function."""

import runpy

import numpy as np
import pytest

from fastpuzzle import PuzzleError
from tests.conftest import ROOT


def test_the_example(capsys, monkeypatch):
    monkeypatch.chdir(ROOT)
    runpy.run_path("docs/examples/numba_loop.py")
    assert capsys.readouterr().out == "0 81\n"


def test_many_at_once(grids, solved):
    from fastpuzzle.sudoku import njit

    puzzles = grids.reshape(-1, 81).copy()
    solutions, counts = njit.solve_many(puzzles, 2)
    assert np.array_equal(solutions, solved) and set(counts) == {1}
    for bad, limit in (puzzles + 1, 1), (puzzles[:, :80].copy(), 1), (puzzles, 0):
        with pytest.raises(PuzzleError):
            njit.solve_many(bad, limit)
