"""Grids as plain text: patterns, and Crosswords-101 puzzles, which end with their words."""

import itertools
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence

from fastpuzzle._io import delimited
from fastpuzzle.crossword.model import Grid
from fastpuzzle.crossword.slots import (
    BAR_MARKS,
    BLOCK,
    MOST_SIDE,
    OPEN,
    PARTED_BAR_MARKS,
    UNFILLED,
    Bar,
    entry_of,
    xs_are_blocks,
)
from fastpuzzle.errors import PuzzleError, excerpt
from fastpuzzle.words.spelling import EMOJI_STYLE, capitals, is_letter, normalize

OPEN_MARKS, BLOCK_MARKS = "._?-□⬜", "#■█⬛"
MARKS = {
    **dict.fromkeys(["", " ", *OPEN_MARKS], OPEN),
    **dict.fromkeys(BLOCK_MARKS, BLOCK),
    UNFILLED: UNFILLED,
}
# What no word has: a block, only marks, an open cell at its edge or two side by side.
SIGNS_OF_A_ROW = re.compile(rf"[+*{BLOCK_MARKS}]|^[-._?Xx\s,;]+$|^[-._?]\S|[-_]$|[-._?]{{2}}")
BARS = "".join(BAR_MARKS.values())
CELL = re.compile(rf"(?:\([^()]+\)|.)[{BARS}]{{0,3}}")  # a rebus is in brackets, and bars follow
LABEL = re.compile(r"^[\w ]+:|^ *[0-9]+[.)] ", re.MULTILINE)  # "Words:", "4 letters:" or "1. "
WORD_END = re.compile(r"[;,|\t\n]")
SEPARATORS = "\t,;"
MOST_GIVEN_ROWS = 3  # at the foot of a grid of + and -; more lines are its words
LONGEST_ROW = 16 * MOST_SIDE  # in characters
LONGEST_TEXT, MOST_BYTES = 500_000, 8 << 20  # of a pattern, and of a file in any format
UNKNOWN_FORMAT = (
    "not in a format that fastpuzzle reads as a crossword; those are text patterns, .puz, .ipuz, "
    ".jpz, .xd, Across Lite text and XWord Info JSON"
)

Lines = dict[int, str]  # by their number
Rows = dict[int, Sequence[str]]  # the cells of each line


def parse(text: str, name: str, with_words: bool) -> Grid:
    if len(text) > LONGEST_TEXT:
        raise PuzzleError(f"{name}: {len(text):,} characters; the limit is {LONGEST_TEXT:,}")
    text = unicodedata.normalize("NFC", text).replace("\xa0", " ").replace(EMOJI_STYLE, "")
    lines = text.split("\n")
    end = _end_of_grid(lines, with_words)
    bank = _words(lines[end:])
    if with_words and not bank:
        raise PuzzleError(f"{name}: expected rows of + and -, and then the words joined by ;")
    block = _block("".join(lines[:end]).upper(), bool(bank))
    marks = MARKS | {block: BLOCK, block.lower(): BLOCK}
    answers = "".join(bank) or text * (block == "+")  # a solved fill-in no longer has its words
    marks |= {digit: digit for digit in re.findall("[0-9]", answers)}
    if not (bank or _has_any(f"+{BLOCK_MARKS}", text)) and _has_any(OPEN_MARKS, text):
        marks[" "] = BLOCK  # open cells have their mark, and blocks have no other
    rows = _rows({number: line for number, line in enumerate(lines[:end], 1) if line}, name)
    _refuse_doubts(rows, name, marks)
    cells = [
        marks.get(c) or _given(c, marks, row, f"{name}:{n}") for n, row in rows.items() for c in row
    ]
    width = len(cells) // len(rows)
    if not bank and {BLOCK, OPEN, UNFILLED}.isdisjoint(cells):  # it may be a solved fill-in
        written = [cell.rstrip(BARS).upper() for row in rows.values() for cell in row]
        if xs_are_blocks(written, width):
            block, cells = "X", [BLOCK if w == "X" else cell for w, cell in zip(written, cells)]
    grid = Grid(cells, width, _bars(rows) if _has_any(BARS, text) else ())
    grid.block, grid.bank = block, bank or None
    return grid


def _refuse_doubts(rows: Rows, name: str, marks: dict[str, str]) -> None:
    used = set[str]().union(*rows.values())
    if "." in used and (dashes := used & {*"-_"}) and BLOCK not in map(marks.get, used):
        cause = f"both . and {min(dashes)} are open cells; write # for a block, or use only one"
        raise PuzzleError(f"{name}: {cause}")
    number, top = next(iter(rows.items()))
    is_extra = len(rows) == len(top) + 1 > 3 and (word := "".join(top)).isalpha()
    if is_extra and (word.istitle() or number + 1 not in rows) and used & {*OPEN_MARKS}:
        cause = (
            f"may be a title or a row; write Title: {word}, or a row in capitals with the others"
        )
        raise PuzzleError(f"{name}:{number}: {excerpt(word)} {cause}")


def _bars(rows: Rows) -> list[Bar]:
    """A `|` between every two cells is only a separator, and then a bar is `||`."""
    is_parted = all("|" in cell for row in rows.values() for cell in row[:-1])
    ends = [cell[len(cell.rstrip(BARS)) :] for row in rows.values() for cell in row]
    marks = (PARTED_BAR_MARKS if is_parted else BAR_MARKS).items()
    return [(at, way) for at, end in enumerate(ends) for way, mark in marks if mark in end]


def _block(rows: str, has_words: bool) -> str:
    rows = re.sub(r"\([^()]+\)", "", rows)  # what is in brackets is given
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
    set_apart = end not in tail and all(map(str.strip, lines[lines.index(top) : end]))
    is_a_list = ragged or set_apart or len(tail) > MOST_GIVEN_ROWS
    plain_101 = re.fullmatch(r"[-+Xx\s]+", first)
    return end if with_words or joined or (is_a_list and plain_101) else len(lines)


def _is_marked_row(line: str, width: int, foreign: set[str]) -> bool:
    if not line.strip(SEPARATORS) or not foreign.isdisjoint(line):
        return False
    return bool(SIGNS_OF_A_ROW.search(line)) or (len(line) == width and _has_any(OPEN_MARKS, line))


def _has_any(marks: str, text: str) -> bool:
    return any(map(text.__contains__, marks))


def _words(lines: Sequence[str]) -> tuple[str, ...]:
    text = LABEL.sub("", "\n".join(lines)).strip()
    words = WORD_END.split(text) if WORD_END.search(text) else text.split()
    return tuple(filter(None, map(entry_of, words)))


def _rows(lines: Lines, name: str) -> Rows:
    solid = {number: line for number, line in lines.items() if line.strip()}
    too_large = PuzzleError(f"{name}: a grid has at most {MOST_SIDE} rows and {MOST_SIDE} columns")
    if not solid:
        raise PuzzleError(f"{name}: no grid")
    if len(solid) > MOST_SIDE or max(map(len, lines.values())) > LONGEST_ROW:
        is_ragged = 2 * max(Counter(map(len, solid.values())).values()) < len(solid)
        is_prose = is_ragged or re.search("[0-9]", "".join(solid.values()))
        raise PuzzleError(f"{name}: {UNKNOWN_FORMAT}") if is_prose else too_large
    is_parted = re.search(r"[\s,;]", solid[min(solid)])
    rows = (is_parted and (_separated(lines, solid) or _spaced(solid))) or _packed(lines, solid)
    width = _usual(map(len, rows.values()))
    for number, cells in rows.items():
        if len(cells) != width:
            raise PuzzleError(f"{name}:{number}: {len(cells)} cells, but other rows have {width}")
    if max(width, len(rows)) > MOST_SIDE:
        raise too_large
    # Blank lines mean nothing, unless they part the rows into what look like whole grids.
    starts = [at for at, number in enumerate(rows) if at and number - 1 not in rows]
    heights = {end - start for start, end in itertools.pairwise([0, *starts, len(rows)])}
    if starts and heights == {starts[0]} != {1} and len(rows) != width:
        cause = "a second grid starts after the blank line, but a file holds one"
        raise PuzzleError(f"{name}:{list(rows)[starts[0]]}: {cause}")
    return rows


def _usual(widths: Iterable[int]) -> int:
    return Counter(widths).most_common(1)[0][0]


def _separated(lines: Lines, solid: Lines) -> Rows:
    """The rows as a spreadsheet saves them, where an empty field is an open cell."""
    mark = next((m for m in SEPARATORS if all(m in line for line in solid.values())), None)
    rows: Rows = {n: delimited.split(x, mark) for n, x in lines.items() if mark and mark in x}
    used = [(at, cell) for row in rows.values() for at, cell in enumerate(row) if cell]
    if not all(CELL.fullmatch(cell) for _, cell in used):
        return {}
    if not _has_any(OPEN_MARKS, "".join(cell for _, cell in used)):
        return rows
    # Where open cells have a mark, empty rows and empty outer columns are not the grid's.
    return {n: row[min(used)[0] : max(used)[0] + 1] for n, row in rows.items() if any(row)}


def _spaced(solid: Lines) -> Rows:
    """The rows, if a space stands between each cell and the next."""
    rows: Rows = {number: line.split() for number, line in solid.items()}
    text = "\n".join(map(str.strip, solid.values()))
    spaced = all(len(cells) > 1 and all(map(CELL.fullmatch, cells)) for cells in rows.values())
    if not text.strip(f"{BLOCK_MARKS} \n"):  # a lattice, whose open cells are the spaces
        return {}
    if spaced and (_has_any(OPEN_MARKS, text) or "  " not in text):
        return rows
    # Some cells are spaces themselves.
    width = max(map(len, rows.values()))
    in_line = all(len(x.rstrip()) < 2 * width and not x[1::2].strip() for x in solid.values())
    return {n: x[::2].rstrip().ljust(width) for n, x in solid.items() if in_line and width > 1}


def _packed(lines: Lines, solid: Lines) -> Rows:
    """Spaces at the ends of a row are cells only where it needs them to be full width."""
    bare = {number: _cells_in(line.strip()) for number, line in solid.items()}
    widths, text = set(map(len, bare.values())), "".join(map(str.strip, solid.values()))
    filled = widths != {1} and " " not in text and text.strip(BLOCK)
    indents = {len(line) - len(line.lstrip()) for line in solid.values()}
    is_shaped = len(indents) > 1 and len(set(map(len, solid.values()))) == 1
    if len(widths) == 1 and (_has_any(OPEN_MARKS, text) or filled) and not is_shaped:
        return bare
    whole = {number: _cells_in(line) for number, line in lines.items()}
    width = _usual(w for n in bare for w in dict.fromkeys([len(whole[n]), len(bare[n])]))
    rows = {n: cells if len(cells) == width else bare.get(n) for n, cells in whole.items()}
    return {number: cells for number, cells in rows.items() if cells}


def _cells_in(line: str) -> Sequence[str]:
    return CELL.findall(line) if "(" in line or "|" in line or "/" in line else line


def _given(written: str, marks: dict[str, str], row: Sequence[str], place: str) -> str:
    cell = written.rstrip(BARS) or written
    if cell in marks:
        return marks[cell]
    if cell[0] + cell[-1] == "()" and not {*cell} & {BLOCK, OPEN, UNFILLED}:
        return capitals(normalize(cell[1:-1])) or OPEN
    if not all(map(is_letter, cell)):
        found = f"{place}: {excerpt(cell)} in column {row.index(written) + 1}"
        raise PuzzleError(f"{found} is not a block (#), an open cell (.) or a letter")
    return entry_of(cell)
