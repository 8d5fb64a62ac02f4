"""Columns of results, and the one writer that turns them into lines of text, JSON or CSV.

A column has a value for each record. It is a `Column`, or a numpy array of numbers or flags, in
which NaN stands for no value.
"""

import json
from collections.abc import Sequence
from typing import Any

import numpy as np

from fastpuzzle._io.delimited import quoted
from fastpuzzle._native.kernel import I64

NEWLINE = ord("\n")
NARROW = 1024  # whole numbers within so small a range are spelt without sorting them

to_json = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":")).encode


class Encoded(str):
    """A value that is JSON already, because a kernel wrote it or many records share its parts."""


def record_json(data: dict[str, Any]) -> str:
    if Encoded not in map(type, data.values()):
        return to_json(data)
    fields = [f'"{name}":{v if type(v) is Encoded else to_json(v)}' for name, v in data.items()]
    return "{" + ",".join(fields) + "}"


def spelt(value: Any, format: str) -> str:
    """One value as `json`, as a `csv` field, or as text."""
    if format == "json":
        return to_json(value)
    if format != "csv":
        return " ".join(value) if isinstance(value, list | tuple) else str(value)
    if value is None or isinstance(value, bool | int | float):
        return "" if value is None else to_json(value)
    return quoted(value if isinstance(value, str) else to_json(value))


class Column:
    """A value for each record. A subclass may know a quicker way to write some formats."""

    def values(self) -> list[Any]:
        raise NotImplementedError

    def pieces(self, format: str) -> list["Piece"]:
        return [(packed([spelt(value, format) for value in self.values()]), None)]


class Lines(Column):
    """Strings, as UTF-8 with a line end after each and no other control characters.

    `starts` has where each begins, and the end. Giving it, or a `width` with the line end that
    all of them share, saves looking for it.
    """

    def __init__(self, text: Any, starts: I64 | None = None, width: int | None = None) -> None:
        self.text, self._starts, self._width = text, starts, width

    @property
    def starts(self) -> I64:
        if self._starts is None and self._width:
            self._starts = np.arange(0, len(self.text) + 1, self._width, dtype=np.int64)
        elif self._starts is None:
            ends = np.flatnonzero(np.frombuffer(self.text, np.uint8) == NEWLINE)
            self._starts = np.concatenate([[0], ends + 1], dtype=np.int64)
        return self._starts

    def values(self) -> list[Any]:
        return str(self.text, "utf-8").split("\n")[:-1]

    def pieces(self, format: str) -> list["Piece"]:
        special = {"json": b'"\\', "csv": b'",=+-@'}.get(format, b"")
        text = bytes(self.text) if special else b""
        if any(character in text for character in special):
            return super().pieces(format)
        return ['"', (self, None), '"'] if format == "json" else [(self, None)]


class Choices(Column):
    """Any values that JSON can hold: record `r` has `values[picks[r]]`, or else `values[r]`."""

    def __init__(self, values: Sequence[Any], picks: np.ndarray | None = None) -> None:
        self.choices, self.picks = values, picks

    @classmethod
    def of_numbers(cls, array: np.ndarray) -> "Choices":
        if array.dtype.kind in "iu" and len(array):
            least, most = int(array.min()), int(array.max())
            if most - least < min(NARROW, len(array)):
                return cls(range(least, most + 1), array.astype(np.int64) - least)
        distinct, picks = np.unique(array, return_inverse=True)
        return cls([None if value != value else value for value in distinct.tolist()], picks)

    def values(self) -> list[Any]:
        if self.picks is None:
            return list(self.choices)
        return [self.choices[pick] for pick in self.picks.tolist()]

    def pieces(self, format: str) -> list["Piece"]:
        return [(packed([spelt(value, format) for value in self.choices]), self.picks)]


# A part of every record's line: the same text, or strings and the one that each record takes.
Piece = str | tuple[Lines, np.ndarray | None]


def pieces_of(value: Any, format: str) -> list[Piece]:
    """How to write a column, or a value that all records share."""
    if isinstance(value, np.ndarray):
        value = Choices.of_numbers(value)
    return value.pieces(format) if isinstance(value, Column) else [spelt(value, format)]


def values_of(value: Any, count: int) -> list[Any]:
    """The Python value for each record, of a column or of a value that all records share."""
    if isinstance(value, np.ndarray):
        return [None if number != number else number for number in value.tolist()]
    return value.values() if isinstance(value, Column) else [value] * count


def packed(strings: Sequence[str | bytes]) -> Lines:
    """Any strings, for `joined` alone, which goes by their starts."""
    encoded = [s if isinstance(s, bytes) else s.encode(errors="replace") for s in strings]
    starts = np.zeros(len(encoded) + 1, np.int64)
    np.cumsum(np.fromiter(map(len, encoded), np.int64, len(encoded)) + 1, out=starts[1:])
    return Lines(b"\n".join([*encoded, b""]), starts)


def joined(pieces: Sequence[Piece], others: Sequence[bytes], instead: I64) -> memoryview:
    """The pieces side by side for each record, or `others[instead[record]]` if that is not -1."""
    from fastpuzzle._io.copying import copy_picked

    count, usual = len(instead), instead < 0
    parts = [(packed(others), instead)] if others else []
    for piece in _merged(pieces):
        if isinstance(piece, str):
            piece = packed([piece]), np.zeros(count, np.int64)
        picks = np.arange(count) if piece[1] is None else piece[1]
        picks = np.where(usual, picks, -1) if others else picks
        parts.append((piece[0], np.ascontiguousarray(picks, np.int64)))
    sizes = np.zeros(count, np.int64)
    for lines, picks in parts:
        sizes += np.append(np.diff(lines.starts) - 1, 0)[picks]
    cursors, out = np.cumsum(sizes) - sizes, np.empty(sizes.sum(), np.uint8)
    for lines, picks in parts:
        copy_picked(lines.text, lines.starts, picks, out, cursors)
    return out.data


def _merged(pieces: Sequence[Piece]) -> list[Piece]:
    merged: list[Piece] = []
    for piece in pieces:
        if isinstance(piece, str) and merged and isinstance(merged[-1], str):
            merged[-1] += piece
        else:
            merged.append(piece)
    return merged
