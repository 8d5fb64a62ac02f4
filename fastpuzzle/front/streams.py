"""The process's stdout and stderr, either of which may be closed at any time."""

import contextlib
import errno
import io
import os
import sys
from collections.abc import Iterator
from typing import IO, TextIO

from fastpuzzle.errors import PuzzleError


class ReaderLeft(Exception):
    """Whoever read standard output wants no more, as with `| head`."""


def use_utf8() -> None:
    """Windows would write messages to a pipe in its local code page."""
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")


@contextlib.contextmanager
def stdout() -> Iterator[IO[bytes]]:
    if sys.stdout is None:
        raise PuzzleError("standard output is closed; name a file with -o")
    raw = sys.stdout.buffer
    # With PYTHONUNBUFFERED it is a raw file, whose `write` may take only a part.
    stream = open(raw.fileno(), "wb", closefd=False) if isinstance(raw, io.RawIOBase) else raw  # noqa: SIM115
    try:
        yield stream
        stream.flush()
    except OSError as error:
        if error.filename is None:
            _discard(sys.stdout)
        on_windows = sys.platform == "win32" and error.errno == errno.EINVAL
        if isinstance(error, BrokenPipeError) or on_windows:
            raise ReaderLeft from None
        raise


def say(*messages: object) -> None:
    """Write to stderr. Losing that must not cost the results."""
    try:
        if sys.stderr and messages:
            print(*messages, sep="\n", file=sys.stderr, flush=True)
    except OSError:
        _discard(sys.stderr)


def _discard(stream: TextIO) -> None:
    """Python flushes the stream as it exits, and would report the same failure again."""
    with contextlib.suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
