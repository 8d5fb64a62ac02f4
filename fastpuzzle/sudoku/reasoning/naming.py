"""What a step is made of, and the names of cells, digits and units in a player's words."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from fastpuzzle._native.bits import bits
from fastpuzzle.sudoku.shape import Shape
from fastpuzzle.sudoku.text.writing import cell_names

SAID_WITH_A_VOWEL = {"8", "11", "18", *"AEFHILMNORSX"}
REMEMBERED = 1 << 14  # phrases of each kind: most come up again and again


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


class Patch(NamedTuple):
    """Some digits in some cells of one unit."""

    unit: str
    cells: tuple[int, ...]
    digits: tuple[int, ...]


def listed(words: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if words[1:] else "".join(words)


class Names:
    """Cells and digits count from 0 here."""

    def __init__(self, shape: Shape, symbols: str | None) -> None:
        self.size, self._units = shape.size, shape.units.tolist()
        self.cell = [*map(shape.cell_name, range(shape.size**2))]
        self.unit = [*map(shape.unit_name, range(len(self._units)))]
        self.digit = cell_names(shape.size, symbols)[1:]
        self.a_digit = [f"a{'n' * (d.upper() in SAID_WITH_A_VOWEL)} {d}" for d in self.digit]
        remembered = lru_cache(REMEMBERED)
        self.cells, self.digits = remembered(self._cells), remembered(self._digits)
        self.patch, self.candidate = remembered(self._patch), remembered(self._candidate)

    def _cells(self, cells: Iterable[int], last: str = "and") -> str:
        return listed([self.cell[cell] for cell in cells], last)

    def _digits(self, digits: Iterable[int], last: str = "and") -> str:
        return listed([self.digit[digit] for digit in digits], last)

    def _patch(self, unit: int, positions: int, digits: int) -> Patch:
        cells = tuple([self._units[unit][position] for position in bits(positions)])
        return Patch(self.unit[unit], cells, tuple(bits(digits)))

    def _candidate(self, cell: int, digit: int) -> Candidate:
        return Candidate(cell // self.size + 1, cell % self.size + 1, digit + 1)


names_for = lru_cache(16)(Names)
