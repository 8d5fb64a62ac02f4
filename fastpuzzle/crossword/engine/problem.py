"""A grid with the words that each slot may take; and the search's rows, turned back into fills."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from fastpuzzle._native.kernel import I32, I64
from fastpuzzle.crossword.engine import board, lexicon
from fastpuzzle.crossword.engine.board import GIVEN, NONE, PARTIAL
from fastpuzzle.crossword.engine.lexicon import Key, WordList, code_points
from fastpuzzle.crossword.flaws import Attempt, amount, listing, unsolvable
from fastpuzzle.crossword.model import Fill, Grid
from fastpuzzle.crossword.slots import OPEN, UNFILLED
from fastpuzzle.crossword.text import checked_grid
from fastpuzzle.errors import LARGEST, PuzzleError, whole_number
from fastpuzzle.words.lists import at_least


class Problem:
    """Each slot may take the first `limits[slot]` words of `groups[slot]`.

    With no `words`, a grid that has a bank must take exactly those.
    """

    def __init__(
        self,
        grid: Grid | str,
        words: WordList = None,
        min_score: int | None = None,
        max_shared: int | None = None,
    ) -> None:
        self.grid = grid = checked_grid(grid)
        self.area = len(grid.cells)
        self.bank = grid.bank if words is None else None
        self.words = None if self.bank else lexicon.word_list(words)
        self.clues = self.words if self.words is not None and self.words.has_clues else None
        self.min_score = lexicon.score_floor(min_score)
        self.max_shared = LARGEST if max_shared is None else whole_number("max_shared", max_shared)
        self.entries = [grid._entry(slot) for slot in grid.slots]
        self.kinds = [
            PARTIAL if UNFILLED in entry else board.OPEN if OPEN in entry or self.bank else GIVEN
            for entry in self.entries
        ]
        self.keys = self._keys()
        lengths = {key for key in self.keys if isinstance(key, int)}
        if self.words is not None and lengths.issuperset(filter(None, self.keys)):
            self.index = lexicon.index_of(self.words, lengths)
        else:  # some slots have words of their own
            self.index = lexicon.WordIndex(self.keys, self.words, self.min_score)
        self.groups = [self.index.groups[key] for key in self.keys]
        limits = {key: self._limit(key) for key in dict.fromkeys(self.keys)}
        self.limits = [limits[key] for key in self.keys]
        self.shortage = _mismatch(self.bank, self.entries) if self.bank else self._shortage(limits)

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process is sent the list, and makes its own index."""
        return type(self), (self.grid, self.words, self.min_score, self.max_shared)

    def _keys(self) -> list[Key]:
        slots, lengths = self.grid.slots, list(map(len, self.entries))
        if not self.bank:
            return [
                "" if kind == GIVEN else n if slot.candidates is None else _key(slot.candidates, n)
                for slot, n, kind in zip(slots, lengths, self.kinds)
            ]
        if any(slot.candidates is not None for slot in slots):
            raise PuzzleError("a grid cannot have both words to place and candidates")
        keys = {length: _key(self.bank, length) for length in set(lengths)}
        return [keys[length] for length in lengths]

    def copies(self) -> list[int]:
        """By word of the index, how often a bank has it."""
        if not self.bank:
            return []
        times = Counter(self.bank)
        return [times[word] for key in self.index.groups for word in str(key).split()]

    def _limit(self, key: Key) -> int:
        """A minimum score is only for the words of the list."""
        floor = self.min_score if isinstance(key, int) else None
        return at_least(self.index.groups[key].scores, floor)

    def _shortage(self, stocks: dict[Key, int]) -> Attempt | None:
        """More slots of one length than words."""
        keys = [key if kind == board.OPEN else "" for key, kind in zip(self.keys, self.kinds)]
        for key, stock in stocks.items():
            if isinstance(key, int) and stock < len(keys) and stock < keys.count(key):
                names = tuple(slot.name for slot, own in zip(self.grid.slots, keys) if own == key)
                floor = "" if self.min_score is None else f" that score {self.min_score} or more"
                need, have = amount(len(names), "slot"), amount(stock, "word")
                reason = f"{need} of {key} letters, but the list has {have} that long{floor}"
                return unsolvable(f"{listing(names)}: {reason}", names)
        return None

    def fitting(self, slot: int, most: int = LARGEST) -> I64:
        """The words of a slot's group that agree with its given letters, and score enough."""
        pattern = self.entries[slot].replace(UNFILLED, OPEN)
        return self.groups[slot].matches(pattern, self.limits[slot], min(most, self.limits[slot]))

    def flaws(self) -> list[Attempt]:
        """Why there is no fill, where that shows without a search."""
        if self.shortage:
            return [self.shortage]
        needs = list(zip(self.keys, self.entries))
        distinct = {need: at for at, need in enumerate(needs) if self.kinds[at] != GIVEN}
        unmet = {need for need, at in distinct.items() if not len(self.fitting(at, 1))}
        return [
            unsolvable(f"{slot.name}: no word fits {entry}", (slot.name,))
            for slot, (key, entry) in zip(self.grid.slots, needs)
            if (key, entry) in unmet
        ]

    def fills(self, rows: I32) -> list[Fill]:
        letters, words = rows[:, : self.area], rows[:, self.area :]
        spelt = np.array(list(self.index.alphabet), object)[letters]
        table = np.where(letters == NONE, np.array(self.grid.cells, object), spelt).tolist()
        chosen = [slot for slot, kind in enumerate(self.kinds) if kind == board.OPEN]
        scores = self.index.lexicon.scores[words[:, chosen]].tolist()
        fills = [Fill.of(self.grid, c, dict(zip(chosen, s))) for c, s in zip(table, scores)]
        return fills if self.clues is None else [fill.with_clues(self.clues) for fill in fills]

    def texts(self, rows: I32) -> str:
        """The same fills as they print, with a blank line between them, and no `Fill` for each."""
        chosen = rows[0, : self.area] != NONE
        cells = ["\0" if blank else cell for cell, blank in zip(self.grid.cells, chosen)]
        form = code_points(f"{Fill.of(self.grid, cells, {})}\n\n")
        signs = np.tile(form, (len(rows), 1))
        signs[:, form == 0] = self.index.lexicon.signs.take(rows.compress(chosen, axis=1))
        return signs.tobytes().decode("utf-32-le")[:-2]

    def cleared(self, row: I32, slot: int, reach: int) -> I32:
        """A row without its letters that are within `reach` steps of a slot."""
        start, width = row.copy(), self.grid.width
        letters, cells = start[: self.area].reshape(-1, width), self.grid.slots[slot].cells(width)
        (top, left), (bottom, right) = divmod(cells[0], width), divmod(cells[-1], width)
        for line in range(max(top - reach, 0), min(bottom + reach + 1, len(letters))):
            steps = reach - max(top - line, line - bottom, 0)
            letters[line, max(left - steps, 0) : right + steps + 1] = NONE
        return start


def _key(words: Iterable[str], length: int) -> Key:
    return " ".join(dict.fromkeys(word for word in words if len(word) == length))


def _mismatch(bank: Sequence[str], entries: Sequence[str]) -> Attempt | None:
    words, slots = sorted(map(len, bank)), sorted(map(len, entries))
    if words == slots:
        return None
    if len(words) != len(slots):
        return unsolvable(f"{amount(len(words), 'word')} for {amount(len(slots), 'slot')}")
    length = min(Counter(words) - Counter(slots))
    named = listing([word for word in bank if len(word) == length])
    have, need = amount(words.count(length), "word"), amount(slots.count(length), "slot")
    return unsolvable(f"{named}: {have} of {length} letters for {need}")
