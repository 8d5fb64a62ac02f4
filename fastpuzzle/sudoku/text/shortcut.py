"""When to leave the ordinary reading, and let the kernel follow a pattern."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from fastpuzzle.sudoku.text.notation import Record
from fastpuzzle.sudoku.text.packing import Packer

if TYPE_CHECKING:
    from fastpuzzle.sudoku.text.kernels import Pattern

BULK_BYTES = 16_384  # less than this is read sooner than the kernel is loaded
WORTHWHILE = 24  # records: fewer are read sooner than their pattern is learnt
LONGEST_WAIT = 1024

Sample = tuple[bytes, bytes, Record]  # the text since the record before, its own text, and itself
Place = tuple[int, int]  # a byte and its line


class Shortcut:
    """Tries a pattern less and less often, while records keep differing."""

    def __init__(self, packer: Packer) -> None:
        self._packer = packer
        self._pattern: Pattern | None = None
        self._wait = self._penalty = 0

    def is_worth(self, text: bytes, at: int) -> bool:
        return len(text) - at >= BULK_BYTES

    def is_due(self, text: bytes, at: int) -> bool:
        if not self.is_worth(text, at):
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
                self._packer.add_many(sample[2], values, lines)
                total += len(lines)
            if len(lines) < room:
                break
        self._penalty = 0 if total >= WORTHWHILE else min(2 * self._penalty + 1, LONGEST_WAIT)
        self._wait = self._penalty // 4
