"""Cut a file into chunks of whole puzzles."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from fastpuzzle._io.files import Source
from fastpuzzle._io.objects import Records, records_or_text
from fastpuzzle.errors import PuzzleError

CHUNK_BYTES = 1 << 16
LONGEST_PUZZLE = 1 << 23
RECORDS_A_CHUNK = 256
PUZZLE_KEYS = ("puzzle", "solution")
COLUMN_NAMES = {"puzzle", "attempt", "solution", "level", "status", "id"}
NO_PUZZLE = b"\0"

_FILLED = re.compile(r'[^\s,;"\ufeff]')
_BLANK_LINE = re.compile(rb"\n[ \t,;]*\n")


class Chunk(NamedTuple):
    name: str
    first_line: int
    data: bytes  # whole lines
    lines: np.ndarray | None = None  # for text out of records: the file's line for each of its own


def parts(source: Source) -> Iterator[Records | bytes | None]:
    return records_or_text(source, lambda names: len(names & COLUMN_NAMES) > 1)


def chunks(source: Source, keys: Sequence[str] = PUZZLE_KEYS) -> Iterator[Chunk | None]:
    """The source's puzzles, with a `None` wherever the next would have to wait.

    Of a record, the first of the keys that it has holds the puzzle.
    """
    line, rest = 1, b""
    for part in parts(source):
        if not isinstance(part, bytes):
            yield from [None] if part is None else of_records(source.name, part, keys)
            continue
        data, start = rest + part, 0
        while end := _chunk_end(data, start, max(len(rest) - 1, 0)):
            yield Chunk(source.name, line, data[start:end])
            line, start = line + data.count(b"\n", start, end), end
        rest = data[start:]
        if len(rest) > LONGEST_PUZZLE:
            raise PuzzleError(f"{source.name}:{line}: a puzzle is over {LONGEST_PUZZLE:,} bytes")
    if rest:
        yield Chunk(source.name, line, rest)


def _chunk_end(data: bytes, start: int, unseen: int) -> int:
    """The end of the first blank line after a chunk's worth, or else of the last; or 0."""
    if blank := _BLANK_LINE.search(data, max(start + CHUNK_BYTES, unseen)):
        return blank.end()
    return max((blank.end() for blank in _BLANK_LINE.finditer(data, max(start, unseen))), default=0)


def of_records(name: str, records: Records, keys: Sequence[str]) -> Iterator[Chunk]:
    for first in range(0, len(records), RECORDS_A_CHUNK):
        lines, some = zip(*records[first : first + RECORDS_A_CHUNK])
        texts = [_text_in(record, keys) + b"\n\n" for record in some]
        yield Chunk(name, 0, b"".join(texts), np.repeat(lines, [t.count(b"\n") for t in texts]))


def _text_in(record: dict[str, Any], keys: Sequence[str]) -> bytes:
    """One puzzle's text, so without blank lines; or NO_PUZZLE, which is no grid."""
    if keys[0] == "puzzle" and str(record.get("puzzle")).isdigit():  # as `solve --all` numbers them
        keys = keys[1:]
    text = next((record[key] for key in keys if key in record), "")
    if not (isinstance(text, str) and "=" in text):
        return NO_PUZZLE
    rows = [line for line in text.splitlines() if _FILLED.search(line)]
    return "\n".join(rows).encode(errors="replace")
