"""Paint a booklet's pages with ReportLab, which the extra `pdf` installs."""

import functools
import io
import threading
import unicodedata
import warnings
from collections.abc import Iterable
from importlib.resources import files
from itertools import chain
from typing import Any

from fastpuzzle._lazy import extra
from fastpuzzle._run.deadline import stop_if_abandoned
from fastpuzzle.errors import PuzzleWarning
from fastpuzzle.render.booklet import PAPERS, Booklet, Page, pages, titled
from fastpuzzle.render.exercise import Exercise
from fastpuzzle.render.figures import ACCENT, ANCHORS, Circle, Figure, Path, Rect, Style, Text

FONTS = {False: "LiberationSans-Regular", True: "LiberationSans-Bold"}
STAND_IN = "□"
MOST_NAMED = 10
CAPS = {"butt": 0, "round": 1, "square": 2}

# ReportLab keeps fonts in a registry, and reads their files through one shared cursor.
_one_at_a_time = threading.Lock()


def document(exercises: Iterable[Exercise], booklet: Booklet) -> bytes:
    """The PDF. It warns of any letters that it could not print."""
    canvas_module = extra("reportlab.pdfgen.canvas", "pdf")
    exercises, booklet = titled(exercises, booklet)
    canvas = canvas_module.Canvas(
        io.BytesIO(), PAPERS[booklet.paper], invariant=True, initialFontName=_font(False).fontName
    )
    canvas.setTitle(_plain(booklet.title or ""))
    canvas.setAuthor("")
    canvas.setSubject("")
    canvas.setCreator("fastpuzzle")
    painter = _Painter(canvas, PAPERS[booklet.paper][1])
    for page in pages(exercises, booklet, _width):
        stop_if_abandoned()  # printing counts toward the time of a request
        painter.paint(page)
    if painter.missing:
        warnings.warn(_about(list(painter.missing)), PuzzleWarning, stacklevel=4)
    with _one_at_a_time:
        return bytes(canvas.getpdfdata())


def _about(missing: list[str]) -> str:
    named = ", ".join(f"{letter} (U+{ord(letter):04X})" for letter in missing[:MOST_NAMED])
    more = f" and {len(missing) - MOST_NAMED:,} more" if len(missing) > MOST_NAMED else ""
    return f"the booklet's font cannot print {named}{more}; each is shown as {STAND_IN}"


@functools.cache
def _font(bold: bool) -> Any:
    from reportlab.pdfbase import pdfmetrics, ttfonts

    name = FONTS[bold]
    data = files("fastpuzzle.render").joinpath("fonts", f"{name}.ttf").read_bytes()
    with _one_at_a_time:
        pdfmetrics.registerFont(ttfonts.TTFont(f"fastpuzzle-{name}", io.BytesIO(data)))
        return pdfmetrics.getFont(f"fastpuzzle-{name}")


def _plain(words: str) -> str:
    """With accents joined to their letters, and without what is never seen."""
    composed = unicodedata.normalize("NFC", words)
    return "".join(c for c in composed if unicodedata.category(c) not in ("Cc", "Cf", "Cs"))


@functools.lru_cache(4096)
def _can_print(letter: str) -> bool:
    """The font has Hebrew, but it would come out from left to right."""
    backwards = unicodedata.bidirectional(letter) in ("R", "AL")
    return ord(letter) in _font(False).face.charToGlyph and not backwards


def _printable(words: str) -> str:
    return "".join(c if _can_print(c) else STAND_IN for c in _plain(words))


@functools.lru_cache(8192)
def _width(words: str, bold: bool) -> float:
    return float(_font(bold).stringWidth(_printable(words), 1))


@functools.lru_cache(256)
def _rgb(colour: str) -> tuple[float, ...]:
    return tuple(part / 255 for part in bytes.fromhex(colour[1:]))


class _Painter:
    """It turns the page over, so that y runs down as in a scene."""

    def __init__(self, canvas: Any, height: float) -> None:
        self.canvas, self.height = canvas, height
        self.missing: dict[str, None] = {}
        # The same digits and lines come up in grid after grid.
        self._text = functools.lru_cache(8192)(self._new_text)
        self._outline = functools.lru_cache(4096)(self._new_outline)

    def paint(self, page: Page) -> None:
        canvas = self.canvas
        canvas.transform(1, 0, 0, -1, 0, self.height)
        for scene, left, top, scale in page.pictures:
            canvas.saveState()
            canvas.transform(scale, 0, 0, scale, left - scene.left * scale, top - scene.top * scale)
            self._figures(scene.figures)
            canvas.restoreState()
        self._figures(page.figures)
        canvas.showPage()

    def _figures(self, figures: Iterable[Figure]) -> None:
        canvas, current = self.canvas, None
        for figure in figures:
            if isinstance(figure, Text):
                if current and current.opacity != 1:
                    canvas.setFillAlpha(1)
                canvas.addLiteral(self._text(figure))
                current = None
                continue
            style = figure.style
            if style != current:
                self._take_up(current := style)
            canvas.drawPath(self._outline(figure), bool(style.stroke), bool(style.fill), 1)

    def _take_up(self, style: Style) -> None:
        canvas = self.canvas
        canvas.addLiteral(_operators(style))
        canvas.setFillAlpha(style.opacity)
        canvas.setStrokeAlpha(style.opacity)

    def _new_outline(self, figure: Rect | Circle | Path) -> Any:
        outline = self.canvas.beginPath()
        if isinstance(figure, Circle):
            outline.circle(*figure[:3])
        elif isinstance(figure, Rect) and figure.rounding:
            outline.roundRect(*figure[:4], figure.rounding)
        elif isinstance(figure, Rect):
            outline.rect(*figure[:4])
        else:
            step = 3 if figure.curved else 1
            for start, *points in figure.lines:
                outline.moveTo(*start)
                for at in range(0, len(points), step):
                    onward = outline.curveTo if figure.curved else outline.lineTo
                    onward(*chain(*points[at : at + step]))
                if figure.closed:
                    outline.close()
        return outline

    def _new_text(self, text: Text) -> str:
        words, at = text.words, text.marked
        self.missing.update(dict.fromkeys(c for c in _plain(words) if not _can_print(c)))
        runs = [(words, text.colour, text.bold)]
        if at is not None:
            runs = [(words[:at], *runs[0][1:]), (words[at : at + 1], ACCENT, True)]
            runs.append((words[at + 1 :], text.colour, text.bold))
        width = sum(_width(part, bold) for part, _, bold in runs) * text.size
        written = self.canvas.beginText()
        written.setTextTransform(1, 0, 0, -1, text.x - width * ANCHORS[text.anchor], text.baseline)
        for part, colour, bold in runs:
            written.setFont(_font(bold).fontName, text.size)
            written.setFillColorRGB(*_rgb(colour))
            written.textOut(_printable(part))
        return str(written.getCode())


@functools.lru_cache(256)
def _operators(style: Style) -> str:
    """A style in PDF's own words: the canvas would format its numbers anew for every cell."""
    dashes = " ".join(f"{length:.2f}" for length in style.dashes)
    code = f"{style.width:.2f} w {CAPS[style.ends]} J {int(style.ends == 'round')} j [{dashes}] 0 d"
    for colour, operator in (style.fill, "rg"), (style.stroke, "RG"):
        if colour:
            code += " {:.3f} {:.3f} {:.3f} ".format(*_rgb(colour)) + operator
    return code
