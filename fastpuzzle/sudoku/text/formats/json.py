"""JSON: a puzzle, a list of puzzles, or one value after another."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from fastpuzzle._io.files import LONGEST_LINE, Source
from fastpuzzle._run.deadline import stop_if_abandoned
from fastpuzzle.errors import PuzzleError
from fastpuzzle.sudoku.text.following import Follower
from fastpuzzle.sudoku.text.formats import rules, values
from fastpuzzle.sudoku.text.formats.values import LONGEST_PUZZLE
from fastpuzzle.sudoku.text.notation import Found, Notation, Record

LONGEST_VALUE = 16 * LONGEST_LINE
BETWEEN = re.compile(r"(?:[\s,]++|(?:#|//|```).*+\n|```\Z)*+")  # with comments and fences
_decode = json.JSONDecoder().raw_decode


def read(source: Source, pieces: Iterable[bytes | None], notation: Notation) -> Iterator[Found]:
    stream = _Stream(source.name, notation)
    for piece in pieces:
        yield from stream.read(piece or b"", last=False)
        yield from [None] * (piece is None)
    yield from stream.read(b"", last=True)


class _Stream:
    def __init__(self, name: str, notation: Notation) -> None:
        self._name, self._notation, self._place = name, notation, Follower(name, notation)
        self._in_list = False

    def read(self, more: bytes, last: bool) -> Iterator[Found]:
        """The records of the values that are whole."""
        place = self._place
        yield from place.extend(more)
        text = "" if place.waits else place.text.decode("latin-1")  # this keeps the offsets
        while not place.waits and (start := _next_value(text, place.at)) < len(text):
            stop_if_abandoned()
            lead = place.at
            line = place.line + text.count("\n", lead, start)
            end, records = self._value(text, start, line, last)
            if end == start:
                break
            yield from records
            place.at, place.line = end, line + text.count("\n", start, end)
            if more and len(records) == 1 and place.is_due():
                yield from place.after(records[0], lead, start)
        if last and self._in_list:
            raise PuzzleError(f"{self._name}:{place.line}: the JSON list is never closed")

    def _value(self, text: str, at: int, line: int, last: bool) -> tuple[int, list[Record]]:
        """Where the value ends, or `at` if it is not whole yet, and its records."""
        if text[at] == "]" if self._in_list else _opens_puzzles(text, at):
            self._in_list = not self._in_list
            return at + 1, []
        try:
            value, end = _decode(text, at)
            items = [value] if self._in_list else _puzzles_in(value)
            if items is None:
                return end, values.records(line, value, self._notation)
            return end, [values.record(line, item, self._notation) for item in items]
        except (ValueError, RecursionError) as error:
            return self._broken(text, at, line, last, error)

    def _broken(
        self, text: str, at: int, line: int, last: bool, error: Exception
    ) -> tuple[int, list[Record]]:
        place = getattr(error, "pos", at)
        if len(text) - at > LONGEST_VALUE:
            raise PuzzleError(f"{self._name}:{line}: a value is over {LONGEST_VALUE:,} bytes long")
        if not last and text.find("\n", place) < 0:
            return at, []
        cause = f"not JSON: {getattr(error, 'msg', 'too deep or too long').lower()}"
        end = text.find("\n", at) + 1 or len(text)
        if self._in_list or not re.match(r"\s*\Z|[\[{]", text[end : end + 80]):
            line += text.count("\n", at, place)
            raise PuzzleError(f"{self._name}:{line}: {cause}")
        return end, [Record(line, error=cause)]  # the next line starts afresh


def _next_value(text: str, at: int) -> int:
    return BETWEEN.match(text, at).end()  # type: ignore[union-attr]


def _opens_puzzles(text: str, at: int) -> bool:
    """Whether a list of puzzles starts here. It is read item by item, so it may be endless."""
    if text[at] != "[":
        return False
    try:
        return values.holds_puzzles(_decode(text[at : at + 2 * LONGEST_PUZZLE])[0])
    except (ValueError, RecursionError) as error:
        return getattr(error, "pos", 0) > LONGEST_PUZZLE


def _puzzles_in(value: Any) -> list[Any] | None:
    """The puzzles, if the value lists them under one key. Rules beside it hold for them all."""
    if (
        isinstance(value, dict)
        and (key := values.puzzle_key(value))
        and not rules.is_fpuzzles(value)
    ):
        items = _puzzles_in(value[key])
        shared = {name: value[name] for name in rules.NAMES & value.keys()}
        return items and [{**shared, "puzzle": item} for item in items]
    return value if isinstance(value, list) and values.holds_puzzles(value) else None
