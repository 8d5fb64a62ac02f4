"""OpenSudoku's XML: a `<game data="...">` for each puzzle."""

from collections.abc import Iterable, Iterator
from typing import Any
from xml.parsers import expat

from fastpuzzle._io.files import LONGEST_LINE, Source
from fastpuzzle.errors import PuzzleError, excerpt
from fastpuzzle.sudoku.text.notation import Found, Notation, Record

DEEPEST, LONGEST_TAG = 100, 4 * LONGEST_LINE


def read(source: Source, pieces: Iterable[bytes | None], notation: Notation) -> Iterator[Found]:
    parser = expat.ParserCreate("utf-8" if source.encoding else None)
    records: list[Record] = []
    path: list[str] = []

    def refuse(cause: str) -> None:
        raise PuzzleError(f"{source.name}:{parser.CurrentLineNumber}: {cause}")

    def start(name: str, attributes: dict[str, Any]) -> None:
        path.append(name)
        if len(path) > DEEPEST:
            refuse(f"XML that is nested over {DEEPEST} deep is not read")
        if path[0] != "opensudoku":
            refuse(f"XML with {excerpt(name)} is not read; of XML formats, only OpenSudoku's is")
        if name == "game":
            records.append(notation.record(parser.CurrentLineNumber, _cells(attributes)))

    parser.StartElementHandler, parser.EndElementHandler = start, lambda _: path.pop()
    # With no document type there is no entity to expand, and no reference to another file.
    parser.StartDoctypeDeclHandler = lambda *_: refuse("XML with a document type is not read")
    fed = 0
    try:
        for piece in pieces:
            if piece is not None:
                parser.Parse(piece)
                fed += len(piece)
            if fed - parser.CurrentByteIndex > LONGEST_TAG:
                refuse(f"a tag is over {LONGEST_TAG:,} bytes long")
            yield from [None] if piece is None else records
            records.clear()
        parser.Parse(b"", True)
    except (expat.ExpatError, LookupError, ValueError) as error:
        yield from records
        if isinstance(error, PuzzleError):
            raise
        refuse(f"not XML: {str(error).partition(':')[0]}")
    yield from records


def _cells(attributes: dict[str, str]) -> str | list[str]:
    """A saved game has a value, notes and whether it can be edited for each cell."""
    head, _, rest = attributes.get("data", "").strip().partition(" ")
    if head != "version:":
        return head + rest
    fields = rest[1:].strip().split("|")
    return [value if editable == "0" else "0" for value, editable in zip(fields[::3], fields[2::3])]
