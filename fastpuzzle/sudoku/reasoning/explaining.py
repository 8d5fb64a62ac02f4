"""Explain puzzles step by step, in a player's words and as data."""

from collections.abc import Iterable, Iterator
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, Unpack

import numpy as np

from fastpuzzle._run.scheduling import Effort
from fastpuzzle.errors import PuzzleError, flag
from fastpuzzle.sudoku.engine.strategies.logbook import Mention
from fastpuzzle.sudoku.engine.strategies.pipeline import ONE_DIGIT, ONE_STEP, TO_THE_END
from fastpuzzle.sudoku.grids import as_one, sound_batches
from fastpuzzle.sudoku.reasoning.catalog import UNRATED, Chosen, pipeline_of
from fastpuzzle.sudoku.reasoning.deducing import Deduced, batch_of_masks, in_chunks
from fastpuzzle.sudoku.reasoning.naming import Step as Step
from fastpuzzle.sudoku.reasoning.steps import Steps
from fastpuzzle.sudoku.shape import Shape

if TYPE_CHECKING:
    from fastpuzzle.render.scene import Scene

STEP_COLUMNS = np.dtype([("puzzle", np.int64), ("strategy", np.int16), ("rating", np.float64)])
RATINGS = np.r_[np.nan, np.arange(1, UNRATED) / 10, np.nan]  # by tenths


class Explanation(Deduced):
    """The steps, and the grid after them. Words and data are made when they are asked for."""

    _found: Steps

    @property
    def unique(self) -> bool:
        return bool(self._found.counts[self._record] == 1)

    @cached_property
    def steps(self) -> list[Step]:
        return self._found.data(self._record)

    def __repr__(self) -> str:
        return self._found.told(range(self._record, self._record + 1))[0]

    def picture(self, step: int) -> "Scene":
        """One of the steps, drawn on the grid before it. `.svg()` gives the text of a file."""
        return self._found.picture(self._record, range(len(self.steps))[step], self.steps[step])


class Explanations(list[Explanation | None]):
    """What `explain` gives for each puzzle, and all the steps as arrays.

    `steps` has the columns `puzzle`, `strategy` (a place in `strategies`) and `rating`.
    `candidates` has `step`, `role` (0 for the pattern, 1 removed, 2 placed), `row`, `column` and
    `digit`. The pattern of a forcing chain is here only what it assumes.
    """

    def __init__(self, parts: list[Steps]) -> None:
        self._parts = parts
        self.strategies = tuple(s.name for part in parts[:1] for s in part.strategies)
        for part in parts:
            counts = enumerate(part.counts.tolist())
            self += [Explanation(part, record) if count else None for record, count in counts]

    def __repr__(self) -> str:
        return f"<explanations of {len(self):,} puzzles>"

    @cached_property
    def steps(self) -> np.ndarray:
        steps = np.empty(sum(len(part.entries) for part in self._parts), STEP_COLUMNS)
        rest, first = steps, np.int64(0)
        for part in self._parts:
            own, rest = rest[: len(part.entries)], rest[len(part.entries) :]
            own["puzzle"], own["strategy"] = part.entries["grid"] + first, part.entries["stage"]
            own["rating"] = RATINGS.take(part.entries["tenths"])
            first += len(part.counts)
        return steps

    @cached_property
    def candidates(self) -> np.ndarray:
        arrays, first = [Mention.array(0)], 0
        for part in self._parts:
            arrays.append(part.mentions.copy())
            arrays[-1]["step"] += first
            first += len(part.entries)
        return np.concatenate(arrays)


def explain(
    puzzle: Any = None,
    *,
    marks: Any = None,
    attempt: Any = None,
    hint: bool = False,
    next_digit: bool = False,
    strategies: Chosen | None = None,
    shape: Shape | None = None,
    timeout: float | None = None,
) -> Explanation | None:
    """The deductions, or None if there is no solution.

    `hint` asks for only the next step, and `next_digit` for the steps up to the next digit.
    `attempt` is a player's grid: its mistakes come first, and then the steps to the next digit.
    `marks` are a player's pencil marks as masks, with the puzzle or in its place.
    """
    extent, pipeline = extent_of(hint, next_digit or attempt is not None), pipeline_of(strategies)
    if puzzle is None and marks is not None:
        if attempt is not None:
            raise PuzzleError("an attempt can be judged only beside its puzzle")
        puzzle, marks = batch_of_masks(marks), None
    batch = as_one(puzzle, shape)
    if attempt is None and marks is None:
        found = Steps(batch, pipeline, timeout, extent).whole()
    else:
        from fastpuzzle.sudoku.reasoning.attempts import Advice

        found = Advice(batch, pipeline, timeout, extent, attempt, marks).whole()
    return Explanation(found, 0) if found.counts[0] else None


def explain_many(
    puzzles: Any,
    *,
    hint: bool = False,
    next_digit: bool = False,
    strategies: Chosen | None = None,
    shape: Shape | None = None,
    **effort: Unpack[Effort],
) -> Explanations:
    """The steps of every puzzle."""
    work = partial(Steps, extent=extent_of(hint, next_digit))
    parts = in_chunks(work, sound_batches(puzzles, shape), strategies, None, **effort)
    return Explanations([part.whole() for part in parts])


def explain_batches(
    batches: Iterable[Any],
    *,
    hint: bool = False,
    next_digit: bool = False,
    strategies: Chosen | None = None,
    shape: Shape | None = None,
    **effort: Unpack[Effort],
) -> Iterator[Steps]:
    """`explain_many` for more puzzles than fit in memory. Nothing is raised for one puzzle."""
    work = partial(Steps, extent=extent_of(hint, next_digit))
    return in_chunks(work, batches, strategies, shape, **effort)


def extent_of(hint: Any, next_digit: Any) -> int:
    if flag("hint", hint):
        return ONE_STEP
    return ONE_DIGIT if flag("next_digit", next_digit) else TO_THE_END
