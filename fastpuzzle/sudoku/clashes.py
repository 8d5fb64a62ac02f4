"""Why a sudoku has no solution: where its givens clash, if they do."""

from functools import cache

import numpy as np

from fastpuzzle._native.kernel import I64, U8
from fastpuzzle._run.scheduling import ranges
from fastpuzzle.sudoku.shape import Shape, settle_shape
from fastpuzzle.sudoku.text.writing import cell_names

VERDICTS = ("unsolvable", "unique", "multiple")  # by the count of solutions, up to 2
GRIDS_A_PASS = 2048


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
    verdicts = [text for part in parts for text in map(verdict, *_clashes(part, rules.units))]
    for record, grid in enumerate(grids if rules.rules else ()):
        from fastpuzzle.sudoku.variants.checking import broken_rule

        if verdicts[record] == VERDICTS[0] and (cause := broken_rule(grid, rules)):
            verdicts[record] = f"invalid: {cause}"
    return verdicts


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
