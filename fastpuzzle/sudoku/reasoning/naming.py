"""What a step is made of, and the names of cells, digits and units in a player's words."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from fastpuzzle.sudoku.shape import Shape
from fastpuzzle.sudoku.text.writing import cell_names

SAID_WITH_A_VOWEL = {"8", "11", "18", *"AEFHILMNORSX"}


class Candidate(NamedTuple):
    """Rows and columns count from 1."""

    row: int
    column: int
    digit: int


class Step(NamedTuple):
    strategy: str
    rating: float | None
    text: str  # a forcing chain has its proof on further lines, which are indented
    placed: list[Candidate]
    removed: list[Candidate]
    pattern: list[Candidate]  # what the step rests on; for a chain, in its order

    def __str__(self) -> str:
        return self.text


def listed(words: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if words[1:] else "".join(words)


class Names:
    """Lists by the number of a cell, a unit or a digit, counted from 0."""

    def __init__(self, shape: Shape, symbols: str | None) -> None:
        self.shape, self.digit = shape, cell_names(shape.size, symbols)[1:]
        self.a_digit = [f"a{'n' * (d.upper() in SAID_WITH_A_VOWEL)} {d}" for d in self.digit]
        self.cell = [*map(shape.cell_name, range(shape.size**2))]
        self.unit = [*map(shape.unit_name, range(len(shape.units)))]

    def candidate(self, cell: int, digit: int) -> Candidate:
        return Candidate(cell // self.shape.size + 1, cell % self.shape.size + 1, digit + 1)


names_for = lru_cache(16)(Names)
