"""A sudoku as a scene. The grid's top left corner is at (0, 0), and a cell is `CELL` wide."""

import functools
import math
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from fastpuzzle._native.kernel import U8, U32
from fastpuzzle.render.figures import (
    ACCENT,
    CELL,
    FAINT,
    INK,
    Figure,
    Path,
    Point,
    Rect,
    Style,
    Text,
)
from fastpuzzle.render.scene import Scene, around
from fastpuzzle.sudoku.shape import Shape, settle_shape
from fastpuzzle.sudoku.text.writing import cell_names

MARGIN = 2
SHADED, THIN, THICK = Style("#e4e9ef"), Style(stroke=FAINT), Style(None, INK, 2.5, "square")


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
    figures = [*lines, *under]
    figures += _digits(grid, grid if givens is None else givens.reshape(size, size), names)
    if marks is not None:
        figures += _pencil_marks(np.where(grid, 0, marks.reshape(size, size)), names)
    figures += over
    drawn = Scene(width, height, figures, title, left, top)
    if not (worded and shape.rules):
        return drawn
    from fastpuzzle.render.exercise import captioned
    from fastpuzzle.sudoku.variants.wording import sentences

    return captioned(drawn, "", " ".join(sentences(shape)))


def mark_centre(row: int, column: int, digit: int, size: int) -> Point:
    """Where a pencil mark stands. Rows and columns count from 0, and digits from 1."""
    across = _marks_across(size)
    down, right = divmod(digit - 1, across)
    x, y = column + (right + 0.7) / (across + 0.4), row + (down + 0.7) / (across + 0.4)
    return x * CELL, y * CELL


def has_regions(shape: Shape) -> bool:
    """A Latin square has none: its regions are only its rows again."""
    return bool((shape.regions != np.arange(shape.size)[:, None]).any())


def _marks_across(size: int) -> int:
    return math.ceil(math.sqrt(size))


@functools.lru_cache(16)
def _empty_grid(shape: Shape) -> Scene:
    figures: list[Figure] = [*(_diagonals(shape.size) if shape.diagonal else ()), *_lines(shape)]
    if shape.rules:
        from fastpuzzle.sudoku.variants import picture as rules

        figures = [*rules.under(shape), *figures, *rules.over(shape)]
    return around(figures, f"{shape.size}×{shape.size} sudoku", MARGIN)


def _diagonals(size: int) -> Iterator[Rect]:
    for row in range(size):
        for column in sorted({row, size - 1 - row}):
            yield Rect(column * CELL, row * CELL, CELL, CELL, SHADED)


def _lines(shape: Shape) -> Iterator[Path]:
    """Thin lines between all cells, and thick ones between regions."""
    side, regions = shape.size * CELL, shape.regions * has_regions(shape)
    inner = range(CELL, side, CELL)
    thin = [((0, at), (side, at)) for at in inner] + [((at, 0), (at, side)) for at in inner]
    yield Path(tuple(thin), THIN)
    below = (np.argwhere(regions[1:] != regions[:-1]) * CELL).tolist()
    beside = (np.argwhere(regions[:, 1:] != regions[:, :-1]) * CELL).tolist()
    thick: list[tuple[Point, ...]] = [((0, 0), (side, 0), (side, side), (0, side), (0, 0))]
    thick += [((x, y + CELL), (x + CELL, y + CELL)) for y, x in below]
    thick += [((x + CELL, y), (x + CELL, y + CELL)) for y, x in beside]
    yield Path(tuple(thick), THICK)


def _digits(grid: U8, givens: U8, names: Sequence[str]) -> list[Text]:
    cells = zip(_every_digit(names), grid.ravel().tolist(), givens.ravel().tolist())
    return [(bold if given else found)[digit] for (bold, found), digit, given in cells if digit]


@functools.lru_cache(4)
def _every_digit(names: Sequence[str]) -> list[tuple[list[Text], list[Text]]]:
    """For each cell, every digit as a given and as one that was found."""
    middles, font = [(at + 0.5) * CELL for at in range(len(names) - 1)], 0.6 * CELL
    return [
        (
            [Text(name, x, y, font, INK, bold=True) for name in names],
            [Text(name, x, y, font, ACCENT) for name in names],
        )
        for y in middles
        for x in middles
    ]


def _pencil_marks(marks: np.ndarray, names: Sequence[str]) -> Iterator[Text]:
    size = len(marks)
    font = CELL / _marks_across(size) * (0.8 if size <= 9 else 0.65)
    for row, column, bit in np.argwhere(marks[:, :, None] >> np.arange(size) & 1).tolist():
        yield Text(names[bit + 1], *mark_centre(row, column, bit + 1, size), font, ACCENT)
