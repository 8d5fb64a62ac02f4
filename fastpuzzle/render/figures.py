"""What a scene is made of: shapes and text.

x runs to the right and y runs down. Shapes are plain values, so they can be cached and pickled.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import Literal, NamedTuple

INK, ACCENT, MUTED, FAINT, WHITE = "#1b1f24", "#1a5fb4", "#5b6570", "#9aa3ad", "#ffffff"
SHADE = "#e4e9ef"
CELL = 40  # the side of a grid's cell
MOST_KEPT = 1 << 21  # characters in a `Writer`

Point = tuple[float, float]


class Style(NamedTuple):
    """Colours are `#rrggbb`, or None for no paint. `dashes` are lengths on and off."""

    fill: str | None = None
    stroke: str | None = None
    width: float = 1
    ends: Literal["butt", "round", "square"] = "butt"  # round ends come with round corners
    dashes: tuple[float, ...] = ()


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    style: Style
    rounding: float = 0


class Circle(NamedTuple):
    x: float
    y: float
    radius: float
    style: Style


class Path(NamedTuple):
    """Lines through points. If `curved`, a line is a start and then three points a Bézier curve."""

    lines: tuple[tuple[Point, ...], ...]
    style: Style
    closed: bool = False
    curved: bool = False


class Text(NamedTuple):
    """One line. `y` is the middle of its digits and capitals."""

    words: str
    x: float
    y: float
    size: float
    colour: str = INK
    bold: bool = False
    anchor: Literal["start", "middle", "end"] = "middle"
    marked: int | None = None  # the index of a letter that SVG picks out in colour

    @property
    def baseline(self) -> float:
        return self.y + 0.35 * self.size


Figure = Rect | Circle | Path | Text


def line(points: Iterable[Point], style: Style) -> Path:
    return Path((tuple(points),), style)


def arrow(points: Sequence[Point], style: Style, head: float = 8) -> tuple[Path, Path]:
    """A line, and an open head at its last point. The head is solid even if the line is dashed."""
    (from_x, from_y), (x, y) = points[-2:]
    back = math.atan2(from_y - y, from_x - x)
    left, right = (
        (x + head * math.cos(back + turn), y + head * math.sin(back + turn)) for turn in (-0.6, 0.6)
    )
    return line(points, style), line((left, (x, y), right), style._replace(dashes=()))


class Writer(dict[Figure, str]):
    """A back end's text for figures. One grid is much like the next, so it keeps what it spells."""

    def __init__(self, spell: Callable[[Figure], str]) -> None:
        self.spell, self.kept = spell, 0

    def __missing__(self, figure: Figure) -> str:
        if self.kept > MOST_KEPT:
            self.clear()
            self.kept = 0
        text = self[figure] = self.spell(figure)
        self.kept += len(text)
        return text

    def __call__(self, figures: Iterable[Figure]) -> str:
        return "\n".join(map(self.__getitem__, figures))
