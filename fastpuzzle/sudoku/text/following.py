"""When to leave the ordinary reading, and let the kernel follow a pattern."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from fastpuzzle.sudoku.batch import Batch
from fastpuzzle.sudoku.text.notation import Notation, Record
from fastpuzzle.sudoku.text.packing import MOST_RECORDS

if TYPE_CHECKING:
    from fastpuzzle.sudoku.text.kernels import Pattern

BULK_BYTES = 16_384  # less than this is read sooner than the kernel is loaded
WORTHWHILE = 24  # records: fewer are read sooner than their pattern is learnt
LONGEST_WAIT = 1024
LONGEST_TAIL = 2048


class Follower:
    """A place in a stream of text, from which a pattern may take over.

    It tries a pattern less and less often while records keep differing.
    """

    def __init__(self, name: str, notation: Notation) -> None:
        self.text, self.at, self.line = b"", 0, 1
        self.waits = False  # the pattern has fitted up to the end, and will go on with more text
        self._name, self._wait, self._penalty = name, 0, 0
        self._pattern: Pattern | None = None
        self._sample, self._notation = Record(0), notation

    def extend(self, more: bytes) -> Iterator[Batch]:
        """Take more text. With none, what is left is for the ordinary reading."""
        self.text, self.at = self.text[self.at :] + more, 0
        waited, self.waits = self.waits, False
        if waited and more:
            yield from self._follow()

    def is_due(self) -> bool:
        self._wait -= 1
        return self._wait < 0 and len(self.text) - self.at >= BULK_BYTES

    def after(self, sample: Record | None, lead: int, body: int) -> Iterator[Batch]:
        """The records like the sample, whose text ends here and starts at `body`.

        The record before the sample ends at `lead`.
        """
        from fastpuzzle.sudoku.text import patterns

        start = self.at
        parts = (sample, sample.attempt) if sample and self._notation.attempts else (sample,)
        if sample and all(part and part.typical and part.size == sample.size > 0 for part in parts):
            texts = self.text[lead:body], self.text[body : self.at]
            self._pattern, self._sample = patterns.learn(*texts, sample, self._pattern), sample
            yield from self._follow()
        worthwhile = self.at - start >= WORTHWHILE * (start - lead)
        self._penalty = 0 if worthwhile or self.waits else min(2 * self._penalty + 1, LONGEST_WAIT)
        self._wait = self._penalty // 4

    def _follow(self) -> Iterator[Batch]:
        from fastpuzzle.sudoku.text import patterns

        while self._pattern:
            place = self.at, self.line
            batch, (self.at, self.line) = patterns.follow(
                self._pattern, self._sample, self.text, place
            )
            if len(batch.grids):
                self.waits = len(self.text) - self.at < LONGEST_TAIL
                yield batch._replace(source=self._name)
            if len(batch.grids) < MOST_RECORDS:
                break
        if self.waits:  # the block's memory can serve for the next
            self.text, self.at = self.text[self.at :], 0
