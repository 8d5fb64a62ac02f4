"""When to leave the ordinary reading, and let the kernel follow a pattern."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from fastpuzzle.sudoku.batch import Batch
from fastpuzzle.sudoku.text.notation import Record

if TYPE_CHECKING:
    from fastpuzzle.sudoku.text.kernels import Pattern

BULK_BYTES = 16_384  # less than this is read sooner than the kernel is loaded
WORTHWHILE = 24  # records: fewer are read sooner than their pattern is learnt
LONGEST_WAIT = 1024

Place = tuple[int, int]  # a byte and its line


class Follower:
    """Tries a pattern less and less often, while records keep differing."""

    def __init__(self, name: str) -> None:
        self._name, self._wait, self._penalty = name, 0, 0
        self._pattern: Pattern | None = None

    def is_worth(self, text: bytes, at: int) -> bool:
        return len(text) - at >= BULK_BYTES

    def is_due(self, text: bytes, at: int) -> bool:
        self._wait -= 1
        return self._wait < 0 and self.is_worth(text, at)

    def after(
        self, sample: Record | None, text: bytes, lead: int, body: int, end: Place
    ) -> Iterator[tuple[Batch, Place]]:
        """Batches of records like the sample, each with the place after it.

        The sample's own text runs from `body` to `end`, and the record before it ends at `lead`.
        """
        from fastpuzzle.sudoku.text import patterns

        total = 0
        if sample and sample.typical and not sample.error:
            pattern = self._pattern = patterns.learn(
                text[lead:body], text[body : end[0]], sample, self._pattern
            )
            while pattern and (found := patterns.follow(pattern, sample, text, end)):
                batch, end = found
                yield batch._replace(source=self._name), end
                total += len(batch.grids)
        self._penalty = 0 if total >= WORTHWHILE else min(2 * self._penalty + 1, LONGEST_WAIT)
        self._wait = self._penalty // 4
