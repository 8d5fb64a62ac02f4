"""Rules about the whole grid, and units beyond its rows, columns and regions."""

import functools
import operator
from collections.abc import Iterable

from fastpuzzle.errors import PuzzleError, excerpt, one_of, whole_number
from fastpuzzle.sudoku.engine.general.model import Cell, Model, cell_numbers
from fastpuzzle.sudoku.sizes import BOXES
from fastpuzzle.sudoku.variants.rule import Cells, Rule, moves_from, table
from fastpuzzle.sudoku.variants.rules.marks import BlackDot, WhiteDot, X, are_in_ratio

BESIDE = (0, 1), (1, 0)


class AntiKnight(Rule):
    """Cells a knight's move apart differ."""

    noun = "anti-knight rule"

    def add_to(self, model: Model) -> None:
        moves = (1, -2), (1, 2), (2, -1), (2, 1)
        model.pairs(_pairs(model.size, moves), table(model.size, operator.ne))


class AntiKing(Rule):
    """Cells that touch at a corner differ."""

    noun = "anti-king rule"

    def add_to(self, model: Model) -> None:
        model.pairs(_pairs(model.size, ((1, -1), (1, 1))), table(model.size, operator.ne))


class NonConsecutive(Rule):
    """Cells side by side never hold consecutive digits."""

    noun = "non-consecutive rule"

    def add_to(self, model: Model) -> None:
        model.pairs(_pairs(model.size, BESIDE), table(model.size, _earn_no_dot, (1,), ()))


class StrictKropki(Rule):
    """Cells side by side with no dot between them have none of these differences and ratios."""

    noun = "rule that all dots are given"

    def __init__(self, differences: Iterable[int] = (1,), ratios: Iterable[int] = (2,)) -> None:
        self.differences = _numbers("differences", differences)
        self.ratios = _numbers("ratios", ratios)

    def add_to(self, model: Model) -> None:
        undotted = table(model.size, _earn_no_dot, self.differences, self.ratios)
        model.pairs(_unmarked(model, WhiteDot, BlackDot), undotted)


class StrictXV(Rule):
    """Cells side by side with no X or V between them add up to neither 10 nor 5."""

    noun = "rule that every X and V is given"

    def add_to(self, model: Model) -> None:
        model.pairs(_unmarked(model, X), table(model.size, _earn_no_letter))


class Diagonal(Rule):
    """One long diagonal, `main` from the top left or `anti`, holds each digit once."""

    def __init__(self, which: str) -> None:
        self.which = one_of("which", which, ("main", "anti"))

    def line(self, size: int) -> list[Cell]:
        return [(row + 1, row + 1 if self.which == "main" else size - row) for row in range(size)]

    def add_to(self, model: Model) -> None:
        model.different(self.line(model.size))

    def __str__(self) -> str:
        return "the main diagonal" if self.which == "main" else "the anti-diagonal"


class Region(Rule):
    """No digit repeats in these cells, which are drawn shaded."""

    noun = "extra region"

    def __init__(self, cells: Cells) -> None:
        self.cells = self._read(cells)

    def add_to(self, model: Model) -> None:
        model.different(self.cells)

    def flaw(self, size: int) -> str | None:
        return f"it has more than {size} cells" if len(set(self.cells)) > size else None


class Windoku(Rule):
    """The windows, which are boxes set one cell in and one cell apart, hold each digit once."""

    noun = "windoku rule"

    @staticmethod
    def windows(size: int) -> list[list[Cell]]:
        downs, acrosses = (_runs(size, length) for length in BOXES[size])
        return [[(r, c) for r in rows for c in columns] for rows in downs for columns in acrosses]

    def add_to(self, model: Model) -> None:
        for window in self.windows(model.size):
            model.different(window)
        height, width = BOXES[model.size]
        if height == width:  # the lines between the windows make up units too
            frame = range(1, model.size + 1, width + 1)
            for run in *_runs(model.size, width), frame:
                model.different([(row, column) for row in run for column in frame])
                model.different([(row, column) for row in frame for column in run])

    def flaw(self, size: int) -> str | None:
        return f"a {size}×{size} grid has no boxes" if BOXES[size][0] == 1 else None


class DisjointGroups(Rule):
    """Cells at the same place in their boxes differ."""

    noun = "disjoint-groups rule"

    @staticmethod
    def groups(model: Model) -> list[tuple[Cell, ...]]:
        regions: dict[int, list[Cell]] = {}
        for cell in cell_numbers(model.size):
            regions.setdefault(model.region_of(cell), []).append(cell)
        return [*zip(*regions.values())]

    def add_to(self, model: Model) -> None:
        for cells in self.groups(model):
            model.different(cells)


@functools.cache
def _pairs(size: int, moves: tuple[tuple[int, int], ...]) -> list[tuple[Cell, Cell]]:
    return [(cell, other) for cell in cell_numbers(size) for other in moves_from(cell, moves, size)]


def _unmarked(model: Model, *marks: type[Rule]) -> list[tuple[Cell, Cell]]:
    marked = {tuple(sorted(rule.cells)) for rule in model.rules if isinstance(rule, marks)}
    return [pair for pair in _pairs(model.size, BESIDE) if pair not in marked]


def _earn_no_dot(a: int, b: int, differences: tuple[int, ...], ratios: tuple[int, ...]) -> bool:
    return abs(a - b) not in (0, *differences) and not any(are_in_ratio(a, b, r) for r in ratios)


def _earn_no_letter(a: int, b: int) -> bool:
    return a != b and a + b not in (5, 10)


def _numbers(name: str, numbers: Iterable[int]) -> tuple[int, ...]:
    if not isinstance(numbers, Iterable):
        raise PuzzleError(f"{name} must be a list of numbers, not {excerpt(numbers)}")
    return tuple(sorted({whole_number(f"each of the {name}", number) for number in numbers}))


def _runs(size: int, length: int) -> list[range]:
    return [range(first, first + length) for first in range(2, size - length + 1, length + 1)]
