"""A puzzle as a Python object, and how to read one."""

import itertools
from collections.abc import Iterable
from typing import Any

import numpy as np

from fastpuzzle._io.files import FilePath, Source
from fastpuzzle.crossmath.engine import packing
from fastpuzzle.crossmath.engine.packing import HIDDEN, NO_BANK, NUMBER, SYMBOLS, Heading
from fastpuzzle.crossmath.text.chunks import chunks
from fastpuzzle.crossmath.text.writing import texts_of
from fastpuzzle.errors import PuzzleError, excerpt

Puzzles = Iterable["Puzzle | str"] | str


class Puzzle:
    """A grid of equations, with its bank or range. A solution is a puzzle with nothing hidden.

    One that `generate` made has its `level` and its `solution`, and a solution has its `question`.
    `packed` is the form that the kernels take.
    """

    __slots__ = ("_key", "level", "packed", "question")

    def __init__(self, text: str) -> None:
        puzzles = parse(text)
        if len(puzzles) > 1:
            raise PuzzleError(f"expected one puzzle, not {len(puzzles):,}: `parse` reads many")
        self.packed: bytes = puzzles[0].packed
        self.level: str | None = None
        self.question: Puzzle | None = None
        self._key: bytes | None = None

    @classmethod
    def of(
        cls,
        packed: bytes,
        question: "Puzzle | None" = None,
        level: str | None = None,
        key: bytes | None = None,
    ) -> "Puzzle":
        """The puzzle that a kernel has packed, which needs no checking."""
        puzzle = cls.__new__(cls)
        puzzle.packed, puzzle.question, puzzle.level, puzzle._key = packed, question, level, key
        return puzzle

    @property
    def heading(self) -> Heading:
        return Heading.from_buffer_copy(self.packed)

    @property
    def cells(self) -> np.ndarray:
        """The kind of each cell, by row and column: `NUMBER`, `EMPTY` or a sign."""
        shape = self.heading.height, self.heading.width
        return np.ndarray(shape, np.int8, self.packed, packing.HEADING_BYTES)

    @property
    def numbers(self) -> np.ndarray:
        """Those of the grid in reading order, with -1 for a hidden one."""
        heading = self.heading
        return np.frombuffer(self.packed, np.int64, heading.numbers, packing.numbers_start(heading))

    @property
    def rows(self) -> list[list[int | str]]:
        """Each cell is a number, or one of `? . = + - * /`."""
        tokens = self.cells.astype(np.int64)
        tokens[tokens == NUMBER] = self.numbers
        return [[t if t >= 0 else SYMBOLS[HIDDEN - t] for t in row] for row in tokens.tolist()]

    @property
    def bank(self) -> list[int] | None:
        heading = self.heading
        if heading.bank_size == NO_BANK:
            return None
        start = packing.numbers_start(heading) + 8 * heading.numbers
        return np.frombuffer(self.packed[start:], np.int64).tolist()

    @property
    def range(self) -> tuple[int, int] | None:
        """The least and the most that a hidden number can be, where there is no bank."""
        heading = self.heading
        applies = heading.bank_size == NO_BANK and HIDDEN in self.numbers
        return (heading.low, heading.high) if applies else None

    @property
    def left_to_right(self) -> bool:
        return self.heading.left_to_right

    @property
    def solution(self) -> "Puzzle | None":
        return None if self._key is None else Puzzle.of(self._key, self)

    def svg(self, caption: str = "") -> str:
        from fastpuzzle.crossmath.picture import scene

        return scene(self, caption).svg()

    def _repr_svg_(self) -> str:
        return self.svg()

    def __repr__(self) -> str:
        return str(texts_of(self.packed, 1)[0][:-1], "ascii")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Puzzle) and str(self) == str(other)

    def __hash__(self) -> int:
        return hash(str(self))


def cut(packed: bytes, sizes: Iterable[int]) -> list[bytes]:
    """Packed puzzles that lie end to end, each by itself."""
    return [packed[a:b] for a, b in itertools.pairwise([0, *itertools.accumulate(sizes)])]


def as_puzzle(puzzle: Any) -> Puzzle:
    return puzzle if isinstance(puzzle, Puzzle) else Puzzle(puzzle)


def as_list(puzzles: Any) -> list[Puzzle]:
    if isinstance(puzzles, str):
        return parse(puzzles)
    if not isinstance(puzzles, Iterable):
        raise PuzzleError(f"expected a list of puzzles, not {excerpt(puzzles)}")
    return list(map(as_puzzle, puzzles))


def parse(text: str) -> list[Puzzle]:
    """The puzzles of a text, which has a blank line between them."""
    if not isinstance(text, str):
        raise PuzzleError(f"expected a puzzle or its text, not {excerpt(text)}")
    return _read(Source.string(text))


def read(path: FilePath, *, encoding: str | None = None) -> list[Puzzle]:
    return _read(Source.file(path, encoding))


def _read(source: Source) -> list[Puzzle]:
    from fastpuzzle.crossmath.text.reading import read_chunk  # `generate` need not compile it

    puzzles: list[Puzzle] = []
    for batch in map(read_chunk, filter(None, chunks(source))):
        for index, cause in batch.errors.items():
            raise PuzzleError(f"{batch.place(index)}: {cause}")
        puzzles += map(Puzzle.of, cut(batch.packed, batch.sizes))
    if not puzzles:
        raise PuzzleError(f"{source.name}: no puzzle")
    return puzzles
