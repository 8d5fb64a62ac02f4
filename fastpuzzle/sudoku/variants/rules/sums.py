"""Rules about totals."""

from collections.abc import Iterable, Sequence
from itertools import combinations, groupby, pairwise

from fastpuzzle.errors import PuzzleError, excerpt, whole_number
from fastpuzzle.sudoku.engine.general.constraints import LARGEST_SUM
from fastpuzzle.sudoku.engine.general.model import Cell, Model
from fastpuzzle.sudoku.variants.rule import Cells, Rule, name_of

MOST_TO_COMPARE = 6  # stretches with equal totals; more are only compared in turn


class Cage(Rule):
    """No digit repeats, and they add up to the total, if there is one."""

    noun = "cage"

    def __init__(self, total: int | None, cells: Cells) -> None:
        self.total = None if total is None else whole_number("a cage's total", total)
        self.cells = self._read(cells)

    def add_to(self, model: Model) -> None:
        model.different(self.cells)
        if self.total is not None:
            model.total(self.cells, self.total)

    def flaw(self, size: int) -> str | None:
        count = len(set(self.cells))
        if count > size:
            return f"{count} cells cannot hold different digits from 1 to {size}"
        if self.total is None:
            return None
        if count < len(self.cells):  # a cell that is named twice counts twice
            return out_of_range(self.total, len(self.cells), len(self.cells) * size)
        least = count * (count + 1) // 2
        return out_of_range(self.total, least, count * (size + 1) - least)

    def __str__(self) -> str:
        total = f" of {self.total}" if self.total else ""
        return f"the cage{total} at {name_of(self.cells[0])}"


class Sum(Rule):
    """The digits, each times its weight, add up to the total. They may repeat."""

    noun = "sum"

    def __init__(self, total: int, cells: Cells, weights: Iterable[int] | None = None) -> None:
        self.total = whole_number("a sum's total", total, -LARGEST_SUM, LARGEST_SUM)
        self.cells = self._read(cells)
        given = [1] * len(self.cells) if weights is None else weights
        if not isinstance(given, Iterable):
            raise PuzzleError(f"the weights of {self} must be a list, not {excerpt(given)}")
        self.weights = tuple(whole_number("a weight", weight, -100, 100) for weight in given)
        if len(self.weights) != len(self.cells):
            raise PuzzleError(f"{self} has {len(self.cells)} cells and {len(self.weights)} weights")

    def add_to(self, model: Model) -> None:
        model.total(self.cells, self.total, self.weights)

    def flaw(self, size: int) -> str | None:
        if size * sum(map(abs, self.weights)) > LARGEST_SUM:
            raise PuzzleError(f"the terms of {self} could add up to more than {LARGEST_SUM:,}")
        least = sum(min(weight, weight * size) for weight in self.weights)
        return out_of_range(self.total, least, sum(self.weights) * (size + 1) - least)

    def __str__(self) -> str:
        return f"the sum of {self.total} at {name_of(self.cells[0])}"


class Arrow(Rule):
    """The digits along the arrow add up to the first cell, which is its circle.

    With a `pill` of 2 or 3, so many cells at the start are read as one number, row by row.
    """

    noun = "arrow"

    def __init__(self, cells: Cells, pill: int = 1) -> None:
        self.pill = whole_number("pill", pill, most=3)
        found = self._read(cells, self.pill + 1)
        self.cells = (*sorted(found[: self.pill]), *found[self.pill :])

    def add_to(self, model: Model) -> None:
        places = (-100, -10, -1)[-self.pill :]
        model.total(self.cells, 0, places + (1,) * (len(self.cells) - self.pill))


class Zipper(Rule):
    """Cells as far from the middle have the same total, which a middle cell holds."""

    noun = "zipper line"

    def __init__(self, cells: Cells) -> None:
        self.cells = self._read(cells, 2)

    def add_to(self, model: Model) -> None:
        half = len(self.cells) // 2
        pairs = [*zip(self.cells[:half], reversed(self.cells))]
        if len(self.cells) % 2:
            for pair in pairs:
                model.equal_totals(pair, [self.cells[half]])
        else:
            _all_equal(model, pairs)


class RegionSumLine(Rule):
    """Each stretch of the line within one box or region has the same total."""

    noun = "region-sum line"

    def __init__(self, cells: Cells) -> None:
        self.cells = self._read(cells, 2)

    def add_to(self, model: Model) -> None:
        _all_equal(model, [[*cells] for _, cells in groupby(self.cells, model.region_of)])


def out_of_range(total: int, least: int, most: int) -> str | None:
    if least <= total <= most:
        return None
    return f"its total must be {least}" if least == most else f"its total must be {least} to {most}"


def _all_equal(model: Model, stretches: Sequence[Sequence[Cell]]) -> None:
    few = len(stretches) <= MOST_TO_COMPARE
    for first, second in combinations(stretches, 2) if few else pairwise(stretches):
        model.equal_totals(first, second)
