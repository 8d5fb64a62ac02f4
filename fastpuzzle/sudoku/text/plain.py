"""Read plain text: line by line, and by pattern wherever records look alike."""

from collections import deque
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from fastpuzzle._files import Source
from fastpuzzle.errors import PuzzleError
from fastpuzzle.sudoku.text.notation import Notation, Record
from fastpuzzle.sudoku.text.packing import Packer
from fastpuzzle.sudoku.text.records import Reader

if TYPE_CHECKING:
    from fastpuzzle.sudoku.kernels.text import Pattern

BULK_BYTES = 16_384  # less than this is read sooner than the kernel is loaded
WORTHWHILE = 24  # records: fewer are read sooner than their pattern is learnt
LONGEST_WAIT = 256


class Shortcut:
    """Decides when to try a pattern: less and less often, while records keep differing."""

    def __init__(self, packer: Packer) -> None:
        self._packer = packer
        self._pattern: Pattern | None = None
        self._wait = self._penalty = 0

    def is_due(self, text: bytes, at: int) -> bool:
        if len(text) - at < BULK_BYTES:
            return False
        self._wait -= 1
        return self._wait < 0

    def take(
        self, sample: tuple[bytes, bytes, Record], text: bytes, at: int, line: int
    ) -> Iterator[tuple[int, int]]:
        """Yield the byte and the line after each stretch of records, just before packing it."""
        from fastpuzzle.sudoku.text import patterns

        if not (self._pattern and patterns.fits(self._pattern, *sample)):
            self._pattern = patterns.learn(*sample)
        pattern, total = self._pattern, 0
        while pattern:
            room = self._packer.room
            values, lines, at, line = patterns.follow(pattern, text, at, line, room)
            if len(lines):
                yield at, line
                self._packer.add_many(sample[2].size, values, lines)
                total += len(lines)
            if len(lines) < room:
                break
        self._penalty = 0 if total >= WORTHWHILE else min(2 * self._penalty + 1, LONGEST_WAIT)
        self._wait = self._penalty


def read_text(
    source: Source, pieces: Iterable[bytes | None], notation: Notation, packer: Packer
) -> Iterator[bool]:
    """Pack the records. Now and then yield whether the next would have to be waited for."""
    text = _Text(source, Reader(notation), packer)
    try:
        for block in source.blocks(pieces):
            if block is None:
                text.reader.pause()
                text.pack()
                yield True
            else:
                yield from text.read(block)
    except PuzzleError:
        text.reader.pause()
        text.pack()
        raise
    text.reader.finish()
    text.pack()


class _Text:
    def __init__(self, source: Source, reader: Reader, packer: Packer) -> None:
        self.reader, self._source, self._packer = reader, source, packer
        self._shortcut = Shortcut(packer)
        self._number = 1

    def pack(self) -> None:
        for record in self.reader.records:
            self._packer.add(record)
        self.reader.records.clear()

    def read(self, block: bytes) -> Iterator[bool]:
        reader, at = self.reader, 0
        bulk = len(block) >= BULK_BYTES and (block.isascii() or _is_utf8(block))
        recent: deque[tuple[int, bool]] = deque(maxlen=64)  # each line's end, and if it has cells
        while at < len(block):
            end = block.index(b"\n", at) + 1
            self._feed(block[at : end - 1])
            at = end
            recent.append((at, reader.in_record))
            if bulk and reader.may_repeat and self._shortcut.is_due(block, at):
                if sample := self._sample(block, recent):
                    for at, self._number in self._shortcut.take(sample, block, at, self._number):  # noqa: B020
                        reader.pause()
                        self.pack()
                        recent = deque([(at, True)], recent.maxlen)
            elif len(reader.records) > 4096:
                self.pack()
                recent.clear()
                yield False
        self.pack()
        yield False

    def _feed(self, line: bytes) -> None:
        number = self._number
        self._number += 1
        try:
            text = self._source.decode(line.replace(b"\0", b"\xff"), number)
        except PuzzleError:
            if not self.reader.started:
                raise
            self.reader.unreadable(number, "not UTF-8 text; save it as UTF-8")
        else:
            self.reader.feed(number, text)

    def _sample(
        self, block: bytes, recent: deque[tuple[int, bool]]
    ) -> tuple[bytes, bytes, Record] | None:
        """The latest record, with its text and all the text since the one before."""
        record = self.reader.latest()
        if record is None:
            return None
        above = list(recent)[: record.line - self._number]
        start = next((end for end, has_cells in reversed(above) if has_cells), None)
        if start is None:
            return None
        return block[start : above[-1][0]], block[above[-1][0] : recent[-1][0]], record


def _is_utf8(block: bytes) -> bool:
    return len(block.decode(errors="ignore").encode()) == len(block)
