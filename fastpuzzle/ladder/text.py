"""Reading pairs: a start and an end on each line."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fastpuzzle._files import FilePath, Source
from fastpuzzle.errors import PuzzleError, excerpt
from fastpuzzle.words import normalize

SEPARATORS = ',;\t"→'
START_NAME = r"(?i)(start|from|source|begin|first|word.?1)([ _]word)?"
END_NAME = r"(?i)(end|to|target|goal|last|word.?2)([ _]word)?"
HEADER_WITHIN = 6  # lines, since a title may stand above it


class Records(NamedTuple):
    """Some lines of a file. One that cannot be read has two empty words, and a fault."""

    words: list[str]  # starts and ends in turn, as they were written
    lines: Sequence[int]
    faults: dict[int, str]  # by record


class _Header(NamedTuple):
    line: int
    separator: str
    columns: tuple[int, int]


def records(source: Source) -> Iterator[Records]:
    """The pairs as they arrive."""
    line, header = 1, None
    for block in filter(None, source.blocks()):
        text = source.decode(block, line)
        if line == 1 and (header := _header(text)):
            line, text = 1 + header.line, text.split("\n", header.line)[-1]
        yield _records(_named_columns(text, header) if header else text, line)
        line += text.count("\n")


def _header(text: str) -> _Header | None:
    """Most column names are words too, so with only spaces between them they are a pair."""
    for number, line in enumerate(text.split("\n", HEADER_WITHIN)[:-1], 1):
        for separator in ",;\t":
            names = [name.strip(' "') for name in line.split(separator)]
            starts, ends = (
                [column for column, name in enumerate(names) if re.fullmatch(pattern, name)]
                for pattern in (START_NAME, END_NAME)
            )
            if starts and ends:
                return _Header(number, separator, (starts[0], ends[0]))
    return None


def _named_columns(text: str, header: _Header) -> str:
    """Each line with only its start and end. A line that is too short stays as it is."""
    (start, end), lines = header.columns, text.split("\n")
    for place, line in enumerate(lines):
        if '"' in line:  # separators within quotes do not count
            line = re.sub('"[^"]*"', lambda field: field[0].replace(header.separator, " "), line)
        fields = line.split(header.separator)
        if len(fields) > max(start, end) and not line.startswith("#"):
            lines[place] = f"{fields[start]} {fields[end]}"
    return "\n".join(lines)


def _records(text: str, first_line: int) -> Records:
    for separator in ("->", *SEPARATORS):
        text = text.replace(separator, " ")
    count = text.count("\n")
    fields = text.replace("\n", " ; ").split()
    if len(fields) == 3 * count and fields[2::3].count(";") == count and "#" not in text:
        del fields[2::3]
        return Records(fields, range(first_line, first_line + count), {})
    lines: list[int] = []
    words, faults = [], {}
    for number, line in enumerate(text.split("\n"), first_line):
        if fields := line.partition("#")[0].split():
            if len(fields) == 1 or not all(field[-1].isdigit() for field in fields[2:]):
                faults[len(lines)] = f"expected a start and an end, not {excerpt(line.strip())}"
                fields = ["", ""]
            words += fields[:2]
            lines.append(number)
    return Records(words, lines, faults)


def read(path: FilePath) -> list[tuple[str, str]]:
    """The pairs in a file."""
    return _pairs(Source.file(path))


def parse(text: str) -> list[tuple[str, str]]:
    """The pairs in a text."""
    if not isinstance(text, str):
        raise PuzzleError(f"expected text, not {excerpt(text)}")
    return _pairs(Source.string(text))


def _pairs(source: Source) -> list[tuple[str, str]]:
    words: list[str] = []
    for some in records(source):
        for record, fault in some.faults.items():
            raise PuzzleError(f"{source.name}:{some.lines[record]}: {fault}")
        words += map(normalize, some.words)
    return list(zip(words[::2], words[1::2]))
