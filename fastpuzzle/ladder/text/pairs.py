"""Reading pairs: a start and an end on each line, in each row of a table or in each record."""

import itertools
import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np

from fastpuzzle._io import delimited
from fastpuzzle._io.files import FilePath, Source
from fastpuzzle._io.objects import BARE, HEADER_WITHIN, Records, records_or_text
from fastpuzzle.errors import PuzzleError, excerpt
from fastpuzzle.words import normalize

SEPARATORS = ("->", "=>", *',;\t"→>|[]')
LINKS = ("to", "-", "–")  # between the two words
NO_PAIR = "{...}"  # the line for a record that has none
WORD = re.compile(r"\s*[^\s#]+\s*")
START_NAME = re.compile(r"(?i)(start|from|source|begin|first|word.?1)([ _]?word)?")
END_NAME = re.compile(r"(?i)(end|to|target|goal|last|word.?2)([ _]?word)?")
RULE_NAME = re.compile(r"(?i)insert.?delete")


class Block(NamedTuple):
    text: str  # whole lines, with spaces for separators
    lines: np.ndarray  # where each stands in the file
    insert_delete: bool = False  # its records say that moves may insert and delete


class Pair(NamedTuple):
    """As it was written. A line that cannot be read has a fault, and no words."""

    line: int  # counted from 0 in its text
    start: str
    end: str
    fault: str = ""


def read(path: FilePath, *, encoding: str | None = None) -> list[tuple[str, str]]:
    """The pairs in a file."""
    return _all_pairs(Source.file(path, encoding))


def parse(text: str) -> list[tuple[str, str]]:
    """The pairs in a text."""
    return _all_pairs(Source.string(text))


def _all_pairs(source: Source) -> list[tuple[str, str]]:
    pairs = []
    for block in blocks(source):
        for line, start, end, fault in pairs_in(block.text):
            if fault:
                raise PuzzleError(f"{source.name}:{block.lines[line]}: {fault}")
            pairs.append((normalize(start), normalize(end)))
    if not pairs:
        raise PuzzleError(f"{source.name}: no pair")
    return pairs


def pairs_in(text: str) -> Iterator[Pair]:
    """One for each line of a block that is neither blank nor a comment."""
    for number, line in enumerate(text.split("\n")):
        fields = line.partition("#")[0].split()
        if len(fields) > 2:  # without a row's number, the numbers after its words, and a link
            fields = fields[fields[0][0].isdigit() :]
            while len(fields) > 2 and fields[-1][-1].isdigit():
                fields.pop()
            fields = fields[::2] if len(fields) == 3 and fields[1] in LINKS else fields
        if len(fields) == 2:
            yield Pair(number, *fields)
        elif fields and fields != ["sep="]:
            found = "a record without both" if line == NO_PAIR else excerpt(line.strip())
            yield Pair(number, "", "", f"expected a start and an end, not {found}")


def blocks(source: Source) -> Iterator[Block]:
    """The lines as they arrive, without a header and the columns that it says are not words."""
    line, header = 1, None
    for part in filter(None, records_or_text(source, _is_our_header)):
        if not isinstance(part, bytes):
            yield from _from_records(part)
            continue
        text = source.decode(part, line)
        if line == 1 and (header := _header(text)):
            line, text = 1 + header.line, text.split("\n", header.line)[-1]
        lines = np.arange(line, line + text.count("\n"))
        yield Block(_spaced(_named_columns(text, header) if header else text), lines)
        line += len(lines)


def _spaced(text: str) -> str:
    for separator in SEPARATORS:
        text = text.replace(separator, " ") if separator[-1] in text else text
    return text


def _is_our_header(names: set[str]) -> bool:
    """Such a table has rules or whole ladders, and so is read as records."""
    return any(map(RULE_NAME.fullmatch, names)) or names >= {"status", "solution"}


def _from_records(records: Records) -> Iterator[Block]:
    """A block for each run of records that have the same rules."""
    read = [(line, *_from_record(record)) for line, record in records]
    for insert_delete, run in itertools.groupby(read, lambda each: each[2]):
        lines, texts, _ = zip(*run)
        yield Block("\n".join([*texts, ""]), np.array(lines), insert_delete)


def _from_record(record: dict[str, Any]) -> tuple[str, bool]:
    """Its line, and whether its moves insert and delete."""
    words: Any = record.get("solution")
    if columns := _ends_among(record):
        words = [list(record.values())[column] for column in columns]
    elif isinstance(words, str):  # in a table
        words = _spaced(words).split()
    elif words is None and (pair := record.get(BARE)):
        pair = _spaced(pair).split() if isinstance(pair, str) else pair
        words = pair if isinstance(pair, list) and len(pair) == 2 else None
    is_list = isinstance(words, list) and len(words) > 0
    if not (is_list and all(isinstance(word, str) and WORD.fullmatch(word) for word in words)):
        return NO_PAIR, False
    rule = next((record[name] for name in record if RULE_NAME.fullmatch(name)), False)
    stated = str(rule).strip().lower() in ("true", "yes", "1")
    implied = record.get("status") in ("generated", "solved") and len(set(map(len, words))) > 1
    return f"{words[0].strip()} {words[-1].strip()}", stated or implied


def _ends_among(names: Iterable[str]) -> tuple[int, int] | None:
    starts = [column for column, name in enumerate(names) if START_NAME.fullmatch(name)]
    ends = [column for column, name in enumerate(names) if END_NAME.fullmatch(name)]
    return (starts[0], ends[0]) if starts and ends else None


class _Header(NamedTuple):
    line: int
    separator: str
    columns: tuple[int, int]
    width: int


def _header(text: str) -> _Header | None:
    """Most column names are words too: with only spaces between, or below a pair, they are one."""
    for number, line in enumerate(text.split("\n", HEADER_WITHIN)[:-1], 1):
        separator = delimited.separator_of(line)
        names = delimited.split(line, separator)
        if columns := _ends_among(names):
            return _Header(number, separator, columns, len(names))
        if any(map(_looks_like_a_pair, pairs_in(_spaced(line)))):
            break
    return None


def _looks_like_a_pair(pair: Pair) -> bool:
    """Unlike most titles of two words, a pair has both in the same case."""
    if pair.start.istitle() and pair.end.istitle():
        return len(pair.start) == len(pair.end)
    both = pair.start + pair.end
    return both.isalpha() and (both.islower() or both.isupper())


def _named_columns(text: str, header: _Header) -> str:
    """Each line with only its start and end. A line that is too short stays as it is."""
    if header.columns == (0, 1) and header.width == 2:
        return text
    (start, end), separator, lines = header.columns, header.separator, text.split("\n")
    for place, line in enumerate(lines):
        fields = delimited.split(line, separator) if '"' in line else line.split(separator)
        if len(fields) > start and len(fields) > end and not line.startswith("#"):
            lines[place] = f"{fields[start]} {fields[end]}"
    return "\n".join(lines)
