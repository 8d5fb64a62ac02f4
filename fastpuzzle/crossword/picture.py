"""A grid as a scene, numbered. Its top left corner is at (0, 0)."""

from collections.abc import Collection, Iterable, Iterator

from fastpuzzle.crossword.model import Grid
from fastpuzzle.crossword.slots import ACROSS, BLOCK, DIRECTIONS, OPEN, UNFILLED
from fastpuzzle.render.exercise import captioned
from fastpuzzle.render.figures import CELL, INK, MUTED, Circle, Figure, Path, Style, Text, polygon
from fastpuzzle.render.scene import Scene, around
from fastpuzzle.render.typesetting import ClueList

MARGIN = 3
WHITE_CELL, BLACK_CELL, GREY_CELL = Style(None, INK), Style(INK, INK), Style("#d5d9df", INK)
RING, FRAME, BAR = (
    Style(stroke=MUTED),
    Style(None, INK, 2.5, "square"),
    Style(None, INK, 4.5, "square"),
)

# For each step to a neighbour, the corners of the side that a cell shares with it.
SIDES = {
    (-1, 0): ((0, 0), (1, 0)),
    (1, 0): ((0, 1), (1, 1)),
    (0, -1): ((0, 0), (0, 1)),
    (0, 1): ((1, 0), (1, 1)),
}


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
    is_criss_cross = grid.block != BLOCK  # as in Crosswords-101
    omitted = range(len(grid.cells)) if is_criss_cross else grid.details.omitted
    cells = {at: cell for at, cell in enumerate(grid.cells) if at not in omitted or cell != BLOCK}
    written = {at: cell for at, cell in cells.items() if cell not in (BLOCK, UNFILLED)}
    grey = [at for at, cell in cells.items() if cell == UNFILLED] + _holes(cells, grid)
    figures: list[Figure] = [
        *_squares(grey, grid, GREY_CELL),
        *_squares((at for at, cell in cells.items() if cell == BLOCK), grid, BLACK_CELL),
        *_squares(written, grid, WHITE_CELL),
        *(Circle(*_place(at, grid, 0.5, 0.5), CELL / 2 - 1, RING) for at in grid.details.circles),
        *_bars(grid),
        outline := _outline(cells, grid),
    ]
    for at, cell in written.items():
        if letters and cell != OPEN:
            place = _place(at, grid, 0.5, 0.58 if numbers else 0.5)
            figures.append(Text(cell, *place, min(23, 46 / len(cell))))
    starts = {slot.start: slot.number for slot in grid.slots} if numbers else {}
    for (row, column), number in starts.items():
        figures.append(Text(str(number), column * CELL + 3, row * CELL + 7.5, 11, anchor="start"))
    window = around([outline], grid.details.title or "Crossword", MARGIN)
    return window._replace(figures=figures)


def _outline(cells: Collection[int], grid: Grid) -> Path:
    """Wherever a cell that is drawn meets blank paper."""
    if len(cells) in (0, len(grid.cells)):
        right, bottom = grid.width * CELL, grid.height * CELL
        return polygon([(0, 0), (right, 0), (right, bottom), (0, bottom)], FRAME)
    places = {divmod(at, grid.width) for at in cells}
    sides = [
        (_place(at, grid, *start), _place(at, grid, *end))
        for at in cells
        for (down, right), (start, end) in SIDES.items()
        if (at // grid.width + down, at % grid.width + right) not in places
    ]
    return Path(tuple(sides), FRAME)


def _holes(cells: Collection[int], grid: Grid) -> list[int]:
    """Blank paper with a cell on every side, which would look like a cell itself."""
    width = grid.width
    inner = (at for at in range(len(grid.cells)) if at not in cells and 0 < at % width < width - 1)
    return [at for at in inner if all(at + step in cells for step in (-width, -1, 1, width))]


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
