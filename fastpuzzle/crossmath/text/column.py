"""Packed puzzles as a column of a table of results."""

import itertools
from typing import Any

import numpy as np

from fastpuzzle._io.columns import Column, Lines, Piece
from fastpuzzle.crossmath.text.writing import texts_of


class Grids(Column):
    """The text of each puzzle, which is written only if a format shows it."""

    def __init__(self, packed: bytes, count: int) -> None:
        self._packed, self._count = packed, count

    def values(self) -> list[Any]:
        written, starts = texts_of(self._packed, self._count)
        text = str(written, "ascii")
        return [text[start : end - 1] for start, end in itertools.pairwise(starts.tolist())]

    def pieces(self, format: str) -> list[Piece]:
        if format == "csv":
            return super().pieces(format)
        text, starts = texts_of(self._packed, self._count)
        if format != "json":
            return [(Lines(text, starts), None)]
        np.frombuffer(text, np.uint8)[starts[1:] - 1] = 0  # the line ends that are not escaped
        escaped = bytes(text).replace(b"\n", b"\\n").replace(b"\0", b"\n")
        return ['"', (Lines(escaped), None), '"']
