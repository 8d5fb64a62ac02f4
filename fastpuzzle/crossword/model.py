"""A crossword grid, empty or filled."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Self, TypeVar

from fastpuzzle import crossword
from fastpuzzle.crossword.details import Clues, Details, by_slot, checked_text
from fastpuzzle.crossword.slots import (
    ACROSS,
    BAR_MARKS,
    BLOCK,
    MOST_SIDE,
    OPEN,
    PARTED_BAR_MARKS,
    UNFILLED,
    Bar,
    Crossing,
    Slot,
    direction_named,
    entries_of,
    entry_of,
    find_slots,
    in_rows,
    joints,
    place_of,
    slot_name,
    xs_are_blocks,
)
from fastpuzzle.errors import LARGEST, PuzzleError, excerpt, whole_number
from fastpuzzle.words import Words
from fastpuzzle.words.spelling import is_letter

MOST_WORST = 5

Kind = TypeVar("Kind", bound="Grid")


class Grid:
    """Immutable. Make one with `parse`, `read` or `from_slots`.

    `cells` go row by row. Each is `#`, `.`, `*`, a capital, or several capitals: a rebus.
    `bars` has each cell that touches the next one across or down, but shares no slot with it.
    """

    block = BLOCK  # how a block is written
    bank: tuple[str, ...] | None = None  # the words of a Crosswords-101 puzzle
    details = Details()

    def __init__(self, cells: Sequence[str], width: int, bars: Iterable[Bar] = ()):
        width = whole_number("width", width, 1, MOST_SIDE)
        if not isinstance(cells, Sequence) or not cells or len(cells) % width:
            raise PuzzleError(f"expected rows of {width} cells, not {excerpt(cells)}")
        self.cells, self.width, self.height = tuple(cells), width, len(cells) // width
        self.slots, self.bars = find_slots(cells, width), frozenset(bars)
        if self.bars:
            self.bars &= joints(self.slots, width)
            self.slots = find_slots(cells, width, self.bars)

    @staticmethod
    def parse(text: str) -> "Grid":
        """The same as `crossword.parse`."""
        return crossword.parse(text)

    @staticmethod
    def from_slots(
        slots: Iterable[Slot], width: int | None = None, height: int | None = None
    ) -> "Grid":
        """A grid with exactly these slots, and blocks elsewhere. Slots may touch, as with bars."""
        if not isinstance(slots, Iterable) or not (placed := list(map(_checked_slot, slots))):
            raise PuzzleError(f"expected one slot or more, not {excerpt(slots)}")
        right = max(s.column + (s.length if s.direction == ACROSS else 1) for s in placed)
        bottom = max(s.row + (1 if s.direction == ACROSS else s.length) for s in placed)
        width = whole_number("width", right if width is None else width, right, MOST_SIDE)
        height = whole_number("height", bottom if height is None else height, bottom, MOST_SIDE)
        cells, used = [BLOCK] * (width * height), set()
        for slot in placed:
            for cell in slot.cells(width):
                if (cell, slot.direction) in used:
                    raise PuzzleError(f"two {slot.direction} slots hold {place_of(cell, width)}")
                used.add((cell, slot.direction))
                cells[cell] = OPEN
        bars = joints(find_slots(cells, width), width) - joints(placed, width)
        candidates = {slot[:3]: slot.candidates for slot in placed if slot.candidates is not None}
        return Grid(cells, width, bars)._with_own(candidates)

    def slot(self, name: str | Slot) -> Slot:
        """The slot with a name such as `17A`, or at the place of another `Slot`."""
        if isinstance(name, Slot):
            found = self._slot_at(*name[:3])
        elif wanted := slot_name(name):
            found = next((slot for slot in self.slots if slot.name == wanted), None)
        else:
            raise PuzzleError(f"expected a slot such as 17A or 3D, not {excerpt(name)}")
        if found is None:
            raise PuzzleError(f"the grid has no slot {excerpt(name)}")
        return found

    def _slot_at(self, row: int, column: int, direction: str) -> Slot | None:
        row, column = whole_number("row", row, -LARGEST), whole_number("column", column, -LARGEST)
        place = row, column, direction_named(direction)
        return next((slot for slot in self.slots if slot[:3] == place), None)

    def entry(self, slot: str | Slot) -> str:
        """What a slot holds, with `.` for each open cell."""
        return self._entry(self.slot(slot))

    def _entry(self, slot: Slot) -> str:
        cells = slot.cells(self.width)
        return "".join(self.cells[cells.start : cells.stop : cells.step])

    @property
    def entries(self) -> dict[str, str]:
        """Each slot's entry, by its name and in the order of `slots`."""
        return {slot.name: self._entry(slot) for slot in self.slots}

    @property
    def crossings(self) -> list[Crossing]:
        """In reading order."""
        across: dict[int, tuple[Slot, int]] = {}
        down: dict[int, tuple[Slot, int]] = {}
        for slot in self.slots:
            for index, cell in enumerate(slot.cells(self.width)):
                (across if slot.direction == ACROSS else down)[cell] = slot, index
        pairs = [(across[cell], down[cell]) for cell in sorted(across.keys() & down.keys())]
        return [Crossing(a, d, i, j) for (a, i), (d, j) in pairs]

    @property
    def loose_cells(self) -> list[int]:
        """The open cells that are in no slot, which nothing can fill."""
        used = set[int]().union(*(slot.cells(self.width) for slot in self.slots))
        return [at for at, cell in enumerate(self.cells) if cell == OPEN and at not in used]

    def can_place(self, word: str, row: int, column: int, direction: str) -> bool:
        """Whether a slot starts here that is as long as the word and has no other letters."""
        entry, slot = entry_of(word), self._slot_at(row, column, direction)
        if slot is None:
            return False
        held = self._entry(slot)
        return len(held) == len(entry) and all(
            h in (OPEN, UNFILLED, e) for h, e in zip(held, entry)
        )

    def place(self, word: str, row: int, column: int, direction: str) -> "Grid":
        """The grid with this word given."""
        if not self.can_place(word, row, column, direction):
            where = f"({row}, {column}) {direction_named(direction)}"
            raise PuzzleError(f"{excerpt(word)} does not fit at {where}")
        cells, rest = list(self.cells), entry_of(word)
        for at in self.slot(Slot(row, column, direction, 0)).cells(self.width):
            cells[at], rest = rest[: len(cells[at])], rest[len(cells[at]) :]
        return self._changed(Grid, cells=tuple(cells))

    def with_candidates(self, candidates: Mapping[Any, Iterable[str]]) -> "Grid":
        """The grid in which some slots take only their own words: `{"1A": ["cat", "cot"]}`."""
        if not isinstance(candidates, Mapping):
            raise PuzzleError(f"expected words by slot, not {excerpt(candidates)}")
        return self._with_own({self.slot(n)[:3]: entries_of(w) for n, w in candidates.items()})

    def _with_own(self, candidates: Mapping[Any, Sequence[str]]) -> "Grid":
        slots = (s._replace(candidates=candidates.get(s[:3], s.candidates)) for s in self.slots)
        return self._changed(Grid, slots=tuple(slots))

    def with_clues(self, clues: Mapping[Any, str] | Words) -> Self:
        """The grid with these clues too, by slot or by answer: `{"1A": "Pet", "cup": "Mug"}`.

        An empty clue removes the old one. From `Words`, each entry that has no clue yet takes
        the one in the list, if there is one.
        """
        old = self.details.clues
        if isinstance(clues, Words):
            whole = {n: e for n, e in self.entries.items() if OPEN not in e and UNFILLED not in e}
            merged = {**{name: clues.clue(entry) or "" for name, entry in whole.items()}, **old}
        elif isinstance(clues, Mapping):
            keys = (self.slot(key).name if isinstance(key, Slot) else key for key in clues)
            merged = {**old, **by_slot(self.entries, zip([""] * len(clues), keys, clues.values()))}
        else:
            raise PuzzleError(f"expected clues by slot or by answer, not {excerpt(clues)}")
        details = self.details._replace(clues=Clues(merged, self.slots))
        return self._changed(type(self), details=details)

    def with_details(
        self,
        *,
        title: str | None = None,
        author: str | None = None,
        copyright: str | None = None,
        notes: str | None = None,
    ) -> Self:
        """The grid with these texts. Those that are not given stay as they are."""
        given = {"title": title, "author": author, "copyright": copyright, "notes": notes}
        texts: dict[str, Any] = {f: checked_text(f, t) for f, t in given.items() if t is not None}
        return self._changed(type(self), details=self.details._replace(**texts))

    def region(self, *slots: str | Slot) -> "Grid":
        """The grid in which only the cells of these slots are to be filled."""
        if not slots:
            raise PuzzleError("a region needs one slot or more, such as 17A")
        wanted = {cell for slot in slots for cell in self.slot(slot).cells(self.width)}
        cells = (
            UNFILLED if c == OPEN and at not in wanted else c for at, c in enumerate(self.cells)
        )
        return self._changed(Grid, cells=tuple(cells))

    def _changed(self, kind: type[Kind], **changes: Any) -> Kind:
        grid = object.__new__(kind)
        vars(grid).update(vars(self), **changes)
        return grid

    @property
    def rows(self) -> list[str]:
        """As text, with a rebus in brackets: `A(HEART)S`."""
        if len(text := "".join(self.cells)) == len(self.cells) and self.block == BLOCK:
            return [text[at : at + self.width] for at in range(0, len(text), self.width)]
        return list(map("".join, in_rows(self._written(brackets=False), self.width)))

    def _is_filled(self) -> bool:
        return OPEN not in self.cells and UNFILLED not in self.cells

    def _written(self, brackets: bool) -> list[str]:
        """With `brackets`, a digit or a sign has them too, so that it reads back as an answer."""
        marks = {OPEN: OPEN if self.block == BLOCK else "-", BLOCK: self.block, UNFILLED: UNFILLED}
        for cell in set(self.cells) - marks.keys():
            is_sign = len(cell) == 1 and cell.isprintable() and not is_letter(cell)
            marks[cell] = f"({cell})" if len(cell) > 1 or (brackets and is_sign) else cell
        return [marks[cell] for cell in self.cells]

    def __str__(self) -> str:
        cells = self._written(brackets=self.block == BLOCK and not self.bank)
        if not self.bank and "X" in cells:  # it must read back as what it is
            as_blocks = self._is_filled() and xs_are_blocks(cells, self.width)
            if self.block == "X" and not as_blocks:
                return str(self._changed(Grid, block="+"))
            if as_blocks and BLOCK not in self.cells:
                cells = ["(X)" if cell == "X" else cell for cell in cells]
        is_parted = sum(way == ACROSS for _, way in self.bars) == len(cells) - self.height
        marks = PARTED_BAR_MARKS if is_parted else BAR_MARKS
        for cell, direction in sorted(self.bars, reverse=True):
            cells[cell] += marks[direction]
        rows = map("".join, in_rows(cells, self.width))
        return "\n".join([*rows, ";".join(self.bank)] if self.bank else rows)

    __repr__ = __str__

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Grid) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self.cells)

    def _key(self) -> tuple[Any, ...]:
        return self.width, self.cells, self.slots, self.bank

    def _repr_svg_(self) -> str:
        return crossword.draw(self)


class Fill(Grid):
    """A grid that a search has filled."""

    _scores: Mapping[int, int]  # of the words that the search chose, by the index of the slot

    @classmethod
    def of(cls, grid: Grid, cells: Sequence[str], scores: Mapping[int, int]) -> Self:
        return grid._changed(cls, cells=tuple(cells), bank=None, _scores=scores)

    @property
    def scores(self) -> dict[str, int]:
        """By slot, the score of each word that the search chose. Given entries have none."""
        return {self.slots[at].name: score for at, score in self._scores.items()}

    @property
    def mean_score(self) -> float | None:
        return sum(self._scores.values()) / len(self._scores) if self._scores else None

    def worst(self, count: int = MOST_WORST) -> list[tuple[str, str, int]]:
        """The slot, word and score of the lowest entries."""
        return [
            (self.slots[at].name, self._entry(self.slots[at]), self._scores[at])
            for at in self._lowest(whole_number("count", count))
        ]

    def _lowest(self, count: int = MOST_WORST) -> list[int]:
        return sorted(self._scores, key=self._scores.__getitem__)[:count]


def _checked_slot(slot: Any) -> Slot:
    if not isinstance(slot, tuple | list) or not 4 <= len(slot) <= len(Slot._fields):
        raise PuzzleError(f"expected Slot(row, column, direction, length), not {excerpt(slot)}")
    row, column, direction, length, candidates, _ = Slot(*slot)
    return Slot(
        whole_number("row", row, 0, MOST_SIDE - 1),
        whole_number("column", column, 0, MOST_SIDE - 1),
        direction_named(direction),
        whole_number("length", length, 2, MOST_SIDE),
        None if candidates is None else entries_of(candidates),
    )
