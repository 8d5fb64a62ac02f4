"""Ladders as SVG: a row of words for each step, with the best ladder picked out."""

import itertools
from collections import defaultdict
from collections.abc import Callable, Sequence
from statistics import fmean

from fastpuzzle.errors import PuzzleError
from fastpuzzle.ladder.solving import Routes
from fastpuzzle.render import _svg
from fastpuzzle.render._svg import ACCENT, FAINT, INK

MOST_WORDS = 5_000
FONT, LETTER_WIDTH, BOX_HEIGHT, ROW_HEIGHT = 17, 11, 30, 72
PADDING, GAP, MARGIN, HEADING = 12, 16, 28, 92
TINT, MUTED = "#e6effb", "#5b6570"
SWEEPS = 4

Rows = list[list[str]]
Move = tuple[str, str]
Point = tuple[float, float]


def draw_routes(routes: Routes) -> str:
    rows, moves = _layers(routes)
    count = f"{routes.count:,}" if routes.count < 10**15 else "over 10¹⁵"
    caption = f"{count} shortest ladder{'s' * (routes.count != 1)} of {_steps(rows)}"
    return _picture(_untangled(rows, moves), moves, next(routes.ladders()), caption)


def draw_ladder(ladder: Sequence[str]) -> str:
    rows = [[word] for word in ladder]
    return _picture(rows, list(itertools.pairwise(ladder)), ladder, _steps(rows))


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


def _picture(rows: Rows, moves: list[Move], best: Sequence[str], caption: str) -> str:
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
    parts = [
        _svg.text(title, width / 2, 34, 22, font_weight="bold"),
        _svg.text(caption, width / 2, 60, 14, fill=MUTED),
        _curves([(at[a], at[b]) for a, b in moves if (a, b) not in best_moves], FAINT, 1.2),
        _curves([(at[a], at[b]) for a, b in itertools.pairwise(best)], ACCENT, 2.6),
        *(_rung(w, at[w], box, before.get(w), w in (best[0], best[-1])) for w in at),
    ]
    height = HEADING + (len(rows) - 1) * ROW_HEIGHT + BOX_HEIGHT + MARGIN
    return _svg.picture(width, height, parts, f"{title}: {caption}")


def _curves(lines: list[tuple[Point, Point]], colour: str, width: float) -> str:
    path = []
    for (x1, y1), (x2, y2) in lines:
        middle = (y1 + BOX_HEIGHT + y2) / 2
        path.append(f"M{x1} {y1 + BOX_HEIGHT}C{x1} {middle} {x2} {middle} {x2} {y2}")
    return _svg.element("path", d="".join(path), fill="none", stroke=colour, stroke_width=width)


def _rung(word: str, at: Point, width: int, before: str | None, is_end: bool) -> str:
    """`before` is the word above it on the best ladder, if it is on that."""
    x, y = at
    box = _svg.element(
        "rect",
        x=x - width / 2,
        y=y,
        width=width,
        height=BOX_HEIGHT,
        rx=7,
        fill=ACCENT if is_end else TINT if before else "white",
        stroke=ACCENT if before else FAINT,
        stroke_width=1.6 if before else 1,
    )
    label = _svg.element(
        "text",
        _marked(word, before) if before and not is_end else _svg.escape(word),
        x=x,
        y=y + BOX_HEIGHT / 2 + 5.5,
        font_size=FONT,
        font_family="Menlo, Consolas, DejaVu Sans Mono, monospace",
        fill="white" if is_end else INK,
    )
    return box + label


def _marked(word: str, before: str) -> str:
    """The word as markup, with its new letter in colour."""
    if len(word) < len(before):
        return _svg.escape(word)
    new = next((at for at, (a, b) in enumerate(zip(word, before)) if a != b), len(before))
    head, letter, tail = map(_svg.escape, (word[:new], word[new : new + 1], word[new + 1 :]))
    return head + _svg.element("tspan", letter, fill=ACCENT, font_weight="bold") + tail
