"""The record that a verb prints with `--json`, read back as its grid."""

from typing import Any

from fastpuzzle.crossword.details import TEXTS
from fastpuzzle.crossword.model import Grid
from fastpuzzle.crossword.slots import ACROSS, BLOCK, DIRECTIONS
from fastpuzzle.crossword.text import building, patterns


def read(record: dict[str, Any]) -> Grid:
    texts = {field: str(record.get(field) or "") for field in TEXTS}
    if "puzzle" in record:  # a fill-in
        return patterns.parse(record["puzzle"], "puzzle", with_words=True).with_details(**texts)
    rows = [patterns.CELL.findall(row) for row in record["solution"]]
    width, squares = building.width_of(rows), [c.strip("()") or c for row in rows for c in row]
    entries, joints = [], set()
    for entry in record["entries"]:
        at, letters, cells = (
            building.cell_at(entry["column"], entry["row"], width, len(rows)),
            0,
            [],
        )
        while letters < len(entry["word"]):
            cells.append(at)
            letters += len(squares[at])
            at += 1 if entry["direction"] == ACROSS else width
        entries.append(building.Entry("own", "", str(entry.get("clue") or ""), cells))
        joints |= {(at, entry["direction"]) for at in cells[:-1]}
    used = {at for entry in entries for at in entry.cells}
    # A Crosswords-101 puzzle writes its blocks as + or X.
    unused = [(at, c) for at, c in enumerate(squares) if at not in used]
    block = record.get("block") or min({c for _, c in unused} & {BLOCK, "+"}, default="X")
    blocks = {at for at, c in unused if c == block}
    return building.build(
        [None if at in blocks else square.strip(".*") for at, square in enumerate(squares)],
        width,
        texts.values(),
        entries,
        {(at, direction) for at in range(len(squares)) for direction in DIRECTIONS} - joints,
        omitted=blocks if record.get("freeform") else (),
    )[0]
