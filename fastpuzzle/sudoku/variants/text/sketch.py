"""A puzzle as a reader puts it together."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from fastpuzzle._native.kernel import U32
from fastpuzzle.errors import PuzzleError, excerpt
from fastpuzzle.sudoku.engine.general.model import Cell, cell_numbers
from fastpuzzle.sudoku.shape import Shape
from fastpuzzle.sudoku.sizes import checked_size
from fastpuzzle.sudoku.variants.rule import MOST_RULES, Rule, name_of
from fastpuzzle.sudoku.variants.rules.whole import Diagonal, Region


class Puzzle(NamedTuple):
    shape: Shape
    masks: U32  # the candidates of each cell


class Sketch:
    def __init__(self, size: Any) -> None:
        self.size = checked_size(size)
        self.rules: list[Rule] = []
        self.regions: Any = None
        self._masks = [(1 << self.size) - 1] * self.size**2

    @property
    def rows(self) -> list[int]:
        """The regions of a grid that has none."""
        return [cell // self.size for cell in range(self.size**2)]

    def add(self, rules: Iterable[Rule]) -> None:
        self.rules += rules
        if len(self.rules) > MOST_RULES:
            raise PuzzleError(f"a puzzle can have {MOST_RULES:,} rules, and this has more")

    def allow(self, cell: Cell, digits: Iterable[int]) -> None:
        """Leave the cell only these digits."""
        size, mask = self.size, 0
        if (number := cell_numbers(size).get(cell)) is None:
            raise PuzzleError(f"the given at {name_of(cell)} is off the {size}×{size} grid")
        for digit in digits:
            if not 1 <= digit <= size:
                raise PuzzleError(f"{name_of(cell)} has {digit}, but a cell holds 1 to {size}")
            mask |= 1 << digit - 1
        if not self._masks[number] & mask:
            raise PuzzleError(f"{name_of(cell)} is given twice, with different digits")
        self._masks[number] &= mask

    def add_extra_regions(self, labels: str) -> None:
        """Besides the boxes. One label of another size marks the cells that are in no region."""
        if len(labels) != self.size**2:
            raise PuzzleError(f"the jigsaw names {len(labels)} cells, not {self.size**2}")
        regions: dict[str, list[Cell]] = {}
        for label, cell in zip(labels, cell_numbers(self.size)):
            regions.setdefault(label, []).append(cell)
        whole = [cells for cells in regions.values() if len(cells) == self.size]
        if len(whole) < len(regions) - 1:
            raise PuzzleError(f"each region of the jigsaw must have {self.size} cells")
        self.add(map(Region, whole))

    def finished(self) -> Puzzle:
        """Both diagonals make a diagonal shape, which every verb can handle."""
        both = len({rule for rule in self.rules if isinstance(rule, Diagonal)}) == 2
        rules = [rule for rule in self.rules if not (both and isinstance(rule, Diagonal))]
        masks = np.array(self._masks, np.uint32).reshape(self.size, self.size)
        return Puzzle(Shape(self.size, both, self.regions, tuple(rules)), masks)


def integer(word: Any, where: str) -> int:
    if type(word) is int:
        return word
    if not isinstance(word, str) or not re.fullmatch(r"\s*-?[0-9]{1,9}\s*", word):
        raise PuzzleError(f"{where} needs a whole number, not {excerpt(word)}")
    return int(word)
