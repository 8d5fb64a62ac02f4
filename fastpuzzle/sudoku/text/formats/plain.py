"""Plain text: each line is a puzzle, a row, a header, a gap or a title."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain

from fastpuzzle._io.cursor import Cursor
from fastpuzzle._io.files import NOT_UTF8, Source
from fastpuzzle._run.deadline import stop_if_abandoned
from fastpuzzle.errors import excerpt
from fastpuzzle.sudoku.text import following
from fastpuzzle.sudoku.text.formats import values
from fastpuzzle.sudoku.text.formats.cells import ORNAMENTS, WORD
from fastpuzzle.sudoku.text.formats.table import Table, record_end
from fastpuzzle.sudoku.text.notation import BLANKS, Found, Notation, Record
from fastpuzzle.sudoku.text.rows import BLANK_GAP, RULE_GAP, TEXT_GAP, WIDEST_ROW, Row
from fastpuzzle.sudoku.text.stack import Stack

PATIENCE = 0.5  # seconds
MOST_TITLES = 8
LABEL = re.compile(r"(?i)\W*+(grid|puzzle|sudoku|board|game|problem|case)[ #_]*\d{1,8}[]\s:.)=*-]*")
HEADING = r"(?i)\W*(easy|medium|hard|expert|[a-z][a-z ]*[:\]])\W*"
# What generators print after a puzzle: `Givens: 25`, `1. Round: 1 - ...`, or a sentence.
REMARK = r"(\d+\. )?[A-Z][A-Za-z /()-]*: \S.*|[A-Z][a-z]*( \w+){3,}\.\s*"


def read(source: Source, pieces: Iterable[bytes | None], notation: Notation) -> Iterator[Found]:
    return _Reader(source, notation).read(pieces)


class _Reader:
    """Takes lines one by one, and yields whatever has become certain."""

    def __init__(self, source: Source, notation: Notation) -> None:
        self._source, self._notation = source, notation
        self._stack = Stack(source.name, notation)
        self._table: Table | None = None
        self._latest = Record(0)  # the last puzzle that was on one line
        self._used = deque[int](maxlen=WIDEST_ROW)  # the last lines that had cells or an error
        self._gap = TEXT_GAP  # since the last of them
        self._titles: set[str] = set()  # the forms of those at the top, which may come again
        self._label: tuple[int, str] | None = None  # a `Grid 07` with nothing under it yet

    def read(self, pieces: Iterable[bytes | None]) -> Iterator[Found]:
        cursor = Cursor(self._source.blocks(self._true_pauses(pieces)))
        follower = following.Follower(cursor, self._source.name, self._notation)
        for _ in cursor.turns():
            bulk = len(cursor.text) > following.BULK_BYTES
            while end := cursor.text.find(b"\n", cursor.at) + 1:
                if self._table and not (end := record_end(cursor, end)):
                    break
                number, line = cursor.line, cursor.text[cursor.at : end - 1]
                cursor.move_to(end)
                yield from self._line(number, line)
                if bulk:
                    yield from self._follow(follower, cursor)
            if cursor.paused:
                yield from chain(self._stack.pause(), [None])
        yield from chain(self._stack.close(), self._missing())

    def _true_pauses(self, pieces: Iterable[bytes | None]) -> Iterator[bytes | None]:
        """In a run of rows, a writer that stops briefly or within a row awaits no answer."""
        last, in_a_run = b"", False
        for piece in pieces:
            if piece is not None or last.endswith((b"\n", b"\r")) or not in_a_run:
                yield piece
            in_a_run = bool(self._stack.run) or len(self._stack.rows) > 2 * WIDEST_ROW
            last, self._source.patience = piece or last, PATIENCE * in_a_run

    def _follow(self, follower: following.Follower, cursor: Cursor) -> Iterator[Found]:
        """Where a puzzle has just ended, let the kernel take those that are like it."""
        stop_if_abandoned()
        rows, used = self._stack.rows, self._used
        height = rows[-1].width if rows else 1
        if self._gap or len(rows) % height or len(used) <= height or not follower.is_due():
            return
        sample = self._stack.sample() if rows else self._latest
        count = cursor.line - used[-height - 1]
        lines = cursor.text[max(cursor.at - following.LONGEST_SAMPLE, 0) : cursor.at].split(b"\n")
        text = b"\n".join(lines[-count:])  # from the end of the puzzle before
        for batch in follower.after(sample if len(lines) > count else None, text, self._table):
            yield from self._stack.extend(batch)
            used.append(cursor.line - 1)

    def _line(self, number: int, line: bytes) -> Iterable[Found]:
        text = line.decode(errors="replace")
        text = text if text.isascii() else text.translate(values.LOOKALIKES)
        if LABEL.fullmatch(text):
            return chain(self._close(), self._missing((number, text)))
        in_table = self._table and self._table.read(number, text, self._notation)
        found, rows = in_table or values.of_line(number, text, self._notation), self._stack.rows
        if isinstance(found, Record) and not found.error:
            return self._puzzle(found)
        if isinstance(found, Row) and rows and not (self._table or rows[-1].bare):
            return self._row(found)  # within a grid, it cannot be a header of numbers
        if "\ufffd" in text.partition("#")[0] or "\0" in text:
            if not self._used:
                self._source.decode(line.replace(b"\0", b"\xff"), number)  # refuses the whole file
            return self._text(number, "", NOT_UTF8)
        if not in_table and (table := Table.headed(text, self._notation.attempts)):
            self._table = table
            return self._close()
        if found:
            return self._row(found) if isinstance(found, Row) else self._puzzle(found)
        gap = _gap_of(text)
        return self._text(number, text) if gap == TEXT_GAP else self._widen(gap)

    def _puzzle(self, record: Record) -> Iterator[Found]:
        if self._stack.rows:
            self._drop_count()
            self._notation.line_size = self._notation.line_size or 0
            yield from self._stack.close()
        self._gap, self._label, self._latest = 0, None, self._notation.on_a_line(record)
        self._used.append(record.line)
        yield self._latest

    def _row(self, row: Row) -> Iterable[Found]:
        notation, stack = self._notation, self._stack
        if row.bare and stack.takes_for_a_rule(row):
            return self._widen(RULE_GAP)
        only_lines = notation.attempts or (notation.layout == "lines" and not row.bare)
        if only_lines or (row.width == 16 and stack.takes_for_a_puzzle(row)):
            return self._puzzle(row.as_puzzle(notation))
        if stack.rows and stack.rows[-1].width != row.width:
            self._drop_count()
        row.gap, self._gap, self._label = self._gap, 0, None
        self._used.append(row.line)
        return stack.add(row)

    def _text(self, number: int, text: str, cause: str = "") -> Iterator[Found]:
        """Among grids of rows, text is a title. Among puzzles on one line, it is an error."""
        self._drop_count()
        self._gap = TEXT_GAP
        if self._stack.is_among_lines(self._stack.rows):
            yield from self._stack.close()
            known = _form(text) in self._titles
            if not (known or re.fullmatch(HEADING, text) or re.fullmatch(REMARK, text)):
                self._used.append(number)
                yield Record(number, error=cause or f"{excerpt(text.strip())} is not a puzzle")
        elif not self._used and len(self._titles) < MOST_TITLES and any(map(str.isalpha, text)):
            self._titles.add(_form(text))

    def _widen(self, gap: int) -> Iterable[Found]:
        self._gap = max(self._gap, min(self._gap + gap, TEXT_GAP - 1))
        return ()

    def _close(self) -> Iterable[Found]:
        self._drop_count()
        self._gap = TEXT_GAP
        return self._stack.close()

    def _drop_count(self) -> None:
        if self._stack.ends_with_a_count():
            del self._stack.rows[-1], self._used[-1]
            self._gap = TEXT_GAP

    def _missing(self, below: tuple[int, str] | None = None) -> list[Record]:
        """`Grid 07` just above `Grid 08`, or at the end, is a puzzle that has gone missing."""
        label, self._label = self._label, below
        if label and (below is None or _form(below[1]) == _form(label[1])):
            return [Record(label[0], error=f"no grid under {excerpt(label[1].strip())}")]
        return []


def _gap_of(text: str) -> int:
    """How far a line with no cells sets the rows around it apart."""
    content = text.partition("#")[0]
    signs = "".join(WORD.findall(content))
    if not signs:
        return RULE_GAP if "=" in content or "|" in content else BLANK_GAP
    return TEXT_GAP if "0" in signs or signs.strip(BLANKS + ORNAMENTS) else RULE_GAP


def _form(text: str) -> str:
    return re.sub(r"\d+", "0", text.strip())
