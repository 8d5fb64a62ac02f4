"""Explain a puzzle step by step, in a player's words and as data."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from fastpuzzle._native.kernel import U8, U32
from fastpuzzle._run.deadline import Deadline
from fastpuzzle.errors import PuzzleError, flag
from fastpuzzle.sudoku.batch import Batch
from fastpuzzle.sudoku.engine.strategies import pipeline, steps as notes
from fastpuzzle.sudoku.engine.strategies.pipeline import ASKED, GRID, LAST_RUNG, LOADED, OUTCOME
from fastpuzzle.sudoku.grids import as_one
from fastpuzzle.sudoku.reasoning.catalog import APPLY_VALUES, Chosen, Ladder, Strategy, ladder_of
from fastpuzzle.sudoku.reasoning.deducing import Deduced, batch_of_masks, refuse_unsound
from fastpuzzle.sudoku.reasoning.engine import Engine
from fastpuzzle.sudoku.reasoning.wording import Finding, Patch, Wording, bits
from fastpuzzle.sudoku.searching import Search, search_chunk
from fastpuzzle.sudoku.shape import Shape, settle_shape

BACKTRACKING = Strategy("backtracking", "backtracking", 0, pipeline.BACKTRACKING)


class Candidate(NamedTuple):
    """Rows and columns count from 1."""

    row: int
    column: int
    digit: int


class Step(NamedTuple):
    strategy: str
    rating: float | None
    text: str
    placed: list[Candidate]
    removed: list[Candidate]
    pattern: list[Candidate]  # what the step rests on; for a chain, in its order

    def __str__(self) -> str:
        return self.text


class Explanation(Deduced):
    """The steps, and the grid after them."""

    def __init__(
        self, batch: Batch, masks: U32, shape: Shape, steps: list[Step], unique: bool
    ) -> None:
        super().__init__(batch, masks, shape)
        self.steps, self.unique = steps, unique

    def __repr__(self) -> str:
        return "\n".join(step.text for step in self.steps)


def explain(
    puzzle: Any = None,
    *,
    marks: Any = None,
    hint: bool = False,
    strategies: Chosen | None = None,
    shape: Shape | None = None,
    timeout: float | None = None,
) -> Explanation | None:
    """The deductions, or with `hint` only the next. None if there is no solution.

    `marks` are a player's pencil marks as masks, with the puzzle or in its place.
    """
    batch, deadline, hint = _start(puzzle, marks), Deadline(timeout), flag("hint", hint)
    shape, ladder = settle_shape(shape, batch.size), ladder_of(strategies)
    found = search_chunk(Search.checked(2, timeout), batch.under(shape))
    if found.timed_out[0]:
        raise TimeoutError("out of time")
    if not found.counts[0]:
        return None
    solution = found.solutions[0] if found.counts[0] == 1 else None
    walk, steps = _Walk(batch, shape, ladder, solution), []
    for step in walk.steps(deadline):
        steps.append(step)
        if hint:
            break
    return Explanation(batch, walk.masks, shape, steps, solution is not None)


def _start(puzzle: Any, marks: Any) -> Batch:
    if marks is None:
        return as_one(puzzle)
    pencilled = as_one(batch_of_masks(marks))
    if puzzle is None:
        return pencilled
    batch = as_one(puzzle)
    if batch.size != pencilled.size:
        raise PuzzleError("the marks and the puzzle differ in size")
    return batch._replace(
        marks=np.where(batch.grids, 0xFFFF_FFFF, pencilled.masks()) & batch.masks()
    )


class _Walk:
    """Takes one step at a time. `solution` is known only if there is just one."""

    def __init__(self, batch: Batch, shape: Shape, ladder: Ladder, solution: U8 | None) -> None:
        self.engine = Engine(shape, ladder or (APPLY_VALUES,), rates=True, one_at_a_time=True)
        self.job = self.engine.job(batch.masks(), np.array([solution is not None]))
        self.masks, self.solution = self.job.masks[0], solution
        self.before = self.masks.copy()
        self.wording = _wording(shape, batch.symbols)
        self.pencilled = batch.marks is not None

    def steps(self, deadline: Deadline) -> Iterator[Step]:
        """Applying values goes without saying, except on marks that a player has left stale."""
        job, tell_values = self.job, self.pencilled
        while not job.at[GRID]:
            deadline.check()
            if not job.at[ASKED]:
                self.before = self.masks.copy()
            self.engine.work(job, 1)
            refuse_unsound(self.engine.ladder, job.results[0, OUTCOME] == pipeline.UNSOLVABLE)
            strategy = self.engine.ladder[job.at[LAST_RUNG]] if job.at[LAST_RUNG] >= 0 else None
            if strategy and (strategy.function or (strategy is APPLY_VALUES and tell_values)):
                yield from self._changes(strategy)
            elif strategy and strategy is not APPLY_VALUES:
                yield self._noted(strategy)
            elif job.results[0, OUTCOME] == pipeline.STUCK and self.solution is not None:
                yield self._revealed(self.solution)
            tell_values = False

    def _noted(self, strategy: Strategy) -> Step:
        noted = self.engine.board.notes
        end = notes.PATCHES + noted[notes.PATCHES - 1]
        return self._own(_noted_step(self.wording, strategy, *noted[:end].tolist()))

    def _changes(self, strategy: Strategy) -> Iterator[Step]:
        lost = (self.before & ~self.masks).ravel().tolist()
        if struck := [Patch(0, [cell], bits(mask)) for cell, mask in enumerate(lost) if mask]:
            yield _step(self.wording, Finding(strategy, 0, [], struck, []), None)

    def _revealed(self, solution: U8) -> Step:
        """Take the digit of the cell with the fewest candidates from the search, and go on."""
        board, masks = self.engine.board, self.masks.ravel()
        blanks = np.flatnonzero(board.values == 0).tolist()
        cell = min(blanks, key=lambda blank: int(masks[blank]).bit_count())
        digit = int(solution.flat[cell]) - 1
        pipeline.reveal(board, cell, 1 << digit)
        masks[cell] = 1 << digit
        self.job.at[[GRID, LOADED]] = 0, 1
        self.job.results[0, OUTCOME] = pipeline.UNFINISHED
        finding = Finding(BACKTRACKING, 0, [], [], [Patch(0, [cell], [digit])])
        return _step(self.wording, finding, None)

    def _own(self, step: Step) -> Step:
        """A copy of a shared step, with only the candidates that this grid had in its pattern."""
        mask = self.before.item
        pattern = [c for c in step.pattern if mask(c.row - 1, c.column - 1) >> c.digit - 1 & 1]
        return Step(*step[:3], step.placed.copy(), step.removed.copy(), pattern)


_wording = lru_cache(16)(Wording)


@lru_cache(8192)  # most steps are singles, and the same ones come up in every puzzle
def _noted_step(wording: Wording, strategy: Strategy, *noted: int) -> Step:
    extra, form, _, *patches = noted
    roles: tuple[list[Patch], ...] = [], [], []
    for patch in patches:
        unit, positions = patch >> 50 & 127, bits(patch >> 25 & notes.FIELD)
        cells = wording.shape.units[unit, positions].tolist()
        roles[patch >> 57].append(Patch(unit, cells, bits(patch & notes.FIELD)))
    return _step(wording, Finding(strategy, form, *roles), (strategy.tenths + extra) / 10)


def _step(wording: Wording, finding: Finding, rating: float | None) -> Step:
    size = wording.shape.size
    placed, struck, shown = (
        [
            Candidate(c // size + 1, c % size + 1, d + 1)
            for p in role
            for c in p.cells
            for d in p.digits
        ]
        for role in (finding.placed, finding.struck, finding.shown)
    )
    text = wording.sentence(finding)
    return Step(finding.strategy.name, rating, text, placed, sorted(set(struck)), shown)
