"""Figures on a grid whose top left corner is at (0, 0). Rows and columns count from 0."""

from collections.abc import Iterable

from fastpuzzle.render.figures import CELL, Path, Point, Style

Cell = tuple[int, int]  # a row and a column

# While tracing, points and directions are complex numbers: times 1j is a turn to the right.
UP = -1j


def point(cell: Cell, right: float = 0.5, down: float = 0.5) -> Point:
    """A point of a cell, whose top left corner is (0, 0) and whose bottom right one is (1, 1)."""
    return (cell[1] + right) * CELL, (cell[0] + down) * CELL


def squares(cells: Iterable[Cell], style: Style) -> Path:
    corners = ((column * CELL, row * CELL) for row, column in cells)
    loops = [((x, y), (x + CELL, y), (x + CELL, y + CELL), (x, y + CELL)) for x, y in corners]
    return Path(tuple(loops), style, closed=True)


def outline(cells: Iterable[Cell], style: Style, inset: float = 0) -> Path:
    """A closed line around each piece of an area and each hole in it, `inset` inside the cells."""
    middles = [complex(*point(cell)) for cell in sorted(cells)]
    inside, traced, loops = set(middles), set(), []
    reach = CELL / 2 - inset  # from a cell's middle to the line
    for start in middles:
        # Walk clockwise along the sides that face outwards, from the top of a cell back to there.
        at, out, corners = start, UP, []
        while at + out * CELL not in inside and (at, out) not in traced:
            traced.add((at, out))
            ahead = out * 1j
            if at + ahead * CELL not in inside:
                corners.append(at + (out + ahead) * reach)
                out = ahead
            elif at + (ahead + out) * CELL in inside:
                corners.append(at + out * reach + ahead * (CELL - reach))
                at, out = at + (ahead + out) * CELL, -ahead
            else:
                at += ahead * CELL
        if corners:
            loops.append(tuple((corner.real, corner.imag) for corner in corners))
    return Path(tuple(loops), style, closed=True)
