"""Grids with nothing between them wait for the end of their run, which shows if a row is lost."""

import pickle
from collections.abc import Iterator
from itertools import chain
from typing import IO

from fastpuzzle.errors import PuzzleError
from fastpuzzle.sudoku.batch import Batch
from fastpuzzle.sudoku.text.doubts import look_shifted, refused
from fastpuzzle.sudoku.text.formats.rows import Rows, inner_gap, is_whole, not_whole, size_of
from fastpuzzle.sudoku.text.notation import Record
from fastpuzzle.sudoku.text.packing import packed

IN_MEMORY = 96 << 20  # bytes; more than a request to `serve` can fill


class Run:
    """A queue of batches, which moves to a temporary file once it is large."""

    def __init__(self, name: str, rows: Rows) -> None:
        self.gap = inner_gap(rows)  # a wider one ends the run
        self._name, self._since, self._size = name, rows[0].line, size_of(rows)
        self._kept: list[Batch] = []
        self._file: IO[bytes] | None = None
        self.waiting, self._answered, self._doubt = 0, False, ""  # `waiting` counts cells

    def add_rows(self, rows: Rows, records: list[Record]) -> None:
        if not is_whole(rows) and self._answered:
            self._doubt = f"rows are missing or extra after line {self._since},"
            self._doubt += " so the grids from there on may be misread"
        elif not is_whole(rows) and self.waiting:
            self._doubt = not_whole(self._since, rows[-1].line, self._size)
            records = records * (len(rows) + self._size // 2 >= self._size)  # or just extra rows
        for batch in filter(None, packed(records, self._name, self._size)):
            self.add(batch, any(row.bare for row in rows))

    def add(self, batch: Batch, has_bare_rows: bool = False) -> None:
        self._doubt = self._doubt or look_shifted(batch, has_bare_rows)
        self.waiting += batch.grids.size
        if self.waiting <= IN_MEMORY:
            self._kept.append(batch)
            return
        import tempfile

        try:
            self._file = self._file or tempfile.TemporaryFile()  # noqa: SIM115
            pickle.dump(batch, self._file)
        except OSError as error:
            cause = f"no temporary file for a long run of rows: {error.strerror}"
            raise PuzzleError(f"{batch.place(0)}: {cause}") from None

    def release(self) -> Iterator[Batch]:
        """The batches so far. More may be added afterwards."""
        for batch in chain(self._kept, _stored(self._file) if self._file else ()):
            yield refused(batch, self._doubt) if self._doubt else batch
        self._kept, self._file, self.waiting, self._answered, self._doubt = [], None, 0, True, ""


def _stored(file: IO[bytes]) -> Iterator[Batch]:
    with file:
        end = file.tell()
        file.seek(0)
        while file.tell() < end:
            yield pickle.load(file)
