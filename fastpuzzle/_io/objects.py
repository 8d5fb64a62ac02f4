"""Records with named fields, as verbs write them: JSON objects, a CSV table, or Parquet."""

import io
import itertools
import re
from collections.abc import Callable, Iterator
from typing import Any

from fastpuzzle._io import delimited
from fastpuzzle._io.files import Source
from fastpuzzle._io.parquet import row_batches
from fastpuzzle.errors import PuzzleError

HEADER_WITHIN = 6  # lines, since a title may stand above it
LONGEST_FIELD = 1 << 23  # of a table; the csv module's own limit is less than a large puzzle
ROWS_AT_A_TIME = 512
PARQUET = b"PAR1\x15"
BARE = "puzzle"  # the one field of a record that is just a text or a list
# An object, or a list of objects, lists or texts. A list of single words is one line of text.
_STARTS_WITH_JSON = re.compile(
    rb'(?:\s*(?:#|//|```).*\n)*+\s*(?:\{|\[\s*(?:\{|\[\s*"|"(?![\w\x80-\xff]+")))'
)

Records = list[tuple[int, dict[str, Any]]]  # each with its line; a damaged one has no fields


def records_or_text(
    source: Source, is_header: Callable[[set[str]], bool]
) -> Iterator[Records | bytes | None]:
    """Some records at a time; or, if the source does not hold records, its `blocks` of text.

    The fields' names are in lower case. `is_header` is given a line's fields in lower case too, and
    says whether a table starts there.
    A `None` stands wherever the next read would have to wait.
    """
    pieces = source.pieces()
    start = next(pieces, None) or b""
    if start.startswith(PARQUET):
        batches = row_batches(source, itertools.chain([start], pieces), ROWS_AT_A_TIME)
        return ([*enumerate(map(_named, rows.to_pylist()), first)] for first, rows in batches)
    rest = source.blocks(source.as_utf8(itertools.chain([start], pieces)))
    first = next(filter(None, rest), b"")
    blocks = itertools.chain([first], rest)
    if _STARTS_WITH_JSON.match(first):
        return _in_json(source.name, blocks)
    if b"," in first or b";" in first or b"\t" in first:
        lines = first.lower().decode(errors="replace").split("\n", HEADER_WITHIN)[:-1]
        for above, line in enumerate(lines):
            separator = delimited.separator_of(line)
            if is_header(set(delimited.split(line, separator))):
                return _in_table(source, blocks, above, separator)
    return blocks


def _named(value: Any) -> dict[str, Any]:
    if isinstance(value, str | list):
        return {BARE: value}
    return {name.lower(): value[name] for name in value} if isinstance(value, dict) else {}


def _in_json(name: str, blocks: Iterator[bytes | None]) -> Iterator[Records | None]:
    from fastpuzzle._io.cursor import Cursor
    from fastpuzzle._io.json_values import json_values

    records: Records = []
    try:
        for line, value in json_values(name, Cursor(blocks)):
            if line:
                records.append((line, _named(value)))
            if not line or len(records) == ROWS_AT_A_TIME:
                yield from [records] if line else [records, None]
                records = []
    except PuzzleError:  # input that breaks off loses no earlier record
        yield records
        raise
    yield records


def _in_table(
    source: Source, blocks: Iterator[bytes | None], above: int, separator: str
) -> Iterator[Records]:
    import csv

    csv.field_size_limit(max(csv.field_size_limit(), LONGEST_FIELD))
    texts = (io.StringIO(source.decode(block)) for block in filter(None, blocks))
    lines = itertools.islice(itertools.chain.from_iterable(texts), above, None)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    try:
        names = [name.strip().lower() for name in next(reader)]
        blank = dict.fromkeys(names, "")  # a row may leave out its last fields
        records = (
            (above + reader.line_num - "".join(row).count("\n"), blank | dict(zip(names, row)))
            for row in reader
            if "".join(row).strip() and not re.fullmatch("#.*", row[0])
        )
        yield from iter(lambda: list(itertools.islice(records, ROWS_AT_A_TIME)), [])
    except csv.Error as error:
        raise PuzzleError(f"{source.name}:{above + reader.line_num}: {error}") from None
