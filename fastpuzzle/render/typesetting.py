"""Text in lines and columns: a puzzle's rules, and a crossword's clues."""

import unicodedata
from bisect import bisect
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from fastpuzzle.render.figures import INK, Text

# These are in units of the text's size.
LINE, BEFORE_CLUE, BEFORE_HEADING, GUTTER, LEAST_COLUMN = 1.2, 0.22, 1.1, 1.2, 12
BOLD = 1.1  # how much wider bold letters are
# Of letters in Helvetica, Arial and Liberation Sans, which all have the same.
WIDTHS = {
    0.23: "ijl'’ι",
    0.31: " ftrI.,:;!/()-[]“”",
    0.5: "cksvxyz",
    0.82: "mwMжмфшщыюπψω",
    1: "W%@—…ЖШЩЫЮ",
}

Clues = Sequence[tuple[str, Sequence[tuple[str, str]]]]  # headings, each with labels and words


class Box(NamedTuple):
    left: float
    top: float
    width: float
    bottom: float

    @property
    def height(self) -> float:
        return self.bottom - self.top

    def below(self, height: float) -> "Box":
        return Box(self.left, self.top + height, self.width, self.bottom)


class Line(NamedTuple):
    """One line of a list of clues. Its lengths are in units of the text's size."""

    words: str
    indent: float = 0
    label: str = ""
    bold: bool = False
    gap: float = 0  # above it
    needs: float = LINE  # the room for it and for the lines that must stay with it


@lru_cache(4096)
def _letter_width(letter: str) -> float:
    usual = 1 if letter > "\u2e7f" else 0.73 if letter.isupper() else 0.57
    return next((width for width, letters in WIDTHS.items() if letter in letters), usual)


def width_of(words: str) -> float:
    """At size 1. It is a close estimate, since the viewer of an SVG chooses the font."""
    return sum(map(_letter_width, words))


def wrap(text: str, width: float) -> Iterator[str]:
    """Lines of at most `width` at size 1. A word that is wider than that is cut."""
    text = unicodedata.normalize("NFC", " ".join(text.split()))
    start, edges = 0, [0, *accumulate(map(_letter_width, text))]
    while start < len(text):
        end = max(bisect(edges, edges[start] + width) - 1, start + 1)
        if end < len(text) and (space := text.rfind(" ", start, end + 1)) > start:
            end = space
        yield text[start:end]
        start = end + text.startswith(" ", end)


def paragraph(
    text: str, box: Box, size: float, colour: str = INK, bold: bool = False
) -> tuple[list[Text], Box]:
    """The text at the top of a box, and the rest of the box."""
    lines = wrap(text, box.width / size / (BOLD if bold else 1))
    texts = [
        Text(words, box.left, box.top + (row + 0.5) * LINE * size, size, colour, bold, "start")
        for row, words in enumerate(lines)
    ]
    return texts, box.below(len(texts) * LINE * size)


def columns_of(box: Box, size: float) -> list[Box]:
    count = max(int(box.width / (LEAST_COLUMN * size)), 1)
    pitch = (box.width + GUTTER * size) / count
    width = pitch - GUTTER * size
    return [Box(box.left + at * pitch, box.top, width, box.bottom) for at in range(count)]


def lines_of(clues: Clues, width: float) -> Iterator[Line]:
    """A label hangs at the left. A short clue stays in one column, and a heading with its first."""
    labels = [label for _, some in clues for label, _ in some if label]
    indent = max(map(width_of, labels)) + 0.5 if labels else 0
    for heading, some in clues:
        if heading and some:
            yield Line(heading, bold=True, gap=BEFORE_HEADING, needs=4 * LINE + BEFORE_CLUE)
        for label, words in some:
            first, *others = [*wrap(words, width - indent)] or [""]
            yield Line(first, indent, label, gap=BEFORE_CLUE, needs=min(1 + len(others), 3) * LINE)
            yield from (Line(other, indent) for other in others)


def flow(lines: Sequence[Line], columns: list[Box], size: float) -> tuple[list[Text], list[Line]]:
    """Fill the columns in turn. Returns the text in its place, and the lines that are left."""
    texts, done = [], 0
    for left, top, _, bottom in columns:
        y = top
        while done < len(lines):
            words, indent, label, bold, gap, needs = lines[done]
            y += gap * size if y > top else 0
            if y + needs * size > bottom:
                break
            x, middle = left + indent * size, y + LINE * size / 2
            if label:
                texts.append(Text(label, x - size / 2, middle, size, INK, True, "end"))
            texts.append(Text(words, x, middle, size, INK, bold, "start"))
            y, done = y + LINE * size, done + 1
    return texts, list(lines[done:])


def balanced(lines: list[Line], columns: list[Box], size: float) -> list[Text]:
    """The lines in columns that end at about the same height. There must be room for them."""
    bottom = (sum(column.top for column in columns) + len(lines) * LINE * size) / len(columns)
    while True:
        shorter = [column._replace(bottom=min(bottom, column.bottom)) for column in columns]
        texts, left_over = flow(lines, shorter, size)
        if not left_over:
            return texts
        bottom += max(len(left_over) / len(columns), 0.5) * size
