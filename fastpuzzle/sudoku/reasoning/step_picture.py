"""One step, drawn on the grid as it was before the step."""

import math
from collections.abc import Iterable
from itertools import cycle, repeat

from fastpuzzle._native.kernel import U8, U32
from fastpuzzle.render.figures import CELL, Circle, Figure, Point, Style, arrow, line
from fastpuzzle.render.scene import Scene
from fastpuzzle.sudoku.model import Batch
from fastpuzzle.sudoku.picture import mark_centre, scene as grid_scene
from fastpuzzle.sudoku.reasoning.catalog import GROUPS
from fastpuzzle.sudoku.reasoning.naming import Candidate, Step

RED, PLACED, REMOVED, SHOWN, TRUE = "#c01c28", "#57e389", "#ffb3b3", "#f9e27d", "#b5d5ff"
CASE_COLOURS = ("#1a5fb4", "#9141ac", "#c64600", "#26734d")
CHAINS = {strategy.name for strategy in GROUPS["chains"]}

Link = tuple[Candidate, Candidate, bool, int]  # from, to, whether that is true, and in which case


def scene(
    step: Step, links: Iterable[Link], batch: Batch, givens: U8, digits: U8, marks: U32
) -> Scene:
    """A solid arrow points at a candidate that is then true, and a dashed one at a false one."""
    size, links = batch.size, [*links]
    digits, marks = digits.reshape(size, size), marks.reshape(size, size)
    if step.strategy in CHAINS:
        links += zip(step.pattern, step.pattern[1:], cycle([True, False]), repeat(0))

    def centre(candidate: Candidate) -> tuple[Point, float]:
        """And the radius. A wrong digit fills its cell."""
        row, column, digit = candidate.row - 1, candidate.column - 1, candidate.digit
        if digits[row, column]:
            return ((column + 0.5) * CELL, (row + 0.5) * CELL), 0.42 * CELL
        return mark_centre(row, column, digit, size), 0.45 * CELL / math.ceil(math.sqrt(size))

    colours = dict.fromkeys(step.pattern, SHOWN) | {to: TRUE for _, to, true, _ in links if true}
    colours |= dict.fromkeys(step.removed, REMOVED) | dict.fromkeys(step.placed, PLACED)
    under = [Circle(*centre(c)[0], centre(c)[1], Style(colour)) for c, colour in colours.items()]
    over: list[Figure] = []
    for start, end, true, case in links:
        colour = CASE_COLOURS[case % len(CASE_COLOURS)]
        style = Style(None, colour, 0.9, "round", () if true else (2, 2))
        over += arrow(_between(*centre(start), centre(end)[0]), style, 3.5)
    for (x, y), radius in map(centre, step.removed):
        reach = 0.7 * radius
        over.append(line([(x - reach, y + reach), (x + reach, y - reach)], Style(None, RED, 1.2)))
    drawn = grid_scene(digits, givens, marks, batch.rules, batch.symbols, under, over)
    return drawn._replace(title=step.text.partition("\n")[0])


def _between(start: Point, radius: float, end: Point) -> list[Point]:
    """A line that stays clear of the marks at its ends."""
    (x, y), (to_x, to_y) = start, end
    share = min(radius / (math.dist(start, end) or 1), 0.35)
    return [(x + (to_x - x) * at, y + (to_y - y) * at) for at in (share, 1 - share)]
