"""A grid and its words, laid out for the kernels; and their results, turned back into fills."""

from typing import Any, NamedTuple

import numpy as np

from fastpuzzle._native.kernel import I32, I64
from fastpuzzle.crossword.engine import board
from fastpuzzle.crossword.engine.board import GIVEN, NONE, WIDTH, Slot, Square
from fastpuzzle.crossword.engine.layout import Layout, Outline, lay_out
from fastpuzzle.crossword.engine.lexicon import code_points
from fastpuzzle.crossword.engine.supply import Supply
from fastpuzzle.crossword.model import Fill
from fastpuzzle.crossword.slots import ACROSS, OPEN


class Start(NamedTuple):
    """Where a search starts from."""

    masks: I64  # by square
    kinds: I32  # by slot
    limits: I32  # by slot, how many words of its group it may take


class Problem(Supply):
    """A fill of it is a *row*: a letter for each open cell, and then a word for each slot."""

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        grid, index, width = self.grid, self.index, self.grid.width
        columns = [
            [slot.row * width + slot.column for slot in grid.slots],
            [1 if slot.direction == ACROSS else width for slot in grid.slots],
            [group.number for group in self.groups],
            self.kinds,
            self.limits,
        ]
        firsts, steps, groups, kinds, limits = np.array(columns, np.int32)
        is_open, text = bytes([cell == OPEN for cell in grid.cells]), "\n".join([*self.entries, ""])
        self.signs, room = code_points(text), len(text) + WIDTH * len(kinds)
        outline = Outline(
            is_open, self.signs, firsts, steps, groups, index.sections, index.lexicon.signs
        )
        self.slots, self.peers, squares, masks, first_squares = layout = Layout(
            slots=np.empty(len(kinds), Slot.dtype),
            peers=np.empty_like(kinds),
            squares=np.empty(room, Square.dtype),
            masks=np.empty(room, np.int64),
            first_squares=np.empty(len(is_open), np.int32),
        )
        used = lay_out(outline, layout)
        self.open_cells = (first_squares != NONE).nonzero()[0]
        self.squares, self.cells = squares[:used], first_squares[self.open_cells]
        self.start = Start(masks[:used], kinds, limits)
        self.clues = self.list if self.list is not None and self.list.has_clues else None

    def start_with(self, squares: Any, masks: Any, start: Start | None = None) -> Start:
        """The problem's start, or another, with these masks in these squares and their twins."""
        start = start or self.start
        narrowed = start.masks.copy()
        narrowed[squares] = narrowed[self.squares["twin"][squares]] = masks
        return start._replace(masks=narrowed)

    def start_around(self, slot: int, reach: int, row: I32) -> Start:
        """A start that keeps a fill's letters, and so its words, over `reach` steps from a slot."""
        (rows, columns), width = np.divmod(self.open_cells, self.grid.width), self.grid.width
        cells = self.grid.slots[slot].cells(width)
        (top, left), (bottom, right) = divmod(cells[0], width), divmod(cells[-1], width)
        far = abs(rows - rows.clip(top, bottom)) + abs(columns - columns.clip(left, right)) > reach
        start = self.start_with(self.cells[far], masks_of(self.letters(row)[far]))
        kept, near = start.kinds == board.OPEN, self.cells[~far]
        kept[self.squares["slot"][near]] = kept[self.squares["crossing"][near]] = False
        return start._replace(kinds=np.where(kept, np.int32(GIVEN), start.kinds))

    def letters(self, rows: I32) -> I32:
        return rows[..., : len(self.cells)]

    def words(self, rows: I32) -> I32:
        """By slot, the number of the word that the search chose, or NONE."""
        return rows[..., len(self.cells) :]

    def texts(self, rows: I32) -> str:
        """The fills as they print, with a blank line between them."""
        cells = np.array(self.grid.cells, object)
        cells[self.open_cells] = ["\0"]
        form = code_points(f"{Fill.of(self.grid, cells.tolist(), {})}\n\n")
        signs = np.tile(form, (len(rows), 1))
        signs[:, form == 0] = self.index.lexicon.signs[self.letters(rows)]
        return signs.tobytes().decode("utf-32-le")[:-2]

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


def masks_of(letters: np.ndarray) -> I64:
    return 1 << letters.astype(np.int64)
