"""From lines to records: the loop that picks a format for each line, and stacks the rows."""

from collections.abc import Iterable, Iterator
from itertools import chain

from fastpuzzle.errors import excerpt
from fastpuzzle.sudoku.sizes import SIZES
from fastpuzzle.sudoku.text.formats import line, values
from fastpuzzle.sudoku.text.formats.cells import NUMERAL, Row
from fastpuzzle.sudoku.text.formats.rows import (
    BLANK_GAP,
    RULE_GAP,
    TEXT_GAP,
    are_small_puzzles,
    size_of,
    small_puzzle,
)
from fastpuzzle.sudoku.text.formats.stack import FEW_ROWS, Stack
from fastpuzzle.sudoku.text.formats.table import Table
from fastpuzzle.sudoku.text.formats.titles import LABEL, Titles, gap_of
from fastpuzzle.sudoku.text.notation import Found, Notation, Record


class Reader:
    """Takes lines one by one, and yields whatever has become certain."""

    def __init__(self, name: str, notation: Notation) -> None:
        self.stack = Stack(name, notation)
        self.table: Table | None = None
        self.started = False  # there has been a row or a puzzle
        self.gap = TEXT_GAP  # since the last line with cells
        self.latest: Record | None = None  # the last puzzle that was on one line
        self._notation, self._titles = notation, Titles()

    def feed(self, number: int, text: str) -> Iterable[Found]:
        if not text.isascii():
            text = text.translate(values.LOOKALIKES)
        if LABEL.fullmatch(text):
            self.gap = TEXT_GAP
            return chain(self._close(), self._titles.missing((number, text)))
        in_table = self.table and self.table.read(number, text, self._notation)
        found = in_table or values.of_line(number, text, self._notation)
        if isinstance(found, Record):
            return self._puzzle(found)
        if not in_table and self._may_be_header(found) and (table := Table.headed(text)):
            self.table, self.gap = table, TEXT_GAP
            return self._close()
        if found and not (found.bare and self._is_rule(found)):
            found.gap = self.gap
            return self._puzzle(found) if self._is_line(found) else self._row(found)
        if (gap := RULE_GAP if found else gap_of(text)) == TEXT_GAP:
            return self.text(number, text)
        self.gap = max(self.gap, min(self.gap + gap, TEXT_GAP - 1))
        return ()

    def text(self, number: int, text: str, cause: str = "") -> Iterator[Found]:
        """Among grids of rows, text is a title. Among puzzles on one line, it is an error."""
        self._drop_count()
        self.gap = TEXT_GAP
        if self._notation.line_size is not None and len(self.stack.rows) < FEW_ROWS:
            yield from self._close()
            if not self._titles.may_stand_among_lines(text):
                yield Record(number, error=cause or f"{excerpt(text.strip())} is not a puzzle")
        elif not self.started:
            self._titles.remember(text)

    def finish(self) -> Iterator[Found]:
        yield from self.stack.close()
        yield from self._titles.missing()

    def _may_be_header(self, row: Row | None) -> bool:
        """A header of numbers could be taken for cells, so it counts only where no grid is open."""
        if row is None or isinstance(row.cells, str):
            return row is None
        return bool(self.table) or (not self.latest and all(r.bare for r in self.stack.rows))

    def _is_rule(self, row: Row) -> bool:
        """A bare line is a rule, unless it is as wide as the rows or puzzles around it."""
        width, rows, notation = len(row.cells), self.stack.rows, self._notation
        if rows and not rows[-1].bare:
            return width not in (len(rows[-1].cells), size_of(rows[-9:]))
        puzzles = 81, (notation.line_size or 0) ** 2, (notation.size or 0) ** 2
        return width not in SIZES and not (width in puzzles and len(set(row.cells)) == 1)

    def _puzzle(self, found: Record | Row) -> Iterator[Found]:
        notation = self._notation
        if self.stack.rows or self.stack.run:
            yield from self._close(among_lines=True)
        self.latest = line.whole(found, notation) if isinstance(found, Row) else found
        self.started, self.gap, self._titles.label = True, 0, None
        yield notation.on_a_line(self.latest)

    def _row(self, row: Row) -> Iterable[Found]:
        rows, width = self.stack.rows, len(row.cells)
        self.started, self.gap, self._titles.label, self.latest = True, 0, None, None
        if rows and len(rows[-1].cells) != width:
            if self._drop_count():
                row.gap = TEXT_GAP
            elif width in SIZES and all(above.bare for above in rows):  # they were rules
                return self.stack.close(then=row.below(max(row.gap, BLANK_GAP)))
        return self.stack.add(row)

    def _is_line(self, row: Row) -> bool:
        """Whether the cells are a whole puzzle, or a line that is cut short."""
        notation, rows = self._notation, self.stack.rows
        if line.is_whole(row, notation) or notation.attempts:
            return True
        if notation.layout:
            return notation.layout == "lines" and not row.bare
        if len(row.cells) != 16 or (givens := small_puzzle(row, notation)) is None:
            return False
        if notation.line_size == 4 and not rows:
            return True
        near = [other for other in rows[-15:] if len(other.cells) == 16]
        return len(set(givens)) < len(givens) and are_small_puzzles([*near, row], notation)

    def _close(self, among_lines: bool = False) -> Iterator[Found]:
        self._drop_count()
        return self.stack.close(among_lines)

    def _drop_count(self) -> bool:
        """`1000` looks like a row of a 4×4 grid, but is a number unless such a row is beside it."""
        *above, width = [0, *(len(row.cells) for row in self.stack.rows[-2:])]
        if width not in (4, 6) or above[-1] == width or self._notation.line_size is not None:
            return False
        if above[-1] and (len(self.stack.rows) - 1) % above[-1]:  # it is within a grid
            return False
        if is_count := bool(NUMERAL.fullmatch(self.stack.rows[-1].text.strip(" \t,;"))):
            self.stack.rows.pop()
        return is_count
