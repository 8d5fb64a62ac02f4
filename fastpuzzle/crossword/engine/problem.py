"""A grid, its words and the rules, laid out for the kernels."""

import functools
import itertools
from typing import Any, NamedTuple

import numpy as np

from fastpuzzle._native.kernel import I32, I64
from fastpuzzle.crossword.engine import board
from fastpuzzle.crossword.engine.board import GIVEN, NONE, WIDTH, Slot, Square, unwritten
from fastpuzzle.crossword.engine.layout import Layout, Outline, lay_out
from fastpuzzle.crossword.engine.lexicon import Group, code_points
from fastpuzzle.crossword.engine.supply import Supply
from fastpuzzle.crossword.model import Fill
from fastpuzzle.crossword.slots import ACROSS, OPEN

PADDING = "\0"


class Start(NamedTuple):
    """Where a search starts from."""

    masks: I64  # by square
    kinds: I32  # by slot
    limits: I32  # by slot, how many words of its group it may take


class Problem(Supply):
    """A fill of it is a *row*: a letter for each open cell, and then a word for each slot."""

    def __init__(self, *arguments: Any, **rules: Any) -> None:
        super().__init__(*arguments, **rules)
        grid, index, distinct = self.grid, self.index, dict.fromkeys(self.keys)
        blanks, places = Slot.array(len(distinct)), dict(zip(distinct, itertools.count()))
        blanks[list(Group._fields[:-1])] = [
            index.groups.get(key, Group(0))[:-1] for key in distinct
        ]
        width, text = grid.width, "".join(self.entries)
        columns = [
            list(map(len, self.entries)),
            [slot.row * width + slot.column for slot in grid.slots],
            [1 if slot.direction == ACROSS else width for slot in grid.slots],
            [places[key] for key in self.keys],
            self.kinds,
            self.limits,
        ]
        lengths, firsts, steps, groups, kinds, limits = np.array(columns, np.int32)
        is_open, room = bytes([cell == OPEN for cell in grid.cells]), len(text) + WIDTH * len(kinds)
        signs = code_points(text)
        outline = Outline(is_open, signs, lengths, firsts, steps, groups, blanks, index.signs)
        self.slots, self.peers, squares, masks, cells = layout = Layout(
            unwritten(Slot, len(kinds)),
            lengths.argsort(kind="stable").astype(np.int32),
            unwritten(Square, room),
            np.empty(room, np.int64),
            np.empty(len(is_open), np.int32),
        )
        used = lay_out(outline, layout)
        self.open_cells = (cells != NONE).nonzero()[0]
        self.squares, self.cells = squares[:used], cells[self.open_cells]
        self.start = Start(masks[:used], kinds, limits)

    def start_with(self, squares: I32 | I64, masks: I64, start: Start | None = None) -> Start:
        """The problem's start, or another, with these masks in these squares and their twins."""
        start = start or self.start
        narrowed = start.masks.copy()
        narrowed[squares] = narrowed[self.squares["twin"][squares]] = masks
        return start._replace(masks=narrowed)

    def start_around(self, slot: int, reach: int, row: I32) -> Start:
        """A start that keeps a fill's letters, and so its words, over `reach` steps from a slot."""
        (rows, columns), width = self._places, self.grid.width
        cells = self.grid.slots[slot].cells(width)
        (top, left), (bottom, right) = divmod(cells[0], width), divmod(cells[-1], width)
        far = abs(rows - rows.clip(top, bottom)) + abs(columns - columns.clip(left, right)) > reach
        start = self.start_with(self.cells[far], masks_of(self.letters(row)[far]))
        kept, near = start.kinds == board.OPEN, self.cells[~far]
        kept[self.squares["slot"][near]] = kept[self.squares["crossing"][near]] = False
        return start._replace(kinds=np.where(kept, np.int32(GIVEN), start.kinds))

    @functools.cached_property
    def _places(self) -> tuple[I64, I64]:
        return np.divmod(self.open_cells, self.grid.width)

    def letters(self, rows: I32) -> I32:
        return rows[..., : len(self.cells)]

    def words(self, rows: I32) -> I32:
        """By slot, the number of the word that the search chose, or NONE."""
        return rows[..., len(self.cells) :]

    def spelt(self, rows: I32) -> list[str]:
        """Each slot's entry, for one fill after another."""
        form, cells = self._entry_form
        return self._written(form, form == ord(OPEN), rows[..., cells]).split(PADDING)[:-1]

    @functools.cached_property
    def _entry_form(self) -> tuple[np.ndarray, I32]:
        """The entries as code points, and the open cell of each blank among them."""
        cells = np.full(len(self.squares), NONE)
        cells[self.cells] = cells[self.squares["twin"][self.cells]] = np.arange(len(self.cells))
        return code_points(PADDING.join([*self.entries, ""])), cells[cells != NONE]

    def fills(self, rows: I32) -> list[Fill]:
        table = np.empty((len(rows), len(self.grid.cells)), object)
        table[:] = self.grid.cells
        table[:, self.open_cells] = np.array(list(self.index.alphabet), object)[self.letters(rows)]
        chosen = [slot for slot, kind in enumerate(self.kinds) if kind == board.OPEN]
        scores = self.index.scores[self.words(rows)[:, chosen]].tolist()
        fills = [
            Fill.of(self.grid, c, dict(zip(chosen, s))) for c, s in zip(table.tolist(), scores)
        ]
        return fills if self.clues is None else [fill.with_clues(self.clues) for fill in fills]

    def texts(self, rows: I32) -> str:
        """The same fills as they print, each followed by a blank line."""
        cells = np.array(self.grid.cells, object)
        cells[self.open_cells] = [PADDING]
        form = code_points(f"{Fill.of(self.grid, cells.tolist(), {})}\n\n")
        return self._written(form, form == 0, self.letters(rows))

    def _written(self, form: np.ndarray, blanks: np.ndarray, letters: I32) -> str:
        """A copy of some code points for each fill, with its letters in the blanks."""
        signs = form[None].repeat(len(letters) if letters.ndim > 1 else 1, axis=0)
        signs[:, blanks] = self.index.signs[letters]
        return signs.tobytes().decode("utf-32-le")


def masks_of(letters: np.ndarray) -> I64:
    return 1 << letters.astype(np.int64)
