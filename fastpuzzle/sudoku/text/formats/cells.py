"""A line that holds only cells: one row of a grid, or all of a puzzle.

003020600      0 0 3 0 2 0 6 0 0      ..3 | .2. | 6..      ,,3,,2,,6,,      45 8 3 | 29 ...
"""

import re

from fastpuzzle.sudoku.sizes import SIZE_OF, SIZES
from fastpuzzle.sudoku.text.notation import (
    BLANKS,
    NO_VALUE,
    NUMBERS,
    Cells,
    Notation,
    Record,
    candidates,
)
from fastpuzzle.sudoku.text.rows import WIDEST_ROW, Row

SHORTEST_PUZZLE = 15  # one fewer than the smallest grid has
WIDTHS = (*SIZES, *SIZE_OF)

ORNAMENTS = "+~^<>`\\"
SEPARATORS = ",;\t|"
WORD = re.compile(r"""[^\s,;:|!/='"()\[\]{}]+""")
COUNT = r"[1-9]\d{0,6}"
DATE = r"(19|20)\d\d-[01]\d-[0-3]\d|\d\d?/\d\d?/\d{4}|[0-3]\d\.[01]\d\.(19|20)\d\d"
TIME = r"([ T]\d\d?:\d\d(:\d\d)?)?"
NAME = r"[A-Za-z]{3}[A-Za-z_-]*\d*"
PYTHON = r"^[A-Za-z_ =.(]+(?=\[\[)|, dtype=\w+"


def read(number: int, text: str, notation: Notation) -> Record | Row | None:
    content = text.partition("#")[0]
    if "[[" in content or "]]" in content:
        content = re.sub(PYTHON, "", content)
    row = _fields(number, content, notation) or _words(number, content, notation)
    if not row:
        return None
    if not (signs := "".join(row.cells)).strip("._-*") and set(signs) != {"."}:
        row.bare, puzzles = True, (81, (notation.line_size or 0) ** 2, (notation.size or 0) ** 2)
        if row.width not in SIZES and (row.width not in puzzles or len(set(signs)) > 1):
            return None  # surely a rule
    return row.unless_whole(notation)


def _fields(number: int, text: str, notation: Notation) -> Row | None:
    """Cells between separators, if some of them are empty."""
    separator = next(filter(text.__contains__, SEPARATORS), "\n")
    fields = text.strip().split("|") if separator == "|" else text.split(separator)
    if separator == "|" and (len(fields) not in WIDTHS or " " in text.strip()):
        fields = [field for field in fields if field]  # a border or a double line is no cell
    cells = [field.strip(" \t\"'[]{}()") for field in fields]
    if len(cells) < 4 or "" not in cells:
        return None
    if others := [cell for cell in cells if cell not in NUMBERS]:
        filled, strays = len(cells) - cells.count(""), notation.values(others, 25).count(NO_VALUE)
        has_words = max(map(len, others)) > 2 and (len(others) > 1 or filled < 3)
        if has_words or 2 * strays > filled:  # one word among numbers, as `N/A`, is a bad cell
            return None
    if len(cells) - 1 in ([notation.size] if notation.size else SIZES) and not cells[-1]:
        cells.pop()
    elif len(cells) not in (*WIDTHS, notation.size):  # the empty ones may be only a margin
        inner = ",".join(cells).strip(",").split(",")
        cells = inner if len(inner) in WIDTHS and all(inner) else cells
    return Row(number, text, cells, fields=len(fields))


def _words(number: int, text: str, notation: Notation) -> Row | None:
    words = WORD.findall(text)
    if notation.layout == "marks" and len("".join(words)) == 81:
        return Row(number, text, re.findall(".{9}", "".join(words)), marks=True)
    if _are_marks(words, text):
        return Row(number, text, words, marks=True)
    if not (cells := _cells(words, text, notation)):
        return None
    row = Row(number, text, cells)
    if len(words) < len(cells) != 9 and len(cells) in WIDTHS and any(map(str.isalnum, cells)):
        row.error = "" if _is_even(words) else "cells in groups of uneven length"
    return row


def _cells(words: list[str], text: str, notation: Notation) -> Cells:
    """The words, or their characters; or nothing, if the line is text or an ornament."""
    joined, numbers = "".join(words), all(map(NUMBERS.__contains__, words))
    if not any(map(str.isalnum, joined)):  # dots are surely cells, but dashes may be a rule
        is_ornament = joined.strip(BLANKS) or ("=" in text and joined.strip("."))
        return "" if is_ornament else words if numbers and len(words) in WIDTHS else joined
    if numbers and len(words) in WIDTHS:
        return words
    is_even = _is_even(words)
    is_a_row = (is_even or len(joined) == 9) and len(joined) in (*SIZES, notation.size)
    if is_a_row and NO_VALUE not in notation.values(joined, len(joined)):
        return joined
    # What is left is a whole puzzle, a damaged row, or text.
    is_short = len(joined) < (4 if is_even or len(words) >= 4 else 8)
    if is_short or re.fullmatch(f"{COUNT}|({DATE}){TIME}|{NAME}", text.strip(" \t,;")):
        return ""
    if not mostly_cells(joined, notation, letters=is_even or len(words) > 9):
        return ""
    are_cells = len(joined) < 2.5 * len(words) or set(joined).isdisjoint(BLANKS)  # or marks
    return words if len(words) >= 4 and are_cells and not is_even else joined


def mostly_cells(text: str, notation: Notation, letters: bool = True) -> bool:
    """Whether three quarters are cells, or all would be if a sign such as `?` were a blank."""
    # Letters count only where there is room for a large grid, and not just letters.
    letters &= (11 <= len(text) <= WIDEST_ROW or len(text) > 100) and not text.isalpha()
    if 4 * notation.values(text, 25 if letters else 9).count(NO_VALUE) <= len(text):
        return True
    signs = set(text).difference("0123456789")
    return len(text) in (9, 81) and len(signs) == 1 and not signs & set(ORNAMENTS)


def _is_even(words: list[str]) -> bool:
    return len(words) in (1, len("".join(words))) or are_groups(words)


def are_groups(words: list[str]) -> bool:
    """Whether the words are the boxes of a row, or the rows or boxes of a puzzle."""
    if len(words) < 2 or len(set(map(len, words))) != 1:
        return False
    length = len(words[0])
    return 2 < length < SHORTEST_PUZZLE or length == len(words) or (length, len(words)) == (2, 3)


def _are_marks(words: list[str], text: str) -> bool:
    """Nine groups of nine characters are the rows of a puzzle, unless they are in a drawing."""
    if len(words) not in (9, 81) or (letters := len("".join(words))) == len(words):
        return False
    if len(words) == 9 and letters == 81:
        in_order = all(list(digits) == sorted(digits) for digits in re.findall(r"[1-9]+", text))
        if not ("|" in text and " " in text and in_order) and set(words) != {"123456789"}:
            return False
    return all(len(word) <= 9 and candidates(word) for word in words)
