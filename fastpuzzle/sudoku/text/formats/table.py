"""A table, whose header says where the puzzle is in each line below it."""

import re
import string
from typing import NamedTuple

from fastpuzzle._io.cursor import Cursor
from fastpuzzle._io.delimited import column_named, separator_of, split
from fastpuzzle.sudoku.sizes import SIZE_OF, SIZES
from fastpuzzle.sudoku.text.formats import rules, values
from fastpuzzle.sudoku.text.formats.cells import SEPARATORS
from fastpuzzle.sudoku.text.notation import Notation, Record, counted
from fastpuzzle.sudoku.text.rows import Row

OPEN_FIELD = rb'(?<![^,;|\t\n" ])"[^"]{0,20000}+'
# A record whose quoted fields may have line ends, or the start of one.
QUOTED = rb'(?:[^"\n]*+%s"(?=[,;|\t\n"]))*+[^"\n]*+(\n|%s\Z)' % (OPEN_FIELD, OPEN_FIELD)


class Table(NamedTuple):
    separator: str
    names: list[str]
    roles: list[str]  # for each column: puzzle, attempt, rule, free, or cell of a puzzle or a row

    @classmethod
    def headed(cls, text: str, attempts: bool) -> "Table | None":
        if set(SEPARATORS).isdisjoint(text) or re.search(r"[\d.]{15}", text):
            return None
        separator = separator_of(text, SEPARATORS)
        names = split(text.rstrip().rstrip(separator), separator)
        if sum(map(bool, names)) < 2:
            return None
        if (puzzle := column_named(names, values.PUZZLE)) is not None:
            roles = ["rule" if name.lower() in rules.NAMES else "free" for name in names]
            if attempts and (attempt := column_named(names, values.ATTEMPT)) is not None:
                roles[attempt] = "attempt"
            roles[puzzle] = "puzzle"
            return cls(separator, names, roles)
        if _label_columns(names):
            return cls(separator, names, ["free", *["cell"] * (len(names) - 1)])
        cells = {n for n in names if n[-1:].isdigit() and not re.match(values.NOT_THE_PUZZLE, n)}
        roles = ["cell" if name in cells else "free" for name in names]  # such as `c0` to `c80`
        is_table = roles.count("cell") == len(cells) > 16 and len(cells) in SIZE_OF
        return cls(separator, names, roles) if is_table else None

    def read(self, number: int, text: str, notation: Notation) -> Record | Row | None:
        fields, width = split(text, self.separator), len(self.names)
        if not any(fields) or fields[:width] == self.names or text.lstrip().startswith("#"):
            return None
        if len(fields) < width or any(fields[width:]):
            cause = f"{counted(len(fields), 'field')}, but the header has {width}"
            might_lose_a_column = notation.attempts or "rule" in self.roles
            return Record(number, error=cause) if might_lose_a_column else None
        if "cell" in self.roles:
            cells = [field for field, role in zip(fields, self.roles) if role == "cell"]
            found = Row(number, text, cells).unless_whole(notation)
            return found if fields[0] or isinstance(found, Record) else None
        record = values.record(number, dict(zip(self.names, fields)), notation)
        row = record.error and values.of_line(number, text, notation)
        if isinstance(row, Row) and row.width == len(fields) in SIZES:
            return row  # a grid in a spreadsheet, under a title that looked like a header
        if not fields[self.roles.index("puzzle")]:
            return Record(number, error="the puzzle's column is empty")
        return record


def record_end(cursor: Cursor, end: int) -> int:
    """The end of the record whose first line ends here, or 0 if it is still to come."""
    if cursor.text.count(b'"', cursor.at, end) % 2:
        match = re.compile(QUOTED).match(cursor.text, cursor.at)
        if match and (match[1] == b"\n" or not cursor.ended):
            return match.end() * (match[1] == b"\n")
    return end


def _label_columns(names: list[str]) -> bool:
    """Whether this is `,1,2,3,...` or `,A,B,C,...` above rows that each start with a label."""
    if (size := len(names) - 1) not in SIZES or names[0].isdigit():
        return False
    labels = [re.sub(r"(?i)^c(ol\w*?)? ?(?=\d)|\.0$", "", name) for name in names[1:]]
    numbers = [str(number) for number in range(26)]
    series = numbers[:size], numbers[1 : size + 1], list(string.ascii_uppercase[:size])
    return [label.upper() for label in labels] in series
