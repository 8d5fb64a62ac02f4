"""The header of a table, which says where the puzzle is in each line below it."""

import re
from typing import NamedTuple

from fastpuzzle.errors import excerpt
from fastpuzzle.sudoku.batch import SIZE_OF
from fastpuzzle.sudoku.text.lexing import SEPARATORS, Kind, Line, lex
from fastpuzzle.sudoku.text.notation import Notation

# What the puzzle is called in a header or a JSON object, the likeliest first.
NAMES = ("puzzle", "puzzles", "quizzes", "quiz", "question", "givens", "mission", "problem")
NAMES_TOO = ("grid", "board", "sudoku")


def puzzle_name(names: list[str]) -> int | None:
    """Which of the names is the puzzle's."""
    plain = [name.strip().lower() for name in names]
    return next((plain.index(name) for name in NAMES + NAMES_TOO if name in plain), None)


class Header(NamedTuple):
    separator: str
    width: int
    columns: list[int]  # the puzzle's one column, or a column for each cell

    @classmethod
    def of(cls, text: str) -> "Header | None":
        separator = max(SEPARATORS, key=text.count)
        names = _split(text, separator)
        if sum(map(bool, names)) < 2:
            return None
        if (column := puzzle_name(names)) is not None:
            return cls(separator, len(names), [column])
        cells = [at for at, name in enumerate(names) if _names_a_cell(name)]
        if len(cells) in SIZE_OF and len({names[at] for at in cells}) == len(cells) > 16:
            return cls(separator, len(names), cells)
        return None

    def line(self, text: str, whole: Line, notation: Notation) -> Line:
        """The puzzle in a line that fits this header. `whole` is the line read without it."""
        fields = _split(text, self.separator)
        if len(fields) != self.width or whole.kind is Kind.BLANK:
            return whole
        if not any(fields):
            return Line(Kind.BLANK)
        if len(self.columns) > 1:
            return Line(Kind.PUZZLE, [fields[at] for at in self.columns])
        field = fields[self.columns[0]]
        line = lex(field, notation)
        if line.kind in (Kind.PUZZLE, Kind.ROW, Kind.BARE) and (line.error or len(line.cells) > 9):
            return line._replace(kind=Kind.PUZZLE)
        if whole.kind is Kind.ROW and len(whole.cells) == self.width:
            return whole  # a grid in a spreadsheet, under a title that looked like a header
        cause = f"{excerpt(field)} is not a puzzle" if field else "the puzzle's column is empty"
        return Line(Kind.PUZZLE, error=cause)


def _names_a_cell(name: str) -> bool:
    return name[-1:].isdigit() and not re.match("(?i)sol|ans|unnamed", name)


def _split(text: str, separator: str) -> list[str]:
    if '"' not in text:
        return [field.strip() for field in text.split(separator)]
    import csv

    try:
        fields = next(csv.reader([text], delimiter=separator, skipinitialspace=True))
    except csv.Error:
        return [text]
    return [field.strip() for field in fields]
