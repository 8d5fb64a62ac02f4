"""Figures as the elements of SVG. All text is escaped here."""

from functools import lru_cache

from fastpuzzle.render.figures import ACCENT, INK, Circle, Figure, Path, Rect, Style, Text, Writer

USUAL_SIZE = 24  # that of a digit in a cell, which therefore need not be stated

_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"}
_NOT_IN_XML = [*range(9), 11, 12, *range(14, 32), *range(0xD800, 0xE000), 0xFFFE, 0xFFFF]
_ESCAPES = {**str.maketrans(_ENTITIES), **dict.fromkeys(_NOT_IN_XML, "\ufffd")}


def escape(text: str) -> str:
    return text.translate(_ESCAPES)


@lru_cache(16)
def opening(left: float, top: float, width: float, height: float, title: str) -> str:
    """The start of a document on white."""
    x, y, across, down = map(number, (left, top, width, height))
    return (
        f'<svg width="{across}" height="{down}" viewBox="{x} {y} {across} {down}"'
        ' xmlns="http://www.w3.org/2000/svg" role="img" font-family="Helvetica, Arial, sans-serif"'
        f' font-size="{USUAL_SIZE}" text-anchor="middle" fill="{INK}">'
        f"<title>{escape(title)}</title>\n"
        f'<rect x="{x}" y="{y}" width="{across}" height="{down}" fill="white"/>'
    )


def _element(figure: Figure) -> str:
    match figure:
        case Text():
            return _text(figure)
        case Rect():
            x, y, width, height = map(number, figure[:4])
            shape = f'rect x="{x}" y="{y}" width="{width}" height="{height}"'
            shape += f' rx="{number(figure.rounding)}"' if figure.rounding else ""
        case Circle():
            x, y, radius = map(number, figure[:3])
            shape = f'circle cx="{x}" cy="{y}" r="{radius}"'
        case Path():
            onward, end = "C" if figure.curved else "L", "Z" * figure.closed
            lines = ([f"{number(x)} {number(y)}" for x, y in line] for line in figure.lines)
            steps = "".join(f"M{start}{onward}{' '.join(rest)}{end}" for start, *rest in lines)
            shape = f'path d="{steps}"'
    return f"<{shape}{_paint(figure.style)}/>"


elements = Writer(_element)


@lru_cache(4096)
def number(value: float) -> str:
    return f"{round(value, 2) + 0:.12g}"


@lru_cache(256)
def _paint(style: Style) -> str:
    paint = f' fill="{style.fill or "none"}"'
    if style.stroke:
        paint += f' stroke="{style.stroke}" stroke-width="{number(style.width)}"'
    if style.ends != "butt":
        paint += f' stroke-linecap="{style.ends}"'
    if style.ends == "round":
        paint += ' stroke-linejoin="round"'
    if style.dashes:
        paint += f' stroke-dasharray="{" ".join(map(number, style.dashes))}"'
    return paint


def _text(text: Text) -> str:
    look = "" if text.size == USUAL_SIZE else f' font-size="{number(text.size)}"'
    if text.colour != INK:
        look += f' fill="{text.colour}"'
    if text.bold:
        look += ' font-weight="bold"'
    if text.anchor != "middle":
        look += f' text-anchor="{text.anchor}"'
    words = escape(text.words) if text.marked is None else _marked(text.words, text.marked)
    return f'<text x="{number(text.x)}" y="{number(text.baseline)}"{look}>{words}</text>'


def _marked(words: str, at: int) -> str:
    head, letter, tail = map(escape, (words[:at], words[at : at + 1], words[at + 1 :]))
    return f'{head}<tspan fill="{ACCENT}" font-weight="bold">{letter}</tspan>{tail}'
