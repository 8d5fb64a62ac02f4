"""Let a second search take turns with the first, on a puzzle that the first is slow to finish."""

import numpy as np

from fastpuzzle._native.kernel import I64
from fastpuzzle.crossmath.engine import rival
from fastpuzzle.crossmath.engine.board import BANK_SIZE, BOARD_PARTS, EQUATIONS, NUMBERS
from fastpuzzle.crossmath.engine.candidates import (
    POOL_SIZE,
    SEARCH_PARTS,
    SOLUTIONS,
    STRENGTH,
)
from fastpuzzle.crossmath.engine.odds import Beliefs
from fastpuzzle.crossmath.engine.reasoning import TRIALS
from fastpuzzle.crossmath.engine.tables import MOST_COLUMNS, MOST_RANKS, Tables
from fastpuzzle.crossmath.engine.verdicts import SOUND, UNFINISHED
from fastpuzzle.crossmath.workspace import Workspace

Arrays = tuple[I64, Tables, Beliefs, I64]

MOST_NUMBERS = 2_000
MOST_ROWS = 1 << 22
PLENTY = 100  # solutions: the first search counts them faster
HEAD_START = 2  # turns of the first search
STEPS_A_TURN = 1 << 22  # about as long as one of those


class Rival:
    """For the unfinished puzzle in one workspace."""

    def __init__(self, space: Workspace, limit: int) -> None:
        self._space, self._limit = space, limit
        self._arrays: Arrays | None = None
        self._verdict, self._turns = UNFINISHED, 0

    def finishes(self) -> bool:
        """Take a turn, if that can help. The result is left where the first search leaves it."""
        shared = self._space.memory
        state = shared[BOARD_PARTS * self._space.room :]
        suits = shared[BANK_SIZE] > 0 and shared[NUMBERS] <= MOST_NUMBERS
        self._turns += 1
        stuck = self._turns > HEAD_START and state[STRENGTH] == TRIALS and state[SOLUTIONS] < PLENTY
        if suits and stuck and state[POOL_SIZE] <= MOST_RANKS and self._verdict == UNFINISHED:
            self._arrays = self._arrays or self._allocate(state[POOL_SIZE])
            self._verdict = rival.take_turn(shared, *self._arrays, self._limit, STEPS_A_TURN)
        return self._verdict == SOUND

    def _allocate(self, ranks: int) -> Arrays:
        facts = self._space.memory
        numbers, equations, blanks = facts[NUMBERS], facts[EQUATIONS], facts[BANK_SIZE]
        sizes = MOST_COLUMNS * equations, equations, equations + 1, (blanks + 2) * equations
        return (
            np.empty(SEARCH_PARTS * (self._space.room + 64 * blanks), np.int64),
            Tables(*(np.empty(size, np.int64) for size in (*sizes, MOST_ROWS))),
            Beliefs(np.ones(2 * numbers * ranks), np.ones(ranks)),
            np.array([rival.NOT_STARTED], np.int64),
        )
