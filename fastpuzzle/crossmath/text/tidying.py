"""From what people and spreadsheets write to the plain form, which is all that the kernels read.

Tidying never adds or removes a line.
"""

import bisect
import itertools
import re
from collections.abc import Iterator

from fastpuzzle._io.files import Source
from fastpuzzle.crossmath.engine.packing import MOST_CELLS
from fastpuzzle.crossmath.text.chunks import Chunk

_SEPARATORS = re.compile(r'[\s,;"]+')
_NAMES = "bank|hints|numbers|range|order|title|level"
_SETTING = rf"(?i)(?:number |word )?({_NAMES})(?: ?[:=] ?| (?=\d|left))(.*)"
_REMARK = r"\n(?:# ?[A-Za-z]{2}|level:|title:).*"
_WORD = r"[^\W\d_]{2}"
_NO_TITLE = r"(?i)(^| )[=?]( |$)|^\w+ ?:[\d .]+$|(^use |\bbank\b)\D{0,40}\d+ (and |to )?\d"

_SPELLINGS = {"": "."} | dict(zip("×xX·÷:−–—_□☐▢◻⬜", "****//---??????"))
_WIDE_BLANK = r"\[ ?\]|\( ?\)|__+"
_CELL = rf"\d+|[?.=+\-*/{''.join(_SPELLINGS)}]"


def plainer_forms(chunk: Chunk) -> Iterator[bytes]:
    """Its text as it is, then with printed signs and remarks replaced, and then in the plain form.

    Each takes far longer than the one before, so a reader stops at the first that it can read.
    """
    if not _has_blocks(chunk.data):
        yield chunk.data
    text = Source(chunk.name).decode(chunk.data, chunk.first_line).replace("\ufeff", "")
    for spelling in filter(lambda spelling: not spelling.isascii(), _SPELLINGS):
        text = text.replace(spelling, _SPELLINGS[spelling])
    text = re.sub(_REMARK, "\n#", f"\n{text}")[1:]
    if not _has_blocks(text.encode()):
        yield text.encode()
    runs = itertools.groupby(text.split("\n"), lambda line: bool(_words(line)))
    plain = (_plain_puzzle([*run]) if filled else ["" for _ in run] for filled, run in runs)
    yield "\n".join(itertools.chain.from_iterable(plain)).encode()


def _has_blocks(data: bytes) -> bool:
    """Whether a `#` may stand for no cell, where a kernel would take it for a comment."""
    return b"#" in data and re.search(rb"#(?!\n)", data) is not None


def _words(line: str) -> str:
    return _SEPARATORS.sub(" ", line).strip()


def _plain_puzzle(lines: list[str]) -> list[str]:
    """Comments and titles become `#`."""
    plain = ["#"] * len(lines)
    rows: dict[int, str] = {}
    for place, line in enumerate(_without_comments(lines)):
        words = _words(line)
        if setting := re.fullmatch(_SETTING, words):
            plain[place] = _plain_setting(setting[1].lower(), setting[2].lower())
        elif words and (rows or not _is_title(words)):
            rows[place] = re.sub(_WIDE_BLANK, lambda blank: "?".ljust(len(blank[0])), line)
    for place, cells in zip(rows, _grid([*rows.values()])):
        plain[place] = " ".join(map(sign_of, cells))
    return plain


def _without_comments(lines: list[str]) -> list[str]:
    """`#` is no cell, as in a crossword, if a row of cells has an `=` and several `#`."""
    rows = [line for line in lines if "#" in line and not re.sub(rf"{_CELL}|[#\s]", "", line)]
    if not any(row.count("#") > 1 and re.search("(?<!=)=(?!=)", row) for row in rows):
        rows = []
    blocked = set(rows)
    return [line.replace("#", ".") if line in blocked else line.partition("#")[0] for line in lines]


def _is_title(words: str) -> bool:
    """It has a word, and is neither a mistyped row nor a mistyped setting."""
    is_row = "?" in words and "=" in words
    return bool(re.search(_WORD, words)) and not is_row and not re.search(_NO_TITLE, words)


def _grid(rows: list[str]) -> list[list[str]]:
    """Rows of several lengths that have no dots and no separators stand as they were typed."""
    grid = list(map(_cells, rows))
    text = "\n".join(rows)
    spaced = "  " in text and not re.search(r'[.,;"\t]', text)
    return (spaced and len(set(map(len, grid))) > 1 and _by_position(rows)) or grid


def _cells(line: str) -> list[str]:
    """Where tabs, semicolons or commas stand between the cells, an empty field is no cell."""
    for separator in "\t;,":
        fields = [field.strip().strip('"') for field in line.split(separator)]
        if len(fields) > 1 and all(len(field.split()) < 2 for field in fields):
            return fields
    words = line.rstrip(",; \t").strip().strip('"').split()
    if len(words) == 1 and not re.sub(_CELL, "", words[0]):
        return re.findall(_CELL, words[0])
    return words


def _by_position(rows: list[str]) -> list[list[str]] | None:
    """Cells that overlap are one column. None if that puts two of a row in the same."""
    found = [list(re.finditer(rf"{_CELL}|\S+", row)) for row in rows]
    starts, end = [], 0
    for first, last in sorted({cell.span() for cells in found for cell in cells}):
        if first >= end:
            starts.append(first)
        end = max(end, last)
    if len(starts) * len(rows) > MOST_CELLS:
        return None
    grid = [["."] * len(starts) for _ in rows]
    for row, cells in zip(grid, found):
        for cell in cells:
            column = bisect.bisect(starts, cell.start()) - 1
            if row[column] != ".":
                return None
            row[column] = cell[0]
    return grid


def _plain_setting(name: str, value: str) -> str:
    if name in ("bank", "hints", "numbers"):
        return f"bank: {value.strip('[](){}')}"
    if name == "range":
        return f"range: {plain_range(value)}"
    if name == "order":
        return "order: " + re.sub(r"[ _-]+", "-", value)
    return "#"


def plain_range(text: str) -> str:
    """`1..99`, also for `1-99` and `1 to 99`."""
    return re.sub(r"(?<=\d) ?(\.{2,3}|…|-|–|to) ?", "..", text.strip())


def sign_of(symbol: str) -> str:
    return _SPELLINGS.get(symbol, symbol)
