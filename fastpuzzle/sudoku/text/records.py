"""From lines to records: which text is a title, and when the rows so far are a grid."""

import re
from collections.abc import Callable

from fastpuzzle.errors import excerpt
from fastpuzzle.sudoku.batch import SIZES
from fastpuzzle.sudoku.text import stacking
from fastpuzzle.sudoku.text.columns import Header
from fastpuzzle.sudoku.text.lexing import RULE, TEXT, WIDEST_ROW, Kind, Line, lex
from fastpuzzle.sudoku.text.notation import Notation, Record, nearest_size, wrong_count
from fastpuzzle.sudoku.text.pile import MOST_ROWS, Pile
from fastpuzzle.sudoku.text.stacking import BLANK_GAP, RULE_GAP, TEXT_GAP, Row, Rows

FEW_ROWS = 4  # fewer, among puzzles on one line, are such lines cut short
FEWEST_GIVENS = 4  # of a 4×4 puzzle: a line with fewer may well start a 16×16 grid
MOST_TITLES = 8
HEADING = r"(?i)\W*(easy|medium|hard|expert|[a-z][a-z ]*[:\]])\W*"
DIGIT_RUN = re.compile(r"\d+")


class Reader:
    """Takes lines one by one, and appends to `records` whatever has become certain."""

    def __init__(self, notation: Notation) -> None:
        self.notation = notation
        self.records: list[Record] = []
        self.started = False  # there has been a row or a puzzle
        self.gap = TEXT_GAP  # since the last line with cells
        self.unproved = False  # the latest records are from a long run of rows that has not ended
        self.spoilt: dict[range, str] = {}  # the lines of each such run that ended badly, and why
        self._pile = Pile()
        self._header: Header | None = None
        self._titles: set[str] = set()  # the forms of those at the top, which may come again
        self._label: tuple[int, str] | None = None  # a `Grid 07` with nothing under it yet
        self._line_size = 0  # the size of the last puzzle, if it was on one line

    def feed(self, number: int, text: str) -> None:
        line = lex(text, self.notation)
        if self._header or not self.started:
            line = self._in_table(line, text)
        if line.kind is Kind.BARE:
            line = self._rule_or_cells(line)
        kind = line.kind
        if kind is Kind.ROW or kind is Kind.BARE:
            self._row(Row(number, self.gap, line, text, len(line.cells), kind is not Kind.ROW))
        elif kind is Kind.PUZZLE:
            self._close_label(text)
            self._puzzle(number, line)
        elif kind is Kind.LABEL:
            self._open_label(number, text)
        elif kind is Kind.TEXT:
            self.text(number, text)
        elif self.gap < TEXT_GAP:
            wider = self.gap + (BLANK_GAP if kind is Kind.BLANK else RULE_GAP)
            self.gap = min(wider, TEXT_GAP - 1)

    def text(self, number: int, text: str, cause: str = "") -> None:
        """Among grids of rows, text is a title. Among puzzles on one line, it is an error."""
        self._drop_count()
        self.gap = TEXT_GAP
        if header := Header.of(text):
            self._settle()
            self._header = header
            self._titles.add(_form(text))
        elif self._line_size and len(self._pile.rows) < FEW_ROWS:
            self._settle()
            if _form(text) not in self._titles and not re.fullmatch(HEADING, text):
                cause = cause or f"{excerpt(text.strip())} is not a puzzle"
                self.records.append(Record(number, error=cause))
        elif not self.started and len(self._titles) < MOST_TITLES and any(map(str.isalpha, text)):
            self._titles.add(_form(text))

    def pause(self) -> None:
        """Let go of what is whole, since the writer may be waiting for its answer."""
        self.let_go()
        self.unproved &= bool(self._pile.rows)

    def let_go(self) -> None:
        """Turn the rows into records if they seem whole."""
        if not (rows := self._pile.rows):
            return
        if stacking.are_small_puzzles(rows, self.notation):
            givens = stacking.small_puzzle(rows[-1], self.notation) or b""
            if len(givens) >= FEWEST_GIVENS or self.notation.size == 4:
                self._settle()
        elif self._pile.ends_whole():
            self.unproved |= self._pile.goes_on()
            self._take(self._pile.take_whole)
        elif self._line_size and len(rows) == 1 and rows[0].width not in SIZES:
            self._settle()

    def finish(self) -> None:
        self._settle()
        if self._label:
            self._close_label(self._label[1])

    def is_in_a_run(self) -> bool:
        return self.unproved or len(self._pile.rows) > 2 * WIDEST_ROW

    def may_repeat(self) -> bool:
        """Whether the line just fed may have ended a record: a quick test before `latest`."""
        rows = self._pile.rows
        return not self.gap and (not rows or len(rows) % rows[-1].width == 0)

    def latest(self) -> Record | None:
        """The sound record that ends with the line just fed, if more like it can be trusted."""
        recent = self.records[-2:]
        if self._pile.rows:
            grid = self._pile.trusted_grid()
            recent = [*recent, *stacking.grids(grid, self.notation)] if grid else []
        return recent[-1] if recent and not any(record.error for record in recent) else None

    def _in_table(self, line: Line, text: str) -> Line:
        if self._header and not (line.kind is Kind.TEXT and _form(text) in self._titles):
            return self._header.line(text, line, self.notation)
        named_by_numbers = len(line.cells) > WIDEST_ROW and Header.of(text)
        return TEXT if named_by_numbers else line

    def _rule_or_cells(self, line: Line) -> Line:
        """A bare line is a rule, unless it is as wide as the rows or puzzles around it."""
        width, rows = len(line.cells), self._pile.rows
        if rows and not rows[-1].bare:
            return line if width in (rows[-1].width, stacking.size_of(rows[-9:])) else RULE
        expected = (81, self._line_size**2, (self.notation.size or 0) ** 2)
        if width in expected and len(set(line.cells)) == 1:
            return line._replace(kind=Kind.PUZZLE)
        return line if width in SIZES else RULE

    def _open_label(self, number: int, text: str) -> None:
        self._drop_count()
        self._settle()
        self._close_label(text)
        self._label, self.gap = (number, text), TEXT_GAP

    def _close_label(self, following: str) -> None:
        """`Grid 07` just above `Grid 08` is a puzzle that has gone missing."""
        if self._label and _form(following).startswith(_form(self._label[1])):
            number, text = self._label
            self.records.append(Record(number, error=f"no grid under {excerpt(text.strip())}"))
        self._label = None

    def _drop_count(self, next_width: int = 0) -> bool:
        if self._line_size or not self._pile.is_a_count(next_width):
            return False
        self._pile.rows.clear()
        return True

    def _puzzle(self, number: int, line: Line) -> None:
        self._drop_count()
        self._settle(among_lines=True)
        self._add_line(number, line)
        self.started, self.gap, self._label = True, 0, None

    def _row(self, row: Row) -> None:
        pile = self._pile
        if pile.rows and pile.rows[-1].width != row.width:
            row = self._after_other_width(row)
        if pile.rows and row.gap and pile.is_framed(row.gap):
            self._settle()
        if (row.width == 16 or self.notation.layout) and self._is_line(row):
            self._puzzle(row.number, row.line)
            return
        pile.rows.append(row)
        self.started, self.gap, self._label = True, 0, None
        if len(pile.rows) >= MOST_ROWS:
            self._take(pile.take_whole)
            self.unproved = True

    def _after_other_width(self, row: Row) -> Row:
        """A number or bare lines above a first row of another width were no rows after all."""
        if self._drop_count(row.width):
            return row._replace(gap=TEXT_GAP)
        if row.width in SIZES and all(above.bare for above in self._pile.rows):
            self._settle()
            return row._replace(gap=max(row.gap, BLANK_GAP))
        return row

    def _is_line(self, row: Row) -> bool:
        """Whether what looks like a row is a 4×4 puzzle, or a line cut short."""
        if self.notation.layout:
            return self.notation.layout == "lines" and not row.bare
        givens = stacking.small_puzzle(row, self.notation)
        if givens is None or (self._line_size == 4 and not self._pile.rows):
            return givens is not None
        near = [other for other in self._pile.rows[-15:] if other.width == 16]
        repeats = len(set(givens)) < len(givens)
        return repeats and stacking.are_small_puzzles([*near, row], self.notation)

    def _settle(self, among_lines: bool = False) -> None:
        """Turn all rows into records: nothing that follows belongs to them."""
        self._take(self._pile.take_all, among_lines)
        self.unproved = False

    def _take(self, take: Callable[[], list[Rows]], among_lines: bool = False) -> None:
        since = self._pile.loose_since if self._pile.goes_on() else 0
        runs = take()
        if since and runs and not stacking.is_whole(runs[0]):
            self._end_badly(since, runs.pop(0))
        for run in runs:
            few = len(run) < FEW_ROWS and (among_lines or self._line_size)
            if few or stacking.are_small_puzzles(run, self.notation):
                for row in run:
                    self._add_line(row.number, row.line)
            else:
                self.records += stacking.grids(run, self.notation)
                self._line_size = 0

    def _end_badly(self, since: int, rest: Rows) -> None:
        """The last rows of a run are no whole grids, so those let go before may be shifted."""
        cause = stacking.not_whole(since, rest[-1].number, stacking.size_of(rest, rest[0].width))
        if self.unproved:
            self.spoilt[range(since, rest[0].number)] = cause
        else:
            cause = f"rows are missing or extra after line {since}, so the grids from there on"
            cause += " may be misread"
        self.records += [r._replace(error=cause) for r in stacking.grids(rest, self.notation)]

    def _add_line(self, number: int, line: Line) -> None:
        if line.error:
            record = Record(number, error=line.error)
        elif self.notation.layout == "rows":
            record = Record(number, error=f"{len(line.cells)} cells, too many for a row")
        elif line.marks and len(line.cells) == 81:
            record = self.notation.marked(number, line.cells)
        else:
            record = self.notation.record(number, line.cells, self._line_size)
        changed = self._line_size == 9 and record.size in (4, 6, 12)
        if changed and len({0, *record.values}) < record.size:
            # It has too few digits for a puzzle of its own size: lines were cut short or joined.
            record = Record(number, error=wrong_count(len(line.cells), self._line_size))
        self.records.append(record)
        expected = self.notation.size or self._line_size
        self._line_size = record.size or expected or nearest_size(len(line.cells))


def _form(text: str) -> str:
    return DIGIT_RUN.sub("0", text.strip())
