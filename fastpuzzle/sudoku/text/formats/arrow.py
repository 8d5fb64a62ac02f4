"""Parquet files, and the columns of Arrow, pandas and Polars, with no string for each row."""

import os
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from fastpuzzle._io.delimited import column_named
from fastpuzzle._io.files import Source
from fastpuzzle._lazy import extra
from fastpuzzle._native.kernel import U8
from fastpuzzle._run.deadline import stop_if_abandoned
from fastpuzzle.errors import PuzzleError
from fastpuzzle.sudoku.batch import ITEMS, Batch
from fastpuzzle.sudoku.sizes import SIZE_OF
from fastpuzzle.sudoku.text.formats import rules, values
from fastpuzzle.sudoku.text.formats.npy import LARGEST_READ, of_numbers
from fastpuzzle.sudoku.text.formats.table import cell_columns
from fastpuzzle.sudoku.text.notation import Found, Notation
from fastpuzzle.sudoku.text.packing import MOST_RECORDS

arrow = extra("pyarrow", "parquet")


def read(source: Source, pieces: Iterable[bytes | None], notation: Notation) -> Iterator[Found]:
    """A record's line is its row in the file, from 1."""
    parquet = extra("pyarrow.parquet", "parquet")
    try:
        with parquet.ParquetFile(_seekable(source, pieces), pre_buffer=False) as file:
            names = _wanted(source.name, file.schema_arrow.names, notation)
            parts = file.iter_batches(MOST_RECORDS, columns=names, use_threads=False)
            yield from _of_parts(source.name, parts, notation)
    except (arrow.ArrowException, OSError, UnicodeError) as error:
        cause = str(error).partition("\n")[0]
        raise PuzzleError(f"{source.name}: the Parquet file is damaged: {cause}") from None


def of_columns(data: Any, notation: Notation) -> Iterator[Found]:
    """The puzzles of one column, or of a table that names it."""
    if not hasattr(data, "columns"):
        column = data if isinstance(data, arrow.Array) else arrow.chunked_array(data)
        data = {"puzzle": column}
    table = arrow.table(data)
    table = table.select(_wanted(ITEMS, table.column_names, notation))
    return _of_parts(ITEMS, table.to_batches(MOST_RECORDS), notation)


def _seekable(source: Source, pieces: Iterable[bytes | None]) -> Any:
    """Parquet is read from its end, so what comes from a pipe or is packed has to be held."""
    if source.path and os.path.isfile(source.path) and not source.path.lower().endswith(".gz"):
        return arrow.OSFile(source.path)
    held = arrow.BufferOutputStream()
    for piece in filter(None, pieces):
        if held.write(piece) and held.tell() > LARGEST_READ:
            raise PuzzleError(f"{source.name}: too large for a pipe; name the Parquet file itself")
    return arrow.BufferReader(held.getvalue())


def _wanted(name: str, names: list[str], notation: Notation) -> list[str]:
    """The puzzle's column first, and then those of its attempt and its rules."""
    if (cells := cell_columns(names)) and not notation.attempts:
        return [names[at] for at in cells]
    puzzle = 0 if len(names) == 1 else column_named(names, values.PUZZLE)
    attempt = column_named(names, values.ATTEMPT) if notation.attempts else -1
    if puzzle is None or attempt is None:
        raise PuzzleError(
            f'{name}: no column such as "{"attempt" if attempt is None else "puzzle"}"'
        )
    named_rules = [name for name in names if name.lower() in rules.NAMES | {"size"}]
    return [names[puzzle], *[names[attempt]] * notation.attempts, *named_rules]


def _of_parts(name: str, parts: Iterable[Any], notation: Notation) -> Iterator[Found]:
    """Plain rows are taken as arrays, and each of the others as the values in it."""
    first, each = 0, 1 + notation.attempts
    for part in filter(len, parts):
        stop_if_abandoned()
        if size := SIZE_OF.get(part.num_columns):
            cells = np.stack([column.fill_null(0).to_numpy() for column in part.columns], axis=1)
            yield of_numbers(name, cells.reshape(-1, size, size), first, notation)
            first += len(part)
            continue
        columns, plain = zip(*(_grids(column, notation) for column in part.columns[:each]))
        grids = np.stack(columns, axis=1).reshape(-1, 9, 9) if each > 1 else columns[0]
        ruled = any(column.null_count < len(part) for column in part.columns[each:])
        odd = np.flatnonzero(~np.all(plain, axis=0) | ruled)
        keys = ["puzzle", "attempt"][:each] + part.schema.names[each:]
        start = 0
        for row, fields in zip([*odd.tolist(), len(part)], [*_rows(part, odd), None]):
            if start < row:
                lines = np.arange(first + start + 1, first + row + 1).repeat(each)
                yield Batch(grids[start * each : row * each], None, lines, {}, name)
            if fields is not None:
                yield values.record(first + row + 1, dict(zip(keys, fields.values())), notation)
            start = row + 1
        first += len(part)


def _rows(part: Any, rows: np.ndarray) -> list[dict[str, Any]]:
    return [part.slice(row, 1).to_pylist()[0] for row in rows.tolist()]


def _grids(column: Any, notation: Notation) -> tuple[U8, np.ndarray]:
    """A 9×9 grid for each row, and whether the row is plainly that: 81 digits and blanks."""
    kind, grids, plain = (
        column.type,
        np.empty((len(column), 81), np.uint8),
        np.zeros(len(column), bool),
    )
    if notation.symbols or notation.size not in (None, 9):
        return grids.reshape(-1, 9, 9), plain
    if "list" in str(kind) and arrow.types.is_integer(kind.value_type):
        column = column.cast(arrow.large_list(kind.value_type))
        ends, cells = column.offsets.to_numpy(), column.values.fill_null(0).to_numpy()
        digits = np.clip(cells, -1 * (cells.dtype.kind == "i"), 10).astype(np.uint8)
    elif "string" in str(kind) and "<" not in str(kind).removeprefix("dictionary<"):
        column = column if kind == arrow.string() else column.cast(arrow.large_string())
        _, offsets, data = column.buffers()
        ends = np.frombuffer(offsets, np.int32 if kind == arrow.string() else np.int64)
        ends = ends[column.offset :][: len(column) + 1]
        digits, ends = (
            _digits(np.frombuffer(data or b"", np.uint8)[ends[0] : ends[-1]]),
            ends - ends[0],
        )
    else:
        return grids.reshape(-1, 9, 9), plain
    plain = np.diff(ends) == 81
    if column.null_count:
        plain &= column.is_valid().to_numpy(zero_copy_only=False)
    if plain.all():
        grids = digits[ends[0] : ends[-1]].reshape(-1, 81)
    else:
        grids[plain] = digits[ends[:-1][plain, None] + np.arange(81)]
    if not plain.all() or grids.max() > 9:
        plain &= grids.max(axis=1) <= 9
    return grids.reshape(-1, 9, 9), plain


def _digits(characters: U8) -> U8:
    """0 for a dot, and over 9 for what is no digit."""
    digits = characters - np.uint8(ord("0"))
    digits *= characters != ord(".")
    return digits
