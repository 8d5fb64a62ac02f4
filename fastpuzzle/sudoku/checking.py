"""Say whether a sudoku is a proper one, and if its givens clash, where."""

import functools
from typing import TYPE_CHECKING, Any

import numpy as np

from fastpuzzle._native.kernel import U8
from fastpuzzle.sudoku.grids import as_batch, as_one
from fastpuzzle.sudoku.shape import Shape, settle_shape
from fastpuzzle.sudoku.solving import count, solve_many
from fastpuzzle.sudoku.text.writing import cell_names

if TYPE_CHECKING:
    from concurrent.futures import Executor

VERDICTS = ("unsolvable", "unique", "multiple")  # by the count of solutions, up to 2


def check(puzzle: Any, *, shape: Shape | None = None, timeout: float | None = None) -> str:
    """`unique`, `multiple`, `unsolvable`, or `invalid: ` and the clash."""
    if found := count(puzzle, limit=2, shape=shape, timeout=timeout):
        return VERDICTS[found]
    batch = as_one(puzzle)
    return diagnosis(batch.grids[0], shape, batch.symbols)


def check_many(
    puzzles: Any,
    *,
    shape: Shape | None = None,
    timeout: float | None = None,
    jobs: int | None = None,
    executor: "Executor | None" = None,
) -> list[str]:
    """The verdict of `check` on each puzzle."""
    batch = as_batch(puzzles)
    solved = solve_many(batch, limit=2, shape=shape, timeout=timeout, jobs=jobs, executor=executor)
    verdicts: list[str] = np.array(VERDICTS, object)[solved.counts].tolist()
    for record in np.flatnonzero(solved.counts == 0):
        verdicts[record] = diagnosis(batch.grids[record], shape, batch.symbols)
    return verdicts


def diagnosis(grid: U8, shape: Shape | None, symbols: str | None) -> str:
    """The verdict on a grid that has no solution."""
    shape = settle_shape(shape, len(grid))
    units = _units(shape)
    digits = np.sort(grid.ravel()[units])
    repeats = (digits[:, 1:] == digits[:, :-1]) & (digits[:, 1:] != 0)
    if not repeats.any():
        return VERDICTS[0]
    unit, place = divmod(int(repeats.argmax()), shape.size - 1)
    digit = digits[unit, place]
    first, second, *_ = map(shape.cell_name, units[unit][grid.ravel()[units[unit]] == digit])
    name = cell_names(shape.size, symbols)[digit]
    return f"invalid: two {name}s in {shape.unit_name(unit)}, at {first} and {second}"


@functools.lru_cache(16)
def _units(shape: Shape) -> np.ndarray:
    return shape.units
