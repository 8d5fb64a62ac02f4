"""From a file or a string to batches of grids."""

import codecs
import itertools
import re
from collections.abc import Iterable, Iterator

import numpy as np

from fastpuzzle._io.files import LONGEST_LINE, FilePath, Source
from fastpuzzle._native.kernel import U8
from fastpuzzle.errors import PuzzleError, excerpt
from fastpuzzle.sudoku.batch import Batch, joined, masks_of
from fastpuzzle.sudoku.text.notation import Notation
from fastpuzzle.sudoku.text.packing import Packer
from fastpuzzle.sudoku.text.plain import read_text

NPY = b"\x93NUMPY"
# A list or an object, but not `[Puzzle]`, `[1] ...`, a lone row, or the rows that numpy prints.
JSON = rb'\s*(?!\[[\d ,]{7,70}\])(\{\s*["}]|\[[\s\[]*(\{|"|\]|(-?[\d.]+|null|true|false)\s*,))'


def batches(
    source: Source, layout: str | None = None, size: int | None = None, symbols: str | None = None
) -> Iterator[Batch | None]:
    """The records as they arrive, with a `None` wherever the next would have to be waited for."""
    return _batches(source, Notation(layout, size, symbols))


def _batches(source: Source, notation: Notation) -> Iterator[Batch | None]:
    found = False
    for batch in _any_format(source, notation):
        found = found or batch is not None
        yield batch
    if not found:
        raise PuzzleError(f"{source.name}: no puzzle found")


def _any_format(source: Source, notation: Notation) -> Iterator[Batch | None]:
    start, pieces = _start(source.pieces())
    if start.startswith(NPY):
        from fastpuzzle.sudoku.text.npy import read_npy

        yield from read_npy(source.name, pieces, notation)
        return
    packer = Packer(source.name, notation.size)
    if start[:64].lstrip()[:1] in (b"[", b"{") and re.match(JSON, start):
        from fastpuzzle.sudoku.text.json_values import read_json

        progress = read_json(source.name, pieces, notation, packer)
    else:
        progress = read_text(source, pieces, notation, packer)
    try:
        for waiting in progress:
            yield from packer.take(all=waiting)
            if waiting:
                yield None
    except PuzzleError:  # input that breaks off loses none of the records before
        packer.holding = False
        yield from packer.take(all=True)
        raise
    yield from packer.take(all=True)


def _start(pieces: Iterator[bytes | None]) -> tuple[bytes, Iterator[bytes | None]]:
    """Enough of the first bytes to tell the format by, and all the pieces again."""
    start = b""
    for piece in filter(None, pieces):
        start = (start + piece).removeprefix(codecs.BOM_UTF8)
        if len(start.lstrip(b"[{ \t\r\n")) > len(NPY) or len(start) > LONGEST_LINE:
            break
    return start, itertools.chain([start] if start else [], pieces)


def read(
    path: FilePath, layout: str | None = None, size: int | None = None, symbols: str | None = None
) -> U8:
    """Every puzzle in a file, as an array of shape (n, size, size) with 0 for a blank."""
    return _givens(_whole(batches(Source.file(path), layout, size, symbols)))


def parse(
    text: str, layout: str | None = None, size: int | None = None, symbols: str | None = None
) -> U8:
    """Every puzzle in a text, as an array of shape (n, size, size) with 0 for a blank."""
    return _givens(parse_batch(text, layout, size, symbols))


def parse_batch(
    text: str, layout: str | None = None, size: int | None = None, symbols: str | None = None
) -> Batch:
    """Every puzzle in a text, with its pencil marks and its symbols."""
    if not isinstance(text, str):
        raise PuzzleError(f"expected text, not {excerpt(text)}")
    return _whole(batches(Source.string(text), layout, size, symbols))


def _whole(stream: Iterable[Batch | None]) -> Batch:
    """One batch of all the records, which must be sound and of one size."""
    parts: list[Batch] = []
    for batch in filter(None, stream):
        batch.refuse_errors()
        if parts and batch.size != parts[0].size:
            sizes = f"{batch.size}×{batch.size} grid after {parts[0].size}×{parts[0].size} ones"
            raise PuzzleError(f"{batch.place(0)}: a {sizes}, but an array has one size")
        parts.append(batch)
    return joined(parts)


def _givens(batch: Batch) -> U8:
    if batch.marks is not None:
        for record in np.flatnonzero((batch.marks != masks_of(batch.grids)).any((1, 2))).tolist():
            cause = "an array of givens cannot hold pencil marks; pass the text itself"
            raise PuzzleError(f"{batch.place(record)}: {cause}")
    return batch.grids
