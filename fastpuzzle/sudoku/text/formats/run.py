"""Grids with nothing between them wait for the end of their run, which shows if a row is lost."""

import pickle
import tempfile
from collections.abc import Iterator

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
        self._file = tempfile.SpooledTemporaryFile(IN_MEMORY)  # noqa: SIM115
        self.waiting, self._answered, self._doubt = 0, False, ""

    def add_rows(self, rows: Rows, records: list[Record]) -> None:
        if not is_whole(rows) and self._answered:
            self._doubt = f"rows are missing or extra after line {self._since},"
            self._doubt += " so the grids from there on may be misread"
        elif not is_whole(rows) and self.waiting:
            self._doubt = not_whole(self._since, rows[-1].line, self._size)
        for batch in filter(None, packed(records, self._name, self._size)):
            self.add(batch, any(row.bare for row in rows))

    def add(self, batch: Batch, has_bare_rows: bool = False) -> None:
        self._doubt = self._doubt or look_shifted(batch, has_bare_rows)
        try:
            pickle.dump(batch, self._file)
        except OSError as error:
            cause = f"no temporary file for a long run of rows: {error.strerror}"
            raise PuzzleError(f"{batch.place(0)}: {cause}") from None
        self.waiting += 1

    def release(self) -> Iterator[Batch]:
        """The batches so far. More may be added afterwards."""
        with self._file as file:
            file.seek(0)
            for _ in range(self.waiting):
                batch = pickle.load(file)
                yield refused(batch, self._doubt) if self._doubt else batch
        self._file = tempfile.SpooledTemporaryFile(IN_MEMORY)  # noqa: SIM115
        self.waiting, self._answered, self._doubt = 0, True, ""
