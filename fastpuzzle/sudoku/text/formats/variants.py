"""Puzzles whose text has their rules: constraint text, f-puzzles, and the forums' killers."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, groupby, islice
from typing import Any

import numpy as np

from fastpuzzle.errors import PuzzleError
from fastpuzzle.sudoku.model import masks_of
from fastpuzzle.sudoku.shape import Shape
from fastpuzzle.sudoku.text.notation import Found, Notation, Record, lone_digits

VARIANT = re.compile(
    r"(?=[^A-Za-z<>^`]*+.)\s*(?:(\.++(?:~[Rr]\d|[A-Za-z][^\s~]*~|[A-Z][a-z]*[q-z]|Anti|NoBoxes|Diagonal))"
    r"|\S*([?&](q|load)|f-puzzles\.com/\?id)=|N4Ig|3x3:|(?=\S*[<>^`])(?=\S*\w)[\w<>^`',.]{81}\s*$)"
)
WITH_ATTEMPT = r"(.*[^\s,;])[\s,;]++([^\s,;~]++)\s*+"
SPREAD = "these lines may be one puzzle or several; join them into one line, or give --layout lines"
ENOUGH_TO_TELL = 200  # lines
SECONDS_TO_TELL = 2.0


def read(number: int, text: str, notation: Notation) -> Record | None:
    text = text.replace("\t", " ").partition(" #")[0]  # without a space, it may be part of a link
    if notation.attempts and (both := re.fullmatch(WITH_ATTEMPT, text)) and VARIANT.match(both[1]):
        puzzle = record(number, both[1], notation)
        return puzzle._replace(
            attempt=Notation(None, puzzle.size or None, None).record(number, both[2])
        )
    if match := VARIANT.match(text):
        return record(number, text, notation)._replace(constraints=text if match[1] else "")
    return None


def is_fpuzzles(fields: dict[str, Any]) -> bool:
    match fields:
        case {"size": _, "grid": [[dict(), *_], *_]}:
            return True
    return False


def record(number: int, value: str | dict[str, Any], notation: Notation) -> Record:
    from fastpuzzle.sudoku.variants import text

    try:
        shape, masks = text.read(value)
    except PuzzleError as error:
        return Record(number, error=str(error))
    if notation.size not in (None, size := shape.size):
        return Record(number, error=f"a {size}×{size} grid, but the size is {notation.size}")
    if notation.givens_only and shape != Shape(size):
        rule = shape.rules[0] if shape.rules else "regions" if shape.jigsaw else "diagonals"
        return Record(number, error=f"an array of givens cannot hold {rule}; pass the text itself")
    givens = lone_digits(masks)
    marks = None if (masks == masks_of(givens)).all() else masks.ravel()
    return Record(number, size, givens.tobytes(), marks=marks, shape=shape, typical=False)


def unless_spread(found: Iterable[Found]) -> Iterator[Found]:
    """Refuse neighbouring lines of constraint text that may be the parts of one puzzle."""
    stretches: Any = groupby(found, lambda part: bool(getattr(part, "constraints", "")))
    for is_text, records in stretches:
        first = list(islice(records, ENOUGH_TO_TELL)) if is_text else []
        in_doubt = len(first) > 1 and _may_be_parts([part.constraints for part in first])
        if in_doubt and not all(map(_has_one_solution, first)):
            yield from (Record(part.line, error=SPREAD) for part in chain(first, records))
        else:
            yield from chain(first, records)


def _may_be_parts(texts: list[str]) -> bool:
    """No puzzle is a lone rule, and different ones soon put one kind of constraint on one cell."""
    uses: list[tuple[str, str]] = []
    for text in texts:
        constraints = re.findall(r"\.(?=[^.\s])(\w*)([^.]*)", text)
        if len(constraints) == 1 and constraints[0][0]:
            return True
        uses += {
            (n, cell) for n, rest in constraints for cell in re.findall(r"R\wC\w", rest) or [rest]
        }
    return len(set(uses)) == len(uses)


def _has_one_solution(record: Record) -> bool:
    from fastpuzzle.sudoku.engine.general.driver import search

    if record.shape is None:
        return False
    masks = record.marks
    if masks is None:
        masks = masks_of(np.frombuffer(record.values, np.uint8).reshape(record.size, -1))
    _, counts, late = search(masks.reshape(1, record.size, -1), record.shape, 2, SECONDS_TO_TELL)
    return bool(counts[0] == 1 and not late[0])
