"""Cut a file into batches of whole puzzles."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from fastpuzzle._io.files import Source
from fastpuzzle.errors import PuzzleError

BATCH_BYTES = 1 << 16
LONGEST_PUZZLE = 1 << 23

_BLANK_LINE = re.compile(rb"\n[ \t,;]*\n")


class Batch(NamedTuple):
    name: str
    first_line: int
    data: bytes  # whole lines


def batches(source: Source) -> Iterator[Batch | None]:
    """The source's puzzles, with a `None` wherever the next would have to wait."""
    line, rest = 1, b""
    for block in source.blocks():
        if block is None:
            yield None
            continue
        data, start = rest + block, 0
        while end := _batch_end(data, start, max(len(rest) - 1, 0)):
            yield Batch(source.name, line, data[start:end])
            line, start = line + data.count(b"\n", start, end), end
        rest = data[start:]
        if len(rest) > LONGEST_PUZZLE:
            raise PuzzleError(f"{source.name}:{line}: a puzzle is over {LONGEST_PUZZLE:,} bytes")
    if rest:
        yield Batch(source.name, line, rest)


def _batch_end(data: bytes, start: int, unseen: int) -> int:
    """The end of the first blank line after a batch's worth, or else of the last; or 0."""
    if blank := _BLANK_LINE.search(data, max(start + BATCH_BYTES, unseen)):
        return blank.end()
    return max((blank.end() for blank in _BLANK_LINE.finditer(data, max(start, unseen))), default=0)


def rows_of(text: str) -> list[list[str]]:
    """The cells of a puzzle that a kernel wrote."""
    return [line.split() for line in text.splitlines() if ":" not in line]
