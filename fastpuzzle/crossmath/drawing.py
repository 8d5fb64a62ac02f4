"""A puzzle or its answer key as an SVG picture, for print and for notebooks."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from fastpuzzle import _svg

if TYPE_CHECKING:
    from fastpuzzle.crossmath.puzzles import Puzzle

CELL, MARGIN, LINE = 36, 8, 30
LEAST_WIDTH = 7 * CELL
SHADE = "#eceff3"
PRINTED = {"-": "−", "*": "×", "/": "÷"}


def svg(puzzle: "Puzzle", caption: str = "") -> str:
    """In a solution, the numbers that were hidden are in colour."""
    rows = puzzle.rows
    width = max(len(rows[0]) * CELL, LEAST_WIDTH)
    parts = [_words(caption, MARGIN, font_weight="bold")] if caption else []
    top = MARGIN + LINE * len(parts)
    for row, (cells, asked) in enumerate(zip(rows, (puzzle.question or puzzle).rows)):
        for column, cell in enumerate(cells):
            if cell != ".":
                parts += _cell(cell, asked[column] == "?", MARGIN + column * CELL, top + row * CELL)
    bottom = top + len(rows) * CELL + MARGIN
    if bank := puzzle.bank:
        chips, bottom = _bank(bank, width, bottom + MARGIN)
        parts += chips
    for note in _notes(puzzle):
        parts.append(_words(note, bottom))
        bottom += LINE
    return _svg.picture(width + 2 * MARGIN, bottom + MARGIN, parts, caption or "Crossmath")


def _cell(cell: int | str, hidden: bool, x: int, y: int) -> Iterator[str]:
    fill = "white" if hidden else SHADE
    yield _svg.element("rect", x=x, y=y, width=CELL, height=CELL, fill=fill, stroke=_svg.INK)
    if cell != "?":
        label = PRINTED.get(str(cell), str(cell))
        look = {"font_weight": "bold"} if isinstance(cell, int) else {}
        size = round(min(0.52, 1.5 / len(label)) * CELL, 1)
        colour = _svg.ACCENT if hidden else _svg.INK
        yield _svg.text(label, x + CELL / 2, y + CELL / 2, size, fill=colour, **look)


def _bank(bank: list[int], width: int, top: int) -> tuple[list[str], int]:
    """Its numbers in rows, and where they end."""
    pitch = max(CELL, 9 * len(str(bank[-1])) + 14)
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
        yield "Work each equation in reading order."


def _words(words: str, top: int, **look: str) -> str:
    return _svg.text(words, MARGIN, top + LINE / 2 - 3, 15, text_anchor="start", **look)
