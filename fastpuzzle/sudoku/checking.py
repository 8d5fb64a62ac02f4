"""Say whether a sudoku is a proper one."""

from typing import TYPE_CHECKING, Any

from fastpuzzle.sudoku.clashes import VERDICTS, diagnoses
from fastpuzzle.sudoku.grids import as_batches, as_one
from fastpuzzle.sudoku.shape import Shape
from fastpuzzle.sudoku.solving import count, solve_batch

if TYPE_CHECKING:
    from concurrent.futures import Executor


def check(puzzle: Any, *, shape: Shape | None = None, timeout: float | None = None) -> str:
    """`unique`, `multiple`, `unsolvable`, or `invalid: ` and the clash."""
    if found := count(puzzle, limit=2, shape=shape, timeout=timeout):
        return VERDICTS[found]
    batch = as_one(puzzle).under(shape)
    return diagnoses(batch.grids, batch.rules, batch.symbols)[0]


def check_many(
    puzzles: Any,
    *,
    shape: Shape | None = None,
    timeout: float | None = None,
    jobs: int | None = None,
    executor: "Executor | None" = None,
) -> list[str]:
    """The verdict of `check` on each puzzle, or `error: ` and why it cannot be read."""
    verdicts = []
    for batch in as_batches(puzzles, shape):
        verdicts += solve_batch(batch, 2, timeout, jobs, executor).in_time().verdicts()
    return verdicts
