"""Raise the score of a fill: clear the cells around a poor word, and fill them again."""

import contextlib
import random

import numpy as np

from fastpuzzle._native.kernel import I32
from fastpuzzle._run.deadline import Deadline
from fastpuzzle.crossword.engine.board import NONE
from fastpuzzle.crossword.engine.filler import Filler

FREE_WORK = 100_000  # what every fill gets for each slot, in the kernel's units
MOVE_WORK = 100_000  # what a move costs outside the kernel
FIRST_BUDGET = 500_000  # for a move; it grows with each try at the same slot
MOST_BUDGET = 10_000_000
MOST_REACH = 12  # in cells from the slot


def improved(
    filler: Filler, row: I32, avoided: int, seed: int, seconds: float = 0, effort: int = 1
) -> I32:
    """Some work always goes into this, the same on every machine, and at least `seconds`."""
    scores, area = filler.problem.index.lexicon.scores, filler.problem.area
    best = np.where(row[area:] == NONE, 0, scores[filler.board.slots["group"]["first_word"]])
    if (scores[row[area:]] == best).all():
        return row
    chance, tries = random.Random(seed), np.zeros(len(best), np.int64)
    end, clock = filler.work + effort * FREE_WORK * len(best), Deadline(seconds or None)
    with contextlib.suppress(TimeoutError):
        while filler.work < end or (seconds and not clock.passed()):
            own, end = scores[row[area:]], end - MOVE_WORK
            if not (wishes := np.cumsum((best - own) / (1 + tries) ** 2))[-1]:
                break
            slot = int(wishes.searchsorted(chance.random() * wishes[-1], "right"))
            start = filler.problem.cleared(row, slot, 1 + int(chance.random() * MOST_REACH))
            floors = np.full_like(own, own[slot] + 1)
            if chance.random() < 0.5:  # half the time, the other words may stay as poor as this one
                floors = np.minimum(own, own[slot]) + (np.arange(len(own)) == slot)
            tries[slot] += 1
            filler.forget()
            filler.begin(chance.getrandbits(53), avoided, start, floors)
            found = filler.find(min(FIRST_BUDGET * int(tries[slot]), MOST_BUDGET))
            if found is not None and scores[found[area:]].sum() >= own.sum():
                row = found
    return row
