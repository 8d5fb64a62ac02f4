"""Reading pairs: a start and an end on each line."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from fastpuzzle._io.files import FilePath, Source
from fastpuzzle.errors import PuzzleError, excerpt
from fastpuzzle.words import normalize

SEPARATORS = ("->", "=>", *',;\t"→>|')
LINKS = ("to", "-", "–")  # between the two words
START_NAME = r"(?i)(start|from|source|begin|first|word.?1)([ _]word)?"
END_NAME = r"(?i)(end|to|target|goal|last|word.?2)([ _]word)?"
HEADER_WITHIN = 6  # lines, since a title may stand above it


class Lines(NamedTuple):
    text: str  # each line ends in a newline
    first: int


class Record(NamedTuple):
    """A pair as it was written. A line that cannot be read has a fault, and no words."""

    line: int
    start: str
    end: str
    fault: str = ""


class _Header(NamedTuple):
    line: int
    separator: str
    columns: tuple[int, int]
    width: int


def blocks(source: Source) -> Iterator[Lines]:
    """The lines as they arrive, without a header and the columns that it says are not words."""
    line, header = 1, None
    for block in filter(None, source.blocks()):
        text = source.decode(block, line)
        if line == 1 and (header := _header(text)):
            line, text = 1 + header.line, text.split("\n", header.line)[-1]
        yield Lines(_named_columns(text, header) if header else text, line)
        line += text.count("\n")


def _header(text: str) -> _Header | None:
    """Most column names are words too: with only spaces between, or below a pair, they are one."""
    for number, line in enumerate(text.split("\n", HEADER_WITHIN)[:-1], 1):
        for separator in ",;\t":
            names = [name.strip(' "') for name in line.split(separator)]
            starts, ends = (
                [column for column, name in enumerate(names) if re.fullmatch(pattern, name)]
                for pattern in (START_NAME, END_NAME)
            )
            if starts and ends:
                return _Header(number, separator, (starts[0], ends[0]), len(names))
        if any(_is_pair(record) for record in records(Lines(line, number))):
            break
    return None


def _is_pair(record: Record) -> bool:
    """Unlike most titles of two words, a pair has both in the same case."""
    start, end = record.start, record.end
    if start.istitle() and end.istitle():
        return len(start) == len(end)
    return (start + end).isalpha() and ((start + end).islower() or (start + end).isupper())


def _named_columns(text: str, header: _Header) -> str:
    """Each line with only its start and end. A line that is too short stays as it is."""
    if header.columns == (0, 1) and header.width == 2:
        return text
    (start, end), lines = header.columns, text.split("\n")
    for place, line in enumerate(lines):
        if '"' in line:  # separators within quotes do not count
            line = re.sub('"[^"]*"', lambda field: field[0].replace(header.separator, " "), line)
        fields = line.split(header.separator)
        if len(fields) > max(start, end) and not line.startswith("#"):
            lines[place] = f"{fields[start]} {fields[end]}"
    return "\n".join(lines)


def records(lines: Lines) -> Iterator[Record]:
    text = lines.text
    for separator in SEPARATORS:
        text = text.replace(separator, " ")
    for number, line in enumerate(text.split("\n"), lines.first):
        fields = line.partition("#")[0].split()
        if len(fields) > 2:
            fields = _without_extras(fields)
        if len(fields) == 2:
            yield Record(number, *fields)
        elif fields and fields != ["sep="]:
            yield Record(
                number, "", "", f"expected a start and an end, not {excerpt(line.strip())}"
            )


def _without_extras(fields: list[str]) -> list[str]:
    """Without a row's number, the numbers after its words, and a link between them."""
    fields = fields[fields[0][0].isdigit() :]
    while len(fields) > 2 and fields[-1][-1].isdigit():
        fields.pop()
    return fields[::2] if len(fields) == 3 and fields[1] in LINKS else fields


def read(path: FilePath) -> list[tuple[str, str]]:
    """The pairs in a file."""
    return _pairs(Source.file(path))


def parse(text: str) -> list[tuple[str, str]]:
    """The pairs in a text."""
    if not isinstance(text, str):
        raise PuzzleError(f"expected text, not {excerpt(text)}")
    return _pairs(Source.string(text))


def _pairs(source: Source) -> list[tuple[str, str]]:
    pairs = []
    for lines in blocks(source):
        for line, start, end, fault in records(lines):
            if fault:
                raise PuzzleError(f"{source.name}:{line}: {fault}")
            pairs.append((normalize(start), normalize(end)))
    if not pairs:
        raise PuzzleError(f"{source.name}: no pair")
    return pairs
