"""Answers as one document: a booklet, a sheet of pictures, or a file that the verb has made."""

import itertools
from collections.abc import Iterable, Iterator
from typing import IO, TYPE_CHECKING, Any

from fastpuzzle._verbs import Answer, Request
from fastpuzzle._verbs.publishing import BOOKLET, MOST_PICTURES, booklet, given
from fastpuzzle.errors import PuzzleError
from fastpuzzle.front.streams import say

if TYPE_CHECKING:
    from fastpuzzle.render.exercise import Exercise


def write(answers: Iterable[Answer], request: Request, stream: IO[bytes]) -> bool:
    """Returns whether anything was written. What cannot be drawn is told on stderr."""
    drawn = _drawable(answers, request.format)
    if (first := next(drawn, None)) is None:
        return False
    if first.document is not None:
        next(drawn, None)  # a second one is refused
        stream.write(first.document)
    elif request.format == "pdf":
        exercises = map(_exercise, itertools.chain([first], drawn))
        stream.write(booklet(exercises, None, **given(request, BOOKLET)))
    else:
        _write_sheet(first, itertools.chain([first], drawn), request, stream)
    return True


def _drawable(answers: Iterable[Answer], format: str) -> Iterator[Answer]:
    most, count = MOST_PICTURES if format in ("svg", "pdf") else 1, 0
    for number, answer in enumerate(answers, 1):
        if answer.picture or answer.exercise or answer.document is not None:
            if (count := count + 1) > most:
                raise PuzzleError(f"too many results for one {format} file: it holds {most:,}")
            yield answer
        elif answer.data.get("status") != "error":
            say(f"result {number}: {answer.text!s}")


def _exercise(answer: Any) -> "Exercise":
    """A plain picture, such as a solution, is printed as it is."""
    from fastpuzzle.render.exercise import Exercise

    return answer.exercise() if answer.exercise else Exercise("", answer.picture())


def _write_sheet(
    first: Answer, answers: Iterable[Any], request: Request, stream: IO[bytes]
) -> None:
    from fastpuzzle.render.svg import write_sheet

    with_keys = getattr(request, "answers", False)
    if first.picture and not with_keys:
        write_sheet((answer.picture() for answer in answers), stream)
    else:
        from fastpuzzle.render.exercise import worksheet

        write_sheet(worksheet(map(_exercise, answers), with_keys), stream)
