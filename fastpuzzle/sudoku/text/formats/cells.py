"""A line that holds only cells: one row of a grid, or all of a puzzle.

003020600      0 0 3 0 2 0 6 0 0      ..3 | .2. | 6..      ,,3,,2,,6,,      45 8 3 | 29 ...
"""

import re

from fastpuzzle.sudoku.sizes import SIZE_OF, SIZES
from fastpuzzle.sudoku.text.notation import BLANKS, NO_VALUE, NUMBERS, Cells, Notation, candidates

WIDEST_ROW = 26  # one more than the largest grid has, which is still a row, though damaged
SHORTEST_PUZZLE = 15  # one fewer than the smallest grid has
WIDTHS = (*SIZES, *SIZE_OF)
MOST = 0.75  # with a smaller share of cells, a line is text and not a damaged row or puzzle

ORNAMENTS = "+~^<>`\\"
SEPARATORS = ",;\t|"
WORD = re.compile(r"""[^\s,;:|!/='"()\[\]{}]+""")
NUMERAL = re.compile(r"[1-9]\d{0,6}")
# These are seldom needed, so they are compiled only then.
DATE = r"\s*((19|20)\d\d-[01]\d-[0-3]\d|\d\d?/\d\d?/\d{4}|[0-3]\d\.[01]\d\.(19|20)\d\d)[\s,;]*"
NAME = r"[A-Za-z]{3}[A-Za-z_-]*\d*"
PYTHON = r"^[A-Za-z_ =.(]+(?=\[\[)|, dtype=\w+"


class Row:
    """Cells of a line, with the place and the gap that the reader then gives them."""

    line, text, gap = 0, "", 0  # the gap says how much stands between it and the row above

    def __init__(
        self,
        cells: Cells,
        marks: bool = False,
        fields: int = 0,
        bare: bool = False,
        error: str = "",
    ) -> None:
        self.cells, self.error = cells, error
        self.marks = marks  # the cells are groups of candidates
        self.fields = fields  # how many there were, if an empty one stands for a blank
        self.bare = bare  # only dashes or empty fields: a rule, or an empty row

    def at(self, line: int, text: str, gap: int = 0) -> "Row":
        self.line, self.text, self.gap = line, text, gap
        return self

    def below(self, gap: int) -> "Row":
        """A copy with another gap."""
        copy = Row(self.cells, self.marks, self.fields, self.bare, self.error)
        return copy.at(self.line, self.text, gap)


def read(number: int, text: str, notation: Notation) -> Row | None:
    content = text.partition("#")[0]
    if "[[" in content or "]]" in content:
        content = re.sub(PYTHON, "", content)
    row = _fields(content, notation) or _words(WORD.findall(content), content, notation)
    if row and notation.layout == "marks" and isinstance(row.cells, str) and len(row.cells) == 81:
        row = Row([row.cells[at : at + 9] for at in range(0, 81, 9)], marks=True)
    return row and row.at(number, text)


def _fields(text: str, notation: Notation) -> Row | None:
    """Cells between separators, some of which are empty."""
    separator = next((mark for mark in SEPARATORS if mark in text), None)
    if separator is None:
        return None
    fields = text.strip().split("|") if separator == "|" else text.split(separator)
    if separator == "|" and (len(fields) not in WIDTHS or " " in text.strip()):
        fields = [field for field in fields if field]  # a border or a double line is no cell
    cells = [field.strip(" \t\"'[]{}()") for field in fields]
    others = [cell for cell in cells if cell not in NUMBERS]
    if "" not in cells or len(cells) < 4 or any(len(cell) > 2 for cell in others):
        return None
    filled = [at for at, cell in enumerate(cells) if cell]
    if others and _share_of_cells([cells[at] for at in filled], 25, notation) < 0.5:
        return None
    if len(cells) - 1 in ([notation.size] if notation.size else SIZES) and not cells[-1]:
        cells.pop()
    elif (
        len(cells) not in (*WIDTHS, notation.size)
        and len(filled) in WIDTHS
        and filled[-1] - filled[0] < len(filled)
    ):
        cells = [cells[at] for at in filled]  # the empty ones are only a margin
    return Row(cells, fields=len(fields), bare=not filled)


def _words(words: list[str], text: str, notation: Notation) -> Row | None:
    """Cells, or groups of cells, with or without separators between them."""
    if not any(map(str.isalnum, text)):
        return _blanks(words, text)
    if len(words) == 1:
        return Row(words[0]) if _is_run(words[0], text, notation) else None
    if len(words) > 36 and len(words) not in SIZE_OF:
        words = _without_remarks(words, text)
    joined = "".join(words)
    numbers = all(map(NUMBERS.__contains__, words))
    if not numbers and _has_unknown_blanks(joined):
        return Row(joined)
    if len(words) in (9, 81) and len(joined) > len(words) and _are_marks(words, text, notation):
        return Row(words, marks=True)
    if are_groups(words) and not (numbers and len(words) in WIDTHS):
        return Row(joined) if mostly_cells(joined, notation) else None
    strays = notation.values(joined, 9).count(NO_VALUE)
    if len(joined) == 9 > len(words) and not strays:
        return Row(joined)  # a row with a stray space
    if len(words) >= 4 and (numbers or mostly_cells(words, notation)):
        return Row(words)
    if len(joined) <= 7 or strays > max(2, len(joined) // 10) or re.fullmatch(DATE, text):
        return None
    return Row(joined, error="cells in groups of uneven length" * (len(joined) in WIDTHS))


def _blanks(words: list[str], text: str) -> Row | None:
    """A line with no digit and no letter. Dots are surely cells, but dashes may be a rule."""
    signs = "".join(words)
    if not signs or signs.strip(BLANKS) or ("=" in text and signs.strip(".")):
        return None
    doubled = len(words) in WIDTHS and set(words) == {signs[0] * 2}  # as wide as 10 and up
    return Row(signs[::2] if doubled else signs, bare=bool(signs.strip(".")))


def _is_run(word: str, text: str, notation: Notation) -> bool:
    """Whether one word is cells, and not a count, a date or a title."""
    if len(word) in (*SIZES, notation.size) and NO_VALUE not in notation.values(word, len(word)):
        return True
    if len(word) < 4 or NUMERAL.fullmatch(word) or re.fullmatch(DATE, text):
        return False
    if re.fullmatch(NAME, word) and len(word) <= WIDEST_ROW and not notation.symbols:
        return False
    return mostly_cells(word, notation) or _has_unknown_blanks(word)


def _has_unknown_blanks(cells: str) -> bool:
    """Whether this would be a row or a puzzle, if a sign such as `?` were a blank."""
    signs = set(cells).difference("0123456789")
    return len(cells) in (9, 81) and len(signs) == 1 and not signs & set(BLANKS + ORNAMENTS + "u")


def mostly_cells(cells: Cells, notation: Notation) -> bool:
    """Letters count only where there is room for a large grid, and not just letters."""
    lettered = 11 <= len(cells) <= WIDEST_ROW or len(cells) > 100
    size = 25 if lettered and not "".join(cells).isalpha() else 9
    return _share_of_cells(cells, size, notation) >= MOST


def _share_of_cells(cells: Cells, size: int, notation: Notation) -> float:
    if not isinstance(cells, str):
        cells = ["." if cell in NUMBERS or candidates(cell) else cell for cell in cells]
    return 1 - notation.values(cells, size).count(NO_VALUE) / len(cells)


def are_groups(words: list[str]) -> bool:
    """Whether the words are the boxes of a row, or the rows or boxes of a puzzle."""
    if len(words) < 2 or len(set(map(len, words))) != 1:
        return False
    length = len(words[0])
    return 2 < length < SHORTEST_PUZZLE or length == len(words) or (length, len(words)) == (2, 3)


def _without_remarks(words: list[str], text: str) -> list[str]:
    """The cells of a whole puzzle, if words or `id:` before them and words after are the rest."""
    cells = [at for at, word in enumerate(words) if word in NUMBERS or len(word) == 1] or [0]
    first = max(cells[0], len(WORD.findall(text[: text.find(":") + 1])))
    inner = words[first : cells[-1] + 1]
    return inner if len(inner) in SIZE_OF else words


def _are_marks(words: list[str], text: str, notation: Notation) -> bool:
    """Nine groups of nine characters are the rows of a puzzle, unless they are in a drawing."""
    if len(words) == 9 and all(len(word) == 9 for word in words):
        drawn = ("|" in text and " " in text) or notation.layout == "marks"
        in_order = all(list(digits) == sorted(digits) for digits in re.findall(r"[1-9]+", text))
        if not (drawn and in_order) and set(words) != {"123456789"}:
            return False
    return all(len(word) <= 9 and candidates(word) for word in words)
