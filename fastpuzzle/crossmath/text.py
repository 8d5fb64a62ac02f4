"""Cut a file into batches of whole puzzles, and tidy what people and spreadsheets write.

The kernels read only the plain form. Tidying never adds or removes a line.
"""

import csv
import re
from collections.abc import Iterator
from typing import NamedTuple

from fastpuzzle._files import Source
from fastpuzzle.errors import PuzzleError

BATCH_BYTES = 1 << 16
LONGEST_PUZZLE = 1 << 23

_PLAIN = b"0123456789?.=+-*/ \n"
_BLANK_LINE = re.compile(rb"\n[ \t,;]*\n")
_SIGNS = str.maketrans("×xX·÷−–—", "****/---")
_SETTING = re.compile(r"(bank|range|order|title|level)\b[\s:=]*(.*)", re.IGNORECASE)
_TITLE = re.compile(r"(?![^\W\d]+\s*:[\d\s.]*$)(?=.*[^\W\d_]{2})(?!.*(=|(^|\s)\?))")


class Batch(NamedTuple):
    name: str
    first_line: int
    data: bytes  # whole lines


def batches(source: Source) -> Iterator[Batch | None]:
    """The source's puzzles, with a `None` wherever the next would have to wait."""
    line, rest = 1, b""
    for block in source.blocks():
        if block is None:
            yield None
            continue
        data, start = rest + block, 0
        while end := _batch_end(data, start, max(len(rest) - 1, 0)):
            yield Batch(source.name, line, data[start:end])
            line, start = line + data.count(b"\n", start, end), end
        rest = data[start:]
        if len(rest) > LONGEST_PUZZLE:
            raise PuzzleError(f"{source.name}:{line}: a puzzle is over {LONGEST_PUZZLE:,} bytes")
    if rest:
        yield Batch(source.name, line, rest)


def _batch_end(data: bytes, start: int, unseen: int) -> int:
    """The end of the first blank line after a batch's worth, or else of the last; or 0."""
    if blank := _BLANK_LINE.search(data, max(start + BATCH_BYTES, unseen)):
        return blank.end()
    return max((blank.end() for blank in _BLANK_LINE.finditer(data, max(start, unseen))), default=0)


def plain_form(batch: Batch) -> bytes:
    bare = batch.data.replace(b"\nbank:", b"\n").replace(b"\norder: left-to-right\n", b"\n")
    if not bare.replace(b"\nrange:", b"\n").translate(None, _PLAIN):
        return batch.data
    lines, in_grid = [], False
    for line in Source(batch.name).decode(batch.data, batch.first_line).split("\n"):
        lines.append(_plain_line(line, in_grid))
        in_grid = bool(lines[-1]) and (in_grid or not lines[-1].startswith("#"))
    return "\n".join(lines).encode()


def _plain_line(line: str, in_grid: bool) -> str:
    cells = _cells(line.partition("#")[0].replace("\ufeff", ""))
    words = " ".join(filter(None, cells))
    if not words:
        return "#" if "#" in line else ""
    if setting := _SETTING.fullmatch(words):
        return _plain_setting(setting[1].lower(), setting[2].lower())
    if not in_grid and _TITLE.match(words):
        return "#"
    return " ".join(cell.translate(_SIGNS) if len(cell) == 1 else cell or "." for cell in cells)


def _cells(line: str) -> list[str]:
    """Where a tab, a semicolon or a comma stands between the cells, an empty one is no cell."""
    for separator in "\t;,":
        if separator in line and len(line) < csv.field_size_limit():
            fields = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
            fields = [field.strip() for field in fields]
            if all(len(field.split()) < 2 for field in fields):
                return fields
            return " ".join(fields).split() if _SETTING.match(line.strip('" \t')) else line.rstrip(",; \t").split()
    return line.strip().strip('"').split()


def _plain_setting(name: str, value: str) -> str:
    if name == "bank":
        return f"bank: {value}"
    if name == "range":
        return "range: " + re.sub(r"\s*(\.{2,3}|…|-|–|to)\s*", "..", value)
    if name == "order":
        return "order: " + re.sub(r"[\s_-]+", "-", value)
    return "#"


def rows_of(text: str) -> list[list[str]]:
    """The cells of a puzzle that a kernel wrote."""
    return [line.split() for line in text.splitlines() if ":" not in line]
