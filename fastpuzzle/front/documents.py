"""Answers as one document: a booklet, a sheet of pictures, or a file that the verb has made."""

from collections.abc import Iterable, Iterator
from typing import IO

from fastpuzzle._verbs import Answer, Request
from fastpuzzle._verbs.publishing import BOOKLET, MOST_IN_A_FILE, for_one_file, given
from fastpuzzle.errors import whole_number
from fastpuzzle.front.streams import say
from fastpuzzle.render.exercise import Exercise, worksheet
from fastpuzzle.render.sheet import write_sheet


def write(answers: Iterable[Answer], request: Request, stream: IO[bytes]) -> bool:
    """Returns whether anything was written. What cannot be drawn is told on stderr."""
    format, count = request.format, getattr(request, "count", None) or 1
    if format != "html":  # the verb has not started yet, so this spares its work
        whole_number(f"for one {format} file, count", count, most=MOST_IN_A_FILE.get(format, 1))
    if not (drawn := for_one_file(_drawable(answers), format)):
        return False
    exercises = (a.exercise() if a.exercise else Exercise("", a.picture()) for a in drawn)
    if drawn[0].document is not None:
        stream.write(drawn[0].document)
    elif format == "pdf":
        from fastpuzzle.render.pdf import document

        stream.write(document(exercises, **given(request, BOOKLET)))
    elif drawn[0].exercise:
        write_sheet(worksheet(exercises, request.answers), stream)
    else:
        write_sheet((answer.picture() for answer in drawn), stream)
    return True


def _drawable(answers: Iterable[Answer]) -> Iterator[Answer]:
    for number, answer in enumerate(answers, 1):
        if answer.picture or answer.exercise or answer.document is not None:
            yield answer
        elif answer.data.get("status") != "error":
            say(f"result {number}: {answer.text!s}")
