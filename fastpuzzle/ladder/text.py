"""Reading pairs: a start and an end on each line."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fastpuzzle._files import FilePath, Source
from fastpuzzle.errors import PuzzleError, excerpt
from fastpuzzle.words import normalize

SEPARATORS = ',;\t"→'
# Most column names are words too, so they are a header only with a separator, not a space.
HEADER = (
    r'(?i)[ "]*(start|from|source|begin|first|word.?1)([ _]word)?[ "]*[,;\t]'
    r'[ "]*(end|to|target|goal|last|word.?2)\b'
)
HEADER_WITHIN = 6  # lines, since a title may stand above it


class Records(NamedTuple):
    """Some lines of a file. One that cannot be read has two empty words, and a fault."""

    words: list[str]  # starts and ends in turn, as they were written
    lines: Sequence[int]
    faults: dict[int, str]  # by record


def records(source: Source) -> Iterator[Records]:
    """The pairs as they arrive."""
    line = 1
    for block in filter(None, source.blocks()):
        text = source.decode(block, line)
        yield _records(_without_header(text) if line == 1 else text, line)
        line += text.count("\n")


def _without_header(text: str) -> str:
    top = text.split("\n", HEADER_WITHIN)
    for number, line in enumerate(top[:-1], 1):
        if re.match(HEADER, line):
            return "\n" * number + "\n".join(top[number:])
    return text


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
