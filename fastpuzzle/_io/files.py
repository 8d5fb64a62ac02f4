"""Where input comes from: files, `.gz` files, pipes and strings."""

import codecs
import contextlib
import io
import os
import re
import select
import stat
import sys
import time
import zlib
from collections.abc import Iterable, Iterator
from typing import IO, Any

from fastpuzzle._run.deadline import stop_if_abandoned
from fastpuzzle.errors import PuzzleError, excerpt

FilePath = str | os.PathLike[str]

PIECE_BYTES = 1 << 20
CACHED_BYTES = 1 << 16  # what numpy can work on without leaving the cache
LONGEST_LINE = 1 << 20
NOT_UTF8 = "not UTF-8 text; name its encoding, such as --encoding latin-1 or --encoding utf-16"
# How PDF, PNG, JPEG, GIF, RTF, Office, Parquet, numpy, SQLite and packed files start.
NOT_TEXT = (
    rb"%PDF|\x89PNG|\xff\xd8\xff|GIF8|\{\\rtf|\xd0\xcf\x11\xe0|PK\x03\x04|\x1f\x8b"
    rb"|PAR1\x15|\x93NUMPY|SQLite format|BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|7z\xbc\xaf"
)


class Source:
    """One input, and the name that messages call it by. Every failure is a `PuzzleError`."""

    piece_bytes = PIECE_BYTES
    patience = 0.0  # seconds of silence before a read counts as one that has to wait

    def __init__(
        self,
        name: str,
        path: str | None = None,
        data: bytes | None = None,
        encoding: str | None = None,
    ) -> None:
        self.name, self.path, self._data = name, path, data
        self.encoding = None if encoding is None else _text_encoding(encoding)

    @classmethod
    def file(cls, path: "FilePath | Source", encoding: str | None = None) -> "Source":
        if isinstance(path, Source):
            return path
        if not isinstance(path, str | os.PathLike):
            raise PuzzleError(f"expected the path of a file, not {excerpt(path)}")
        return cls(os.fspath(path), path=os.fspath(path), encoding=encoding)

    @classmethod
    def stdin(cls, encoding: str | None = None) -> "Source":
        return cls("<stdin>", encoding=encoding)

    @classmethod
    def string(cls, text: str, name: str = "<text>") -> "Source":
        if not isinstance(text, str):
            raise PuzzleError(f"expected text, not {excerpt(text)}")
        return cls(name, data=text.encode(errors="surrogatepass"))

    def _open(self) -> contextlib.AbstractContextManager[Any]:
        if self._data is not None:
            return io.BytesIO(self._data)
        if self.path is None:
            return contextlib.nullcontext(sys.stdin.buffer if sys.stdin else io.BytesIO())
        if self.path.lower().endswith(".gz"):
            import gzip

            return gzip.open(self.path)
        return open(self.path, "rb")

    def pieces(self) -> Iterator[bytes | None]:
        """The bytes as they arrive, with a `None` wherever the next read would have to wait."""
        try:
            with self._open() as stream:
                live = _is_live(stream)
                read = stream.read1 if live else stream.read
                while piece := read(self.piece_bytes):
                    stop_if_abandoned()  # reading counts toward the time of a request
                    yield piece
                    if live and not _is_ready(stream, self.patience):
                        yield None
        except (OSError, EOFError, ValueError, zlib.error) as error:
            raise PuzzleError(f"{self.name}: {getattr(error, 'strerror', 0) or error}") from None

    def read(self, limit: int, pieces: Iterable[bytes | None] | None = None) -> bytes:
        """All the bytes, if there are no more than `limit`. `pieces` stands in for its own."""
        parts, size = [], 0
        for piece in filter(None, self.pieces() if pieces is None else pieces):
            parts.append(piece)
            size += len(piece)
            if size > limit:
                raise PuzzleError(f"{self.name}: larger than the limit of {limit:,} bytes")
        return b"".join(parts)

    def text(self, limit: int) -> str:
        """All the text, with `\\n` for every line end."""
        return self.text_of(self.read(limit))

    def text_of(self, data: bytes) -> str:
        """The same, for bytes that `read` gave."""
        data = b"".join(filter(None, self.as_utf8([data])))
        return self.decode(_unix_line_ends(data.removeprefix(codecs.BOM_UTF8)))

    def as_utf8(self, pieces: Iterable[bytes | None]) -> Iterator[bytes | None]:
        """Pieces of text in this source's encoding, as UTF-8."""
        if self.encoding is None:
            yield from pieces
            return
        decode = codecs.getincrementaldecoder(self.encoding)().decode
        try:
            texts = (piece and decode(piece).encode() for piece in pieces)
            yield from (text for text in texts if text != b"")
            yield from filter(None, [decode(b"", True).encode()])
        except UnicodeError:
            raise PuzzleError(f"{self.name}: not {self.encoding} text") from None

    def decode(self, data: bytes, first_line: int = 1) -> str:
        """A part of what `blocks` or `as_utf8` gave."""
        try:
            return data.decode()
        except UnicodeDecodeError as error:
            if first_line == 1 and re.match(NOT_TEXT, data):
                raise PuzzleError(f"{self.name}: not in a format that this verb reads") from None
            line = first_line + data.count(b"\n", 0, error.start)
            raise PuzzleError(f"{self.name}:{line}: {NOT_UTF8}") from None

    def blocks(self, pieces: Iterable[bytes | None] | None = None) -> Iterator[bytes | None]:
        """Whole lines of UTF-8 that each end in `\\n`, without a byte-order mark.

        `pieces` stands in for the source's own, and must have been through `as_utf8`.
        """
        rest, mark, after_return = b"", codecs.BOM_UTF8, False
        for piece in self.as_utf8(self.pieces()) if pieces is None else pieces:
            if piece is None:
                yield None
                continue
            data = _unix_line_ends(piece.removeprefix(b"\n") if after_return else piece)
            after_return, end = piece.endswith(b"\r"), data.rfind(b"\n") + 1
            if end:
                yield b"".join([rest, memoryview(data)[:end]]).removeprefix(mark)
                rest = mark = b""
            rest += data[end:]
            if len(rest) > LONGEST_LINE:
                raise PuzzleError(f"{self.name}: a line is over {LONGEST_LINE:,} bytes long")
        if rest:
            yield rest.removeprefix(mark) + b"\n"

    def lines(self) -> Iterator[tuple[int, str] | None]:
        """Each line with its number, and a `None` wherever the next would have to wait."""
        number = 1
        for block in self.blocks():
            if block is None:
                yield None
            else:
                lines = self.decode(block, number).split("\n")[:-1]
                yield from enumerate(lines, number)
                number += len(lines)


def is_a_file_name(text: str) -> bool:
    """For a text that was given where a puzzle or a word belongs."""
    return "\n" not in text and re.search(r"(?i)\w\.(txt|csv|json|i?puz|jpz)$", text) is not None


def _text_encoding(name: str) -> str:
    try:
        "a".encode(name)
    except (LookupError, TypeError, ValueError):
        raise PuzzleError(f"there is no text encoding named {excerpt(name)}") from None
    return name


def _unix_line_ends(data: bytes) -> bytes:
    if b"\r" not in data:
        return data
    import numpy as np  # `bytes.replace` takes longer over pairs than the solver over the puzzles

    codes = np.frombuffer(data, np.uint8)
    parts = (codes[at : at + CACHED_BYTES + 1] for at in range(0, len(codes), CACHED_BYTES))
    if any(((part[:-1] == ord("\r")) > (part[1:] == ord("\n"))).any() for part in parts):
        return data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return data.replace(b"\r", b"") + b"\n" * data.endswith(b"\r")


def _is_live(stream: IO[bytes]) -> bool:
    """Whether this is a pipe or a terminal, whose writer may be waiting for our answer."""
    try:
        return not stat.S_ISREG(os.fstat(stream.fileno()).st_mode)
    except io.UnsupportedOperation:
        return False


def _is_ready(stream: IO[bytes], seconds: float) -> bool:
    """Whether a read would return within so many seconds."""
    if sys.platform == "win32":  # whose `select` takes only sockets
        import _winapi
        import msvcrt

        end = time.monotonic() + seconds
        try:
            while not _winapi.PeekNamedPipe(msvcrt.get_osfhandle(stream.fileno()))[0]:
                if time.monotonic() >= end:
                    return False
                time.sleep(0.001)
        except OSError as error:  # the pipe has ended, or this is a console
            return isinstance(error, BrokenPipeError)
        return True
    return bool(select.select([stream], [], [], seconds)[0])
