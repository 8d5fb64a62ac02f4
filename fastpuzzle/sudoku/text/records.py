"""From lines to records: which text is a title, and when the rows so far are a grid."""

import re

from fastpuzzle.errors import excerpt
from fastpuzzle.sudoku.batch import SIZES
from fastpuzzle.sudoku.text import stacking
from fastpuzzle.sudoku.text.columns import Header
from fastpuzzle.sudoku.text.lexing import NUMERAL, TEXT, WIDEST_ROW, Kind, Line, lex
from fastpuzzle.sudoku.text.notation import SIZE_OF, Notation, Record, wrong_count
from fastpuzzle.sudoku.text.stacking import BLANK_GAP, RULE_GAP, TEXT_GAP, Row, Rows

MOST_ROWS = 9001  # held back until a gap shows that they are whole grids; no size divides it
FEW_ROWS = 4  # fewer, among puzzles on one line, are such lines cut short
MOST_TITLES = 8
HEADING = r"(?i)\W*(easy|medium|hard|expert|[a-z ]+:|\[[a-z ]+\])\W*"
DIGIT_RUN = re.compile(r"\d+")


class Reader:
    """Takes lines one by one, and appends to `records` whatever has become certain."""

    def __init__(self, notation: Notation) -> None:
        self.notation = notation
        self.records: list[Record] = []
        self.started = False  # there has been a row or a puzzle
        self._rows: Rows = []
        self._gap = TEXT_GAP
        self._header: Header | None = None
        self._titles: set[str] = set()  # the forms of those at the top, which may come again
        self._label: tuple[int, str] | None = None  # a `Grid 07` with nothing under it yet
        self._line_size = 0  # the size of the last puzzle, if it was on one line
        self._loose_since = 0  # where the rows began that were let go with no gap after them

    def feed(self, number: int, text: str) -> None:
        line = lex(text, self.notation)
        if self._header or not self.started:
            line = self._in_table(line, text)
        if line.kind is Kind.BARE:
            line = self._placed(line)
        kind = line.kind
        if kind is Kind.ROW or kind is Kind.BARE:
            self._row(Row(number, self._gap, line, text, len(line.cells), kind is not Kind.ROW))
        elif kind is Kind.PUZZLE:
            self._close_label(text)
            self._puzzle(number, line)
        elif kind is Kind.LABEL:
            self._open_label(number, text)
        elif kind is Kind.TEXT:
            self._text(number, text)
        elif self._gap < TEXT_GAP:
            self._gap = min(
                self._gap + (BLANK_GAP if kind is Kind.BLANK else RULE_GAP), TEXT_GAP - 1
            )

    def unreadable(self, number: int, cause: str) -> None:
        self._text(number, "", cause)

    def pause(self) -> None:
        """Let go of what is whole, since the writer may be waiting for its answer."""
        rows = self._rows
        if rows and stacking.are_small_puzzles(rows, self.notation):
            givens = stacking.small_puzzle(rows[-1], self.notation)
            if len(givens or b"") >= 4 or self.notation.size == 4:  # fewer may start a 16×16
                self._settle()
        elif self._ends_whole():
            self._let_go()
        elif self._line_size and len(rows) == 1 and rows[0].width not in SIZES:
            self._settle()

    def finish(self) -> None:
        self._settle()
        if self._label:
            self._close_label(self._label[1])

    @property
    def in_record(self) -> bool:
        """Whether the line just fed had cells."""
        return not self._gap

    @property
    def may_repeat(self) -> bool:
        """Whether the line just fed may have ended a record: a quick test before `latest`."""
        rows = self._rows
        return not self._gap and (not rows or len(rows) % (rows[-1].width or 1) == 0)

    def latest(self) -> Record | None:
        """The sound record that ends with the line just fed, if more like it can be trusted."""
        if any(record.error for record in self.records[-2:]):
            return None
        if not self._rows:
            record = self.records[-1] if self.records and self._line_size else None
        else:
            grid = self._rows[-self._rows[-1].width :]
            framed = len(self._rows) == len(grid) and grid[0].gap > stacking.inner_gap(grid)
            trusted = framed or (self._loose_since and len(self._rows) % len(grid) == 0)
            if not (trusted and len(grid) == grid[0].width and self._ends_whole()):
                return None
            record = stacking.grids(grid, self.notation)[-1]
        return record if record and not record.error else None

    def _ends_whole(self) -> bool:
        last = stacking.runs(self._rows)[-1:] if self._rows else []
        if not last or not stacking.is_whole(last[0]):
            return False
        run = last[0]
        signs = {row.line.cells[0] for row in run if row.bare}
        used = {cell for row in run if not row.bare for cell in row.line.cells} if signs else signs
        if used and not signs <= used:  # bare rows in a sign of their own may be rules
            return False
        return run[0].gap > stacking.inner_gap(run) or stacking.is_regular(run)

    def _in_table(self, line: Line, text: str) -> Line:
        if self._header and not (line.kind is Kind.TEXT and _form(text) in self._titles):
            return self._header.line(text, line, self.notation)
        named_by_numbers = len(line.cells) > WIDEST_ROW and Header.of(text)
        return TEXT if named_by_numbers else line

    def _placed(self, line: Line) -> Line:
        """A bare line is a rule, unless it is as wide as the rows or puzzles around it."""
        width = len(line.cells)
        if self._rows and not self._rows[-1].bare:
            is_row = width == self._rows[-1].width or width == stacking.size_of(self._rows[-9:])
            return line if is_row else Line(Kind.RULE)
        expected = (81, self._line_size**2, (self.notation.size or 0) ** 2)
        if width in expected and len(set(line.cells)) == 1:
            return line._replace(kind=Kind.PUZZLE)
        return line if width in SIZES else Line(Kind.RULE)

    def _text(self, number: int, text: str, cause: str = "") -> None:
        """Among grids of rows, text is a title. Among puzzles on one line, it is an error."""
        self._drop_count(0)
        self._gap = TEXT_GAP
        if header := Header.of(text):
            self._settle()
            self._header = header
            self._titles.add(_form(text))
        elif self._line_size and len(self._rows) < FEW_ROWS:
            self._settle()
            if _form(text) not in self._titles and not re.fullmatch(HEADING, text):
                cause = cause or f"{excerpt(text.strip())} is not a puzzle"
                self.records.append(Record(number, error=cause))
        elif not self.started and len(self._titles) < MOST_TITLES and any(map(str.isalpha, text)):
            self._titles.add(_form(text))

    def _open_label(self, number: int, text: str) -> None:
        self._drop_count(0)
        self._settle()
        self._close_label(text)
        self._label, self._gap = (number, text), TEXT_GAP

    def _close_label(self, following: str) -> None:
        """`Grid 07` just above `Grid 08` is a puzzle that has gone missing."""
        if self._label and _form(following).startswith(_form(self._label[1])):
            number, text = self._label
            self.records.append(Record(number, error=f"no grid under {excerpt(text.strip())}"))
        self._label = None

    def _drop_count(self, width: int) -> None:
        """`1000` looks like a row of a 4×4 grid, but is a count unless more such rows follow."""
        rows = self._rows
        if len(rows) != 1 or rows[0].width == width or self._line_size or rows[0].width > 6:
            return
        if NUMERAL.fullmatch(rows[0].text.strip(" \t,;")):
            rows.clear()
            self._gap = TEXT_GAP

    def _puzzle(self, number: int, line: Line) -> None:
        self._drop_count(0)
        self._settle(among_lines=True)
        self._add_line(number, line)
        self.started, self._gap = True, 0

    def _add_line(self, number: int, line: Line) -> None:
        if line.error:
            record = Record(number, error=line.error)
        elif self.notation.layout == "rows":
            record = Record(number, error=f"{len(line.cells)} cells, too many for a row")
        elif line.marks and len(line.cells) == 81:
            record = self.notation.marked(number, line.cells)
        else:
            record = self.notation.record(number, line.cells, self._line_size)
        if 0 < record.size < min(9, self._line_size) and len({0, *record.values}) < record.size:
            # It has too few digits to be a puzzle of its own size: a longer line was cut short.
            record = Record(number, error=wrong_count(len(line.cells), self._line_size))
        self.records.append(record)
        self._line_size = record.size or self._line_size or SIZE_OF.get(len(line.cells), 9)

    def _row(self, row: Row) -> None:
        rows = self._rows
        if len(rows) == 1:
            self._drop_count(row.width)
            row = row._replace(gap=self._gap)
        if rows and rows[-1].bare and rows[-1].width != row.width:
            self._drop_rules(row.width)
            row = row._replace(gap=max(row.gap, RULE_GAP))
        if rows and row.gap and self._is_framed(row.gap):
            self._settle()
        if (row.width == 16 or self.notation.layout) and self._is_line(row):
            self._label = None
            return self._puzzle(row.number, row.line)
        rows.append(row)
        self.started, self._gap, self._label = True, 0, None
        if len(rows) >= MOST_ROWS:
            self._let_go()

    def _drop_rules(self, width: int) -> None:
        """Bare lines above the first row were rules, if they are not as wide as it is."""
        if width in SIZES and all(row.bare for row in self._rows):
            self._settle()

    def _is_framed(self, gap_below: int) -> bool:
        """Whether the last rows are a grid with wider gaps around it than within."""
        size = self._rows[-1].width
        grid = self._rows[-size:]
        inner = stacking.inner_gap(grid)
        if len(grid) != size or size not in SIZES or gap_below <= inner:
            return False
        return grid[0].gap > inner or len(self._rows) == size

    def _is_line(self, row: Row) -> bool:
        """Whether what looks like a row is a 4×4 puzzle, or a line cut short."""
        if self.notation.layout:
            return self.notation.layout == "lines" and not row.bare
        givens = stacking.small_puzzle(row, self.notation)
        if givens is None:
            return False
        if self._line_size == 4 and not self._rows:
            return True
        near = [other for other in self._rows[-15:] if other.width == 16]
        repeats = len(set(givens)) < len(givens)
        return repeats and stacking.are_small_puzzles([*near, row], self.notation)

    def _let_go(self) -> None:
        """Settle the whole grids so far, though the end of their run has not been seen."""
        *_, last = stacking.runs(self._rows) or [[]]
        size = stacking.size_of(last) if last else 1
        rest = last[len(last) - len(last) % size :]
        since = self._loose_since or (last[0].number if len(last) > size else 0)
        if rest:
            self._rows[:] = [row for row in self._rows if row.number < rest[0].number]
        self._settle()
        self._rows += rest
        self._loose_since = since

    def _settle(self, among_lines: bool = False) -> None:
        """Turn all rows into records: nothing that follows belongs to them."""
        for run in stacking.runs(self._rows) if self._rows else ():
            few = len(run) < FEW_ROWS and (among_lines or self._line_size)
            if few or stacking.are_small_puzzles(run, self.notation):
                for row in run:
                    self._add_line(row.number, row.line)
            elif self._loose_since and not run[0].gap and not stacking.is_whole(run):
                cause = f"rows are missing or extra somewhere after line {self._loose_since}"
                cause += ", so the grids from there on may be misread"
                self.records += [
                    r._replace(error=cause) for r in stacking.grids(run, self.notation)
                ]
            else:
                self.records += stacking.grids(run, self.notation)
                self._line_size = 0
        self._rows.clear()
        self._loose_since = 0


def _form(text: str) -> str:
    return DIGIT_RUN.sub("0", text.strip())
