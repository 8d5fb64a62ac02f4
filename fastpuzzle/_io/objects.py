"""JSON objects as records: one a line, as `--json` prints them, or a document of them."""

import itertools
import json
import re
from collections.abc import Iterator
from typing import Any

from fastpuzzle._io.files import Source
from fastpuzzle.errors import PuzzleError

LARGEST_DOCUMENT = 1 << 28
_BETWEEN = re.compile(r"[\s,\[\]]*")
_REMARK = re.compile(r"\s*($|#|//|```)")

Numbered = list[
    tuple[int, dict[str, Any] | None]
]  # each line's number, and its object if it is one


def has_objects(block: bytes) -> bool:
    """Whether a text that starts with this block is JSON."""
    return re.match(rb"(?:\s*(?:#|//|```).*\n)*+\s*(\[\s*)?\{", block) is not None


def objects(
    source: Source, first: bytes, rest: Iterator[bytes | None]
) -> Iterator[Numbered | None]:
    """The objects of each block of a source, with a `None` wherever the next would have to wait."""
    blocks, line = itertools.chain([first], rest), 1
    if re.match(rb"\s*(\[|\{[ \t]*\n)", first):
        data = bytearray()
        for piece in filter(None, blocks):
            data += piece
            if len(data) > LARGEST_DOCUMENT:
                raise PuzzleError(f"{source.name}: too large; write one JSON object a line")
        yield list(_in_document(source.name, source.decode(bytes(data))))
        return
    for block in blocks:
        lines = source.decode(block, line).split("\n")[:-1] if block else []
        found = [
            (at, _object(text)) for at, text in enumerate(lines, line) if not _REMARK.match(text)
        ]
        yield None if block is None else found
        line += len(lines)


def _object(line: str) -> dict[str, Any] | None:
    try:
        value = json.loads(line.rstrip(" \t,"))
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, dict) else None


def _in_document(name: str, text: str) -> Iterator[tuple[int, dict[str, Any] | None]]:
    decode, line, start, end = json.JSONDecoder().raw_decode, 1, 0, 0
    while (at := _BETWEEN.match(text, end).end()) < len(text):  # type: ignore[union-attr]
        line, start = line + text.count("\n", start, at), at
        try:
            value, end = decode(text, at)
        except (ValueError, RecursionError):
            raise PuzzleError(f"{name}:{line}: damaged JSON") from None
        yield line, value if isinstance(value, dict) else None
