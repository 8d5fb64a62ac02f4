"""A sudoku as a scene. The grid's top left corner is at (0, 0), and a cell is `CELL` wide."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

import numpy as np

from fastpuzzle._native.kernel import U8, U32
from fastpuzzle.render.cells import outline, point, squares
from fastpuzzle.render.exercise import captioned
from fastpuzzle.render.figures import (
    ACCENT,
    CELL,
    FAINT,
    INK,
    SHADE,
    Figure,
    Path,
    Point,
    Style,
    Text,
)
from fastpuzzle.render.scene import Scene
from fastpuzzle.sudoku.shape import Shape, settle_shape
from fastpuzzle.sudoku.text.writing import cell_names

MARGIN, AROUND_A_CLUE = 2, 15
THIN, THICK = Style(stroke=FAINT), Style(None, INK, 2.5)


def scene(
    grid: U8,
    givens: U8 | None = None,
    marks: U32 | None = None,
    shape: Shape | None = None,
    symbols: str | None = None,
    under: Iterable[Figure] = (),
    over: Iterable[Figure] = (),
    worded: bool = True,
) -> Scene:
    """Digits that `givens` lacks are drawn in colour, and `marks` small in the blank cells.

    `under` is painted between the grid and its digits, and `over` on top of them. Some rules of a
    variant have no figure, so all are also put into words below the grid, if `worded`.
    """
    size = grid.shape[-1]
    shape, names = settle_shape(shape, size), cell_names(size, symbols)
    width, height, lines, title, left, top = _empty_grid(shape)
    figures = [*lines, *under, *_digits(grid, grid if givens is None else givens, names)]
    if marks is not None:
        figures += _pencil_marks(np.where(grid, 0, marks.reshape(size, size)), names)
    figures += over
    drawn = Scene(width, height, figures, title, left, top)
    return captioned(drawn, "", " ".join(shape.sentences())) if worded and shape.rules else drawn


def mark_centre(row: int, column: int, digit: int, size: int) -> Point:
    """Where a pencil mark stands. Rows and columns count from 0, and digits from 1."""
    across = math.ceil(math.sqrt(size))
    down, right = divmod(digit - 1, across)
    return point((row, column), (right + 0.7) / (across + 0.4), (down + 0.7) / (across + 0.4))


def has_regions(shape: Shape) -> bool:
    """A Latin square has none: its regions are only its rows again."""
    return bool((shape.regions != np.arange(shape.size)[:, None]).any())


@lru_cache(16)
def _empty_grid(shape: Shape) -> Scene:
    figures, side = [*_lines(shape)], shape.size * CELL
    if shape.rules:
        from fastpuzzle.sudoku.variants import picture as rules

        figures = [*rules.under(shape), *figures, *rules.over(shape)]
    texts = [figure for figure in figures if isinstance(figure, Text)]
    left, width = _extent([text.x for text in texts], side)
    top, height = _extent([text.y for text in texts], side)
    return Scene(width, height, figures, f"{shape.size}×{shape.size} sudoku", left, top)


def _extent(places: list[float], side: int) -> tuple[float, float]:
    """The start and the length of what holds the grid, and the clues that stand outside it."""
    start = min([-MARGIN, *(at - AROUND_A_CLUE for at in places if at < 0)])
    return start, max([side + MARGIN, *(at + AROUND_A_CLUE for at in places if at > side)]) - start


def _lines(shape: Shape) -> Iterator[Figure]:
    """Thin lines between all cells, and thick ones around regions."""
    size, side, regions = shape.size, shape.size * CELL, shape.regions * has_regions(shape)
    if shape.diagonal:
        yield squares([(at, to) for at in range(size) for to in (at, size - 1 - at)], Style(SHADE))
    inner = range(CELL, side, CELL)
    thin = [((0, at), (side, at)) for at in inner] + [((at, 0), (at, side)) for at in inner]
    yield Path(tuple(thin), THIN)
    areas = (zip(*np.nonzero(regions == region)) for region in range(size))
    yield Path(sum((outline(area, THICK).lines for area in areas), ()), THICK, closed=True)


def _digits(grid: U8, givens: U8, names: Sequence[str]) -> list[Text]:
    cells = zip(_every_digit(names), givens.ravel().tolist(), grid.ravel().tolist())
    return [(bold if given else found)[digit] for (bold, found), given, digit in cells if digit]


@lru_cache(4)
def _every_digit(names: Sequence[str]) -> list[list[list[Text]]]:
    """For each cell, every digit as a given and as one that was found."""
    middles = range(CELL // 2, (len(names) - 1) * CELL, CELL)
    looks = (INK, True), (ACCENT, False)
    return [
        [[Text(name, x, y, 24, *look) for name in names] for look in looks]
        for y in middles
        for x in middles
    ]


def _pencil_marks(marks: np.ndarray, names: Sequence[str]) -> Iterator[Text]:
    size = len(marks)
    font = CELL / math.ceil(math.sqrt(size)) * (0.8 if size <= 9 else 0.65)
    for row, column, bit in np.argwhere(marks[:, :, None] >> np.arange(size) & 1).tolist():
        yield Text(names[bit + 1], *mark_centre(row, column, bit + 1, size), font, ACCENT)
