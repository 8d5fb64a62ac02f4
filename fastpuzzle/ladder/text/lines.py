"""A file of pairs as lines that each have a start and an end."""

import itertools
import os
import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from fastpuzzle._io import delimited
from fastpuzzle._io.files import Source
from fastpuzzle._io.objects import Numbered, has_objects, objects
from fastpuzzle._run.deadline import stop_if_abandoned
from fastpuzzle.errors import excerpt

SEPARATORS = ("->", "=>", *',;\t"→>|[]')
LINKS = ("to", "-", "–")  # between the two words
START_NAME = r"(?i)(start|from|source|begin|first|word.?1)([ _]?word)?"
END_NAME = r"(?i)(end|to|target|goal|last|word.?2)([ _]?word)?"
TRUE = ("true", "yes", "1")
HEADER_WITHIN = 6  # lines, since a title may stand above it
LINES_BETWEEN_CHECKS = 4096
READS_A_BLOCK = 4  # of a file: the more pairs have the same end, the less each one costs


class Block(NamedTuple):
    text: str  # each line ends in a newline
    numbers: np.ndarray  # of those lines in the file
    insert_delete: bool = False  # the records say that moves may insert and delete
    steps: Sequence[Any] = ()  # by line: how many the record says that it takes


class Pair(NamedTuple):
    """As it was written. A line that cannot be read has a fault, and no words."""

    line: int  # counted from 0 in its text
    start: str
    end: str
    fault: str = ""


class _Header(NamedTuple):
    line: int
    separator: str
    columns: tuple[int, int]
    names: list[str]


def blocks(source: Source) -> Iterator[Block]:
    """The lines as they arrive, without a header and the columns that it says are not words."""
    line, header, rest = 1, None, source.blocks()
    reads = READS_A_BLOCK if os.path.isfile(source.path or "") else 1
    for data in filter(None, rest):
        if line == 1 and has_objects(data):
            for records in filter(None, objects(source, data, rest)):
                yield from _from_json(records)
            return
        more = filter(None, itertools.islice(rest, reads - 1))
        text = source.decode(b"".join([data, *more]), line)
        if line == 1 and (header := _header(text)):
            line, text = 1 + header.line, text.split("\n", header.line)[-1]
        numbers = np.arange(line, line + text.count("\n"))
        if header and "insert_delete" in header.names:
            yield from _from_json(list(_as_objects(text, line, header)))
        else:
            yield Block(_named_columns(text, header) if header else text, numbers)
        line += len(numbers)


def _as_objects(text: str, first: int, header: _Header) -> Iterator[tuple[int, Any]]:
    """The rows of a table that gives their rules."""
    for number, line in enumerate(text.split("\n"), first):
        row: dict[str, Any] = dict(zip(header.names, delimited.split(line, header.separator)))
        if any(row.values()) and not line.startswith("#"):
            yield number, row | {"insert_delete": row.get("insert_delete", "").lower() in TRUE}


def _from_json(records: Numbered) -> Iterator[Block]:
    """A block for each run of records that have the same rules."""
    read = [(line, *_read_object(record or {})) for line, record in records]
    for insert_delete, run in itertools.groupby(read, lambda each: each[2]):
        numbers, lines, _, steps = zip(*run)
        yield Block("\n".join([*lines, ""]), np.array(numbers), insert_delete, steps)


def _read_object(record: dict[str, Any]) -> tuple[str, bool, Any]:
    """Its line, whether its moves insert and delete, and its steps."""
    match record.get("solution"), _ends_among(list(record)):
        case _, (start, end):
            ends = [list(record.values())[column] for column in (start, end)]
        case [start, *_] as ladder, None:
            ends = [start, ladder[-1]]
        case _:
            ends = [None]
    if not all(isinstance(word, str) and re.fullmatch(r"\s*[^\s#]+\s*", word) for word in ends):
        return "{...}", False, None
    start, end = (word.strip() for word in ends)
    is_ours = record.get("status") in ("generated", "solved")
    insert_delete = record.get("insert_delete") is True or (is_ours and len(start) != len(end))
    return f"{start} {end}", insert_delete, record.get("steps")


def _ends_among(names: list[str]) -> tuple[int, int] | None:
    starts, ends = (
        [column for column, name in enumerate(names) if re.fullmatch(pattern, name)]
        for pattern in (START_NAME, END_NAME)
    )
    return (starts[0], ends[0]) if starts and ends else None


def _header(text: str) -> _Header | None:
    """Most column names are words too: with only spaces between, or below a pair, they are one."""
    for number, line in enumerate(text.split("\n", HEADER_WITHIN)[:-1], 1):
        separator = delimited.separator_of(line)
        names = delimited.split(line, separator)
        if columns := _ends_among(names):
            return _Header(number, separator, columns, names)
        if any(map(_looks_like_a_pair, pairs_in(line))):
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
    if header.columns == (0, 1) and len(header.names) == 2:
        return text
    (start, end), lines = header.columns, text.split("\n")
    for place, line in enumerate(lines):
        fields = delimited.split(line, header.separator)
        if len(fields) > max(start, end) and not line.startswith("#"):
            lines[place] = f"{fields[start]} {fields[end]}"
    return "\n".join(lines)


def pairs_in(text: str) -> Iterator[Pair]:
    """One for each line that is neither blank nor a comment."""
    for separator in SEPARATORS:
        text = text.replace(separator, " ")
    for number, line in enumerate(text.split("\n")):
        if not number % LINES_BETWEEN_CHECKS:
            stop_if_abandoned()  # reading counts toward the time of a request
        fields = line.partition("#")[0].split()
        if len(fields) > 2:
            fields = _without_extras(fields)
        if len(fields) == 2:
            yield Pair(number, *fields)
        elif fields and fields != ["sep="]:
            yield Pair(number, "", "", f"expected a start and an end, not {excerpt(line.strip())}")


def _without_extras(fields: list[str]) -> list[str]:
    """Without a row's number, the numbers after its words, and a link between them."""
    fields = fields[fields[0][0].isdigit() :]
    while len(fields) > 2 and fields[-1][-1].isdigit():
        fields.pop()
    return fields[::2] if len(fields) == 3 and fields[1] in LINKS else fields


def ladders_in(source: Source) -> Iterator[tuple[int, Any, bool]]:
    """Each line's number, its words, and whether its moves may insert and delete."""
    rest, line = source.blocks(), 1
    for data in filter(None, rest):
        if line == 1 and has_objects(data):
            for number, record in itertools.chain.from_iterable(
                filter(None, objects(source, data, rest))
            ):
                yield number, (record or {}).get("solution"), _read_object(record or {})[1]
            return
        for text in source.decode(data, line).split("\n")[:-1]:
            if words := re.sub("#.*|[-=]>|→", " ", text).strip():
                yield line, words, False
            line += 1
