"""Reading and writing grids: patterns, Crosswords-101 puzzles, `.ipuz` and `.puz`."""

import os
import warnings
from importlib import import_module

from fastpuzzle._io.files import FilePath, Source, replacing
from fastpuzzle.crossword.model import Grid
from fastpuzzle.crossword.text.patterns import parse_text
from fastpuzzle.errors import PuzzleError, excerpt

FORMATS = "text", "svg", "ipuz", "puz"
MOST_BYTES = 8 << 20
PUZ_MARK = b"ACROSS&DOWN\0"


def read(path: FilePath) -> Grid:
    """The grid in a file. Its format is recognised from the content."""
    return load(Source.file(path))


def parse(text: str) -> Grid:
    """A pattern, a Crosswords-101 puzzle or the text of an `.ipuz` file."""
    if not isinstance(text, str):
        raise PuzzleError(f"expected the text of a grid, not {excerpt(text)}")
    return load(Source.string(text))


def load(source: Source, with_words: bool = False) -> Grid:
    """`with_words` says that text must be a Crosswords-101 puzzle."""
    grid = _decode(source.read(MOST_BYTES), source.name, with_words)
    if not grid.slots:
        raise PuzzleError(
            f"{source.name}: the grid has no slot, which is two cells or more in a line"
        )
    return grid


def _decode(data: bytes, name: str, with_words: bool) -> Grid:
    if PUZ_MARK in data or _suffix(name) == "puz":
        from fastpuzzle.crossword.text import puz

        return puz.read(data, name)
    text = Source(name, data=data).text(MOST_BYTES)
    if text.lstrip().startswith(("{", "ipuz(")) or _suffix(name) == "ipuz":
        from fastpuzzle.crossword.text import ipuz

        return ipuz.read(text, name)
    return parse_text(text, name, with_words)


def checked_grid(grid: Grid | str, with_words: bool = False) -> Grid:
    if not isinstance(grid, Grid | str):
        raise PuzzleError(f"expected a Grid or its text, not {excerpt(grid)}")
    return load(Source.string(grid), with_words) if isinstance(grid, str) else grid


def write(grid: Grid | str, path: FilePath) -> None:
    """As `.ipuz`, `.puz` or `.svg`, if the name ends so, and otherwise as text."""
    grid, format = checked_grid(grid), _suffix(Source.file(path).name)
    document = render(grid, format)
    with replacing(path) as file:
        file.write(document if isinstance(document, bytes) else f"{document}\n".encode())
    if lost := losses(grid, format):
        warnings.warn(lost, stacklevel=2)


def render(grid: Grid, format: str) -> str | bytes:
    if format in ("ipuz", "puz"):
        document: str | bytes = import_module(f"{__name__}.{format}").write(grid)
        return document
    return grid._repr_svg_() if format == "svg" else str(grid)


def losses(grid: Grid, format: str) -> str:
    """What the file that the grid came from holds, and one in this format will not."""
    details = grid.details
    if format not in ("ipuz", "puz") or format == details.format or not details.extras:
        return ""
    return f"not carried over from .{details.format} to .{format}: {', '.join(details.extras)}"


def _suffix(name: str) -> str:
    return os.path.splitext(name.lower().removesuffix(".gz"))[1][1:]
