"""The few SVG elements that puzzles are drawn with. All text is escaped here."""

import functools
import re
from collections.abc import Iterable, Sequence

INK, ACCENT, FAINT = "#1b1f24", "#1a5fb4", "#9aa3ad"
GAP = 24

_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"}
_NOT_IN_XML = [*range(9), 11, 12, *range(14, 32), *range(0xD800, 0xE000), 0xFFFE, 0xFFFF]
_ESCAPES = {**str.maketrans(_ENTITIES), **dict.fromkeys(_NOT_IN_XML, "\ufffd")}


def escape(text: object) -> str:
    return str(text).translate(_ESCAPES)


@functools.lru_cache(4096, typed=True)  # a grid has few different ones
def _attribute(name: str, value: object) -> str:
    return f' {name.replace("_", "-")}="{escape(value)}"'


def element(name: str, content: str = "", **attributes: object) -> str:
    """`content` is markup. An underscore in an attribute's name stands for a hyphen."""
    pairs = "".join(map(_attribute, attributes, attributes.values()))
    return f"<{name}{pairs}>{content}</{name}>" if content else f"<{name}{pairs}/>"


def text(words: object, x: float, y: float, size: float, **attributes: object) -> str:
    """Text centred on a point, unless `text_anchor` says otherwise."""
    baseline = round(y + 0.35 * size, 1)
    return element("text", escape(words), x=x, y=baseline, font_size=size, **attributes)


def picture(width: float, height: float, parts: Iterable[str], title: str) -> str:
    """A whole SVG document on white."""
    paper = element("rect", width=width, height=height, fill="white")
    return element(
        "svg",
        "\n".join((element("title", escape(title)), paper, *parts)),
        width=width,
        height=height,
        viewBox=f"0 0 {width} {height}",
        xmlns="http://www.w3.org/2000/svg",
        role="img",
        font_family="Helvetica, Arial, sans-serif",
        text_anchor="middle",
        fill=INK,
    )


def sheet(pictures: Sequence[str], columns: int = 2) -> str:
    """Several pictures as one document."""
    if len(pictures) == 1:
        return pictures[0]
    sizes = [[float(n) for n in re.findall(r'"([\d.]+)"', p[:80])[:2]] for p in pictures]
    column_width = max(width for width, _ in sizes) + GAP
    parts, top = [], float(GAP)
    for first in range(0, len(pictures), columns):
        for column, drawing in enumerate(pictures[first : first + columns]):
            place = f"translate({GAP + column * column_width} {top})"
            parts.append(element("g", drawing, transform=place))
        top += max(height for _, height in sizes[first : first + columns]) + GAP
    return picture(GAP + columns * column_width, top, parts, f"{len(pictures)} puzzles")
