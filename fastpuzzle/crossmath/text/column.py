"""Packed puzzles as a column of a table of results."""

import itertools
from functools import cached_property
from typing import Any

import numpy as np

from fastpuzzle._io.columns import Choices, Lines, Piece
from fastpuzzle._native.kernel import I64
from fastpuzzle.crossmath.text.writing import texts_of


class Grids(Lines):
    """The text of each puzzle, which has line ends of its own. It is written on first use."""

    def __init__(self, packed: bytes, count: int) -> None:
        self._packed, self._count = packed, count

    @cached_property
    def _written(self) -> tuple[memoryview, I64]:
        return texts_of(self._packed, self._count)

    @property
    def text(self) -> memoryview:
        return self._written[0]

    @property
    def starts(self) -> I64:
        return self._written[1]

    def values(self) -> list[Any]:
        text = str(self.text, "ascii")
        return [text[start : end - 1] for start, end in itertools.pairwise(self.starts.tolist())]

    def pieces(self, format: str) -> list[Piece]:
        if format != "json":
            return [(self, None)] if format == "text" else Choices(self.values()).pieces(format)
        marked = np.frombuffer(self.text, np.uint8).copy()
        marked[self.starts[1:] - 1] = 0  # the line ends that are not to be escaped
        escaped = marked.tobytes().replace(b"\n", b"\\n").replace(b"\0", b"\n")
        return ['"', (Lines(escaped), None), '"']
