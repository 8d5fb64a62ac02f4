"""One puzzle a line, as one word among ids, ratings, remarks and its solution."""

import re

from fastpuzzle.sudoku.sizes import SIZE_OF
from fastpuzzle.sudoku.text.formats import cells
from fastpuzzle.sudoku.text.formats.cells import (
    SHORTEST_PUZZLE,
    WIDEST_ROW,
    WORD,
    Row,
    are_groups,
    mostly_cells,
)
from fastpuzzle.sudoku.text.notation import (
    MARK_CHARACTERS,
    NO_VALUE,
    Notation,
    Record,
    wrong_count,
)

LENGTHS = (*SIZE_OF, MARK_CHARACTERS)
HASH = r"(?i)(?=.*[a-f])([\da-f]{32}|[\da-f]{40}|[\da-f]{64}|[\da-f]{8}(-[\da-f]{4,12}){4})"
ROUNDED = r"\d[Ee]\+[5-8]\d\b"


def read(number: int, text: str, notation: Notation) -> Record | None:
    content = text.partition("#")[0]
    if "+" in content and re.search(ROUNDED, content):
        cause = "a spreadsheet has rounded the puzzle like a number; save its column as text"
        return Record(number, error=cause)
    words = WORD.findall(content)
    if max(map(len, words), default=0) < SHORTEST_PUZZLE and content == text:
        return None
    if not any(map(str.isalnum, content)) or are_groups(words):
        return None
    if len(words) == 1 and (len(words[0]) <= WIDEST_ROW or notation.layout == "marks"):
        return None
    grids = _grids(words, notation)
    if not grids and content != text and cells.read(number, text, notation) is None:
        grids = _grids(words := WORD.findall(text), notation)  # the # is part of an id
    if not grids:
        return None
    if notation.attempts:
        rest = grids[1:] or sorted(words[words.index(grids[0]) + 1 :], key=len, reverse=True)
        attempt = notation.record(number, rest[0]) if rest else None
        return whole(Row(grids[0]).at(number, text), notation)._replace(attempt=attempt)
    longest = max(map(len, grids))
    sound = [word for word in grids if len(word) in LENGTHS and 2 * len(word) > longest]
    unsolved = [word for word in sound if not _is_full(word, notation)]
    if sum(any(notation.values(word, 25)) for word in unsolved) > 1:
        return Record(number, error="two puzzles on one line; a header can name the column")
    # A damaged puzzle must not make way for the solution beside it.
    damaged = [word for word in grids if len(word) not in LENGTHS]
    return whole(Row((unsolved or damaged or sound)[0]).at(number, text), notation)


def is_whole(row: Row, notation: Notation) -> bool:
    return len(row.cells) > WIDEST_ROW or (notation.size, len(row.cells)) == (5, 25)


def whole(row: Row, notation: Notation) -> Record:
    """The record of cells that are all of a puzzle."""
    if row.error or notation.layout == "rows":
        return Record(row.line, error=row.error or f"{len(row.cells)} cells, too many for a row")
    if row.marks and len(row.cells) == 81:
        return notation.marked(row.line, row.cells)
    record = notation.record(row.line, row.cells)
    changed = notation.line_size == 9 and record.size in (4, 6, 12)
    if changed and len({0, *record.values}) < record.size:
        # It has too few digits for a puzzle of its own size: lines were cut short or joined.
        return Record(row.line, error=wrong_count(len(row.cells), 9))
    return record


def _grids(words: list[str], notation: Notation) -> list[str]:
    grids = [word for word in words if len(word) >= SHORTEST_PUZZLE and _is_grid(word, notation)]
    longest = max(map(len, grids), default=0)
    return [word for word in grids if 3 * len(word) >= longest]


def _is_grid(word: str, notation: Notation) -> bool:
    if not word.strip("-_*"):
        return len(word) == 81
    if len(word) == 81 and any(map(str.isdigit, word)):
        return True
    if len(word) in (32, 36, 40, 64) and re.fullmatch(HASH, word):
        return False
    if len(word) <= WIDEST_ROW and not notation.symbols:
        return notation.values(word, 9).count(NO_VALUE) <= 1
    return mostly_cells(word, notation)


def _is_full(word: str, notation: Notation) -> bool:
    size = SIZE_OF.get(len(word), 9)
    values = notation.values(word, size)
    return 0 not in values and max(values) <= size
