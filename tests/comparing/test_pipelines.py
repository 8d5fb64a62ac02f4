import csv
import sys

import numpy as np
import pytest

from fastpuzzle import PuzzleError, sudoku
from tests.conftest import ROOT
from tests.strategies.test_rating import BLANK, CLASH, X_WING

SAMPLE = ROOT / "data" / "euler.txt"


def my_hidden_single(masks, units):
    for unit in units:
        for digit in range(len(unit)):
            cells = unit[masks[unit] >> digit & 1 == 1]
            if len(cells) == 1:
                masks[cells] = 1 << digit


def test_the_default_rows():
    rows = sudoku.strategies(sudoku.generate_many(8, level="hard", seed=1), cutoff=None).rows
    assert [rows[0].pipeline, rows[-1].pipeline] == ["backtracking", "lane solver, in bulk"]
    ladders = rows[:-2]
    assert [row.no_guess for row in ladders] == sorted(row.no_guess for row in ladders)
    assert (rows[0].no_guess, ladders[-1].no_guess, ladders[-1].guesses) == (0, 1, 0)
    assert rows[0].guesses > 10 * rows[1].guesses > 10 * rows[3].guesses > 0
    assert all(0 < row.median_seconds <= row.worst_seconds for row in rows[:-1])
    assert not any(row.cut_off for row in rows)


def test_every_candidate_but_the_solutions_is_credited_once():
    [row] = sudoku.strategies(X_WING, "all").rows
    assert sum(row.eliminations.values()) == 8 * X_WING.count(".")
    assert row.eliminations["x-wing"] > 0


def test_a_users_strategy_does_what_the_built_in_one_does():
    puzzles = sudoku.read(SAMPLE)[:6]
    mine, theirs = sudoku.strategies(puzzles, [["naked-single", my_hidden_single], "singles"]).rows
    assert mine.pipeline == "naked-single,my_hidden_single"
    assert (mine.no_guess, mine.guesses) == (theirs.no_guess, theirs.guesses)
    assert mine.eliminations["my_hidden_single"] > 0
    steps = sudoku.explain(puzzles[0], strategies=["naked-single", my_hidden_single]).steps
    assert any(step.text.endswith(": by my_hidden_single") for step in steps)


def test_a_users_strategy_may_return_its_masks():
    def borrowed(masks, _):
        return sudoku.apply_strategy("hidden-single", masks)

    expected = sudoku.deduce(X_WING, "singles").masks
    assert (sudoku.deduce(X_WING, ["naked-single", borrowed]).masks == expected).all()


@pytest.mark.parametrize("verb", [sudoku.strategies, sudoku.deduce])
def test_a_wrong_strategy_is_named(verb):
    def reckless(masks, _):
        masks &= 255

    def shapeless(*_):
        return np.zeros(3)

    with pytest.raises(PuzzleError, match="reckless removed a digit that the solution needs"):
        verb(X_WING, [reckless])
    with pytest.raises(PuzzleError, match="shapeless must leave"):
        verb(X_WING, [shapeless])


def test_a_slow_pipeline_is_cut_off(cli):
    ran = cli("sudoku", "strategies", "--cutoff", 0.05, stdin=sudoku.generate(size=16, seed=1))
    assert ran.status == 0
    assert ran.lines[1].split()[:3] == ["1", "backtracking", "-"]
    assert ran.lines[1].endswith("cut off after 0 of 1")
    assert "learning search" in ran.out


def test_json_csv_and_bad_records(cli):
    words = "sudoku", "strategies", "--strategies", "singles", "--strategies", "all"
    puzzles = "\n".join([X_WING, X_WING[1:], CLASH, BLANK, X_WING])
    ran = cli(*words, "--json", stdin=puzzles)
    assert (ran.status, ran.err[:10]) == (2, "<stdin>:2:")
    assert [(row["puzzles"], row["no_guess"]) for row in ran.objects[1:]] == [(4, 0), (4, 0.5)]
    singles, everything = csv.DictReader(cli(*words, "--format", "csv", stdin=X_WING).lines)
    assert (singles["x-wing"], everything["no_guess"]) == ("", "1.0")


def test_the_plot(cli, tmp_path, monkeypatch):
    words = "sudoku", "strategies", SAMPLE, "--cutoff", 0.02, "--plot"
    assert cli(*words, tmp_path / "chart.png").status == 0
    assert (tmp_path / "chart.png").read_bytes().startswith(b"\x89PNG")
    assert "must be one of .png" in cli(*words, tmp_path / "chart.doc").err
    monkeypatch.setitem(sys.modules, "matplotlib.figure", None)
    assert "pip install" in cli(*words, tmp_path / "other.png").err


@pytest.mark.parametrize(
    "arguments", [{"puzzles": []}, {"pipelines": 3}, {"cutoff": "5"}, {"timeout": -1}]
)
def test_bad_arguments(arguments):
    with pytest.raises(PuzzleError):
        sudoku.strategies(**{"puzzles": X_WING} | arguments)


def test_pipelines_that_would_share_a_name_are_refused():
    with pytest.raises(PuzzleError, match="name them in a dict"):
        sudoku.strategies("." * 16, [lambda masks, units: None, lambda masks, units: masks])
