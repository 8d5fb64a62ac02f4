"""Read plain text: line by line, and by pattern wherever records look alike."""

from collections import deque
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from fastpuzzle._files import Source
from fastpuzzle._native.deadline import Deadline
from fastpuzzle.errors import PuzzleError
from fastpuzzle.sudoku.text.notation import Notation, Record
from fastpuzzle.sudoku.text.packing import Packer
from fastpuzzle.sudoku.text.records import Reader

if TYPE_CHECKING:
    from fastpuzzle.sudoku.kernels.text import Pattern

BULK_BYTES = 16_384  # less than this is read sooner than the kernel is loaded
WORTHWHILE = 24  # records: fewer are read sooner than their pattern is learnt
LONGEST_WAIT = 1024
LINES_A_TURN = 4096

Sample = tuple[bytes, bytes, Record]  # the text since the record before, its own text, and itself
Place = tuple[int, int]  # a byte and its line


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

    def take(self, sample: Sample | None, text: bytes, at: int, line: int) -> Iterator[Place]:
        """Yield the place after each stretch of records like the sample, and then pack them."""
        from fastpuzzle.sudoku.text import patterns

        total = 0
        if sample and not (self._pattern and patterns.fits(self._pattern, *sample)):
            self._pattern = patterns.learn(*sample)
        while sample and self._pattern:
            room = self._packer.room
            values, lines, at, line = patterns.follow(self._pattern, text, at, line, room)
            if len(lines):
                yield at, line
                self._packer.add_many(sample[2].size, values, lines)
                total += len(lines)
            if len(lines) < room:
                break
        self._penalty = 0 if total >= WORTHWHILE else min(2 * self._penalty + 1, LONGEST_WAIT)
        self._wait = self._penalty // 4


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
            recent.append((at, not reader.gap))
            if bulk and reader.may_repeat() and self._shortcut.is_due(block, at):
                sample = self._sample(block, recent)
                for after, number in self._shortcut.take(sample, block, at, self._number):
                    reader.pause()
                    self.pack()
                    at, self._number = after, number
                    recent = deque([(at, True)], recent.maxlen)
            if self._number % LINES_A_TURN == 0:
                Deadline().check()  # ends the work for a caller that has left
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
            self.reader.text(number, "", "not UTF-8 text; save it as UTF-8")
        else:
            self.reader.feed(number, text)

    def _sample(self, block: bytes, recent: deque[tuple[int, bool]]) -> Sample | None:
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
