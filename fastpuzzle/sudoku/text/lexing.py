"""What one line is, on its own: a gap, some text, a row of a grid, or a whole puzzle."""

import enum
import re
from typing import NamedTuple

from fastpuzzle.sudoku.batch import SIZE_OF, SIZES
from fastpuzzle.sudoku.text.notation import (
    BLANKS,
    MARK_CHARACTERS,
    NO_VALUE,
    NUMBERS,
    Cells,
    Notation,
    candidates,
)

WIDEST_ROW = 26  # one more than the largest grid has, which is still a row, though damaged
SHORTEST_PUZZLE = 15  # one fewer than the smallest grid has
WIDTHS = (*SIZES, *SIZE_OF)
LENGTHS = (*SIZE_OF, MARK_CHARACTERS)
MOST = 0.75  # with a smaller share of cells, a line is text and not a damaged row or puzzle

ORNAMENTS = "+~^<>`\\"
SEPARATORS = ",;\t|"
WORD = re.compile(r"""[^\s,;:|!/='"()\[\]{}]+""")
NUMERAL = re.compile(r"[1-9]\d{0,6}")
LABEL = re.compile(r"(?i)\W*(grid|puzzle|sudoku|board|game|problem|case)[ #_]*\d{1,8}[\s:.)\]=*-]*")
# These are seldom needed, so they are compiled only then.
DATE = r"\s*((19|20)\d\d-[01]\d-[0-3]\d|\d\d?/\d\d?/\d{4}|[0-3]\d\.[01]\d\.(19|20)\d\d)[\s,;]*"
HASH = r"(?i)(?=.*[a-f])([\da-f]{32}|[\da-f]{40}|[\da-f]{64}|[\da-f]{8}(-[\da-f]{4,12}){4})"
PYTHON = r"^[A-Za-z_ =.(]+(?=\[\[)|, dtype=\w+"
ROUNDED = r"\d[Ee]\+[5-8]\d\b"

LOOKALIKES = {
    **dict.fromkeys(range(0x2500, 0x2580), "+"),  # box drawing
    **dict.fromkeys(map(ord, "│┃║┆┊╎¦"), "|"),
    **dict.fromkeys(map(ord, "–—−"), "-"),
    **dict.fromkeys(map(ord, "·•"), "."),
    **dict.fromkeys(map(ord, "“”‘’"), '"'),
    **dict.fromkeys(map(ord, "\ufeff\u200b"), ""),
    **{0xFEE0 + code: chr(code) for code in range(33, 127)},  # full width
    ord("…"): "...",
}


class Kind(enum.Enum):
    BLANK = enum.auto()
    RULE = enum.auto()
    TEXT = enum.auto()
    LABEL = enum.auto()  # text that numbers a puzzle, such as `Grid 07`
    ROW = enum.auto()
    BARE = enum.auto()  # only dashes or empty fields: a rule, or an empty row
    PUZZLE = enum.auto()


class Line(NamedTuple):
    kind: Kind
    cells: Cells = ""
    marks: bool = False  # the cells are groups of candidates
    fields: int = 0  # how many there were, if an empty one stands for a blank
    error: str = ""


BLANK, RULE, TEXT = Line(Kind.BLANK), Line(Kind.RULE), Line(Kind.TEXT)


def lex(text: str, notation: Notation) -> Line:
    if not text.isascii():
        text = text.translate(LOOKALIKES)
    if len(text) in (9, 81, 729) and text.replace(".", "0").isdigit():  # the usual, sooner
        return _run(text, notation)
    if LABEL.fullmatch(text):
        return Line(Kind.LABEL)
    content, comment, _ = text.partition("#")
    line = _content(content, notation)
    if comment and line is TEXT:  # the # may be part of an id
        return _among(WORD.findall(text), notation) or TEXT
    return line


def _content(text: str, notation: Notation) -> Line:
    if "[[" in text or "]]" in text:
        text = re.sub(PYTHON, "", text)
    words = WORD.findall(text)
    if fielded := _fields(text, notation):
        return fielded
    if not any(map(str.isalnum, text)):
        return _decoration(text, words, notation)
    if len(words) == 1 and len(words[0]) <= WIDEST_ROW:
        return _word(words[0], text, notation)
    if "+" in text and re.search(ROUNDED, text):
        cause = "a spreadsheet has rounded the puzzle like a number; save its column as text"
        return Line(Kind.PUZZLE, error=cause)
    if not _are_groups(words) and (puzzle := _among(words, notation)):
        return puzzle
    return _separated(words, text, notation)


def _sized(cells: Cells, marks: bool = False, fields: int = 0) -> Line:
    return Line(Kind.ROW if len(cells) <= WIDEST_ROW else Kind.PUZZLE, cells, marks, fields)


def _run(cells: str, notation: Notation) -> Line:
    """Cells of one character each."""
    if notation.layout == "marks" and len(cells) == 81:
        return Line(Kind.ROW, [cells[at : at + 9] for at in range(0, 81, 9)], marks=True)
    return _sized(cells)


def _decoration(text: str, words: list[str], notation: Notation) -> Line:
    """A line with no digit and no letter."""
    cells = "".join(words)
    if not cells:
        return RULE if "=" in text or "|" in text else BLANK
    doubled = len(words) in WIDTHS and set(words) == {cells[0] * 2}  # as wide as 10 and up
    if not cells.strip("."):
        return _run("." * len(words) if doubled else cells, notation)
    if "=" in text or not set(cells) <= set(BLANKS):
        return RULE if set(cells) <= set(BLANKS + ORNAMENTS) else TEXT
    return Line(Kind.BARE, words if doubled else cells)


def _fields(text: str, notation: Notation) -> Line | None:
    """Cells between separators, some of which are empty."""
    separator = next((mark for mark in SEPARATORS if mark in text), None)
    if separator is None:
        return None
    fields = text.strip().split("|") if separator == "|" else text.split(separator)
    if separator == "|" and (len(fields) not in WIDTHS or " " in text.strip()):
        # What is left of a border, or of a double line, is no cell.
        fields = [field for field in fields if field]
    cells = [field.strip(" \t\"'[]{}()") for field in fields]
    others = [cell for cell in cells if cell not in NUMBERS]
    if "" not in cells or len(cells) < 4 or any(len(cell) > 2 for cell in others):
        return None
    filled = [at for at, cell in enumerate(cells) if cell]
    if len(cells) not in WIDTHS:
        if len(cells) - 1 in SIZES and not cells[-1]:
            cells.pop()
        elif len(filled) in WIDTHS and filled[-1] - filled[0] < len(filled):
            cells = [cells[at] for at in filled]  # the empty ones are only a margin
    if not filled:
        return Line(Kind.BARE, cells, fields=len(fields))
    is_text = others and _share_of_cells([cell for cell in cells if cell], 25, notation) < 0.5
    return TEXT if is_text else _sized(cells, fields=len(fields))


def _word(word: str, text: str, notation: Notation) -> Line:
    """One short word is a row, unless it is a count, a date or a title."""
    if len(word) in SIZES and NO_VALUE not in notation.values(word, len(word)):
        return Line(Kind.ROW, word)
    if len(word) < 4 or NUMERAL.fullmatch(word) or re.fullmatch(DATE, text):
        return TEXT
    is_row = _mostly_cells(word, notation) or _has_other_blanks(word)
    return Line(Kind.ROW, word) if is_row else TEXT


def _has_other_blanks(cells: str) -> bool:
    """Whether this would be a row or a puzzle, if a sign such as `x` were a blank."""
    signs = set(cells).difference("0123456789")
    return len(cells) in (9, 81) and len(signs) == 1 and not signs & set(BLANKS + ORNAMENTS)


def _mostly_cells(cells: Cells, notation: Notation) -> bool:
    """Letters count only where there is room for a large grid, and not just letters."""
    lettered = 11 <= len(cells) <= WIDEST_ROW or len(cells) > 100
    size = 25 if lettered and not "".join(cells).isalpha() else 9
    return _share_of_cells(cells, size, notation) >= MOST


def _share_of_cells(cells: Cells, size: int, notation: Notation) -> float:
    if not isinstance(cells, str):
        cells = ["." if cell in NUMBERS or candidates(cell) else cell for cell in cells]
    return 1 - notation.values(cells, size).count(NO_VALUE) / len(cells)


def _are_groups(words: list[str]) -> bool:
    """Whether the words are the boxes of a row, or the rows or boxes of a puzzle."""
    lengths = set(map(len, words))
    if len(lengths) != 1 or len(words) < 2:
        return False
    length = lengths.pop()
    return 2 < length < SHORTEST_PUZZLE or length == len(words) or (length, len(words)) == (2, 3)


def _among(words: list[str], notation: Notation) -> Line | None:
    """The puzzle among ids, ratings, remarks and its solution, if it is one word."""
    grids = [word for word in words if len(word) >= SHORTEST_PUZZLE and _is_grid(word, notation)]
    if len(grids) <= 1:
        return _whole(grids[0], notation) if grids else None
    longest = max(map(len, grids))
    grids = [word for word in grids if 3 * len(word) >= longest]
    sound = [w for w in grids if len(w) in LENGTHS and 2 * len(w) > longest]
    unsolved = [word for word in sound if not _is_full(word, notation)]
    if sum(any(notation.values(word, 25)) for word in unsolved) > 1:
        return Line(Kind.PUZZLE, error="two puzzles on one line; a header can name the column")
    # A damaged puzzle must not make way for the solution beside it.
    damaged = [word for word in grids if len(word) not in LENGTHS]
    return _whole((unsolved or damaged or sound)[0], notation)


def _whole(word: str, notation: Notation) -> Line:
    return _run(word, notation) if len(word) == 81 else Line(Kind.PUZZLE, word)


def _is_grid(word: str, notation: Notation) -> bool:
    if not word.strip("-_*"):
        return len(word) == 81
    if len(word) == 81 and any(map(str.isdigit, word)):
        return True
    if len(word) in (32, 36, 40, 64) and re.fullmatch(HASH, word):
        return False
    if len(word) <= WIDEST_ROW and not notation.symbols:
        return notation.values(word, 9).count(NO_VALUE) <= 1
    return _mostly_cells(word, notation)


def _is_full(word: str, notation: Notation) -> bool:
    values = notation.values(word, SIZE_OF.get(len(word), 9))
    return 0 not in values and NO_VALUE not in values


def _separated(words: list[str], text: str, notation: Notation) -> Line:
    """Cells, or groups of cells, with separators between them."""
    if len(words) > 36 and len(words) not in SIZE_OF:
        words = _without_remarks(words, text)
    joined = "".join(words)
    numbers = all(map(NUMBERS.__contains__, words))
    if not numbers and _has_other_blanks(joined):
        return _sized(joined)
    if len(words) in (9, 81) and len(joined) > len(words) and _are_marks(words, text, notation):
        return _sized(words, marks=True)
    if _are_groups(words) and not (numbers and len(words) in WIDTHS):
        is_text = not _mostly_cells(joined, notation)
        return TEXT if is_text else _run(joined, notation)
    if len(joined) == 9 > len(words) and NO_VALUE not in notation.values(joined, 9):
        return Line(Kind.ROW, joined)  # a row with a stray space
    if len(words) >= 4 and (numbers or _mostly_cells(words, notation)):
        return _sized(words)
    strays = notation.values(joined, 9).count(NO_VALUE)
    if len(joined) <= 7 or strays > max(2, len(joined) // 10) or re.fullmatch(DATE, text):
        return TEXT
    cause = "cells in groups of uneven length" if len(joined) in WIDTHS else ""
    return _sized(joined)._replace(error=cause)


def _without_remarks(words: list[str], text: str) -> list[str]:
    """The cells of a whole puzzle, if words or `id:` before them and words after are the rest."""
    cells = [at for at, word in enumerate(words) if word in NUMBERS or len(word) == 1]
    if not cells:
        return words
    first = max(cells[0], len(WORD.findall(text[: text.find(":") + 1])))
    inner = words[first : cells[-1] + 1]
    return inner if len(inner) in SIZE_OF else words


def _are_marks(words: list[str], text: str, notation: Notation) -> bool:
    """Nine groups of nine characters are the rows of a puzzle, unless they are in a drawing."""
    if len(words) == 9 and all(len(word) == 9 for word in words):
        drawn = ("|" in text and " " in text) or notation.layout == "marks"
        in_order = all(list(digits) == sorted(digits) for digits in re.findall(r"[1-9]+", text))
        if not (drawn and in_order):
            return False
    return all(len(word) <= 9 and candidates(word) for word in words)
