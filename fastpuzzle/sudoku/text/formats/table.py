"""A table, whose header says where the puzzle is in each line below it."""

import re
import string
from typing import NamedTuple

from fastpuzzle._io.delimited import column_named, separator_of, split
from fastpuzzle.sudoku.sizes import SIZE_OF, SIZES
from fastpuzzle.sudoku.text.formats import rules, values
from fastpuzzle.sudoku.text.formats.cells import SEPARATORS, WIDEST_ROW, Row
from fastpuzzle.sudoku.text.notation import Notation, Record, counted


class Table(NamedTuple):
    separator: str
    names: list[str]
    roles: tuple[str, ...]  # as in `Record.columns`
    cells: list[int]  # the columns that each hold one cell, if the puzzle has none of its own

    @classmethod
    def headed(cls, text: str) -> "Table | None":
        if not re.search(f"[{SEPARATORS}]", text):
            return None
        separator = separator_of(text, SEPARATORS)
        names = split(text.rstrip().rstrip(separator), separator)
        if sum(map(bool, names)) < 2:
            return None
        if (puzzle := column_named(names, values.PUZZLE)) is not None:
            roles = ["rule" if name.lower() in {*rules.NAMES, "size"} else "free" for name in names]
            if (attempt := column_named(names, values.ATTEMPT)) is not None:
                roles[attempt] = "attempt"
            roles[puzzle] = "puzzle"
            return cls(separator, names, (separator, *roles), [])
        cells = list(range(1, len(names))) if _label_columns(names) else cell_columns(names)
        return cls(separator, names, (), cells) if cells else None

    def read(self, number: int, text: str, notation: Notation) -> Record | Row | None:
        fields, width = split(text, self.separator), len(self.names)
        if not any(fields) or fields[:width] == self.names or text.lstrip().startswith("#"):
            return None
        if len(fields) < width or any(fields[width:]):
            if notation.attempts or column_named(self.names, rules.NAMES) is not None:
                cause = f"{counted(len(fields), 'field')}, but the header has {width}"
                return Record(number, error=cause)  # any other reading might lose a column
            return None
        if self.cells:
            is_labelled = len(self.cells) > WIDEST_ROW or fields[0]
            row = Row([fields[at] for at in self.cells]).at(number, text)
            return row if is_labelled else None
        named = dict(zip(self.names, fields))
        record = values.record(number, named, notation)
        whole = record.error and values.of_line(number, text, notation)
        if isinstance(whole, Row) and len(whole.cells) == len(fields) in SIZES:
            return whole  # a grid in a spreadsheet, under a title that looked like a header
        if not named[values.puzzle_key(named) or ""]:
            return Record(number, error="the puzzle's column is empty")
        typical = record.typical or "rule" in self.roles
        return record._replace(columns=self.roles, typical=typical and not record.solution)


def cell_columns(names: list[str]) -> list[int]:
    """The columns of a table that has one for each cell, such as `c0` to `c80`."""
    numbered = [at for at, name in enumerate(names) if name[-1:].isdigit()]
    cells = [at for at in numbered if not re.match(values.NOT_THE_PUZZLE, names[at])]
    distinct = len({names[at] for at in cells}) == len(cells)
    return cells if distinct and len(cells) in SIZE_OF and len(cells) > 16 else []


def _label_columns(names: list[str]) -> bool:
    """Whether this is `,1,2,3,...` or `,A,B,C,...` above rows that each start with a label."""
    size = len(names) - 1
    labels = [re.sub(r"(?i)^c(ol\w*?)? ?(?=\d)|\.0$", "", name) for name in names[1:]]
    numbers = [str(number) for number in range(26)]
    series = numbers[:size], numbers[1 : size + 1], list(string.ascii_uppercase[:size])
    return size in SIZES and not names[0].isdigit() and [n.upper() for n in labels] in series
