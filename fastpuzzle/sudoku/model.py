"""Puzzles as arrays. A batch is a run of records of one size, under the same `Shape` of rules."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from fastpuzzle._native.kernel import I64, U8, U32
from fastpuzzle.errors import PuzzleError
from fastpuzzle.sudoku.shape import Shape, settle_shape

ITEMS = "<items>"  # the source of puzzles that came in a list or an array


class Batch(NamedTuple):
    grids: U8  # (n, size, size), 0 for a blank; all blank for a record that cannot be read
    marks: U32 | None  # pencil marks, if the input had them: bit d - 1 is digit d
    lines: I64  # where each record starts
    errors: dict[int, str]  # the cause, for each record that cannot be read
    source: str
    symbols: str | None = None  # the characters for 1, 2, ..., or None for separated numbers
    shape: Shape | None = None  # the rules, if the records or the user gave any
    needs_regions: bool = False  # the records are jigsaws that were saved without their regions

    @classmethod
    def of(cls, grids: U8, shape: Shape | None = None) -> "Batch":
        """From grids that are known to be sound."""
        return cls(grids, None, np.arange(1, len(grids) + 1), {}, ITEMS, shape=shape)

    @property
    def size(self) -> int:
        return int(self.grids.shape[-1])

    @property
    def rules(self) -> Shape:
        rules = settle_shape(self.shape, self.size)
        if self.needs_regions and not rules.jigsaw:
            cause = "this is a jigsaw puzzle, saved without its regions; give them with --regions"
            raise PuzzleError(f"{self.place(0)}: {cause}")
        return rules

    def under(self, shape: Shape | None) -> "Batch":
        """With the rules that the user gave, which must agree with any that the records carry."""
        if shape is None:
            return self
        if self.shape is not None and self.shape != shape:
            raise PuzzleError(f"{self.place(0)}: the puzzle has its own rules, and they differ")
        return self._replace(shape=settle_shape(shape, self.size))

    def place(self, record: int) -> str:
        number = self.lines[record]
        return f"puzzle {number}" if self.source == ITEMS else f"{self.source}:{number}"

    def masks(self) -> U32:
        return masks_of(self.grids) if self.marks is None else self.marks

    def pencilled(self) -> list[int]:
        """The records with pencil marks that say more than their givens."""
        if self.marks is None:
            return []
        return list(np.flatnonzero((self.marks != masks_of(self.grids)).any((1, 2))).tolist())

    def part(self, records: range | np.ndarray) -> "Batch":
        """Those in a range, or those that a flag for each picks."""
        picked = slice(records.start, records.stop) if isinstance(records, range) else records
        errors = {}
        if self.errors:
            kept = records if isinstance(records, range) else np.flatnonzero(records).tolist()
            errors = {new: self.errors[old] for new, old in enumerate(kept) if old in self.errors}
        marks = None if self.marks is None else self.marks[picked]
        return Batch(self.grids[picked], marks, self.lines[picked], errors, *self[4:])

    def refused(self, cause: str, records: Iterable[int] | None = None) -> "Batch":
        """With this error for these records, or for all, unless they have one."""
        records = range(len(self.grids)) if records is None else records
        return self._replace(errors=dict.fromkeys(records, cause) | self.errors)

    def refuse_errors(self) -> None:
        if self.errors:
            first = min(self.errors)
            raise PuzzleError(f"{self.place(first)}: {self.errors[first]}")


def joined(parts: Sequence[Batch]) -> Batch:
    """One batch from several of one size and under the same rules."""
    if len(parts) == 1:
        return parts[0]
    marked = any(part.marks is not None for part in parts)
    errors, before = dict[int, str](), 0
    for part in parts:
        errors |= {before + record: cause for record, cause in part.errors.items()}
        before += len(part.grids)
    return parts[0]._replace(
        errors=errors,
        grids=np.concatenate([part.grids for part in parts]),
        marks=np.concatenate([part.masks() for part in parts]) if marked else None,
        lines=np.concatenate([part.lines for part in parts]),
    )


def masks_of(grids: U8) -> U32:
    """The candidates of each cell: its given, or every digit."""
    size = grids.shape[-1]
    return np.array([(1 << size) - 1, *(1 << d for d in range(size))], np.uint32)[grids]
