"""OpenSudoku's XML: a `<game data="...">` for each puzzle."""

from collections.abc import Iterable, Iterator

from fastpuzzle._io.files import Source
from fastpuzzle._io.xml import parse_xml
from fastpuzzle.errors import PuzzleError, excerpt
from fastpuzzle.sudoku.text.notation import Cells, Found, Notation

LARGEST_FILE = 32 << 20


def read(source: Source, pieces: Iterable[bytes | None], notation: Notation) -> Iterator[Found]:
    data = source.read(LARGEST_FILE, pieces)
    try:
        root, lines = parse_xml(data.decode() if source.encoding else data)
    except PuzzleError as error:
        raise PuzzleError(f"{source.name}: {error}") from None
    if root.tag != "opensudoku":
        cause = f"XML with {excerpt(root.tag)} is not read; of XML formats, only OpenSudoku's is"
        raise PuzzleError(f"{source.name}: {cause}")
    for game in root.iter("game"):
        yield notation.record(lines[game], _cells(game.get("data", "")))


def _cells(data: str) -> Cells:
    """A saved game has a value, notes and whether it can be edited for each cell."""
    head, _, rest = data.strip().partition(" ")
    if head != "version:":
        return head + rest
    fields = rest[1:].strip().split("|")
    return [value if editable == "0" else "0" for value, editable in zip(fields[::3], fields[2::3])]
