"""Cut a file into chunks of whole puzzles."""

import itertools
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from fastpuzzle._io.delimited import separator_of
from fastpuzzle._io.files import Source
from fastpuzzle._io.objects import Numbered, has_objects, objects
from fastpuzzle.errors import PuzzleError

CHUNK_BYTES = 1 << 16
LONGEST_PUZZLE = 1 << 23
RECORDS_A_CHUNK = 256
PUZZLE_KEYS = ("puzzle", "solution")
COLUMN_NAMES = {b"puzzle", b"attempt", b"solution", b"level", b"status", b"id"}
NO_PUZZLE = b"\0"

_BLANK_LINE = re.compile(rb"\n[ \t,;]*\n")


class Chunk(NamedTuple):
    name: str
    first_line: int
    data: bytes  # whole lines
    lines: np.ndarray | None = None  # for text out of JSON: the file's line for each of its own


def chunks(source: Source, keys: Sequence[str] = PUZZLE_KEYS) -> Iterator[Chunk | None]:
    """The source's puzzles, with a `None` wherever the next would have to wait.

    Of a JSON object or a table's row, the first of the keys that it has is the puzzle.
    """
    line, rest, blocks = 1, b"", source.blocks()
    for block in blocks:
        if block is None:
            yield None
            continue
        if line == 1 and not rest and has_records(block):
            read = objects if has_objects(block) else _table_rows
            for records in read(source, block, blocks):
                yield from [None] if records is None else _from_json(source.name, records, keys)
            return
        data, start = rest + block, 0
        while end := _chunk_end(data, start, max(len(rest) - 1, 0)):
            yield Chunk(source.name, line, data[start:end])
            line, start = line + data.count(b"\n", start, end), end
        rest = data[start:]
        if len(rest) > LONGEST_PUZZLE:
            raise PuzzleError(f"{source.name}:{line}: a puzzle is over {LONGEST_PUZZLE:,} bytes")
    if rest:
        yield Chunk(source.name, line, rest)


def has_records(block: bytes) -> bool:
    """Whether a text that starts so is JSON, or a table with whole grids in a column."""
    names = set(re.split(rb'[,;\t"]+', block.partition(b"\n")[0].lower())) - {b""}
    return has_objects(block) or (len(names & COLUMN_NAMES) > 1)


def _table_rows(source: Source, first: bytes, rest: Iterator[bytes | None]) -> Iterator[Numbered]:
    import csv

    blocks = map(source.decode, itertools.chain([first], filter(None, rest)))
    separator = separator_of(source.decode(first).partition("\n")[0])
    lines = (line for block in blocks for line in block.splitlines(keepends=True))
    reader = csv.reader(lines, delimiter=separator)
    try:
        names = [name.strip().lower() for name in next(reader)]
        rows = ((reader.line_num - "".join(row).count("\n"), row) for row in reader if any(row))
        while some := list(itertools.islice(rows, RECORDS_A_CHUNK)):
            yield [(line, dict(zip(names, row))) for line, row in some]
    except csv.Error as error:
        raise PuzzleError(f"{source.name}:{reader.line_num}: {error}") from None


def _chunk_end(data: bytes, start: int, unseen: int) -> int:
    """The end of the first blank line after a chunk's worth, or else of the last; or 0."""
    if blank := _BLANK_LINE.search(data, max(start + CHUNK_BYTES, unseen)):
        return blank.end()
    return max((blank.end() for blank in _BLANK_LINE.finditer(data, max(start, unseen))), default=0)


def _from_json(name: str, records: Numbered, keys: Sequence[str]) -> Iterator[Chunk]:
    for first in range(0, len(records), RECORDS_A_CHUNK):
        lines, objects = zip(*records[first : first + RECORDS_A_CHUNK])
        texts = [_text_in(record or {}, keys) + b"\n\n" for record in objects]
        yield Chunk(
            name, 0, b"".join(texts), np.repeat(lines, [text.count(b"\n") for text in texts])
        )


def _text_in(record: dict[str, object], keys: Sequence[str]) -> bytes:
    """One puzzle's text, so without blank lines; or NO_PUZZLE, which is no grid."""
    text = next((record[key] for key in keys if key in record), None)
    if not isinstance(text, str) or "=" not in text:
        return NO_PUZZLE
    return "\n".join(line for line in text.splitlines() if line.strip()).encode(errors="replace")
