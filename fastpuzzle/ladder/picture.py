"""Ladders as a scene: a row of words for each step, with the best ladder picked out."""

import itertools
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from statistics import fmean
from typing import Protocol

from fastpuzzle.errors import PuzzleError
from fastpuzzle.render.figures import (
    ACCENT,
    CELL,
    FAINT,
    INK,
    MUTED,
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
RAIL, GIVEN, EMPTY = Style(None, FAINT, 3, "round"), Style("#e4e9ef", INK), Style(WHITE, INK)

Rows = list[list[str]]
Move = tuple[str, str]


class Routes(Protocol):
    """All the shortest ladders between two words, as `solving.Routes` has them."""

    start: str

    @property
    def count(self) -> int: ...
    def after(self, word: str) -> list[str]: ...
    def ladders(self) -> Iterator[Sequence[str]]: ...


def scene(ladders: Routes | Sequence[str]) -> Scene:
    """One ladder, or all the shortest ones."""
    if isinstance(ladders, Sequence):
        rows = [[word] for word in ladders]
        return _picture(rows, list(itertools.pairwise(ladders)), ladders, _steps(rows))
    rows, moves = _layers(ladders)
    count = f"{ladders.count:,}" if ladders.count < 10**15 else "over 10¹⁵"
    caption = f"{count} shortest ladder{'s' * (ladders.count != 1)} of {_steps(rows)}"
    return _picture(_untangled(rows, moves), moves, next(ladders.ladders()), caption)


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


def _steps(rows: Rows) -> str:
    return f"{len(rows) - 1} step{'s' * (len(rows) != 2)}"


def _layers(routes: Routes) -> tuple[Rows, list[Move]]:
    rows, moves, count = [[routes.start]], [], 1
    while onward := [(word, after) for word in rows[-1] for after in routes.after(word)]:
        rows.append(list(dict.fromkeys(after for _, after in onward)))
        moves += onward
        if (count := count + len(rows[-1])) > MOST_WORDS:
            raise PuzzleError(f"these ladders have over {MOST_WORDS:,} words, too many to draw")
    return rows, moves


def _untangled(rows: Rows, moves: list[Move]) -> Rows:
    """Sweep up and down, and sort each row by where its words' neighbours stand."""
    above, below = defaultdict(list), defaultdict(list)
    for word, after in moves:
        below[word].append(after)
        above[after].append(word)
    for _ in range(SWEEPS):
        for order, neighbours in (rows[::-1], below), (rows, above):
            for settled, row in itertools.pairwise(order):
                row.sort(key=_mean_place(settled, neighbours))
    return rows


def _mean_place(settled: list[str], neighbours: dict[str, list[str]]) -> Callable[[str], float]:
    places = {word: place for place, word in enumerate(settled)}
    return lambda word: fmean(places[other] for other in neighbours[word])


def _picture(rows: Rows, moves: list[Move], best: Sequence[str], caption: str) -> Scene:
    title = f"{best[0]} → {best[-1]}"
    box = 2 * PADDING + LETTER_WIDTH * max(len(word) for row in rows for word in row)
    inside = max(max(map(len, rows)) * (box + GAP) - GAP, 14 * len(title), 8 * len(caption))
    width = inside + 2 * MARGIN
    at = {
        word: (width / 2 + (place - (len(row) - 1) / 2) * (box + GAP), HEADING + step * ROW_HEIGHT)
        for step, row in enumerate(rows)
        for place, word in enumerate(row)
    }
    before = dict(zip(best, [best[0], *best]))
    best_moves = set(itertools.pairwise(best))
    figures: list[Figure] = [
        Text(title, width / 2, 34, 22, bold=True),
        Text(caption, width / 2, 60, 14, MUTED),
        _curves([(at[a], at[b]) for a, b in moves if (a, b) not in best_moves], FAINT, 1.2),
        _curves([(at[a], at[b]) for a, b in itertools.pairwise(best)], ACCENT, 2.6),
    ]
    for word, place in at.items():
        figures += _rung(word, place, box, before.get(word), word in (best[0], best[-1]))
    height = HEADING + (len(rows) - 1) * ROW_HEIGHT + BOX_HEIGHT + MARGIN
    return Scene(width, height, figures, f"{title}: {caption}")


def _curves(lines: list[tuple[Point, Point]], colour: str, width: float) -> Path:
    curves = []
    for (x1, y1), (x2, y2) in lines:
        middle = (y1 + BOX_HEIGHT + y2) / 2
        curves.append(((x1, y1 + BOX_HEIGHT), (x1, middle), (x2, middle), (x2, y2)))
    return Path(tuple(curves), Style(stroke=colour, width=width), curved=True)


def _rung(word: str, at: Point, width: int, before: str | None, is_end: bool) -> Iterator[Figure]:
    """`before` is the word above it on the best ladder, if it is on that."""
    x, y = at
    style = END if is_end else ON_BEST if before else ASIDE
    yield Rect(x - width / 2, y, width, BOX_HEIGHT, style, 7)
    marked = _new_letter(word, before) if before and not is_end else None
    yield Text(word, x, y + BOX_HEIGHT / 2 - 1, FONT, WHITE if is_end else INK, marked=marked)


def _new_letter(word: str, before: str) -> int | None:
    if len(word) < len(before):
        return None
    return next((at for at, (a, b) in enumerate(zip(word, before)) if a != b), len(before))
