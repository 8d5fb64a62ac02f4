"""Rules that a mark puts on a cell, or on the edge or corner between cells."""

import functools
import operator
from collections.abc import Iterable
from typing import Any

from fastpuzzle.errors import PuzzleError, excerpt, whole_number
from fastpuzzle.sudoku.engine.general.automata import Layers, from_steps
from fastpuzzle.sudoku.engine.general.model import Cell, Model, cell_numbers
from fastpuzzle.sudoku.variants.rule import Cells, Rule, moves_from, name_of, names_of, table

SIDES = (-1, 0), (0, -1), (0, 1), (1, 0)


class EdgeMark(Rule):
    def __init__(self, cells: Cells) -> None:
        self.cells = self._read(cells, 2, 2)
        (row, column), (other_row, other_column) = self.cells
        if abs(row - other_row) + abs(column - other_column) != 1:
            raise PuzzleError(f"{self} needs two cells that are side by side")

    def __str__(self) -> str:
        return f"the {self.noun} between {name_of(self.cells[0])} and {name_of(self.cells[1])}"


class WhiteDot(EdgeMark):
    """The two digits are consecutive, or have another difference."""

    noun = "white dot"

    def __init__(self, cells: Cells, difference: int = 1) -> None:
        super().__init__(cells)
        self.difference = whole_number("a white dot's difference", difference)

    def add_to(self, model: Model) -> None:
        model.pairs([self.cells], table(model.size, differ_by, self.difference))

    def flaw(self, size: int) -> str | None:
        is_possible = self.difference < size
        return None if is_possible else f"no digits up to {size} differ by {self.difference}"


class BlackDot(EdgeMark):
    """One digit is twice the other, or another multiple."""

    noun = "black dot"

    def __init__(self, cells: Cells, ratio: int = 2) -> None:
        super().__init__(cells)
        self.ratio = whole_number("a black dot's ratio", ratio, 2)

    def add_to(self, model: Model) -> None:
        model.pairs([self.cells], table(model.size, are_in_ratio, self.ratio))

    def flaw(self, size: int) -> str | None:
        return f"no digit up to {size} is {self.ratio} times another" if self.ratio > size else None


class X(EdgeMark):
    """The two digits add up to 10."""

    noun, total = "X", 10

    def add_to(self, model: Model) -> None:
        model.total(self.cells, self.total)

    def flaw(self, size: int) -> str | None:
        return f"no two digits up to {size} add up to 10" if 2 * size <= self.total else None


class V(X):
    """The two digits add up to 5."""

    noun, total = "V", 5


class GreaterThan(EdgeMark):
    """The first digit is greater than the second."""

    noun = "greater-than sign"

    def add_to(self, model: Model) -> None:
        model.pairs([self.cells], table(model.size, operator.gt))


class Quadruple(Rule):
    """The 2×2 square from this cell down and right holds these digits, as often as listed."""

    noun = "quadruple"

    def __init__(self, corner: str | Cell, digits: Iterable[int]) -> None:
        [(row, column)] = self._read([corner])
        self.cells = (row, column), (row, column + 1), (row + 1, column), (row + 1, column + 1)
        if not isinstance(digits, Iterable):
            raise PuzzleError(f"the digits of {self} must be a list, not {excerpt(digits)}")
        self.digits = tuple(sorted(whole_number("a quadruple's digit", digit) for digit in digits))

    def add_to(self, model: Model) -> None:
        model.automaton(self.cells, _finding(model.size, self.digits))

    def flaw(self, size: int) -> str | None:
        if len(self.digits) > 4:
            return f"four cells cannot hold {len(self.digits)} digits"
        return f"the digits end at {size}" if max(self.digits, default=0) > size else None


class CellMarks(Rule):
    def __init__(self, cells: Cells) -> None:
        self.cells = self._read(cells)


class Odd(CellMarks):
    """The digits are odd."""

    noun, first = "odd circle", 1

    def add_to(self, model: Model) -> None:
        for cell in self.cells:
            model.different([cell], [1 << bit for bit in range(self.first - 1, model.size, 2)])


class Even(Odd):
    """The digits are even."""

    noun, first = "even square", 2


class Maximum(CellMarks):
    """Each digit is greater than those beside it that are not among these cells."""

    noun = "maximum"
    compare: Any = operator.gt

    def pairs(self, size: int) -> list[tuple[Cell, Cell]]:
        beside = ((cell, other) for cell in self.cells for other in moves_from(cell, SIDES, size))
        return [(cell, other) for cell, other in beside if other not in self.cells]

    def add_to(self, model: Model) -> None:
        model.pairs(self.pairs(model.size), table(model.size, self.compare))


class Minimum(Maximum):
    """Each digit is less than those beside it that are not among these cells."""

    noun = "minimum"
    compare = operator.lt


class Clone(Rule):
    """Each of the cells holds the same digit as its counterpart among the copies."""

    noun = "clone"

    def __init__(self, cells: Cells, copies: Cells) -> None:
        originals = self._read(cells)
        self.cells = originals + self._read(copies, len(originals), len(originals))

    def pairs(self) -> list[tuple[Cell, Cell]]:
        return [*zip(self.cells, self.cells[len(self.cells) // 2 :])]

    def add_to(self, model: Model) -> None:
        model.pairs(self.pairs(), table(model.size, operator.eq))

    def __repr__(self) -> str:
        cells, copies = map(names_of, zip(*self.pairs()))
        return f"Clone({cells!r}, {copies!r})"


class Indexer(CellMarks):
    """A digit V at place P of a unit puts the digit P at place V of that unit."""

    def unit_of(self, cell: Cell, model: Model) -> list[Cell]:
        raise NotImplementedError

    def add_to(self, model: Model) -> None:
        for cell in self.cells:
            unit = self.unit_of(cell, model)
            for digit, other in enumerate(unit, 1):
                if other != cell:
                    both = table(model.size, _both_or_neither, digit, unit.index(cell) + 1)
                    model.pairs([(cell, other)], both)


class ColumnIndexer(Indexer):
    """A digit in column C tells in which column of its row the digit C is."""

    noun = "column indexer"

    def unit_of(self, cell: Cell, model: Model) -> list[Cell]:
        return [(cell[0], column + 1) for column in range(model.size)]


class RowIndexer(Indexer):
    """A digit in row R tells in which row of its column the digit R is."""

    noun = "row indexer"

    def unit_of(self, cell: Cell, model: Model) -> list[Cell]:
        return [(row + 1, cell[1]) for row in range(model.size)]


class BoxIndexer(Indexer):
    """A digit at place P of its box, row by row, tells at which place the digit P is."""

    noun = "box indexer"

    def unit_of(self, cell: Cell, model: Model) -> list[Cell]:
        region = model.region_of(cell)
        return [other for other in cell_numbers(model.size) if model.region_of(other) == region]


def differ_by(a: int, b: int, difference: int) -> bool:
    return abs(a - b) == difference


def are_in_ratio(a: int, b: int, ratio: int) -> bool:
    return max(a, b) == ratio * min(a, b)


def _both_or_neither(a: int, b: int, first: int, second: int) -> bool:
    return (a == first) == (b == second)


@functools.lru_cache(1024)
def _finding(size: int, digits: tuple[int, ...]) -> Layers:
    def step(missing: tuple[int, ...], digit: int) -> tuple[int, ...]:
        found = missing.index(digit) if digit in missing else len(missing)
        return missing[:found] + missing[found + 1 :]

    return from_steps(size, 4, digits, step, operator.not_)
