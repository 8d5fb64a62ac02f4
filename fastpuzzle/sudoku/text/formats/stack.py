"""The rows that wait, because a later line may still change how they are read."""

from collections.abc import Iterable, Iterator

from fastpuzzle.sudoku.batch import Batch
from fastpuzzle.sudoku.sizes import BOXES, SIZES
from fastpuzzle.sudoku.text.formats import line
from fastpuzzle.sudoku.text.formats.cells import WIDEST_ROW, Row
from fastpuzzle.sudoku.text.formats.rows import (
    Rows,
    are_small_puzzles,
    grids,
    inner_gap,
    is_whole,
    runs,
    size_of,
    small_puzzle,
)
from fastpuzzle.sudoku.text.formats.run import Run
from fastpuzzle.sudoku.text.notation import Found, Notation, Record

MOST_ROWS = 301  # no size divides it, so a full stack is never whole by chance
FEW_ROWS = 4  # fewer, among puzzles on one line, are such lines cut short
FEWEST_GIVENS = 4  # of a 4×4 puzzle: a line with fewer may well start a 16×16 grid


class Stack:
    def __init__(self, name: str, notation: Notation) -> None:
        self.rows: Rows = []
        self.run: Run | None = None  # the grids above the rows, if no gap has ended their run
        self._name, self._notation = name, notation
        self._spaced = False  # bare rows were gaps, which a pattern would take for rows

    def add(self, row: Row) -> Iterable[Found]:
        if row.gap and self.rows and self._is_framed(row.gap):
            return self.close(then=row)
        self.rows.append(row)
        return self._let_go() if len(self.rows) >= MOST_ROWS else ()

    def close(self, among_lines: bool = False, then: Row | None = None) -> Iterator[Found]:
        """Nothing that follows belongs to the rows so far."""
        for run in runs(self.rows):
            if among_lines and not self._goes_on(run):
                self._notation.line_size = self._notation.line_size or 0
            yield from self._take(run, last=True)
        yield from self._end_run()
        self.rows, self._spaced = [then] if then else [], False

    def pause(self) -> Iterator[Found]:
        """Give what is whole, since the writer may be waiting for its answer."""
        rows, notation = self.rows, self._notation
        if rows and are_small_puzzles(rows, notation):
            if len(small_puzzle(rows[-1], notation) or b"") >= FEWEST_GIVENS or notation.size == 4:
                yield from self.close()
        elif self._ends_whole():
            yield from self._let_go()
        elif notation.line_size is not None and len(rows) == 1 and len(rows[0].cells) not in SIZES:
            yield from self.close()
        if self.run and not self.rows:
            yield from self.run.release()

    def is_in_a_run(self) -> bool:
        return bool(self.run and self.run.waiting) or len(self.rows) > 2 * WIDEST_ROW

    def sample(self) -> Record | None:
        """The grid that the last row ends, if more of its kind can be taken as they stand."""
        size = len(self.rows[-1].cells)
        framed = len(self.rows) == size and self.rows[0].gap > inner_gap(self.rows)
        if (framed or self._goes_on(self.rows)) and not self._spaced and self._ends_whole():
            return grids(self.rows[-size:], self._notation)[0]
        return None

    def extend(self, batch: Batch) -> Iterator[Found]:
        """Take grids that follow the sample and are like it."""
        if self.run and (not self.rows or self._goes_on(self.rows)):
            yield from self._let_go()
            self.run.add(batch)
        else:
            yield from self.close()
            yield batch

    def _is_framed(self, gap_below: int) -> bool:
        """Whether the last rows are a grid with wider gaps around it than within."""
        size = len(self.rows[-1].cells)
        grid = self.rows[-size:]
        inner = inner_gap(grid)
        if len(grid) != size or size not in BOXES or gap_below <= inner:
            return False
        return grid[0].gap > inner or len(self.rows) == size

    def _ends_whole(self) -> bool:
        """Whether the last row seems to finish a grid, as far as can be told without the next."""
        *_, run = runs(self.rows) or [[]]
        if not run or not is_whole(run):
            return False
        used = {cell for row in run if not row.bare for cell in row.cells}
        if used and any(row.bare and row.cells[0] not in used for row in run):
            return False  # bare rows in a sign of their own may be rules
        height = BOXES[size_of(run)][0]
        no_stray_gap = len({row.gap for at, row in enumerate(run) if at % height}) <= 1
        return no_stray_gap or run[0].gap > inner_gap(run)

    def _goes_on(self, rows: Rows) -> bool:
        return self.run is not None and rows[0].gap <= self.run.gap

    def _let_go(self) -> Iterator[Found]:
        """Take all rows but those of an unfinished last grid."""
        *done, last = runs(self.rows) or [[]]
        whole = len(last) - len(last) % size_of(last) if last else 0
        self._spaced |= sum(map(len, done)) + len(last) < len(self.rows)
        for run in filter(None, [*done, last[:whole]]):
            yield from self._take(run, last=False)
        self.rows = last[whole:]

    def _take(self, rows: Rows, last: bool) -> Iterator[Found]:
        notation = self._notation
        if not self._goes_on(rows):
            yield from self._end_run()
        few = len(rows) < FEW_ROWS and notation.line_size is not None
        if few or are_small_puzzles(rows, notation):
            yield from self._end_run()
            yield from (notation.on_a_line(line.whole(row, notation)) for row in rows)
            return
        notation.line_size = None
        records = grids(rows, notation)
        if self.run is None and last and len(records) == 1:
            yield records[0]
            return
        self.run = self.run or Run(self._name, rows)
        self.run.add_rows(rows, records)

    def _end_run(self) -> Iterator[Found]:
        run, self.run = self.run, None
        return run.release() if run else iter(())
