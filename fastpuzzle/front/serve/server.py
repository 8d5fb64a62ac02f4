"""The loop: take all the lines that are waiting, and answer them in order."""

from collections.abc import Iterator, Sequence
from typing import IO, Any

from fastpuzzle.front.serve import protocol, waiting
from fastpuzzle.front.serve.methods import Methods
from fastpuzzle.front.serve.protocol import LONGEST_REQUEST, Call, Entry

PIECE_BYTES = 1 << 16  # what a pipe holds; a larger buffer would be mapped afresh for each read
BATCH_PART = 4096  # requests of a batch that are answered at a time


def serve(methods: Methods, requests: Any, responses: IO[bytes]) -> None:
    """Until the requests end."""
    server = _Server(methods, responses)
    for lines in _waiting_lines(requests):
        server.answer([*map(protocol.message_of, lines)])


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


class _Server:
    def __init__(self, methods: Methods, stream: IO[bytes]) -> None:
        self._methods, self._stream = methods, stream
        self._unsent: list[bytes] = []

    def answer(self, messages: Sequence[Entry | list[Any]]) -> None:
        known = waiting.results(self._methods, messages)
        for at, message in enumerate(messages):
            if type(message) is list:
                self._answer_batch(message)
            elif message:
                self._add(message, known.get(at))  # type: ignore[arg-type]
                self._unsent.append(b"\n")
        self._send()

    def _answer_batch(self, items: list[Any]) -> None:
        """The response is sent as it grows, since all of it may not fit in memory."""
        before = b"["
        for first in range(0, len(items), BATCH_PART):
            entries = [*map(protocol.entry_of, items[first : first + BATCH_PART])]
            known = waiting.results(self._methods, entries)
            for at, entry in enumerate(entries):
                if entry:
                    self._unsent.append(before)
                    self._add(entry, known.get(at))
                    before = b","
            self._send()
        if before == b",":
            self._unsent.append(b"]\n")

    def _add(self, entry: Call | bytes, result: bytes | None) -> None:
        if isinstance(entry, bytes):
            self._unsent.append(entry)
        elif result:
            self._unsent.append(protocol.success(entry.id, result))
        else:
            self._send()  # this call may take a while, and earlier answers must not wait for it
            self._unsent.append(self._methods.response(entry))

    def _send(self) -> None:
        if self._unsent:
            self._stream.write(b"".join(self._unsent))
            self._stream.flush()
            self._unsent.clear()
