"""Read JSON: a puzzle, a list of puzzles, or one value after another.

Each value is turned into lines of text, so it is judged by the same rules as any other puzzle.
"""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from fastpuzzle._io.files import LONGEST_LINE
from fastpuzzle._run.deadline import Deadline
from fastpuzzle.errors import PuzzleError, excerpt
from fastpuzzle.sudoku.batch import SIZE_OF
from fastpuzzle.sudoku.text.columns import puzzle_name
from fastpuzzle.sudoku.text.lexing import WIDEST_ROW
from fastpuzzle.sudoku.text.notation import Notation, Record
from fastpuzzle.sudoku.text.packing import Packer
from fastpuzzle.sudoku.text.records import Reader
from fastpuzzle.sudoku.text.shortcut import Shortcut

LONGEST_VALUE = 16 * LONGEST_LINE
LONGEST_PUZZLE = 20_000  # a list that is longer holds several, and is read item by item
BETWEEN = re.compile(r"[\s,]*")
_decode = json.JSONDecoder().raw_decode


def read_json(
    name: str, pieces: Iterable[bytes | None], notation: Notation, packer: Packer
) -> Iterator[bool]:
    """Pack the records. Now and then yield whether the next would have to be waited for."""
    stream = _Stream(name, notation, packer)
    for piece in pieces:
        if piece is not None:
            stream.read(piece)
        yield piece is None
    stream.read(b"")


class _Stream:
    def __init__(self, name: str, notation: Notation, packer: Packer) -> None:
        self._name, self._notation, self._packer = name, notation, packer
        self._shortcut = Shortcut(packer)
        self._rest, self._line, self._in_list = b"", 1, False

    def read(self, piece: bytes) -> None:
        """Take the values that are whole. An empty piece is the end."""
        data, at = self._rest + piece, 0
        text = data.decode("latin-1")  # keeps the offsets; cells and keys are ASCII
        while (start := BETWEEN.match(text, at).end()) < len(text):  # type: ignore[union-attr]
            Deadline().check()  # ends the work for a caller that has left
            line = self._line + text.count("\n", at, start)
            end, records = self._value(text, start, line, last=not piece)
            if end == start:
                break
            for record in records:
                self._packer.add(record)
            sample = (data[at:start], data[start:end], records[0]) if len(records) == 1 else None
            at, self._line = end, line + text.count("\n", start, end)
            if sample and sample[2].size and self._shortcut.is_due(data, at):
                for place in self._shortcut.take(sample, data, at, self._line):
                    at, self._line = place
        self._rest = data[at:]
        if not piece and self._in_list:
            raise PuzzleError(f"{self._name}:{self._line}: the JSON list is never closed")

    def _value(self, text: str, at: int, line: int, last: bool) -> tuple[int, list[Record]]:
        """Where the value ends, or `at` if it is not whole yet, and its records."""
        if text[at] == "]" and self._in_list:
            self._in_list = False
            return at + 1, []
        if not self._in_list and _opens_long_list(text, at):
            self._in_list = True
            return at + 1, []
        try:
            value, end = _decode(text, at)
        except (ValueError, RecursionError) as error:
            return self._broken(text, at, line, last, error)
        if self._in_list:
            return end, [_one(value, line, self._notation)]
        return end, self._records(value, text, at, line)

    def _records(self, value: Any, text: str, at: int, line: int) -> list[Record]:
        if isinstance(value, dict):
            value = _unwrapped(value)
        if not isinstance(value, list) or not holds_puzzles(value):
            return _as_text(value, line, self._notation) if value != [] else []
        lines = _item_lines(text, at, line) if text[at] == "[" else iter(lambda: line, None)
        return [_one(item, number, self._notation) for item, number in zip(value, lines)]

    def _broken(
        self, text: str, at: int, line: int, last: bool, error: Exception
    ) -> tuple[int, list[Record]]:
        place = getattr(error, "pos", at)
        if not last and text.find("\n", place) < 0 and len(text) - at <= LONGEST_VALUE:
            return at, []
        if len(text) - at > LONGEST_VALUE:
            raise PuzzleError(f"{self._name}:{line}: a value is over {LONGEST_VALUE:,} bytes long")
        cause = f"not JSON: {getattr(error, 'msg', 'too deep or too long').lower()}"
        end = text.find("\n", at) + 1 or len(text)
        if self._in_list or not re.match(r"\s*\Z|[\[{]", text[end : end + 80]):
            line += text.count("\n", at, place)
            raise PuzzleError(f"{self._name}:{line}: {cause}")
        return end, [Record(line, error=cause)]  # the next line starts afresh


def _opens_long_list(text: str, at: int) -> bool:
    if text[at] != "[" or len(text) - at <= 2 * LONGEST_PUZZLE:
        return False
    try:
        _decode(text[at : at + 2 * LONGEST_PUZZLE])
    except (ValueError, RecursionError) as error:
        return getattr(error, "pos", 0) > LONGEST_PUZZLE
    return False


def _item_lines(text: str, at: int, line: int) -> Iterator[int]:
    """The line of each item of the list that starts here."""
    end = at + 1
    while True:
        start = BETWEEN.match(text, end).end()  # type: ignore[union-attr]
        line += text.count("\n", at, start)
        yield line
        at, end = start, _decode(text, start)[1]


def _unwrapped(value: dict[str, Any]) -> Any:
    keys = list(value)
    at = puzzle_name(keys)
    return value if at is None else value[keys[at]]


def holds_puzzles(items: list[Any]) -> bool:
    """Whether the items are puzzles, and not the rows or the cells of one."""
    for item in items[:LONGEST_PUZZLE]:
        nested = isinstance(item, list) and any(isinstance(part, list) for part in item)
        rows = isinstance(item, list) and any(isinstance(p, str) and len(p) > 3 for p in item)
        long = isinstance(item, list | str) and len(item) > WIDEST_ROW
        if nested or rows or long or isinstance(item, dict):
            return True
    return False


def _one(value: Any, line: int, notation: Notation) -> Record:
    Deadline().check()
    records = _as_text(_unwrapped(value) if isinstance(value, dict) else value, line, notation)
    if len(records) > 1:
        return Record(line, error=f"{len(records)} puzzles where one belongs")
    return records[0]


def _as_text(value: Any, line: int, notation: Notation) -> list[Record]:
    if isinstance(value, list | str) and len(value) > LONGEST_PUZZLE:
        return [Record(line, error="a value that is too long for a puzzle")]
    if isinstance(value, dict):
        return [Record(line, error='the object has no key such as "puzzle"')]
    is_list = isinstance(value, list)
    if is_list and len(value) in SIZE_OF and isinstance(value[0], int):
        return [notation.record(line, [_cell(cell) for cell in value])]
    if is_list and all(isinstance(row, list) or len(_cell(row)) > 3 for row in value):
        rows = [" ".join(map(_cell, row)) if isinstance(row, list) else _cell(row) for row in value]
    else:
        rows = [" ".join(map(_cell, value))] if is_list else str(value).splitlines()
    reader = Reader(notation)
    for row in rows:
        reader.feed(line, row)
    reader.finish()
    return reader.records or [Record(line, error=f"{excerpt(value)} is not a puzzle")]


def _cell(value: Any) -> str:
    if value is None or (isinstance(value, str) and not value.strip()):
        return "."
    return "?" if isinstance(value, bool | list | dict) else str(value)
