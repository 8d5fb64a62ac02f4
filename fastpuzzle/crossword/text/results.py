"""The record that a verb prints with `--json`, read back as its grid."""

from typing import Any

from fastpuzzle.crossword.details import TEXTS
from fastpuzzle.crossword.model import Grid
from fastpuzzle.crossword.slots import ACROSS, BLOCK
from fastpuzzle.crossword.text import building
from fastpuzzle.crossword.text.patterns import CELL, MARKS, parse_text


def read(record: dict[str, Any]) -> Grid:
    texts: dict[str, Any] = {field: str(record.get(field) or "") for field in TEXTS}
    if "puzzle" in record:  # a fill-in
        return parse_text(record["puzzle"], "puzzle", with_words=True).with_details(**texts)
    rows = [CELL.findall(row) for row in record["solution"]]
    building.check_size(width := len(rows[0]), height := len(rows))
    squares = [row[column] for row in rows for column in range(width)]
    cells = [
        MARKS.get(square) or building.cell_from(square.strip("()") or square, at, width)
        for at, square in enumerate(squares)
    ]
    entries = []
    for entry in record["entries"]:
        column, row, letters, places = entry["column"], entry["row"], 0, []
        while letters < len(entry["word"]):
            places.append(building.cell_at(column, row, width, height))
            letters += len(cells[places[-1]])
            column, row = (column + 1, row) if entry["direction"] == ACROSS else (column, row + 1)
        entries.append(building.Entry("own", "", str(entry.get("clue") or ""), places))
    used = {at for entry in entries for at in entry.cells}
    # A Crosswords-101 puzzle writes its blocks as + or X.
    cells = [BLOCK if c in "+X" and at not in used else c for at, c in enumerate(cells)]
    joints = {
        (at, e["direction"]) for e, x in zip(record["entries"], entries) for at in x.cells[:-1]
    }
    bars = {
        (at, direction) for at in range(len(cells)) for direction in ("across", "down")
    } - joints
    blocks = [at for at, cell in enumerate(cells) if cell == BLOCK and record.get("freeform")]
    return building.build(cells, width, bars, entries, omitted=frozenset(blocks), **texts).grid
