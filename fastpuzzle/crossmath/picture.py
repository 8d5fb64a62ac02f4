"""A puzzle or its answer key as a scene."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise

from fastpuzzle import crossmath
from fastpuzzle.render.exercise import captioned
from fastpuzzle.render.figures import ACCENT, CELL, FAINT, INK, WHITE, Figure, Rect, Style, Text
from fastpuzzle.render.scene import Scene

SIGN, MARGIN, LINE = 26, 8, 30
LEAST_WIDTH = 280  # with a bank
GIVEN, BAND = Style("#dde3ea"), Style("#f0f2f5")
BLANK, CHIP = Style(WHITE, INK, 1.6), Style(stroke=FAINT)
NOT_NUMBERS = frozenset(".=+-*/")
PRINTED = {"-": "−", "*": "×", "/": "÷"}

Cell = int | str


def scene(puzzle: "crossmath.Puzzle", caption: str = "") -> Scene:
    """In a solution, the numbers that were hidden are in colour."""
    return captioned(bare(puzzle), caption, " ".join(special_rules(puzzle)))


def special_rules(puzzle: "crossmath.Puzzle") -> Iterator[str]:
    """What a solver cannot tell from the grid and the bank."""
    if puzzle.range:
        yield "Use numbers from {} to {}.".format(*puzzle.range)
    if puzzle.left_to_right:
        yield "Work from left to right, or top to bottom."


def bare(puzzle: "crossmath.Puzzle") -> Scene:
    """The grid and its bank."""
    rows, question = puzzle.rows, puzzle.question
    figures: list[Figure] = []
    xs, ys = _edges(zip(*rows)), _edges(rows)
    for (top, bottom), cells, asked in zip(pairwise(ys), rows, question.rows if question else rows):
        for (left, right), cell, was in zip(pairwise(xs), cells, asked):
            if cell != ".":
                figures += _cell(cell, was == "?", (left + right) // 2, (top + bottom) // 2)
    width, bottom = xs[-1] - MARGIN, ys[-1] + MARGIN
    if bank := puzzle.bank:
        width, pitch = max(width, LEAST_WIDTH), max(35, 9 * len(str(bank[-1])) + 14)
        for index, number in enumerate(bank):
            row, column = divmod(index, width // pitch)
            x, y = MARGIN + column * pitch, bottom + MARGIN + row * LINE
            figures.append(Rect(x, y, pitch - 5, LINE - 5, CHIP, 6))
            figures.append(Text(str(number), x + (pitch - 5) / 2, y + (LINE - 5) / 2, 15))
        bottom = y + LINE
    return Scene(width + 2 * MARGIN, bottom, figures, "Crossmath")


def _edges(lines: Iterable[Sequence[Cell]]) -> list[int]:
    """A row or a column without numbers is narrower."""
    sizes = (SIGN if NOT_NUMBERS.issuperset(line) else CELL for line in lines)
    return list(accumulate(sizes, initial=MARGIN))


def _cell(cell: Cell, hidden: bool, x: int, y: int) -> list[Figure]:
    """Only a blank has an outline, so that the hole in a loop never looks like one."""
    words = str(cell)
    if cell in NOT_NUMBERS:
        return [_square(x, y, SIGN, BAND), Text(PRINTED.get(words, words), x, y, 20)]
    box = _square(x, y, CELL - 2, BLANK, 7) if hidden else _square(x, y, CELL, GIVEN, 8)
    size, colour = min(0.5, 1.45 / len(words)) * CELL, ACCENT if hidden else INK
    return [box] if cell == "?" else [box, Text(words, x, y, size, colour, bold=True)]


def _square(x: int, y: int, side: int, style: Style, rounding: int = 0) -> Rect:
    return Rect(x - side // 2, y - side // 2, side, side, style, rounding)
