"""Theme entries: pairing them by length, and choosing rows and columns for them."""

import random
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from fastpuzzle.crossword.flaws import amount, listing
from fastpuzzle.crossword.slots import entries_of
from fastpuzzle.crossword.styles import BRITISH, LARGEST_MINI, MIRROR, SHORTEST, STYLES, SYMMETRIES
from fastpuzzle.errors import PuzzleError, one_of

DRAWS = 8  # of which the most usual placement is taken
LATTICES = (1, 1), (1, 1), (1, 1), (1, 0), (0, 1), (0, 0)  # the first is the most usual

Lattice = tuple[int, int] | None  # in a British grid, the row and column of its first block
Placed = tuple[str, int, int]  # an entry that runs across, its row and its first column


class Sketch(NamedTuple):
    """What is settled before any other block is placed."""

    size: int
    mirrored: bool
    lattice: Lattice
    placed: Sequence[Placed]


class Theme:
    """`pairs` go from the top down. Each has two entries that mirror each other, or one centred.

    Under a half turn, only the middle row can take a centred entry. That one is in `middle`.
    """

    def __init__(self, entries: Iterable[str], size: int, style: str, symmetry: str, letters: str):
        british = one_of("style", style, STYLES) == BRITISH
        self.mirrored = mirrored = one_of("symmetry", symmetry, SYMMETRIES) == MIRROR
        self.size, entries = size, entries_of(entries)
        if british and size % 2 == 0:
            raise PuzzleError(f"a British lattice needs an odd size, not {size}")
        for entry in entries:
            if not SHORTEST <= len(entry) <= size:
                has = f"{entry or 'an entry'} has {amount(len(entry), 'letter')}"
                raise PuzzleError(f"{has}; a {size}×{size} grid takes {SHORTEST} to {size}")
            if entries.count(entry) > 1:
                raise PuzzleError(f"{entry} is given twice")
            if foreign := [letter for letter in entry if letter not in letters]:
                raise PuzzleError(f"no word of the list has the {foreign[0]} of {entry}")
        pairs, alone = self._paired(entries)
        self.middle = [] if mirrored else [(e, size // 2, (size - len(e)) // 2) for e in alone]
        pairs += [(entry,) for entry in alone if mirrored]
        self.pairs = sorted(pairs, key=lambda pair: entries.index(pair[0]))
        self.lattices = [each for each in (LATTICES if british else [None]) if self._fits(each)]
        if not self.lattices:
            raise PuzzleError(
                f"a {size}×{size} grid has too few rows for {len(entries)} theme entries"
            )

    def _paired(self, entries: Sequence[str]) -> tuple[list[tuple[str, ...]], list[str]]:
        """Under a mirror, a pair shares one row, and is only for what cannot be centred."""
        size, pairs, alone = self.size, list[tuple[str, ...]](), []
        for length in dict.fromkeys(map(len, entries)):
            same = [entry for entry in entries if len(entry) == length]
            can_pair = not self.mirrored or ((size - length) % 2 and 2 * length < size)
            count = len(same) // 2 if can_pair else 0
            pairs += zip(same[:count], reversed(same))
            alone += same[count : len(same) - count]
        unpaired = [entry for entry in alone if (size - len(entry)) % 2]
        if self.mirrored:
            parity = "odd" if size % 2 else "even"
            rule = f"an entry must have an {parity} length, or share a row with one as long"
        else:
            unpaired = alone if len(alone) > size % 2 else unpaired
            middle = ", but for one of odd length in the middle row" if size % 2 else ""
            rule = f"each entry needs another of its length{middle}"
        if unpaired:
            named = listing([f"{entry} ({len(entry)})" for entry in unpaired])
            raise PuzzleError(f"cannot pair {named}: {rule}")
        return pairs, alone

    def _rows(self, lattice: Lattice) -> range:
        """Those that pairs can choose from."""
        end = self.size if self.mirrored else self.size // 2
        return range(1 - lattice[0], end, 2) if lattice else range(end)

    def _fits(self, lattice: Lattice) -> bool:
        blocks_the_middle = self.middle and lattice and lattice[0] == self.size // 2 % 2
        return len(self.pairs) <= len(self._rows(lattice)) and not blocks_the_middle

    def sketch(self, chance: random.Random, leniency: int) -> Sketch:
        """With more `leniency`, less usual placements come up too."""
        lattice, daring = (
            self.lattices[int(chance.random() * len(self.lattices))],
            4 + 0.4 * leniency,
        )
        draws = [self._draw(lattice, chance) for _ in range(DRAWS)]
        return min(draws, key=lambda sketch: _oddness(sketch) + daring * chance.random())

    def _draw(self, lattice: Lattice, chance: random.Random) -> Sketch:
        placed, size = list(self.middle), self.size
        rows = sorted(sorted(self._rows(lattice), key=lambda _: chance.random())[: len(self.pairs)])
        for (entry, *partner), row in zip(self.pairs, rows):
            room = size - len(entry)
            if not partner:
                placed.append((entry, row, room // 2))
                continue
            columns = [0] if self.mirrored else [0, 0, room, room, *range(4, room - 3)]
            column = columns[int(chance.random() * len(columns))]
            opposite = row if self.mirrored else size - 1 - row
            placed += (entry, row, column), (partner[0], opposite, room - column)
        return Sketch(size, self.mirrored, lattice, placed)


def _oddness(sketch: Sketch) -> float:
    """Entries are best spread out. Near an American grid's edge, their ends make clumps."""
    size, _, lattice, placed = sketch
    if size <= LARGEST_MINI:
        return 0
    rows = sorted({-1, size, *(row for _, row, _ in placed)})
    oddness = sum(24 / (below - above) ** 2 for above, below in pairwise(rows))
    for entry, row, _ in () if lattice else placed:
        from_edge, room = min(row, size - 1 - row), size - len(entry)
        oddness += 4 * (from_edge < 2) + 3 * (from_edge <= 2 and 0 < room <= SHORTEST)
    return oddness
