"""Parquet files, and the columns of Arrow, pandas and Polars, with no string for each row."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

import numpy as np

from fastpuzzle._io.delimited import column_named
from fastpuzzle._io.files import Source
from fastpuzzle._io.parquet import row_batches
from fastpuzzle._lazy import extra
from fastpuzzle._native.kernel import U8
from fastpuzzle._run.deadline import stop_if_abandoned
from fastpuzzle.errors import PuzzleError
from fastpuzzle.sudoku.model import ITEMS, Batch
from fastpuzzle.sudoku.text.formats import rules, values
from fastpuzzle.sudoku.text.notation import Found, Notation
from fastpuzzle.sudoku.text.packing import MOST_RECORDS

FEW = 32  # rows, which are read one by one sooner than they are halved

arrow = extra("pyarrow", "parquet")


def read(source: Source, pieces: Iterable[bytes | None], notation: Notation) -> Iterator[Found]:
    """A record's line is its row in the file, from 1."""
    wanted = partial(_wanted, source.name, notation=notation)
    for first, part in row_batches(source, pieces, MOST_RECORDS, wanted):
        yield from _of_part(source.name, part, first, notation)


def of_columns(data: Any, notation: Notation) -> Iterator[Found]:
    """The puzzles of one column, or of a table that names it."""
    if not hasattr(data, "columns"):
        data = {"puzzle": data if isinstance(data, arrow.Array) else arrow.chunked_array(data)}
    elif hasattr(data, "iloc"):  # Arrow may not take the other columns of a pandas table
        data = data[_wanted(ITEMS, [*map(str, data.columns)], notation)]
    try:
        table, first = arrow.table(data), 1
    except arrow.ArrowException as error:
        raise PuzzleError(f"a column mixes kinds of values: {error.args[-1]}") from None
    for part in table.select(_wanted(ITEMS, table.column_names, notation)).to_batches(MOST_RECORDS):
        yield from _of_part(ITEMS, part, first, notation)
        first += len(part)


def _wanted(name: str, names: list[str], notation: Notation) -> list[str]:
    """The puzzle's column first, and then those of its attempt and its rules."""
    puzzle = 0 if len(names) == 1 else column_named(names, values.PUZZLE)
    attempt = column_named(names, values.ATTEMPT) if notation.attempts else -1
    if puzzle is None or attempt is None:
        missing = "attempt" if attempt is None else "puzzle"
        raise PuzzleError(f'{name}: no column such as "{missing}"')
    named_rules = [name for name in names if name.lower() in rules.NAMES]
    return [names[puzzle], *[names[attempt]] * notation.attempts, *named_rules]


def _of_part(name: str, part: Any, first: int, notation: Notation) -> Iterator[Found]:
    """Plain rows are taken as arrays. A part that has others is halved, to find them."""
    stop_if_abandoned()
    each, count = 1 + notation.attempts, len(part)
    is_plain = count and not notation.symbols and notation.size in (None, 9)
    if is_plain and all(column.null_count == count for column in part.columns[each:]):
        grids = [_digits(column) for column in part.columns[:each]]
        if all(digits.size == 81 * count and digits.max() <= 9 for digits in grids):
            both = np.hstack(grids) if each > 1 else grids[0]
            lines = np.arange(first, first + count).repeat(each)
            yield Batch(both.reshape(-1, 9, 9), None, lines, {}, name)
            return
    if count > FEW:
        yield from _of_part(name, part[: count // 2], first, notation)
        yield from _of_part(name, part[count // 2 :], first + count // 2, notation)
        return
    keys = ["puzzle", "attempt"][:each] + part.schema.names[each:]
    for line, fields in enumerate(part.to_pylist(), first):
        yield values.record(line, dict(zip(keys, fields.values())), notation)


def _digits(column: Any) -> U8:
    """The 81 cells of each row, over 9 where one is no digit; or none, if some row is different."""
    try:
        if "list" in str(column.type):
            cells = column.cast(arrow.list_(arrow.uint8(), 81)).flatten().fill_null(0)
            return np.reshape(cells.to_numpy(), (-1, 81))
        text = column.cast(arrow.large_binary()).cast(arrow.binary(81))
    except arrow.ArrowException:
        return np.zeros(0, np.uint8)
    characters = np.frombuffer(text.buffers()[1], np.uint8, 81 * len(text), 81 * text.offset)
    digits = (characters - np.uint8(ord("0"))) * (characters != ord("."))
    return digits.reshape(-1, 81)[: len(text) - text.null_count]
