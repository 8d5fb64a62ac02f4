"""A grid, its words and the rules, laid out as the board that a search starts from."""

import functools
import itertools
from collections import Counter
from collections.abc import Hashable, Sequence

import numpy as np

from fastpuzzle._native.kernel import I32, I64
from fastpuzzle.crossword import shelves
from fastpuzzle.crossword.engine import board as fields
from fastpuzzle.crossword.engine.board import GIVEN, KIND, LANES, MASKS, NOBODY, PARTIAL
from fastpuzzle.crossword.grid import Fill, Grid
from fastpuzzle.crossword.shelves import WordList
from fastpuzzle.crossword.slots import OPEN, UNFILLED
from fastpuzzle.crossword.text import checked_grid
from fastpuzzle.errors import LARGEST, PuzzleError, whole_number
from fastpuzzle.words.lists import at_least

NO_SHELF = shelves.Shelf(0, 0, 0, 0, 0)


class Problem:
    """`slots[i]` is the record on the board of the grid's slot `i`.

    With no `words`, a grid that has a bank must take exactly those. A `portable` problem holds
    only the words that it needs, for sending to other processes.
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
        self.min_score = shelves.score_floor(min_score)
        self.max_shared = LARGEST if max_shared is None else whole_number("max_shared", max_shared)
        self.bank = grid.bank if words is None else None
        self.entries = [grid._entry(slot) for slot in grid.slots]
        self.kinds = [self._kind(entry) for entry in self.entries]
        self.copies = np.zeros(0, np.int32)
        self.keys = self._stock_bank(self.bank) if self.bank else self._stock(words, portable)
        self._lay_out()

    def _kind(self, entry: str) -> int:
        if UNFILLED in entry:
            return PARTIAL
        return fields.OPEN if OPEN in entry or self.bank else GIVEN

    def _stock(self, words: WordList, portable: bool) -> list[Hashable]:
        """Make the library, and return the key of each slot's shelf."""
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
        listed = shelves.word_list(words) if lengths or words is not None else None
        if listed is None or own or portable:
            self.library = shelves.library_with(own, listed, lengths, self.min_score)
        else:
            self.library = shelves.library_of(listed, lengths)
        return keys

    def _stock_bank(self, bank: Sequence[str]) -> list[Hashable]:
        if any(slot.candidates is not None for slot in self.grid.slots):
            raise PuzzleError("a grid cannot have both words to place and candidates")
        copies, self.min_score = Counter(bank), None
        own: dict[Hashable, tuple[int, Sequence[str]]] = {
            length: (length, [word for word in copies if len(word) == length])
            for length in set(map(len, self.entries))
        }
        self.library = shelves.library_with(own)
        self.copies = np.array([copies[w] for _, words in own.values() for w in words], np.int32)
        return list(map(len, self.entries))

    def _lay_out(self) -> None:
        """Slots of one length lie side by side, as only they can repeat each other."""
        masks, lengths = _masks(self.library.alphabet), list(map(len, self.entries))
        shelved = {key: self._shelf_fields(key) for key in set(self.keys)}
        board, starts, rest = [0] * MASKS, [0] * len(lengths), [0] * (MASKS - fields.LIMIT - 1)
        order = sorted(range(len(lengths)), key=lengths.__getitem__)
        for length, group in itertools.groupby(order, lengths.__getitem__):
            peers, padding = list(group), [0] * (-length % LANES)
            span = len(board), len(board) + len(peers) * (MASKS + length + len(padding))
            for slot in peers:
                starts[slot] = len(board)
                shelf, limit = shelved[self.keys[slot]]
                board += length, self.kinds[slot], *shelf, *span, 0, 0, limit, *rest
                board += [masks.get(letter, 0) for letter in self.entries[slot]]
                board += padding
        self.board, self.slots = np.array(board, np.int64), np.array(starts, np.int32)
        self._join_cells(starts)

    def _shelf_fields(self, key: Hashable) -> tuple[Sequence[int], int]:
        shelf = self.library.shelves.get(key, NO_SHELF)
        floor = self.min_score if isinstance(key, int) else None
        return shelf[:4], at_least(self.library.scores_on(shelf), floor)

    def _join_cells(self, starts: Sequence[int]) -> None:
        """Find the lanes of each open cell."""
        grid, first = self.grid, dict[int, int]()
        twins, owners = [0] * len(self.board), [0] * len(self.board)
        for slot, start in zip(grid.slots, starts):
            lane = start + MASKS
            for cell in slot.cells(grid.width):
                if grid.cells[cell] == OPEN:
                    owners[lane] = start
                    if (twin := first.setdefault(cell, lane)) != lane:
                        twins[lane], twins[twin] = twin, lane
                lane += len(grid.cells[cell])
        self.twins, self.owners = np.array(twins, np.int32), np.array(owners, np.int32)
        self.open_cells, self.lanes = list(first), np.array(list(first.values()), np.int32)

    def board_with(
        self, lanes: Sequence[int] | I32, letters: Sequence[int] | I32, board: I64 | None = None
    ) -> I64:
        """A copy of the first board, or of another, with these letters in these lanes and twins."""
        board, at = (self.board if board is None else board).copy(), np.asarray(lanes, np.intp)
        board[at] = board[self.twins[at]] = 1 << np.asarray(letters, np.int64)
        board[NOBODY] = 0
        return board

    def board_around(self, slot: int, reach: int, letters: I32) -> tuple[I64, np.ndarray]:
        """A board with a fill's letters over `reach` steps from a slot, and its open slots."""
        (rows, columns), width = self._places, self.grid.width
        cells = self.grid.slots[slot].cells(width)
        (top, left), (bottom, right) = divmod(cells[0], width), divmod(cells[-1], width)
        far = abs(rows - rows.clip(top, bottom)) + abs(columns - columns.clip(left, right)) > reach
        board, near = self.board_with(self.lanes[far], letters[far]), self.lanes[~far]
        touched, chosen = np.zeros(len(board), bool), board[self.slots + KIND] == fields.OPEN
        touched[self.owners[near]] = touched[self.owners[self.twins[near]]] = True
        cleared = touched[self.slots] & chosen
        board[self.slots[chosen & ~cleared] + KIND] = GIVEN
        return board, cleared

    @functools.cached_property
    def _places(self) -> tuple[I64, I64]:
        return np.divmod(np.array(self.open_cells, np.int64), self.grid.width)

    def fitting(self, slot: int, most: int = LARGEST) -> I64:
        """The words on a slot's shelf that agree with its given letters."""
        shelf, entry = self.library.shelves[self.keys[slot]], self.entries[slot]
        return self.library.matches(shelf, entry.replace(UNFILLED, OPEN), self.allowed(slot), most)

    def allowed(self, slot: int) -> int:
        """How many words on a slot's shelf score enough."""
        return int(self.board[self.slots[slot] + fields.LIMIT])

    def fills(self, rows: I32) -> list[Fill]:
        """From rows of a letter for each open cell, and then a word for each slot."""
        table = np.empty((len(rows), len(self.grid.cells)), object)
        table[:] = self.grid.cells
        alphabet = np.array(list(self.library.alphabet), object)
        table[:, self.open_cells] = alphabet[rows[:, : len(self.lanes)]]
        chosen = [slot for slot, kind in enumerate(self.kinds) if kind == fields.OPEN]
        scores = self.library.scores[rows[:, len(self.lanes) :][:, chosen]].tolist()
        return [Fill.of(self.grid, c, dict(zip(chosen, s))) for c, s in zip(table.tolist(), scores)]

    def texts(self, rows: I32) -> str:
        """The same fills as they print, each followed by a blank line."""
        cells = list(self.grid.cells)
        for cell in self.open_cells:
            cells[cell] = "\0"
        blank = shelves.code_points(f"{Fill.of(self.grid, cells, {})}\n\n")
        table, in_order = np.tile(blank, (len(rows), 1)), np.argsort(self.open_cells)
        table[:, blank == 0] = shelves.code_points(self.library.alphabet)[rows[:, in_order]]
        return table.tobytes().decode("utf-32-le")


@functools.lru_cache(16)
def _masks(alphabet: str) -> dict[str, int]:
    """As signed 64-bit numbers."""
    masks = {letter: 1 << code if code < 63 else -1 << 63 for code, letter in enumerate(alphabet)}
    return masks | dict.fromkeys((OPEN, UNFILLED), sum(masks.values()))
