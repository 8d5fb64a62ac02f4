"""A sudoku as an SVG picture, for print and for notebooks."""

import functools
import math
from collections.abc import Iterator, Sequence

import numpy as np

from fastpuzzle._native.kernel import U8, U32
from fastpuzzle.render import _svg
from fastpuzzle.sudoku.shape import Shape, settle_shape
from fastpuzzle.sudoku.text.writing import cell_names

CELL, MARGIN = 40, 2
SHADE = "#e4e9ef"


def svg(
    grid: U8,
    givens: U8 | None = None,
    marks: U32 | None = None,
    shape: Shape | None = None,
    symbols: str | None = None,
) -> str:
    """Digits that `givens` lacks are drawn in colour, and `marks` small in the blank cells."""
    size = grid.shape[-1]
    shape, names = settle_shape(shape, size), cell_names(size, symbols)
    parts = [*_empty_grid(shape)]
    parts += _digits(grid, grid if givens is None else givens.reshape(size, size), names)
    if marks is not None:
        parts += _pencil_marks(np.where(grid, 0, marks.reshape(size, size)), names)
    side = size * CELL + 2 * MARGIN
    return _svg.picture(side, side, parts, f"{size}×{size} sudoku")


def _at(cells: float) -> float:
    return round(MARGIN + cells * CELL, 1)


@functools.lru_cache(16)
def _empty_grid(shape: Shape) -> tuple[str, ...]:
    return *(_diagonals(shape.size) if shape.diagonal else ()), *_lines(shape.regions)


def _diagonals(size: int) -> Iterator[str]:
    for row in range(size):
        for column in sorted({row, size - 1 - row}):
            yield _svg.element(
                "rect", x=_at(column), y=_at(row), width=CELL, height=CELL, fill=SHADE
            )


def _lines(regions: np.ndarray) -> Iterator[str]:
    """Thin lines between all cells, and thick ones between regions."""
    size = len(regions)
    side = size * CELL
    thin = [f"M{MARGIN} {_at(k)}h{side}M{_at(k)} {MARGIN}v{side}" for k in range(1, size)]
    yield _svg.element("path", d="".join(thin), stroke=_svg.FAINT, fill="none")
    below = np.argwhere(regions[1:] != regions[:-1]).tolist()
    beside = np.argwhere(regions[:, 1:] != regions[:, :-1]).tolist()
    thick = [f"M{MARGIN} {MARGIN}h{side}v{side}h-{side}z"]
    thick += [f"M{_at(column)} {_at(row + 1)}h{CELL}" for row, column in below]
    thick += [f"M{_at(column + 1)} {_at(row)}v{CELL}" for row, column in beside]
    pen = {"stroke": _svg.INK, "stroke_width": 2.5, "stroke_linecap": "square", "fill": "none"}
    yield _svg.element("path", "", d="".join(thick), **pen)


def _digits(grid: U8, givens: U8, names: Sequence[str]) -> Iterator[str]:
    for row, (digits, given) in enumerate(zip(grid.tolist(), givens.tolist())):
        for column, digit in enumerate(digits):
            if digit:
                yield _digit(names[digit], row, column, bool(given[column]))


@functools.lru_cache(8192)
def _digit(name: str, row: int, column: int, given: bool) -> str:
    look = {"font_weight": "bold"} if given else {"fill": _svg.ACCENT}
    return _svg.text(name, _at(column + 0.5), _at(row + 0.5), 0.6 * CELL, **look)


def _pencil_marks(marks: np.ndarray, names: Sequence[str]) -> Iterator[str]:
    size = len(marks)
    across = math.ceil(math.sqrt(size))
    font = round(CELL / across * (0.8 if size <= 9 else 0.65), 1)
    for row, column, bit in np.argwhere(marks[:, :, None] >> np.arange(size) & 1).tolist():
        down, right = divmod(bit, across)
        x, y = column + (right + 0.7) / (across + 0.4), row + (down + 0.7) / (across + 0.4)
        yield _svg.text(names[bit + 1], _at(x), _at(y), font, fill=_svg.ACCENT)
