"""Raise the score of a fill: clear the cells around a poor word, and fill them again."""

import random

import numpy as np

from fastpuzzle._native.kernel import I32, I64
from fastpuzzle._run.deadline import Deadline
from fastpuzzle.crossword.engine.board import FIRST_WORD, KIND, LIMIT, OPEN
from fastpuzzle.crossword.searching import Searcher
from fastpuzzle.words.lists import at_least

FREE_WORK = 100_000  # what every fill gets for each slot, in the kernel's units
MOVE_WORK = 100_000  # what a move costs outside the kernel
FIRST_BUDGET = 500_000  # for a move; it grows with each try at the same slot
MOST_BUDGET = 10_000_000
MOST_REACH = 12  # in cells from the slot


def improved(searcher: Searcher, row: I32, seed: int, seconds: float, deadline: Deadline) -> I32:
    """A little work always goes into this, the same on every machine, and then `seconds` more."""
    problem = searcher.problem
    words, firsts = row[len(problem.lanes) :], problem.board[problem.slots + FIRST_WORD]
    if (problem.library.scores[words] == problem.library.scores[firsts])[words >= 0].all():
        return row
    improver, free = Improver(searcher, row, seed), FREE_WORK * len(problem.slots)
    while improver.work < free and not deadline.passed() and improver.move():
        pass
    if seconds:
        end = Deadline(seconds)
        while not end.passed() and not deadline.passed() and improver.move():
            pass
    return improver.row


class Improver:
    def __init__(self, searcher: Searcher, row: I32, seed: int) -> None:
        self.searcher, self.problem = searcher, searcher.problem
        self.row, self.work, self.random = row.copy(), 0, random.Random(seed).random
        problem, cells = self.problem, len(self.problem.lanes)
        self.letters, self.words = self.row[:cells], self.row[cells:]
        self.firsts = problem.board[problem.slots + FIRST_WORD]
        self.limits = problem.board[problem.slots + LIMIT]
        self.chosen = problem.board[problem.slots + KIND] == OPEN
        self.best = problem.library.scores[self.firsts].astype(np.int64)
        self.tries = np.zeros(len(problem.slots), np.int64)

    def move(self) -> bool:
        """Try for a better word in one slot. False if every slot has the best there is."""
        scores = self.problem.library.scores[self.words].astype(np.int64)
        wishes = np.cumsum((self.best - scores) * self.chosen / (1 + self.tries) ** 2)
        if not wishes[-1]:
            return False
        slot = int(np.searchsorted(wishes, self.random() * wishes[-1], "right"))
        reach = 1 + int(self.random() * MOST_REACH)
        board, cleared = self.problem.board_around(slot, reach, self.letters)
        floors = np.full_like(scores, scores[slot] + 1)
        if self.random() < 0.5:  # half the time, the other words may stay as poor as this one
            floors = np.minimum(scores, scores[slot]) + (np.arange(len(scores)) == slot)
        self._demand(board, cleared, floors)
        self.tries[slot] += 1
        found = self._refill(board, min(FIRST_BUDGET * int(self.tries[slot]), MOST_BUDGET))
        if found is not None:
            words = np.where(cleared, found[len(self.letters) :], self.words)
            if self.problem.library.scores[words].sum() >= scores.sum():
                self.letters[:], self.words[:] = found[: len(self.letters)], words
        return True

    def _demand(self, board: I64, slots: np.ndarray, floors: I64) -> None:
        """Allow these slots only the words that reach their floors."""
        scores = self.problem.library.scores
        for slot in np.flatnonzero(slots).tolist():
            shelf = scores[self.firsts[slot] :][: self.limits[slot]]
            board[self.problem.slots[slot] + LIMIT] = at_least(shelf, int(floors[slot]))

    def _refill(self, board: I64, budget: int) -> I32 | None:
        searcher, rows = self.searcher, self.searcher.rows(1)
        searcher.state.weights[:] = 0
        searcher.begin(board, int(self.random() * 2**53))
        found = searcher.run(1, rows, budget)
        self.work += searcher.work + MOVE_WORK
        return rows[0] if found else None
