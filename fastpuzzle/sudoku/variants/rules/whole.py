"""Rules about the whole grid, and units beyond its rows, columns and regions."""

import functools
import operator
from collections.abc import Iterable

from fastpuzzle.errors import one_of, whole_number
from fastpuzzle.sudoku.engine.general.model import Cell, Impossible, Model, cell_numbers
from fastpuzzle.sudoku.sizes import BOXES
from fastpuzzle.sudoku.variants.rule import PairRule, Rule, listed, moves_from
from fastpuzzle.sudoku.variants.rules.marks import BlackDot, WhiteDot, X

__all__ = ["AntiKing", "AntiKnight", "NonConsecutive", "StrictKropki", "StrictXV"]
__all__ += ["Diagonal", "DisjointGroups", "Region", "Windoku"]

Moves = tuple[tuple[int, int], ...]


class GridRule(Rule):
    def __init__(self) -> None:
        """It takes no cells."""


class MoveRule(GridRule, PairRule):
    """A test on every two cells that are a move apart, unless a mark between them lifts it."""

    moves: Moves = (0, 1), (1, 0)
    lifted_by: tuple[type[Rule], ...] = ()

    def add_to(self, model: Model) -> None:
        marked = {
            (*sorted(mark.cells),) for mark in model.rules if isinstance(mark, self.lifted_by)
        }
        pairs = [pair for pair in _pairs(model.size, self.moves) if pair not in marked]
        model.pairs(pairs, self.table(model.size))


class AntiKnight(MoveRule, iss="AntiKnight", fpuzzles="antiknight"):
    noun, allows, moves = "anti-knight rule", operator.ne, ((1, -2), (1, 2), (2, -1), (2, 1))
    meaning = "Cells a knight's move apart differ."


class AntiKing(MoveRule, iss="AntiKing", fpuzzles="antiking"):
    noun, allows, moves = "anti-king rule", operator.ne, ((1, -1), (1, 1))
    meaning = "Cells that touch at a corner differ."


class NonConsecutive(MoveRule, iss="AntiConsecutive"):
    noun, allows = "non-consecutive rule", lambda a, b: abs(a - b) > 1
    meaning = "Cells side by side never hold consecutive digits."


class StrictXV(MoveRule, iss="StrictXV"):
    noun, allows = "rule that every X and V is given", lambda a, b: a != b and a + b not in (5, 10)
    meaning, lifted_by = "Every possible X and V is given.", (X,)


class StrictKropki(MoveRule, iss="StrictKropki"):
    """Cells side by side with no dot between them have none of these differences and ratios."""

    noun, lifted_by = "rule that all dots are given", (WhiteDot, BlackDot)

    def __init__(self, differences: Iterable[int] = (1,), ratios: Iterable[int] = (2,)) -> None:
        self.differences = _numbers("differences", differences)
        self.ratios = _numbers("ratios", ratios)

    @staticmethod
    def allows(a: int, b: int, differences: tuple[int, ...], ratios: tuple[int, ...]) -> bool:
        return abs(a - b) not in (0, *differences) and max(a, b) / min(a, b) not in ratios

    def sentence(self, size: int) -> str:
        barred = [f"a difference of {difference}" for difference in self.differences]
        barred += [f"a ratio of {ratio}" for ratio in self.ratios]
        return f"Cells side by side with no dot never have {' or '.join(barred) or 'one digit'}."


class Diagonal(Rule, iss="Diagonal"):
    """It is the `main` one, from the top left, or the `anti` one."""

    meaning = "No digit repeats along a shaded diagonal."

    def __init__(self, which: str) -> None:
        self.which = one_of("which", which, ("main", "anti"))

    def line(self, size: int) -> list[Cell]:
        return [(row + 1, row + 1 if self.which == "main" else size - row) for row in range(size)]

    def add_to(self, model: Model) -> None:
        model.different(self.line(model.size))

    def __str__(self) -> str:
        return "the main diagonal" if self.which == "main" else "the anti-diagonal"


class Region(Rule, iss="AllDifferent", fpuzzles="extraregion"):
    noun = "extra region"
    meaning = "No digit repeats in an extra region, which has a tint of its own."

    def add_to(self, model: Model) -> None:
        model.different(self.cells)


class Windoku(GridRule, iss="Windoku"):
    """The windows are boxes that are set one cell in and one cell apart."""

    noun = "windoku rule"
    meaning = "No digit repeats in a shaded window."

    @staticmethod
    def windows(size: int) -> list[list[Cell]]:
        downs, acrosses = (_runs(size, length) for length in BOXES[size])
        return [[(r, c) for r in rows for c in columns] for rows in downs for columns in acrosses]

    def add_to(self, model: Model) -> None:
        height, width = BOXES[model.size]
        if height == 1:
            raise Impossible("the grid has no boxes")
        for window in self.windows(model.size):
            model.different(window)
        if height == width:  # the lines between the windows make up units too
            frame = range(1, model.size + 1, width + 1)
            for run in *_runs(model.size, width), frame:
                model.different([(row, column) for row in run for column in frame])
                model.different([(row, column) for row in frame for column in run])


class DisjointGroups(GridRule, iss="DisjointSets", fpuzzles="disjointgroups"):
    noun = "disjoint-groups rule"
    meaning = "Cells at the same place in their boxes differ."

    def add_to(self, model: Model) -> None:
        for cells in zip(*(box for cell, box in model.boxes.items() if cell == box[0])):
            model.different(cells)


@functools.cache
def _pairs(size: int, moves: Moves) -> list[tuple[Cell, Cell]]:
    return [(cell, other) for cell in cell_numbers(size) for other in moves_from(cell, moves, size)]


def _numbers(name: str, numbers: Iterable[int]) -> tuple[int, ...]:
    return tuple(sorted({whole_number(f"each of the {name}", n) for n in listed(name, numbers)}))


def _runs(size: int, length: int) -> list[range]:
    return [range(first, first + length) for first in range(2, size - length + 1, length + 1)]
