"""Parquet files, a batch of rows at a time."""

import os
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from fastpuzzle._io.files import Source
from fastpuzzle._lazy import extra
from fastpuzzle.errors import PuzzleError

LARGEST_HELD = 1 << 30


def row_batches(
    source: Source,
    pieces: Iterable[bytes | None],
    rows: int,
    wanted: Callable[[list[str]], list[str]] = list,
) -> Iterator[tuple[int, Any]]:
    """Arrow's record batches, each with its first row, from 1. `wanted` picks among the columns."""
    parquet, arrow = extra("pyarrow.parquet", "parquet"), extra("pyarrow", "parquet")
    path, first = source.path or "", 1
    # Parquet is read from its end, so what comes from a pipe or is packed has to be held.
    is_file = os.path.isfile(path) and not path.lower().endswith(".gz")
    try:
        data = arrow.OSFile(path) if is_file else arrow.py_buffer(source.read(LARGEST_HELD, pieces))
        with parquet.ParquetFile(data, pre_buffer=False) as file:
            columns = wanted(file.schema_arrow.names)
            for batch in file.iter_batches(rows, columns=columns, use_threads=False):
                batch.validate(full=True)  # or damaged text would fail only when it is used
                yield first, batch
                first += len(batch)
    except (arrow.ArrowException, OSError, UnicodeError) as error:
        cause = str(error).partition("\n")[0]
        raise PuzzleError(f"{source.name}: the Parquet file is damaged: {cause}") from None
