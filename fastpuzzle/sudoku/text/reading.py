"""From a file or a string to batches of grids."""

import codecs
import itertools
import re
import warnings
from collections.abc import Iterator
from importlib import import_module
from typing import Any

import numpy as np

from fastpuzzle._io.delimited import column_named
from fastpuzzle._io.files import LONGEST_LINE, FilePath, Source
from fastpuzzle._native.kernel import U8
from fastpuzzle.errors import PuzzleError, PuzzleWarning
from fastpuzzle.sudoku.model import ITEMS, Batch
from fastpuzzle.sudoku.text import doubts
from fastpuzzle.sudoku.text.formats import plain, values, variants
from fastpuzzle.sudoku.text.notation import Found, Notation, Record
from fastpuzzle.sudoku.text.packing import packed
from fastpuzzle.sudoku.text.rows import Row, are_small_puzzles

# How the files of each module in `formats` start. Any other file is plain text.
BINARY = {b"\x93NUMP": "npy", b"PAR1\x15": "arrow"}
DOCUMENTS = b"%pdf", b"<!doctype html"  # which would pass for a title, and for damaged XML
XML = rb"\s*<(\?xml|!|[a-z]{3})"
# A list or an object, but not `[Puzzle]`, `[1] ...`, a lone row, or the rows that numpy prints.
JSON = (
    rb"(?:\s*+(?:#|//|```).*+)*+\s*(?!\[[\d ,]{7,70}\])"
    rb'(\{\s*["}]|\[[\s\[]*(\{|"|\]|(-?[\d.]+|null|true|false)\s*,)|\[\s*\[[\s\[]*\d\s*\])'
)
NINE_ROWS = re.compile(r"([0-9.]{9}\n){8}[0-9.]{9}")
ONE_PUZZLE = 1000  # bytes
ENOUGH_TO_TELL = 6  # bytes, after any brackets


def batches(
    source: Source, layout: str | None = None, size: int | None = None, symbols: str | None = None
) -> Iterator[Batch | None]:
    """The records as they arrive, with a `None` wherever the next would have to be waited for."""
    return _batches(source, Notation(layout, size, symbols))


def pairs(
    source: Source, layout: str | None = None, size: int | None = None, symbols: str | None = None
) -> Iterator[tuple[Batch, Batch] | None]:
    """The same for records that each have a puzzle and an attempt at it."""
    for both in _batches(source, Notation(layout, size, symbols, attempts=True)):
        is_attempt = np.arange(len(both.grids) if both else 0) % 2 == 1
        yield both and (both.part(~is_attempt), both.part(is_attempt))


def _batches(source: Source, notation: Notation) -> Iterator[Batch | None]:
    name, start, pieces = _format(source)
    if name == "plain" and not notation.attempts and len(start) <= ONE_PUZZLE:
        first_two = list(itertools.islice(pieces, 2))
        pieces = itertools.chain(first_two, pieces)
        if first_two == [start] and (record := _only_puzzle(start, notation)):
            yield from packed([record], source.name, None)
            return
    reader = plain if name == "plain" else import_module(f"{__package__}.formats.{name}")
    found = reader.read(source, pieces, notation)
    in_doubt = reader is plain and notation.layout != "lines"  # whether each line is a puzzle
    found = variants.unless_spread(found) if in_doubt else found
    found = map(_with_attempt, found) if notation.attempts else found
    stream, empty = packed(found, source.name, notation.size), True
    if in_doubt and not notation.attempts:
        stream = doubts.without_solutions(b and doubts.unless_side_by_side(b) for b in stream)
    for batch in stream:
        empty = empty and batch is None
        yield batch
    if empty:
        raise PuzzleError(f"{source.name}: no puzzle found")


def _format(source: Source) -> tuple[str, bytes, Iterator[bytes | None]]:
    """The module that reads a source, its first bytes, and all its pieces."""
    start, pieces = _start(source.pieces())
    if start[:20].lower().startswith(DOCUMENTS):
        raise PuzzleError(f"{source.name}: not in a format that this verb reads")
    name = BINARY.get(start[:5])
    if source.encoding and not name:
        start, pieces = _start(source.as_utf8(pieces))
    if not name and start[:64].lstrip()[:1] in b"[{<#/`":
        name = "json" if re.match(JSON, start) else "xml" if re.match(XML, start) else None
    return name or "plain", start, pieces


def _only_puzzle(data: bytes, notation: Notation) -> Record | None:
    """One sound puzzle, as most requests have it, needs no more than the format of its line."""
    text = data.decode("latin-1").removesuffix("\n")
    if not notation.layout and NINE_ROWS.fullmatch(text):
        text = text.replace("\n", "")
    found = text.isascii() and text.isprintable() and values.of_line(1, text, notation)
    if isinstance(found, Row) and not found.bare and are_small_puzzles([found], notation):
        found = found.as_puzzle(notation)
    return found if isinstance(found, Record) and not found.error else None


def _start(pieces: Iterator[bytes | None]) -> tuple[bytes, Iterator[bytes | None]]:
    """Enough of the first bytes to tell the format by, and all the pieces again."""
    start = b""
    for piece in filter(None, pieces):
        start = (start + piece).removeprefix(codecs.BOM_UTF8)
        if len(start.lstrip(b"[{ \t\r\n")) > ENOUGH_TO_TELL or len(start) > LONGEST_LINE:
            break
    return start, itertools.chain([start] if start else [], pieces)


def _with_attempt(found: Found) -> Found:
    if not isinstance(found, Record):
        return found
    attempt, size = found.attempt, found.size
    if found.error or attempt is None:
        cause = found.error or 'no attempt beside the puzzle, nor in a column "attempt"'
        return Record(found.line, error=cause, attempt=Record(found.line, error=cause))
    if attempt.size != size:
        cause = attempt.error or f"a {attempt.size}×{attempt.size} grid for a {size}×{size} puzzle"
        attempt = Record(found.line, error=cause)
    return found._replace(attempt=attempt)


def read(
    path: FilePath,
    layout: str | None = None,
    size: int | None = None,
    symbols: str | None = None,
    encoding: str | None = None,
) -> U8:
    """Every puzzle in a file, as an array of shape (n, size, size) with 0 for a blank."""
    return _givens(Source.file(path, encoding), Notation(layout, size, symbols))


def parse(
    text: str, layout: str | None = None, size: int | None = None, symbols: str | None = None
) -> U8:
    """Every puzzle in a text, as an array of shape (n, size, size) with 0 for a blank."""
    return _givens(Source.string(text), Notation(layout, size, symbols))


def _givens(source: Source, notation: Notation) -> U8:
    parts: list[U8] = []
    notation.givens_only = True
    for batch in filter(None, _batches(source, notation)):
        batch.refuse_errors()
        if parts and (size := parts[0].shape[-1]) != batch.size:
            sizes = f"{batch.size}×{batch.size} grid after {size}×{size} ones"
            raise PuzzleError(f"{batch.place(0)}: a {sizes}, but an array has one size")
        if pencilled := batch.pencilled():
            cause = "an array of givens cannot hold pencil marks; pass the text itself"
            raise PuzzleError(f"{batch.place(pencilled[0])}: {cause}")
        if (batch.shape and (batch.shape.diagonal or batch.shape.jigsaw)) or batch.needs_regions:
            cause = "an array holds no diagonals or regions; give them again with shape="
            warnings.warn(f"{source.name}: {cause}", PuzzleWarning, stacklevel=3)
        parts.append(batch.grids)
    return np.concatenate(parts)


def is_column(data: Any) -> bool:
    """Whether this is for `column_batches`: text or lists, or a table that names the puzzles."""
    if not (hasattr(data, "__arrow_c_stream__") or hasattr(data, "__arrow_c_array__")):
        return False
    if hasattr(data, "columns"):
        names = map(str, getattr(data, "column_names", data.columns))
        fits = column_named(names, values.PUZZLE) is not None
    else:
        kind = str(getattr(data, "dtype", getattr(data, "type", ""))).lower()
        fits = "str" in kind or "list" in kind
    try:
        return fits and bool(import_module("pyarrow"))
    except ImportError:
        return False


def column_batches(data: Any, size: int | None = None) -> Iterator[Batch]:
    """The puzzles in a column or a table of Arrow, pandas or Polars."""
    from fastpuzzle.sudoku.text.formats.arrow import of_columns

    return filter(None, packed(of_columns(data, Notation(None, size, None)), ITEMS, size))
