"""Across Lite's text format, whose sections have tags such as `<GRID>`."""

import re

from fastpuzzle.crossword.model import Grid
from fastpuzzle.crossword.slots import BLOCK, DIRECTIONS, find_slots
from fastpuzzle.crossword.text import building
from fastpuzzle.errors import PuzzleError

TAG = r"(?im)^[ \t]*<(title|author|copyright|size|grid|rebus|across|down|notepad)>[ \t]*$"
BLOCKS = ".:#"


def read(text: str) -> Grid:
    parts = re.split(TAG, text)[1:]
    sections = {
        tag.lower(): list(filter(None, map(str.strip, part.split("\n"))))
        for tag, part in zip(parts[::2], parts[1::2])
    }
    rows, size = sections.get("grid", []), re.findall(r"\d+", " ".join(sections.get("size", [])))
    if not rows or len(set(map(len, rows))) > 1:
        raise PuzzleError("expected rows that are equally long under <GRID>")
    building.check_size(width := len(rows[0]), len(rows))
    if size and sorted(size) != sorted([str(width), str(len(rows))]):
        raise PuzzleError(f"the grid is {width}x{len(rows)}, which is not its <SIZE>")
    squares, rebus_lines = "".join(rows), sections.get("rebus", [])
    rebuses = dict(line.split(":")[:2] for line in rebus_lines if ":" in line)
    cells = [
        BLOCK if square in BLOCKS else building.cell_from(rebuses.get(square, square), at, width)
        for at, square in enumerate(squares)
    ]
    marked = "MARK;" in map(str.upper, rebus_lines)  # then small letters are circled
    small = (at for at, square in enumerate(squares) if square.islower() and square not in rebuses)
    entries = []
    for direction in DIRECTIONS:
        numbers = [str(s.number) for s in find_slots(cells, width) if s.direction == direction]
        clues = sections.get(direction, [])
        if clues and len(clues) != len(numbers):
            raise PuzzleError(f"{len(clues)} {direction} clues for {len(numbers)} slots")
        entries += [building.Entry(direction, *pair) for pair in zip(numbers, clues)]
    return building.build(
        cells,
        width,
        entries=entries,
        circles=frozenset(small if marked else ()),
        title=" ".join(sections.get("title", ())),
        author=" ".join(sections.get("author", ())),
        copyright=" ".join(sections.get("copyright", ())),
        notes="\n".join(sections.get("notepad", ())),
    ).grid
