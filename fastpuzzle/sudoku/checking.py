"""Say whether a sudoku is a proper one, and if its givens clash, where."""

from functools import cache
from typing import TYPE_CHECKING, Any, cast

import numpy as np

from fastpuzzle._native.kernel import I64, U8
from fastpuzzle._run.scheduling import ranges
from fastpuzzle.sudoku.batch import Batch
from fastpuzzle.sudoku.grids import as_batch, as_one
from fastpuzzle.sudoku.shape import Shape, settle_shape
from fastpuzzle.sudoku.solving import count, solve_many
from fastpuzzle.sudoku.text.writing import cell_names

if TYPE_CHECKING:
    from concurrent.futures import Executor

VERDICTS = ("unsolvable", "unique", "multiple")  # by the count of solutions, up to 2
GRIDS_A_PASS = 2048


def check(puzzle: Any, *, shape: Shape | None = None, timeout: float | None = None) -> str:
    """`unique`, `multiple`, `unsolvable`, or `invalid: ` and the clash."""
    if found := count(puzzle, limit=2, shape=shape, timeout=timeout):
        return VERDICTS[found]
    batch = as_one(puzzle)
    return diagnoses(batch.grids, shape, batch.symbols)[0]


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
    return verdicts(batch, solved.counts, shape)


def verdicts(batch: Batch, counts: I64, shape: Shape | None) -> list[str]:
    """From each puzzle's count of solutions, up to 2."""
    words, unsolved = np.array(VERDICTS, object)[counts], counts == 0
    words[unsolved] = np.array(diagnoses(batch.grids[unsolved], shape, batch.symbols), object)
    return cast(list[str], words.tolist())


def diagnoses(grids: U8, shape: Shape | None, symbols: str | None) -> list[str]:
    """The verdict on each of some grids that have no solution."""
    rules = settle_shape(shape, grids.shape[-1])
    names, cell_name = cell_names(rules.size, symbols), cache(rules.cell_name)

    @cache
    def verdict(unit: int, digit: int, first: int, second: int) -> str:
        if not digit:
            return VERDICTS[0]
        cells = f"{cell_name(first)} and {cell_name(second)}"
        return f"invalid: two {names[digit]}s in {rules.unit_name(unit)}, at {cells}"

    parts = (grids[part.start : part.stop] for part in ranges(len(grids), GRIDS_A_PASS))
    return [text for part in parts for text in map(verdict, *_clashes(part, rules.units))]


def _clashes(grids: U8, units: I64) -> list[list[int]]:
    """Of each grid: the first unit with a repeat, its lowest such digit or 0, and two cells."""
    cells, each = grids.reshape(len(grids), -1), np.arange(len(grids))
    bits = np.left_shift(1, np.ascontiguousarray(cells.T), dtype=np.uint32)
    seen, twice = np.zeros((2, len(units), len(grids)), np.uint32)
    for members in units.T:
        here = bits[members]
        twice |= seen & here
        seen |= here
    unit = (twice > 1).argmax(axis=0)
    repeated = twice[unit, each] >> 1
    digit = np.frexp(repeated & -repeated)[1]
    holds = np.take_along_axis(cells, units[unit], axis=1) == digit[:, None]
    first = holds.argmax(axis=1)
    holds[each, first] = False
    found = unit, digit, units[unit, first], units[unit, holds.argmax(axis=1)]
    return [column.tolist() for column in found]
