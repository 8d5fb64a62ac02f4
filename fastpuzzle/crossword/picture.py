"""A grid as a scene, numbered."""

from collections.abc import Iterator

from fastpuzzle.crossword.grid import Grid
from fastpuzzle.crossword.slots import ACROSS, BLOCK, OPEN, UNFILLED
from fastpuzzle.crossword.text import checked_grid
from fastpuzzle.render.scene import CELL, FAINT, INK, Circle, Figure, Rect, Scene, Style, Text, line

MARGIN = 4
PLAIN, RING = Style(stroke=INK), Style(stroke=FAINT)
FRAME, BAR = Style(stroke=INK, width=2), Style(stroke=INK, width=4)
PAINTS = {BLOCK: Style(INK, INK), UNFILLED: Style("#e4e7eb", INK)}


def draw(grid: Grid | str) -> str:
    """The grid as SVG."""
    return scene(checked_grid(grid)).svg()


def scene(grid: Grid) -> Scene:
    width, height = grid.width * CELL, grid.height * CELL
    figures = [figure for at in range(len(grid.cells)) for figure in _cell(grid, at)]
    for (row, column), number in {slot.start: slot.number for slot in grid.slots}.items():
        figures.append(Text(str(number), column * CELL + 2.5, row * CELL + 7, 10, anchor="start"))
    for cell, direction in sorted(grid.bars):
        x, y = _corner(cell, grid)
        start = (x + CELL, y) if direction == ACROSS else (x, y + CELL)
        figures.append(line((start, (x + CELL, y + CELL)), BAR))
    figures.append(Rect(0, 0, width, height, FRAME))
    title = grid.details.title or "Crossword"
    return Scene(width + 2 * MARGIN, height + 2 * MARGIN, figures, title, -MARGIN, -MARGIN)


def _corner(cell: int, grid: Grid) -> tuple[int, int]:
    return cell % grid.width * CELL, cell // grid.width * CELL


def _cell(grid: Grid, at: int) -> Iterator[Figure]:
    cell, (x, y), half = grid.cells[at], _corner(at, grid), CELL // 2
    yield Rect(x, y, CELL, CELL, PAINTS.get(cell, PLAIN))
    if at in grid.details.circles:
        yield Circle(x + half, y + half, half - 1, RING)
    if cell not in (BLOCK, OPEN, UNFILLED):
        yield Text(cell, x + half, y + half + 3, min(22, 46 / len(cell)))
