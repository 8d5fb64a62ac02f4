"""Across Lite's text format, whose sections have tags such as `<GRID>`."""

import re
from collections import defaultdict

from fastpuzzle.crossword.model import Grid
from fastpuzzle.crossword.slots import DIRECTIONS
from fastpuzzle.crossword.text.building import build, width_of
from fastpuzzle.errors import PuzzleError

TAG = r"(?im)^[ \t]*<(title|author|copyright|size|grid|rebus|across|down|notepad)>[ \t]*$"


def read(data: bytes) -> Grid:
    parts, sections = re.split(TAG, data.decode())[1:], defaultdict[str, list[str]](list)
    for tag, part in zip(parts[::2], parts[1::2]):
        sections[tag.lower()] = list(filter(None, map(str.strip, part.split("\n"))))
    rows, size = sections["grid"], re.findall(r"\d+", " ".join(sections["size"]))
    squares, width = "".join(rows), width_of(rows)
    if size and sorted(size) != sorted([str(width), str(len(rows))]):
        raise PuzzleError(f"the grid is {width}x{len(rows)}, which is not its <SIZE>")
    rebuses = dict(line.split(":")[:2] for line in sections["rebus"] if ":" in line)
    marked = "MARK;" in map(str.upper, sections["rebus"])  # then small letters are circled
    grid, _ = build(
        [None if square in ".:#" else rebuses.get(square, square) for square in squares],
        width,
        ["\n".join(sections[tag]) for tag in ("title", "author", "copyright", "notepad")],
        circles=(at for at, c in enumerate(squares) if marked and c.islower() and c not in rebuses),
    )
    for direction in DIRECTIONS:
        names, clues = [s.name for s in grid.slots if s.direction == direction], sections[direction]
        if clues and len(clues) != len(names):
            raise PuzzleError(f"{len(clues)} {direction} clues for {len(names)} slots")
        grid = grid.with_clues(dict(zip(names, clues)))
    return grid
