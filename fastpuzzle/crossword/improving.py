"""Raise the score of a fill: clear the cells around a poor word, and fill them again."""

import contextlib
import functools
import random
from collections.abc import Iterator

import numpy as np

from fastpuzzle._native.kernel import I32, I64
from fastpuzzle._run.deadline import Deadline
from fastpuzzle.crossword.engine.board import NONE, OPEN
from fastpuzzle.crossword.engine.filler import Filler
from fastpuzzle.crossword.engine.problem import Problem
from fastpuzzle.words.lists import at_least

FREE_WORK = 100_000  # what every fill gets for each slot, in the kernel's units
MOVE_WORK = 100_000  # what a move costs outside the kernel
FIRST_BUDGET = 500_000  # for a move; it grows with each try at the same slot
MOST_BUDGET = 10_000_000
MOST_REACH = 12  # in cells from the slot


def improved(filler: Filler, row: I32, avoided: int, seed: int, seconds: float) -> I32:
    """A little work always goes into this, the same on every machine, and at least `seconds`."""
    best = row
    if _shortfalls(filler.problem, row).any():
        end, clock = filler.work + FREE_WORK * len(filler.problem.slots), Deadline(seconds or None)
        with contextlib.suppress(TimeoutError):
            for moves, best in enumerate(_moves(filler, row, avoided, random.Random(seed)), 1):  # noqa: B007
                if filler.work + moves * MOVE_WORK >= end and (not seconds or clock.passed()):
                    break
    return best


def _shortfalls(problem: Problem, row: I32) -> I64:
    """By slot, how much less its word scores than the best of that length."""
    scores, words = problem.index.scores, problem.words(row)
    lacks: I64 = (scores[problem.slots["group"]["first_word"]] - scores[words]) * (words != NONE)
    return lacks


def _moves(filler: Filler, row: I32, avoided: int, chance: random.Random) -> Iterator[I32]:
    """The best fill after each try for a better word in one slot."""
    problem = filler.problem
    reaching = functools.cache(lambda slot, floor: at_least(problem.groups[slot].scores, floor))
    tries = np.zeros(len(problem.slots), np.int64)
    while (wishes := np.cumsum(_shortfalls(problem, row) / (1 + tries) ** 2))[-1]:
        slot = int(wishes.searchsorted(chance.random() * wishes[-1], "right"))
        start = problem.start_around(slot, 1 + int(chance.random() * MOST_REACH), row)
        words, cleared = problem.words(row), np.flatnonzero(start.kinds == OPEN).tolist()
        scores, limits = problem.index.scores[words].tolist(), start.limits.copy()
        lenient = chance.random() < 0.5  # then the other words may stay as poor as this one
        for other in cleared:
            stays = lenient and other != slot
            limits[other] = reaching(
                other, min(scores[other], scores[slot]) if stays else scores[slot] + 1
            )
        tries[slot] += 1
        budget = min(FIRST_BUDGET * int(tries[slot]), MOST_BUDGET)
        filler.forget()
        filler.begin(int(chance.random() * 2**53), start._replace(limits=limits), avoided)
        if (found := filler.find(budget)) is not None:
            new = problem.words(found)
            new[:] = np.where(new == NONE, words, new)
            row = found if problem.index.scores[new].sum() >= sum(scores) else row
        yield row
