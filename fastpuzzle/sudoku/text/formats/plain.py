"""Plain text: each line is a puzzle, a row, a header, a gap or a title."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain

from fastpuzzle._io.cursor import Cursor
from fastpuzzle._io.files import NOT_UTF8, Source
from fastpuzzle._run.deadline import stop_if_abandoned
from fastpuzzle.errors import excerpt
from fastpuzzle.sudoku.sizes import SIZES
from fastpuzzle.sudoku.text import following
from fastpuzzle.sudoku.text.formats import values
from fastpuzzle.sudoku.text.formats.cells import COUNT, ORNAMENTS, WORD
from fastpuzzle.sudoku.text.formats.table import Table, record_end
from fastpuzzle.sudoku.text.notation import BLANKS, Found, Notation, Record
from fastpuzzle.sudoku.text.rows import (
    BLANK_GAP,
    RULE_GAP,
    TEXT_GAP,
    WIDEST_ROW,
    Row,
    are_small_puzzles,
)
from fastpuzzle.sudoku.text.stack import FEW_ROWS, Stack

PATIENCE = 0.5  # seconds
MOST_TITLES = 8
LABEL = re.compile(
    r"(?i)\W*+(grid|puzzle|sudoku|board|game|problem|case)[ #_]*\d{1,8}[\s:.)\]=*-]*"
)
HEADING = r"(?i)\W*(easy|medium|hard|expert|[a-z][a-z ]*[:\]])\W*"
# What generators print after a puzzle: `Givens: 25`, `1. Round: 1 - ...`, or a sentence.
REMARK = r"(\d+\. )?[A-Z][A-Za-z /()-]*: \S.*|[A-Z][a-z]*( \w+){3,}\.\s*"


def read(source: Source, pieces: Iterable[bytes | None], notation: Notation) -> Iterator[Found]:
    reader = _Reader(source, notation)
    cursor, stack = Cursor(source.blocks(reader.true_pauses(pieces))), reader.stack
    follower = following.Follower(cursor, source.name, notation)
    for _ in cursor.turns():
        bulk = len(cursor.text) > following.BULK_BYTES
        while end := record_end(cursor) if reader.table else cursor.text.find(b"\n", cursor.at) + 1:
            number, line = cursor.line, cursor.text[cursor.at : end - 1]
            cursor.at, cursor.line = end, number + 1 + (line.count(b"\n") if reader.table else 0)
            yield from reader.feed(number, line)
            if bulk and reader.ends_puzzle() and follower.is_due():
                for batch in follower.after(*reader.sample(cursor), reader.table):
                    yield from stack.extend(batch)
                    reader.used.append(cursor.line - 1)
        if cursor.paused:
            yield from chain(stack.pause() if stack.rows else (), [None])
    yield from chain(stack.close(), reader.missing())


class _Reader:
    """Takes lines one by one, and yields whatever has become certain."""

    def __init__(self, source: Source, notation: Notation) -> None:
        self.stack = Stack(source.name, notation)
        self.table: Table | None = None
        self._latest = Record(0)  # the last puzzle that was on one line
        self._source, self._notation = source, notation
        self._gap = TEXT_GAP  # since the last line with cells
        self.used = deque[int](maxlen=WIDEST_ROW)  # the last lines that had cells or an error
        self._titles: set[str] = set()  # the forms of those above it, which may come again
        self._label: tuple[int, str] | None = None  # a `Grid 07` with nothing under it yet

    def true_pauses(self, pieces: Iterable[bytes | None]) -> Iterator[bytes | None]:
        """In a run of rows, a writer that stops briefly or within a row awaits no answer."""
        last, in_a_run = b"", False
        for piece in pieces:
            if piece is not None or last.endswith((b"\n", b"\r")) or not in_a_run:
                yield piece
            in_a_run = bool(self.stack.run) or len(self.stack.rows) > 2 * WIDEST_ROW
            last, self._source.patience = piece or last, PATIENCE * in_a_run

    def feed(self, number: int, line: bytes) -> Iterable[Found]:
        if number % 1024 == 0:
            stop_if_abandoned()
        text = line.decode(errors="replace")
        text = text if text.isascii() else text.translate(values.LOOKALIKES)
        if LABEL.fullmatch(text):
            self._gap = TEXT_GAP
            return chain(self.close(), self.missing((number, text)))
        in_table = self.table and self.table.read(number, text, self._notation)
        found = in_table or values.of_line(number, text, self._notation)
        if isinstance(found, Row):  # a header of numbers counts only where no grid is open
            is_clear = bool(self.stack.rows) and not (self.table or self.stack.rows[-1].bare)
        else:
            is_clear = found is not None and not found.error
        if not is_clear and ("\ufffd" in text.partition("#")[0] or "\0" in text):
            return self._not_utf8(number, line)
        if not (is_clear or in_table) and (table := Table.headed(text, self._notation.attempts)):
            self.table, self._gap = table, TEXT_GAP
            return self.close()
        if isinstance(found, Row) and not (found.bare and self._is_rule(found)):
            return self._row(found)
        if isinstance(found, Record):
            return self._puzzle(found)
        if (gap := RULE_GAP if found else _gap_of(text)) == TEXT_GAP:
            return self._text(number, text)
        self._gap = max(self._gap, min(self._gap + gap, TEXT_GAP - 1))
        return ()

    def ends_puzzle(self) -> bool:
        rows = self.stack.rows
        return not self._gap and not (rows and len(rows) % rows[-1].width)

    def sample(self, cursor: Cursor) -> tuple[Record | None, bytes]:
        """The puzzle that has just ended, and its text from the end of the one before."""
        rows, used = self.stack.rows, self.used
        height = rows[-1].width if rows else 1
        count = cursor.line - used[-height - 1] if len(used) > height else cursor.line
        text = cursor.text[max(cursor.at - following.LONGEST_SAMPLE, 0) : cursor.at]
        if len(lines := text.split(b"\n")) <= count:
            return None, b""
        return self.stack.sample() if rows else self._latest, b"\n".join(lines[-count:])

    def close(self) -> Iterable[Found]:
        self._drop_count()
        return self.stack.close()

    def missing(self, below: tuple[int, str] | None = None) -> list[Record]:
        """`Grid 07` just above `Grid 08`, or at the end, is a puzzle that has gone missing."""
        label, self._label = self._label, below
        if label and (below is None or _form(below[1]) == _form(label[1])):
            return [Record(label[0], error=f"no grid under {excerpt(label[1].strip())}")]
        return []

    def _puzzle(self, record: Record) -> Iterator[Found]:
        notation = self._notation
        if self.stack.rows:
            self._drop_count()
            notation.line_size = notation.line_size or 0
            yield from self.stack.close()
        self._gap, self._label = 0, None
        self.used.append(record.line)
        self._latest = notation.on_a_line(record)
        yield self._latest

    def _row(self, row: Row) -> Iterable[Found]:
        notation, rows = self._notation, self.stack.rows
        only_lines = notation.attempts or (notation.layout == "lines" and not row.bare)
        if only_lines or (row.width == 16 and self._is_small(row)):
            return self._puzzle(row.as_puzzle(notation))
        row.gap, self._gap, self._label = self._gap, 0, None
        if rows and rows[-1].width != row.width:
            if row.width in SIZES and all(above.bare for above in rows):  # they were rules
                row.gap = TEXT_GAP
                return chain(self.stack.close(), self.stack.add(row))
            row.gap = TEXT_GAP if self._drop_count() else row.gap
        self.used.append(row.line)
        return self.stack.add(row)

    def _text(self, number: int, text: str, cause: str = "") -> Iterator[Found]:
        """Among grids of rows, text is a title. Among puzzles on one line, it is an error."""
        self._drop_count()
        self._gap = TEXT_GAP
        if self._notation.line_size is not None and len(self.stack.rows) < FEW_ROWS:
            yield from self.close()
            known = _form(text) in self._titles
            if not (known or re.fullmatch(HEADING, text) or re.fullmatch(REMARK, text)):
                self.used.append(number)
                yield Record(number, error=cause or f"{excerpt(text.strip())} is not a puzzle")
        elif not self.used and len(self._titles) < MOST_TITLES and any(map(str.isalpha, text)):
            self._titles.add(_form(text))

    def _not_utf8(self, number: int, line: bytes) -> Iterator[Found]:
        if not self.used:
            self._source.decode(line.replace(b"\0", b"\xff"), number)  # refuses the whole file
        return self._text(number, "", NOT_UTF8)

    def _is_small(self, row: Row) -> bool:
        """Whether 16 cells are surely a 4×4 puzzle: they follow one, or have a digit twice."""
        notation, rows = self._notation, self.stack.rows
        if (givens := row.small_givens(notation)) is None:
            return False
        repeats = len(set(givens)) < len(givens) and are_small_puzzles([*rows[-15:], row], notation)
        return repeats or (notation.line_size == 4 and not rows)

    def _is_rule(self, row: Row) -> bool:
        """A bare line is a rule, unless it is as wide as the rows above it."""
        above = self.stack.rows[-2:]
        return bool(above) and not above[-1].bare and all(r.width != row.width for r in above)

    def _drop_count(self) -> bool:
        """`1000` looks like a row of a 4×4 grid, but is a number unless such a row is beside it."""
        *above, width = [0, *(row.width for row in self.stack.rows[-2:])]
        if width not in (4, 6) or above[-1] == width or self._notation.line_size is not None:
            return False
        if above[-1] and (len(self.stack.rows) - 1) % above[-1]:  # it is within a grid
            return False
        if is_count := bool(re.fullmatch(COUNT, self.stack.rows[-1].text.strip(" \t,;"))):
            self.stack.rows.pop()
            self.used.pop()
        return is_count


def _gap_of(text: str) -> int:
    """How far a line with no cells sets the rows around it apart."""
    content = text.partition("#")[0]
    signs = "".join(WORD.findall(content))
    if not signs:
        return RULE_GAP if "=" in content or "|" in content else BLANK_GAP
    return TEXT_GAP if "0" in signs or signs.strip(BLANKS + ORNAMENTS) else RULE_GAP


def _form(text: str) -> str:
    return re.sub(r"\d+", "0", text.strip())
