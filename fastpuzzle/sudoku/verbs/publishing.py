"""`print` and `page`."""

from collections.abc import Iterator
from typing import Any

from fastpuzzle._verbs import Request
from fastpuzzle._verbs.publishing import publishing_verbs
from fastpuzzle.sudoku.publishing import prepared
from fastpuzzle.sudoku.verbs.generating import VARIANT
from fastpuzzle.sudoku.verbs.options import OPTIONS, batches, shape_for, size_for


def _read(request: Request) -> Iterator[Any]:
    for batch in filter(None, batches(request)):
        yield from prepared(batch, **request.effort)


def _wishes(request: Request) -> dict[str, Any]:
    return {"variant": request.variant, "shape": shape_for(request, size_for(request) or 9)}


VERBS = publishing_verbs("sudoku", "data/euler.txt", _read, _wishes, [VARIANT], OPTIONS[1:])
