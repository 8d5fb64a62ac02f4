"""`print` and `page`."""

from collections.abc import Iterator
from typing import Any

from fastpuzzle._verbs import Answer, Request
from fastpuzzle._verbs.publishing import publishing_verbs
from fastpuzzle.crossword import text
from fastpuzzle.crossword.publishing import checked
from fastpuzzle.errors import PuzzleError
from fastpuzzle.words.options import WORD_OPTIONS, words_for


def _read(request: Request) -> Iterator[Any]:
    for source in text.one_grid_each(request.puzzle):
        try:
            yield checked(text.load(source), source.name, request.timeout)
        except PuzzleError as error:
            yield Answer.error(*str(error).partition(": ")[::2])


def _wishes(request: Request) -> dict[str, Any]:
    return {"words": words_for(request)}


VERBS = publishing_verbs("crossword", "data/crossword/rivers.txt", _read, _wishes, WORD_OPTIONS)
