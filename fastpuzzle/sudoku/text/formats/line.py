"""One puzzle a line, as one word among ids, ratings, remarks and its solution."""

import re

from fastpuzzle.sudoku.sizes import SIZE_OF
from fastpuzzle.sudoku.text.formats.cells import SHORTEST_PUZZLE, WORD, are_groups, mostly_cells
from fastpuzzle.sudoku.text.notation import MARK_CHARACTERS, NO_VALUE, Notation, Record
from fastpuzzle.sudoku.text.rows import WIDEST_ROW, Row

LENGTHS = (*SIZE_OF, MARK_CHARACTERS)
HASH = r"(?i)(?=.*[a-f])([\da-f]{32}|[\da-f]{40}|[\da-f]{64}|[\da-f]{8}(-[\da-f]{4,12}){4})"
ROUNDED = r"\d[Ee]\+[5-8]\d\b"
RULE = r"[\d._*-]{16}[\s,;|]\.([A-Z][a-z]*[A-Z~]|Windoku)"  # which must not pass for a remark
NUMBERED = r"\s*[A-Za-z][^#]{0,40}#\d"  # as in `Puzzle #7: ...`, which is no comment


def read(number: int, text: str, notation: Notation) -> Record | None:
    content = text if "#" in text and re.match(NUMBERED, text) else text.partition("#")[0]
    if "+" in content and re.search(ROUNDED, content):
        cause = "a spreadsheet has rounded the puzzle like a number; save its column as text"
        return Record(number, error=cause)
    words = WORD.findall(content)
    may_be_row = len(words) == 1 and (len(words[0]) <= WIDEST_ROW or notation.layout == "marks")
    if may_be_row or are_groups(words) or not any(map(str.isalnum, content)):
        return None
    grids = [word for word in words if len(word) >= SHORTEST_PUZZLE and _is_grid(word, notation)]
    longest = max(map(len, grids), default=0)
    if not (grids := [word for word in grids if 3 * len(word) >= longest]):
        return None
    if re.search(RULE, content):
        return Record(number, error="a rule stands beside a grid; write both as constraint text")
    if notation.attempts:
        rest = grids[1:] or sorted(words[words.index(grids[0]) + 1 :], key=len, reverse=True)
        attempt = notation.record(number, rest[0]) if rest else None
        return Row(number, text, grids[0]).as_puzzle(notation)._replace(attempt=attempt)
    sound = [word for word in grids if len(word) in LENGTHS and 2 * len(word) > longest]
    unsolved = [word for word in sound if not _is_full(word, notation)]
    if sum(any(notation.values(word, 25)) for word in unsolved) > 1:
        return Record(number, error="two puzzles on one line; a header can name the column")
    # A damaged puzzle must not make way for the solution beside it.
    damaged = [word for word in grids if len(word) not in LENGTHS]
    return Row(number, text, (unsolved or damaged or sound)[0]).as_puzzle(notation)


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
