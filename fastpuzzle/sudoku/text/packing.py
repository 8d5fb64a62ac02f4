"""From records to batches."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from fastpuzzle._native.kernel import I64, U8, U32
from fastpuzzle.sudoku.batch import Batch
from fastpuzzle.sudoku.text.notation import Record, lone_digits, marks_of

if TYPE_CHECKING:
    from fastpuzzle.sudoku.text.holding import Held

MOST_RECORDS = 16_000
EVERY_MARK = 511


class Packer:
    """Gathers runs of records of one kind. One that cannot be read joins the run that it is in."""

    def __init__(self, source: str, size: int | None) -> None:
        self._source, self._usual = source, (size or 9, None, False)
        self._done: list[Batch] = []
        self.holding = False  # a later line may yet spoil the records, so none must leave
        self.spoilt: dict[range, str] = {}  # the cause, for lines whose records proved unsound
        self._held: Held | None = None
        self._kind: tuple[int, str | None, bool] | None = None  # size, symbols, pencil marks
        self._start()

    def _start(self) -> None:
        self._count = 0
        self._values: list[bytes | U8] = []
        self._marks: list[U32] = []
        self._lines: list[I64] = []
        self._singles: list[Record] = []
        self._errors: dict[int, str] = {}

    @property
    def room(self) -> int:
        return MOST_RECORDS - self._count

    def add(self, record: Record) -> None:
        if record.error:
            self._errors[self._count] = record.error
        else:
            self._become((record.size, record.symbols, record.marks is not None))
        self._singles.append(record)
        self._grow(1)

    def add_many(self, like: Record, values: U8, lines: I64) -> None:
        """`values` are digits, or for pencil marks a 1 or a 0 for each candidate."""
        self._become((like.size, None, like.marks is not None))
        self._join_singles()
        if like.marks is not None:
            self._marks.append(marks_of(values))
            values = lone_digits()[self._marks[-1]]
        self._values.append(values)
        self._lines.append(lines)
        self._grow(len(lines))

    def take(self, all: bool = False) -> Iterator[Batch]:
        """The batches that are full, or all that there is."""
        if all:
            self._close()
        done, self._done = self._done, []
        if self.holding:
            return self._hold(done)
        if self._held:
            held, self._held = self._held, None
            yield from map(self._unspoilt, held.release())
        yield from map(self._unspoilt, done)

    def _hold(self, batches: list[Batch]) -> None:
        from fastpuzzle.sudoku.text.holding import Held

        self._held = self._held or Held()
        for batch in batches:
            self._held.add(batch)

    def _unspoilt(self, batch: Batch) -> Batch:
        for lines, cause in self.spoilt.items():
            first, end = np.searchsorted(batch.lines, (lines.start, lines.stop)).tolist()
            batch.grids[first:end] = 0
            batch.errors.update(dict.fromkeys(range(first, end), cause))
        return batch

    def _become(self, kind: tuple[int, str | None, bool]) -> None:
        if self._kind not in (None, kind):
            self._close()
        self._kind = kind

    def _grow(self, count: int) -> None:
        self._count += count
        if self._count >= MOST_RECORDS:
            self._close()

    def _join_singles(self) -> None:
        if singles := self._singles:
            size, _, marked = self._kind or self._usual
            self._values += [record.values or bytes(size * size) for record in singles]
            self._lines.append(np.array([record.line for record in singles], np.int64))
            if marked:
                anything = np.full(81, EVERY_MARK, np.uint32)
                self._marks += [anything if r.marks is None else r.marks for r in singles]
            self._singles = []

    def _close(self) -> None:
        if not self._count:
            return
        self._join_singles()
        size, symbols, marked = self._kind or self._usual
        values = bytearray().join(self._values)  # type: ignore[arg-type]
        grids = np.ndarray((self._count, size, size), np.uint8, values)
        marks = np.concatenate(self._marks).reshape(grids.shape) if marked else None
        lines = np.concatenate(self._lines) if len(self._lines) > 1 else self._lines[0]
        self._done.append(Batch(grids, marks, lines, self._errors, self._source, symbols))
        self._start()
