"""The open `.ipuz` format, which is JSON. Its solution and its given values are the letters."""

import html
import json
import re
from collections.abc import Iterator
from typing import Any

from fastpuzzle.crossword.details import TEXTS
from fastpuzzle.crossword.model import Grid
from fastpuzzle.crossword.slots import ACROSS, BLOCK, DIRECTIONS, DOWN, in_rows, place_of
from fastpuzzle.crossword.text import building
from fastpuzzle.crossword.text.building import Entry, without_html
from fastpuzzle.errors import PuzzleError, excerpt

VERSION, KIND = "http://ipuz.org/v2", "http://ipuz.org/crossword#1"
UNDERSTOOD = {"version", "kind", "dimensions", "puzzle", "solution", "block", "empty", "styles"}
UNDERSTOOD |= {"clues", "showenumerations", *TEXTS}

Document = dict[str, Any]


def read(document: Document) -> Grid:
    return _built(document)[0]


def _built(document: Document) -> tuple[Grid, dict[str, Any]]:
    kinds = document.get("kind", [KIND])
    if "ipuz.org/crossword" not in str(kinds):
        raise building.not_across_and_down(f"this .ipuz file is not a crossword: {excerpt(kinds)}")
    width, height = (int(document["dimensions"][side]) for side in ("width", "height"))
    building.check_size(width, height)
    squares = _squares(document.get("puzzle") or [], "puzzle", "cell", width, height)
    rows = document.get("solution") or [[{}] * width] * height
    styles = [_style(document, square) for square in squares]
    extras = [excerpt(key) for key, value in document.items() if value and key not in UNDERSTOOD]
    extras += ["that it is diagramless"] * ("diagramless" in str(kinds))
    extras += ["letters shown to the player"] * any("value" in square for square in squares)
    looks = {(k, str(v)) for style in styles for k, v in style.items() if k != "barred"}
    extras += ["the cells' styles"] * bool(looks - {("shapebg", "circle")})
    markup = re.search(building.MARKUP, str([document.get(field) for field in ("clues", *TEXTS)]))
    return building.build(
        list(
            _answers(document, squares, _squares(rows, "solution", "value", width, height), width)
        ),
        width,
        [without_html(document.get(field)) for field in TEXTS],
        list(_entries(document, width, height)),
        building.bars_around((str(style.get("barred", "")).upper() for style in styles), width),
        [str(square.get("cell")) for square in squares],
        extras + ["italics and other markup"] * bool(markup),
        circles=(at for at, style in enumerate(styles) if "shapebg" in style),
        omitted=(at for at, square in enumerate(squares) if square.get("cell", 0) is None),
        shown=(at for at, square in enumerate(squares) if square.get("value")),
    )


def _squares(rows: Any, field: str, key: str, width: int, height: int) -> list[Document]:
    """A field's cells row by row, each as an object. A bare value stands under `key`."""
    if len(rows) != height:
        raise PuzzleError(f"the {field} has {len(rows)} rows, but its height is {height}")
    for number, row in enumerate(rows, 1):
        if len(row) != width:
            raise PuzzleError(f"row {number} of the {field} has {len(row)} cells, not {width}")
    return [cell if isinstance(cell, dict) else {key: cell} for row in rows for cell in row]


def _answers(
    document: Document, squares: list[Document], solution: list[Document], width: int
) -> Iterator[str | None]:
    block, empty = document.get("block", BLOCK), document.get("empty", 0)
    # Crossword Compiler repeats a cell's number where it has no letter yet. An answer is text,
    # so "1" in the cell with the number 1 is no such repeat.
    only_numbering = all(
        solved["value"] == square.get("cell") or str(solved["value"]) == str(empty)
        for square, solved in zip(squares, solution)
        if str(solved.get("value")).isdigit()
    )
    for at, (square, solved) in enumerate(zip(squares, solution)):
        answer = solved.get("value")
        if answer in (None, empty) or (only_numbering and str(answer).isdigit()):
            answer = square.get("value") or ""
        if square.get("cell", 0) in (block, None) or answer == block:
            yield None
        elif type(answer) in (str, int) and not solved.keys() & {"Across", "Down"}:
            yield str(answer)
        else:
            raise PuzzleError(f"{place_of(at, width)} has several answers")


def _style(document: Document, square: Document) -> Document:
    style, named = square.get("style"), document.get("styles")
    if isinstance(style, str) and isinstance(named, dict):
        style = named.get(style)
    return style if isinstance(style, dict) else {}


def _clue_lists(document: Document) -> dict[str, list[Any]]:
    lists = document.get("clues")
    pairs = lists.items() if isinstance(lists, dict) else ()
    return {heading: clues for heading, clues in pairs if isinstance(clues, list)}


def _clues(document: Document) -> tuple[list[tuple[str, Any, Document]], int]:
    """Each clue's heading, node and fields; and whether their cells count from 0 or from 1."""
    lists = _clue_lists(document).items()
    found = [(name.split(":")[0], n, _as_object(n)) for name, nodes in lists for n in nodes]
    return found, all(0 not in place for *_, clue in found for place in clue.get("cells") or ())


def _as_object(clue: Any) -> Document:
    if isinstance(clue, list):
        return dict(zip(("number", "clue"), clue))
    return clue if isinstance(clue, dict) else {"clue": clue}


def _entries(document: Document, width: int, height: int) -> Iterator[Entry]:
    found, origin = _clues(document)
    own = {(heading, str(clue.get("number"))) for heading, _, clue in found}
    for heading, node, clue in found:
        places = [(int(x) - origin, int(y) - origin) for x, y in clue.get("cells") or ()]
        cells = [building.cell_at(*place, width, height) for place in places]
        shown = clue.get("enumeration") if document.get("showenumerations") else None
        text = building.with_enumeration(without_html(clue.get("clue")), shown)
        yield Entry(heading, str(clue.get("number")), text, cells, node)
        for part in clue.get("continued") or ():
            key = str(part.get("direction")).split(":")[0], str(part.get("number"))
            if key not in own and not cells:
                yield Entry(*key, f"See {clue.get('number')}-{heading}")


def write(grid: Grid, original: Document | None) -> bytes:
    document, width = original or _blank(grid), grid.width
    (old, nodes), origin = _built(document), _clues(document)[1]
    letters, texts, clues = building.changes(old, grid)
    document |= {field: html.escape(text, quote=False) for field, text in texts.items()}
    block, empty = document.get("block", BLOCK), document.get("empty", 0)
    if letters and not document.get("solution"):
        document["solution"] = in_rows([block if c == BLOCK else empty for c in old.cells], width)
    for at, letter in letters.items():
        row, column = document["solution"][at // width], at % width
        row[column] = row[column] | {"value": letter} if isinstance(row[column], dict) else letter
    for slot, clue in clues.items():
        node, clue = nodes.get(slot.name), html.escape(clue, quote=False)
        if isinstance(node, list):
            node[1:2] = [clue]
        elif isinstance(node, dict):
            node["clue"] = clue
            node.pop("enumeration", None)  # it was shown as a part of the old clue
        else:
            places = [[at % width + origin, at // width + origin] for at in slot.cells(width)]
            square = document["puzzle"][slot.row][slot.column]
            label = square.get("cell", 0) if isinstance(square, dict) else square
            added = {"clue": clue, "cells": places} if label in (0, "0", empty) else [label, clue]
            _list_for(document, slot.direction).append(added)
    return json.dumps(document).encode() + b"\n"


def _list_for(document: Document, direction: str) -> list[Any]:
    lists = document["clues"] = _clue_lists(document)
    headings = (heading for heading in lists if heading.split(":")[0].lower() == direction)
    return lists.setdefault(next(headings, direction.title()), [])


def _blank(grid: Grid) -> Document:
    labels: dict[int, Any] = {slot.cells(grid.width)[0]: slot.number for slot in grid.slots}
    labels |= dict.fromkeys(grid.details.omitted)
    squares, own = [], {"empty": ":"} if "0" in grid.cells else {}  # by default, 0 means empty
    for at, cell in enumerate(grid.cells):
        label = labels.get(at, BLOCK if cell == BLOCK else own.get("empty", 0))
        barred = "R" * ((at, ACROSS) in grid.bars) + "B" * ((at, DOWN) in grid.bars)
        style = {"shapebg": "circle" * (at in grid.details.circles), "barred": barred}
        style = {key: value for key, value in style.items() if value}
        squares.append({"cell": label, "style": style} if style else label)
    return {
        "version": VERSION,
        "kind": [KIND],
        **own,
        "dimensions": {"width": grid.width, "height": grid.height},
        "puzzle": in_rows(squares, grid.width),
        "clues": {
            direction.title(): [[s.number, ""] for s in grid.slots if s.direction == direction]
            for direction in DIRECTIONS
        },
    }
