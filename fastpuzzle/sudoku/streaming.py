"""What the jobs on collections share.

Each job is one function from a batch and a timeout to `Columns`. A single call applies it to its
puzzle, the `_batches` form to a stream, and the `_many` form gathers that stream in one array.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from fastpuzzle._run.deadline import seconds
from fastpuzzle._run.scheduling import Executor, ranges
from fastpuzzle.errors import PuzzleError
from fastpuzzle.sudoku.chunking import Result, map_batches
from fastpuzzle.sudoku.grids import each_batch
from fastpuzzle.sudoku.model import Batch
from fastpuzzle.sudoku.shape import Shape
from fastpuzzle.sudoku.sizes import require_one_size


class Columns(NamedTuple):
    """Values for each puzzle of a batch, except for the batch's errors and the failures."""

    batch: Batch
    values: dict[str, Any]  # arrays or lists; grids are uint8, and pencil marks uint32
    failures: dict[int, str]  # `timeout`, or what `check` says of the puzzle

    def sound(self, name: str) -> Any:
        """A column, or an error if a puzzle has no value in it."""
        self.batch.refuse_errors()
        for record, verdict in sorted(self.failures.items()):
            error = TimeoutError if verdict == "timeout" else PuzzleError
            raise error(f"{self.batch.place(record)}: {verdict}")
        return self.values[name]


def streamed(
    job: Callable[..., Result],
    batches: Iterable[Any],
    shape: Shape | None = None,
    *,
    timeout: float | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    **chunk_sizes: int,
) -> Iterator[Result]:
    seconds(timeout)
    work = partial(job, timeout=timeout)
    return map_batches(work, each_batch(batches, shape), jobs, executor, **chunk_sizes)


def gathered(stream: Iterable[Columns], name: str, dtype: type = np.uint8) -> Any:
    parts = [results.sound(name) for results in stream] or [np.zeros((0, 9, 9), dtype)]
    require_one_size(part.shape[-1] for part in parts)
    return parts[0] if len(parts) == 1 else np.concatenate(parts)


def numbered(batches: Iterable[Batch | None]) -> Iterator[tuple[range, Batch] | None]:
    """Chunks for a quick job that needs the places of its puzzles in the whole stream."""
    first = 0
    for batch in batches:
        if batch is None:
            yield None
            continue
        for part in ranges(len(batch.grids), 16_384 if batch.rules.classic else 64):
            yield range(first + part.start, first + part.stop), batch.part(part)
        first += len(batch.grids)


def refusing(batch: Batch, job: str, *, units: bool = False, marks: bool = False) -> Batch:
    """With an error for each record that has a variant's rules or, if asked, units or marks."""
    shape = batch.rules
    if shape.rules or (units and (shape.jigsaw or shape.diagonal)):
        what = [*shape.rules, "a jigsaw grid" if shape.jigsaw else "a diagonal grid"][0]
        plain = batch._replace(shape=None, needs_regions=False)
        return plain.refused(f"{job} cannot handle {what}")
    pencilled = batch.pencilled() if marks else []
    return batch.refused(f"{job} cannot handle pencil marks", pencilled) if pencilled else batch


def failing(flags: np.ndarray, verdict: str) -> dict[int, str]:
    return dict.fromkeys(np.flatnonzero(flags).tolist(), verdict)
