"""A puzzle's rules as constraints. Each rule adds itself to a `Model` in a few calls."""

import functools
import math
from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from fastpuzzle._native.kernel import I64
from fastpuzzle.errors import PuzzleError
from fastpuzzle.sudoku.engine.general.automata import Layers
from fastpuzzle.sudoku.engine.general.constraints import AUTOMATON, GROUP, LARGEST_SUM, PAIR, SUM

Cell = tuple[int, int]  # row and column, from 1
Table = tuple[int, ...]  # for each digit of one cell, the mask of those that the other may hold

MOST_CONSTRAINTS, MOST_NUMBERS = 20_000, 20_000_000


class Impossible(PuzzleError):
    """No grid can keep a rule. The message has only the cause, and the model names the rule."""


class Model:
    """`rules` are all of the puzzle's rules, for those that depend on the others."""

    def __init__(self, size: int, regions: bytes, rules: Sequence[Any]) -> None:
        self.size, self.rules, self._regions = size, rules, regions
        self.constraints, self.numbers = array("i"), array("i")
        self.units: list[list[int]] = []  # those that the rules add
        self.count = self.terms = self.most_states = 0  # constraints; cells in sums
        self._number_of = cell_numbers(size).__getitem__

    def add(self, rule: Any) -> None:
        try:
            rule.add_to(self)
        except Impossible as cause:
            raise PuzzleError(f"{rule} is impossible: {cause}") from None

    @functools.cached_property
    def boxes(self) -> dict[Cell, list[Cell]]:
        """For each cell, all those of its box or region."""
        if list(self._regions) == sorted(self._regions):  # they are only the rows
            raise Impossible("the grid has no boxes")
        return {cell: box for box in cells_by_label(self._regions).values() for cell in box}

    def different(self, cells: Sequence[Cell], sets: Sequence[int] = ()) -> None:
        """No digit repeats. With `sets`, which are masks, the digits are those of one of them."""
        cells = [*dict.fromkeys(cells)]
        if len(cells) > self.size:
            raise Impossible(f"it has {len(cells)} cells, and there are only {self.size} digits")
        if len(cells) == self.size and not sets:
            self.units.append([*map(self._number_of, cells)])
        else:
            self._add(GROUP, 0, cells, sets)

    def total(self, cells: Sequence[Cell], total: int, weights: Sequence[int] = ()) -> None:
        weights = weights or (1,) * len(cells)
        net, gross = sum(weights), sum(map(abs, weights))
        if self.size * gross > LARGEST_SUM:
            raise PuzzleError(f"the terms of a sum could add up to more than {LARGEST_SUM:,}")
        least = net - (gross - net) // 2 * (self.size - 1)  # the greatest digit where it takes away
        require_total(total, least, net * (self.size + 1) - least)
        self._add(SUM, total, cells, weights)

    def equal_totals(
        self, cells: Sequence[Cell], others: Sequence[Cell], weights: Sequence[int] = ()
    ) -> None:
        """The weights are those of the others."""
        against = [-weight for weight in weights] or [-1] * len(others)
        self._add(SUM, 0, [*cells, *others], [1] * len(cells) + against)

    def pairs(self, pairs: Iterable[Sequence[Cell]], table: Table) -> None:
        """The table holds for each pair. Along a line, one sweep carries news either way."""
        if not any(table):
            raise Impossible(f"no two digits up to {self.size} fit it")
        onward: dict[Cell, list[Cell]] = {}
        back = onward if (inverse := inverted(table)) == table else {}
        for first, second in pairs:
            onward.setdefault(first, [first]).append(second)
            back.setdefault(second, [second]).append(first)
        for cells in onward.values():
            self._add(PAIR, 0, cells, table)
        for cells in () if back is onward else reversed(back.values()):
            self._add(PAIR, 0, cells, inverse)

    def automaton(self, cells: Sequence[Cell], layers: Layers) -> None:
        if not layers.edges:
            raise Impossible(f"no digits up to {self.size} fit it")
        self._add(AUTOMATON, layers.states, cells, layers.edges)
        self.most_states = max(self.most_states, layers.states)

    def all_units(self, units: I64) -> I64:
        """The shape's units, and then those of the rules."""
        extra = sorted({tuple(sorted(unit)) for unit in self.units})
        return np.vstack([units, extra]) if extra else units

    def listed(self) -> Iterator[tuple[int, tuple[int, ...], tuple[int, ...]]]:
        """The kind, the cells and the data of each constraint."""
        numbers = tuple(self.numbers)
        for kind, _, start, middle, end in np.reshape(self.constraints, (-1, 5)).tolist():
            yield kind, numbers[start:middle], numbers[middle:end]
        for unit in self.units:
            yield GROUP, tuple(unit), ()

    def _add(self, kind: int, value: int, cells: Sequence[Cell], data: Sequence[int]) -> None:
        numbers, start, self.count = self.numbers, len(self.numbers), self.count + 1
        if self.count > MOST_CONSTRAINTS or start > MOST_NUMBERS:
            raise PuzzleError("the puzzle's rules are too many to search")
        self.terms += len(cells) * (kind == SUM)
        numbers.extend(map(self._number_of, cells))
        numbers.extend(data)
        self.constraints.extend((kind, value, start, start + len(cells), len(numbers)))


@functools.cache
def cell_numbers(size: int) -> dict[Cell, int]:
    """The cells of a grid, in order."""
    return {(cell // size + 1, cell % size + 1): cell for cell in range(size * size)}


def cells_by_label(labels: Iterable[Any]) -> dict[Any, list[Cell]]:
    """From a label for each cell of a grid, row by row."""
    labels, groups = list(labels), dict[Any, list[Cell]]()
    for label, cell in zip(labels, cell_numbers(math.isqrt(len(labels)))):
        groups.setdefault(label, []).append(cell)
    return groups


def require_total(total: int, least: int, most: int) -> None:
    if not least <= total <= most:
        raise Impossible(f"its total must be {least}" + f" to {most}" * (most > least))


def table_of(size: int, allows: Callable[[int, int], object]) -> Table:
    digits = range(1, size + 1)
    return tuple(sum(1 << b - 1 for b in digits if allows(a, b)) for a in digits)


@functools.lru_cache(256)
def inverted(table: Table) -> Table:
    """The same table, from the second cell to the first."""
    return table_of(len(table), lambda a, b: table[b - 1] >> a - 1 & 1)
