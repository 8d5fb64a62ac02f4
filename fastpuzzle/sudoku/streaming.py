"""What the jobs on collections share: how their input is cut up, and the grids that they give."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np

from fastpuzzle._native.kernel import U8
from fastpuzzle._run.scheduling import ranges
from fastpuzzle.errors import PuzzleError
from fastpuzzle.sudoku.batch import Batch, masks_of
from fastpuzzle.sudoku.grids import each_batch, like
from fastpuzzle.sudoku.shape import Shape
from fastpuzzle.sudoku.sizes import require_one_size


class Changed(NamedTuple):
    """A new grid for each puzzle of a batch, except for its errors and its failures."""

    batch: Batch
    grids: U8
    failures: dict[int, str]  # `timeout`, or what `check` says of the puzzle

    def sound(self) -> U8:
        """The grids, or an error if a puzzle has none."""
        self.batch.refuse_errors()
        for record, verdict in sorted(self.failures.items()):
            error = TimeoutError if verdict == "timeout" else PuzzleError
            raise error(f"{self.batch.place(record)}: {verdict}")
        return self.grids

    def like(self, puzzle: Any) -> str | U8:
        """The one grid: a string if the puzzle was one."""
        [grid] = self.sound()
        return like(puzzle, grid, self.batch)


def chunks(
    batches: Iterable[Any], shape: Shape | None, classic: int, other: int | None = None
) -> Iterator[Batch | None]:
    """Batches of at most so many puzzles, by their rules. A `None` is passed on."""
    for batch in each_batch(batches, shape):
        size = other if batch and other and not batch.rules.classic else classic
        yield from map(batch.part, ranges(len(batch.grids), size)) if batch else [None]


def stacked(arrays: Iterable[np.ndarray], dtype: type = np.uint8) -> np.ndarray:
    parts = list(arrays) or [np.zeros((0, 9, 9), dtype)]
    require_one_size(part.shape[-1] for part in parts)
    return parts[0] if len(parts) == 1 else np.concatenate(parts)


def givens_only(batch: Batch, job: str, beyond: str = "") -> Batch:
    """The batch, with an error for each record that has what the job cannot handle."""
    rules = batch.rules.rules
    if beyond := str(rules[0]) if rules else beyond:
        errors = dict.fromkeys(range(len(batch.grids)), f"{job} cannot handle {beyond}")
    elif batch.marks is not None:
        marked = np.flatnonzero((batch.marks != masks_of(batch.grids)).any((1, 2))).tolist()
        errors = dict.fromkeys(marked, f"{job} cannot handle pencil marks")
    else:
        return batch
    return batch._replace(marks=None, errors=errors | batch.errors)
