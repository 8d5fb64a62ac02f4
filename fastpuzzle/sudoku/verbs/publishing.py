"""`print` and `page`."""

from collections.abc import Iterator
from typing import Any

from fastpuzzle._verbs import Option, Request
from fastpuzzle._verbs.publishing import given, publishing_verbs
from fastpuzzle.errors import LEVELS
from fastpuzzle.sudoku.publishing import prepared
from fastpuzzle.sudoku.symmetry import SYMMETRIES
from fastpuzzle.sudoku.verbs import generating
from fastpuzzle.sudoku.verbs.options import OPTIONS, batches, shape_for, size_for

SHARED = ("needs", "rating", "givens", "variant", "seed")  # just as for `generate`
GENERATING = (
    Option("count", int, "puzzles in the page (default: 300, or 24 large ones or variants)"),
    Option("level", str, "only this level", choices=LEVELS),
    Option("symmetry", str, "that of the givens (default: rotational)", choices=[*SYMMETRIES]),
    *(option for option in generating.VERBS["generate"].options if option.name in SHARED),
)


def _read(request: Request) -> Iterator[Any]:
    for batch in filter(None, batches(request)):
        yield from prepared(batch, **request.effort)


def _wishes(request: Request) -> dict[str, Any]:
    shape = shape_for(request, size_for(request) or 9)
    return {**given(request, GENERATING), "shape": shape, **request.effort}


VERBS = publishing_verbs("sudoku", "data/euler.txt", _read, _wishes, GENERATING, OPTIONS[1:])
