"""Where input comes from and output goes: files, `.gz` files, pipes and strings."""

import codecs
import contextlib
import io
import os
import select
import stat
import sys
import zlib
from collections.abc import Iterable, Iterator
from typing import IO, Any

from fastpuzzle.errors import PuzzleError, excerpt

FilePath = str | os.PathLike[str]

PIECE_BYTES = 1 << 20
LONGEST_LINE = 1 << 20


class Source:
    """One input, and the name that messages call it by. Every failure is a `PuzzleError`."""

    patience = 0.0  # seconds of silence before a read counts as one that has to wait

    def __init__(self, name: str, path: str | None = None, data: bytes | None = None) -> None:
        self.name, self.path, self._data = name, path, data

    @classmethod
    def file(cls, path: FilePath) -> "Source":
        if not isinstance(path, str | os.PathLike):
            raise PuzzleError(f"expected the path of a file, not {excerpt(path)}")
        return cls(os.fspath(path), path=os.fspath(path))

    @classmethod
    def stdin(cls) -> "Source":
        return cls("<stdin>")

    @classmethod
    def string(cls, text: str, name: str = "<text>") -> "Source":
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
                while piece := read(PIECE_BYTES):
                    yield piece
                    if live and not _is_ready(stream, self.patience):
                        yield None
        except (OSError, EOFError, ValueError, zlib.error) as error:
            raise PuzzleError(f"{self.name}: {getattr(error, 'strerror', 0) or error}") from None

    def read(self, limit: int) -> bytes:
        """All the bytes, if there are no more than `limit`."""
        parts, size = [], 0
        for piece in filter(None, self.pieces()):
            parts.append(piece)
            size += len(piece)
            if size > limit:
                raise PuzzleError(f"{self.name}: larger than the limit of {limit:,} bytes")
        return b"".join(parts)

    def text(self, limit: int) -> str:
        """All the text, with `\\n` for every line end."""
        return self.decode(_unix_line_ends(self.read(limit).removeprefix(codecs.BOM_UTF8)))

    def decode(self, data: bytes, first_line: int = 1) -> str:
        try:
            return data.decode()
        except UnicodeDecodeError as error:
            line = first_line + data.count(b"\n", 0, error.start)
            raise PuzzleError(f"{self.name}:{line}: not UTF-8 text; save it as UTF-8") from None

    def blocks(self, pieces: Iterable[bytes | None] | None = None) -> Iterator[bytes | None]:
        """The pieces cut into whole lines that each end in `\\n`, without a byte-order mark."""
        rest, mark, after_return = b"", codecs.BOM_UTF8, False
        for piece in self.pieces() if pieces is None else pieces:
            if piece is None:
                yield None
                continue
            data = rest + _unix_line_ends(piece.removeprefix(b"\n") if after_return else piece)
            after_return, end = piece.endswith(b"\r"), data.rfind(b"\n") + 1
            rest = data[end:]
            if end:
                yield data[:end].removeprefix(mark)
                mark = b""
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


def _unix_line_ends(data: bytes) -> bytes:
    if b"\r" not in data:
        return data
    import numpy as np  # `bytes.replace` takes longer over pairs than the solver over the puzzles

    codes = np.frombuffer(data, np.uint8)
    if ((codes[:-1] == ord("\r")) > (codes[1:] == ord("\n"))).any():
        return data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return data.replace(b"\r", b"") + b"\n" * data.endswith(b"\r")


def _is_live(stream: IO[bytes]) -> bool:
    """Whether this is a pipe or a terminal, whose writer may be waiting for our answer."""
    try:
        return not stat.S_ISREG(os.fstat(stream.fileno()).st_mode)
    except io.UnsupportedOperation:
        return False


def _is_ready(stream: IO[bytes], seconds: float) -> bool:
    return sys.platform != "win32" and bool(select.select([stream], [], [], seconds)[0])


@contextlib.contextmanager
def replacing(path: FilePath) -> Iterator[IO[bytes]]:
    """A stream that takes the place of the file only once it is whole."""
    if os.path.exists(path) and not os.path.isfile(path):  # a device or a pipe
        with open(path, "wb") as device:
            yield device
        return
    real = os.path.realpath(path)
    draft = os.path.join(os.path.dirname(real), f".fastpuzzle-{os.urandom(8).hex()}.tmp")
    try:
        with open(draft, "xb") as file:
            if os.path.exists(real):
                os.chmod(draft, stat.S_IMODE(os.stat(real).st_mode))
            with _packed(file, real) as stream:
                yield stream
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, real)
    except OSError as error:
        if error.filename == draft:
            error.filename = os.fspath(path)
        raise
    finally:
        with contextlib.suppress(OSError):
            os.unlink(draft)


def _packed(file: IO[bytes], name: str) -> contextlib.AbstractContextManager[Any]:
    if not name.lower().endswith(".gz"):
        return contextlib.nullcontext(file)
    import gzip

    return gzip.GzipFile("", "wb", 6, file, mtime=0)
