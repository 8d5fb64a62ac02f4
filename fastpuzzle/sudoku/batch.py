"""What the reader hands on: a run of records of one size, as arrays."""

from typing import NamedTuple

import numpy as np

from fastpuzzle._native.kernel import I64, U8, U32

BOXES = {4: (2, 2), 6: (2, 3), 9: (3, 3), 12: (3, 4), 16: (4, 4), 25: (5, 5)}  # rows, columns
SIZES = tuple(BOXES)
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


def masks_of(grids: U8) -> U32:
    """The candidates of each cell: its given, or every digit."""
    size = grids.shape[-1]
    return np.array([(1 << size) - 1, *(1 << d for d in range(size))], np.uint32)[grids]
