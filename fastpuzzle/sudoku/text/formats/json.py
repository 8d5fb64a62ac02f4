"""JSON: a puzzle, a list of puzzles, or one value after another."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from fastpuzzle._io.cursor import Cursor
from fastpuzzle._io.files import Source
from fastpuzzle._io.json_values import json_values
from fastpuzzle.errors import PuzzleError
from fastpuzzle.sudoku.text.following import LONGEST_SAMPLE, Follower
from fastpuzzle.sudoku.text.formats import rules, values, variants
from fastpuzzle.sudoku.text.formats.values import LONGEST_PUZZLE
from fastpuzzle.sudoku.text.notation import Found, Notation, Record

DEEPEST = 4  # objects around a list of puzzles


def read(source: Source, pieces: Iterable[bytes | None], notation: Notation) -> Iterator[Found]:
    cursor = Cursor(pieces)
    follower = Follower(cursor, source.name, notation)
    text, start = b"", 0  # where the last value ended
    for line, value in json_values(source.name, cursor, _opens_puzzles):
        if not line or isinstance(value, PuzzleError):
            yield Record(line, error=str(value)) if line else None
        elif items := _puzzles_in(value, DEEPEST):
            yield from (values.record(line, item, notation) for item in items)
        else:
            yield from (records := values.records(line, value, notation))
            is_short = text is cursor.text and cursor.at - start < LONGEST_SAMPLE
            if len(records) == 1 and is_short and follower.is_due():
                yield from follower.after(records[0], text[start : cursor.at])
        text, start = cursor.text, cursor.at


def _opens_puzzles(text: str, at: int) -> bool:
    """Whether a list of puzzles starts here. It is read item by item, so it may be endless."""
    try:
        items, _ = json.JSONDecoder().raw_decode(text[at : at + 2 * LONGEST_PUZZLE])
    except (ValueError, RecursionError) as error:
        return getattr(error, "pos", 0) > LONGEST_PUZZLE
    return values.holds_puzzles(items)


def _puzzles_in(value: Any, depth: int) -> list[Any]:
    """The puzzles, if the value lists them under one key. Rules beside it hold for them all."""
    if isinstance(value, list):
        return value * values.holds_puzzles(value)
    if not (isinstance(value, dict) and depth) or variants.is_fpuzzles(value):
        return []
    shared = {name: value[name] for name in rules.NAMES if name in value}
    items = _puzzles_in(value.get(values.puzzle_key(value)), depth - 1)
    return [{**shared, "puzzle": item} for item in items]
