"""The figures, from contenders whose times are made up."""

import csv

import numpy as np
import pytest

from fastpuzzle._compare.measuring import measure
from fastpuzzle._compare.table import Comparison
from fastpuzzle._compare.timing import Run

NAN = np.nan


def made_up(*turns, solved=True, in_bulk=False):
    def run(turn, places):
        seconds = np.array(turns[turn % len(turns)], float)[places]
        if in_bulk:
            seconds[:] = seconds.mean()
        right = np.broadcast_to(solved, 4)[places] & ~np.isnan(seconds)
        return Run(seconds, right, np.zeros(len(places), bool), in_bulk=in_bulk)

    return run


def compared(contenders, repeat=1, shuffled=False):
    measured = measure(contenders, 4, "line {}".format, repeat, shuffled)
    return Comparison(*measured, 4, "set", repeat, shuffled)


def test_rows_are_compared_on_the_same_puzzles_only():
    comparison = compared(
        {
            "whole": made_up([1, 1, 100, 100]),
            "cut": made_up([2, 4, NAN, NAN]),
            "bulk": made_up([3, 3, 300, 300], in_bulk=True),
            "none": made_up([NAN] * 4),
        }
    )
    shared = [row.shared and row.shared["mean_seconds"] for row in comparison.rows]
    assert (shared, comparison.shared) == ([1, 3, 3, None], 2)
    everything, common, _ = repr(comparison).split("\n\n")
    assert everything.splitlines()[2].split() == [
        "2",
        "cut",
        *"-----",
        *["cut", "off", "after", "2", "of", "4"],
    ]
    assert common.startswith("On the 2 puzzles") and "3,000,000" in common and "none" not in common
    lines = list(csv.DictReader(comparison.csv().splitlines()))
    assert [line["shared_mean_seconds"] for line in lines] == ["1.0", "3.0", "3.0", ""]


def test_repeats_take_turns_and_give_a_spread():
    order = []

    def noting(name, contender):
        return lambda *given: order.append(name) or contender(*given)

    noisy = made_up([1] * 4, [1] * 4, [4] * 4)
    contenders = {"a": noting("a", noisy), "b": noting("b", made_up([2] * 4))}
    a, b = compared(contenders, repeat=3).rows
    assert order == [*"ababab"]
    assert (a.mean_seconds, b.spread) == (1, 0) and a.spread == pytest.approx(3**0.5 / 2)
    assert compared(contenders, repeat=3, shuffled=True).rows[0].mean_seconds == 2


def test_to_miss_a_solution_that_another_row_finds_is_wrong():
    lazy = made_up([1] * 4, solved=[True, False, False, True])
    rows = compared(
        {"right": made_up([2] * 4, solved=[True, True, False, True]), "lazy": lazy}
    ).rows
    assert (rows[0].wrong, rows[0].shared["puzzles"]) == (0, 4)
    assert (rows[1].problem, rows[1].mean_seconds) == ("1 wrong, the first at line 1", None)
