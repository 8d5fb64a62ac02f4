"""Plain text: line by line, and by pattern wherever records look alike."""

import re
from collections import deque
from collections.abc import Iterable, Iterator

from fastpuzzle._io.files import NOT_UTF8, Source
from fastpuzzle._run.deadline import Deadline
from fastpuzzle.errors import PuzzleError
from fastpuzzle.sudoku.text.following import Follower
from fastpuzzle.sudoku.text.formats.cells import WIDEST_ROW
from fastpuzzle.sudoku.text.formats.lines import Reader
from fastpuzzle.sudoku.text.notation import Found, Notation

PATIENCE = 0.5  # seconds
# A record of a table, whose quoted fields may have line ends; or the start of one.
QUOTED = rb'(?:[^"\n]*+"[^"]{0,20000}+"(?=[,;|\t\n"]))*+[^"\n]*+(\n|"[^"]{0,20000}+\Z)'


def read(source: Source, pieces: Iterable[bytes | None], notation: Notation) -> Iterator[Found]:
    text = _Text(source, notation)
    stack = text.reader.stack
    try:
        for block in source.blocks(text.true_pauses(pieces)):
            yield from stack.pause() if block is None else text.read(block)
            yield from [None] * (block is None)
    except PuzzleError:
        yield from stack.pause()
        raise
    yield from text.read(b"")
    yield from text.reader.finish()


class _Text:
    def __init__(self, source: Source, notation: Notation) -> None:
        self.reader, self._follower = Reader(source.name, notation), Follower(source.name)
        self._source, self._number, self._rest = source, 1, b""

    def true_pauses(self, pieces: Iterable[bytes | None]) -> Iterator[bytes | None]:
        """In a run of rows, a writer that stops briefly or within a row awaits no answer."""
        last, stack = b"", self.reader.stack
        for piece in pieces:
            if piece is not None or last.endswith((b"\n", b"\r")) or not stack.is_in_a_run():
                yield piece
            last, self._source.patience = piece or last, PATIENCE * stack.is_in_a_run()

    def read(self, more: bytes) -> Iterator[Found]:
        """Take whole lines. No more bytes is the end."""
        reader, follower, block, at = self.reader, self._follower, self._rest + more, 0
        bulk = follower.is_worth(block, 0) and (block.isascii() or _is_utf8(block))
        recent: deque[tuple[int, int]] = deque(maxlen=WIDEST_ROW)  # where lines with cells lie
        while at < len(block) and (end := self._record_end(block, at, last=not more)):
            yield from self._feed(block[at : end - 1])
            start, at = at, end
            if not bulk or reader.gap:
                continue
            recent.append((start, end))
            rows = reader.stack.rows
            height = len(rows[-1].cells) if rows else 1
            if len(rows) % height or len(recent) <= height or not follower.is_due(block, at):
                continue
            sample = reader.stack.sample() if rows else reader.latest
            lead, body = recent[-height - 1][1], recent[-height][0]
            for batch, place in follower.after(sample, block, lead, body, (at, self._number)):
                yield from reader.stack.extend(batch)
                at, self._number = place
                recent = deque([(at, at)], WIDEST_ROW)
        self._rest = block[at:]

    def _record_end(self, block: bytes, at: int, last: bool) -> int:
        """The end of the line or of a table's record, or 0 if a field goes on in the next block."""
        end = block.index(b"\n", at) + 1
        if self.reader.table and block.count(b'"', at, end) % 2:
            match = re.compile(QUOTED).match(block, at)
            if match and (match[1] == b"\n" or not last):
                return match.end() * (match[1] == b"\n")
        return end

    def _feed(self, record: bytes) -> Iterator[Found]:
        number = self._number
        self._number += 1 + record.count(b"\n")
        if number % 1024 == 0:
            Deadline().check()
        try:
            text = self._source.decode(record.replace(b"\0", b"\xff"), number)
        except PuzzleError:
            if not self.reader.started:
                raise
            return self.reader.text(number, "", NOT_UTF8)
        return self.reader.feed(number, text)


def _is_utf8(block: bytes) -> bool:
    return len(block.decode(errors="ignore").encode()) == len(block)
