"""The figures, from contenders whose times are made up."""

import numpy as np
import pytest

from fastpuzzle._compare.measuring import WARM_UP, Failure, Run, first_turn, measure

NAN = np.nan


def made_up(*turns, in_bulk=False):
    def run(turn):
        seconds = np.array(turns[turn.number % len(turns)], float)
        return Run(seconds, ~np.isnan(seconds), in_bulk=in_bulk)

    return run


def compared(contenders, repeat=1, shuffled=False):
    return measure(contenders, first_turn(4, None, None), repeat, shuffled)


def test_rows_are_compared_on_the_same_puzzles_only():
    comparison = compared(
        {
            "whole": made_up([1, 1, 100, 100]),
            "cut": made_up([2, 4, NAN, NAN]),
            "bulk": made_up([150] * 4, in_bulk=True),
            "cut bulk": made_up([5, 5, NAN, NAN], in_bulk=True),
            "none": made_up([NAN] * 4),
        }
    )
    shared = [row.shared_mean_seconds for row in comparison.rows]
    assert (shared, comparison.shared) == ([1, 3, None, 5, None], 2)
    heading, _, cut, *_ = repr(comparison).splitlines()
    assert heading.endswith("mean µs on 2 shared")
    assert " ".join(cut.split()) == "2 cut - - - - - 3,000,000 cut off after 2 of 4"


def test_repeats_take_turns_and_give_a_spread():
    order = []

    def noting(name, contender):
        return lambda turn: (
            order.append(name.upper() if turn.cutoff == WARM_UP else name) or contender(turn)
        )

    noisy = made_up([1] * 4, [1] * 4, [4] * 4)
    contenders = {"a": noting("a", noisy), "b": noting("b", made_up([2] * 4))}
    a, b = compared(contenders, repeat=3).rows
    assert order == [*"AaBbabab"]
    assert (a.mean_seconds, b.spread) == (1, 0) and a.spread == pytest.approx(3**0.5 / 2)
    assert compared(contenders, repeat=3, shuffled=True).rows[0].mean_seconds == 2


def test_a_row_that_fails_in_a_later_repeat_gets_no_figures():
    def tiring(turn):
        if turn.number:
            raise Failure("it is tired")
        return made_up([1, NAN, NAN, NAN])(turn)

    right, tired = compared({"right": made_up([2] * 4), "tired": tiring}, repeat=3).rows
    assert (right.problem, right.shared_mean_seconds) == ("", 2)
    assert (tired.problem, tired.mean_seconds) == ("it is tired", None)
