"""XWord Info's JSON, which lists the cells row by row, with `.` for a block."""

from typing import Any

from fastpuzzle.crossword.model import Grid
from fastpuzzle.crossword.slots import ACROSS, DIRECTIONS, DOWN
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

    lists = document.get("clues") or {}
    clues = [(d, *clue.strip().partition(".")) for d in DIRECTIONS for clue in lists.get(d, ())]
    return building.build(
        [None if square == "." else square or "" for square in squares],
        width,
        [without_html(document.get(key)) for key in ("title", "author", "copyright", "notepad")],
        [Entry(heading, label, without_html(clue).strip()) for heading, label, _, clue in clues],
        [(at, ACROSS) for at in flagged("rbars")] + [(at, DOWN) for at in flagged("bbars")],
        list(map(str, document.get("gridnums") or ())),
        [repr(field) for field in ("date", "editor", "publisher", "jnotes") if document.get(field)],
        flagged("circles"),
    )[0]
