"""Rules that a mark puts on a cell, or on the edge or corner between cells."""

import functools
import operator
from collections.abc import Iterable

from fastpuzzle.errors import PuzzleError, whole_number
from fastpuzzle.sudoku.engine.general.automata import Layers, from_steps
from fastpuzzle.sudoku.engine.general.model import Cell, Impossible, Model
from fastpuzzle.sudoku.variants.rule import (
    Cells,
    PairRule,
    Rule,
    cell_of,
    listed,
    moves_from,
    name_of,
    table,
)
from fastpuzzle.sudoku.variants.rules.sums import Cage

__all__ = ["BlackDot", "BoxIndexer", "Clone", "ColumnIndexer", "Even", "GreaterThan", "Maximum"]
__all__ += ["Minimum", "Odd", "Quadruple", "RowIndexer", "V", "WhiteDot", "X"]

SIDES = (-1, 0), (0, -1), (0, 1), (1, 0)


class EdgeMark(PairRule):
    least_cells = most_cells = 2

    def __init__(self, cells: Cells) -> None:
        super().__init__(cells)
        if not are_side_by_side(*self.cells):
            raise PuzzleError(f"{self} needs two cells that are side by side")

    def __str__(self) -> str:
        return f"the {self.noun} between {name_of(self.cells[0])} and {name_of(self.cells[1])}"


class WhiteDot(EdgeMark, iss="WhiteDot", fpuzzles="difference"):
    noun, allows = "white dot", lambda a, b, difference: abs(a - b) == difference
    meaning = "Digits joined by a white dot differ by 1, or by the number in the dot."

    def __init__(self, cells: Cells, difference: int = 1) -> None:
        super().__init__(cells)
        self.difference = whole_number("a white dot's difference", difference)


class BlackDot(EdgeMark, iss="BlackDot", fpuzzles="ratio"):
    noun, allows = "black dot", lambda a, b, ratio: max(a, b) == ratio * min(a, b)
    meaning = "Digits joined by a black dot have a ratio of 2, or the number in the dot."

    def __init__(self, cells: Cells, ratio: int = 2) -> None:
        super().__init__(cells)
        self.ratio = whole_number("a black dot's ratio", ratio, 2)


class GreaterThan(EdgeMark, iss="GreaterThan"):
    noun, allows = "greater-than sign", operator.gt
    meaning = "A sign between two cells points to the smaller digit."


class X(EdgeMark, iss="X", fpuzzles="xv"):
    noun, total = "X", 10
    meaning = "Digits joined by an X add up to 10."

    def add_to(self, model: Model) -> None:
        Cage(self.total, self.cells).add_to(model)


class V(X, iss="V"):
    noun, total = "V", 5
    meaning = "Digits joined by a V add up to 5."


class Quadruple(Rule, iss="Quad", fpuzzles="quadruple"):
    """The 2×2 square from this cell down and right holds these digits, as often as listed."""

    noun = "quadruple"
    meaning = "The digits in a small circle appear in the four cells around it."

    def __init__(self, corner: str | Cell, digits: Iterable[int]) -> None:
        row, column = cell_of(corner)
        self.cells = (row, column), (row, column + 1), (row + 1, column), (row + 1, column + 1)
        digits = listed(f"the digits of {self}", digits)
        self.digits = tuple(sorted(whole_number("a quadruple's digit", digit) for digit in digits))

    def add_to(self, model: Model) -> None:
        if len(self.digits) > 4:
            raise Impossible(f"four cells cannot hold {len(self.digits)} digits")
        model.automaton(self.cells, _finding(model.size, self.digits))


class Odd(Rule, fpuzzles="odd"):
    noun, first = "odd circle", 1
    meaning = "A grey circle holds an odd digit."

    def add_to(self, model: Model) -> None:
        for cell in self.cells:
            model.different([cell], [1 << bit for bit in range(self.first - 1, model.size, 2)])


class Even(Odd, fpuzzles="even"):
    noun, first = "even square", 2
    meaning = "A grey square holds an even digit."


class Maximum(PairRule, fpuzzles="maximum"):
    """Each cell is compared with those beside it that are not among these cells."""

    noun, allows = "maximum", operator.gt
    meaning = "A grey cell whose signs point out is greater than the cells they point to."

    def pairs(self, size: int) -> Iterable[tuple[Cell, Cell]]:
        beside = ((cell, other) for cell in self.cells for other in moves_from(cell, SIDES, size))
        return [(cell, other) for cell, other in beside if other not in self.cells]


class Minimum(Maximum, fpuzzles="minimum"):
    noun, allows = "minimum", operator.lt
    meaning = "A grey cell whose signs point in is less than the cells that they come from."


class Clone(PairRule, iss="SameValues", fpuzzles="clone"):
    noun, allows = "clone", operator.eq
    meaning = "Areas of the same colour and shape hold the same digits in the same places."

    def __init__(self, cells: Cells, copies: Cells) -> None:
        super().__init__(cells)
        self.cells += self._read(copies, len(self.cells), len(self.cells))

    def pairs(self, size: int) -> Iterable[tuple[Cell, Cell]]:
        return zip(self.cells, self.cells[len(self.cells) // 2 :])


class ColumnIndexer(Rule, fpuzzles="columnindexer"):
    """A digit V at place P of a unit puts the digit P at place V of that unit."""

    noun = "column indexer"
    meaning = "A red cell in column C tells in which column its row has the digit C."

    def unit_of(self, cell: Cell, model: Model) -> list[Cell]:
        return [(cell[0], column + 1) for column in range(model.size)]

    def add_to(self, model: Model) -> None:
        for cell in self.cells:
            unit = self.unit_of(cell, model)
            for digit, other in enumerate(unit, 1):
                if other != cell:
                    both = table(model.size, _both_or_neither, digit, unit.index(cell) + 1)
                    model.pairs([(cell, other)], both)


class RowIndexer(ColumnIndexer, fpuzzles="rowindexer"):
    noun = "row indexer"
    meaning = "A green cell in row R tells in which row its column has the digit R."

    def unit_of(self, cell: Cell, model: Model) -> list[Cell]:
        return [(row + 1, cell[1]) for row in range(model.size)]


class BoxIndexer(ColumnIndexer, fpuzzles="boxindexer"):
    noun = "box indexer"
    meaning = "A blue cell at place P of its box tells where in the box the digit P is."

    def unit_of(self, cell: Cell, model: Model) -> list[Cell]:
        return model.boxes[cell]


def are_side_by_side(a: Cell, b: Cell) -> bool:
    return abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1


def _both_or_neither(a: int, b: int, first: int, second: int) -> bool:
    return (a == first) == (b == second)


@functools.lru_cache(1024)
def _finding(size: int, digits: tuple[int, ...]) -> Layers:
    def step(missing: tuple[int, ...], digit: int) -> tuple[int, ...]:
        found = missing.index(digit) if digit in missing else len(missing)
        return missing[:found] + missing[found + 1 :]

    return from_steps(size, 4, digits, step, operator.not_)
