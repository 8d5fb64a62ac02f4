"""Cages: a dashed line a little inside the cells, and the total in the first of them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle, repeat

from fastpuzzle.render.figures import (
    CELL,
    INK,
    MUTED,
    WHITE,
    Figure,
    Path,
    Point,
    Rect,
    Style,
    Text,
    line,
)
from fastpuzzle.sudoku.engine.general.model import Cell
from fastpuzzle.sudoku.variants.rules.sums import Cage, Sum

Step = tuple[int, int]  # down and right
Side = tuple[Cell, Step]  # a cell, and the way out of it
UP = -1, 0

DASHED, DOTTED = Style(None, INK, 0.9, dashes=(3, 2)), Style(None, INK, 1.2, dashes=(1, 2))
INSET = 3.5


def cages(rules: Sequence[Cage | Sum]) -> list[Figure]:
    """A cage that overlaps earlier ones lies further in. The pieces of a cage share a letter."""
    figures: list[Figure] = []
    labels: dict[Cell, list[str]] = {}
    covered, letters = Counter[Cell](), cycle("abcdefghkmnpqrstuvwxyz")
    for rule in rules:
        inset = INSET + 2 * min(3, max(covered[cell] for cell in rule.cells))
        covered.update(set(rule.cells))
        loops, bridges = _outlines(rule.cells, inset), [*_bridges(rule.cells)]
        figures.append(Path((*loops.values(),), DOTTED if isinstance(rule, Sum) else DASHED, True))
        figures += [line(ends, Style(None, INK, 2.5, "round")) for ends in bridges]
        figures += _weights(rule)
        first, *others = [cell for cell, out in loops if out == UP]
        letter = next(letters) if len(others) > len(bridges) else ""
        labels.setdefault(first, []).append(f"{'' if rule.total is None else rule.total}{letter}")
        for cell in others:
            labels.setdefault(cell, []).append(letter)
    for (row, column), texts in labels.items():
        for at, words in enumerate(filter(None, texts)):
            x, y = (column - 1) * CELL + 2, (row - 1) * CELL + 7 + 10 * at
            figures.append(Rect(x - 0.5, y - 5.3, 5.6 * len(words) + 1.5, 10.3, Style(WHITE)))
            figures.append(Text(words, x, y, 10, anchor="start"))
    return figures


def _bridges(cells: Sequence[Cell]) -> Iterator[tuple[Point, Point]]:
    """Across each corner where two cells of a cage touch and nothing else joins them."""
    for row, column in dict.fromkeys(cells):
        for right in -1, 1:
            is_joined = (row + 1, column) in cells or (row, column + right) in cells
            if (row + 1, column + right) in cells and not is_joined:
                x, y, reach = (column - 0.5 + right / 2) * CELL, row * CELL, INSET + 1
                yield (x - right * reach, y - reach), (x + right * reach, y + reach)


def _weights(rule: Cage | Sum) -> Iterator[Figure]:
    weights = Counter[Cell]()
    for cell, weight in zip(rule.cells, rule.weights if isinstance(rule, Sum) else repeat(1)):
        weights[cell] += weight
    for (row, column), weight in weights.items():
        if weight != 1:
            yield Text(f"×{weight}", column * CELL - 5, row * CELL - 8.5, 8, MUTED, anchor="end")


def _outlines(cells: Iterable[Cell], inset: float) -> dict[Side, tuple[Point, ...]]:
    """The corners of each closed line: one for each piece and for each hole, by its first side.

    A line is traced along the sides of cells that face outwards, with the inside on its right.
    """
    inside = set(cells)
    sides = {
        ((row, column), (down, right))
        for row, column in inside
        for down, right in (UP, (0, 1), (1, 0), (0, -1))
        if (row + down, column + right) not in inside
    }
    loops = {}
    while sides:
        cell, out = first = min(sides)
        corners = []
        while (cell, out) in sides:
            sides.remove((cell, out))
            along = out[1], -out[0]
            ahead, round_the_bend = _moved(cell, along), _moved(_moved(cell, along), out)
            if ahead not in inside:
                corners.append(_corner(cell, out, along, inset, inset))
                out = along
            elif round_the_bend in inside:
                corners.append(_corner(cell, out, along, inset, -inset))
                cell, out = round_the_bend, (-along[0], -along[1])
            else:
                cell = ahead
        loops[first] = tuple(corners)
    return loops


def _moved(cell: Cell, step: Step) -> Cell:
    return cell[0] + step[0], cell[1] + step[1]


def _corner(cell: Cell, out: Step, along: Step, inset: float, short: float) -> Point:
    """The end of a side, `short` of the cell's own corner."""
    y, x = (
        (at - 0.5) * CELL + outwards * (CELL / 2 - inset) + onwards * (CELL / 2 - short)
        for at, outwards, onwards in zip(cell, out, along)
    )
    return x, y
