"""Say whether a sudoku is a proper one."""

from typing import Any

from fastpuzzle._run.scheduling import Executor
from fastpuzzle.sudoku.clashes import VERDICTS, diagnoses
from fastpuzzle.sudoku.grids import as_batches, as_one
from fastpuzzle.sudoku.shape import Shape
from fastpuzzle.sudoku.solving import count, solve_batch, solve_batches


def check(puzzle: Any, *, shape: Shape | None = None, timeout: float | None = None) -> str:
    """`unique`, `multiple`, `unsolvable`, or `invalid: ` and the clash."""
    if found := count(puzzle, limit=2, shape=shape, timeout=timeout):
        return VERDICTS[found]
    batch = as_one(puzzle, shape)
    return diagnoses(batch.grids, batch.rules, batch.symbols)[0]


def check_many(
    puzzles: Any,
    *,
    shape: Shape | None = None,
    timeout: float | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
) -> list[str]:
    """The verdict of `check` on each puzzle, or `error: ` and why it cannot be read."""
    batches = as_batches(puzzles, shape)
    if len(batches) == 1:
        return solve_batch(batches[0], 2, timeout, jobs, executor).in_time().verdicts()
    parts = solve_batches(batches, limit=2, timeout=timeout, jobs=jobs, executor=executor)
    return [verdict for part in parts for verdict in part.in_time().verdicts()]
