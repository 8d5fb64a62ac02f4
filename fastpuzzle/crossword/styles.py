"""The customs of American and British grids: what `design` obeys, and what `check` notes."""

import itertools
from collections import Counter
from collections.abc import Iterator

from fastpuzzle.crossword.flaws import amount, listing
from fastpuzzle.crossword.model import Grid
from fastpuzzle.crossword.slots import BLOCK, pieces, place_of

AMERICAN, BRITISH = STYLES = "american", "british"
ROTATIONAL, MIRROR = SYMMETRIES = "rotational", "mirror"
SHORTEST = 3
LARGEST_MINI = 7


def most_words(size: int, style: str) -> int:
    """78 at 15×15 and 140 at 21×21, as newspapers have it, and 32 in a British 15×15."""
    if style == BRITISH:
        return max(size + 1, size * size // 7)
    return max(2 * size, round(78 * (size / 15) ** 1.74), round(140 * (size / 21) ** 2))


def most_blocks(size: int, style: str) -> int:
    """42 at 15×15. A mini may have two more than its share, for its corners."""
    if style == BRITISH:
        return size * size * 76 // 225 + 2 * (size <= LARGEST_MINI)
    return size * size * 42 // 225 + 2 * (4 < size <= LARGEST_MINI)


def breaches(grid: Grid, style: str) -> Iterator[str]:
    if short := [slot.name for slot in grid.slots if slot.length < SHORTEST]:
        yield f"{listing(short)}: only two cells long"
    cells = [slot.cells(grid.width) for slot in grid.slots]
    unchecked = {cell for cell, slots in Counter(itertools.chain(*cells)).items() if slots == 1}
    if style == BRITISH:
        yield from _poorly_checked(grid, unchecked)
    elif unchecked:
        first = place_of(min(unchecked), grid.width)
        yield f"{amount(len(unchecked), 'cell')} in one slot only, the first at {first}"
    if (count := len(pieces(cells))) > 1:
        yield f"the grid falls into {count} pieces"
    blocks = [cell == BLOCK for cell in grid.cells]
    rows = [blocks[at : at + grid.width] for at in range(0, len(blocks), grid.width)]
    odd = [at for at, block in enumerate(blocks) if block and not blocks[-1 - at]]
    if odd and any(row != row[::-1] for row in rows):
        yield f"no symmetry under a half turn: the block at {place_of(odd[0], grid.width)} is alone"


def _poorly_checked(grid: Grid, unchecked: set[int]) -> Iterator[str]:
    """A cell is checked if it is in two slots."""
    marks = {
        slot.name: "".join("-" if cell in unchecked else "+" for cell in slot.cells(grid.width))
        for slot in grid.slots
    }
    faults = {
        "fewer than half of the letters are checked": lambda m: m.count("+") < len(m) // 2,
        "three unchecked letters in a row": lambda m: "---" in m,
        "two unchecked letters at one end": lambda m: "--" in (m[:2], m[-2:]),
    }
    for fault, has in faults.items():
        if names := [name for name, mark in marks.items() if has(mark)]:
            yield f"{listing(names)}: {fault}"
