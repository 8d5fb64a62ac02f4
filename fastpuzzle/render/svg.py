"""Scenes as SVG, one to a document or many on a sheet. All text is escaped here."""

import functools
import io
from collections.abc import Callable, Iterable, Sequence
from typing import IO, Any

from fastpuzzle.render.figures import ACCENT, INK, Circle, Framed, Path, Rect, Style, Text

COLUMNS, GAP = 2, 24
SHEET_IN_MEMORY = 1 << 25  # bytes; a longer sheet waits in a temporary file

_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"}
_NOT_IN_XML = [*range(9), 11, 12, *range(14, 32), *range(0xD800, 0xE000), 0xFFFE, 0xFFFF]
_ESCAPES = {**str.maketrans(_ENTITIES), **dict.fromkeys(_NOT_IN_XML, "\ufffd")}


def escape(text: str) -> str:
    return text.translate(_ESCAPES)


def document(scene: Framed) -> str:
    elements = [_ELEMENTS[type(figure)](figure) for figure in scene.figures]
    opening = _opening(scene.left, scene.top, scene.width, scene.height, scene.title)
    return "\n".join((opening, *elements, "</svg>"))


def sheet(scenes: Sequence[Framed]) -> str:
    """A few scenes as one document."""
    stream = io.BytesIO()
    write_sheet(scenes, stream)
    return stream.getvalue().decode()


def write_sheet(scenes: Iterable[Framed], stream: IO[bytes]) -> None:
    """Any number of scenes as one document, with one in memory at a time.

    The sheet's size comes first in the file and is known last, so the pictures wait in a spool.
    """
    import tempfile

    with tempfile.SpooledTemporaryFile(SHEET_IN_MEMORY) as spool:
        sizes = [(s.width, s.height, spool.write(document(s).encode())) for s in scenes]
        spool.seek(0)
        if len(sizes) <= 1:
            stream.write(spool.read() + b"\n" * len(sizes))
            return
        pitch = max(width for width, _, _ in sizes) + GAP
        rows = [sizes[first : first + COLUMNS] for first in range(0, len(sizes), COLUMNS)]
        heights = [max(height for _, height, _ in row) + GAP for row in rows]
        whole = GAP + COLUMNS * pitch, GAP + sum(heights)
        stream.write(_opening(0, 0, *whole, f"{len(sizes)} puzzles").encode())
        top: float = GAP
        for row, height in zip(rows, heights):
            for column, (_, _, length) in enumerate(row):
                place = f"{_number(GAP + column * pitch)} {_number(top)}".encode()
                stream.write(b'\n<g transform="translate(%b)">%b</g>' % (place, spool.read(length)))
            top += height
        stream.write(b"\n</svg>\n")


@functools.lru_cache(16)
def _opening(left: float, top: float, width: float, height: float, title: str) -> str:
    """The start of a document on white."""
    x, y, across, down = map(_number, (left, top, width, height))
    return (
        f'<svg width="{across}" height="{down}" viewBox="{x} {y} {across} {down}"'
        ' xmlns="http://www.w3.org/2000/svg" role="img"'
        f' font-family="Helvetica, Arial, sans-serif" text-anchor="middle" fill="{INK}">'
        f"<title>{escape(title)}</title>\n"
        f'<rect x="{x}" y="{y}" width="{across}" height="{down}" fill="white"/>'
    )


@functools.lru_cache(4096)  # here and below: one grid is much like the next
def _number(value: float) -> str:
    return f"{round(value, 2) + 0:.12g}"


@functools.lru_cache(256)
def _paint(style: Style) -> str:
    paint = f' fill="{style.fill or "none"}"'
    if style.stroke:
        paint += f' stroke="{style.stroke}" stroke-width="{_number(style.width)}"'
    if style.ends != "butt":
        paint += f' stroke-linecap="{style.ends}"'
    if style.ends == "round":
        paint += ' stroke-linejoin="round"'
    if style.dashes:
        paint += f' stroke-dasharray="{" ".join(map(_number, style.dashes))}"'
    if style.opacity != 1:
        paint += f' opacity="{_number(style.opacity)}"'
    return paint


def _rect(rect: Rect) -> str:
    x, y, width, height = map(_number, rect[:4])
    corners = f' rx="{_number(rect.rounding)}"' if rect.rounding else ""
    return f'<rect x="{x}" y="{y}" width="{width}" height="{height}"{corners}{_paint(rect.style)}/>'


def _circle(circle: Circle) -> str:
    x, y, radius = map(_number, circle[:3])
    return f'<circle cx="{x}" cy="{y}" r="{radius}"{_paint(circle.style)}/>'


@functools.lru_cache(16)
def _path(path: Path) -> str:
    onward, end = "C" if path.curved else "L", "Z" * path.closed
    lines = ([f"{_number(x)} {_number(y)}" for x, y in line] for line in path.lines)
    steps = "".join(f"M{start}{onward}{' '.join(rest)}{end}" for start, *rest in lines)
    return f'<path d="{steps}"{_paint(path.style)}/>'


@functools.lru_cache(8192)
def _text(text: Text) -> str:
    look = f' font-size="{_number(text.size)}"'
    if text.colour != INK:
        look += f' fill="{text.colour}"'
    if text.bold:
        look += ' font-weight="bold"'
    if text.anchor != "middle":
        look += f' text-anchor="{text.anchor}"'
    words = escape(text.words) if text.marked is None else _marked(text.words, text.marked)
    return f'<text x="{_number(text.x)}" y="{_number(text.baseline)}"{look}>{words}</text>'


def _marked(words: str, at: int) -> str:
    head, letter, tail = map(escape, (words[:at], words[at : at + 1], words[at + 1 :]))
    return f'{head}<tspan fill="{ACCENT}" font-weight="bold">{letter}</tspan>{tail}'


_ELEMENTS: dict[type, Callable[[Any], str]] = {
    Rect: _rect,
    Circle: _circle,
    Path: _path,
    Text: _text,
}
