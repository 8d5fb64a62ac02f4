"""From a verb's results to stdout or a file, stderr, and an exit status."""

import contextlib
import os
from collections.abc import Iterable, Iterator
from typing import IO, Any

from fastpuzzle._io.saving import replacing
from fastpuzzle._verbs import Request, Status, Verb
from fastpuzzle.front import streams
from fastpuzzle.front.progress import Progress

EXIT_STATUS = {Status.OK: 0, Status.FAILED: 1, Status.ERROR: 2, Status.TIMEOUT: 3}
LINE_FORMATS = {"text", "grid", "json", "csv"}
TABLE_FORMATS = {"npy", "parquet"}  # any other format is a document


class _NothingToKeep(Exception):
    """Leaves the output file as it was."""


class _Tally:
    """Passes the results on, and notes how they fared."""

    def __init__(self, progress: Progress) -> None:
        self.progress, self.worst, self.has_result, self.records = progress, Status.OK, False, 0

    def over(self, results: Iterable[Any]) -> Iterator[Any]:
        for result in results:
            outcomes = result.outcomes()
            self.worst = max([self.worst, *(answer.status for answer in outcomes)])
            self.has_result |= any(answer.is_result for answer in outcomes)
            self.records += result.records
            with self.progress.after(result.records):
                yield result
                streams.say(*(answer.message for answer in outcomes if answer.message))


def deliver(verb: Verb, request: Request) -> int:
    """Run the verb, and return the exit status."""
    path, had_file = request.output, os.path.isfile(request.output or "")
    with Progress(request.typed) as progress:
        tally = _Tally(progress)
        try:
            with (
                replacing(path) if path else streams.stdout() as stream,
                contextlib.closing(verb.results(request)) as results,
                contextlib.closing(tally.over(results)) as tallied,  # type: ignore[type-var]
            ):
                written = _write(tallied, verb, request, stream)
                failed = tally.records and not tally.has_result
                if path and (not written or (had_file and failed)):
                    raise _NothingToKeep
        except _NothingToKeep:
            if had_file:
                streams.say(f"{path} is unchanged, since there is no result to put in it")
    return EXIT_STATUS[tally.worst]


def _write(results: Iterator[Any], verb: Verb, request: Request, stream: IO[bytes]) -> bool:
    """Returns whether the stream now holds a file of the format."""
    format = request.format
    columns = verb.columns(request) if callable(verb.columns) else verb.columns
    if format in TABLE_FORMATS:
        from fastpuzzle.front import tables

        if format == "npy":
            return tables.write_npy(results, stream)
        return tables.write_parquet(results, columns, stream)
    if format not in LINE_FORMATS:
        from fastpuzzle.front import documents

        return documents.write((a for result in results for a in result.answers()), request, stream)
    if format == "csv":
        stream.write(",".join(columns).encode() + b"\n")
    for result in results:
        stream.write(result.rendered(format, columns))
        if not request.output:
            stream.flush()
    return True
