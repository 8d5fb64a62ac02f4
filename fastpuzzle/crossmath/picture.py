"""A puzzle or its answer key as a scene."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import TYPE_CHECKING

from fastpuzzle.render.scene import (
    ACCENT,
    CELL,
    FAINT,
    INK,
    WHITE,
    Figure,
    Rect,
    Scene,
    Style,
    Text,
)

if TYPE_CHECKING:
    from fastpuzzle.crossmath.puzzles import Puzzle

SIGN, MARGIN, LINE = 26, 8, 30
LEAST_WIDTH = 280
GIVEN, BAND = Style("#dde3ea"), Style("#f0f2f5")
BLANK, CHIP = Style(WHITE, INK, 1.6), Style(stroke=FAINT)
PRINTED = {"-": "−", "*": "×", "/": "÷"}

Cell = int | str


def scene(puzzle: "Puzzle", caption: str = "") -> Scene:
    """In a solution, the numbers that were hidden are in colour."""
    rows = puzzle.rows
    figures: list[Figure] = [_words(caption, MARGIN, bold=True)] if caption else []
    xs, ys = _edges(zip(*rows), MARGIN), _edges(rows, MARGIN + LINE * len(figures))
    for row, (cells, asked) in enumerate(zip(rows, (puzzle.question or puzzle).rows)):
        for column, cell in enumerate(cells):
            if cell != ".":
                x, y = (xs[column] + xs[column + 1]) // 2, (ys[row] + ys[row + 1]) // 2
                figures += _cell(cell, asked[column] == "?", x, y)
    width, bottom = max(xs[-1] - MARGIN, LEAST_WIDTH), ys[-1] + MARGIN
    if bank := puzzle.bank:
        chips, bottom = _bank(bank, width, bottom + MARGIN)
        figures += chips
    for note in _notes(puzzle):
        figures.append(_words(note, bottom))
        bottom += LINE
    return Scene(width + 2 * MARGIN, bottom + MARGIN, figures, caption or "Crossmath")


def _is_number(cell: Cell) -> bool:
    return cell == "?" or isinstance(cell, int)


def _edges(lines: Iterable[Sequence[Cell]], first: int) -> list[int]:
    """A row or a column without numbers is narrower."""
    sizes = (CELL if any(map(_is_number, line)) else SIGN for line in lines)
    return list(accumulate(sizes, initial=first))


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


def _notes(puzzle: "Puzzle") -> Iterator[str]:
    if puzzle.range and "?" in str(puzzle):
        yield "Use numbers from {} to {}.".format(*puzzle.range)
    if puzzle.left_to_right:
        yield "Work the signs from left to right."


def _words(words: str, top: int, bold: bool = False) -> Text:
    return Text(words, MARGIN, top + LINE / 2 - 3, 15, bold=bold, anchor="start")


def svg(puzzle: "Puzzle", caption: str = "") -> str:
    return scene(puzzle, caption).svg()
