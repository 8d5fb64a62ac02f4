"""Crossword Compiler's `.jpz`, which is XML, and often zipped."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from typing import Any
from xml.etree.ElementTree import Element, SubElement, tostring

from fastpuzzle._io.xml import parse_xml
from fastpuzzle.crossword.model import Grid
from fastpuzzle.crossword.slots import ACROSS, BLOCK, DOWN, OPEN, Slot
from fastpuzzle.crossword.text import building
from fastpuzzle.crossword.text.patterns import MOST_BYTES, UNKNOWN_FORMAT
from fastpuzzle.errors import PuzzleError, excerpt

TAGS = {"title": "title", "author": "creator", "copyright": "copyright", "notes": "description"}
BAR_SIDES = {"top-bar": "T", "right-bar": "R", "bottom-bar": "B", "left-bar": "L"}
UNDERSTOOD = {"x", "y", "type", "solution", "number", "background-shape", *BAR_SIDES}
NOT_IN_XML = "[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]"
BLANK = """<crossword-compiler xmlns="http://crossword.info/xml/crossword-compiler">
<rectangular-puzzle xmlns="http://crossword.info/xml/rectangular-puzzle">
<metadata><title/><creator/><copyright/><description/></metadata>
<crossword><grid width="{}" height="{}"><grid-look numbering-scheme="normal"/></grid></crossword>
</rectangular-puzzle></crossword-compiler>"""


def read(data: bytes) -> Grid:
    return _built(_tree(data))[0]


def _tree(data: bytes) -> Element:
    return parse_xml(_unzipped(data) if data.startswith(b"PK") else data)[0]


def _unzipped(data: bytes) -> bytes:
    """The one puzzle in an archive. Its pictures, if it has any, are inside its XML."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        members = archive.infolist()
        if sum(member.file_size for member in members) > MOST_BYTES:
            raise PuzzleError(f"unpacked, it is larger than the limit of {MOST_BYTES:,} bytes")
        # The library unpacks the other methods whole, whatever size is asked for.
        if {m.compress_type for m in members} - {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
            raise PuzzleError("its zip archive is not packed in the usual way, by deflating")
        contents = [archive.open(member).read(member.file_size) for member in members]
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError) as error:
        raise PuzzleError(f"damaged zip archive: {str(error)[:200]}") from None
    found = [content for content in contents if b"rectangular-puzzle" in content]
    if len(found) != 1:
        raise PuzzleError(
            f"{len(found)} puzzles, but a file holds one" if found else UNKNOWN_FORMAT
        )
    return found[0]


def _parts(root: Element) -> tuple[Element, Element, dict[int, Element], int, int]:
    """The puzzle; its body, which has the grid and the clues; the cells by place; the size."""
    puzzle = next(root.iter("rectangular-puzzle"), None)
    if puzzle is None:
        raise PuzzleError(UNKNOWN_FORMAT)
    body = puzzle.findall("*[grid]")[0]
    if body.tag not in ("crossword", "coded"):
        raise building.not_across_and_down(f"its kind is {excerpt(body.tag)}")
    width, height = (int(body.findall("grid")[0].attrib[side]) for side in ("width", "height"))
    building.check_size(width, height)
    squares = {next(_cells_of(cell, width, height)): cell for cell in body.findall("grid/cell")}
    return puzzle, body, squares, width, height


def _cells_of(node: Element, width: int, height: int) -> Iterator[int]:
    """`x` and `y` are each a number or a range, such as `2-5`."""
    columns, rows = (_numbers(node.attrib[axis]) for axis in "xy")
    return (building.cell_at(x - 1, y - 1, width, height) for y in rows for x in columns)


def _numbers(text: str) -> range:
    first, last = int(text.split("-")[0]), int(text.split("-")[-1])
    return range(first, last + 1) if first <= last else range(first, last - 1, -1)


def _built(root: Element) -> tuple[Grid, dict[str, Any]]:
    puzzle, body, found, width, height = _parts(root)
    void = Element("cell", type="void")
    squares = [found.get(at, void).attrib for at in range(width * height)]
    sides = ("".join(BAR_SIDES[k] for k in BAR_SIDES if s.get(k) in ("true", "1")) for s in squares)
    title, author, copyright, notes = (
        _text(puzzle.find(f"metadata/{tag}")) or _text(root.find(f"applet-settings/{tag}"))
        for tag in TAGS.values()
    )
    extras = [f"the cells' {excerpt(key)}" for key in sorted(set().union(*squares) - UNDERSTOOD)]
    others = (node for node in puzzle.findall("metadata/*") if node.tag not in TAGS.values())
    extras += [excerpt(node.tag) for node in others if _text(node)]
    extras += ["italics and other markup"] * bool(body.findall("clues/clue/*"))
    grid, nodes = building.build(
        list(map(_answer, squares)),
        width,
        [title, author, copyright, notes or _text(puzzle.find(".//instructions"))],
        list(_entries(body, width, height)),
        building.bars_around(sides, width),
        [square.get("number", "") for square in squares],
        extras + ["the code numbers"] * (body.tag == "coded"),
        circles=(at for at, square in enumerate(squares) if "background-shape" in square),
        omitted=(at for at, square in enumerate(squares) if square.get("type") == "void"),
        shown=(
            at for at, s in enumerate(squares) if s.get("hint") == "true" or s.get("type") == "clue"
        ),
    )
    if body.tag == "coded" and OPEN in grid.cells:
        raise PuzzleError("a coded crossword without its solution: a fill would break its code")
    return grid, nodes


def _answer(square: dict[str, str]) -> str | None:
    """A cell of type `clue` shows the player its letter, or else holds an arrowword's clues."""
    kind, answer = square.get("type"), square.get("solution", "")
    return None if kind in ("block", "void") or (kind == "clue" and not answer) else answer


def _text(node: Element | None) -> str:
    return "" if node is None else re.sub(r"\n[ \t]+", " ", "".join(node.itertext())).strip()


def _entries(body: Element, width: int, height: int) -> Iterator[building.Entry]:
    words, room = {}, 8 * width * height
    for word in body.findall("word"):
        cells = words[word.get("id")] = list[int]()
        for part in *word.findall(".[@x]"), *word.findall("cells[@x]"):
            cells += _cells_of(part, width, height)
            if len(cells) > room:
                raise building.not_across_and_down("its words run over one another")
        room -= len(cells)
    for clues in [*body.findall("clues"), *body.findall("grid/cell")]:
        heading = _text(clues.find("title"))
        for clue in clues.findall("clue"):
            if "is-link" not in clue.attrib:  # such a clue only points to its word's first slot
                text = building.with_enumeration(_text(clue), clue.get("format"))
                cells = words.pop(clue.get("word"), [])
                yield building.Entry(heading, clue.get("number", "?"), text, cells, clue)
    yield from (building.Entry("unclued", "", "", cells) for cells in words.values())


def write(grid: Grid, original: bytes | None) -> bytes:
    root = _tree(original) if original else _blank(grid)
    (old, nodes), (puzzle, body, squares, *_) = _built(root), _parts(root)
    letters, texts, clues = building.changes(old, grid)
    for at, letter in letters.items():
        squares[at].set("solution", letter)
    for field, text in texts.items():
        _set_text(_child(_child(puzzle, "metadata"), TAGS[field]), text)
    wanted = clues if original else grid.slots
    nodes |= _add_clues(body, (slot for slot in wanted if nodes.get(slot.name) is None))
    for slot, clue in clues.items():
        _set_text(nodes[slot.name], clue)
    return b'<?xml version="1.0" encoding="UTF-8"?>\n%b\n' % tostring(root, "utf-8")


def _child(parent: Element, tag: str) -> Element:
    found = parent.find(tag)
    return SubElement(parent, tag) if found is None else found


def _set_text(node: Element, text: str) -> None:
    node.text = re.sub(NOT_IN_XML, "", text)
    node.attrib.pop("format", None)  # it was shown as a part of the old clue
    del node[:]


def _add_clues(body: Element, slots: Iterable[Slot]) -> dict[str, Element]:
    """An empty clue for each slot, and the word that ties it to the slot's cells."""
    ids = [word.get("id", "") for word in body.findall("word")]
    first_id = max(map(int, filter(str.isdecimal, ids)), default=0) + 1
    lists = {_text(clues.find("title")).lower(): clues for clues in body.findall("clues")}
    words, added = [], {}
    for number, slot in enumerate(sorted(slots, key=lambda slot: slot.direction), first_id):
        place, along = {"x": slot.column + 1, "y": slot.row + 1}, "xy"[slot.direction == DOWN]
        words.append(Element("word", id=str(number), x=str(place["x"]), y=str(place["y"])))
        words[-1].set(along, f"{place[along]}-{place[along] + slot.length - 1}")
        if (clues := lists.get(slot.direction)) is None:
            clues = lists[slot.direction] = SubElement(body, "clues", ordering="normal")
            SubElement(SubElement(clues, "title"), "b").text = slot.direction.title()
        added[slot.name] = SubElement(clues, "clue", word=str(number), number=str(slot.number))
    body[1:1] = words  # the schema has them between the grid and the clues
    return added


def _blank(grid: Grid) -> Element:
    root = _tree(BLANK.format(grid.width, grid.height).encode())
    table, numbers = next(root.iter("grid")), {s.cells(grid.width)[0]: s.number for s in grid.slots}
    for at, cell in enumerate(grid.cells):
        square = {
            "x": at % grid.width + 1,
            "y": at // grid.width + 1,
            "type": "void" if at in grid.details.omitted else "block" * (cell == BLOCK),
            "number": numbers.get(at),
            "background-shape": "circle" * (at in grid.details.circles),
            "right-bar": "true" * ((at, ACROSS) in grid.bars),
            "bottom-bar": "true" * ((at, DOWN) in grid.bars),
        }
        SubElement(table, "cell", {key: str(value) for key, value in square.items() if value})
    return root
