"""Each rule as players know it from newspapers and from f-puzzles.

The grid's corner is at (0, 0). `under` goes below the grid's lines and `over` above them.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import cycle

from fastpuzzle.render.cells import Cell, point, squares
from fastpuzzle.render.figures import (
    CELL,
    INK,
    MUTED,
    SHADE,
    WHITE,
    Circle,
    Figure,
    Point,
    Rect,
    Style,
    Text,
    arrow,
    line,
)
from fastpuzzle.sudoku.shape import Shape
from fastpuzzle.sudoku.variants.cage_picture import cages
from fastpuzzle.sudoku.variants.rule import Rule
from fastpuzzle.sudoku.variants.rules import custom, lines, marks, outside, sums, whole

GREY = "#c9ced4"
PEN, SIGN = Style(None, MUTED, 1.5, "round"), Style(None, INK, 1.4, "round")
RING = Style(WHITE, MUTED, 1.5)
LINE_COLOURS: dict[type[Rule], str] = {
    lines.Thermo: GREY,
    lines.SlowThermo: "#a9c4f5",
    lines.Whisper: "#8fdc8f",
    lines.Renban: "#eda6ed",
    lines.Palindrome: GREY,
    lines.Between: GREY,
    lines.Entropic: "#ffc9a3",
    sums.Zipper: "#c5aeee",
    sums.RegionSumLine: "#86d8f7",
    custom.PairTable: "#f0d878",
    custom.AutomatonTable: "#8fd8c8",
}
CELL_COLOURS: dict[type[Rule], str] = {
    marks.Maximum: "#d5d9de",
    marks.Minimum: "#d5d9de",
    marks.ColumnIndexer: "#f8d7d7",
    marks.RowIndexer: "#d5efd5",
    marks.BoxIndexer: "#d7defa",
}
TINTS = (
    "#f3d3e7",
    "#f5f5b8",
    "#c9eadb",
    "#fbe9b7",
    "#d3ecf5",
    "#e8dcf5",
    "#dff0cf",
    "#f9dcd0",
    "#dcd6cc",
)


def under(shape: Shape) -> list[Figure]:
    areas = [
        squares(((r - 1, c - 1) for r, c in cells), Style(tint)) for cells, tint in _areas(shape)
    ]
    return [*areas, *(figure for rule in shape.rules for figure in _lines(rule))]


def over(shape: Shape) -> list[Figure]:
    caged = [rule for rule in shape.rules if isinstance(rule, sums.Cage | sums.Sum)]
    signs = (figure for rule in shape.rules for figure in _signs(rule, shape))
    return [*cages(caged), *signs, *_labels(shape)]


def _areas(shape: Shape) -> Iterator[tuple[Sequence[Cell], str]]:
    for rule in shape.rules:
        if type(rule) in CELL_COLOURS:
            yield rule.cells, CELL_COLOURS[type(rule)]
        elif isinstance(rule, whole.Windoku):
            yield from ((window, SHADE) for window in rule.windows(shape.size))
        elif isinstance(rule, whole.Diagonal):
            yield rule.line(shape.size), SHADE
    tinted = (rule.cells for rule in shape.rules if isinstance(rule, marks.Clone | whole.Region))
    yield from zip(tinted, cycle(TINTS))


def _lines(rule: Rule) -> Iterator[Figure]:
    points, colour = [*map(_centre, rule.cells)], LINE_COLOURS.get(type(rule))
    is_thermo = isinstance(rule, lines.Thermo | lines.SlowThermo)
    if colour:  # the last point comes twice, so that a line of one cell shows as a dot
        yield line([*points, points[-1]], Style(None, colour, 12 if is_thermo else 7, "round"))
    match rule:
        case lines.Thermo() | lines.SlowThermo():
            yield Circle(*points[0], 0.38 * CELL, Style(colour))
        case lines.Between():
            yield from (Circle(*end, 0.4 * CELL, RING) for end in (points[0], points[-1]))
        case sums.Zipper():
            middle = _between(points[len(points) // 2], points[(len(points) - 1) // 2])
            yield Circle(*middle, 0.2 * CELL, Style(colour))
        case sums.Arrow():
            yield from _arrow(points[: rule.pill], points[rule.pill :])
        case marks.Even():
            yield from (Rect(x - 15, y - 15, 30, 30, Style(GREY)) for x, y in points)
        case marks.Odd():
            yield from (Circle(x, y, 15, Style(GREY)) for x, y in points)


def _arrow(pill: Sequence[Point], shaft: Sequence[Point]) -> Iterator[Figure]:
    """Its circle or pill is a thick white line on a slightly thicker dark one."""
    points = [min(pill, key=lambda place: math.dist(place, shaft[0])), *shaft]
    tip = _between(points[-2], points[-1], 1 + 0.15 * CELL / (math.dist(*points[-2:]) or 1))
    yield from arrow([*points[:-1], tip], PEN)
    yield line([*pill, pill[-1]], Style(None, MUTED, 0.8 * CELL + RING.width, "round"))
    yield line([*pill, pill[-1]], Style(None, WHITE, 0.8 * CELL - RING.width, "round"))


def _signs(rule: Rule, shape: Shape) -> Iterator[Figure]:
    match rule:
        case marks.EdgeMark():
            yield from _edge_mark(rule, _centre(rule.cells[0]), _centre(rule.cells[1]))
        case marks.Quadruple():
            x, y = _between(_centre(rule.cells[0]), _centre(rule.cells[-1]))
            rows = [row for row in (rule.digits[:2], rule.digits[2:]) if row]
            yield Circle(x, y, 0.29 * CELL, Style(WHITE, INK))
            for at, digits in enumerate(rows):
                yield Text(" ".join(map(str, digits)), x, y + (at - (len(rows) - 1) / 2) * 8.5, 8.5)
        case marks.Maximum():
            for cell, other in rule.pairs(shape.size):
                place = _between(_centre(cell), _centre(other), 0.4)
                smaller = cell if isinstance(rule, marks.Minimum) else other
                yield _chevron(place, _centre(smaller), 5)
        case outside.LittleKiller():
            (row, column), (down, right) = rule.cells[0], outside.DIRECTIONS[rule.direction]
            clue, first = _centre((row - down, column - right)), _centre((row, column))
            yield Text(str(rule.total), *clue, 15)
            yield from arrow([_between(clue, first, 0.25), _between(clue, first, 0.44)], SIGN, 5)
        case outside.LineClue():
            yield from _line_clue(rule, shape)


def _labels(shape: Shape) -> Iterator[Figure]:
    """Lines of one colour need a label if their rules differ."""
    for kind in lines.Whisper, custom.PairTable, custom.AutomatonTable:
        alike = [rule for rule in shape.rules if type(rule) is kind]
        if len({rule.sentence(shape.size) for rule in alike}) > 1:
            for rule in alike:
                name = f"≥{rule.gap}" if isinstance(rule, lines.Whisper) else rule.noun
                yield Text(name, *_between(_centre(rule.cells[0]), _centre(rule.cells[:2][-1])), 10)


def _edge_mark(rule: marks.EdgeMark, first: Point, second: Point) -> Iterator[Figure]:
    middle = _between(first, second)
    paint = {marks.WhiteDot: Style(WHITE, INK, 1.2), marks.BlackDot: Style(INK, INK, 1.2)}
    yield Circle(*middle, 5.5, paint.get(type(rule), Style(WHITE)))
    match rule:
        case marks.WhiteDot() if rule.difference != 1:
            yield Text(str(rule.difference), *middle, 8)
        case marks.BlackDot() if rule.ratio != 2:
            yield Text(str(rule.ratio), *middle, 8, WHITE, bold=True)
        case marks.X():
            yield Text(rule.noun, *middle, 13, bold=True)
        case marks.GreaterThan():
            yield _chevron(middle, second, 8)


def _line_clue(rule: outside.LineClue, shape: Shape) -> Iterator[Figure]:
    """A sandwich is a bare number, an X-sum is in a circle, and a skyscraper clue in a tower."""
    place = rule.side, rule.number
    clues = [other for other in shape.rules if isinstance(other, outside.LineClue)]
    further_out = [other for other in clues if (other.side, other.number) == place].index(rule)
    first, second = map(_centre, rule.line(shape.size)[:2])
    x, y = _between(first, second, -0.95 - 0.8 * further_out)
    if isinstance(rule, outside.XSum):
        yield Circle(x, y, 13, Style(None, MUTED))
    elif isinstance(rule, outside.Skyscraper):
        yield Rect(x - 10, y - 14, 20, 28, Style(None, MUTED))
    yield Text(str(rule.clue), x, y, 16)


def _chevron(middle: Point, towards: Point, length: float) -> Figure:
    """An arrow's head."""
    tip = _between(middle, towards, 0.4 * length / (math.dist(middle, towards) or 1))
    return arrow([middle, tip], SIGN, length)[1]


def _centre(cell: Cell) -> Point:
    """A rule counts rows and columns from 1."""
    return point(cell, -0.5, -0.5)


def _between(first: Point, second: Point, share: float = 0.5) -> Point:
    return first[0] + (second[0] - first[0]) * share, first[1] + (second[1] - first[1]) * share
