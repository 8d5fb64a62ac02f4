"""A grid as a scene, numbered. Its top left corner is at (0, 0)."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby

from fastpuzzle.crossword.model import Grid
from fastpuzzle.crossword.slots import ACROSS, BLOCK, DIRECTIONS, OPEN, UNFILLED
from fastpuzzle.crossword.text import checked_grid
from fastpuzzle.render.cells import Cell, outline, point, squares
from fastpuzzle.render.exercise import captioned
from fastpuzzle.render.figures import CELL, INK, MUTED, Circle, Style, Text, line
from fastpuzzle.render.scene import Scene
from fastpuzzle.render.typesetting import Clues

MARGIN = 3
STYLES = {UNFILLED: Style("#d5d9df", INK), BLOCK: Style(INK, INK), OPEN: Style(None, INK)}
RING, FRAME, BAR = Style(stroke=MUTED), Style(None, INK, 2.5), Style(None, INK, 4.5, "square")


def draw(grid: Grid | str) -> str:
    """The grid as SVG, with whatever it has of a title, clues and words to place."""
    return scene(checked_grid(grid)).svg()


def scene(grid: Grid) -> Scene:
    lists = clue_lists(grid) or word_lists(grid.bank or ())
    return captioned(bare(grid), grid.details.title, clues=lists)


def word_lists(words: Iterable[str]) -> Clues:
    """The words of a fill-in, by length."""
    by_length = groupby(sorted(words, key=lambda word: (len(word), word)), len)
    return [(f"{length} letters", [("", word) for word in some]) for length, some in by_length]


def clue_lists(grid: Grid) -> Clues:
    """Across and Down, unless the grid has no clues. A length stands in for a missing one."""
    if not (clues := grid.details.clues):
        return []
    lists: dict[str, list[tuple[str, str]]] = {way.title(): [] for way in DIRECTIONS}
    for slot in grid.slots:
        clue = clues.get(slot.name) or f"({slot.length} letters)"
        lists[slot.direction.title()].append((str(slot.number), clue))
    return list(lists.items())


def bare(grid: Grid, letters: Iterable[int] | None = None, numbers: bool = True) -> Scene:
    """The grid alone, with the letters of these cells, or of all.

    The unused cells of a criss-cross are blank paper.
    """
    width, is_criss_cross = grid.width, grid.block != BLOCK  # as in Crosswords-101
    omitted = range(len(grid.cells)) if is_criss_cross else grid.details.omitted
    pattern = [cell if cell in (BLOCK, UNFILLED) else OPEN for cell in grid.cells]
    shown = [(at, cell) for at, cell in enumerate(pattern) if cell != BLOCK or at not in omitted]
    empty = _empty(tuple(shown), width)
    figures = [*empty.figures]
    figures += (Circle(*point(divmod(at, width)), 19, RING) for at in grid.details.circles)
    for at, way in sorted(grid.bars):
        ends = (way == ACROSS, way != ACROSS), (1, 1)
        figures.append(line((point(divmod(at, width), *end) for end in ends), BAR))
    for at in range(len(pattern)) if letters is None else sorted(letters):
        if (cell := grid.cells[at]) != pattern[at]:
            x, y = point(divmod(at, width), 0.5, 0.58 if numbers else 0.5)
            figures.append(Text(cell, x, y, min(24, 46 / len(cell))))
    for start, number in {slot.start: slot.number for slot in grid.slots if numbers}.items():
        figures.append(Text(str(number), *point(start, 0.075, 0.19), 11, anchor="start"))
    return empty._replace(figures=figures, title=grid.details.title or "Crossword")


@lru_cache(1)  # fills of one grid come one after another
def _empty(shown: tuple[tuple[int, str], ...], width: int) -> Scene:
    cells = {divmod(at, width): cell for at, cell in shown}
    cells_with_holes = cells | dict.fromkeys(_holes(cells), UNFILLED)
    figures = [
        squares([at for at, cell in cells_with_holes.items() if cell == kind], style)
        for kind, style in STYLES.items()
    ]
    rows, columns = zip(*cells or [(0, 0)])
    left, top = min(columns) * CELL - MARGIN, min(rows) * CELL - MARGIN
    right, bottom = (max(columns) + 1) * CELL + MARGIN, (max(rows) + 1) * CELL + MARGIN
    return Scene(right - left, bottom - top, [*figures, outline(cells, FRAME)], "", left, top)


def _holes(cells: dict[Cell, str]) -> Iterator[Cell]:
    """Blank paper with a cell on every side, which would look like a cell itself."""
    for row, column in cells:
        others = (row + 1, column - 1), (row + 1, column + 1), (row + 2, column)
        if (row + 1, column) not in cells and all(other in cells for other in others):
            yield row + 1, column
