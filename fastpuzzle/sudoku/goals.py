"""How hard the generator's puzzles are to be: by level, by hardest strategy or by rating."""

import math
from itertools import pairwise
from typing import Any

import numpy as np

from fastpuzzle._native.kernel import U8, U32
from fastpuzzle.errors import LEVELS, PuzzleError, span
from fastpuzzle.sudoku.engine.strategies.driver import Engine
from fastpuzzle.sudoku.model import masks_of
from fastpuzzle.sudoku.reasoning import catalog
from fastpuzzle.sudoku.reasoning.catalog import PIPELINE, level_of, strategy_named, up_to
from fastpuzzle.sudoku.shape import Shape

# Ratings are in tenths.
RATINGS = {10, 12, 15, 17, 19, 20, 23, 25, 26, 28, 30, 32, 34, 36, 38, *range(40, 120)}
LEVEL_STARTS = (0, *(ceiling + 1 for ceiling in catalog.LEVEL_CEILINGS), 999)
LEVEL_BOUNDS = dict(zip(LEVELS, pairwise(LEVEL_STARTS)))
NEEDS_IN_REACH, HARDEST_IN_REACH = range(12, 90), 92
FORESTALLED = ("direct-claiming", "x-chain", "aligned-pair")


class Goal:
    """The ratings that are wanted, and the shortest pipeline that tells them from the others."""

    def __init__(self, level: str | None, needs: Any, rating: Any, small_and_plain: bool) -> None:
        self.start, self.stop = LEVEL_BOUNDS[level] if level else (0, LEVEL_STARTS[-1])
        self.needed, self.wording = needs is not None, [f"was {level}"] if level else []
        # A puzzle is expert as soon as the strategies of the other levels stall on it.
        self.must_finish = level != LEVELS[-1] or self.needed or rating is not None
        if self.needed:
            strategy = _needed(needs, level, small_and_plain)
            self.start, self.wording = max(self.start, strategy.tenths), [f"needed {strategy.name}"]
        if rating is not None:
            self._narrow(*span("rating", rating, float))
        ceiling = self.stop - 1 if self.must_finish else self.start - 1
        self.pipeline = PIPELINE[: PIPELINE.index(strategy) + 1] if self.needed else up_to(ceiling)

    def _narrow(self, least: float, most: float) -> None:
        self.wording.append(f"was rated {least}" + f" to {most}" * (most > least))
        self.start = max(self.start, math.ceil(least * 10 - 1e-6))
        self.stop = min(self.stop, math.floor(most * 10 + 1e-6) + 1)
        if not any(self.start <= tenths < self.stop for tenths in RATINGS):
            raise PuzzleError(f"no puzzle ever {' and '.join(self.wording)}")
        if self.start > HARDEST_IN_REACH:
            raise PuzzleError(f"ratings over {HARDEST_IN_REACH / 10} are too rare to generate")

    def fits(self, shape: Shape, puzzles: U8) -> np.ndarray:
        engine = Engine(shape, self.pipeline, rates=True, ceiling=self.stop - 1)
        ends = engine.run(masks_of(puzzles), np.ones(len(puzzles)))
        if not self.must_finish:
            return ~ends.solved | (ends.tenths >= self.start)
        fits = ends.solved & (ends.tenths >= self.start) & (ends.tenths < self.stop)
        return fits & (ends.stages == len(self.pipeline) - 1) if self.needed else fits

    def finishes(self, shape: Shape, masks: U32) -> bool:
        """Finishing a puzzle proves it unique, unless a strategy has assumed as much."""
        from fastpuzzle.sudoku.engine.general.driver import is_unique

        if not Engine(shape, self.pipeline).run(masks[None], np.ones(1)).solved[0]:
            return False
        return all(step.family != "uniqueness" for step in self.pipeline) or is_unique(shape, masks)


def _needed(name: Any, level: str | None, small_and_plain: bool) -> Any:
    strategy = strategy_named(name)
    name, its_level = strategy.name, level_of(strategy.tenths)
    if strategy.tenths < NEEDS_IN_REACH.start:
        raise PuzzleError(f"{name} is too easy to be what a puzzle needs")
    if level not in (None, its_level):
        raise PuzzleError(f"a puzzle that needs {name} is {its_level}, not {level}")
    if strategy.tenths not in NEEDS_IN_REACH:
        raise PuzzleError(f"puzzles that need {name} are too rare to generate")
    if small_and_plain and name in FORESTALLED:
        cause = "easier strategies get there first"
        raise PuzzleError(f"{name} is all but never the hardest step of a plain puzzle: {cause}")
    return strategy
