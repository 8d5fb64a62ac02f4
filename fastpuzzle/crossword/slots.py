"""Slots, the runs of cells that hold one entry each: finding, numbering and checking them."""

import re
from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from operator import itemgetter
from typing import Any, NamedTuple

from fastpuzzle.errors import PuzzleError, excerpt, one_of, whole_number
from fastpuzzle.words import capitals, normalize
from fastpuzzle.words.spelling import is_letter

ACROSS, DOWN = DIRECTIONS = "across", "down"
BLOCK, OPEN, UNFILLED = "#", ".", "*"
BAR_MARKS = {ACROSS: "|", DOWN: "/"}  # in text, after the cell that a bar is right of or below
MOST_SIDE = 128

Bars = Collection[tuple[int, str]]  # a cell, and the direction in which a slot cannot leave it


class Slot(NamedTuple):
    """Rows and columns count from 0. With `candidates`, only those words can go here."""

    row: int
    column: int
    direction: str
    length: int
    candidates: Sequence[str] | None = None
    number: int = 0  # a grid numbers its slots

    @property
    def start(self) -> tuple[int, int]:
        return self.row, self.column

    @property
    def name(self) -> str:
        """Such as `17A`."""
        return f"{self.number}{self.direction[0].upper()}"

    def cells(self, width: int) -> range:
        """Its cells in a grid of this width, counted row by row."""
        first, step = self.row * width + self.column, 1 if self.direction == ACROSS else width
        return range(first, first + self.length * step, step)


class Crossing(NamedTuple):
    """Letter `across_index` of one slot is letter `down_index` of the other."""

    across: Slot
    down: Slot
    across_index: int
    down_index: int


def find_slots(cells: Sequence[str], width: int, bars: Bars = ()) -> tuple[Slot, ...]:
    shape = "".join([BLOCK if cell == BLOCK else OPEN for cell in cells])
    found = []
    for row in range(len(cells) // width):
        line = range(row * width, (row + 1) * width)
        found += [(row, at, ACROSS, n, None) for at, n in _runs(shape, line, ACROSS, bars)]
    for column in range(width):
        line = range(column, len(cells), width)
        found += [(at, column, DOWN, n, None) for at, n in _runs(shape, line, DOWN, bars)]
    return numbered(found)


def _runs(shape: str, line: range, direction: str, bars: Bars) -> Iterator[tuple[int, int]]:
    """The start and length of each run of two cells or more."""
    text = shape[line.start : line.stop : line.step]
    ends = [at + 1 for at, cell in enumerate(line) if (cell, direction) in bars] if bars else []
    for start, end in zip([0, *ends], [*ends, len(text)]):
        for run in text[start:end].split(BLOCK):
            if len(run) > 1:
                yield start, len(run)
            start += len(run) + 1


def bars_between(cells: Sequence[str], width: int, slots: Iterable[Slot]) -> set[tuple[int, str]]:
    """The bars that a grid needs to have these slots."""

    def joints(slots: Iterable[Slot]) -> set[tuple[int, str]]:
        return {(cell, s.direction) for s in slots for cell in s.cells(width)[:-1]}

    return joints(find_slots(cells, width)) - joints(slots)


def numbered(slots: Iterable[Sequence[Any]]) -> tuple[Slot, ...]:
    """In reading order, across before down, with the usual numbers."""
    result, number, last = [], 0, None
    for row, column, direction, length, candidates in sorted(slots, key=itemgetter(0, 1, 2)):
        number += (row, column) != last
        last = row, column
        result.append(Slot(row, column, direction, length, candidates, number))
    return tuple(result)


def pieces(holdings: Iterable[Iterable[Hashable]]) -> list[list[int]]:
    """Slots by index, grouped with every other that holds the same thing, such as a cell."""
    first_holder: dict[Hashable, int] = {}
    piece_of: list[list[int]] = []
    for slot, things in enumerate(holdings):
        piece_of.append([slot])
        for other in {first_holder.setdefault(thing, slot) for thing in things}:
            if piece_of[other] is not piece_of[slot]:
                small, large = sorted((piece_of[slot], piece_of[other]), key=len)
                large += small
                for member in small:
                    piece_of[member] = large
    return [piece for slot, piece in enumerate(piece_of) if piece[0] == slot]


def checked_slot(slot: Any) -> tuple[Any, ...]:
    """The fields of a user's slot, but for its number."""
    if not isinstance(slot, tuple | list) or not 4 <= len(slot) <= len(Slot._fields):
        raise PuzzleError(f"expected Slot(row, column, direction, length), not {excerpt(slot)}")
    row, column, direction, length, candidates, _ = Slot(*slot)
    return (
        whole_number("row", row, 0, MOST_SIDE - 1),
        whole_number("column", column, 0, MOST_SIDE - 1),
        direction_named(direction),
        whole_number("length", length, 2, MOST_SIDE),
        None if candidates is None else entries_of(candidates),
    )


def direction_named(direction: str) -> str:
    short = {"a": ACROSS, "d": DOWN}
    if isinstance(direction, str) and direction.lower() in short:
        return short[direction.lower()]
    return one_of("direction", direction, DIRECTIONS)


def slot_name(text: str) -> str:
    """`17A`, from `17a`, `17-Across`, `17 across` or `A17`."""
    if isinstance(text, str):
        parts = sorted(re.findall(r"[0-9]+|[^0-9\s-]+", text.lower()))
        if len(parts) == 2 and parts[0].isdecimal() and parts[1] in ("a", "d", *DIRECTIONS):
            return parts[0].lstrip("0") + parts[1][0].upper()
    raise PuzzleError(f"expected a slot such as 17A or 3D, not {excerpt(text)}")


def entry_of(word: str) -> str:
    """A word as a grid holds it: in capitals, without spaces or punctuation."""
    if isinstance(word, str) and word.isascii() and word.isalnum():
        return word.upper()
    return capitals("".join([c for c in normalize(word) if c.isalnum() or is_letter(c)]))


def entries_of(words: Iterable[str]) -> tuple[str, ...]:
    if isinstance(words, str | bytes) or not isinstance(words, Iterable):
        raise PuzzleError(f"expected a list of words, not {excerpt(words)}")
    return tuple(map(entry_of, words))


def place_of(cell: int, width: int) -> str:
    """For messages, which count from 1."""
    return f"row {cell // width + 1}, column {cell % width + 1}"
