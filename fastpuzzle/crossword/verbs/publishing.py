"""`fastpuzzle crossword print` and `page`."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from fastpuzzle._verbs import SEED, Option, Request, Status
from fastpuzzle._verbs.publishing import LeftOut, Publisher, given
from fastpuzzle.crossword import text
from fastpuzzle.errors import LEVELS, PuzzleError
from fastpuzzle.words.options import WORD_OPTIONS, words_for

POOL = (
    Option("count", int, "criss-crosses in the page (default: 20)"),
    Option("level", str, "only this level", choices=LEVELS),
    SEED,
)


def _read(request: Request, to_play: bool = False) -> Iterator[Any]:
    from fastpuzzle.crossword.publishing import checked

    for source in text.one_grid_each(request.puzzle):
        try:
            grid = text.load(source)
        except PuzzleError as error:
            place, _, cause = str(error).partition(": ")
            yield LeftOut(place, cause, Status.ERROR)
        else:
            yield checked(grid, source.name, to_play, request.timeout)


def _wishes(request: Request) -> dict[str, Any]:
    return {**given(request, POOL), "words": words_for(request), **request.effort}


VERBS = Publisher(
    "crossword",
    "data/crossword/rivers.txt",
    _read,
    _wishes,
    (*POOL, *WORD_OPTIONS),
    read_to_play=partial(_read, to_play=True),
).verbs()
