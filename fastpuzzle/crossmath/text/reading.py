"""From a chunk of text to packed puzzles, with each flaw put into words."""

from typing import NamedTuple

import numpy as np

from fastpuzzle.crossmath.engine import verdicts
from fastpuzzle.crossmath.engine.board import LONGEST_EQUATION
from fastpuzzle.crossmath.engine.packing import MOST_CELLS, MOST_ROOM
from fastpuzzle.crossmath.engine.workspace import workspaces
from fastpuzzle.crossmath.text import scanning
from fastpuzzle.crossmath.text.chunks import NO_PUZZLE, Chunk
from fastpuzzle.crossmath.text.tidying import plainer_forms
from fastpuzzle.errors import excerpt

FLAWS = {
    verdicts.MALFORMED: "the equation through {cell} must be numbers with signs between, and one =",
    verdicts.TOO_LONG: f"the equation through {{cell}} has over {LONGEST_EQUATION} numbers",
    verdicts.STRAY_SIGN: "the sign in {cell} is in no equation",
    verdicts.STRAY_NUMBER: "the number in {cell} is in no equation; hints go on the bank: line",
    verdicts.NO_EQUATION: "the grid has no equation",
    verdicts.BAD_CELL: "{word} is no cell: write a whole number from 0 to 10^18, ?, a sign or a "
    "dot, with spaces between",
    verdicts.BAD_BANK: "the bank holds whole numbers from 0 to 10^18, not {word}",
    verdicts.BAD_RANGE: "a range is two whole numbers, the smaller first, as in range: 1..99",
    verdicts.SECOND_SETTING: "a second {word} line; puzzles need a blank line between them",
    verdicts.NO_GRID: "this line has no grid with it, because a blank line ends a puzzle",
    verdicts.TOO_MANY_CELLS: f"a grid or a bank holds at most {MOST_CELLS:,} cells",
}
BAD_WORDS = {
    "order:": "the only order is order: left-to-right; leave it out for the usual precedence",
    NO_PUZZLE.decode(): "expected the text of a grid as the puzzle, attempt or solution",
}

_workspace = workspaces(scanning.PARTS, scanning.Cursor, scanning.Reading)


class Batch(NamedTuple):
    """Packed puzzles end to end. One that could not be read has an error, and is a bare heading."""

    packed: bytes
    sizes: list[int]
    errors: dict[int, str]
    name: str = ""  # of the file
    lines: list[int] | None = None

    def place(self, index: int) -> str:
        return f"{self.name}:{self.lines[index]}" if self.lines else self.name


def read_chunk(chunk: Chunk) -> Batch:
    batch = _read_plainest(chunk)
    if chunk.lines is not None and len(batch.sizes) < chunk.data.count(b"\n\n"):
        records = map(_never_skipped, chunk.data.split(b"\n\n")[:-1])
        return _read_plainest(chunk._replace(data=b"".join(records)))
    return batch


def _never_skipped(record: bytes) -> bytes:
    """One that has only titles and comments must keep its place, as an error on as many lines."""
    has_grid = _read_plainest(Chunk("", 0, record + b"\n")).sizes
    return (record if has_grid else NO_PUZZLE + b"\n#" * record.count(b"\n")) + b"\n\n"


def _read_plainest(chunk: Chunk) -> Batch:
    for text in plainer_forms(chunk):
        batch, in_doubt = _read(chunk, text)
        if not in_doubt:
            break
    return batch


def _read(chunk: Chunk, text: bytes) -> tuple[Batch, bool]:
    space, packed = _workspace(), bytearray()
    cursor, sizes, lines, errors = space.cursor, list[int](), list[int](), {}
    cursor.line = chunk.first_line
    while cursor.byte < len(text):
        if cursor.needs_room:
            space = _workspace(min(4 * space.room, MOST_ROOM))
        count = scanning.read_puzzles(text, space.memory, cursor, space.report_view, space.out)
        readings = space.reports[:count]
        for index in np.flatnonzero(readings["flaw"]).tolist() if cursor.any_flaw else ():
            errors[len(sizes) + index] = _worded(scanning.Reading.at(readings, index), text)
        packed += space.out[: cursor.written]
        sizes += readings["size"].tolist()
        lines += readings["line"].tolist()
    if cursor.any_default_range:
        from fastpuzzle.crossmath.engine import driver, solver

        solver.widen_default_ranges(packed, driver.memory_for(space.room))
    if chunk.lines is not None:
        lines = chunk.lines[lines].tolist()
    in_doubt = cursor.any_flaw or cursor.any_doubt
    return Batch(bytes(packed), sizes, errors, chunk.name, lines), in_doubt


def _worded(reading: scanning.Reading, text: bytes) -> str:
    flaw, place = reading.flaw, reading.place
    if flaw < verdicts.BAD_CELL:
        return FLAWS[flaw].format(cell=cell_name(place, reading.width))
    word = [*text[place : place + 200].decode(errors="ignore").split(), ""][0]
    if flaw == verdicts.BAD_CELL and word in BAD_WORDS:
        return BAD_WORDS[word]
    return FLAWS[flaw].format(word=excerpt(word))


def cell_name(cell: int, width: int) -> str:
    return f"row {cell // width + 1}, column {cell % width + 1}"
