"""From a verb's answers to stdout or a file, stderr, and an exit status."""

import contextlib
import sys
from collections.abc import Generator, Iterable
from typing import IO

from fastpuzzle._io.files import replacing
from fastpuzzle._verbs import Answer, Block, Request, Status, Verb
from fastpuzzle.errors import PuzzleError
from fastpuzzle.front.progress import Progress

EXIT_STATUS = {Status.OK: 0, Status.FAILED: 1, Status.ERROR: 2, Status.TIMEOUT: 3}
DOCUMENTS = {"svg", "html", "puz", "ipuz"}  # formats in which a line of text would be damage
MOST_PICTURES = 10_000


def answers(verb: Verb, request: Request) -> Generator[Answer | Block, None, None]:
    try:
        yield from verb.run(request)
    except TimeoutError:
        yield Answer.timeout()


def deliver(verb: Verb, request: Request) -> int:
    """Run the verb, and return the exit status."""
    results = answers(verb, request)
    with Progress(request.typed) as progress, contextlib.closing(results):
        if request.format in DOCUMENTS:
            return EXIT_STATUS[_write_document(results, request, progress)]
        return EXIT_STATUS[_write_records(results, request, progress)]


def _destination(request: Request) -> contextlib.AbstractContextManager[IO[bytes]]:
    if request.output:
        return replacing(request.output)
    return contextlib.nullcontext(sys.stdout.buffer)


def _write_records(
    results: Iterable[Answer | Block], request: Request, progress: Progress
) -> Status:
    worst = Status.OK
    with _destination(request) as stream:
        for result in results:
            if isinstance(result, Answer):
                result = result.block(request.format)
            worst = max(worst, result.status)
            with progress.after(result.records):
                stream.write(result.output)
                if not request.output:
                    stream.flush()
                if result.messages:
                    print(*result.messages, sep="\n", file=sys.stderr)
    return worst


def _write_document(
    results: Iterable[Answer | Block], request: Request, progress: Progress
) -> Status:
    """What cannot be drawn is told on stderr. With nothing drawn, no file is touched."""
    worst, drawn = Status.OK, []
    for number, result in enumerate(results, 1):
        assert isinstance(result, Answer)
        worst = max(worst, result.status)
        with progress.after(1):
            if result.drawn:
                drawn.append(result)
            elif result.status != Status.ERROR:
                print(f"result {number}: {result.text!s}", file=sys.stderr)
            if result.message:
                print(result.message, file=sys.stderr)
        most = MOST_PICTURES if request.format == "svg" else 1
        if len(drawn) > most:
            raise PuzzleError(f"too many results for one {request.format} file: it holds {most:,}")
    if drawn:
        document = drawn[0]
        if request.format == "svg":
            from fastpuzzle.render._svg import sheet

            document = document._replace(text=sheet([str(answer.text) for answer in drawn]))
        with _destination(request) as stream, progress.after(0):
            stream.write(document.rendered(request.format))
            stream.flush()
    return worst
