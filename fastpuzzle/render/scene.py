"""The scene that every puzzle draws into, which becomes SVG or a part of a page of PDF."""

from collections.abc import Sequence

from fastpuzzle.render.figures import ANCHORS, Circle, Figure, Framed, Path, Point, Rect
from fastpuzzle.render.svg import document


class Scene(Framed):
    __slots__ = ()

    def svg(self) -> str:
        return document(self)


def around(figures: Sequence[Figure], title: str, margin: float) -> Scene:
    """The scene whose window just holds the figures."""
    xs, ys = zip(*(point for figure in figures for point in _extremes(figure)))
    left, top = min(xs) - margin, min(ys) - margin
    return Scene(max(xs) + margin - left, max(ys) + margin - top, figures, title, left, top)


def _extremes(figure: Figure) -> Sequence[Point]:
    if isinstance(figure, Path):
        return [point for line in figure.lines for point in line]
    x, y = figure.x, figure.y
    if isinstance(figure, Rect):
        return (x, y), (x + figure.width, y + figure.height)
    if isinstance(figure, Circle):
        return (x - figure.radius, y - figure.radius), (x + figure.radius, y + figure.radius)
    width = 0.6 * figure.size * len(figure.words)
    left = x - width * ANCHORS[figure.anchor]
    return (left, y - figure.size / 2), (left + width, y + figure.size / 2)
