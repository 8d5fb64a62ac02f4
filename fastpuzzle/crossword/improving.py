"""Raise the score of a fill: clear the cells around a poor word, and fill them again."""

import contextlib
import functools
import random

import numpy as np

from fastpuzzle._native.kernel import I32
from fastpuzzle._run.deadline import Deadline
from fastpuzzle.crossword.engine.board import OPEN
from fastpuzzle.crossword.engine.filler import Filler
from fastpuzzle.crossword.engine.problem import Problem
from fastpuzzle.crossword.screening import Screen
from fastpuzzle.words.lists import at_least

FREE_WORK = 100_000  # what every fill gets for each slot, in the kernel's units
MOVE_WORK = 100_000  # what a move costs outside the kernel
FIRST_BUDGET = 500_000  # for a move; it grows with each try at the same slot
MOST_BUDGET = 10_000_000
MOST_REACH = 12  # in cells from the slot


def is_perfect(problem: Problem, row: I32) -> bool:
    """Whether each word of a fill has the best score of its length."""
    scores, words = problem.index.scores, problem.words(row)
    return bool((scores[words] == scores[problem.slots["first_word"]])[words >= 0].all())


def improved(
    filler: Filler, screen: Screen, row: I32, seed: int, seconds: float, deadline: Deadline
) -> I32:
    """A little work always goes into this, the same on every machine, and then `seconds` more."""
    if is_perfect(filler.problem, row):
        return row
    improver = Improver(filler, screen, row, seed, deadline)
    with contextlib.suppress(TimeoutError):
        end = filler.work + FREE_WORK * len(filler.problem.slots)
        while filler.work < end and improver.move():
            filler.work += MOVE_WORK
        extra = Deadline(seconds or None)
        while seconds and not extra.passed() and improver.move():
            pass
    return improver.row


class Improver:
    def __init__(
        self, filler: Filler, screen: Screen, row: I32, seed: int, deadline: Deadline
    ) -> None:
        self.filler, self.screen, self.problem, self.deadline = (
            filler,
            screen,
            filler.problem,
            deadline,
        )
        self.row, self.random = row, random.Random(seed).random
        self.clashes = screen.clashes(row).keys()  # which a move may keep, but not add to
        self.scores, self.firsts = self.problem.index.scores, self.problem.slots["first_word"]
        self.best = self.scores[self.firsts].astype(np.int64)
        scores = self.scores
        self._reaching = functools.cache(
            lambda at, size, floor: at_least(scores[at:][:size], floor)
        )
        self.tries = np.zeros(len(self.firsts), np.int64)

    def move(self) -> bool:
        """Try for a better word in one slot. False if every slot has the best there is."""
        problem, words = self.problem, self.problem.words(self.row)
        scores = self.scores[words].astype(np.int64)
        wishes = np.cumsum((self.best - scores) * (words >= 0) / (1 + self.tries) ** 2)
        if not wishes[-1]:
            return False
        slot = int(np.searchsorted(wishes, self.random() * wishes[-1], "right"))
        start = problem.start_around(slot, 1 + int(self.random() * MOST_REACH), self.row)
        cleared, limits = start.kinds == OPEN, start.limits.copy()
        floors = np.full_like(scores, scores[slot] + 1)
        if self.random() < 0.5:  # half the time, the other words may stay as poor as this one
            floors = np.minimum(scores, scores[slot]) + (np.arange(len(scores)) == slot)
        wanted = (column[cleared].tolist() for column in (self.firsts, limits, floors))
        limits[cleared] = list(map(self._reaching, *wanted))
        self.tries[slot] += 1
        self.filler.forget()
        self.filler.begin(start._replace(limits=limits), int(self.random() * 2**53))
        budget = min(FIRST_BUDGET * int(self.tries[slot]), MOST_BUDGET)
        for row in self.filler.find(self.deadline, budget):
            problem.words(row)[~cleared] = words[~cleared]
            no_worse = self.scores[problem.words(row)].sum() >= scores.sum()
            if no_worse and (clashes := self.screen.clashes(row).keys()) <= self.clashes:
                self.row, self.clashes = row, clashes
        return True
