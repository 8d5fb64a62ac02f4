"""Grids as plain text: patterns, and Crosswords-101 puzzles, which end with their words."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from fastpuzzle.crossword.grid import Grid
from fastpuzzle.crossword.slots import BLOCK, MOST_SIDE, OPEN, UNFILLED, entries_of, entry_of
from fastpuzzle.errors import PuzzleError, excerpt
from fastpuzzle.words.spelling import is_letter

OPEN_MARKS = "._?-"
MARKS = {**dict.fromkeys(["", " ", *OPEN_MARKS], OPEN), "#": BLOCK, "■": BLOCK, "*": UNFILLED}
CELL = re.compile(r"\([^()]+\)|.")  # a rebus is in brackets
SEPARATORS = "\t,;"
LONGEST_ROW = 16 * MOST_SIDE  # in characters


class Row(NamedTuple):
    line: int
    cells: Sequence[str]


def parse_text(text: str, name: str, with_words: bool) -> Grid:
    lines = unicodedata.normalize("NFC", text).replace("\xa0", " ").split("\n")
    end = _end_of_grid(lines, with_words)
    bank = _words(lines[end:])
    if with_words and not bank:
        raise PuzzleError(f"{name}: expected rows of + and -, and then the words joined by ;")
    written = "".join(lines[:end])
    uses_x = bank and "#" not in written and "X" in written.upper()
    block = "+" if "+" in written else "X" if uses_x else BLOCK
    marks = MARKS | {block: BLOCK, block.lower(): BLOCK}
    rows = _rows(lines[:end], name)
    cells = [marks.get(c) or _given(c, row, name) for row in rows for c in row.cells]
    grid = Grid(cells, len(rows[0].cells))
    grid.block, grid.bank = "+" if bank and block == BLOCK not in written else block, bank or None
    if not grid.slots:
        raise PuzzleError(f"{name}: the grid has no slot, which is a run of two cells or more")
    return grid


def _end_of_grid(lines: Sequence[str], with_words: bool) -> int:
    """Words follow the last row that has a mark, if something shows that they are not rows."""
    first = next((line.strip() for line in lines if line.strip()), "")
    end = len(lines)
    while end and not _is_marked_row(lines[end - 1].strip(), first):
        end -= 1
    tail = "".join(line.strip() for line in lines[end:])
    if not end or not tail:
        return len(lines)
    joined = any(mark in tail and mark not in first for mark in SEPARATORS)
    return end if with_words or joined or _is_one_word(lines[end:], first) else len(lines)


def _is_marked_row(line: str, first: str) -> bool:
    if any(mark in line and mark not in first for mark in ";,"):
        return False
    if re.search(r"[+#■*]", line) or re.fullmatch(r"[-._?Xx\s,;]+", line):
        return bool(line.strip(SEPARATORS + " "))
    return len(line) == len(first) and any(mark in line for mark in OPEN_MARKS)


def _is_one_word(lines: Sequence[str], first: str) -> bool:
    """Or several, one to a line, under a grid in the notation of Crosswords-101."""
    ragged = any(len(line.strip()) not in (0, len(first)) for line in lines)
    return ragged and bool(re.fullmatch(r"[-+Xx\s]+", first))


def _words(lines: Sequence[str]) -> tuple[str, ...]:
    text = "\n".join(lines).strip()
    words = re.split(r"[;,\t\n]", text) if re.search(r"[;,\t\n]", text) else text.split()
    return tuple(filter(None, entries_of(words)))


def _rows(lines: Sequence[str], name: str) -> list[Row]:
    solid = [line.strip() for line in lines if line.strip()]
    if not solid:
        raise PuzzleError(f"{name}: no grid")
    if len(solid) > MOST_SIDE or max(map(len, solid)) > LONGEST_ROW:
        raise PuzzleError(f"{name}: a grid has at most {MOST_SIDE} rows and {MOST_SIDE} columns")
    rows = _separated(lines, solid) or _packed(lines, solid)
    width = _usual(rows)
    for line, cells in rows:
        if len(cells) != width:
            raise PuzzleError(f"{name}:{line}: {len(cells)} cells, but other rows have {width}")
    if max(width, len(rows)) > MOST_SIDE:
        raise PuzzleError(f"{name}: a grid has at most {MOST_SIDE} rows and {MOST_SIDE} columns")
    return rows


def _usual(rows: Sequence[Row]) -> int:
    return Counter(len(row.cells) for row in rows).most_common(1)[0][0]


def _separated(lines: Sequence[str], solid: Sequence[str]) -> list[Row]:
    """The rows, if there is something between each cell and the next."""
    numbered = list(enumerate(lines, 1))
    for mark in SEPARATORS:
        if any(mark in line for line in solid) and all(mark in s for s in lines if s.strip()):
            return [
                Row(number, [field.strip(' "') for field in line.split(mark)])
                for number, line in numbered
                if mark in line
            ]
    fields = [line.split() for line in solid]
    spaced = all(len(row) > 1 and all(map(CELL.fullmatch, row)) for row in fields)
    if spaced and (_has_open_marks(solid) or not any("  " in line for line in solid)):
        return [Row(number, line.split()) for number, line in numbered if line.strip()]
    return []


def _has_open_marks(lines: Sequence[str]) -> bool:
    return any(mark in line for line in lines for mark in OPEN_MARKS)


def _packed(lines: Sequence[str], solid: Sequence[str]) -> list[Row]:
    """Spaces at the end of a row are cells only where the row needs them to be full width."""
    numbered = [(n, line[: 2 * LONGEST_ROW]) for n, line in enumerate(lines, 1) if line]
    bare = [Row(n, CELL.findall(line.strip())) for n, line in numbered if line.strip()]
    width = _usual(bare)
    even = all(len(row.cells) == width for row in bare)
    filled = width > 1 and all(" " not in line and line.strip(BLOCK) for line in solid)
    if even and (_has_open_marks(solid) or filled):
        return bare
    whole = [Row(n, CELL.findall(line)) for n, line in numbered]
    if not _has_open_marks(solid):
        width = _usual([row for row in whole if "".join(row.cells).strip()])
    elif all(len(row.cells) == len(whole[0].cells) for row in whole):
        return whole
    trimmed = {row.line: row for row in bare}
    rows = (row if len(row.cells) == width else trimmed.get(row.line) for row in whole)
    return [row for row in rows if row]


def _given(cell: str, row: Row, name: str) -> str:
    letters = cell[1:-1] if cell[0] + cell[-1] == "()" else cell
    if not letters or not all(map(is_letter, letters)):
        place = f"{name}:{row.line}: {excerpt(cell)} in column {row.cells.index(cell) + 1}"
        raise PuzzleError(f"{place} is not a block (#), an open cell (.) or a letter")
    return entry_of(letters)
