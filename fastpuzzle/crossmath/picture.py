"""A puzzle or its answer key as a scene."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import Protocol

from fastpuzzle.render.exercise import captioned
from fastpuzzle.render.figures import ACCENT, CELL, FAINT, INK, WHITE, Figure, Rect, Style, Text
from fastpuzzle.render.scene import Scene

SIGN, MARGIN, LINE = 26, 8, 30
LEAST_WIDTH = 280  # with a bank
GIVEN, BAND = Style("#dde3ea"), Style("#f0f2f5")
BLANK, CHIP = Style(WHITE, INK, 1.6), Style(stroke=FAINT)
PRINTED = {"-": "−", "*": "×", "/": "÷"}

Cell = int | str


class Puzzle(Protocol):
    """What is drawn. The model imports this module, and not the other way round."""

    @property
    def rows(self) -> list[list[Cell]]: ...
    @property
    def bank(self) -> list[int] | None: ...
    @property
    def range(self) -> tuple[int, int] | None: ...
    @property
    def left_to_right(self) -> bool: ...
    @property
    def question(self) -> "Puzzle | None": ...


def scene(puzzle: Puzzle, caption: str = "") -> Scene:
    """In a solution, the numbers that were hidden are in colour."""
    return captioned(bare(puzzle), caption, " ".join(special_rules(puzzle)))


def special_rules(puzzle: Puzzle) -> Iterator[str]:
    """What a solver cannot tell from the grid and the bank."""
    if puzzle.range:
        yield "Use numbers from {} to {}.".format(*puzzle.range)
    if puzzle.left_to_right:
        yield "Work from left to right, or top to bottom."


def bare(puzzle: Puzzle) -> Scene:
    """The grid and its bank."""
    rows = puzzle.rows
    figures: list[Figure] = []
    xs, ys = _edges(zip(*rows)), _edges(rows)
    for row, (cells, asked) in enumerate(zip(rows, (puzzle.question or puzzle).rows)):
        for column, cell in enumerate(cells):
            if cell != ".":
                x, y = (xs[column] + xs[column + 1]) // 2, (ys[row] + ys[row + 1]) // 2
                figures += _cell(cell, asked[column] == "?", x, y)
    width, bottom = xs[-1] - MARGIN, ys[-1] + MARGIN
    if bank := puzzle.bank:
        width = max(width, LEAST_WIDTH)
        chips, bottom = _bank(bank, width, bottom + MARGIN)
        figures += chips
    return Scene(width + 2 * MARGIN, bottom, figures, "Crossmath")


def _is_number(cell: Cell) -> bool:
    return cell == "?" or isinstance(cell, int)


def _edges(lines: Iterable[Sequence[Cell]]) -> list[int]:
    """A row or a column without numbers is narrower."""
    sizes = (CELL if any(map(_is_number, line)) else SIGN for line in lines)
    return list(accumulate(sizes, initial=MARGIN))


def _cell(cell: Cell, hidden: bool, x: int, y: int) -> Iterator[Figure]:
    """Only a blank has an outline, so that the hole in a loop never looks like one."""
    words = str(cell)
    if not _is_number(cell):
        yield _square(x, y, SIGN, BAND)
        yield Text(PRINTED.get(words, words), x, y, 20)
        return
    yield _square(x, y, CELL - 2, BLANK, 7) if hidden else _square(x, y, CELL, GIVEN, 8)
    if cell != "?":
        size = min(0.5, 1.45 / len(words)) * CELL
        yield Text(words, x, y, size, ACCENT if hidden else INK, bold=True)


def _square(x: int, y: int, side: int, style: Style, rounding: int = 0) -> Rect:
    return Rect(x - side // 2, y - side // 2, side, side, style, rounding)


def _bank(bank: list[int], width: int, top: int) -> tuple[list[Figure], int]:
    """Its numbers in rows, and where they end."""
    pitch = max(35, 9 * len(str(bank[-1])) + 14)
    across = max(width // pitch, 1)
    figures: list[Figure] = []
    for index, number in enumerate(bank):
        x, y = MARGIN + index % across * pitch, top + index // across * LINE
        figures.append(Rect(x, y, pitch - 5, LINE - 5, CHIP, 6))
        figures.append(Text(str(number), x + (pitch - 5) / 2, y + (LINE - 5) / 2, 15))
    return figures, y + LINE
