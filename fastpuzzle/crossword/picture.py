"""A grid as a scene, numbered. Its top left corner is at (0, 0)."""

from collections.abc import Iterable, Iterator

from fastpuzzle.crossword.model import Grid
from fastpuzzle.crossword.slots import ACROSS, BLOCK, DIRECTIONS, OPEN, UNFILLED
from fastpuzzle.render.exercise import captioned
from fastpuzzle.render.scene import CELL, INK, MUTED, Circle, Figure, Path, Rect, Scene, Style, Text
from fastpuzzle.render.typesetting import ClueList

MARGIN = 3
WHITE_CELL, BLACK_CELL, GREY_CELL = Style(None, INK), Style(INK, INK), Style("#e4e7eb", INK)
RING, FRAME, BAR = Style(stroke=MUTED), Style(stroke=INK, width=2.5), Style(None, INK, 4, "square")


def draw(grid: Grid | str) -> str:
    """The grid as SVG, with its title and clues if it has any."""
    from fastpuzzle.crossword.text import checked_grid

    return scene(checked_grid(grid)).svg()


def scene(grid: Grid) -> Scene:
    return captioned(bare(grid), grid.details.title, clues=clue_lists(grid))


def clue_lists(grid: Grid) -> list[ClueList]:
    """Across and Down, or nothing for a grid without clues."""
    if not grid.details.clues:
        return []
    clues = clues_by_name(grid)
    return [
        ClueList(
            way.title(), [(str(s.number), clues[s.name]) for s in grid.slots if s.direction == way]
        )
        for way in DIRECTIONS
    ]


def clues_by_name(grid: Grid) -> dict[str, str]:
    """Where a slot has no clue, its length stands in."""
    clues = grid.details.clues
    return {slot.name: clues.get(slot.name) or f"({slot.length} letters)" for slot in grid.slots}


def bare(grid: Grid, letters: bool = True, numbers: bool = True) -> Scene:
    """The grid alone."""
    width, height = grid.width * CELL, grid.height * CELL
    is_criss_cross = grid.block != BLOCK  # as in Crosswords-101
    omitted = range(len(grid.cells)) if is_criss_cross else grid.details.omitted
    cells = {at: cell for at, cell in enumerate(grid.cells) if at not in omitted or cell != BLOCK}
    written = {at: cell for at, cell in cells.items() if cell not in (BLOCK, UNFILLED)}
    figures: list[Figure] = [
        *_squares((at for at, cell in cells.items() if cell == UNFILLED), grid, GREY_CELL),
        *_squares((at for at, cell in cells.items() if cell == BLOCK), grid, BLACK_CELL),
        *_squares(written, grid, WHITE_CELL),
        *(Circle(*_place(at, grid, 0.5, 0.5), CELL / 2 - 1, RING) for at in grid.details.circles),
        *_bars(grid),
    ]
    if not omitted:
        figures.append(Rect(0, 0, width, height, FRAME))
    for at, cell in written.items():
        if letters and cell != OPEN:
            place = _place(at, grid, 0.5, 0.58 if numbers else 0.5)
            figures.append(Text(cell, *place, min(23, 46 / len(cell))))
    starts = {slot.start: slot.number for slot in grid.slots} if numbers else {}
    for (row, column), number in starts.items():
        figures.append(Text(str(number), column * CELL + 3, row * CELL + 7.5, 11, anchor="start"))
    title = grid.details.title or "Crossword"
    return Scene(width + 2 * MARGIN, height + 2 * MARGIN, figures, title, -MARGIN, -MARGIN)


def _place(cell: int, grid: Grid, right: float, down: float) -> tuple[float, float]:
    """A point of a cell, where (1, 1) is its bottom right corner."""
    row, column = divmod(cell, grid.width)
    return (column + right) * CELL, (row + down) * CELL


def _squares(cells: Iterable[int], grid: Grid, style: Style) -> Iterator[Path]:
    corners = (_place(at, grid, 0, 0) for at in cells)
    squares = [((x, y), (x + CELL, y), (x + CELL, y + CELL), (x, y + CELL)) for x, y in corners]
    if squares:
        yield Path(tuple(squares), style, closed=True)


def _bars(grid: Grid) -> Iterator[Path]:
    bars = [
        (_place(at, grid, way == ACROSS, way != ACROSS), _place(at, grid, 1, 1))
        for at, way in sorted(grid.bars)
    ]
    if bars:
        yield Path(tuple(bars), BAR)
