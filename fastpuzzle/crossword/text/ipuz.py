"""The open `.ipuz` format, which is JSON. Its solution and its given values are the letters."""

import html
import json
import re
from collections.abc import Iterator
from typing import Any

from fastpuzzle.crossword.details import TEXTS
from fastpuzzle.crossword.model import Grid
from fastpuzzle.crossword.slots import ACROSS, BLOCK, DIRECTIONS, DOWN, place_of
from fastpuzzle.crossword.text import building
from fastpuzzle.crossword.text.building import Built, Entry, without_html
from fastpuzzle.errors import PuzzleError, excerpt

VERSION, KIND = "http://ipuz.org/v2", "http://ipuz.org/crossword#1"
UNDERSTOOD = {"version", "kind", "dimensions", "puzzle", "solution", "block", "empty", "styles"}
UNDERSTOOD |= {"clues", "showenumerations", *TEXTS}

Document = dict[str, Any]


def read(document: Document) -> Grid:
    return _built(document).grid


def _built(document: Document) -> Built:
    kinds = document.get("kind", [KIND])
    if "ipuz.org/crossword" not in str(kinds):
        raise building.not_across_and_down(f"this .ipuz file is not a crossword: {excerpt(kinds)}")
    width, height = (int(document["dimensions"][side]) for side in ("width", "height"))
    building.check_size(width, height)
    squares = _squares(document, "puzzle", "cell")
    styles = [_style(document, square) for square in squares]
    barred = enumerate(str(style.get("barred", "")).upper() for style in styles)
    return building.build(
        _cells(document, squares, width),
        width,
        [bar for at, sides in barred for bar in building.bars_around(at, width, sides)],
        list(_entries(document, width, height)),
        [str(square.get("cell")) for square in squares],
        _extras(document, squares, styles),
        circles=frozenset(at for at, style in enumerate(styles) if "shapebg" in style),
        omitted=frozenset(at for at, s in enumerate(squares) if s.get("cell", 0) is None),
        **{field: without_html(document.get(field)) for field in TEXTS},
    )


def _extras(document: Document, squares: list[Document], styles: list[Document]) -> Iterator[str]:
    yield from (excerpt(key) for key, value in document.items() if value and key not in UNDERSTOOD)
    if "diagramless" in str(document.get("kind")):
        yield "that it is diagramless"
    if any("value" in square for square in squares):
        yield "letters shown to the player"
    if any(
        s.keys() - {"shapebg", "barred"} or s.get("shapebg", "circle") != "circle" for s in styles
    ):
        yield "the cells' styles"
    if re.search(building.MARKUP, str([document.get(field) for field in ("clues", *TEXTS)])):
        yield "italics and other markup"


def _squares(document: Document, field: str, key: str) -> list[Document]:
    """A field's cells row by row, each as an object. A bare value stands under `key`."""
    width, height = (int(document["dimensions"][side]) for side in ("width", "height"))
    rows: Any = document.get(field) or [[{}] * width] * height * (field == "solution")
    if len(rows) != height:
        raise PuzzleError(f"the {field} has {len(rows)} rows, but its height is {height}")
    for number, row in enumerate(rows, 1):
        if len(row) != width:
            raise PuzzleError(f"row {number} of the {field} has {len(row)} cells, not {width}")
    return [cell if isinstance(cell, dict) else {key: cell} for row in rows for cell in row]


def _cells(document: Document, squares: list[Document], width: int) -> list[str]:
    block, empty = document.get("block", BLOCK), document.get("empty", 0)
    solution = _squares(document, "solution", "value")
    # Crossword Compiler repeats a cell's number where it has no letter yet.
    only_numbering = all(
        str(solved["value"]) in (str(square.get("cell")), str(empty))
        for square, solved in zip(squares, solution)
        if str(solved.get("value")).isdigit()
    )
    cells = []
    for at, (square, solved) in enumerate(zip(squares, solution)):
        answer = solved.get("value")
        if answer in (None, empty) or (only_numbering and str(answer).isdigit()):
            answer = square.get("value") or ""
        if square.get("cell", 0) in (block, None) or answer == block:
            cells.append(BLOCK)
        elif type(answer) in (str, int) and not solved.keys() & {"Across", "Down"}:
            cells.append(building.cell_from(str(answer), at, width))
        else:
            raise PuzzleError(f"{place_of(at, width)} has several answers")
    return cells


def _style(document: Document, square: Document) -> Document:
    style, named = square.get("style"), document.get("styles")
    if isinstance(style, str) and isinstance(named, dict):
        style = named.get(style)
    return style if isinstance(style, dict) else {}


def _clue_lists(document: Document) -> dict[str, list[Any]]:
    lists = document.get("clues")
    pairs = lists.items() if isinstance(lists, dict) else ()
    return {heading: clues for heading, clues in pairs if isinstance(clues, list)}


def _entries(document: Document, width: int, height: int) -> Iterator[Entry]:
    found = [
        (heading.split(":")[0], node, _as_object(node))
        for heading, nodes in _clue_lists(document).items()
        for node in nodes
    ]
    # Programs disagree on whether a clue's cells count from 0 or from 1.
    origin = int(all(0 not in place for *_, clue in found for place in clue.get("cells") or ()))
    for heading, node, clue in found:
        places = clue.get("cells") or ()
        cells = [
            building.cell_at(int(x) - origin, int(y) - origin, width, height) for x, y in places
        ]
        shown = clue.get("enumeration") if document.get("showenumerations") else None
        text = building.with_enumeration(without_html(clue.get("clue")), shown)
        yield Entry(heading, str(clue.get("number")), text, cells, node)
    own = {(heading, str(clue.get("number"))) for heading, _, clue in found}
    for heading, _, clue in found:
        for part in clue.get("continued") or ():
            place = str(part.get("direction")).split(":")[0], str(part.get("number"))
            if place not in own and not clue.get("cells"):
                yield Entry(*place, f"See {clue.get('number')}-{heading}")


def _as_object(clue: Any) -> Document:
    if isinstance(clue, list):
        return dict(zip(("number", "clue"), clue))
    return clue if isinstance(clue, dict) else {"clue": clue}


def write(grid: Grid, document: Document | None) -> str:
    """`document` is the file that the grid was read from, if that was in this format."""
    document = document or _blank(grid)
    old, nodes = _built(document)
    for field, text in building.new_texts(old, grid).items():
        document[field] = html.escape(text, quote=False)
    for at, letter in building.new_letters(old, grid).items():
        if not document.get("solution"):
            block, empty = document.get("block", BLOCK), document.get("empty", 0)
            document["solution"] = _in_rows(
                [block if c == BLOCK else empty for c in old.cells], old
            )
        row, column = document["solution"][at // old.width], at % old.width
        row[column] = row[column] | {"value": letter} if isinstance(row[column], dict) else letter
    squares = _squares(document, "puzzle", "cell")
    for slot, clue in building.new_clues(old, grid).items():
        node, clue = nodes.get(slot.name), html.escape(clue, quote=False)
        if isinstance(node, list):
            node[1:2] = [clue]
        elif isinstance(node, dict):
            node["clue"] = clue
            node.pop("enumeration", None)  # it was shown as a part of the old clue
        else:
            places = [[at % old.width + 1, at // old.width + 1] for at in slot.cells(old.width)]
            label = squares[slot.cells(old.width)[0]].get("cell")
            is_labelled = label not in (None, 0, "0", document.get("empty"))
            added = [label, clue] if is_labelled else {"clue": clue, "cells": places}
            _list_for(document, slot.direction).append(added)
    return json.dumps(document)


def _list_for(document: Document, direction: str) -> list[Any]:
    lists = document["clues"] = _clue_lists(document)
    headings = (heading for heading in lists if heading.split(":")[0].lower() == direction)
    return lists.setdefault(next(headings, direction.title()), [])


def _blank(grid: Grid) -> Document:
    numbers = {slot.cells(grid.width)[0]: slot.number for slot in grid.slots}
    squares: list[Any] = []
    for at, cell in enumerate(grid.cells):
        label = (
            None if at in grid.details.omitted else BLOCK if cell == BLOCK else numbers.get(at, 0)
        )
        barred = "R" * ((at, ACROSS) in grid.bars) + "B" * ((at, DOWN) in grid.bars)
        style = {"shapebg": "circle" * (at in grid.details.circles), "barred": barred}
        style = {key: value for key, value in style.items() if value}
        squares.append({"cell": label, "style": style} if style else label)
    return {
        "version": VERSION,
        "kind": [KIND],
        "dimensions": {"width": grid.width, "height": grid.height},
        "puzzle": _in_rows(squares, grid),
        "clues": {
            direction.title(): [[s.number, ""] for s in grid.slots if s.direction == direction]
            for direction in DIRECTIONS
        },
    }


def _in_rows(items: list[Any], grid: Grid) -> list[list[Any]]:
    return [items[at : at + grid.width] for at in range(0, len(items), grid.width)]
