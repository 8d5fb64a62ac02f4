"""Object code on disk, named after everything that went into it."""

import contextlib
import hashlib
import importlib.util
import os
import re
import stat
import sys
from pathlib import Path

import llvmlite

IMPORTED = re.compile(rb"^from (fastpuzzle[\w.]*) import (\([^)]*|.*)", re.MULTILINE)
CHECKSUM_BYTES = 32


def folder() -> Path:
    if chosen := os.environ.get("FASTPUZZLE_CACHE"):
        return Path(chosen)
    base = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA")
    return Path(base or os.path.expanduser("~/.cache"), "fastpuzzle")


def path_for(module: str, *settings: str) -> Path:
    """Where the code of an imported kernel module belongs."""
    compiler = sorted((Path(__file__).parent / "compiler").glob("*.py"))
    numba = importlib.util.find_spec("numba")  # importing it would take longer than the job
    assert numba and numba.origin
    key = hashlib.sha256(repr((settings, llvmlite.__version__, sys.platform)).encode())
    for file in (Path(numba.origin).with_name("_version.py"), *compiler):
        key.update(file.read_bytes())
    for source in _sources(module, {}).values():
        key.update(source)
    return folder() / f"{module}-{key.hexdigest()[:24]}.o"


def _sources(module: str, found: dict[str, bytes]) -> dict[str, bytes]:
    """The text of a module, and of each module of the package that it imports from."""
    file = getattr(sys.modules.get(module), "__file__", None)
    if file and module not in found:
        found[module] = Path(file).read_bytes()
        for parent, names in IMPORTED.findall(found[module]):
            for name in (b"", *re.findall(rb"\w+", names)):
                child = (parent + b"." + name).decode().rstrip(".")
                if not hasattr(sys.modules.get(child), "__path__"):
                    _sources(child, found)
    return found


def read(path: Path) -> bytes | None:
    """The code, unless it is missing, damaged, or could have been planted by another user."""
    try:
        with path.open("rb") as file:
            if not _trusted(os.fstat(file.fileno()), path.parent.stat()):
                return None
            checksum, code = file.read(CHECKSUM_BYTES), file.read()
    except OSError:
        return None
    return code if checksum == _checksum(path, code) else None


def write(path: Path, code: bytes) -> None:
    """Keep the code if the folder allows. A folder that the user chose may be shared."""
    draft = path.with_suffix(f".{os.urandom(8).hex()}.tmp")
    try:
        path.parent.mkdir(0o755 if os.environ.get("FASTPUZZLE_CACHE") else 0o700, True, True)
        draft.write_bytes(_checksum(path, code) + code)
        draft.chmod(0o644)
        draft.replace(path)
    except OSError:
        with contextlib.suppress(OSError):
            draft.unlink()


def _checksum(path: Path, code: bytes) -> bytes:
    return hashlib.sha256(path.name.encode() + code).digest()


def _trusted(file: os.stat_result, parent: os.stat_result) -> bool:
    if sys.platform == "win32":
        return True
    shared = stat.S_IWGRP | stat.S_IWOTH
    if file.st_mode & shared:
        return False
    return file.st_uid in (0, os.getuid()) or not parent.st_mode & shared
