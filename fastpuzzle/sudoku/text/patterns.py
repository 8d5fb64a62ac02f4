"""The fast path: learn the pattern of a record that has been read, and let a kernel follow it.

A pattern admits only text that would be read in the same way as its sample. Whatever does not
fit is left to the ordinary reader, so the results never depend on which of the two did the work.
"""

import re
from typing import Any

import numpy as np

from fastpuzzle._native.kernel import I64, U8
from fastpuzzle.sudoku.batch import Batch
from fastpuzzle.sudoku.text import kernels
from fastpuzzle.sudoku.text.formats.rules import count_classic
from fastpuzzle.sudoku.text.kernels import LANES, Copy, Pattern, Place, Step
from fastpuzzle.sudoku.text.notation import BLANKS, Record, lone_digits, marks_of
from fastpuzzle.sudoku.text.packing import MOST_RECORDS

LONGEST_NUMBER = 7
LONGEST_SAMPLE = 4096
UNLIMITED = 1 << 20
ANY_BYTE = (0, 255, 0)  # bounds: the least byte, how far above it, and 255 if blanks do too
VALUES = bytes.maketrans(b"123456789" + BLANKS.encode(), bytes(range(1, 10)) + bytes(len(BLANKS)))


class Draft:
    """A pattern as it is put together, from left to right."""

    def __init__(self, record: Record) -> None:
        self.size, self.cells = record.size, len(_values(record))
        self._steps: list[tuple[Any, ...]] = []
        self._window: list[tuple[int, int, int]] = []
        self._places: list[int] = []
        self._length = self._least = 0

    def skip(self, what: int, stop: int = 0, limit: int = UNLIMITED) -> None:
        bounds = self._window + [ANY_BYTE] * (LANES - len(self._window))
        self._steps.append((*zip(*bounds), len(self._window), what, stop, limit))
        self._window = []

    def _expect(self, bounds: list[tuple[int, int, int]]) -> None:
        self._length += len(bounds)
        while len(bounds) > (room := LANES - len(self._window)):
            self._window += bounds[:room]
            self.skip(kernels.NOTHING)
            bounds = bounds[room:]
        self._window += bounds

    def literal(self, text: bytes) -> None:
        self._expect([(byte, 0, 0) for byte in text])

    def givens(self, count: int, first: bool = False) -> None:
        """`first` puts them before those so far in the record's values."""
        at = 0 if first else len(self._places)
        self._places[at:at] = range(self._length, self._length + count)
        self._expect([(ord("1"), self.size - 1, 255)] * count)

    def marks(self) -> None:
        self._places += range(self._length, self._length + self.cells)
        self._expect([(digit, 0, 255) for digit in b"123456789"] * (self.cells // 9))

    def number(self, blank: bytes) -> None:
        self.skip(kernels.NUMBER, ord(blank or b"\0"), self.size)
        self._places.append(self._length)
        self._length += 1
        # Without a high number, rows of 16 may be 4×4 puzzles, and empty fields only a gap.
        self._least = 5 if self.size > 9 else 1

    def solution(self) -> None:
        self._expect([(ord("1"), self.size - 1, 0)] * self.size**2)

    def title(self, text: bytes) -> None:
        """The same words, with any numbers, comments and values of JSON keys."""
        for at, piece in enumerate(re.split(rb'((?:(?<=":")|(?<=": "))[^"]+|\d+|#.*)', text)):
            if at % 2 == 0:
                self.literal(piece)
            elif piece.startswith(b"#"):
                self.literal(b"#")
                self.skip(kernels.LINE)
            elif piece.isdigit() and len(piece) <= LONGEST_NUMBER:
                self.skip(kernels.DIGITS, limit=LONGEST_NUMBER)
            elif b'"%s"' % piece in text:
                self.skip(kernels.FIELD, ord('"'))
            else:
                self.literal(piece)

    def fields(self, text: bytes) -> None:
        """As many fields, none of them long enough to be a puzzle."""
        separator = text.rstrip(b'"')[-1:] or b'"'
        for at, piece in enumerate(re.split(b'(["%s])' % re.escape(separator), text)):
            if at % 2:
                self.literal(piece)
            elif piece:
                self.skip(kernels.FIELD, separator[0], self.size**2 - 1)

    def pattern(self, lines: int, lead: int) -> Pattern | None:
        if self._window:
            self.skip(kernels.NOTHING)
        if len(self._steps) > kernels.MOST_STEPS or len(self._places) != self.cells:
            return None
        copies = [(self._places[0], 0)]
        for cell, place in enumerate(self._places):
            source, target = copies[-1]
            if place - source != cell - target or cell - target == LANES:
                copies.append((place, cell))
        arrays: Any = np.array(self._steps, Step.dtype), np.array(copies, Copy.dtype)
        return Pattern(arrays[0], arrays[1], self.cells, lines, lead, self._least)


def learn(lead: bytes, body: bytes, record: Record, known: Pattern | None) -> Pattern | None:
    """The pattern of a record's text, and of the titles and gaps that lead up to it."""
    if record.symbols or len(lead + body) > LONGEST_SAMPLE:
        return None
    if known and not record.columns and _fits(known, lead + body, record):
        return known
    draft, sample = Draft(record), lead + body
    if body.find(b"\n") == len(body) - 1 and re.fullmatch(rb"((#.*)?\n)*", lead):
        draft.skip(kernels.COMMENTS)
        lead = b""
    draft.title(lead)
    ways = [_marks] if record.marks is not None else [_words, _spread, _numbers]
    if record.columns:
        ways = [_columns] if "rule" in record.columns else [_columns, *ways]
    if not any(way(draft, body, record) for way in ways):
        return None
    pattern = draft.pattern((lead + body).count(b"\n"), lead.count(b"\n"))
    return pattern if pattern and _fits(pattern, sample, record) else None


def follow(
    pattern: Pattern, like: Record, text: bytes, start: tuple[int, int]
) -> tuple[Batch, tuple[int, int]]:
    """The records that fit, and the byte and the line after them."""
    place = Place(*start)
    values, lines = _follow(pattern, text, place, MOST_RECORDS)
    if like.solution:
        both = values.reshape(-1, 2, 9, 9)
        if (count := count_classic(both[:, 1])) < len(lines):
            values, lines = _follow(pattern, text, place := Place(*start), count)
        values = values if like.attempt else both[:count, 0].copy()
    marks = None if like.marks is None else marks_of(values).reshape(-1, 9, 9)
    grids = values.reshape(-1, like.size, like.size) if marks is None else lone_digits(marks)
    lines = lines.repeat(2) if like.attempt else lines
    return Batch(grids, marks, lines, {}, "", None, like.shape), (place.byte, place.line)


def _follow(pattern: Pattern, text: bytes, place: Place, most: int) -> tuple[U8, I64]:
    room = min(most, (len(text) - place.byte) // pattern.cells) + 1
    values, lines = np.empty(room * pattern.cells + LANES, np.uint8), np.empty(room, np.int64)
    count = kernels.follow(pattern, text, place, values, lines)
    return values[: count * pattern.cells], lines[:count]


def _fits(pattern: Pattern, sample: bytes, record: Record) -> bool:
    """Whether the pattern reads this record as the rules have."""
    values = _follow(pattern, sample * 2 + bytes(2 * LANES), Place(), 1)[0]
    return values.tobytes() == _values(record)


def _values(record: Record) -> bytes:
    """What the kernel gives for a record: its digits, or for each pencil mark a 1 or a 0."""
    if record.marks is None:
        return record.values + (record.attempt.values if record.attempt else record.solution)
    return (record.marks[:, None] >> np.arange(9) & 1).astype(np.uint8).tobytes()


def _marks(draft: Draft, text: bytes, record: Record) -> bool:
    """A line that starts with nine characters for each cell."""
    if record.attempt or not re.fullmatch(rb"[\d._*-]{729}([\s,;#].*)?\n", text):
        return False
    draft.marks()
    draft.skip(kernels.REMARK, limit=len(record.values) - 1)
    return True


def _columns(draft: Draft, text: bytes, record: Record) -> bool:
    """A line of a table whose grids are single words. Its rules must stay the same."""
    separator, *roles = record.columns
    fields = text[:-1].split(separator.encode())
    grids = {"puzzle": record, "attempt": record.attempt}
    for role, field in zip(roles, fields):
        grid = grids.get(role)
        if grid and (field.strip(b' "').translate(VALUES) != grid.values or grid.size > 9):
            return False
    split_in_quotes = any(field.count(b'"') % 2 for field in fields)
    if len(fields) != len(roles) or split_in_quotes or record.marks is not None:
        return False
    for role, field, end in zip(roles, fields, [separator] * (len(roles) - 1) + ["\n"]):
        before, inner, after = re.split(b'([^" ].*?|$)(?=[" ]*$)', field, maxsplit=1)
        draft.literal(before)
        if grids.get(role):
            draft.givens(len(inner), first=role == "puzzle")
        elif role == "rule":
            draft.literal(inner)
        else:
            draft.skip(kernels.FIELD, ord(separator))
        draft.literal(after + end.encode())
    return True


def _words(draft: Draft, text: bytes, record: Record) -> bool:
    """A puzzle that is one word among others, as is any attempt: on a line, or in JSON."""
    cells, on_a_line = record.size**2, text.endswith(b"\n")
    words = list(re.finditer(rb"(?<![\w.*-])[\d._*-]{%d}(?![\w.*-])" % cells, text.split(b"#")[0]))
    read = [word[0].translate(VALUES) for word in words]
    wanted = [_values(record)[at : at + cells] for at in range(0, draft.cells, cells)]
    doubtful = any(read.count(values) != 1 for values in wanted)
    if doubtful or record.size > 9 or (on_a_line and text.count(b"\n") > 1):
        return False
    end, between = 0, draft.fields if on_a_line else draft.title
    for word, values in zip(words, read):
        between(text[end : word.start()])
        if values in wanted:
            draft.givens(cells, first=values == record.values)
        else:
            draft.solution()
        end = word.end()
    if on_a_line:
        draft.skip(kernels.REMARK, limit=cells - 1)
    else:
        draft.title(text[end:])
    return True


def _spread(draft: Draft, text: bytes, record: Record) -> bool:
    """A puzzle whose cells are spread out between separators, rules and comments."""
    for cells in rb"[\d.]+", rb"[\d._*-]+":  # a dash may be a blank, or part of a rule
        pieces = re.split(b"(#.*|%s)" % cells, text)
        is_cells = [at % 2 and not piece.startswith(b"#") for at, piece in enumerate(pieces)]
        found = b"".join(piece for piece, flag in zip(pieces, is_cells) if flag)
        if found.translate(VALUES) == record.values and record.size <= 9:
            for piece, flag in zip(pieces, is_cells):
                if flag:
                    draft.givens(len(piece))
                else:
                    draft.title(piece)
            return True
    return False


def _numbers(draft: Draft, text: bytes, record: Record) -> bool:
    """A puzzle whose cells differ in width: numbers over 9, or fields that are empty for blanks."""
    for cell in rb"(\d+|[._*])", rb"(?:^|(?<=[\n,;\t]))(\d*)(?=[\n,;\t])":
        pieces = re.split(cell, text)
        blank = next((p for p, value in zip(pieces[1::2], record.values) if not value), None)
        expected = [b"%d" % value if value else blank for value in record.values]
        if blank is not None and len(blank) < 2 and pieces[1::2] == expected:
            for between in pieces[:-1:2]:
                draft.title(between)
                draft.number(blank)
            draft.title(pieces[-1])
            return True
    return False
