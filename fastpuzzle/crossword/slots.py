"""Slots, the runs of cells that hold one entry each: finding, numbering and checking them."""

import re
from collections.abc import Collection, Hashable, Iterable, Sequence
from typing import Any, NamedTuple

from fastpuzzle.errors import one_of
from fastpuzzle.words.spelling import capitals, checked_list, unpunctuated

ACROSS, DOWN = DIRECTIONS = "across", "down"
BLOCK, OPEN, UNFILLED = "#", ".", "*"
BAR_MARKS = {ACROSS: "|", DOWN: "/"}  # in text, after the cell that a bar is right of or below
PARTED_BAR_MARKS = BAR_MARKS | {ACROSS: "||"}  # a | between every two cells is only a separator
MOST_SIDE = 128
RUN = re.compile(r"\.+[.|]")  # two cells or more, of which the last may have a bar after it

Bar = tuple[int, str]  # a cell, and the direction in which a slot cannot leave it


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


def find_slots(cells: Sequence[str], width: int, bars: Collection[Bar] = ()) -> tuple[Slot, ...]:
    """In reading order, across before down, with the usual numbers."""
    shape = "".join([BLOCK if cell == BLOCK else OPEN for cell in cells])
    across, down = _barred(shape, bars, ACROSS), _barred(shape, bars, DOWN)
    rows = BLOCK.join([across[at : at + width] for at in range(0, len(cells), width)])
    columns = BLOCK.join([down[at::width] for at in range(width)])
    found = [(*divmod(run.start(), width + 1), ACROSS, len(run[0])) for run in RUN.finditer(rows)]
    for run in RUN.finditer(columns):
        column, row = divmod(run.start(), len(cells) // width + 1)
        found.append((row, column, DOWN, len(run[0])))
    slots, number, last = [], 0, None
    for row, column, direction, length in sorted(found):
        number, last = number + ((row, column) != last), (row, column)
        slots.append(Slot(row, column, direction, length, None, number))
    return tuple(slots)


def _barred(shape: str, bars: Collection[Bar], way: str) -> str:
    return "".join("|" if (at, way) in bars else c for at, c in enumerate(shape)) if bars else shape


def joints(slots: Iterable[Slot], width: int) -> frozenset[Bar]:
    """Where a slot goes on from one cell to the next, so that a bar would cut it."""
    return frozenset((cell, slot.direction) for slot in slots for cell in slot.cells(width)[:-1])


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


def direction_named(direction: str) -> str:
    short = {"a": ACROSS, "d": DOWN}
    if isinstance(direction, str) and direction.lower() in short:
        return short[direction.lower()]
    return one_of("direction", direction, DIRECTIONS)


def slot_name(text: Any) -> str:
    """`17A`, from `17a`, `17-Across`, `17 across` or `A17`; and nothing from other text."""
    parts = sorted(re.findall(r"[0-9]+|[^0-9\s-]+", text.lower())) if isinstance(text, str) else []
    ways = "a", "d", "ac", "dn", *DIRECTIONS
    is_name = len(parts) == 2 and parts[0].isdecimal() and parts[1] in ways
    return parts[0].lstrip("0") + parts[1][0].upper() if is_name else ""


def xs_are_blocks(written: Sequence[str], width: int) -> bool:
    """Among letters alone, words do not have a quarter of `X`, with some of them side by side."""
    xs = {at for at, cell in enumerate(written) if cell in ("X", "x")}
    touching = (at + width in xs or (at + 1 in xs and (at + 1) % width) for at in xs)
    return len(xs) < len(written) <= 4 * len(xs) and any(touching)


def entry_of(word: str) -> str:
    """A word as a grid holds it: in capitals, without spaces or punctuation."""
    if isinstance(word, str) and word.isascii() and word.isalnum():
        return word.upper()
    return capitals(unpunctuated(word))


def entries_of(words: Iterable[str]) -> tuple[str, ...]:
    return tuple(map(entry_of, checked_list(words)))


def in_rows(cells: list[Any], width: int) -> list[list[Any]]:
    return [cells[at : at + width] for at in range(0, len(cells), width)]


def place_of(cell: int, width: int) -> str:
    """For messages, which count from 1."""
    return f"row {cell // width + 1}, column {cell % width + 1}"
