"""What every rule of a variant has in common."""

import functools
import re
from collections.abc import Callable, Iterable
from itertools import islice, pairwise
from numbers import Integral
from typing import Any

from fastpuzzle.errors import PuzzleError, excerpt
from fastpuzzle.sudoku.engine.general.model import Cell, Model, Table, cell_numbers, table_of

LARGEST_SIZE = 16
MOST_RULES = 2000
MOST_CELLS = 256  # in one rule

Cells = str | Iterable[str | Cell]

# The rules by their names in each format, which a class gives beside its bases.
ISS_RULES: dict[str, Any] = {}
FPUZZLES_RULES: dict[str, Any] = {}


class Rule:
    """A rule is a value: its attributes are hashable, and it is equal to one that has the same."""

    noun: str  # for messages
    meaning: str  # to print beside the puzzle; it may name an attribute, or the size, in braces
    cells: tuple[Cell, ...] = ()
    least_cells, most_cells = 1, MOST_CELLS

    def __init_subclass__(cls, iss: str = "", fpuzzles: str = "") -> None:
        for rules, name in (ISS_RULES, iss), (FPUZZLES_RULES, fpuzzles):
            if name:
                rules[name] = cls

    def __init__(self, cells: Cells) -> None:
        self.cells = self._read(cells, self.least_cells, self.most_cells)

    def add_to(self, model: Model) -> None:
        """Say what the rule means, in the model's constraints. This may raise `Impossible`."""
        raise NotImplementedError

    def fitted(self, size: int) -> "Rule":
        """The rule as it stands on a grid of this size."""
        for cell in self.cells:
            if cell not in cell_numbers(size):
                raise PuzzleError(
                    f"{self} has {name_of(cell)}, which is off the {size}×{size} grid"
                )
        return self

    def sentence(self, size: int) -> str:
        return self.meaning.format_map(vars(self) | {"size": size})

    def __str__(self) -> str:
        return f"the {self.noun} at {name_of(self.cells[0])}" if self.cells else f"the {self.noun}"

    def __repr__(self) -> str:
        shown = vars(self) | ({"cells": " ".join(map(name_of, self.cells))} if self.cells else {})
        return f"{type(self).__name__}({', '.join(f'{k}={v!r}' for k, v in shown.items())})"

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash((type(self), *vars(self).values()))

    def _read(self, cells: Cells, least: int, most: int) -> tuple[Cell, ...]:
        items = cells.replace(",", " ").split() if isinstance(cells, str) else cells
        found = tuple(map(cell_of, listed(f"the cells of the {self.noun}", items)))
        if not least <= len(found) <= most:
            wanted = least if least == most else f"{least} to {most}"
            where = f" at {name_of(found[0])}" if found else ""
            raise PuzzleError(f"the {self.noun}{where} needs {wanted} cells, not {len(found)}")
        return found


class Line(Rule):
    least_cells = 2


class PairRule(Rule):
    """A test on the digits of some pairs of cells: by default, of each cell and the next."""

    allows: Callable[..., object]  # given two digits, and the rule's attributes but for its cells

    def pairs(self, size: int) -> Iterable[tuple[Cell, Cell]]:
        return pairwise(self.cells)

    def table(self, size: int) -> Table:
        settings = [value for name, value in vars(self).items() if name != "cells"]
        return table(size, type(self).allows, *settings)

    def add_to(self, model: Model) -> None:
        model.pairs(self.pairs(model.size), self.table(model.size))


def fitted(rules: Any, size: int) -> tuple[Rule, ...]:
    """A user's rules, checked."""
    rules = tuple(islice(listed("rules", rules), MOST_RULES + 1))
    if len(rules) > MOST_RULES:
        raise PuzzleError(f"a puzzle can have {MOST_RULES:,} rules, and this has more")
    for rule in rules:
        if not isinstance(rule, Rule):
            raise PuzzleError(f"{excerpt(rule)} is not a rule from fastpuzzle.sudoku.variants")
        if size > LARGEST_SIZE:
            raise PuzzleError(f"{rule} needs a grid of at most {LARGEST_SIZE}×{LARGEST_SIZE}")
    return tuple([rule.fitted(size) for rule in rules])


def listed(name: str, items: Any) -> Any:
    if isinstance(items, str) or not hasattr(items, "__iter__"):
        raise PuzzleError(f"{name} must be a list, not {excerpt(items)}")
    return items


def cell_of(item: Any) -> Cell:
    """From a name or a pair of numbers. In a name, rows and columns over 9 may be `a` to `p`."""
    if type(item) is tuple and len(item) == 2 and type(item[0]) is type(item[1]) is int:
        return item
    if isinstance(item, str) and (cell := _named(item)):
        return cell
    match item.tolist() if hasattr(item, "tolist") else item:
        case (Integral() as row, Integral() as column):
            return int(row), int(column)
    raise PuzzleError(f"{excerpt(item)} is not a cell, such as r1c2")


@functools.lru_cache(2048)
def _named(name: str) -> Any:
    found = re.fullmatch(r"r([0-9]{1,3}|[a-p])c([0-9]{1,3}|[a-p])", name.lower())
    return found and tuple(int(part, 36 if len(part) == 1 else 10) for part in found.groups())


def name_of(cell: Cell) -> str:
    return f"r{cell[0]}c{cell[1]}"


def moves_from(cell: Cell, steps: Iterable[tuple[int, int]], size: int) -> list[Cell]:
    """The cells of the grid that are one of these steps away."""
    reached = ((cell[0] + down, cell[1] + right) for down, right in steps)
    return [other for other in reached if other in cell_numbers(size)]


@functools.lru_cache(256)
def table(size: int, allows: Callable[..., object], *settings: Any) -> Table:
    """The table of `allows(a, b, *settings)`, which is a function of this package."""
    return table_of(size, lambda a, b: allows(a, b, *settings))


def mask_of(digits: Iterable[int]) -> int:
    return sum(1 << digit - 1 for digit in digits)
