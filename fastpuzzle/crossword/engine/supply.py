"""Which words each slot of a grid may take."""

from collections import Counter
from collections.abc import Hashable, Sequence

import numpy as np

from fastpuzzle._native.kernel import I64
from fastpuzzle.crossword.engine import board, lexicon
from fastpuzzle.crossword.engine.board import GIVEN, PARTIAL
from fastpuzzle.crossword.engine.lexicon import WordList
from fastpuzzle.crossword.model import Grid
from fastpuzzle.crossword.slots import OPEN, UNFILLED
from fastpuzzle.crossword.text import checked_grid
from fastpuzzle.errors import LARGEST, PuzzleError, whole_number
from fastpuzzle.words.lists import Words, at_least


class Supply:
    """Each slot has the key of a group in `index`, and may take the first `limits[slot]` words.

    With no `words`, a grid that has a bank must take exactly those. A `portable` supply holds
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
        self.min_score = lexicon.score_floor(min_score)
        self.max_shared = LARGEST if max_shared is None else whole_number("max_shared", max_shared)
        self.bank = grid.bank if words is None else None
        self.entries = [grid._entry(slot) for slot in grid.slots]
        self.kinds = [self._kind(entry) for entry in self.entries]
        self.copies = np.zeros(0, np.int32)
        self.bundled = False
        self.clues: Words | None = None  # the list, if it has clues for its words
        self.keys = self._stock_bank(self.bank) if self.bank else self._stock(words, portable)
        limits = {key: self._limit(key) for key in set(self.keys)}
        self.limits = [limits[key] for key in self.keys]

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

    def _limit(self, key: Hashable) -> int:
        floor = self.min_score if isinstance(key, int) else None
        return 0 if key is None else at_least(self.index.scores_of(self.index.groups[key]), floor)

    def fitting(self, slot: int, most: int = LARGEST) -> I64:
        """The words of a slot's group that agree with its given letters, and score enough."""
        group, pattern = (
            self.index.groups[self.keys[slot]],
            self.entries[slot].replace(UNFILLED, OPEN),
        )
        return self.index.matches(group, pattern, self.limits[slot], most)
