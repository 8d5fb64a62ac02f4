"""Apply chosen strategies, and only those, to puzzles or to arrays of candidates."""

from typing import Any

import numpy as np

from fastpuzzle._native.kernel import I64, U8, U32
from fastpuzzle.errors import PuzzleError, excerpt
from fastpuzzle.sudoku import text
from fastpuzzle.sudoku.batch import SIZES, Batch
from fastpuzzle.sudoku.engine.strategies.pipeline import UNFINISHED, UNSOLVABLE
from fastpuzzle.sudoku.grids import as_one
from fastpuzzle.sudoku.reasoning.catalog import Chosen, Ladder, ladder_of
from fastpuzzle.sudoku.reasoning.engine import Ends, Engine
from fastpuzzle.sudoku.searching import Search, search_chunk
from fastpuzzle.sudoku.shape import Shape, settle_shape

OUT_OF_TIME = -1  # in place of a count of solutions


class Deduced:
    """A grid as far as the strategies took it, and the candidates that they left."""

    def __init__(self, batch: Batch, masks: U32, shape: Shape) -> None:
        self.puzzle, self.masks, self.shape = batch.grids[0], masks, shape
        self._symbols = batch.symbols
        self.grid = grid_of(masks)
        self.solved = bool(self.grid.all())

    def __repr__(self) -> str:
        return text.drawn(self.grid, self._symbols, self.shape)

    def _repr_svg_(self) -> str:
        from fastpuzzle.sudoku.picture import svg

        return svg(self.grid, self.puzzle, self.masks, self.shape, self._symbols)


def deduce(
    puzzle: Any,
    strategies: Chosen | None = None,
    *,
    shape: Shape | None = None,
    timeout: float | None = None,
) -> Deduced | None:
    """Go as far as the strategies lead without a guess. None if there is no solution."""
    batch = as_one(puzzle)
    shape = settle_shape(shape, batch.size)
    [count], ends = deduce_batch(batch, shape, ladder_of(strategies), timeout)
    if count == OUT_OF_TIME:
        raise TimeoutError("out of time")
    return Deduced(batch, ends.masks[0], shape) if count else None


def candidates(puzzle: Any, *, shape: Shape | None = None) -> U32:
    """For each cell, a mask of the digits that its units leave it: bit d - 1 is digit d."""
    return apply_strategy("apply-values", as_one(puzzle).masks()[0], shape=shape)


def apply_strategy(
    strategy: Chosen, masks: Any, *, shape: Shape | None = None, timeout: float | None = None
) -> U32:
    """The masks once the strategy finds no more. A cell with one candidate counts as filled."""
    batch, ladder = batch_of_masks(masks), ladder_of(strategy)
    shape, unique = settle_shape(shape, batch.size), np.zeros(len(batch.grids), bool)
    if any(each.assumes_one_solution for each in ladder):
        unique = count_solutions(batch, shape, timeout) == 1
    ends = Engine(shape, ladder).run(batch.masks(), unique, timeout)
    if (ends.outcomes == UNFINISHED).any():
        raise TimeoutError("out of time")
    return ends.masks.reshape(np.shape(masks))


def count_solutions(batch: Batch, shape: Shape, timeout: float | None) -> I64:
    """0, 1, 2 for several, or OUT_OF_TIME. A record that could not be read has 0."""
    _, counts, timed_out = search_chunk(Search.checked(2, timeout), batch.under(shape))
    counts[timed_out] = OUT_OF_TIME
    for record in batch.errors:
        counts[record] = 0
    return counts


def deduce_batch(
    batch: Batch, shape: Shape, ladder: Ladder, timeout: float | None, *, rates: bool = False
) -> tuple[list[int], Ends]:
    """Each puzzle's count, and the ends of those whose count is 1 or, unless it rates, 2."""
    counts = count_solutions(batch, shape, timeout)
    wanted = (counts == 1 if rates else counts > 0).nonzero()[0]
    engine = Engine(shape, ladder, rates=rates)
    ends = engine.run(batch.masks()[wanted], counts[wanted] == 1, timeout)
    outcomes = ends.outcomes.tolist()
    refuse_unsound(ladder, UNSOLVABLE in outcomes)
    if UNFINISHED in outcomes:
        late = ends.outcomes == UNFINISHED
        counts[wanted[late]], ends = OUT_OF_TIME, Ends(*(part[~late] for part in ends))
    return counts.tolist(), ends


def refuse_unsound(ladder: Ladder, lost_solution: Any) -> None:
    if lost_solution:
        names = " or ".join(strategy.name for strategy in ladder if strategy.function)
        raise PuzzleError(f"{names or 'a strategy'} removed a digit that the solution needs")


def grid_of(masks: U32) -> U8:
    """The digit of each cell that has one candidate, and 0 for the others."""
    return np.where(masks & masks - 1, 0, np.frexp(masks)[1]).astype(np.uint8)


def batch_of_masks(masks: Any) -> Batch:
    """A user's candidates, of shape (size, size), (size²,) or (n, size, size)."""
    if not isinstance(masks, np.ndarray) or masks.dtype.kind not in "iu":
        raise PuzzleError(f"masks must be a numpy array of whole numbers, not {excerpt(masks)}")
    for size in SIZES:
        if masks.shape in ((size, size), (size * size,)) or masks.shape[1:] == (size, size):
            if masks.size and not 0 <= int(masks.min()) <= int(masks.max()) < 1 << size:
                raise PuzzleError(f"a mask of a {size}×{size} grid is from 0 to {2**size - 1:,}")
            marks = np.ascontiguousarray(masks, np.uint32).reshape(-1, size, size)
            return Batch(grid_of(marks), marks, np.arange(len(marks)) + 1, {}, "<masks>")
    raise PuzzleError(f"masks of shape {masks.shape} are no sudoku: expected (9, 9) or the like")
