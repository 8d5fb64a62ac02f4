"""Lines of a table, as spreadsheets save and read them."""

import re
from collections.abc import Iterable

SEPARATORS = ",;\t"
STARTS_A_FORMULA = tuple("=+-@\t\r")


def separator_of(line: str, separators: str = SEPARATORS) -> str:
    """The one that a line has most of outside quotes, or else the first."""
    bare = re.sub('"[^"]*"', "", line) if '"' in line else line
    return max(separators, key=bare.count)


def split(line: str, separator: str) -> list[str]:
    """The fields of one line, without their quotes and the spaces around them."""
    if '"' not in line:
        return [field.strip() for field in line.split(separator)]
    import csv

    try:
        fields = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    except csv.Error:
        return [line]
    return [field.strip() for field in fields]


def column_named(header: Iterable[str], names: Iterable[str]) -> int | None:
    """Where a header has the first of the names that it has at all, in any letter case."""
    plain = [name.strip().lower() for name in header]
    return next((plain.index(name) for name in names if name in plain), None)


def quoted(text: str) -> str:
    """Text as a CSV field. An apostrophe keeps a spreadsheet from running it as a formula."""
    if text.startswith(STARTS_A_FORMULA):
        text = "'" + text
    return '"' + text.replace('"', '""') + '"' if re.search('[",\n\r]', text) else text
