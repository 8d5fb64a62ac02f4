"""When to leave the ordinary reading, and let the kernel follow a pattern."""

from collections.abc import Iterator
from typing import Any

from fastpuzzle._io.cursor import Cursor
from fastpuzzle.sudoku.model import Batch
from fastpuzzle.sudoku.text.notation import Notation, Record
from fastpuzzle.sudoku.text.packing import MOST_RECORDS

BULK_BYTES = 16_384  # less than this is read sooner than the kernel is loaded
WORTHWHILE = 24  # records: fewer are read sooner than their pattern is learnt
LONGEST_WAIT = 1024
LONGEST_SAMPLE = 4096


class Follower:
    """It tries a pattern less and less often while records keep differing."""

    def __init__(self, cursor: Cursor, name: str, notation: Notation) -> None:
        self._cursor, self._name, self._notation = cursor, name, notation
        self._wait, self._penalty = 0, 0

    def is_due(self) -> bool:
        self._wait -= 1
        return self._wait < 0 and len(self._cursor.text) - self._cursor.at >= BULK_BYTES

    def after(self, sample: Record | None, text: bytes, table: Any = None) -> Iterator[Batch]:
        """The records that are like the one which has just ended, and has this text."""
        from fastpuzzle.sudoku.text import patterns

        cursor, count = self._cursor, 0
        if sample and self._is_typical(sample):
            height = cursor.line - sample.line
            pattern = patterns.learn(text, height, sample, table)
            while pattern:
                batch = patterns.follow(pattern, cursor, height, sample)
                if len(batch.grids):
                    count += len(batch.grids)
                    yield batch._replace(source=self._name)
                at_the_end = len(cursor.text) - cursor.at < 2 * len(text) + 256
                if len(batch.grids) < MOST_RECORDS and not (at_the_end and cursor.extend()):
                    break
        self._penalty = 0 if count >= WORTHWHILE else min(2 * self._penalty + 1, LONGEST_WAIT)
        self._wait = self._penalty // 4 + bool(count)  # the next record is the last that fitted

    def _is_typical(self, sample: Record) -> bool:
        parts = (sample, sample.attempt) if self._notation.attempts else (sample,)
        return all(p and p.typical and not p.symbols and p.size == sample.size > 0 for p in parts)
