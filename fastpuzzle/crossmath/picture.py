"""A puzzle or its answer key as an SVG picture, for print and for notebooks."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import TYPE_CHECKING, Any

from fastpuzzle.render import _svg

if TYPE_CHECKING:
    from fastpuzzle.crossmath.puzzles import Puzzle

CELL, SIGN, MARGIN, LINE = 40, 26, 8, 30
LEAST_WIDTH = 280
GIVEN, BAND = "#dde3ea", "#f0f2f5"
PRINTED = {"-": "−", "*": "×", "/": "÷"}

Cell = int | str


def svg(puzzle: "Puzzle", caption: str = "") -> str:
    """In a solution, the numbers that were hidden are in colour."""
    rows = puzzle.rows
    parts = [_words(caption, MARGIN, font_weight="bold")] if caption else []
    xs, ys = _edges(zip(*rows), MARGIN), _edges(rows, MARGIN + LINE * len(parts))
    for row, (cells, asked) in enumerate(zip(rows, (puzzle.question or puzzle).rows)):
        for column, cell in enumerate(cells):
            if cell != ".":
                x, y = (xs[column] + xs[column + 1]) // 2, (ys[row] + ys[row + 1]) // 2
                parts += _cell(cell, asked[column] == "?", x, y)
    width, bottom = max(xs[-1] - MARGIN, LEAST_WIDTH), ys[-1] + MARGIN
    if bank := puzzle.bank:
        chips, bottom = _bank(bank, width, bottom + MARGIN)
        parts += chips
    for note in _notes(puzzle):
        parts.append(_words(note, bottom))
        bottom += LINE
    return _svg.picture(width + 2 * MARGIN, bottom + MARGIN, parts, caption or "Crossmath")


def _is_number(cell: Cell) -> bool:
    return cell == "?" or isinstance(cell, int)


def _edges(lines: Iterable[Sequence[Cell]], first: int) -> list[int]:
    """A row or a column without numbers is narrower."""
    sizes = (CELL if any(map(_is_number, line)) else SIGN for line in lines)
    return list(accumulate(sizes, initial=first))


def _cell(cell: Cell, hidden: bool, x: int, y: int) -> Iterator[str]:
    """Only a blank has an outline, so that the hole in a loop never looks like one."""
    if not _is_number(cell):
        yield _square(x, y, SIGN, fill=BAND)
        yield _svg.text(PRINTED.get(str(cell), cell), x, y, 20)
        return
    if hidden:
        yield _square(x, y, CELL - 2, rx=7, fill="white", stroke=_svg.INK, stroke_width=1.6)
    else:
        yield _square(x, y, CELL, rx=8, fill=GIVEN)
    if cell != "?":
        size = round(min(0.5, 1.45 / len(str(cell))) * CELL, 1)
        colour = _svg.ACCENT if hidden else _svg.INK
        yield _svg.text(cell, x, y, size, fill=colour, font_weight="bold")


def _square(x: int, y: int, side: int, **look: Any) -> str:
    return _svg.element("rect", x=x - side // 2, y=y - side // 2, width=side, height=side, **look)


def _bank(bank: list[int], width: int, top: int) -> tuple[list[str], int]:
    """Its numbers in rows, and where they end."""
    pitch = max(35, 9 * len(str(bank[-1])) + 14)
    across, parts = max(width // pitch, 1), []
    for index, number in enumerate(bank):
        x, y = MARGIN + index % across * pitch, top + index // across * LINE
        box = {"x": x, "y": y, "width": pitch - 5, "height": LINE - 5, "rx": 6}
        parts.append(_svg.element("rect", "", **box, fill="none", stroke=_svg.FAINT))
        parts.append(_svg.text(number, x + (pitch - 5) / 2, y + (LINE - 5) / 2, 15))
    return parts, y + LINE


def _notes(puzzle: "Puzzle") -> Iterator[str]:
    if puzzle.range and "?" in str(puzzle):
        yield "Use numbers from {} to {}.".format(*puzzle.range)
    if puzzle.left_to_right:
        yield "Work the signs in reading order."


def _words(words: str, top: int, **look: str) -> str:
    return _svg.text(words, MARGIN, top + LINE / 2 - 3, 15, text_anchor="start", **look)
