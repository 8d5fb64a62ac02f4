"""Crossword Compiler's `.jpz`, which is XML, and often zipped."""

import itertools
import re
from collections.abc import Iterable, Iterator
from typing import Any
from xml.etree.ElementTree import Element, SubElement, tostring

from fastpuzzle._io.xml import parse_xml
from fastpuzzle.crossword.model import Grid
from fastpuzzle.crossword.slots import ACROSS, BLOCK, DOWN, OPEN, Slot
from fastpuzzle.crossword.text import building
from fastpuzzle.crossword.text.building import MOST_BYTES, UNKNOWN_FORMAT, Built, Entry
from fastpuzzle.crossword.text.containers import unzipped, zipped
from fastpuzzle.errors import PuzzleError, excerpt

NAMESPACE = "http://crossword.info/xml/"
TAGS = {"title": "title", "author": "creator", "copyright": "copyright", "notes": "description"}
BAR_SIDES = {"top-bar": "T", "right-bar": "R", "bottom-bar": "B", "left-bar": "L"}
UNDERSTOOD = {"x", "y", "type", "solution", "number", "background-shape", *BAR_SIDES}
NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def read(data: bytes) -> Grid:
    return _built(parse_xml(_unpacked(data)[0])[0]).grid


def _unpacked(data: bytes) -> tuple[bytes, dict[str, bytes], str]:
    """The XML; and if it is zipped, every member of the archive and the name of that one."""
    if not data.startswith(b"PK"):
        return data, {}, ""
    members = unzipped(data, MOST_BYTES)
    names = [name for name, content in members.items() if b"rectangular-puzzle" in content]
    if len(names) != 1:
        raise PuzzleError(
            f"{len(names)} puzzles, but a file holds one" if names else UNKNOWN_FORMAT
        )
    return members[names[0]], members, names[0]


def _parts(root: Element) -> tuple[Element, Element]:
    """The puzzle, and the element in it that has the grid and the clues."""
    puzzle = next(root.iter("rectangular-puzzle"), None)
    if puzzle is None:
        raise PuzzleError(UNKNOWN_FORMAT)
    body = puzzle.find("*[grid]")
    if body is None:
        raise PuzzleError("damaged .jpz file: it has no grid")
    if body.tag not in ("crossword", "coded"):
        raise building.not_across_and_down(f"its kind is {excerpt(body.tag)}")
    return puzzle, body


def _squares(body: Element) -> tuple[dict[int, Element], int, int]:
    """The cells by their place, and the grid's width and height."""
    width, height = (int(body.findall("grid")[0].attrib[side]) for side in ("width", "height"))
    building.check_size(width, height)
    squares = body.findall("grid/cell")
    return {_cells_of(square, width, height)[0]: square for square in squares}, width, height


def _cells_of(node: Element, width: int, height: int) -> list[int]:
    """`x` and `y` are each a number or a range, such as `2-5`."""
    if "x" not in node.attrib:
        return []
    columns, rows = (_numbers(node.attrib[axis]) for axis in "xy")
    return [building.cell_at(x - 1, y - 1, width, height) for y in rows for x in columns]


def _numbers(text: str) -> range:
    first, last = int(text.split("-")[0]), int(text.split("-")[-1])
    return range(first, last + 1) if first <= last else range(first, last - 1, -1)


def _built(root: Element) -> Built:
    puzzle, body = _parts(root)
    found, width, height = _squares(body)
    squares = [
        found[at].attrib if at in found else {"type": "void"} for at in range(width * height)
    ]
    cells = [_cell(square, at, width) for at, square in enumerate(squares)]
    if body.tag == "coded" and OPEN in cells:
        raise PuzzleError("a coded crossword without its solution: a fill would break its code")
    sides = ([BAR_SIDES[k] for k in BAR_SIDES if s.get(k) in ("true", "1")] for s in squares)
    texts: dict[str, Any] = {
        field: _text(puzzle.find(f"metadata/{tag}")) or _text(root.find(f"applet-settings/{tag}"))
        for field, tag in TAGS.items()
    }
    return building.build(
        cells,
        width,
        [bar for at, barred in enumerate(sides) for bar in building.bars_around(at, width, barred)],
        list(_entries(body, width, height)),
        [square.get("number", "") for square in squares],
        _extras(puzzle, body),
        circles=frozenset(at for at, s in enumerate(squares) if "background-shape" in s),
        omitted=frozenset(at for at, s in enumerate(squares) if s.get("type") == "void"),
        **texts | {"notes": texts["notes"] or _text(puzzle.find(".//instructions"))},
    )


def _cell(square: dict[str, str], at: int, width: int) -> str:
    """A cell of type `clue` shows the player its letter, or else holds an arrowword's clues."""
    kind, answer = square.get("type"), square.get("solution", "")
    if kind in ("block", "void") or (kind == "clue" and not answer):
        return BLOCK
    return building.cell_from(answer, at, width)


def _text(node: Element | None) -> str:
    return "" if node is None else re.sub(r"\n[ \t]+", " ", "".join(node.itertext())).strip()


def _entries(body: Element, width: int, height: int) -> Iterator[Entry]:
    words, room = {}, 8 * width * height
    for word in body.findall("word"):
        cells = words[word.get("id")] = list[int]()
        for part in word, *word.findall("cells"):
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
                yield Entry(heading, clue.get("number", "?"), text, cells, clue)
    yield from (Entry("unclued", "", "", cells) for cells in words.values())


def _extras(puzzle: Element, body: Element) -> Iterator[str]:
    attributes = {key for square in body.findall("grid/cell") for key in square.attrib}
    yield from (f"the cells' {excerpt(key)}" for key in sorted(attributes - UNDERSTOOD))
    others = (node for node in puzzle.findall("metadata/*") if node.tag not in TAGS.values())
    yield from (excerpt(node.tag) for node in others if _text(node))
    if body.find("clues/clue/*") is not None:
        yield "italics and other markup"
    if body.tag == "coded":
        yield "the code numbers"


def write(grid: Grid, original: bytes | None) -> bytes:
    xml, members, name = _unpacked(original or b"")
    root = parse_xml(xml)[0] if xml else _blank(grid)
    (old, nodes), (puzzle, body) = _built(root), _parts(root)
    squares = _squares(body)[0]
    for at, letter in building.new_letters(old, grid).items():
        squares[at].set("solution", letter)
    for field, text in building.new_texts(old, grid).items():
        _set_text(_child(_child(puzzle, "metadata"), TAGS[field]), text)
    clues = building.new_clues(old, grid)
    nodes |= _add_clues(body, (slot for slot in clues if nodes.get(slot.name) is None))
    for slot, clue in clues.items():
        _set_text(nodes[slot.name], clue)
    xml = b'<?xml version="1.0" encoding="UTF-8"?>\n' + tostring(root, "utf-8") + b"\n"
    return zipped(members | {name: xml}) if members else xml


def _child(parent: Element, tag: str) -> Element:
    found = parent.find(tag)
    return SubElement(parent, tag) if found is None else found


def _set_text(node: Element, text: str) -> None:
    node.text = NOT_IN_XML.sub("", text)
    node.attrib.pop("format", None)  # it was shown as a part of the old clue
    del node[:]


def _add_clues(body: Element, slots: Iterable[Slot]) -> dict[str, Element]:
    """An empty clue for each slot, and the word that ties it to the slot's cells."""
    taken = {word.get("id") for word in body.findall("word")}
    free_ids = (str(number) for number in itertools.count(1) if str(number) not in taken)
    lists = {_text(clues.find("title")).lower(): clues for clues in body.findall("clues")}
    words, added = [], {}
    for slot, word_id in zip(sorted(slots, key=lambda slot: slot.direction), free_ids):
        x, y, further = slot.column + 1, slot.row + 1, slot.length - 1
        if slot.direction == ACROSS:
            words.append(Element("word", id=word_id, x=f"{x}-{x + further}", y=str(y)))
        else:
            words.append(Element("word", id=word_id, x=str(x), y=f"{y}-{y + further}"))
        if slot.direction not in lists:
            lists[slot.direction] = SubElement(body, "clues", ordering="normal")
            SubElement(
                SubElement(lists[slot.direction], "title"), "b"
            ).text = slot.direction.title()
        clues = lists[slot.direction]
        added[slot.name] = SubElement(clues, "clue", word=word_id, number=str(slot.number))
    body[1:1] = words  # the schema has them between the grid and the clues
    return added


def _blank(grid: Grid) -> Element:
    root = Element("crossword-compiler", xmlns=f"{NAMESPACE}crossword-compiler")
    puzzle = SubElement(root, "rectangular-puzzle", xmlns=f"{NAMESPACE}rectangular-puzzle")
    SubElement(puzzle, "metadata").extend([Element(tag) for tag in TAGS.values()])
    body = SubElement(puzzle, "crossword")
    table = SubElement(body, "grid", width=str(grid.width), height=str(grid.height))
    SubElement(table, "grid-look", {"numbering-scheme": "normal"})
    numbers = {slot.cells(grid.width)[0]: str(slot.number) for slot in grid.slots}
    for at, cell in enumerate(grid.cells):
        square = {
            "x": str(at % grid.width + 1),
            "y": str(at // grid.width + 1),
            "type": "void" if at in grid.details.omitted else "block" * (cell == BLOCK),
            "number": numbers.get(at, ""),
            "background-shape": "circle" * (at in grid.details.circles),
            "right-bar": "true" * ((at, ACROSS) in grid.bars),
            "bottom-bar": "true" * ((at, DOWN) in grid.bars),
        }
        SubElement(table, "cell", {key: value for key, value in square.items() if value})
    _add_clues(body, grid.slots)
    return root
