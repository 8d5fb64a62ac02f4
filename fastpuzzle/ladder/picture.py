"""Ladders as a scene: a row of words for each step, with the best ladder picked out."""

import itertools
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from statistics import fmean

from fastpuzzle.errors import PuzzleError
from fastpuzzle.ladder.solving import Routes
from fastpuzzle.render.scene import (
    ACCENT,
    FAINT,
    INK,
    MUTED,
    WHITE,
    Figure,
    Path,
    Point,
    Rect,
    Scene,
    Style,
    Text,
)

MOST_WORDS = 5_000
FONT, LETTER_WIDTH, BOX_HEIGHT, ROW_HEIGHT = 17, 12, 30, 72
PADDING, GAP, MARGIN, HEADING = 12, 16, 28, 92
END, ON_BEST, ASIDE = Style(ACCENT, ACCENT, 1.6), Style("#e6effb", ACCENT, 1.6), Style(WHITE, FAINT)
SWEEPS = 4

Rows = list[list[str]]
Move = tuple[str, str]


def scene(ladders: Routes | Sequence[str]) -> Scene:
    """One ladder, or all the shortest ones."""
    if not isinstance(ladders, Routes):
        rows = [[word] for word in ladders]
        return _picture(rows, list(itertools.pairwise(ladders)), ladders, _steps(rows))
    rows, moves = _layers(ladders)
    count = f"{ladders.count:,}" if ladders.count < 10**15 else "over 10¹⁵"
    caption = f"{count} shortest ladder{'s' * (ladders.count != 1)} of {_steps(rows)}"
    return _picture(_untangled(rows, moves), moves, next(ladders.ladders()), caption)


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


def draw_routes(routes: Routes) -> str:
    return scene(routes).svg()


def draw_ladder(ladder: Sequence[str]) -> str:
    return scene(ladder).svg()
