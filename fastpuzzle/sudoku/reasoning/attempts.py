"""Explain from a player's grid: name its mistakes, and go on without them."""

from typing import TYPE_CHECKING, Any

import numpy as np

from fastpuzzle._io.columns import to_json
from fastpuzzle._native.bits import bits
from fastpuzzle._native.kernel import U8, U32
from fastpuzzle._run.deadline import Deadline
from fastpuzzle.errors import PuzzleError
from fastpuzzle.sudoku.engine.strategies.boards import borrowed
from fastpuzzle.sudoku.engine.strategies.driver import Pipeline
from fastpuzzle.sudoku.engine.strategies.pipeline import ONE_STEP, TO_THE_END
from fastpuzzle.sudoku.grids import as_one, one_or_error
from fastpuzzle.sudoku.model import Batch, masks_of
from fastpuzzle.sudoku.reasoning.catalog import BY_NAME
from fastpuzzle.sudoku.reasoning.deducing import OUT_OF_TIME, batch_of_masks, count_to_two, grid_of
from fastpuzzle.sudoku.reasoning.naming import Names, Step, names_for
from fastpuzzle.sudoku.reasoning.steps import Steps
from fastpuzzle.sudoku.reasoning.wording import REASONS

if TYPE_CHECKING:
    from fastpuzzle.render.scene import Scene

NAKED_SINGLE = BY_NAME["naked-single"]


class Advice(Steps):
    """For one puzzle. The steps that put the player's grid right come first.

    Without an attempt the puzzle's digits are the player's, and nothing is judged.
    """

    def __init__(
        self,
        batch: Batch,
        pipeline: Pipeline,
        timeout: float | None,
        extent: int,
        attempt: Any,
        marks: Any = None,
    ) -> None:
        givens, say = batch.grids[0], names_for(batch.rules, batch.symbols)
        digits, marked = _players_grid(batch, attempt, marks)
        masks = np.where(digits, masks_of(digits), masks_of(digits) if marked is None else marked)
        wrong = np.zeros_like(givens, bool) if attempt is None else _wrong(batch, masks, timeout)
        kept = np.where(wrong | (givens > 0), batch.masks()[0], masks & batch.masks()[0])[None]
        has_marks = marked is not None or batch.marks is not None
        start = batch._replace(grids=grid_of(kept), marks=kept if has_marks else None)
        super().__init__(start, pipeline, timeout, extent)

        mistakes = [_mistake(say, batch, digits, masks, c) for c in np.flatnonzero(wrong).tolist()]
        singles = _lone_marks(say, start, digits)
        if extent != TO_THE_END:
            singles = [] if mistakes and extent == ONE_STEP else singles[:1]
            if singles or (mistakes and extent == ONE_STEP):
                self.masks, self.firsts = kept, 0 * self.firsts
        self.puzzles, self._grid, self._first = batch.grids, (digits, masks), mistakes + singles

    def told(self, records: range, as_json: bool = False) -> list[str]:
        first = [to_json(step._asdict()) if as_json else step.text for step in self._first]
        joint = "," if as_json else "\n"
        return [joint.join(filter(None, first + super().told(records, as_json)))]

    def picture(self, record: int, place: int, step: Step) -> "Scene":
        from fastpuzzle.sudoku.reasoning.step_picture import scene

        if place >= len(self._first):
            return super().picture(record, place - len(self._first), step)
        return scene(step, (), self.batch, self.puzzles[0], *self._grid)


def _players_grid(puzzle: Batch, attempt: Any, marks: Any) -> tuple[U8, U32 | None]:
    """The digits, with the givens among them, and the marks if there are any."""
    played = puzzle if attempt is None else one_or_error(attempt, puzzle.size, puzzle.symbols)
    if attempt is not None and played.errors:
        raise PuzzleError(f"the attempt: {played.errors[0]}")
    pencilled = None if marks is None else as_one(batch_of_masks(marks))
    for name, grid in ("attempt", played), ("marks", pencilled):
        if grid and grid.size != puzzle.size:
            raise PuzzleError(f"the {name} and the puzzle differ in size")
    digits = played.grids[0]
    if attempt is not None and played.marks is not None:
        # Text cannot tell a digit from a lone mark, but a player clears a digit from its peers.
        pencilled = pencilled or played
        digits = digits * ((puzzle.grids[0] > 0) | ~_uncleared(puzzle, played.marks[0], digits))
    return np.where(digits, digits, puzzle.grids[0]), pencilled and pencilled.masks()[0]


def _uncleared(puzzle: Batch, masks: U32, digits: U8) -> Any:
    """Whether each cell has a candidate that also stands among the marks of a blank peer."""
    with borrowed(puzzle.rules) as board:
        theirs = board.peers[:, : masks.size] & (masks * (digits == 0)).ravel()
    return np.bitwise_or.reduce(theirs, axis=1).reshape(masks.shape) & masks > 0


def _wrong(puzzle: Batch, masks: U32, timeout: float | None) -> Any:
    """Whether each cell has lost every digit that a solution has there.

    Cells that each fit some solution may fit none together. Then the later one is wrong.
    """
    deadline = Deadline(timeout)
    [count], [solution] = count_to_two(puzzle, timeout)
    if count in (0, 1):
        return (masks & masks_of(solution) == 0) & (count == 1)
    kept, wrong = puzzle.masks()[0].copy(), np.zeros(masks.shape, bool)
    for cell in np.ndindex(masks.shape):
        before = kept[cell]
        kept[cell] &= masks[cell]
        if count == OUT_OF_TIME or deadline.passed():
            raise TimeoutError("out of time")
        if not kept[cell] & masks_of(solution)[cell]:
            [count], [other] = count_to_two(puzzle._replace(marks=kept[None]), timeout)
            if count:
                solution = other
            else:
                kept[cell], wrong[cell] = before, True
    return wrong


def _mistake(say: Names, puzzle: Batch, digits: U8, masks: U32, cell: int) -> Step:
    wrong, given, digit = f"{say.cell[cell]} is wrong", puzzle.grids.item(cell), digits.item(cell)
    written = [say.candidate(cell, each) for each in bits(masks.item(cell))]
    if not digit:
        return Step("mistake", None, f"{wrong}: its marks lack its digit", [], [], written)
    clashes = [
        (number, other)
        for number, unit in enumerate(puzzle.rules.units.tolist())
        for other in unit * (cell in unit)
        if other != cell and digits.item(other) == digit
    ]
    why, pattern = f"the puzzle cannot be finished with {say.a_digit[digit - 1]} there", []
    if given:
        why = f"the puzzle gives {say.a_digit[given - 1]} there"
    elif clashes:
        unit, other = clashes[0]
        why = f"{say.unit[unit]} already has {say.a_digit[digit - 1]}, in {say.cell[other]}"
        pattern = [say.candidate(other, digit - 1)]
    return Step("mistake", None, f"{wrong}: {why}", [], written, pattern)


def _lone_marks(say: Names, start: Batch, digits: U8) -> list[Step]:
    """Fill the cells that are down to one mark: first those that the player has not acted on."""
    cells, steps = np.flatnonzero(start.grids[0] * (digits == 0)).tolist(), []
    uncleared = _uncleared(start, start.masks()[0], start.grids[0]).ravel() if cells else []
    for cell in sorted(cells, key=lambda cell: not uncleared[cell]):
        digit = start.grids.item(cell) - 1
        words = f"{say.cell[cell]} is {say.digit[digit]}: {REASONS[NAKED_SINGLE.finder]}"
        placed = [say.candidate(cell, digit)]
        steps.append(Step(NAKED_SINGLE.name, NAKED_SINGLE.tenths / 10, words, placed, [], []))
    return steps
