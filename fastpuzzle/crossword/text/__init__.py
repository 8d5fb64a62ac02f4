"""Reading and writing grids. Each format has a module, which is imported only when it is met."""

import codecs
import json
import os
import re
import warnings
from collections.abc import Iterable, Iterator
from importlib import import_module
from typing import Any

from fastpuzzle import crossword
from fastpuzzle._io.files import NOT_TEXT, FilePath, Source
from fastpuzzle._io.saving import format_for, replacing
from fastpuzzle.crossword.model import Grid
from fastpuzzle.crossword.slots import OPEN
from fastpuzzle.crossword.text import plain
from fastpuzzle.crossword.text.building import MOST_BYTES, UNKNOWN_FORMAT
from fastpuzzle.errors import PuzzleError, PuzzleWarning, excerpt

FORMATS = "text", "svg", "ipuz", "puz", "jpz", "xd"

PUZ_MARK = b"ACROSS&DOWN\0"
XD_SIGNS = r"(?im)^## grid$|^ *[AD]\d+\. .*~ |\A(?:.+\n)*(?:rebus|special|editor|date):.*\n"
BINARY = NOT_TEXT + rb"|[^\xfe\xff][\s\S]*?\0\0"


def read(path: FilePath, *, encoding: str | None = None) -> Grid:
    """The grid in a file. Its format is recognised from the content."""
    return load(Source.file(path, encoding))


def parse(text: str) -> Grid:
    """A pattern, a Crosswords-101 puzzle, or the text of a file in another format."""
    if not isinstance(text, str):
        raise PuzzleError(f"expected the text of a grid, not {excerpt(text)}")
    return load(Source.string(text))


def checked_grid(grid: Grid | str, with_words: bool = False) -> Grid:
    if not isinstance(grid, Grid | str):
        raise PuzzleError(f"expected a Grid or its text, not {excerpt(grid)}")
    return load(Source.string(grid), with_words) if isinstance(grid, str) else grid


def load(source: Source, with_words: bool = False) -> Grid:
    """`with_words` says that text must be a Crosswords-101 puzzle."""
    format, data = _recognised(source, source.read(MOST_BYTES))
    if format == "text":
        grid = plain.read(data.decode(), source.name, with_words)
    else:
        grid = _read_as(format, data, source.name)
    if not grid.slots:
        cause = "the grid has no slot, which is two cells or more in a line"
        raise PuzzleError(f"{source.name}: {cause}")
    if grid.details.doubt:
        warnings.warn(f"{source.name}: {grid.details.doubt}", PuzzleWarning, stacklevel=3)
    return grid


def one_grid_each(sources: Iterable[Source]) -> Iterator[Source]:
    """The sources, with each line of what `--json` printed for several grids as one of its own."""
    for source in sources:
        try:
            data = source.read(MOST_BYTES)
        except PuzzleError:
            if source.path is None:
                raise
            yield source  # loading it gives the same error, in its place among the results
            continue
        lines = list(enumerate(data.removeprefix(codecs.BOM_UTF8).splitlines(), 1))
        lines = [(number, line) for number, line in lines if line.strip()]
        if len(lines) > 1 and all(re.match(rb'\{\s*"status".*\}\s*$', line) for _, line in lines):
            for number, line in lines:
                yield Source(f"{source.name}:{number}", data=line, encoding=source.encoding)
        else:
            yield Source(source.name, data=data, encoding=source.encoding)


def _recognised(source: Source, data: bytes) -> tuple[str, bytes]:
    """The format, and the file's content: as UTF-8, unless the format names its own encoding."""
    ending = os.path.splitext(source.name.lower().removesuffix(".gz"))[1][1:]
    if PUZ_MARK in data:
        return "puz", data
    if re.match(rb"PK\x03\x04|\s*<(?!across puzzle)", data.removeprefix(codecs.BOM_UTF8), re.I):
        is_own = data.startswith(b"PK") or not source.encoding
        return "jpz", data if is_own else _as_utf8_xml(source.text_of(data))
    if ending == "puz":
        return "puz", data
    if re.match(BINARY, data) and not source.encoding:
        raise PuzzleError(f"{source.name}: {UNKNOWN_FORMAT}")
    text = source.text_of(data)
    if re.match(r"(?i)\s*<across puzzle", text):
        return "acrosslite", text.encode()
    if re.match(r"\s*<", text):
        return "jpz", _as_utf8_xml(text)
    if re.match(r"\s*(?:[{\[]|ipuz\()", text) or ending == "ipuz":
        return "json", text.encode()
    is_xd = ending == "xd" or (any(mark in text for mark in "d:~") and re.search(XD_SIGNS, text))
    return "xd" if is_xd else "text", text.encode()


def _as_utf8_xml(text: str) -> bytes:
    return re.sub(r"\A\s*<\?xml[^>]*>", "", text).encode()


def _read_as(format: str, data: bytes, name: str) -> Grid:
    try:
        content = _content(format, data)
        format = _kind_of_json(content) if format == "json" else format
        grid: Grid = _module(format).read(content)
    except PuzzleError as error:
        raise PuzzleError(f"{name}: {error}") from None
    except json.JSONDecodeError as error:
        several = error.msg == "Extra data"
        cause = "a second grid starts, but a file holds one" if several else error.msg
        raise PuzzleError(f"{name}:{error.lineno}: damaged .ipuz or JSON file: {cause}") from None
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError, OverflowError):
        kind = {"json": ".ipuz or JSON", "ipuz": ".ipuz", "jpz": ".jpz"}.get(format, format)
        raise PuzzleError(f"{name}: damaged {kind} file: a field has the wrong form") from None
    grid.details = grid.details._replace(format=format, original=data)
    return grid


def _content(format: str, data: bytes) -> Any:
    """A file as its format's module takes it: as bytes, as text, or as parsed JSON."""
    if format in ("puz", "jpz"):
        return data
    if format in ("xd", "acrosslite"):
        return data.decode()
    text = data.decode().rstrip().removesuffix(";")
    if text.lstrip().startswith("ipuz("):
        text = text.replace("ipuz(", "", 1).removesuffix(")")
    return json.loads(text, strict=False)


def _kind_of_json(document: Any) -> str:
    keys = document.keys() if isinstance(document, dict) else set()
    if "kind" in keys or "dimensions" in keys:
        return "ipuz"
    if keys >= {"size", "grid"}:
        return "xwordinfo"
    if keys >= {"solution", "entries"}:
        return "results"
    raise PuzzleError(UNKNOWN_FORMAT)


def _module(format: str) -> Any:
    return import_module(f"{__name__}.{format}")


def write(grid: Grid | str, path: FilePath) -> None:
    """In the format that the name's ending says, and otherwise as text."""
    grid, format = checked_grid(grid), format_for(Source.file(path).name, None, FORMATS)
    document = render(grid, format, whole=True)
    with replacing(path) as file:
        file.write(as_bytes(document))
    if lost := losses(grid, format, whole=True):
        warnings.warn(lost, PuzzleWarning, stacklevel=2)


def as_bytes(document: str | bytes) -> bytes:
    return document if isinstance(document, bytes) else f"{document}\n".encode(errors="replace")


def render(grid: Grid, format: str, whole: bool = False) -> str | bytes:
    """Text shows only the rows of a grid whose clues are safe in its file, unless `whole`."""
    details = grid.details
    if format == "svg":
        return crossword.draw(grid)
    if format == "text":
        is_safe = not whole and details.format and _as_read(grid).details == details
        return str(grid) if is_safe else plain.write(grid)
    if format != details.format:
        document: str | bytes = _module(format).write(grid, None)
        return document
    if (old := _as_read(grid)).cells == grid.cells and old.details == details and not details.doubt:
        return details.original
    document = _module(format).write(grid, _content(format, details.original))
    return document


def _as_read(grid: Grid) -> Grid:
    return _read_as(grid.details.format, grid.details.original, "")


def losses(grid: Grid, format: str, whole: bool = False) -> str:
    """What the grid or the file that it came from holds, and a file in this format will not."""
    details, is_plain = grid.details, format in ("text", "json")
    if format in ("svg", "pdf", details.format) or (is_plain and not whole):
        return ""
    lost = list(details.extras)
    if any(is_plain or (format == "xd" and grid.cells[at] == OPEN) for at in details.circles):
        lost.append("circles")
    if details.format and details.omitted and (is_plain or format == "puz"):
        lost.append("omitted cells, which become blocks")
    if grid.bank and format != "text":
        lost.append("the words to place")
    kind = format if is_plain else f".{format}"
    return f"not carried over to {kind}: {', '.join(lost)}" if lost else ""
