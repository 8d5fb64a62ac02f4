"""Object code on disk, named after everything that went into it."""

import contextlib
import functools
import hashlib
import os
import re
import stat
import sys
import time
from collections.abc import Iterator
from pathlib import Path

PREBUILT = Path(__file__).with_name("prebuilt")  # only a release wheel has this folder
IMPORTED = re.compile(rb"\nfrom (fastpuzzle[\w.]*) import (\([^)]*|.*)")
NAME = re.compile(rb"\w+")
CHECKSUM_BYTES = 32
OBJECT_FORMATS = b"\x7fELF", b"\xcf\xfa\xed\xfe"  # Mach-O on macOS, and ELF everywhere else
LONGEST_WAIT = 60  # seconds, for a process that holds a lock and may have been suspended


def folder() -> Path:
    if chosen := os.environ.get("FASTPUZZLE_CACHE"):
        return Path(chosen)
    base = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA")
    return Path(base or os.path.expanduser("~/.cache"), "fastpuzzle")


def name_for(module: str, target: str, checked: bool) -> str:
    """The file name for an imported kernel module. Code from any version of numba will do."""
    key = hashlib.sha256(_compiler_digest() + bytes(checked))
    for source in _sources(module, {}).values():
        key.update(source)
    return f"{module}-{target}-{key.hexdigest()[:20]}.o"


@functools.cache
def _compiler_digest() -> bytes:
    files = sorted(Path(__file__).with_name("compiler").glob("*.py"), key=str)
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).digest()


def source_size(module: str) -> int:
    """A measure of how long a module takes to compile."""
    return sum(map(len, _sources(module, {}).values()))


def _sources(module: str, found: dict[str, bytes]) -> dict[str, bytes]:
    """The text of a module, and of each module of the package that it imports from."""
    file = getattr(sys.modules.get(module), "__file__", None)
    if file and module not in found:
        found[module], imported = _text_and_imports(file)
        for child in imported:
            if not hasattr(sys.modules.get(child), "__path__"):
                _sources(child, found)
    return found


@functools.cache
def _text_and_imports(file: str) -> tuple[bytes, list[str]]:
    """Each imported name may be a module."""
    with open(file, "rb") as source:
        text = source.read()
    return text, [
        (parent + b"." + name).decode().rstrip(".")
        for parent, names in IMPORTED.findall(b"\n" + text)
        for name in (b"", *NAME.findall(names))
    ]


def find(name: str) -> bytes | None:
    return read(PREBUILT / name) or read(folder() / name)


def read(path: Path) -> bytes | None:
    """The code, unless it is missing, damaged, or could have been planted by another user."""
    try:
        with path.open("rb") as file:
            if path.parent == PREBUILT or _trusted(os.fstat(file.fileno()), path.parent.stat()):
                return unseal(path.name, file.read())
    except OSError:
        pass
    return None


def write(path: Path, code: bytes) -> None:
    """Keep the code if the folder allows."""
    draft = path.with_suffix(f".{os.urandom(8).hex()}.tmp")
    try:
        _make_folder(path)
        draft.write_bytes(seal(path.name, code))
        draft.chmod(0o644)
        draft.replace(path)
    except OSError:
        with contextlib.suppress(OSError):
            draft.unlink()


def seal(name: str, code: bytes) -> bytes:
    return hashlib.sha256(name.encode() + code).digest() + code


def unseal(name: str, sealed: bytes) -> bytes | None:
    """LLVM would crash on anything but an object file."""
    code = sealed[CHECKSUM_BYTES:]
    return code if code.startswith(OBJECT_FORMATS) and sealed == seal(name, code) else None


@contextlib.contextmanager
def turn_to_write(path: Path) -> Iterator[None]:
    """Wait for a process that is compiling the same file. Without locks, both compile it."""
    lock = path.with_suffix(".lock")
    with contextlib.ExitStack() as held:
        with contextlib.suppress(OSError, ImportError):
            import fcntl

            _make_folder(path)
            file, end = held.enter_context(lock.open("ab")), time.monotonic() + LONGEST_WAIT
            while time.monotonic() < end:
                with contextlib.suppress(BlockingIOError):
                    fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                    break
                time.sleep(0.02)
        try:
            yield
        finally:
            unlock(path)


def unlock(path: Path) -> None:
    with contextlib.suppress(OSError):
        path.with_suffix(".lock").unlink()


def _make_folder(path: Path) -> None:
    """A folder that the user chose may be shared."""
    path.parent.mkdir(0o755 if os.environ.get("FASTPUZZLE_CACHE") else 0o700, True, True)


def _trusted(file: os.stat_result, parent: os.stat_result) -> bool:
    if sys.platform == "win32":
        return True
    shared = stat.S_IWGRP | stat.S_IWOTH
    if file.st_mode & shared:
        return False
    return file.st_uid in (0, os.getuid()) or not parent.st_mode & shared
