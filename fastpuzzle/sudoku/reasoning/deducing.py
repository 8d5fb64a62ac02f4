"""Apply chosen strategies, and only those, to puzzles or to arrays of candidates."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Any, Self, TypeVar, Unpack

import numpy as np

from fastpuzzle._native.kernel import I64, U8, U32
from fastpuzzle._run.scheduling import Effort
from fastpuzzle.errors import PuzzleError, excerpt
from fastpuzzle.sudoku import text
from fastpuzzle.sudoku.engine.strategies.driver import NO_SOLUTIONS, Engine, Pipeline
from fastpuzzle.sudoku.engine.strategies.pipeline import UNFINISHED, UNSOLVABLE
from fastpuzzle.sudoku.grids import as_one
from fastpuzzle.sudoku.model import Batch
from fastpuzzle.sudoku.reasoning.catalog import Chosen, pipeline_of
from fastpuzzle.sudoku.searching import Search, search_chunk
from fastpuzzle.sudoku.shape import Shape
from fastpuzzle.sudoku.sizes import BOXES
from fastpuzzle.sudoku.streaming import refusing, streamed

if TYPE_CHECKING:
    from fastpuzzle.render.scene import Scene

OUT_OF_TIME = -1  # in place of a count of solutions
LARGEST_CHUNK = 500

Found = TypeVar("Found")


class Deductions:
    """What a pipeline makes of each puzzle of a batch, on this thread.

    `counts` are of solutions: 0, 1, 2 for several, or OUT_OF_TIME. Where a count is above 0,
    `masks` has the candidates that are left. `how` is for the `Engine`.
    """

    def __init__(self, batch: Batch, pipeline: Pipeline, timeout: float | None, **how: Any) -> None:
        batch = refusing(batch, "a strategy")
        self.batch, self.puzzles, self.pipeline = batch, batch.grids, pipeline
        self.counts, solutions = count_to_two(batch, timeout)
        self.masks, self.results, self.log = Engine(batch.rules, pipeline, **how).run(
            batch.masks(), self.counts, timeout, solutions if "extent" in how else NO_SOLUTIONS
        )
        outcomes = self.results["outcome"].tolist()
        if UNSOLVABLE in outcomes:
            raise unsound(pipeline)
        if UNFINISHED in outcomes:
            self.counts[self.results["outcome"] == UNFINISHED] = OUT_OF_TIME

    def whole(self) -> Self:
        """Itself, or an error if a puzzle could not be read or ran out of time."""
        self.batch.refuse_errors()
        if OUT_OF_TIME in (counts := self.counts.tolist()):
            raise TimeoutError(f"{self.batch.place(counts.index(OUT_OF_TIME))}: out of time")
        return self

    def scene(self, record: int) -> "Scene":
        from fastpuzzle.sudoku.picture import scene

        batch, masks = self.batch, self.masks[record]
        return scene(grid_of(masks), self.puzzles[record], masks, batch.rules, batch.symbols)


class Deduced:
    """A grid as far as the strategies took it, and the candidates that they left."""

    def __init__(self, found: Deductions, record: int) -> None:
        self._found, self._record = found, record

    @property
    def puzzle(self) -> U8:
        return np.asarray(self._found.puzzles[self._record])

    @property
    def masks(self) -> U32:
        return np.asarray(self._found.masks[self._record])

    @property
    def grid(self) -> U8:
        return grid_of(self.masks)

    @property
    def solved(self) -> bool:
        return bool(self.grid.all())

    def __repr__(self) -> str:
        return text.drawn(self.grid, self._found.batch.symbols, self._found.batch.rules)

    def _repr_svg_(self) -> str:
        return self._found.scene(self._record).svg()


def deduce(
    puzzle: Any,
    strategies: Chosen | None = None,
    *,
    shape: Shape | None = None,
    timeout: float | None = None,
) -> Deduced | None:
    """Go as far as the strategies lead without a guess. None if there is no solution."""
    found = Deductions(as_one(puzzle, shape), pipeline_of(strategies), timeout).whole()
    return Deduced(found, 0) if found.counts[0] else None


def deduce_batches(
    batches: Iterable[Any],
    strategies: Chosen | None = None,
    *,
    shape: Shape | None = None,
    **effort: Unpack[Effort],
) -> Iterator[Deductions]:
    """`deduce` for many puzzles, such as those of `read_batches`. Nothing is raised for one."""
    return in_chunks(Deductions, batches, strategies, shape, **effort)


def in_chunks(
    work: Callable[..., Found],
    batches: Iterable[Any],
    strategies: Chosen | None,
    shape: Shape | None,
    **effort: Unpack[Effort],
) -> Iterator[Found]:
    """The results come in order, though not cut as the input was."""
    job = partial(work, pipeline=pipeline_of(strategies))
    return streamed(job, batches, shape, most=LARGEST_CHUNK, **effort)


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
    if UNFINISHED in ends.results["outcome"]:
        raise TimeoutError("out of time")
    return ends.masks.reshape(np.shape(masks))


def count_to_two(batch: Batch, timeout: float | None) -> tuple[I64, U8]:
    """0, 1, 2 for several, or OUT_OF_TIME; and the first solutions."""
    solutions, counts, timed_out = search_chunk(Search.checked(2, timeout), batch)
    counts[timed_out] = OUT_OF_TIME
    return counts, solutions


def unsound(pipeline: Pipeline) -> PuzzleError:
    names = " or ".join(strategy.name for strategy in pipeline if strategy.function)
    return PuzzleError(f"{names or 'a strategy'} removed a digit that the solution needs")


def grid_of(masks: U32) -> U8:
    """The digit of each cell that has one candidate, and 0 for the others."""
    return np.where(masks & masks - 1, 0, np.frexp(masks)[1]).astype(np.uint8)


def batch_of_masks(masks: Any) -> Batch:
    """A user's candidates, of shape (size, size), (size²,) or (n, size, size)."""
    if not isinstance(masks, np.ndarray) or masks.dtype.kind not in "iu":
        raise PuzzleError(f"masks must be a numpy array of whole numbers, not {excerpt(masks)}")
    for size in BOXES:
        if masks.shape in ((size, size), (size * size,)) or masks.shape[1:] == (size, size):
            if masks.size and not 0 <= int(masks.min()) <= int(masks.max()) < 1 << size:
                raise PuzzleError(f"a mask of a {size}×{size} grid is from 0 to {2**size - 1:,}")
            marks = np.ascontiguousarray(masks, np.uint32).reshape(-1, size, size)
            return Batch.of(grid_of(marks))._replace(marks=marks)
    raise PuzzleError(f"masks of shape {masks.shape} are no sudoku: expected (9, 9) or the like")
