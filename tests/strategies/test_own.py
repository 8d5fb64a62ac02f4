"""A user's own strategies: from the kernel, and on the command line."""

import numba
import numpy as np
import pytest

from fastpuzzle import PuzzleError, sudoku
from fastpuzzle.sudoku.engine.strategies import driver
from fastpuzzle.sudoku.reasoning.catalog import requested
from tests.strategies.samples import BY_STRATEGY

PUZZLE = BY_STRATEGY["naked-pair"]
MODULE = """
def pairs(masks, units):
    for unit in units:
        for cell in unit:
            pair = masks[cell]
            rest = pair & (pair - 1)
            if rest and not rest & (rest - 1) and (masks[unit] == pair).sum() == 2:
                for other in unit:
                    if masks[other] != pair:
                        masks[other] &= ~pair
"""
exec(MODULE)
in_place = numba.njit(pairs)  # noqa: F821


@numba.njit
def returning(masks, units):
    in_place(masks, units)
    return masks.astype(np.int64)


@numba.njit
def failing(masks, units):
    raise ValueError("not today")


@pytest.mark.parametrize("function", [in_place, returning])
def test_the_kernel_calls_a_numba_strategy_itself(function, monkeypatch):
    monkeypatch.delattr(driver, "advice")
    mine = sudoku.deduce(PUZZLE, ["hidden-single", function])
    assert (mine.masks == sudoku.deduce(PUZZLE, "hidden-single,naked-pair").masks).all()
    assert (mine.masks != sudoku.deduce(PUZZLE, "hidden-single").masks).any()


def test_what_a_numba_strategy_raises_reaches_the_caller():
    with pytest.raises(ValueError, match="not today"):
        sudoku.deduce(PUZZLE, [failing])


def test_the_command_line_loads_a_function(cli, tmp_path, monkeypatch):
    (tmp_path / "my_pairs.py").write_text(MODULE)
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend("")
    chosen = "singles,intersections,my_pairs:pairs"
    assert cli("sudoku", "rate", "--strategies", chosen, stdin=PUZZLE).lines == ["unrated pairs"]
    assert ": by pairs" in cli("sudoku", "explain", "--strategies", chosen, stdin=PUZZLE).out
    missing = cli("sudoku", "solve", "--strategies", "my_pairs:nothing", stdin=PUZZLE)
    assert missing.status == 2 and "cannot load my_pairs:nothing" in missing.err


def test_a_request_cannot_load_a_function():
    with pytest.raises(PuzzleError, match="cannot name a function"):
        requested("singles,math:floor", served=True)
    with pytest.raises(PuzzleError, match="no strategy is called"):
        sudoku.rate(PUZZLE, strategies="math:floor")
