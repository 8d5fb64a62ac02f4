"""Records with named fields, as verbs write them: JSON objects, a CSV table, or Parquet."""

import io
import itertools
import json
import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from fastpuzzle._io import delimited
from fastpuzzle._io.files import Source
from fastpuzzle._lazy import extra
from fastpuzzle.errors import PuzzleError

LARGEST_DOCUMENT = 1 << 28
HEADER_WITHIN = 6  # lines, since a title may stand above it
ROWS_AT_A_TIME = 1 << 14
PARQUET = b"PAR1\x15"
_STARTS_WITH_JSON = re.compile(rb"(?:\s*(?:#|//|```).*\n)*+\s*(\[\s*)?\{")
_BETWEEN = r"[\s,\[\]]*"
_REMARK = r"\s*($|#|//|```)"

Records = list[tuple[int, dict[str, Any]]]  # each with its line; a damaged one has no fields


def records_or_text(
    source: Source, is_header: Callable[[set[str]], bool]
) -> Iterator[Records | bytes | None]:
    """Some records at a time; or, if the source does not hold records, its `blocks` of text.

    `is_header` is given the fields of a line in lower case, and says whether a table starts there.
    A `None` stands wherever the next read would have to wait.
    """
    pieces = source.pieces()
    start = next(pieces, None) or b""
    if start.startswith(PARQUET):
        return _in_parquet(source.name, _whole(source.name, itertools.chain([start], pieces)))
    rest = source.blocks(source.as_utf8(itertools.chain([start], pieces)))
    first = next(filter(None, rest), b"")
    blocks = itertools.chain([first], rest)
    if _STARTS_WITH_JSON.match(first):
        is_document = re.match(rb"\s*(\[|\{[ \t]*\n)", first)
        return (_in_document if is_document else _in_lines)(source, blocks)
    if b"," in first or b";" in first or b"\t" in first:
        lines = first.lower().decode(errors="replace").split("\n", HEADER_WITHIN)[:-1]
        for above, line in enumerate(lines):
            separator = delimited.separator_of(line)
            if is_header(set(delimited.split(line, separator))):
                return _in_table(source, blocks, above, separator)
    return blocks


def _whole(name: str, pieces: Iterable[bytes | None]) -> bytes:
    data = io.BytesIO()
    for piece in filter(None, pieces):
        if data.write(piece) and data.tell() > LARGEST_DOCUMENT:
            raise PuzzleError(f"{name}: too large; write one JSON object a line")
    return data.getvalue()


def _in_lines(source: Source, blocks: Iterator[bytes | None]) -> Iterator[Records | None]:
    first, remark = 1, re.compile(_REMARK)
    for block in blocks:
        lines = source.decode(block, first).split("\n")[:-1] if block else []
        numbered = enumerate(lines, first)
        yield [(at, _object(line)) for at, line in numbered if not remark.match(line)] or None
        first += len(lines)


def _object(line: str) -> dict[str, Any]:
    try:
        value = json.loads(line.rstrip(" \t,"))
    except (ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}


def _in_document(source: Source, blocks: Iterator[bytes | None]) -> Iterator[Records]:
    name, text = source.name, source.decode(_whole(source.name, blocks))
    decode, line, start, end = json.JSONDecoder().raw_decode, 1, 0, 0
    found = []
    while (at := re.compile(_BETWEEN).match(text, end).end()) < len(text):  # type: ignore[union-attr]
        line, start = line + text.count("\n", start, at), at
        try:
            value, end = decode(text, at)
        except (ValueError, RecursionError):
            raise PuzzleError(f"{name}:{line}: damaged JSON") from None
        found.append((line, value if isinstance(value, dict) else {}))
    yield found


def _in_table(
    source: Source, blocks: Iterator[bytes | None], above: int, separator: str
) -> Iterator[Records]:
    import csv

    texts = (io.StringIO(source.decode(block)) for block in filter(None, blocks))
    lines = itertools.islice(itertools.chain.from_iterable(texts), above, None)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    try:
        names = [name.strip().lower() for name in next(reader)]
        records = (
            (above + reader.line_num - "".join(row).count("\n"), dict(zip(names, row)))
            for row in reader
            if "".join(row).strip() and not row[0].startswith("#")
        )
        yield from iter(lambda: list(itertools.islice(records, ROWS_AT_A_TIME)), [])
    except csv.Error as error:
        raise PuzzleError(f"{source.name}:{above + reader.line_num}: {error}") from None


def _in_parquet(name: str, data: bytes) -> Iterator[Records]:
    """A record's line is its row, from 1."""
    parquet, arrow = extra("pyarrow.parquet", "parquet"), extra("pyarrow", "parquet")
    rows = itertools.count(1)
    try:
        file = parquet.ParquetFile(arrow.BufferReader(data))
        for batch in file.iter_batches(ROWS_AT_A_TIME, use_threads=False):
            yield [(next(rows), record) for record in batch.to_pylist()]
    except (arrow.ArrowException, OSError, UnicodeError) as error:
        cause = str(error).partition("\n")[0]
        raise PuzzleError(f"{name}: the Parquet file is damaged: {cause}") from None
