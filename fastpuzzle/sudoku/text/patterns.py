"""The fast path: make a pattern from a record that has been read, and let the kernel follow it."""

import functools
import re
from collections.abc import Iterator
from typing import Any

import numpy as np

from fastpuzzle._io.cursor import Cursor
from fastpuzzle._native.kernel import I64, U8
from fastpuzzle.sudoku.model import Batch
from fastpuzzle.sudoku.text import kernels, stencils
from fastpuzzle.sudoku.text.formats.rules import count_classic
from fastpuzzle.sudoku.text.formats.table import Table
from fastpuzzle.sudoku.text.kernels import LANES, Copy, Pattern, Step
from fastpuzzle.sudoku.text.notation import Record, lone_digits, marks_of
from fastpuzzle.sudoku.text.packing import MOST_RECORDS
from fastpuzzle.sudoku.text.stencils import FULL, GIVEN, MARKS, NUMBER, SECOND

SKIP = re.compile("([◯…‥].|[№⋯↵↕])", re.DOTALL)
UNLIMITED = 1 << 20
ANY_BYTE = (0, 255, 0)  # bounds: the least byte, how far above it, and 255 if a blank will do too


def learn(text: bytes, height: int, record: Record, table: Table | None) -> Pattern | None:
    """The pattern of a record with so many line ends, and of the text that leads up to it."""
    values = record.values + (record.attempt.values if record.attempt else record.solution)
    if record.marks is not None:  # the kernel gives a 1 or a 0 for each
        marks = (record.marks[:, None] >> np.arange(9) & 1).astype(np.uint8)
        values = marks.tobytes() + values[len(record.values) :]
    for stencil in stencils.stencils(text.decode("latin-1"), height, record, table):
        pattern = _pattern(stencil, record.size, len(values))
        if pattern and _run(pattern, text + bytes(2 * LANES), 0)[0].tobytes() == values:
            return pattern
    return None


def follow(pattern: Pattern, cursor: Cursor, height: int, like: Record) -> Batch:
    """The records that fit, but for the last: only what comes after one shows that it is whole."""
    values, ends, lines = _run(pattern, cursor.text, cursor.at)
    values = values[:-1]
    if like.solution:
        count = count_classic(values[:, like.size**2 :])
        values = values[:count] if like.attempt else values[:count, : like.size**2].copy()
    marks = None if like.marks is None else marks_of(values).reshape(-1, 9, 9)
    grids = values.reshape(-1, like.size, like.size) if marks is None else lone_digits(marks)
    lines = lines[: len(values)] + (cursor.line - height)
    if len(values):
        cursor.at, cursor.line = int(ends[len(values) - 1]), int(lines[-1]) + height
    return Batch(grids, marks, lines.repeat(2) if like.attempt else lines, {}, "", None, like.shape)


def _run(pattern: Pattern, text: bytes, at: int) -> tuple[U8, I64, I64]:
    room = min(MOST_RECORDS, (len(text) - at) // pattern.cells) + 1
    values = np.empty((room + 2, pattern.cells), np.uint8)
    ends, lines = np.empty((2, room), np.int64)
    count = kernels.follow(pattern, text, at, values.ravel(), ends, lines)
    return values[:count], ends[:count], lines[:count]


@functools.lru_cache(32)
def _pattern(stencil: str, size: int, cells: int) -> Pattern | None:
    """The kernel's form of a stencil, if it has so many cells."""
    windows = SKIP.sub(lambda skip: GIVEN if skip[0][0] == NUMBER else "", stencil)
    places = [at for at, sign in enumerate(windows) if sign in GIVEN + MARKS]
    places += [at for at, sign in enumerate(windows) if sign == SECOND]
    if len(places) != cells or len(steps := list(_steps(stencil, size))) > kernels.MOST_STEPS:
        return None
    copies = [(places[0], 0)]
    for cell, place in enumerate(places):
        source, target = copies[-1]
        if place - source != cell - target or cell - target == LANES:
            copies.append((place, cell))
    arrays: Any = np.array(steps, Step.dtype), np.array(copies, Copy.dtype)
    lines = stencil.count("\n") + stencil.count(stencils.REMARK)
    # Without a high number, rows of 16 may be 4×4 puzzles, and empty fields only a gap.
    least = (5 if size > 9 else 1) if NUMBER in stencil else 0
    return Pattern(arrays[0], arrays[1], cells, lines, least)


def _steps(stencil: str, size: int) -> Iterator[tuple[Any, ...]]:
    bounds = {sign: (ord("1"), size - 1, 255 * (sign != FULL)) for sign in (GIVEN, SECOND, FULL)}
    bounds |= {mark: (ord("1") + digit, 0, 255) for digit, mark in enumerate(MARKS)}
    skips = {  # each with its limit
        NUMBER: (kernels.NUMBER, size),
        stencils.FIELD: (kernels.FIELD, UNLIMITED),
        stencils.SHORT_FIELD: (kernels.FIELD, size**2 - 1),
        stencils.DIGITS: (kernels.DIGITS, 7),
        stencils.LINE: (kernels.LINE, UNLIMITED),
        stencils.REMARK: (kernels.REMARK, size**2 - 1),
        stencils.COMMENTS: (kernels.COMMENTS, 0),
    }
    pieces = SKIP.split(stencil)
    for fixed, skip in zip(pieces[::2], [*pieces[1::2], ""]):
        while fixed or skip:  # a skip goes with the last window before it
            window = [bounds.get(sign) or (ord(sign), 0, 0) for sign in fixed[:LANES]]
            now, skip = ("", skip) if (fixed := fixed[LANES:]) else (skip, "")
            what, limit = skips.get(now[:1], (kernels.NOTHING, 0))
            padded = window + [ANY_BYTE] * (LANES - len(window))
            yield *zip(*padded), len(window), what, ord(now[1:] or "\0"), limit
