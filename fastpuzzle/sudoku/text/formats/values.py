"""One puzzle as a value: a line, a field of a table, or text, lists or an object in JSON."""

import contextlib
import re
from typing import Any

from fastpuzzle._io.delimited import column_named
from fastpuzzle.errors import PuzzleError, excerpt
from fastpuzzle.sudoku.sizes import SIZE_OF, SIZES
from fastpuzzle.sudoku.text import rows
from fastpuzzle.sudoku.text.formats import cells, hodoku, line, rules, variants
from fastpuzzle.sudoku.text.notation import Notation, Record
from fastpuzzle.sudoku.text.rows import WIDEST_ROW, Row

LINE_FORMATS = (variants.read, hodoku.read, line.read, cells.read)
MORE_THAN_CELLS = re.compile(r"[A-Za-z]|(?<![^\s,;|])[^\s,;|]{15}")  # a letter, or a long word

# What things are called in a header or an object, the likeliest first.
PUZZLE = ["puzzle", "puzzles", "quizzes", "quiz", "question", "givens", "mission", "problem"]
PUZZLE += ["grid", "board", "sudoku", "candidates"]
ATTEMPT = ("attempt", "attempts", "solution", "solutions", "answer")
CELL = ("value", "val", "digit", "number")
NOT_THE_PUZZLE = r"(?i)sol|ans|attempt|unnamed"
LONGEST_PUZZLE = 20_000

LOOKALIKES = {
    **dict.fromkeys(range(0x2500, 0x2580), "+"),  # box drawing
    **dict.fromkeys(map(ord, "│┃║┆┊╎¦"), "|"),
    **dict.fromkeys(map(ord, "–—−"), "-"),
    **dict.fromkeys(map(ord, "·•"), "."),
    **dict.fromkeys(map(ord, "“”‘’"), '"'),
    **dict.fromkeys(map(ord, "\ufeff\u200b"), ""),
    **{0xFEE0 + code: chr(code) for code in range(33, 127)},  # full width
    ord("…"): "...",
}


def of_line(number: int, text: str, notation: Notation) -> Record | Row | None:
    """What the first format that owns the line makes of it."""
    usual = text.replace(" ", "").replace("|", "", 4) if len(text) < 40 else text
    if len(usual) in (9, 81) and usual.replace(".", "0").isdigit() and not notation.layout:
        # What the formats below would make of it, but sooner.
        return Row(number, text, usual) if len(usual) == 9 else notation.record(number, usual)
    if not MORE_THAN_CELLS.search(text):
        return cells.read(number, text, notation)
    if text.lstrip().startswith('{"'):  # among other lines, an object still keeps its rules
        import json

        with contextlib.suppress(ValueError, RecursionError):
            return record(number, json.loads(text.rstrip(", ")), notation)
    for read in LINE_FORMATS:
        if found := read(number, text, notation):
            return found
    return None


def record(number: int, value: Any, notation: Notation) -> Record:
    """The one puzzle in a value, with its rules and its attempt if it is an object."""
    first, *more = records(number, value, notation)
    return Record(number, error=f"{1 + len(more)} puzzles where one belongs") if more else first


def records(number: int, value: Any, notation: Notation) -> list[Record]:
    if isinstance(value, dict):
        try:
            return [_of_object(number, value, notation)]
        except (PuzzleError, RecursionError) as error:
            return [Record(number, error=str(error))]
    if isinstance(value, str) and variants.VARIANT.match(value):
        return [variants.record(number, value, notation)]
    if isinstance(value, list | str) and len(value) > LONGEST_PUZZLE:
        return [Record(number, error="a value that is too long for a puzzle")]
    if isinstance(value, list) and (groups := _pencil_marks(value)):
        return [notation.marked(number, groups)]
    if not isinstance(value, list):
        lines: list[Any] = str(value).translate(LOOKALIKES).splitlines()
    else:
        has_rows = all(isinstance(row, list) or len(_cell(row)) > 3 for row in value)
        lines = value if has_rows else [value]
    parts = [_part(number, part, notation) for part in lines]
    found = [part for part in parts if isinstance(part, Record)]
    for run in rows.runs([part for part in parts if isinstance(part, Row)]):
        if len(run) == 1 or rows.are_small_puzzles(run, notation):
            found += [row.as_puzzle(notation) for row in run]
        else:
            found += rows.grids(run, notation)
    return found or [Record(number, error=f"{excerpt(value)} is not a puzzle")]


def puzzle_key(fields: dict[str, Any]) -> str | None:
    """The key with a puzzle's name, or else that of the only value that may be a grid."""
    if (at := column_named(fields, PUZZLE)) is not None:
        return list(fields)[at]
    keys = [k for k, v in fields.items() if not re.match(NOT_THE_PUZZLE, k) and _may_be_grid(v)]
    return keys[0] if len(keys) == 1 else None


def holds_puzzles(items: list[Any]) -> bool:
    """Whether the items are puzzles, and not the rows or the cells of one."""
    if _pencil_marks(items):
        return False
    for item in items[:LONGEST_PUZZLE]:
        parts = item if isinstance(item, list) else [item] * isinstance(item, dict)
        if any(isinstance(part, dict) and puzzle_key(part) for part in parts):
            return True
        if any(isinstance(part, list) or (isinstance(part, str) and part[3:]) for part in parts):
            return True
        cells = len(item) if isinstance(item, list | str) else 0
        if cells > WIDEST_ROW or (cells == 16 and len(items) != 16):
            return True
    return not items


def _part(number: int, part: Any, notation: Notation) -> Record | Row | None:
    if isinstance(part, list):
        return Row(number, "", list(map(_cell, part))).unless_whole(notation)
    return of_line(number, str(part), notation)


def _pencil_marks(items: list[Any]) -> list[str] | None:
    """The groups, if these are 81 lists of candidates, or nine rows of nine."""
    if [isinstance(row, list) and len(row) for row in items[:10]] == [9] * 9:
        items = [cell for row in items for cell in row]
    lengths = {len(cell) for cell in items if isinstance(cell, list)} if len(items) == 81 else ()
    if not lengths or max(lengths) > 9 or lengths == {9}:
        return None
    groups = ["".join(map(_cell, c)) if isinstance(c, list) else _cell(c) for c in items]
    return ["123456789" if group in ("", ".", "0") else group for group in groups]


def _of_object(number: int, fields: dict[str, Any], notation: Notation) -> Record:
    if variants.is_fpuzzles(fields):
        return variants.record(number, fields, notation)
    if (key := puzzle_key(fields)) is None:
        raise PuzzleError('the object has no key such as "puzzle"')
    named = {name.strip().lower(): value for name, value in fields.items()}
    side = str(named.get("size")).removesuffix(".0")  # a column with gaps is floats in pandas
    if side in ("5", "7", "8") and not notation.size:
        notation = Notation(notation.layout, int(side), None, notation.attempts)
    puzzle = record(number, fields[key], notation)
    if notation.attempts and (name := next(filter(named.__contains__, ATTEMPT), None)):
        size = puzzle.size or notation.size
        attempt = record(number, named[name], Notation(notation.layout, size, notation.symbols))
        puzzle = puzzle._replace(attempt=attempt)
    return puzzle if puzzle.error else rules.named_beside(puzzle, named, notation)


def _may_be_grid(value: Any, depth: int = 4) -> bool:
    if isinstance(value, str):
        return len(value) >= 81 and sum(map(value.count, "0123456789._")) >= 60
    if not isinstance(value, list | dict) or not depth:
        return False
    items = list(value.values()) if isinstance(value, dict) else value
    square = len(items) in SIZES and {len(i) if isinstance(i, list | str) else 0 for i in items}
    if square == {len(items)} or (isinstance(value, list) and len(items) in SIZE_OF):
        return True
    return any(_may_be_grid(item, depth - 1) for item in items[:9])


def _cell(value: Any) -> str:
    if type(value) is int:
        return str(value)
    if isinstance(value, dict) and (at := column_named(value, CELL)) is not None:
        value = list(value.values())[at]
    if value is None or (isinstance(value, str) and not value.strip()):
        return "."
    return "?" if isinstance(value, bool | list | dict) else str(value).strip()
