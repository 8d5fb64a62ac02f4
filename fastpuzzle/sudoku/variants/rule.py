"""What every rule of a variant has in common."""

import functools
import re
from collections.abc import Callable, Iterable, Iterator
from numbers import Integral
from typing import Any

from fastpuzzle.errors import PuzzleError, excerpt
from fastpuzzle.sudoku.engine.general.model import Cell, Model, Table, cell_numbers, table_of

LARGEST_SIZE = 16
MOST_RULES = 2000
MOST_CELLS = 256  # in one rule

Cells = str | Iterable[str | tuple[int, int]]


class Rule:
    """A rule is a value: its attributes are hashable, and it is equal to one that has the same."""

    noun: str  # for messages
    cells: tuple[Cell, ...] = ()

    def add_to(self, model: Model) -> None:
        """Say what the rule means, in the model's constraints."""
        raise NotImplementedError

    def flaw(self, size: int) -> str | None:
        """Why no grid of this size could keep the rule, if that is plain to see."""
        return None

    def fitted(self, size: int) -> "Rule":
        """The rule as it stands on a grid of this size, or an error if it cannot."""
        if not _grid(size).issuperset(self.cells):
            stray = name_of(min(set(self.cells) - _grid(size)))
            raise PuzzleError(f"{self} has {stray}, which is off the {size}×{size} grid")
        if flaw := self.flaw(size):
            raise PuzzleError(f"{self} is impossible: {flaw}")
        return self

    def __str__(self) -> str:
        return f"the {self.noun} at {name_of(self.cells[0])}" if self.cells else f"the {self.noun}"

    def __repr__(self) -> str:
        shown = vars(self) | ({"cells": names_of(self.cells)} if self.cells else {})
        return f"{type(self).__name__}({', '.join(f'{k}={v!r}' for k, v in shown.items())})"

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash((type(self), *vars(self).values()))

    def _read(self, cells: Cells, least: int = 1, most: int = MOST_CELLS) -> tuple[Cell, ...]:
        """A user's cells, checked."""
        if not isinstance(cells, Iterable):
            raise PuzzleError(f"the cells of the {self.noun} must be a list, not {excerpt(cells)}")
        items = cells.replace(",", " ").split() if isinstance(cells, str) else cells
        found = tuple(map(_cell, items))
        if not least <= len(found) <= most:
            wanted = least if least == most else f"{least} to {most}"
            where = f" at {name_of(found[0])}" if found else ""
            raise PuzzleError(f"the {self.noun}{where} needs {wanted} cells, not {len(found)}")
        return found


def fitted(rules: Any, size: int) -> tuple[Rule, ...]:
    """A user's rules, checked."""
    if isinstance(rules, str) or not isinstance(rules, Iterable):
        raise PuzzleError(f"rules must be a list of rules, not {excerpt(rules)}")
    rules = tuple(rules)
    if len(rules) > MOST_RULES:
        raise PuzzleError(f"a puzzle can have {MOST_RULES:,} rules, not {len(rules):,}")
    for rule in rules:
        if not isinstance(rule, Rule):
            raise PuzzleError(f"{excerpt(rule)} is not a rule from fastpuzzle.sudoku.variants")
        if size > LARGEST_SIZE:
            raise PuzzleError(f"{rule} needs a grid of at most {LARGEST_SIZE}×{LARGEST_SIZE}")
    return tuple([rule.fitted(size) for rule in rules])


def name_of(cell: Cell) -> str:
    return f"r{cell[0]}c{cell[1]}"


def names_of(cells: Iterable[Cell]) -> str:
    return " ".join(map(name_of, cells))


def moves_from(cell: Cell, steps: Iterable[tuple[int, int]], size: int) -> Iterator[Cell]:
    """The cells of the grid that are one of these steps away."""
    for down, right in steps:
        if (other := (cell[0] + down, cell[1] + right)) in cell_numbers(size):
            yield other


@functools.lru_cache(256)
def table(size: int, allows: Callable[..., object], *settings: Any) -> Table:
    """The table of `allows(a, b, *settings)`, which is a function of this package."""
    return table_of(size, lambda a, b: allows(a, b, *settings))


def mask_of(digits: Iterable[int]) -> int:
    return sum(1 << digit - 1 for digit in digits)


@functools.cache
def _grid(size: int) -> frozenset[Cell]:
    return frozenset(cell_numbers(size))


def _cell(item: Any) -> Cell:
    if type(item) is tuple and len(item) == 2 and type(item[0]) is type(item[1]) is int:
        return item
    match item.tolist() if hasattr(item, "tolist") else item:
        case str() if name := re.fullmatch(r"r([0-9]{1,3})c([0-9]{1,3})", item.lower()):
            return int(name[1]), int(name[2])
        case (Integral() as row, Integral() as column):
            return int(row), int(column)
    raise PuzzleError(f"{excerpt(item)} is not a cell, such as 'r1c2' or (1, 2)")
