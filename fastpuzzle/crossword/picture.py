"""A grid as SVG, numbered, for print."""

from collections.abc import Iterator

from fastpuzzle.crossword.grid import Grid
from fastpuzzle.crossword.slots import ACROSS, BLOCK, OPEN, UNFILLED
from fastpuzzle.crossword.text import checked_grid
from fastpuzzle.render import _svg
from fastpuzzle.render._svg import FAINT, INK, element

CELL, MARGIN = 36, 4
PAINTS = {BLOCK: INK, UNFILLED: "#e4e7eb"}


def draw(grid: Grid | str) -> str:
    grid = checked_grid(grid)
    width, height = grid.width * CELL, grid.height * CELL
    parts = [part for at in range(len(grid.cells)) for part in _cell(grid, at)]
    for (row, column), number in {slot.start: slot.number for slot in grid.slots}.items():
        x, y = _corner(row * grid.width + column, grid)
        parts.append(_svg.text(number, x + 2, y + 6, 9, text_anchor="start"))
    for cell, direction in sorted(grid.bars):
        x, y = _corner(cell, grid)
        stroke = f"M{x + CELL} {y + CELL}{'v' if direction == ACROSS else 'h'}{-CELL}"
        parts.append(element("path", d=stroke, stroke=INK, stroke_width=4))
    frame = {"x": MARGIN, "y": MARGIN, "width": width, "height": height}
    parts.append(element("rect", "", **frame, fill="none", stroke=INK, stroke_width=2))
    title = grid.details.title or "Crossword"
    return _svg.picture(width + 2 * MARGIN, height + 2 * MARGIN, parts, title)


def _corner(cell: int, grid: Grid) -> tuple[int, int]:
    return MARGIN + cell % grid.width * CELL, MARGIN + cell // grid.width * CELL


def _cell(grid: Grid, at: int) -> Iterator[str]:
    cell, (x, y), half = grid.cells[at], _corner(at, grid), CELL // 2
    paint = PAINTS.get(cell, "none")
    yield element("rect", x=x, y=y, width=CELL, height=CELL, fill=paint, stroke=INK)
    if at in grid.details.circles:
        yield element("circle", cx=x + half, cy=y + half, r=half - 1, fill="none", stroke=FAINT)
    if cell not in (BLOCK, OPEN, UNFILLED):
        yield _svg.text(cell, x + half, y + half + 3, min(20, round(42 / len(cell), 1)))
