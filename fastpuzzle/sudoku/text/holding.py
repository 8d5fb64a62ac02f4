"""Keep back the grids of a long run of rows, until its end shows that no row is lost."""

import pickle
import tempfile
from collections.abc import Iterator

from fastpuzzle.errors import PuzzleError
from fastpuzzle.sudoku.batch import Batch

IN_MEMORY = 96 << 20  # bytes; more than a request to `serve` can fill


class Held:
    """A queue of batches, which moves to a temporary file once it is large."""

    def __init__(self) -> None:
        self._file = tempfile.SpooledTemporaryFile(IN_MEMORY)  # noqa: SIM115
        self._count = 0

    def add(self, batch: Batch) -> None:
        try:
            pickle.dump(batch, self._file)
        except OSError as error:
            cause = f"no temporary file for a long run of rows: {error.strerror}"
            raise PuzzleError(f"{batch.place(0)}: {cause}") from None
        self._count += 1

    def release(self) -> Iterator[Batch]:
        with self._file as file:
            file.seek(0)
            for _ in range(self._count):
                yield pickle.load(file)
