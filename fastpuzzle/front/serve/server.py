"""The loop: take all the lines that are waiting, and answer them in order."""

import itertools
from collections.abc import Iterator
from typing import IO, Any

from fastpuzzle.front.serve import protocol, waiting
from fastpuzzle.front.serve.methods import Methods
from fastpuzzle.front.serve.protocol import LONGEST_REQUEST

PIECE_BYTES = 1 << 16  # what a pipe holds; a larger buffer would be mapped afresh for each read


def serve(methods: Methods, requests: Any, responses: IO[bytes]) -> None:
    """Until the requests end."""
    for lines in _waiting_lines(requests):
        for output in _output(methods, [*map(protocol.message_of, lines)]):
            responses.write(output)
            responses.flush()


def _output(methods: Methods, messages: list[Any]) -> Iterator[bytes]:
    """The response to a batch is sent as it grows, since all of it may not fit in memory."""
    for kind, run in itertools.groupby(messages, type):
        if kind is not list:
            yield from (b"\n".join(some) + b"\n" for some in waiting.responses(methods, [*run]))
            continue
        for batch in run:
            before = b"["
            for some in waiting.batch_responses(methods, batch):
                yield before + b",".join(some)
                before = b","
            if before == b",":
                yield b"]\n"


def _waiting_lines(stream: Any) -> Iterator[list[bytes]]:
    """Of a line that is too long, just enough is kept to show that it is."""
    start = bytearray()
    while piece := stream.read1(PIECE_BYTES):
        *lines, rest = piece.split(b"\n")
        if lines:
            if start:
                lines[0] = bytes(start + lines[0])
                start.clear()
            yield lines
        if len(start) <= LONGEST_REQUEST:
            start += rest
    if start:
        yield [bytes(start)]
