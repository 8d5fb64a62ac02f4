"""Rules about totals."""

from collections.abc import Iterable, Sequence
from itertools import combinations, groupby, pairwise

from fastpuzzle.errors import PuzzleError, whole_number
from fastpuzzle.sudoku.engine.general.model import Cell, Model, require_total
from fastpuzzle.sudoku.variants.rule import MOST_CELLS, Cells, Line, Rule, listed, name_of

__all__ = ["Arrow", "Cage", "RegionSumLine", "Sum", "Zipper"]

MOST_TO_COMPARE = 6  # stretches with equal totals; more are only compared in turn


class Cage(Rule, iss="Cage", fpuzzles="killercage"):
    """The total may be None. A cell that is named twice counts twice."""

    noun = "cage"
    meaning = "Digits in a dashed cage differ, and add up to the number in its corner."

    def __init__(self, total: int | None, cells: Cells) -> None:
        self.total = None if total is None else whole_number("a cage's total", total)
        super().__init__(cells)

    def add_to(self, model: Model) -> None:
        model.different(self.cells)
        if self.total is not None:
            if len(set(self.cells)) == (count := len(self.cells)):
                least = count * (count + 1) // 2
                require_total(self.total, least, count * (model.size + 1) - least)
            model.total(self.cells, self.total)

    def __str__(self) -> str:
        total = f" of {self.total}" if self.total else ""
        return f"the cage{total} at {name_of(self.cells[0])}"


class Sum(Rule, iss="Sum"):
    """Each digit counts times its weight."""

    noun = "sum"
    meaning = "Digits in a dotted cage add up to the number in its corner, and may repeat."

    def __init__(self, total: int, cells: Cells, weights: Iterable[int] | None = None) -> None:
        self.total = whole_number("a sum's total", total, -(10**9))
        super().__init__(cells)
        given = [1] * len(self.cells) if weights is None else listed("weights", weights)
        self.weights = tuple(whole_number("a weight", weight, -100, 100) for weight in given)
        if len(self.weights) != len(self.cells):
            raise PuzzleError(f"{self} has {len(self.cells)} cells and {len(self.weights)} weights")

    def add_to(self, model: Model) -> None:
        model.total(self.cells, self.total, self.weights)

    def __str__(self) -> str:
        return f"the sum of {self.total} at {name_of(self.cells[0])}"


class Arrow(Line, iss="Arrow", fpuzzles="arrow"):
    """The circle is the first cell. A `pill` of the first 2 or 3 is one number, row by row."""

    noun = "arrow"
    meaning = "Digits along an arrow add up to the number in its circle."

    def __init__(self, cells: Cells, pill: int = 1) -> None:
        self.pill = whole_number("pill", pill, most=3)
        found = self._read(cells, self.pill + 1, MOST_CELLS)
        self.cells = (*sorted(found[: self.pill]), *found[self.pill :])

    def add_to(self, model: Model) -> None:
        pill, shaft = self.cells[: self.pill], self.cells[self.pill :]
        model.equal_totals(shaft, pill, (100, 10, 1)[-self.pill :])


class Zipper(Line, iss="Zipper", fpuzzles="zipperline"):
    noun = "zipper line"
    meaning = (
        "On a lavender line, two digits equally far from the spot always have the same total. "
        "A digit on the spot is that total."
    )

    def add_to(self, model: Model) -> None:
        half = len(self.cells) // 2
        pairs = [*zip(self.cells[:half], reversed(self.cells))]
        if len(self.cells) % 2:
            for pair in pairs:
                model.equal_totals(pair, [self.cells[half]])
        else:
            _all_equal(model, pairs)


class RegionSumLine(Line, iss="RegionSumLine", fpuzzles="regionsumline"):
    noun = "region-sum line"
    meaning = "The thick borders cut a blue line into parts with equal totals."

    def add_to(self, model: Model) -> None:
        _all_equal(model, [[*cells] for _, cells in groupby(self.cells, model.boxes.get)])


def _all_equal(model: Model, stretches: Sequence[Sequence[Cell]]) -> None:
    few = len(stretches) <= MOST_TO_COMPARE
    for first, second in combinations(stretches, 2) if few else pairwise(stretches):
        model.equal_totals(first, second)
