"""`print` and `page`."""

from collections.abc import Iterator
from typing import Any

from fastpuzzle._verbs import SEED, Option, Request
from fastpuzzle._verbs.publishing import Publisher, given
from fastpuzzle.errors import LEVELS
from fastpuzzle.sudoku.symmetry import SYMMETRIES
from fastpuzzle.sudoku.verbs.options import OPTIONS, batches, shape_for, size_for

GENERATING = (
    Option("count", int, "puzzles in the page (default: 300)"),
    Option("level", str, "only this level", choices=LEVELS),
    Option("symmetry", str, "the givens' pattern (default: rotational)", choices=[*SYMMETRIES]),
    SEED,
)


def _read(request: Request) -> Iterator[Any]:
    from fastpuzzle.sudoku.publishing import prepared

    return prepared(filter(None, batches(request)), **request.effort)


def _wishes(request: Request) -> dict[str, Any]:
    shape = shape_for(request, size_for(request) or 9)
    return {**given(request, GENERATING), "shape": shape, **request.effort}


VERBS = Publisher("sudoku", "data/euler.txt", _read, _wishes, GENERATING, OPTIONS[1:]).verbs()
