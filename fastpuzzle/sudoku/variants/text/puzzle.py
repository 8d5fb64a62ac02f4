"""A puzzle with its rules, as every format's reader puts it together."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from fastpuzzle._native.kernel import U32
from fastpuzzle.errors import PuzzleError, excerpt
from fastpuzzle.sudoku.engine.general.model import Cell, cell_numbers
from fastpuzzle.sudoku.shape import Shape
from fastpuzzle.sudoku.variants.rule import Rule, name_of
from fastpuzzle.sudoku.variants.rules.whole import Diagonal

Given = tuple[Cell, Iterable[int]]  # a cell, and the digits that it may hold


class Puzzle(NamedTuple):
    shape: Shape
    masks: U32  # the candidates of each cell


def assembled(
    size: int, rules: list[Rule], givens: Iterable[Given] = (), regions: Any = None
) -> Puzzle:
    """Both diagonals make a diagonal shape, which every verb can handle."""
    both = len({rule for rule in rules if isinstance(rule, Diagonal)}) == 2
    kept = tuple(rule for rule in rules if not (both and isinstance(rule, Diagonal)))
    masks = [(1 << size) - 1] * size**2
    for cell, digits in givens:
        if (number := cell_numbers(size).get(cell)) is None:
            raise PuzzleError(f"the given at {name_of(cell)} is off the {size}×{size} grid")
        allowed = 0
        for digit in digits:
            if not 1 <= digit <= size:
                raise PuzzleError(f"{name_of(cell)} has {digit}, but a cell holds 1 to {size}")
            allowed |= 1 << digit - 1
        masks[number] &= allowed
        if not masks[number]:
            raise PuzzleError(f"{name_of(cell)} is given twice, with different digits")
    return Puzzle(Shape(size, both, regions, kept), np.array(masks, np.uint32).reshape(size, -1))


def integer(word: Any, where: str) -> int:
    if type(word) is not int and not re.fullmatch(r"\s*-?[0-9]{1,9}\s*", str(word)):
        raise PuzzleError(f"{where} needs a whole number, not {excerpt(word)}")
    return int(word)
