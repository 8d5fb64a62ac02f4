"""Reading and writing grids. Each format has a module, which is imported only when it is met."""

import json
import re
import warnings
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator
from importlib import import_module
from typing import Any

from fastpuzzle import crossword
from fastpuzzle._io.files import NOT_TEXT, FilePath, Source, is_a_file_name
from fastpuzzle._io.saving import format_for, replacing
from fastpuzzle.crossword.model import Grid
from fastpuzzle.crossword.text import plain
from fastpuzzle.crossword.text.patterns import MOST_BYTES, UNKNOWN_FORMAT
from fastpuzzle.errors import PuzzleError, PuzzleWarning, excerpt

FORMATS = "text", "svg", "ipuz", "puz", "jpz"  # those that we write

BINARY = NOT_TEXT + rb"|[^\xfe\xff][\s\S]*?\0\0"
# How the text of each format starts, and which keys tell the kinds of JSON apart.
STARTS = {
    "acrosslite": r"(?i)\s*<across puzzle",
    "jpz": r"\s*<",
    "json": r"\s*(?:[{\[]|ipuz\()",
    "xd": r"(?im)(?:.+\n){,50}(?:rebus|special|editor|date):|(?s:.*)^(?:## grid$| *[AD]\d+\. )",
}
JSON_KINDS = {"kind": "ipuz", "dimensions": "ipuz", "size": "xwordinfo", "entries": "results"}


def read(path: FilePath, *, encoding: str | None = None) -> Grid:
    """The grid in a file. Its format is recognised from the content."""
    return load(Source.file(path, encoding))


def parse(text: str) -> Grid:
    """A pattern, a Crosswords-101 puzzle, or the text of a file in another format."""
    return load(Source.string(text))


def checked_grid(grid: Grid | str, with_words: bool = False) -> Grid:
    if isinstance(grid, Grid):
        return grid
    if not isinstance(grid, str):
        raise PuzzleError(f"expected a Grid or its text, not {excerpt(grid)}")
    if is_a_file_name(grid):
        raise PuzzleError(f"expected a grid, not the name {excerpt(grid)}; crossword.read reads it")
    return load(Source.string(grid), with_words)


def load(source: Source, with_words: bool = False) -> Grid:
    """`with_words` says that text must be a Crosswords-101 puzzle."""
    name, (format, data) = source.name, _recognised(source, source.read(MOST_BYTES))
    is_plain = format == "text"
    grid = plain.read(data.decode(), name, with_words) if is_plain else _read(format, data, name)
    if not grid.slots:
        raise PuzzleError(f"{name}: the grid has no slot, which is two cells or more in a line")
    if grid.details.doubt:
        warnings.warn(f"{name}: {grid.details.doubt}", PuzzleWarning, stacklevel=3)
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
        parts = {source.name: data}
        if re.match(rb'\W*"status".*\}\r?\n\W*"status"', data):
            parts = {
                f"{source.name}:{n}": x for n, x in enumerate(data.split(b"\n"), 1) if x.strip()
            }
        yield from (Source(name, data=x, encoding=source.encoding) for name, x in parts.items())


def _recognised(source: Source, data: bytes) -> tuple[str, bytes]:
    """The format, and the file's content: as UTF-8, unless the format names its own encoding."""
    ending = source.name.lower().removesuffix(".gz").rpartition(".")[2]
    if data.startswith((b"PK\x03\x04", b"<?xml")):
        return "jpz", data
    if re.match(rb'\s*(?:\{\s*"|ipuz\()', bare := data.removeprefix(BOM_UTF8)):
        return "json", bare
    if b"ACROSS&DOWN\0" in data or ending == "puz":
        return "puz", data
    if re.match(BINARY, data) and not source.encoding:
        raise PuzzleError(f"{source.name}: {UNKNOWN_FORMAT}")
    text = re.sub(r"\A\s*<\?xml[^>]*>", "", source.text_of(data))  # its encoding no longer holds
    formats = (format for format, start in STARTS.items() if re.match(start, text))
    return next(formats, {"xd": "xd", "ipuz": "json"}.get(ending, "text")), text.encode()


def _read(format: str, data: bytes, name: str) -> Grid:
    try:
        content = _content(format, data)
        if format == "json":
            keys = [key for key in JSON_KINDS if isinstance(content, dict) and key in content]
            if not keys:
                raise PuzzleError(UNKNOWN_FORMAT)
            format = JSON_KINDS[keys[0]]
        grid: Grid = import_module(f"{__name__}.{format}").read(content)
    except PuzzleError as error:
        raise PuzzleError(f"{name}: {error}") from None
    except json.JSONDecodeError as error:
        cause = f"damaged .ipuz or JSON file: {error.msg}"
        if error.msg == "Extra data":
            cause = "more follows the first grid, but one grid is expected here"
        raise PuzzleError(f"{name}:{error.lineno}: {cause}") from None
    except UnicodeDecodeError:
        raise PuzzleError(f"{name}: damaged {format} file: its text is not UTF-8") from None
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError, ArithmeticError):
        kind = ".ipuz or JSON" if format in ("json", *JSON_KINDS.values()) else format
        raise PuzzleError(f"{name}: damaged {kind} file: a field is missing or wrong") from None
    grid.details = grid.details._replace(format=format, original=data)
    return grid


def _content(format: str, data: bytes) -> Any:
    """A file as its format's module takes it: as bytes, or as parsed JSON."""
    if format not in ("json", *JSON_KINDS.values()):
        return data
    text = data.decode().rstrip().removesuffix(";")
    return json.loads(re.sub(r"(?s)\A(\s*)ipuz\((.*)\)\Z", r"\1\2", text), strict=False)


def write(grid: Grid | str, path: FilePath) -> None:
    """In the format that the name's ending says, and otherwise as text."""
    grid, format = checked_grid(grid), format_for(Source.file(path).name, None, FORMATS)
    document = render(grid, format, whole=True)
    with replacing(path) as file:
        file.write(document)
    if lost := losses(grid, format, whole=True):
        warnings.warn(lost, PuzzleWarning, stacklevel=2)


def render(grid: Grid, format: str, whole: bool = False) -> bytes:
    """Text shows only the rows of a grid whose clues are safe in its file, unless `whole`."""
    details, is_own = grid.details, format == grid.details.format
    if format in ("text", "svg"):
        is_safe = not whole and details.format and _as_read(grid).details == details
        text = crossword.draw(grid) if format == "svg" else grid if is_safe else plain.write(grid)
        return f"{text}\n".encode(errors="replace")
    if is_own and not details.doubt and (old := _as_read(grid)) == grid and old.details == details:
        return details.original
    original = _content(format, details.original) if is_own else None
    return bytes(import_module(f"{__name__}.{format}").write(grid, original))


def _as_read(grid: Grid) -> Grid:
    return _read(grid.details.format, grid.details.original, "")


def losses(grid: Grid, format: str, whole: bool = False) -> str:
    """What the grid or the file that it came from holds, and a file in this format will not."""
    details, is_plain = grid.details, format in ("text", "json")
    if format in ("svg", "pdf", details.format) or (is_plain and not whole):
        return ""
    others = {
        "circles": is_plain and details.circles,
        "omitted cells": details.format and details.omitted and (is_plain or format == "puz"),
        "the words to place": grid.bank and format != "text",
    }
    lost = ", ".join([*details.extras, *filter(others.get, others)])
    return lost and f"not carried over to {format if is_plain else '.' + format}: {lost}"
