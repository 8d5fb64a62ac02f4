import pytest

from fastpuzzle import sudoku
from tests.conftest import ROOT


@pytest.fixture(scope="session")
def grids():
    """Fifty minimal puzzles."""
    puzzles = sudoku.read(ROOT / "data" / "euler.txt")
    puzzles.flags.writeable = False
    return puzzles


@pytest.fixture(scope="session")
def solved(grids):
    return sudoku.solve_many(grids).solutions
