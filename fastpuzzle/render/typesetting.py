"""Text in lines and columns: a puzzle's rules, and a crossword's clues."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from fastpuzzle.render.figures import INK, Text

Measure = Callable[[str, bool], float]  # the width of words at size 1, plain or bold

# These are in units of the text's size.
LINE, AFTER_CLUE, AFTER_LIST, GUTTER = 1.2, 0.22, 0.9, 1.2
MOST_LINES = 8  # a longer clue may run on into the next column


class ClueList(NamedTuple):
    heading: str
    clues: Sequence[tuple[str, str]]  # a label, which may be empty, and the words


class Block(NamedTuple):
    """Lines that stay together in a column. Their places count from its top left corner."""

    lines: list[Text]
    height: float


class Column(NamedTuple):
    left: float
    top: float
    bottom: float


def estimate(words: str, bold: bool = False) -> float:
    """A generous `Measure`, for SVG, where the viewer chooses the font."""
    widths = (1 if c > "\u2e7f" or c in "MWmw@" else 0.72 if c.isupper() else 0.54 for c in words)
    return sum(widths) * (1.08 if bold else 1)


def wrap(text: str, width: float, measure: Measure, bold: bool = False) -> list[str]:
    """Lines of at most `width` at size 1. A word that is wider than that is cut."""
    lines: list[list[str]] = []
    room, space = 0.0, measure(" ", bold)
    for word in text.split():
        for piece in _pieces(word, width, measure, bold):
            needed = measure(piece, bold)
            if not lines or needed > room:
                lines.append([])
                room = width
            lines[-1].append(piece)
            room -= needed + space
    return [" ".join(line) for line in lines]


def _pieces(word: str, width: float, measure: Measure, bold: bool) -> Iterator[str]:
    start, used = 0, 0.0
    if measure(word, bold) > width:
        for at, letter in enumerate(word):
            used += measure(letter, bold)
            if used > width and at > start:
                yield word[start:at]
                start, used = at, measure(letter, bold)
    yield word[start:]


def paragraph(
    text: str, width: float, size: float, measure: Measure, colour: str = INK, bold: bool = False
) -> Block:
    lines = wrap(text, width / size, measure, bold)
    return _block(lines, 0, size, colour, bold)


def _block(lines: list[str], left: float, size: float, colour: str, bold: bool) -> Block:
    texts = [
        Text(words, left, (row + 0.5) * LINE * size, size, colour, bold, "start")
        for row, words in enumerate(lines)
    ]
    return Block(texts, len(lines) * LINE * size)


def placed(block: Block, left: float, top: float) -> list[Text]:
    return [line._replace(x=line.x + left, y=line.y + top) for line in block.lines]


def clue_blocks(
    lists: Sequence[ClueList], width: float, size: float, measure: Measure
) -> list[Block]:
    """A block for each clue, with its label hanging at the left. A heading joins its first clue."""
    labels = (label for each in lists for label, _ in each.clues)
    label_width = max((measure(label, True) for label in labels), default=0) * size
    blocks: list[Block] = []
    for heading, clues in lists:
        own = [b for clue in clues for b in _clue(*clue, label_width, width, size, measure)]
        if own:
            title = paragraph(heading, width, 1.1 * size, measure, bold=True)
            below = title.height + AFTER_CLUE * size
            own[0] = Block(title.lines + placed(own[0], 0, below), below + own[0].height)
            own[-1] = own[-1]._replace(height=own[-1].height + AFTER_LIST * size)
        blocks += own
    return blocks


def _clue(
    label: str, words: str, label_width: float, width: float, size: float, measure: Measure
) -> Iterator[Block]:
    indent = label_width + size / 2 if label_width else 0
    lines = wrap(words, (width - indent) / size, measure) or [""]
    for first in range(0, len(lines), MOST_LINES):
        texts, height = _block(lines[first : first + MOST_LINES], indent, size, INK, False)
        if label and not first:
            texts.insert(0, Text(label, label_width, LINE * size / 2, size, INK, True, "end"))
        yield Block(texts, height + AFTER_CLUE * size)


def flow(blocks: Sequence[Block], columns: Iterable[Column]) -> tuple[list[Text], list[Block]]:
    """Fill the columns in turn. Returns the text in its place, and the blocks that are left."""
    texts, waiting = [], deque(blocks)
    for left, top, bottom in columns:
        while waiting and top + waiting[0].height <= bottom:
            block = waiting.popleft()
            texts += placed(block, left, top)
            top += block.height
    return texts, list(waiting)


def balanced_height(blocks: Sequence[Block], columns: int) -> float:
    """About the least height at which that many columns hold the blocks."""
    heights = [block.height for block in blocks]
    height = max(sum(heights) / columns, *heights, 0) + 0.01
    while _columns_needed(heights, height - 0.001) > columns:
        height *= 1.02
    return height


def _columns_needed(heights: list[float], most: float) -> int:
    columns, used = 1, 0.0
    for height in heights:
        used += height
        if used > most:
            columns, used = columns + 1, height
    return columns
