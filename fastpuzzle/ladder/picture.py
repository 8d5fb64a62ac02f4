"""Ladders as scenes: all the shortest with the best picked out, or one to write on."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from fastpuzzle.errors import PuzzleError
from fastpuzzle.render.figures import (
    ACCENT,
    CELL,
    FAINT,
    INK,
    MUTED,
    SHADE,
    WHITE,
    Figure,
    Path,
    Point,
    Rect,
    Style,
    Text,
)
from fastpuzzle.render.scene import Scene
from fastpuzzle.words import capitals

MOST_WORDS = 5_000
FONT, LETTER_WIDTH, BOX_HEIGHT, ROW_HEIGHT = 17, 12, 30, 72
PADDING, GAP, MARGIN, HEADING = 12, 16, 28, 92
END, ON_BEST, ASIDE = Style(ACCENT, ACCENT, 1.6), Style("#e6effb", ACCENT, 1.6), Style(WHITE, FAINT)
SWEEPS = 4
RUNG_GAP = RAIL_GAP = 10
RAIL, GIVEN, EMPTY = Style(None, FAINT, 3, "round"), Style(SHADE, INK), Style(WHITE, INK)

Rows = list[list[str]]
Moves = list[tuple[str, str]]


def scene(ladders: Any) -> Scene:
    """One ladder as a list of words, or the `Routes` of all the shortest ones."""
    if isinstance(ladders, Sequence):
        return _picture([[word] for word in ladders], [], ladders, "")
    rows, moves, words = [[ladders.start]], [], 1
    while onward := [(word, after) for word in rows[-1] for after in ladders.after(word)]:
        rows.append(list(dict.fromkeys(after for _, after in onward)))
        moves += onward
        if (words := words + len(rows[-1])) > MOST_WORDS:
            raise PuzzleError(f"these ladders have over {MOST_WORDS:,} words, too many to draw")
    _untangle(rows, moves)
    count = f"{ladders.count:,}" if ladders.count < 10**15 else "over 10¹⁵"
    caption = f"{count} shortest ladder{'s' * (ladders.count != 1)} of "
    return _picture(rows, moves, next(ladders.ladders()), caption)


def _untangle(rows: Rows, moves: Moves) -> None:
    """Sweep up and down, and sort each row by where its words' neighbours stand."""
    neighbours = defaultdict(list)
    for word, after in moves:
        neighbours[word].append(after)
        neighbours[after].append(word)
    for settled, row in [*pairwise(rows[::-1]), *pairwise(rows)] * SWEEPS:
        places = {word: place for place, word in enumerate(settled)}
        near = {word: [places[n] for n in neighbours[word] if n in places] for word in row}
        row.sort(key={word: sum(at) / len(at) for word, at in near.items()}.__getitem__)


def _picture(rows: Rows, moves: Moves, best: Sequence[str], caption: str) -> Scene:
    title, before = f"{best[0]} → {best[-1]}", dict(zip(best[1:], best))
    caption += f"{len(rows) - 1} step{'s' * (len(rows) != 2)}"
    box = 2 * PADDING + LETTER_WIDTH * max(len(word) for row in rows for word in row)
    inside = max(max(map(len, rows)) * (box + GAP) - GAP, 14 * len(title), 8 * len(caption))
    width = inside + 2 * MARGIN
    at = {
        word: (width / 2 + (place - (len(row) - 1) / 2) * (box + GAP), HEADING + step * ROW_HEIGHT)
        for step, row in enumerate(rows)
        for place, word in enumerate(row)
    }
    figures: list[Figure] = [
        Text(title, width / 2, 34, 22, bold=True),
        Text(caption, width / 2, 60, 14, MUTED),
        _curves([(at[a], at[b]) for a, b in moves if before.get(b) != a], FAINT, 1.2),
        _curves([(at[a], at[b]) for a, b in pairwise(best)], ACCENT, 2.6),
    ]
    for word, (x, y) in at.items():
        style = END if word in (best[0], best[-1]) else ON_BEST if word in before else ASIDE
        marked = _new_letter(word, before[word]) if style is ON_BEST else None
        figures.append(Rect(x - box / 2, y, box, BOX_HEIGHT, style, 7))
        colour = WHITE if style is END else INK
        figures.append(Text(word, x, y + BOX_HEIGHT / 2 - 1, FONT, colour, marked=marked))
    height = HEADING + (len(rows) - 1) * ROW_HEIGHT + BOX_HEIGHT + MARGIN
    return Scene(width, height, figures, f"{title}: {caption}")


def _curves(lines: list[tuple[Point, Point]], colour: str, width: float) -> Path:
    curves = []
    for (x1, y1), (x2, y2) in lines:
        middle = (y1 + BOX_HEIGHT + y2) / 2
        curves.append(((x1, y1 + BOX_HEIGHT), (x1, middle), (x2, middle), (x2, y2)))
    return Path(tuple(curves), Style(stroke=colour, width=width), curved=True)


def rungs(ladder: Sequence[str], filled: bool) -> Scene:
    """A ladder to write on, or its key. A rung has a box for each letter of its word."""
    width = CELL * max(map(len, ladder))
    height = len(ladder) * (CELL + RUNG_GAP) - RUNG_GAP
    rails = tuple(((x, CELL / 2), (x, height - CELL / 2)) for x in (-RAIL_GAP, width + RAIL_GAP))
    middles = [step * (CELL + RUNG_GAP) + CELL / 2 for step in range(len(ladder))]
    bars = tuple(((-RAIL_GAP, y), (width + RAIL_GAP, y)) for y in middles)
    figures: list[Figure] = [Path(rails + bars, RAIL)]
    for step, (word, y) in enumerate(zip(ladder, middles)):
        is_end = step in (0, len(ladder) - 1)
        new = None if is_end else _new_letter(word, ladder[step - 1])
        for at, letter in enumerate(capitals(word)):
            x = (width - CELL * len(word)) / 2 + at * CELL
            figures.append(Rect(x, y - CELL / 2, CELL, CELL, GIVEN if is_end else EMPTY))
            if is_end or filled:
                colour, bold = ACCENT if at == new else INK, is_end or at == new
                figures.append(Text(letter, x + CELL / 2, y, 0.6 * CELL, colour, bold))
    side, title = RAIL_GAP + 3, f"{ladder[0]} → {ladder[-1]}"
    return Scene(width + 2 * side, height + 4, figures, title, -side, -2)


def _new_letter(word: str, before: str) -> int | None:
    if len(word) < len(before):
        return None
    return next((at for at, (a, b) in enumerate(zip(word, before)) if a != b), len(before))
