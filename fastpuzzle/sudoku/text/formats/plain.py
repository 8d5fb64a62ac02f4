"""Plain text: line by line, and by pattern wherever records look alike."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain

from fastpuzzle._io.files import NOT_UTF8, Source
from fastpuzzle._run.deadline import stop_if_abandoned
from fastpuzzle.errors import PuzzleError
from fastpuzzle.sudoku.text import following
from fastpuzzle.sudoku.text.formats.cells import WIDEST_ROW
from fastpuzzle.sudoku.text.formats.picking import Reader
from fastpuzzle.sudoku.text.notation import Found, Notation

PATIENCE = 0.5  # seconds
OPEN_FIELD = rb'(?<![^,;|\t\n" ])"[^"]{0,20000}+'
# A record of a table, whose quoted fields may have line ends; or the start of one.
QUOTED = rb'(?:[^"\n]*+%s"(?=[,;|\t\n"]))*+[^"\n]*+(\n|%s\Z)' % (OPEN_FIELD, OPEN_FIELD)


def read(source: Source, pieces: Iterable[bytes | None], notation: Notation) -> Iterator[Found]:
    text = _Text(source, notation)
    try:
        for block in source.blocks(text.true_pauses(pieces)):
            yield from text.read(block) if block else chain(text.pause(), [None])
    except PuzzleError:
        yield from text.pause() if text.reader.started else ()
        raise
    yield from text.read(b"", last=True)
    yield from text.reader.finish()


class _Text:
    def __init__(self, source: Source, notation: Notation) -> None:
        self.reader, self._source = Reader(source.name, notation), source
        self._place = following.Follower(source.name, notation)

    def pause(self) -> Iterator[Found]:
        yield from self.read(b"")
        yield from self.reader.stack.pause()

    def true_pauses(self, pieces: Iterable[bytes | None]) -> Iterator[bytes | None]:
        """In a run of rows, a writer that stops briefly or within a row awaits no answer."""
        last, stack = b"", self.reader.stack
        for piece in pieces:
            if piece is not None or last.endswith((b"\n", b"\r")) or not stack.is_in_a_run():
                yield piece
            last, self._source.patience = piece or last, PATIENCE * stack.is_in_a_run()

    def read(self, more: bytes, last: bool = False) -> Iterator[Found]:
        """Take whole lines."""
        reader, place = self.reader, self._place
        bulk = len(more) > following.BULK_BYTES and (more.isascii() or _is_utf8(more))
        if not bulk and more and place.waits:
            yield from self.read(b"")
        for batch in place.extend(more):
            yield from reader.stack.extend(batch)
        block, recent = place.text, deque[tuple[int, int]](maxlen=WIDEST_ROW)
        while not place.waits and place.at < len(block):
            start, number = place.at, place.line
            end = block.index(b"\n", start) + 1
            if reader.table and not (end := self._record_end(block, start, end, last)):
                return
            place.at = end
            place.line += block.count(b"\n", start, end) if reader.table else 1
            yield from self._feed(number, block[start : end - 1])
            if not bulk or reader.gap:
                continue
            recent.append((start, end))  # where the lines with cells lie
            rows = reader.stack.rows
            height = len(rows[-1].cells) if rows else 1
            if len(rows) % height == 0 and len(recent) > height and place.is_due():
                sample = reader.stack.sample() if rows else reader.latest
                for batch in place.after(sample, recent[-height - 1][1], recent[-height][0]):
                    yield from reader.stack.extend(batch)
                    recent = deque([(place.at, place.at)], WIDEST_ROW)

    def _record_end(self, block: bytes, at: int, end: int, last: bool) -> int:
        """The end of a table's record, or 0 if a field goes on in the next block."""
        if block.count(b'"', at, end) % 2:
            match = re.compile(QUOTED).match(block, at)
            if match and (match[1] == b"\n" or not last):
                return match.end() * (match[1] == b"\n")
        return end

    def _feed(self, number: int, record: bytes) -> Iterable[Found]:
        if number % 1024 == 0:
            stop_if_abandoned()
        try:
            text = self._source.decode(record.replace(b"\0", b"\xff"), number)
        except PuzzleError:
            if not self.reader.started:
                raise
            return self.reader.text(number, "", NOT_UTF8)
        return self.reader.feed(number, text)


def _is_utf8(block: bytes) -> bool:
    return len(block.decode(errors="ignore").encode()) == len(block)
