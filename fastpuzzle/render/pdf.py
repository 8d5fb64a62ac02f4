"""Paint a booklet's pages with ReportLab, which the extra `pdf` installs."""

import io
import threading
import unicodedata
from collections.abc import Iterable
from functools import cache, partial
from importlib.resources import files
from itertools import chain, islice
from typing import Any

from fastpuzzle._lazy import extra
from fastpuzzle._run.deadline import stop_if_abandoned
from fastpuzzle.errors import PuzzleError, excerpt
from fastpuzzle.render.booklet import pages
from fastpuzzle.render.exercise import Exercise, numbered
from fastpuzzle.render.figures import MUTED, Circle, Figure, Path, Rect, Text, Writer

PAPERS = {"a4": (595.28, 841.89), "letter": (612.0, 792.0)}  # in points
MOST_TITLE, MOST_OWN_TITLE = 500, 60  # that a user gives, and that a lone puzzle lends
ANCHORS = {"start": 0, "middle": 0.5, "end": 1}  # the share of a text that is left of its x
CAPS = {"butt": 0, "round": 1, "square": 2}

# ReportLab keeps fonts in a registry, and reads their files through one shared cursor.
_one_at_a_time = threading.Lock()


def document(
    exercises: Iterable[Exercise],
    title: str | None = None,
    answers: bool = False,
    per_page: int | None = None,
    paper: str = "a4",
) -> bytes:
    """Without a title, a booklet takes that of its only puzzle, or else the name of their kind."""
    first, *second = islice(rest := iter(exercises), 2)
    if title is None and not second and 0 < len(first.title) <= MOST_OWN_TITLE:
        title, first = first.title, first._replace(title="")
    if len(title := first.kind if title is None else title) > MOST_TITLE:
        raise PuzzleError(f"title can have {MOST_TITLE} characters, not {len(title):,}")
    width, height = size = PAPERS[paper]
    canvas = extra("reportlab.pdfgen.canvas", "pdf").Canvas(
        io.BytesIO(), size, invariant=True, initialFontName=_font(False).fontName
    )
    canvas.setTitle(_visible(title))
    canvas.setAuthor("")
    canvas.setSubject("")
    canvas.setCreator("fastpuzzle")
    code, ordered = Writer(partial(_code, canvas)), numbered(chain([first], second, rest), answers)
    for number, (figures, placed) in enumerate(pages(ordered, title, per_page, size), 1):
        stop_if_abandoned()  # printing counts toward the time of a request
        canvas.transform(1, 0, 0, -1, 0, height)  # so that y runs down, as in a scene
        for scene, left, top, scale, texts, _ in placed:
            canvas.saveState()
            canvas.transform(scale, 0, 0, scale, left - scene.left * scale, top - scene.top * scale)
            canvas.addLiteral(code(scene.figures))
            canvas.restoreState()
            figures += texts
        canvas.addLiteral(code([*figures, Text(str(number), width / 2, height - 30, 9, MUTED)]))
        canvas.showPage()
    return _finished(canvas)


def _finished(canvas: Any) -> bytes:
    """Without ASCII85, which would take a third of the time and make the pages a quarter larger."""
    from reportlab import rl_config

    with _one_at_a_time:
        before, rl_config.useA85 = rl_config.useA85, False
        try:
            return bytes(canvas.getpdfdata())
        finally:
            rl_config.useA85 = before


def _code(canvas: Any, figure: Figure) -> str:
    """A figure in PDF's own operators."""
    if isinstance(figure, Text):
        return _text(canvas, figure)
    if not (outline := _outline(canvas.beginPath(), figure)):
        return ""
    fill, stroke, width, ends, dashes = figure.style
    code = f"{width:g} w {CAPS[ends]} J {ends == 'round':d} j [{' '.join(map(str, dashes))}] 0 d"
    for colour, operator in (fill, "rg"), (stroke, "RG"):
        if colour:
            code += " {:.3f} {:.3f} {:.3f} ".format(*_rgb(colour)) + operator
    return f"{code} {outline} {'B' if fill and stroke else 'f' if fill else 'S'}"


def _outline(path: Any, figure: Rect | Circle | Path) -> str:
    if isinstance(figure, Circle):
        path.circle(*figure[:3])
    elif isinstance(figure, Rect) and figure.rounding:
        path.roundRect(*figure[:4], figure.rounding)
    elif isinstance(figure, Rect):
        path.rect(*figure[:4])
    else:
        onward, step = (path.curveTo, 3) if figure.curved else (path.lineTo, 1)
        for start, *points in figure.lines:
            path.moveTo(*start)
            for at in range(0, len(points), step):
                onward(*chain(*points[at : at + step]))
            if figure.closed:
                path.close()
    return str(path.getCode())


def _text(canvas: Any, text: Text) -> str:
    font, words = _font(text.bold), _visible(text.words)
    for letter in words:
        is_backwards = unicodedata.bidirectional(letter) in ("R", "AL")  # the font has Hebrew
        if is_backwards or ord(letter) not in font.face.charToGlyph:
            raise PuzzleError(
                f"a PDF cannot show the {letter} (U+{ord(letter):04X}) in {excerpt(words)}: its "
                "font is for Latin, Greek and Cyrillic; SVG and `page` can show any character"
            )
    left = text.x - font.stringWidth(words, text.size) * ANCHORS[text.anchor]
    written = canvas.beginText()
    written.setTextTransform(1, 0, 0, -1, left, text.baseline)
    written.setFont(font.fontName, text.size)
    written.setFillColorRGB(*_rgb(text.colour))
    written.textOut(words)
    return str(written.getCode())


def _visible(words: str) -> str:
    """With accents joined to their letters, and without what is never seen."""
    composed = unicodedata.normalize("NFC", words)
    return "".join(c for c in composed if unicodedata.category(c) not in ("Cc", "Cf", "Cs"))


def _rgb(colour: str) -> list[float]:
    return [part / 255 for part in bytes.fromhex(colour[1:])]


@cache
def _font(bold: bool) -> Any:
    from reportlab.pdfbase import pdfmetrics, ttfonts

    name = "LiberationSans-Bold" if bold else "LiberationSans-Regular"
    data = files("fastpuzzle.render").joinpath("fonts", f"{name}.ttf").read_bytes()
    with _one_at_a_time:
        pdfmetrics.registerFont(ttfonts.TTFont(f"fastpuzzle-{name}", io.BytesIO(data)))
        return pdfmetrics.getFont(f"fastpuzzle-{name}")
