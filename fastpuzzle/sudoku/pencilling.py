"""Pencil marks: the digits that the units leave a cell, or those that some solution has there."""

from collections.abc import Iterable, Iterator
from typing import Any, Unpack

import numpy as np

from fastpuzzle._native.kernel import U8, U32
from fastpuzzle._run.deadline import Deadline
from fastpuzzle._run.scheduling import Effort
from fastpuzzle.errors import flag
from fastpuzzle.sudoku.grids import as_one
from fastpuzzle.sudoku.model import Batch
from fastpuzzle.sudoku.searching import Search, search_chunk
from fastpuzzle.sudoku.shape import Shape
from fastpuzzle.sudoku.streaming import Columns, failing, gathered, streamed


def candidates(
    puzzle: Any, *, true: bool = False, shape: Shape | None = None, timeout: float | None = None
) -> U32:
    """For each cell, a mask of the digits that its units leave it: bit d - 1 is digit d.

    With `true`, only digits that occur in some solution are left: none, if there is no solution.
    """
    return candidates_many(as_one(puzzle, shape), true=true, timeout=timeout, jobs=1)[0]


def candidates_many(
    puzzles: Any, *, true: bool = False, shape: Shape | None = None, **effort: Unpack[Effort]
) -> U32:
    """The masks of each puzzle, as one array."""
    stream = candidates_batches([puzzles], true=true, shape=shape, **effort)
    return gathered(stream, "candidates", np.uint32)


def candidates_batches(
    batches: Iterable[Any], *, true: bool = False, shape: Shape | None = None, **effort: Any
) -> Iterator[Columns]:
    """The same for a stream."""
    job = true_candidates if flag("true", true) else _left_by_units
    return streamed(job, batches, shape, first=512, most=4096, **effort)


def _left_by_units(batch: Batch, timeout: float | None) -> Columns:
    from fastpuzzle.sudoku.engine.strategies.driver import Engine
    from fastpuzzle.sudoku.reasoning.catalog import APPLY_VALUES

    rules = batch.rules
    units = Shape(rules.size, rules.diagonal, rules.regions) if rules.rules else rules
    ends = Engine(units, (APPLY_VALUES,)).run(batch.masks(), np.full(len(batch.grids), 2))
    return Columns(batch, {"candidates": ends.masks}, {})


def true_candidates(batch: Batch, timeout: float | None) -> Columns:
    """Cell by cell, ask for solutions with a digit there that none has had so far."""
    solutions, counts, timed_out = search_chunk(Search(2, timeout), batch)
    found, several = _bits(solutions), np.flatnonzero((counts > 1) & ~timed_out)
    masks = batch.masks().copy() if len(several) else found
    deadline = Deadline(timeout and timeout * max(len(several), 1))  # they are searched together
    for row, column in np.ndindex(found.shape[1:]) if len(several) else ():
        left, seen = masks[:, row, column], found[:, row, column]
        pending = several[~timed_out[several]]
        while len(pending := pending[(left[pending] & ~seen[pending]) != 0]):
            if deadline.passed():
                timed_out[pending] = True
                break
            trial = batch._replace(grids=batch.grids[pending], marks=masks[pending], errors={})
            trial.masks()[:, row, column] &= ~seen[pending]
            solutions, counts, timed_out[pending] = search_chunk(Search(1, timeout), trial)
            found[pending] |= _bits(solutions)
            pending = pending[counts > 0]
        left[:] = seen
    return Columns(batch, {"candidates": found}, failing(timed_out, "timeout"))


def _bits(grids: U8) -> U32:
    return np.asarray(np.left_shift(1, grids, dtype=np.uint32) >> 1)
