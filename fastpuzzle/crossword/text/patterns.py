"""Grids as plain text: patterns, and Crosswords-101 puzzles, which end with their words."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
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

Lines = Sequence[tuple[int, str]]  # each with its number


class Row(NamedTuple):
    line: int
    cells: Sequence[str]


def parse_text(text: str, name: str, with_words: bool) -> Grid:
    lines = unicodedata.normalize("NFC", text).replace("\xa0", " ").split("\n")
    end = _end_of_grid(lines, with_words)
    bank = _words(lines[end:])
    if with_words and not bank:
        raise PuzzleError(f"{name}: expected rows of + and -, and then the words joined by ;")
    block = _block("".join(lines[:end]).upper(), bool(bank))
    marks = MARKS | {block: BLOCK, block.lower(): BLOCK}
    rows = _rows([(n, line) for n, line in enumerate(lines[:end], 1) if line], name)
    cells = [marks.get(c) or _given(c, row, name) for row in rows for c in row.cells]
    grid = Grid(cells, len(rows[0].cells))
    grid.block, grid.bank = block, bank or None
    return grid


def _block(rows: str, has_words: bool) -> str:
    if BLOCK in rows or not has_words:
        return "+" if "+" in rows else BLOCK
    return "X" if "X" in rows and "+" not in rows else "+"


def _end_of_grid(lines: Sequence[str], with_words: bool) -> int:
    """Words follow the last row that has a mark, if something shows that they are not rows."""
    first = next((line for line in lines if line.strip()), "")
    foreign = [mark for mark in SEPARATORS if mark not in first]
    end = len(lines)
    while end and not _is_marked_row(lines[end - 1].strip(), len(first.strip()), foreign):
        end -= 1
    tail = [line.strip() for line in lines[end:] if line.strip()]
    joined = any(mark in line for line in tail for mark in foreign)
    ragged = any(len(line) != len(first.strip()) for line in tail)
    plain_101 = re.fullmatch(r"[-+Xx\s]+", first)
    return end if end and tail and (with_words or joined or (ragged and plain_101)) else len(lines)


def _is_marked_row(line: str, width: int, foreign: Sequence[str]) -> bool:
    if not line.strip(SEPARATORS) or any(mark in line for mark in foreign):
        return False
    if re.search(r"[+#■*]", line) or re.fullmatch(r"[-._?Xx\s,;]+", line):
        return True
    return len(line) == width and _has_open_marks(line)


def _has_open_marks(text: str) -> bool:
    return any(mark in text for mark in OPEN_MARKS)


def _words(lines: Sequence[str]) -> tuple[str, ...]:
    text = "\n".join(lines).strip()
    words = re.split(r"[;,\t\n]", text) if re.search(r"[;,\t\n]", text) else text.split()
    return tuple(filter(None, entries_of(words)))


def _rows(lines: Lines, name: str) -> list[Row]:
    solid = [(number, line) for number, line in lines if line.strip()]
    too_large = PuzzleError(f"{name}: a grid has at most {MOST_SIDE} rows and {MOST_SIDE} columns")
    if not solid:
        raise PuzzleError(f"{name}: no grid")
    if len(solid) > MOST_SIDE or any(len(line) > LONGEST_ROW for _, line in lines):
        raise too_large
    rows = _separated(lines, solid) or _spaced(solid) or _packed(lines, solid)
    width = _usual(len(row.cells) for row in rows)
    for line, cells in rows:
        if len(cells) != width:
            raise PuzzleError(f"{name}:{line}: {len(cells)} cells, but other rows have {width}")
    if max(width, len(rows)) > MOST_SIDE:
        raise too_large
    return rows


def _usual(widths: Iterable[int]) -> int:
    return Counter(widths).most_common(1)[0][0]


def _separated(lines: Lines, solid: Lines) -> list[Row]:
    """The rows as a spreadsheet saves them, where an empty field is an open cell."""
    for mark in SEPARATORS:
        if all(mark in line for _, line in solid):
            split = [(number, line.split(mark)) for number, line in lines if mark in line]
            rows = [Row(number, [f.strip(' "') for f in fields]) for number, fields in split]
            if all(not cell or CELL.fullmatch(cell) for row in rows for cell in row.cells):
                return rows
    return []


def _spaced(solid: Lines) -> list[Row]:
    """The rows, if a space stands between each cell and the next."""
    rows = [Row(number, line.split()) for number, line in solid]
    text = "\n".join(line.strip() for _, line in solid)
    spaced = all(len(cells) > 1 and all(map(CELL.fullmatch, cells)) for _, cells in rows)
    return rows if spaced and (_has_open_marks(text) or "  " not in text) else []


def _packed(lines: Lines, solid: Lines) -> list[Row]:
    """Spaces at the ends of a row are cells only where it needs them to be full width."""
    bare = {number: CELL.findall(line.strip()) for number, line in solid}
    widths, text = set(map(len, bare.values())), "".join(line.strip() for _, line in solid)
    filled = widths != {1} and " " not in text and text.strip(BLOCK)
    if len(widths) == 1 and (_has_open_marks(text) or filled):
        return list(map(Row, bare, bare.values()))
    whole = {number: CELL.findall(line) for number, line in lines}
    width = _usual(w for n in bare for w in dict.fromkeys([len(whole[n]), len(bare[n])]))
    rows = (Row(n, cells if len(cells) == width else bare.get(n, [])) for n, cells in whole.items())
    return [row for row in rows if row.cells]


def _given(cell: str, row: Row, name: str) -> str:
    letters = cell[1:-1] if cell[0] + cell[-1] == "()" else cell
    if not letters or not all(map(is_letter, letters)):
        place = f"{name}:{row.line}: {excerpt(cell)} in column {row.cells.index(cell) + 1}"
        raise PuzzleError(f"{place} is not a block (#), an open cell (.) or a letter")
    return entry_of(letters)
