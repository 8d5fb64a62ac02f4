"""Grids as plain text: patterns, and Crosswords-101 puzzles, which end with their words."""

import itertools
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from fastpuzzle._io import delimited
from fastpuzzle.crossword.model import Grid
from fastpuzzle.crossword.slots import (
    ACROSS,
    BAR_MARKS,
    BLOCK,
    MOST_SIDE,
    OPEN,
    UNFILLED,
    entries_of,
    entry_of,
    find_slots,
)
from fastpuzzle.crossword.text.building import UNKNOWN_FORMAT
from fastpuzzle.errors import PuzzleError, excerpt
from fastpuzzle.words.spelling import capitals, is_letter, normalize

OPEN_MARKS, BLOCK_MARKS = "._?-□⬜", "#■█⬛"
MARKS = {
    **dict.fromkeys(["", " ", *OPEN_MARKS], OPEN),
    **dict.fromkeys(BLOCK_MARKS, BLOCK),
    UNFILLED: UNFILLED,
}
# What no word has: a block, only marks, an open cell at its edge or two side by side.
SIGNS_OF_A_ROW = re.compile(rf"[+*{BLOCK_MARKS}]|^[-._?Xx\s,;]+$|^[-._?]\S|[-_]$|[-._?]{{2}}")
BARS = "".join(BAR_MARKS.values())
CELL = re.compile(rf"(?:\([^()]+\)|.)[{BARS}]{{0,2}}")  # a rebus is in brackets, and bars follow
LABEL = re.compile(r"^[\w ]+:|^ *[0-9]+[.)] ", re.MULTILINE)  # "Words:", "4 letters:" or "1. "
WORD_END = re.compile(r"[;,|\t\n]")
SEPARATORS = "\t,;"
LONGEST_ROW = 16 * MOST_SIDE  # in characters
LONGEST_TEXT = 500_000

Lines = Sequence[tuple[int, str]]  # each with its number


class Row(NamedTuple):
    line: int
    cells: Sequence[str]


def parse_text(text: str, name: str, with_words: bool) -> Grid:
    if len(text) > LONGEST_TEXT:
        raise PuzzleError(f"{name}: {len(text):,} characters; the limit is {LONGEST_TEXT:,}")
    lines = unicodedata.normalize("NFC", text).replace("\xa0", " ").split("\n")
    end = _end_of_grid(lines, with_words)
    bank = _words(lines[end:])
    if with_words and not bank:
        raise PuzzleError(f"{name}: expected rows of + and -, and then the words joined by ;")
    block = _block("".join(lines[:end]).upper(), bool(bank))
    marks = MARKS | {block: BLOCK, block.lower(): BLOCK}
    rows = _rows([(n, line) for n, line in enumerate(lines[:end], 1) if line], name)
    marks |= {digit: digit for digit in re.findall("[0-9]", "".join(bank))}
    if not (bank or re.search(f"[+{BLOCK_MARKS}]", text)) and _has_open_marks(text):
        marks[" "] = BLOCK  # open cells have their mark, and blocks have no other
    bars, width = set[tuple[int, str]](), len(rows[0].cells)
    if any(mark in text for mark in BARS):
        bars = _bars(rows)
        rows = [Row(line, [c.rstrip(BARS) or c for c in cells]) for line, cells in rows]
    cells = [marks.get(c) or _given(c, row, name) for row in rows for c in row.cells]
    grid = Grid(cells, width, find_slots(cells, width, bars) if bars else None)
    grid.block, grid.bank = block, bank or None
    return grid


def _bars(rows: Sequence[Row]) -> set[tuple[int, str]]:
    """A `|` between every two cells is only a separator."""
    cells = enumerate(cell for row in rows for cell in row.cells)
    bars = {
        (at, d)
        for at, c in cells
        for d, mark in BAR_MARKS.items()
        if mark in c[len(c.rstrip(BARS)) :]
    }
    separated = all(BAR_MARKS[ACROSS] in cell for row in rows for cell in row.cells[:-1])
    return {bar for bar in bars if not (separated and bar[1] == ACROSS)}


def _block(rows: str, has_words: bool) -> str:
    if BLOCK in rows or not has_words:
        return "+" if "+" in rows else BLOCK
    return "X" if "X" in rows and "+" not in rows else "+"


def _end_of_grid(lines: Sequence[str], with_words: bool) -> int:
    """Words follow the last row that has a mark, if something shows that they are not rows."""
    top = next(filter(str.strip, lines), "")
    first, foreign = top.strip(), {*SEPARATORS} - {*top}
    end = len(lines)
    while end and not _is_marked_row(lines[end - 1].strip(), len(first), foreign):
        end -= 1
    tail = {at: line.strip() for at, line in enumerate(lines[end:], end) if line.strip()}
    if not end or not tail:
        return len(lines)
    *above, last = tail
    joined = [at for at, line in tail.items() if not foreign.isdisjoint(line)]
    if joined == [last] and all(len(tail[at]) == len(first) for at in above):
        return last  # those above it are rows of given letters
    ragged = any(len(line) != len(first) for line in tail.values())
    plain_101 = re.fullmatch(r"[-+Xx\s]+", first)
    return end if with_words or joined or (ragged and plain_101) else len(lines)


def _is_marked_row(line: str, width: int, foreign: set[str]) -> bool:
    if not line.strip(SEPARATORS) or not foreign.isdisjoint(line):
        return False
    return bool(SIGNS_OF_A_ROW.search(line)) or (len(line) == width and _has_open_marks(line))


def _has_open_marks(text: str) -> bool:
    return any(mark in text for mark in OPEN_MARKS)


def _words(lines: Sequence[str]) -> tuple[str, ...]:
    text = LABEL.sub("", "\n".join(lines)).strip()
    words = WORD_END.split(text) if WORD_END.search(text) else text.split()
    return tuple(filter(None, entries_of(words)))


def _rows(lines: Lines, name: str) -> list[Row]:
    solid = [(number, line) for number, line in lines if line.strip()]
    too_large = PuzzleError(f"{name}: a grid has at most {MOST_SIDE} rows and {MOST_SIDE} columns")
    if not solid:
        raise PuzzleError(f"{name}: no grid")
    if len(solid) > MOST_SIDE or any(len(line) > LONGEST_ROW for _, line in lines):
        sample = [line for _, line in solid[:MOST_SIDE]]
        is_ragged = 2 * Counter(map(len, sample)).most_common(1)[0][1] < len(sample)
        is_prose = is_ragged or re.search("[0-9]", "".join(sample))
        raise PuzzleError(f"{name}: {UNKNOWN_FORMAT}") if is_prose else too_large
    rows = _separated(lines, solid) or _spaced(solid) or _packed(lines, solid)
    width = _usual(len(row.cells) for row in rows)
    for line, cells in rows:
        if len(cells) != width:
            raise PuzzleError(f"{name}:{line}: {len(cells)} cells, but other rows have {width}")
    if max(width, len(rows)) > MOST_SIDE:
        raise too_large
    _refuse_several(rows, name)
    return rows


def _refuse_several(rows: Sequence[Row], name: str) -> None:
    """Blank lines mean nothing, unless they part the rows into what look like whole grids."""
    starts = [at for at in range(1, len(rows)) if rows[at].line > rows[at - 1].line + 1]
    heights = {end - start for start, end in itertools.pairwise([0, *starts, len(rows)])}
    if starts and heights == {starts[0]} != {1} and len(rows) != len(rows[0].cells):
        cause = "a second grid starts after the blank line, but a file holds one"
        raise PuzzleError(f"{name}:{rows[starts[0]].line}: {cause}")


def _usual(widths: Iterable[int]) -> int:
    return Counter(widths).most_common(1)[0][0]


def _separated(lines: Lines, solid: Lines) -> list[Row]:
    """The rows as a spreadsheet saves them, where an empty field is an open cell."""
    for mark in SEPARATORS:
        if all(mark in line for _, line in solid):
            rows = [Row(n, delimited.split(line, mark)) for n, line in lines if mark in line]
            if all(not cell or CELL.fullmatch(cell) for row in rows for cell in row.cells):
                return _without_margins(rows)
    return []


def _without_margins(rows: list[Row]) -> list[Row]:
    """Where open cells have a mark, empty rows and empty outer columns are not the grid's."""
    if not _has_open_marks("".join(cell for row in rows for cell in row.cells)):
        return rows
    used = [at for row in rows for at, cell in enumerate(row.cells) if cell]
    inside = slice(min(used), max(used) + 1)
    return [Row(line, cells[inside]) for line, cells in rows if any(cells)]


def _spaced(solid: Lines) -> list[Row]:
    """The rows, if a space stands between each cell and the next."""
    rows = [Row(number, line.split()) for number, line in solid]
    text = "\n".join(line.strip() for _, line in solid)
    spaced = all(len(cells) > 1 and all(map(CELL.fullmatch, cells)) for _, cells in rows)
    if not text.strip(f"{BLOCK_MARKS} \n"):  # a lattice, whose open cells are the spaces
        return []
    return rows if spaced and (_has_open_marks(text) or "  " not in text) else []


def _cells_in(line: str) -> Sequence[str]:
    return CELL.findall(line) if "(" in line or "|" in line or "/" in line else line


def _packed(lines: Lines, solid: Lines) -> list[Row]:
    """Spaces at the ends of a row are cells only where it needs them to be full width."""
    bare = {number: _cells_in(line.strip()) for number, line in solid}
    widths, text = set(map(len, bare.values())), "".join(line.strip() for _, line in solid)
    filled = widths != {1} and " " not in text and text.strip(BLOCK)
    indents = {len(line) - len(line.lstrip()) for _, line in solid}
    is_shaped = len(indents) > 1 and len({len(line) for _, line in solid}) == 1
    if len(widths) == 1 and (_has_open_marks(text) or filled) and not is_shaped:
        return list(map(Row, bare, bare.values()))
    whole = {number: _cells_in(line) for number, line in lines}
    width = _usual(w for n in bare for w in dict.fromkeys([len(whole[n]), len(bare[n])]))
    rows = (Row(n, cells if len(cells) == width else bare.get(n, [])) for n, cells in whole.items())
    return [row for row in rows if row.cells]


def _given(cell: str, row: Row, name: str) -> str:
    if cell[0] + cell[-1] == "()" and not {*cell} & {BLOCK, OPEN, UNFILLED}:
        return capitals(normalize(cell[1:-1])) or OPEN
    if not all(map(is_letter, cell)):
        place = f"{name}:{row.line}: {excerpt(cell)} in column {row.cells.index(cell) + 1}"
        raise PuzzleError(f"{place} is not a block (#), an open cell (.) or a letter")
    return entry_of(cell)
