"""Theme entries: pairing them by length, and choosing rows and columns for them."""

import random
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from fastpuzzle.crossword.flaws import amount, listing
from fastpuzzle.crossword.slots import entries_of
from fastpuzzle.crossword.styles import LARGEST_MINI, SHORTEST
from fastpuzzle.errors import PuzzleError

DRAWS = 8  # of which the most usual placement is taken

Pair = tuple[str, ...]  # two entries that mirror each other, or one that mirrors itself


class Placed(NamedTuple):
    """An entry that runs across."""

    entry: str
    row: int
    column: int


class Theme:
    """`pairs` go from the top down. Under a half turn, the last may be alone in the middle row."""

    def __init__(
        self, entries: Iterable[str], size: int, mirrored: bool, british: bool, letters: str
    ) -> None:
        self.entries, self.size, self.mirrored = entries_of(entries), size, mirrored
        self.british = british
        for entry in self.entries:
            if not SHORTEST <= len(entry) <= size:
                has = f"{entry or 'an entry'} has {amount(len(entry), 'letter')}"
                raise PuzzleError(f"{has}; a {size}×{size} grid takes {SHORTEST} to {size}")
            if self.entries.count(entry) > 1:
                raise PuzzleError(f"{entry} is given twice")
            if foreign := [letter for letter in entry if letter not in letters]:
                raise PuzzleError(f"no word of the list has the {foreign[0]} of {entry}")
        self.pairs = self._side_by_side() if mirrored else self._opposite()

    def _opposite(self) -> list[Pair]:
        by_length = defaultdict(list)
        for entry in self.entries:
            by_length[len(entry)].append(entry)
        pairs: list[Pair] = []
        alone = []
        for same in by_length.values():
            pairs += zip(same[: len(same) // 2], reversed(same))
            alone += [same[len(same) // 2]] * (len(same) % 2)
        if len(alone) > 1 or (alone and not self.size % 2 == len(alone[0]) % 2 == 1):
            middle = ", but for one of odd length in the middle row" if self.size % 2 else ""
            raise _unpaired(alone, f"each entry needs another of its length{middle}")
        return sorted(pairs, key=lambda pair: self.entries.index(pair[0])) + [(e,) for e in alone]

    def _side_by_side(self) -> list[Pair]:
        pairs: list[Pair] = []
        waiting: dict[int, str] = {}
        for entry in self.entries:
            if (self.size - len(entry)) % 2 == 0:
                pairs.append((entry,))
            elif len(entry) in waiting and 2 * len(entry) < self.size:
                pairs.append((waiting.pop(len(entry)), entry))
            else:
                waiting[len(entry)] = entry
        if alone := [entry for entry in self.entries if not any(entry in pair for pair in pairs)]:
            parity = "odd" if self.size % 2 else "even"
            raise _unpaired(
                alone, f"an entry must have an {parity} length, or share a row with one as long"
            )
        return pairs

    def free_rows(self, rows: Sequence[int]) -> list[int] | None:
        """Those of these rows that pairs can choose from, or `None` if they do not suffice."""
        free = [row for row in rows if self.mirrored or row < self.size // 2]
        centred = self._centred()
        fits = len(self.pairs) - len(centred) <= len(free) and all(p.row in rows for p in centred)
        return free if fits else None

    def _centred(self) -> list[Placed]:
        if self.mirrored or len(self.entries) % 2 == 0:
            return []
        [entry] = self.pairs[-1]
        return [Placed(entry, self.size // 2, (self.size - len(entry)) // 2)]

    def place(self, free: Sequence[int], chance: random.Random, leniency: int) -> list[Placed]:
        """With more `leniency`, less usual placements come up too."""
        daring = 4 + 0.4 * leniency
        draws = [self._draw(free, chance) for _ in range(DRAWS)]
        return min(draws, key=lambda placed: self._oddness(placed) + daring * chance.random())

    def _draw(self, free: Sequence[int], chance: random.Random) -> list[Placed]:
        placed, last = self._centred(), self.size - 1
        count = len(self.pairs) - len(placed)
        rows = sorted(sorted(free, key=lambda _: chance.random())[:count])
        for (entry, *partner), row in zip(self.pairs, rows):
            room = self.size - len(entry)
            if not partner:
                placed.append(Placed(entry, row, room // 2))
                continue
            columns = [0] if self.mirrored else [0, 0, room, room, *range(4, room - 3)]
            column = columns[int(chance.random() * len(columns))]
            opposite = row if self.mirrored else last - row
            placed += Placed(entry, row, column), Placed(partner[0], opposite, room - column)
        return placed

    def _oddness(self, placed: Sequence[Placed]) -> float:
        """Entries are best spread out. Near an American grid's edge, their ends make clumps."""
        if not placed or self.size <= LARGEST_MINI:
            return 0
        rows = sorted({-1, self.size, *(p.row for p in placed)})
        oddness = sum(24 / (below - above) ** 2 for above, below in pairwise(rows))
        for entry, row, _ in () if self.british else placed:
            from_edge, room = min(row, self.size - 1 - row), self.size - len(entry)
            oddness += 4 * (from_edge < 2) + 3 * (from_edge <= 2 and 0 < room <= SHORTEST)
        return oddness


def _unpaired(entries: Sequence[str], rule: str) -> PuzzleError:
    named = listing([f"{entry} ({len(entry)})" for entry in entries])
    return PuzzleError(f"cannot pair {named}: {rule}")
