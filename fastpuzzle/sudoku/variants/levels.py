"""A variant puzzle's level: the least reasoning that finishes it."""

import numpy as np

from fastpuzzle._native.kernel import U32
from fastpuzzle.errors import LEVELS
from fastpuzzle.sudoku.engine.general.sweeper.driver import Deducer
from fastpuzzle.sudoku.shape import Shape

# Whether a level uses locked candidates, and the cells in its longest sum of innies and outies.
REASONING = {"easy": (False, 1), "medium": (True, 3), "hard": (True, 5)}


class Reasoner:
    """Gets as far as a player of one level would."""

    def __init__(self, shape: Shape, level: str) -> None:
        self._deducer = Deducer(shape.model(), shape.units, *REASONING[level])
        self._tries_digits = level == "hard"

    def narrowed(self, masks: U32) -> U32:
        """The candidates that are left in each cell, row by row."""
        [masks] = self._deducer.settled(masks.reshape(1, -1))
        while self._tries_digits and self._refute_digits(masks):
            [masks] = self._deducer.settled(masks[None])
        return masks

    def finishes(self, masks: U32) -> bool:
        masks = self.narrowed(masks)
        return bool(masks.all()) and not len(open_cells(masks))

    def _refute_digits(self, masks: U32) -> bool:
        """Try both digits of each cell that has two, and strike those that end in a conflict."""
        higher = masks & masks - 1
        cells = np.flatnonzero((higher != 0) & (higher & higher - 1 == 0))
        cells, digits = np.tile(cells, 2), np.concatenate([higher[cells], (masks ^ higher)[cells]])
        trials = np.tile(masks, (len(cells), 1))
        trials[np.arange(len(cells)), cells] = digits
        refuted = ~self._deducer.settled(trials).any(axis=1)
        masks[cells[refuted]] &= ~digits[refuted]
        return bool(refuted.any())


def open_cells(masks: U32) -> np.ndarray:
    return np.flatnonzero(masks & masks - 1)


def level_of(shape: Shape, masks: U32) -> str:
    """For a puzzle with one solution."""
    return next((name for name in REASONING if Reasoner(shape, name).finishes(masks)), LEVELS[-1])
