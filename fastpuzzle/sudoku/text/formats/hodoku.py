"""HoDoKu's library lines: `:technique:digits:grid:deleted candidates:...`.

A `+` in the grid marks a digit that the player has placed. A deleted candidate such as `711` is a
digit, a row and a column.
"""

import re

import numpy as np

from fastpuzzle.errors import excerpt
from fastpuzzle.sudoku.model import masks_of
from fastpuzzle.sudoku.text.notation import Notation, Record

LINE = r"\s*:\d{4}[^:]*:[^:]*:([^:]*):?([^:]*)"
PLAYED = r"\s*((?:[.\d]|\+[1-9]){81})()\s*$"


def read(number: int, text: str, notation: Notation) -> Record | None:
    if not text.lstrip().startswith(":") and "+" not in text:
        return None
    if not (match := re.match(LINE, text) or re.match(PLAYED, text)):
        return None
    record = notation.record(number, match[1].replace("+", "").strip())._replace(typical=False)
    deleted = match[2].split()
    if record.error or not deleted:
        return record
    marks = masks_of(np.frombuffer(record.values, np.uint8).reshape(record.size, -1))
    for word in deleted:
        if not re.fullmatch(f"[1-{min(record.size, 9)}]{{3}}", word):
            return Record(number, error=f"{excerpt(word)} is not a digit, a row and a column")
        digit, row, column = map(int, word)
        marks[row - 1, column - 1] &= ~np.uint32(1 << digit - 1)
    return record._replace(marks=marks.ravel())
