"""Where output goes: a file that is replaced only by a whole result, and is what its name says."""

import contextlib
import errno
import os
import stat
from collections.abc import Iterator, Sequence
from typing import IO, Any

from fastpuzzle.errors import PuzzleError

# The endings that promise a format. Any other, or none, may hold whatever the user asks for.
SYNONYMS = {"jsonl": "json", "ndjson": "json", "htm": "html", "pq": "parquet"}
TABLES = "json csv tsv npy npz parquet arrow feather h5 pkl pickle db sqlite xml yaml yml toml"
DOCUMENTS = "pdf html eps ps tex rtf doc docx odt xls xlsx ods ppt pptx epub"
PICTURES = "svg svgz png jpg jpeg gif webp bmp tif tiff avif heic"
ARCHIVES = "zip tar tgz bz2 xz zst lz4 br 7z rar"
CROSSWORDS = "puz ipuz jpz xd ccw cfp"
ENDINGS = frozenset(f"{TABLES} {DOCUMENTS} {PICTURES} {ARCHIVES} {CROSSWORDS}".split())
BINARY = frozenset({"npy", "parquet", "pdf", "puz"})


def format_for(path: "str | os.PathLike[str]", asked: str | None, formats: Sequence[str]) -> str:
    """The format to write a file in: the one asked for, its ending's, or the first of `formats`."""
    ending = os.path.splitext(os.fspath(path).lower().removesuffix(".gz"))[1][1:]
    promised = SYNONYMS.get(ending, ending)
    if promised not in ENDINGS:
        format = asked or formats[0]
        if ending == "txt" and format in BINARY:
            raise PuzzleError(f"{path} cannot hold {format}; name it .{format}")
        return format
    if promised not in formats:
        known = ", ".join("." + name.replace("text", "txt") for name in formats if name != "grid")
        raise PuzzleError(f"{path}: these results cannot be written as .{ending}, only as {known}")
    if asked not in (None, promised):
        raise PuzzleError(f"{path} would hold {asked}, but its ending says {promised}")
    return promised


@contextlib.contextmanager
def replacing(path: "str | os.PathLike[str]") -> Iterator[IO[bytes]]:
    """A stream that takes the place of the file only once it is whole."""
    if _is_a_stream(path):
        with open(path, "ab") as device, _packed(device, os.fspath(path)) as stream:
            yield stream
        return
    if os.fspath(path).endswith(("/", os.sep)):
        raise IsADirectoryError(errno.EISDIR, "this names a folder, not a file", os.fspath(path))
    real = os.path.realpath(path)
    if os.path.exists(real) and not os.access(real, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), os.fspath(path))
    draft = os.path.join(os.path.dirname(real), f".fastpuzzle-{os.urandom(8).hex()}.tmp")
    try:
        with open(draft, "xb") as file:
            if os.path.exists(real):
                os.chmod(draft, stat.S_IMODE(os.stat(real).st_mode))
            with _packed(file, os.fspath(path)) as stream:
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


def is_same_file(path: "str | os.PathLike[str] | int", other: str | int) -> bool:
    """Whether two paths or file descriptors are one regular file."""
    try:
        first, second = os.stat(path), os.stat(other)
    except (OSError, ValueError):
        return False
    return stat.S_ISREG(first.st_mode) and os.path.samestat(first, second)


def _is_a_stream(path: "str | os.PathLike[str]") -> bool:
    """A device, a pipe, or a file that the shell has opened for us, such as `/dev/stdout`."""
    if not os.path.isfile(path):
        return os.path.exists(path)
    folder = os.path.realpath(os.path.dirname(path))
    by_number = folder in ("/dev/fd", f"/proc/{os.getpid()}/fd")
    return by_number or is_same_file(path, 1) or is_same_file(path, 2)


def _packed(file: IO[bytes], name: str) -> contextlib.AbstractContextManager[Any]:
    if not name.lower().endswith(".gz"):
        return contextlib.nullcontext(file)
    import gzip

    return gzip.GzipFile("", "wb", 6, file, mtime=0)
