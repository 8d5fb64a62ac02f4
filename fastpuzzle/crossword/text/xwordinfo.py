"""XWord Info's JSON, which lists the cells row by row, with `.` for a block."""

from typing import Any

from fastpuzzle.crossword.model import Grid
from fastpuzzle.crossword.slots import ACROSS, BLOCK, DIRECTIONS, DOWN
from fastpuzzle.crossword.text import building
from fastpuzzle.crossword.text.building import Entry, without_html
from fastpuzzle.errors import PuzzleError


def read(document: dict[str, Any]) -> Grid:
    width, height, squares = document["size"]["cols"], document["size"]["rows"], document["grid"]
    building.check_size(width, height)
    if len(squares) != width * height:
        raise PuzzleError(f"{len(squares):,} cells for a grid of {width} by {height}")
    if document.get("acrossmap") or document.get("downmap"):
        raise building.not_across_and_down("it maps its entries to other cells")

    def flagged(field: str) -> list[int]:
        return [at for at, flag in zip(range(len(squares)), document.get(field) or ()) if flag]

    clues = [
        (d, clue.strip()) for d in DIRECTIONS for clue in (document.get("clues") or {}).get(d, ())
    ]
    return building.build(
        [BLOCK if c == "." else building.cell_from(c, at, width) for at, c in enumerate(squares)],
        width,
        [(at, ACROSS) for at in flagged("rbars")] + [(at, DOWN) for at in flagged("bbars")],
        [
            Entry(d, c.partition(".")[0], without_html(c.partition(".")[2]).strip())
            for d, c in clues
        ],
        [str(document["gridnums"][at]) for at in range(len(squares)) if document.get("gridnums")],
        [repr(field) for field in ("date", "editor", "publisher", "jnotes") if document.get(field)],
        circles=frozenset(flagged("circles")),
        title=without_html(document.get("title")),
        author=without_html(document.get("author")),
        copyright=without_html(document.get("copyright")),
        notes=without_html(document.get("notepad")),
    ).grid
