"""The options that the sudoku verbs share: how to read the input, and the rules of the grid."""

import functools
from collections.abc import Iterator

from fastpuzzle._verbs import Option, Request, inputs
from fastpuzzle.sudoku import text
from fastpuzzle.sudoku.batch import SIZE_OF, Batch
from fastpuzzle.sudoku.shape import Shape

INPUT_OPTIONS = (
    inputs(),
    Option("layout", str, "how the puzzles are laid out, if in doubt", choices=text.LAYOUTS),
    Option("size", int, "the side of the grid, if in doubt"),
    Option("symbols", str, "the characters for 1, 2, ..., such as 0123456789ABCDEF"),
)
SHAPE_OPTIONS = (
    Option("diagonal", bool, "both long diagonals also hold each digit once", False),
    Option("regions", str, "jigsaw regions: a label for each cell, row by row", metavar="LABELS"),
)


def batches(request: Request) -> Iterator[Batch | None]:
    """The records of all inputs, with a `None` wherever the next would have to wait."""
    for source in request.puzzle:
        yield from text.batches(source, request.layout, size_for(request), request.symbols)


def size_for(request: Request) -> int | None:
    """The size that was asked for, or else that of the regions."""
    return request.size or SIZE_OF.get(len("".join((request.regions or "").split())))


def shape_for(request: Request, size: int) -> Shape:
    return _shape(size, bool(request.diagonal), request.regions)


_shape = functools.lru_cache(16)(Shape)
