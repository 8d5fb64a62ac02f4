"""Explain puzzles step by step, in a player's words and as data."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, partial
from itertools import accumulate
from typing import TYPE_CHECKING, Any

import numpy as np

from fastpuzzle._run.deadline import seconds
from fastpuzzle.errors import PuzzleError, flag
from fastpuzzle.sudoku.engine.strategies.pipeline import ONE_DIGIT, ONE_STEP, TO_THE_END
from fastpuzzle.sudoku.grids import as_one, sound_batches
from fastpuzzle.sudoku.reasoning.catalog import UNRATED, Chosen, pipeline_of
from fastpuzzle.sudoku.reasoning.chunking import map_batches
from fastpuzzle.sudoku.reasoning.deducing import Deduced, batch_of_masks, grid_of, refuse_lateness
from fastpuzzle.sudoku.reasoning.walks import Step as Step, Walk
from fastpuzzle.sudoku.shape import Shape

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from fastpuzzle.render.scene import Scene
    from fastpuzzle.sudoku.batch import Batch
    from fastpuzzle.sudoku.reasoning.attempts import Start

STEP_COLUMNS = np.dtype([("puzzle", np.int64), ("strategy", np.int16), ("rating", np.float64)])
CANDIDATE_COLUMNS = np.dtype(
    [("step", np.int64), *((name, np.uint8) for name in ("role", "row", "column", "digit"))]
)


class Explanation(Deduced):
    """The steps, and the grid after them. Words and data are made when they are asked for."""

    def __init__(self, walk: Walk, record: int) -> None:
        super().__init__(walk.batch, record, walk.masks[record])
        self.unique = bool(walk.counts[record] == 1)
        self._walk, self._record = walk, record

    @cached_property
    def steps(self) -> list[Step]:
        return self._walk.data_of(self._record)

    def __repr__(self) -> str:
        return "\n".join(self._walk.texts_of(self._record))

    def picture(self, step: int) -> "Scene":
        """One of the steps, drawn on the grid before it. `.svg()` gives the text of a file."""
        return self._picture(self.steps[step], self._walk.steps_of(self._record)[step])

    def _picture(self, step: Step, number: int) -> "Scene":
        from fastpuzzle.sudoku.reasoning.step_picture import scene

        values, marks = (each.reshape(self.grid.shape) for each in self._walk.before(number))
        puzzle = self._walk.batch._replace(grids=self.puzzle[None])
        return scene(step, self._walk.proof(number), puzzle, grid_of(values), marks)


class _Advice(Explanation):
    """The same from a player's grid, with the steps that put that right in front."""

    def __init__(self, puzzle: "Batch", start: "Start", walk: Walk, extent: int) -> None:
        super().__init__(walk, 0)
        self.puzzle, self._start = puzzle.grids[0], start
        singles = start.singles if extent == TO_THE_END else start.singles[:1]
        self._first = (
            (start.mistakes or singles) if extent == ONE_STEP else start.mistakes + singles
        )
        if extent != TO_THE_END and (singles or (self._first and extent == ONE_STEP)):
            self.steps, self.masks = self._first, start.batch.masks()[0]
        else:
            self.steps = self._first + walk.data_of(0)

    def __repr__(self) -> str:
        return "\n".join(step.text for step in self.steps)

    def picture(self, step: int) -> "Scene":
        from fastpuzzle.sudoku.reasoning.step_picture import scene

        later = range(len(self.steps))[step] - len(self._first)
        if later >= 0:
            return self._picture(self.steps[step], later)
        puzzle = self._walk.batch._replace(grids=self.puzzle[None])
        return scene(self.steps[step], [], puzzle, self._start.digits, self._start.marks)


class Explanations(Sequence[Explanation | None]):
    """What `explain` gives for each puzzle, and all the steps as arrays.

    `steps` has the columns `puzzle`, `strategy` (a place in `strategies`) and `rating`.
    `candidates` has `step`, `role` (0 for the pattern, 1 removed, 2 placed), `row`, `column` and
    `digit`. The pattern of a forcing chain is here only what it assumes.
    """

    def __init__(self, walks: list[Walk], strategies: Iterable[str]) -> None:
        self._walks, self.strategies = walks, (*strategies, "backtracking")
        self._starts = [0, *accumulate(len(walk.counts) for walk in walks)]

    def __len__(self) -> int:
        return self._starts[-1]

    def __getitem__(self, index: Any) -> Any:
        place = range(len(self))[index]
        if isinstance(place, range):
            return [self[each] for each in place]
        part = bisect_right(self._starts, place) - 1
        walk, record = self._walks[part], place - self._starts[part]
        return Explanation(walk, record) if walk.counts[record] > 0 else None

    @cached_property
    def steps(self) -> np.ndarray:
        steps, start = np.empty(sum(len(walk.entries) for walk in self._walks), STEP_COLUMNS), 0
        for walk, first in zip(self._walks, self._starts):
            part = steps[start : start + len(walk.entries)]
            part["puzzle"], tenths = walk.entries["grid"] + np.int64(first), walk.entries["tenths"]
            part["rating"] = np.where((tenths > 0) & (tenths < UNRATED), tenths / 10, np.nan)
            part["strategy"] = walk.entries["stage"] % len(self.strategies)
            start += len(part)
        return steps

    @cached_property
    def candidates(self) -> np.ndarray:
        parts, first = [np.empty(0, CANDIDATE_COLUMNS)], 0
        for walk in self._walks:
            parts.append(walk.mentions.astype(CANDIDATE_COLUMNS))
            parts[-1]["step"] += first
            first += len(walk.entries)
        return np.concatenate(parts)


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
    extent, pipeline = _extent(hint, next_digit or attempt is not None), pipeline_of(strategies)
    if puzzle is None and marks is not None:
        if attempt is not None:
            raise PuzzleError("an attempt can be judged only beside its puzzle")
        puzzle, marks = batch_of_masks(marks), None
    batch, start = as_one(puzzle).under(shape), None
    if attempt is not None or marks is not None:
        from fastpuzzle.sudoku.reasoning.attempts import start_from

        start = start_from(batch, attempt, marks, timeout)
    walk = Walk(pipeline, extent, timeout, start.batch if start else batch)
    refuse_lateness(walk.counts)
    if not walk.counts[0]:
        return None
    return _Advice(batch, start, walk, extent) if start else Explanation(walk, 0)


def explain_many(
    puzzles: Any,
    *,
    hint: bool = False,
    next_digit: bool = False,
    strategies: Chosen | None = None,
    shape: Shape | None = None,
    timeout: float | None = None,
    jobs: int | None = None,
    executor: "Executor | None" = None,
) -> Explanations:
    """The steps of every puzzle. `timeout` is for each."""
    walks, done, batches = list[Walk](), 0, sound_batches(puzzles, shape)
    for walk in explain_batches(
        batches,
        hint=hint,
        next_digit=next_digit,
        strategies=strategies,
        timeout=timeout,
        jobs=jobs,
        executor=executor,
    ):
        walk.batch.refuse_errors()
        refuse_lateness(walk.counts, done)
        walks.append(walk)
        done += len(walk.counts)
    return Explanations(walks, (strategy.name for strategy in pipeline_of(strategies)))


def explain_batches(
    batches: Iterable[Any],
    *,
    hint: bool = False,
    next_digit: bool = False,
    strategies: Chosen | None = None,
    shape: Shape | None = None,
    timeout: float | None = None,
    jobs: int | None = None,
    executor: "Executor | None" = None,
) -> Iterator[Walk]:
    """`explain_many` for more puzzles than fit in memory. Nothing is raised for one puzzle."""
    seconds(timeout)
    work = partial(Walk, pipeline_of(strategies), _extent(hint, next_digit), timeout)
    return map_batches(work, batches, shape, jobs, executor)


def _extent(hint: Any, next_digit: Any) -> int:
    if flag("hint", hint):
        return ONE_STEP
    return ONE_DIGIT if flag("next_digit", next_digit) else TO_THE_END
