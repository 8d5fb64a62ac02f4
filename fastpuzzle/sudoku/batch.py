"""What the reader hands on: a run of records of one size, as arrays."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from fastpuzzle._native.kernel import I64, U8, U32
from fastpuzzle.errors import PuzzleError, whole_number

BOXES = {4: (2, 2), 6: (2, 3), 9: (3, 3), 12: (3, 4), 16: (4, 4), 25: (5, 5)}  # rows, columns
SIZES = tuple(BOXES)
SIZE_OF = {size * size: size for size in SIZES}  # by the number of cells
DIGITS = "123456789ABCDEFGHIJKLMNOP"


class Batch(NamedTuple):
    grids: U8  # (n, size, size), 0 for a blank; all blank for a record that cannot be read
    marks: U32 | None  # pencil marks, if the input had them: bit d - 1 is digit d
    lines: I64  # where each record starts
    errors: dict[int, str]  # the cause, for each record that cannot be read
    source: str
    symbols: str | None = None  # the characters for 1, 2, ..., or None for separated numbers

    @property
    def size(self) -> int:
        return int(self.grids.shape[-1])

    def place(self, record: int) -> str:
        return f"{self.source}:{self.lines[record]}"

    def masks(self) -> U32:
        return masks_of(self.grids) if self.marks is None else self.marks

    def part(self, records: range) -> "Batch":
        part = slice(records.start, records.stop)
        unread = filter(self.errors.__contains__, records) if self.errors else ()
        return self._replace(
            grids=self.grids[part],
            marks=None if self.marks is None else self.marks[part],
            lines=self.lines[part],
            errors={k - records.start: self.errors[k] for k in unread},
        )

    def refuse_errors(self) -> None:
        if self.errors:
            first = min(self.errors)
            raise PuzzleError(f"{self.place(first)}: {self.errors[first]}")


def joined(parts: Sequence[Batch]) -> Batch:
    """One batch from several of one size, which have no errors."""
    if len(parts) == 1:
        return parts[0]
    marked = any(part.marks is not None for part in parts)
    return parts[0]._replace(
        grids=np.concatenate([part.grids for part in parts]),
        marks=np.concatenate([part.masks() for part in parts]) if marked else None,
        lines=np.concatenate([part.lines for part in parts]),
    )


def checked_size(size: Any) -> int:
    if (side := whole_number("size", size)) not in SIZES:
        raise PuzzleError(f"size must be one of {', '.join(map(str, SIZES))}, not {side}")
    return side


def masks_of(grids: U8) -> U32:
    """The candidates of each cell: its given, or every digit."""
    size = grids.shape[-1]
    return np.array([(1 << size) - 1, *(1 << d for d in range(size))], np.uint32)[grids]
