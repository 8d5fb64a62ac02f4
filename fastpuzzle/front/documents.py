"""Answers as one document: a sheet of pictures, or a file that the verb has made whole."""

from collections.abc import Iterable
from typing import IO

from fastpuzzle._verbs import Answer, Request, Status
from fastpuzzle.errors import PuzzleError
from fastpuzzle.front.streams import say

MOST_PICTURES = 10_000


def write(answers: Iterable[Answer], request: Request, stream: IO[bytes]) -> bool:
    """Returns whether anything was written. What cannot be drawn is told on stderr."""
    drawn, most = [], MOST_PICTURES if request.format == "svg" else 1
    for number, answer in enumerate(answers, 1):
        if answer.drawn:
            drawn.append(answer.rendered(request.format))
        elif answer.document is not None:
            drawn.append(answer.document)
        elif answer.picture:
            scene = answer.picture()
            drawn.append((scene if isinstance(scene, str) else scene.svg()).encode() + b"\n")
        elif answer.status != Status.ERROR:
            say(f"result {number}: {answer.text!s}")
        if len(drawn) > most:
            raise PuzzleError(f"too many results for one {request.format} file: it holds {most:,}")
    if len(drawn) > 1:
        from fastpuzzle.render._svg import sheet

        drawn = [sheet([picture.decode().rstrip() for picture in drawn]).encode() + b"\n"]
    stream.writelines(drawn)
    return bool(drawn)
