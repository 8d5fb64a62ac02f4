"""Read plain text: line by line, and by pattern wherever records look alike."""

from collections import deque
from collections.abc import Iterable, Iterator

from fastpuzzle._io.files import Source
from fastpuzzle._run.deadline import Deadline
from fastpuzzle.errors import PuzzleError
from fastpuzzle.sudoku.text.notation import Notation
from fastpuzzle.sudoku.text.packing import Packer
from fastpuzzle.sudoku.text.records import Reader
from fastpuzzle.sudoku.text.shortcut import Sample, Shortcut

LINES_A_TURN = 4096
PATIENCE = 0.5  # seconds


def read_text(
    source: Source, pieces: Iterable[bytes | None], notation: Notation, packer: Packer
) -> Iterator[bool]:
    """Pack the records. Now and then yield whether the next would have to be waited for."""
    text = _Text(source, Reader(notation), packer)
    try:
        for block in source.blocks(_true_pauses(source, pieces, text.reader)):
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


def _true_pauses(
    source: Source, pieces: Iterable[bytes | None], reader: Reader
) -> Iterator[bytes | None]:
    """In a run of rows, a writer that stops briefly or in the middle of a row awaits no answer."""
    last = b""
    for piece in pieces:
        if piece is not None or last.endswith((b"\n", b"\r")) or not reader.is_in_a_run():
            yield piece
        last, source.patience = piece or last, PATIENCE * reader.is_in_a_run()


class _Text:
    def __init__(self, source: Source, reader: Reader, packer: Packer) -> None:
        self.reader, self._source, self._packer = reader, source, packer
        self._shortcut = Shortcut(packer)
        self._number = 1

    def pack(self) -> None:
        for record in self.reader.records:
            self._packer.add(record)
        self.reader.records.clear()
        self._packer.holding, self._packer.spoilt = self.reader.unproved, self.reader.spoilt

    def read(self, block: bytes) -> Iterator[bool]:
        Deadline().check()  # ends the work for a caller that has left
        reader, at = self.reader, 0
        bulk = self._shortcut.is_worth(block, 0) and (block.isascii() or _is_utf8(block))
        recent: deque[tuple[int, bool]] = deque(maxlen=64)  # each line's end, and if it has cells
        while at < len(block):
            end = block.index(b"\n", at) + 1
            self._feed(block[at : end - 1])
            at = end
            recent.append((at, not reader.gap))
            if bulk and reader.may_repeat() and self._shortcut.is_due(block, at):
                sample = self._sample(block, recent)
                for after, number in self._shortcut.take(sample, block, at, self._number):
                    reader.let_go()
                    self.pack()
                    at, self._number = after, number
                    recent = deque([(at, True)], recent.maxlen)
            if self._number % LINES_A_TURN == 0:
                Deadline().check()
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
