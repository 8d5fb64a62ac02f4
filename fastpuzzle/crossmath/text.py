"""Cut a file into batches of whole puzzles, and tidy what people and spreadsheets write.

The kernels read only the plain form. Tidying never adds or removes a line.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from fastpuzzle._files import Source
from fastpuzzle.errors import PuzzleError

BATCH_BYTES = 1 << 16
LONGEST_PUZZLE = 1 << 23

_PLAIN = b"0123456789?.=+-*/ \n"
_PLAIN_SETTING = re.compile(rb"\n(?:bank:|range: \d+\.\.|order: left-to-right)")
_BLANK_LINE = re.compile(rb"\n[ \t,;]*\n")
_SEPARATORS = re.compile(r'[\s,;"]+')
_SETTING = re.compile(r"(bank|range|order|title|level)(?: ?[:=] ?| (?=\d|left))(.*)", re.IGNORECASE)
_WORD = re.compile(r"[^\W\d_]{2}")
_NO_TITLE = re.compile(r"(^| )[=?]( |$)|^\w+ ?:[\d .]+$")
_SIGNS = {"": "."} | dict(zip("×xX·÷−–—", "****/---"))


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


def plain_form(batch: Batch) -> Batch:
    bare = _PLAIN_SETTING.sub(b"\n", batch.data)
    if not bare.translate(None, _PLAIN):
        return batch
    lines, begun = [], False
    for line in Source(batch.name).decode(batch.data, batch.first_line).split("\n"):
        lines.append(plain := _plain_line(line, begun))
        begun = bool(plain) and (begun or plain[0] in "0123456789?.")
    return batch._replace(data="\n".join(lines).encode())


def _plain_line(line: str, grid_begun: bool) -> str:
    content = line.partition("#")[0].replace("\ufeff", "")
    words = _SEPARATORS.sub(" ", content).strip()
    if not words:
        return "#" if "#" in line else ""
    if setting := _SETTING.fullmatch(words):
        return _plain_setting(setting[1].lower(), setting[2].lower())
    if not grid_begun and _is_title(words):
        return "#"
    return " ".join(map(sign_of, _cells(content)))


def _is_title(words: str) -> bool:
    """It has a word, and is neither a mistyped row nor a mistyped setting."""
    return bool(_WORD.search(words)) and not _NO_TITLE.search(words)


def _cells(line: str) -> list[str]:
    """Where tabs, semicolons or commas stand between the cells, an empty field is no cell."""
    for separator in "\t;,":
        fields = [field.strip().strip('"') for field in line.split(separator)]
        if len(fields) > 1 and all(len(field.split()) < 2 for field in fields):
            return fields
    return line.rstrip(",; \t").strip().strip('"').split()


def _plain_setting(name: str, value: str) -> str:
    if name == "bank":
        return f"bank: {value}"
    if name == "range":
        return f"range: {plain_range(value)}"
    if name == "order":
        return "order: " + re.sub(r"[ _-]+", "-", value)
    return "#"


def plain_range(text: str) -> str:
    """`1..99`, also for `1-99` and `1 to 99`."""
    return re.sub(r"(?<=\d) ?(\.{2,3}|…|-|–|to) ?", "..", text.strip())


def rows_of(text: str) -> list[list[str]]:
    """The cells of a puzzle that a kernel wrote."""
    return [line.split() for line in text.splitlines() if ":" not in line]


def sign_of(symbol: str) -> str:
    return _SIGNS.get(symbol, symbol)
