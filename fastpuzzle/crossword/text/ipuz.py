"""The open `.ipuz` format, which is JSON. Its solution and its given values are the letters."""

import html
import json
from collections.abc import Iterator
from typing import Any

import ipuz

from fastpuzzle.crossword.details import Details
from fastpuzzle.crossword.model import Grid
from fastpuzzle.crossword.slots import (
    ACROSS,
    BLOCK,
    DIRECTIONS,
    DOWN,
    UNFILLED,
    find_slots,
    place_of,
)
from fastpuzzle.crossword.text.cells import cell_from, check_size
from fastpuzzle.errors import PuzzleError

VERSION, KIND = "http://ipuz.org/v2", "http://ipuz.org/crossword"
TEXTS = "title", "author", "copyright", "notes"
# Real files stray from the standard in other fields, which are only carried along.
VALIDATED = "version", "kind", "dimensions", "puzzle", "solution", "block", *TEXTS
UNDERSTOOD = *VALIDATED, "clues", "empty", "styles"

Document = dict[str, Any]


def read(text: str, name: str) -> Grid:
    document = _load(text, name)
    width, squares = document["dimensions"]["width"], _squares(document, "puzzle", "cell", name)
    cells, styles = _cells(document, name), [_style(document, square) for square in squares]
    grid = Grid(cells, width, find_slots(cells, width, set(_bars(styles, width))))
    clues, strays = _clues(document, grid, [str(square.get("cell")) for square in squares])
    extras = [repr(field) for field in document if field not in UNDERSTOOD]
    extras += [f"{strays} clues that name no one slot"] * bool(strays)
    extras += ["omitted cells"] * any(square.get("cell", 0) is None for square in squares)
    extras += ["letters shown to the player"] * any("value" in square for square in squares)
    extras += ["the cells' styles"] * any(style.keys() - {"shapebg"} for style in styles)
    title, author, copyright, notes = (html.unescape(document.get(f, "")) for f in TEXTS)
    circles = frozenset(at for at, style in enumerate(styles) if "shapebg" in style)
    original = text.encode()
    grid.details = Details(
        title, author, copyright, notes, clues, circles, frozenset(), "ipuz", original, extras
    )
    return grid


def _load(text: str, name: str) -> Document:
    body = text.rstrip().removesuffix(";")
    body = body.replace("ipuz(", "", 1)[:-1] if body.lstrip().startswith("ipuz(") else body
    try:
        document: Document = json.loads(body)
        ipuz.read(ipuz.write({key: document[key] for key in VALIDATED if key in document}))
    except json.JSONDecodeError as error:
        raise PuzzleError(f"{name}:{error.lineno}: damaged .ipuz file: {error.msg}") from None
    except ipuz.IPUZException as error:
        raise PuzzleError(f"{name}: damaged .ipuz file: {str(error)[:200]}") from None
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
        raise PuzzleError(f"{name}: damaged .ipuz file: a field has the wrong form") from None
    if not any(kind.startswith(KIND) for kind in document["kind"]):
        raise PuzzleError(f"{name}: this .ipuz file is not a crossword")
    check_size(document["dimensions"]["width"], document["dimensions"]["height"], name)
    return document


def _squares(document: Document, field: str, key: str, name: str) -> list[Document]:
    """A field's cells row by row, each as an object. A bare value stands under `key`."""
    width, height = document["dimensions"]["width"], document["dimensions"]["height"]
    rows = document.get(field, [[{}] * width] * height)
    if len(rows) != height:
        raise PuzzleError(f"{name}: the {field} has {len(rows)} rows, but its height is {height}")
    for number, row in enumerate(rows, 1):
        if len(row) != width:
            raise PuzzleError(
                f"{name}: row {number} of the {field} has {len(row)} cells, not {width}"
            )
    return [cell if isinstance(cell, dict) else {key: cell} for row in rows for cell in row]


def _cells(document: Document, name: str) -> list[str]:
    block, empty = document.get("block", BLOCK), document.get("empty", 0)
    squares = _squares(document, "puzzle", "cell", name)
    cells, width = list[str](), document["dimensions"]["width"]
    for square, solved in zip(squares, _squares(document, "solution", "value", name)):
        answer = solved.get("value") or square.get("value") or ""
        if square.get("cell", 0) in (block, None) or answer == block:
            cells.append(BLOCK)
        elif isinstance(answer, str) and not solved.keys() - {"value", "style"}:
            answer = "" if answer == empty else answer
            cells.append(cell_from(answer, len(cells), width, name))
        else:
            raise PuzzleError(f"{name}: {place_of(len(cells), width)} has several answers")
    return cells


def _style(document: Document, square: Document) -> Document:
    style, named = square.get("style"), document.get("styles")
    if isinstance(style, str) and isinstance(named, dict):
        style = named.get(style)
    return style if isinstance(style, dict) else {}


def _bars(styles: list[Document], width: int) -> Iterator[tuple[int, str]]:
    for at, style in enumerate(styles):
        sides = {"T": (at - width, DOWN), "R": (at, ACROSS), "B": (at, DOWN), "L": (at - 1, ACROSS)}
        yield from (bar for side, bar in sides.items() if side in str(style.get("barred", "")))


def _clues(document: Document, grid: Grid, labels: list[str]) -> tuple[dict[str, str], int]:
    """The clues by slot, and how many have none. The file's own numbers may not be the usual."""
    names = {(labels[s.cells(grid.width)[0]], s.direction): s.name for s in grid.slots}
    lists, clues, total = document.get("clues"), {}, 0
    for heading, entries in lists.items() if isinstance(lists, dict) else ():
        for clue in entries if isinstance(entries, list) else ():
            total += 1
            if isinstance(clue, dict):
                clue = [clue.get("number"), clue.get("clue")]
            if isinstance(clue, list) and len(clue) == 2 and isinstance(clue[1], str):
                slot = names.get((str(clue[0]), heading.split(":")[0].lower()))
                clues.update({slot: html.unescape(clue[1])} if slot else {})
    return clues, total - len(clues)


def write(grid: Grid) -> str:
    same_format = grid.details.format == "ipuz"
    document = _load(grid.details.original.decode(), "") if same_format else _blank(grid)
    old, block = _cells(document, ""), document.get("block", BLOCK)
    for at, cell in enumerate(grid.cells):
        if cell not in (old[at], UNFILLED):
            if "solution" not in document:
                document["solution"] = _in_rows([block if c == BLOCK else 0 for c in old], grid)
            row, column = document["solution"][at // grid.width], at % grid.width
            row[column] = row[column] | {"value": cell} if isinstance(row[column], dict) else cell
    return str(ipuz.write(document))


def _blank(grid: Grid) -> Document:
    details, bars = grid.details, grid.bars
    numbers = {slot.cells(grid.width)[0]: slot.number for slot in grid.slots}
    squares: list[Any] = []
    for at, cell in enumerate(grid.cells):
        label = BLOCK if cell == BLOCK else numbers.get(at, 0)
        barred = "R" * ((at, ACROSS) in bars) + "B" * ((at, DOWN) in bars)
        style = {"shapebg": "circle" * (at in details.circles), "barred": barred}
        style = {key: value for key, value in style.items() if value}
        squares.append({"cell": label, "style": style} if style else label)
    return {
        "version": VERSION,
        "kind": [f"{KIND}#1"],
        **{field: _as_html(text) for field in TEXTS if (text := getattr(details, field))},
        "dimensions": {"width": grid.width, "height": grid.height},
        "puzzle": _in_rows(squares, grid),
        "clues": {
            direction.title(): [
                [slot.number, _as_html(details.clues.get(slot.name, ""))]
                for slot in grid.slots
                if slot.direction == direction
            ]
            for direction in DIRECTIONS
        },
    }


def _as_html(text: str) -> str:
    """Titles, notes and clues are HTML in this format."""
    return html.escape(text, quote=False)


def _in_rows(items: list[Any], grid: Grid) -> list[list[Any]]:
    return [items[at : at + grid.width] for at in range(0, len(items), grid.width)]
