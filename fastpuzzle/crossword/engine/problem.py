"""A grid, its words and the rules, laid out for the kernels."""

import functools
import itertools
from collections import Counter
from collections.abc import Hashable, Sequence
from typing import NamedTuple

import numpy as np

from fastpuzzle._native.kernel import I32, I64
from fastpuzzle.crossword.engine import board, lexicon
from fastpuzzle.crossword.engine.board import GIVEN, NONE, PARTIAL, WIDTH, Slot, Square, unwritten
from fastpuzzle.crossword.engine.layout import Layout, Outline, lay_out
from fastpuzzle.crossword.engine.lexicon import Group, WordList, code_points
from fastpuzzle.crossword.model import Fill, Grid
from fastpuzzle.crossword.slots import ACROSS, OPEN, UNFILLED
from fastpuzzle.crossword.text import checked_grid
from fastpuzzle.errors import LARGEST, PuzzleError, whole_number
from fastpuzzle.words.lists import Words, at_least

PADDING = "\0"


class Start(NamedTuple):
    """Where a search starts from."""

    masks: I64  # by square
    kinds: I32  # by slot
    limits: I32  # by slot, how many words of its group it may take


class Problem:
    """With no `words`, a grid that has a bank must take exactly those.

    A `portable` problem holds only the words that it needs, for sending to other processes.
    The kernels write a fill as a *row*: a letter for each open cell, and then a word for each slot.
    """

    def __init__(
        self,
        grid: Grid | str,
        words: WordList = None,
        min_score: int | None = None,
        max_shared: int | None = None,
        portable: bool = False,
    ) -> None:
        self.grid = grid = checked_grid(grid)
        self.min_score = lexicon.score_floor(min_score)
        self.max_shared = LARGEST if max_shared is None else whole_number("max_shared", max_shared)
        self.bank = grid.bank if words is None else None
        self.entries = [grid._entry(slot) for slot in grid.slots]
        self.kinds = [self._kind(entry) for entry in self.entries]
        self.copies = np.zeros(0, np.int32)
        self.bundled = False
        self.clues: Words | None = None  # the list, if it has clues for its words
        self.keys = self._stock_bank(self.bank) if self.bank else self._stock(words, portable)
        self._lay_out()

    def _kind(self, entry: str) -> int:
        if UNFILLED in entry:
            return PARTIAL
        return board.OPEN if OPEN in entry or self.bank else GIVEN

    def _stock(self, words: WordList, portable: bool) -> list[Hashable]:
        """Make the index, and return the key of each slot's group."""
        keys: list[Hashable] = []
        lengths, own = set(), {}
        for slot, entry, kind in zip(self.grid.slots, self.entries, self.kinds):
            if kind == GIVEN:
                keys.append(None)
            elif slot.candidates is None:
                keys.append(len(entry))
                lengths.add(len(entry))
            else:
                fitting = tuple(dict.fromkeys(c for c in slot.candidates if len(c) == len(entry)))
                keys.append((len(entry), fitting))
                own[keys[-1]] = len(entry), fitting
        listed = lexicon.word_list(words) if lengths or words is not None else None
        if listed is not None:
            self.bundled = listed.bundled
            self.clues = listed if listed.has_clues and not portable else None
        if listed is None or own or portable:
            self.index = lexicon.index_with(own, listed, lengths, self.min_score)
        else:
            self.index = lexicon.index_of(listed, lengths)
        return keys

    def _stock_bank(self, bank: Sequence[str]) -> list[Hashable]:
        if any(slot.candidates is not None for slot in self.grid.slots):
            raise PuzzleError("a grid cannot have both words to place and candidates")
        copies, self.min_score = Counter(bank), None
        own: dict[Hashable, tuple[int, Sequence[str]]] = {
            length: (length, [word for word in copies if len(word) == length])
            for length in set(map(len, self.entries))
        }
        self.index = lexicon.index_with(own)
        self.copies = np.array([copies[w] for _, words in own.values() for w in words], np.int32)
        return list(map(len, self.entries))

    def _lay_out(self) -> None:
        grid, index, distinct = self.grid, self.index, dict.fromkeys(self.keys)
        blanks, places = Slot.array(len(distinct)), dict(zip(distinct, itertools.count()))
        blanks[[*Group._fields[:-1], "limit"]] = list(map(self._group_and_limit, distinct))
        width, text = grid.width, "".join(self.entries)
        columns = [
            list(map(len, self.entries)),
            [slot.row * width + slot.column for slot in grid.slots],
            [1 if slot.direction == ACROSS else width for slot in grid.slots],
            [places[key] for key in self.keys],
            self.kinds,
        ]
        lengths, firsts, steps, groups, kinds = np.array(columns, np.int32)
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
        self.start = Start(masks[:used], kinds, self.slots["limit"].copy())

    def _group_and_limit(self, key: Hashable) -> tuple[int, ...]:
        """The limit is how many of the group's words score enough."""
        group = self.index.groups.get(key, Group(0))
        floor = self.min_score if isinstance(key, int) else None
        return *group[:-1], at_least(self.index.scores_of(group), floor)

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

    def fitting(self, slot: int, most: int = LARGEST) -> I64:
        """The words of a slot's group that agree with its given letters, and score enough."""
        group, pattern = (
            self.index.groups[self.keys[slot]],
            self.entries[slot].replace(UNFILLED, OPEN),
        )
        return self.index.matches(group, pattern, int(self.start.limits[slot]), most)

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
