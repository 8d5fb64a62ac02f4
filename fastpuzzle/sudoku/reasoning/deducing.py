"""Apply chosen strategies, and only those, to puzzles or to arrays of candidates."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from fastpuzzle._native.kernel import I64, U8, U32
from fastpuzzle._run.deadline import seconds
from fastpuzzle.errors import PuzzleError, excerpt
from fastpuzzle.sudoku import text
from fastpuzzle.sudoku.batch import Batch
from fastpuzzle.sudoku.engine.strategies.driver import NO_SOLUTIONS, Ends, Engine, Pipeline
from fastpuzzle.sudoku.engine.strategies.pipeline import UNFINISHED, UNSOLVABLE
from fastpuzzle.sudoku.grids import as_one
from fastpuzzle.sudoku.reasoning.catalog import Chosen, pipeline_of
from fastpuzzle.sudoku.reasoning.chunking import map_batches
from fastpuzzle.sudoku.searching import Search, search_chunk
from fastpuzzle.sudoku.shape import Shape
from fastpuzzle.sudoku.sizes import SIZES

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from fastpuzzle.render.scene import Scene

OUT_OF_TIME = -1  # in place of a count of solutions


class Deduced:
    """A grid as far as the strategies took it, and the candidates that they left."""

    def __init__(self, batch: Batch, record: int, masks: U32) -> None:
        self.puzzle, self.masks, self.shape = batch.grids[record], masks, batch.rules
        self._symbols = batch.symbols

    @property
    def grid(self) -> U8:
        return grid_of(self.masks)

    @property
    def solved(self) -> bool:
        return bool(self.grid.all())

    def __repr__(self) -> str:
        return text.drawn(self.grid, self._symbols, self.shape)

    def scene(self) -> "Scene":
        from fastpuzzle.sudoku.picture import scene

        return scene(self.grid, self.puzzle, self.masks, self.shape, self._symbols)

    def _repr_svg_(self) -> str:
        return self.scene().svg()


class Deductions(NamedTuple):
    """What the strategies made of each puzzle of a batch."""

    batch: Batch
    counts: I64  # of solutions: 0, 1, 2 for several, or OUT_OF_TIME
    masks: U32  # the candidates that are left, where the count is above 0

    def scene(self, record: int) -> "Scene":
        return Deduced(self.batch, record, self.masks[record]).scene()


def deduce(
    puzzle: Any,
    strategies: Chosen | None = None,
    *,
    shape: Shape | None = None,
    timeout: float | None = None,
) -> Deduced | None:
    """Go as far as the strategies lead without a guess. None if there is no solution."""
    found = _deduce_batch(pipeline_of(strategies), timeout, as_one(puzzle).under(shape))
    refuse_lateness(found.counts)
    return Deduced(found.batch, 0, found.masks[0]) if found.counts[0] else None


def deduce_batches(
    batches: Iterable[Any],
    strategies: Chosen | None = None,
    *,
    shape: Shape | None = None,
    timeout: float | None = None,
    jobs: int | None = None,
    executor: "Executor | None" = None,
) -> Iterator[Deductions]:
    """`deduce` for many puzzles, such as those of `read_batches`. Nothing is raised for one."""
    seconds(timeout)
    work = partial(_deduce_batch, pipeline_of(strategies), timeout)
    return map_batches(work, batches, shape, jobs, executor)


def _deduce_batch(pipeline: Pipeline, timeout: float | None, batch: Batch) -> Deductions:
    counts, ends = run_on(batch, Engine(batch.rules, pipeline), timeout)
    return Deductions(batch, counts, ends.masks)


def apply_strategy(
    strategy: Chosen, masks: Any, *, shape: Shape | None = None, timeout: float | None = None
) -> U32:
    """The masks once the strategy finds no more. A cell with one candidate counts as filled."""
    batch, pipeline = batch_of_masks(masks).under(shape), pipeline_of(strategy)
    batch.rules.refuse_rules("a strategy")
    unique = np.zeros(len(batch.grids), bool)
    if any(each.needs_one_solution for each in pipeline):
        unique = count_to_two(batch, timeout)[0] == 1
    ends = Engine(batch.rules, pipeline).run(batch.masks(), 2 - unique, timeout)
    if (ends.outcomes == UNFINISHED).any():
        raise TimeoutError("out of time")
    return ends.masks.reshape(np.shape(masks))


def count_to_two(batch: Batch, timeout: float | None) -> tuple[I64, U8]:
    """0, 1, 2 for several, or OUT_OF_TIME; and the first solutions."""
    solutions, counts, timed_out = search_chunk(Search.checked(2, timeout), batch)
    counts[timed_out] = OUT_OF_TIME
    return counts, solutions


def run_on(batch: Batch, engine: Engine, timeout: float | None) -> tuple[I64, Ends]:
    """Each puzzle's count, and how it ended."""
    engine.shape.refuse_rules("a strategy")
    counts, solutions = count_to_two(batch, timeout)
    ends = engine.run(
        batch.masks(), counts, timeout, solutions if engine.explains else NO_SOLUTIONS
    )
    outcomes = ends.outcomes.tolist()
    refuse_unsound(engine.pipeline, UNSOLVABLE in outcomes)
    if UNFINISHED in outcomes:
        counts[ends.outcomes == UNFINISHED] = OUT_OF_TIME
    return counts, ends


def refuse_unsound(pipeline: Pipeline, lost_solution: Any) -> None:
    if lost_solution:
        names = " or ".join(strategy.name for strategy in pipeline if strategy.function)
        raise PuzzleError(f"{names or 'a strategy'} removed a digit that the solution needs")


def refuse_lateness(counts: I64, before: int | None = None) -> None:
    """`before` is how many puzzles came earlier, in a call that takes several."""
    if OUT_OF_TIME in (each := counts.tolist()):
        which = "" if before is None else f" on grid {before + each.index(OUT_OF_TIME) + 1}"
        raise TimeoutError(f"out of time{which}")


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
