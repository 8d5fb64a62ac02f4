"""The rows that wait, because a later line may still change how they are read."""

import io
import pickle
import re
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise
from typing import IO

from fastpuzzle.errors import PuzzleError
from fastpuzzle.sudoku.model import Batch
from fastpuzzle.sudoku.sizes import BOXES, SIZES
from fastpuzzle.sudoku.text.doubts import ROW_OR_GAP, look_shifted, refused
from fastpuzzle.sudoku.text.formats.cells import COUNT
from fastpuzzle.sudoku.text.notation import Found, Notation, Record
from fastpuzzle.sudoku.text.packing import packed
from fastpuzzle.sudoku.text.rows import (
    TEXT_GAP,
    Row,
    Rows,
    are_small_puzzles,
    grids,
    inner_gap,
    not_whole,
    runs,
    size_of,
)

MOST_ROWS = 301  # no size divides it, so a full stack is never whole by chance
FEW_ROWS = 4
FEWEST_GIVENS = 4  # of a 4×4 puzzle: a line with fewer may well start a 16×16 grid
IN_MEMORY = 96 << 20  # cells; more than a request to `serve` can fill


class Run:
    """Grids with nothing between them wait for the end of their run, which shows a lost row."""

    def __init__(self, name: str, notation: Notation, since: int) -> None:
        self._name, self._notation, self.since, self.doubt = name, notation, since, ""
        self.spaced: set[bool] = set()  # whether bare rows were gaps, in each part of it
        self._batches: list[Batch] = []
        self._file: IO[bytes] | None = None
        self._cells, self._stored = 0, 0

    def add(self, rows: Rows, *more: Batch) -> None:
        if rows and len(rows) > rows[0].width:
            self.spaced.add(any(b.line > a.line + 1 and not b.gap for a, b in pairwise(rows)))
            self.doubt = self.doubt or (ROW_OR_GAP if len(self.spaced) > 1 else "")
        found = [*(grids(rows, self._notation) if rows else ()), *more]
        for batch in filter(None, packed(found, self._name, self._notation.size)):
            self.doubt = self.doubt or look_shifted(batch.grids, any(row.bare for row in rows))
            self._cells += batch.grids.size
            keep = self._batches.append if self._cells <= IN_MEMORY else self._store
            keep(batch)

    def _store(self, batch: Batch) -> None:
        import tempfile

        try:
            self._file = self._file or tempfile.TemporaryFile()  # noqa: SIM115
            pickle.dump(batch, self._file)
        except OSError as error:
            cause = f"no temporary file for a long run of rows: {error.strerror}"
            raise PuzzleError(f"{batch.place(0)}: {cause}") from None
        self._stored += 1

    def release(self) -> Iterator[Batch]:
        with self._file or io.BytesIO() as file:
            file.seek(0)
            for batch in chain(self._batches, (pickle.load(file) for _ in range(self._stored))):
                yield refused(batch, self.doubt) if self.doubt else batch


class Stack:
    def __init__(self, name: str, notation: Notation) -> None:
        self.rows: Rows = []
        self.run: Run | None = None  # the grids above the rows, if their run is long
        self._name, self._notation = name, notation
        self._answered = 0  # the line from which this run's grids were given out at pauses

    def is_among_lines(self, rows: Rows) -> bool:
        """A few rows among puzzles on one line are such lines, cut short."""
        return self._notation.line_size is not None and len(rows) < FEW_ROWS

    def takes_for_a_rule(self, bare: Row) -> bool:
        """A bare line is a rule, unless it is as wide as the rows above it."""
        above = self.rows[-2:]
        return bool(above) and not above[-1].bare and all(r.width != bare.width for r in above)

    def takes_for_a_puzzle(self, row: Row) -> bool:
        """Whether 16 cells are surely a 4×4 puzzle: they follow one, or have a digit twice."""
        notation, rows = self._notation, self.rows
        if (givens := row.small_givens(notation)) is None:
            return False
        repeats = len(set(givens)) < len(givens) and are_small_puzzles([*rows[-15:], row], notation)
        return repeats or (notation.line_size == 4 and not rows)

    def ends_with_a_count(self) -> bool:
        """`1000` looks like a row of a 4×4 grid, but is a number unless such a row is beside it."""
        rows = self.rows
        if not rows or rows[-1].width not in (4, 6) or self._notation.line_size is not None:
            return False
        *above, last = rows
        is_in_a_grid = above and (above[-1].width == last.width or len(above) % above[-1].width)
        return not is_in_a_grid and bool(re.fullmatch(COUNT, last.text.strip(" \t,;")))

    def add(self, row: Row) -> Iterable[Found]:
        rows = self.rows
        if rows and rows[-1].width != row.width in SIZES and all(above.bare for above in rows):
            row.gap = TEXT_GAP  # they were rules
        elif not (row.gap and rows and self._is_framed(row.gap)):
            rows.append(row)
            return self._make_room() if len(rows) >= MOST_ROWS else ()
        found, self.rows = self.close(), [row]
        return found

    def close(self) -> Iterable[Found]:
        """Nothing that follows belongs to the rows so far."""
        rows, self.rows = self.rows, []
        return self._finish(runs(rows) or ([rows] if self.run else []))

    def pause(self) -> Iterator[Found]:
        """Give what is whole, since the writer may be waiting for its answer."""
        rows, notation = self.rows, self._notation
        if not rows:
            return
        if are_small_puzzles(rows, notation):
            whole = len(rows[-1].small_givens(notation) or b"") >= FEWEST_GIVENS
        else:
            whole = self._ends_whole() or (self.is_among_lines(rows) and rows[0].width not in SIZES)
        if whole:
            since = self.run.since if self.run else rows[0].line
            yield from self.close()
            self._answered = self._answered or since

    def sample(self) -> Record | None:
        """The grid that the last row ends, if more of its kind can be taken as they stand."""
        rows, size = self.rows, self.rows[-1].width
        is_alone = len(rows) == size and rows[0].gap > inner_gap(rows)
        goes_on = self.run and True not in self.run.spaced and runs(rows) == [rows]
        if (is_alone or goes_on) and self._ends_whole():
            return grids(rows[-size:], self._notation)[0]
        return None

    def extend(self, batch: Batch) -> Iterator[Found]:
        """Take grids that follow the sample and are like it."""
        if self.run:
            self.run.add(self.rows, batch)
            self.rows = []
        else:
            yield from chain(self.close(), [batch])

    def _is_framed(self, gap_below: int) -> bool:
        """Whether the last rows are a grid with wider gaps around it than within."""
        grid = self.rows[-self.rows[-1].width :]
        inner = inner_gap(grid)
        is_first = grid[0].gap > inner or len(grid) == len(self.rows)
        return len(grid) == grid[-1].width in BOXES and is_first and gap_below > inner

    def _ends_whole(self) -> bool:
        """Whether the last row seems to finish a grid, as far as can be told without the next."""
        *_, run = runs(self.rows) or [[]]
        if not run or len(run) % (size := size_of(run)):
            return False
        used = {cell for row in run if not row.bare for cell in row.cells}
        if used and any(row.bare and row.cells[0] not in used for row in run):
            return False  # bare rows in a sign of their own may be rules
        no_stray_gap = len({row.gap for at, row in enumerate(run) if at % BOXES[size][0]}) <= 1
        return no_stray_gap or run[0].gap > inner_gap(run)

    def _make_room(self) -> Iterator[Found]:
        """Of the last run, only two grids and a part stay as rows, to show how it goes on."""
        *done, last = runs(self.rows) or [[]]
        was_padding = not last or last[-1].line < self.rows[MOST_ROWS // 2].line  # of bare rows
        if was_padding or are_small_puzzles(last, self._notation):
            yield from self.close()
            return
        yield from self._finish(done)
        cut = max(len(last) // size_of(last) - 2, 0) * size_of(last)
        self.rows = [row for row in self.rows if row.line >= last[cut].line]
        if cut:
            self.run = self.run or Run(self._name, self._notation, last[0].line)
            self.run.add(last[:cut])

    def _finish(self, found: list[Rows]) -> Iterator[Found]:
        notation = self._notation
        for rows in found:
            run, self.run = self.run, None
            if not run and (self.is_among_lines(rows) or are_small_puzzles(rows, notation)):
                yield from (notation.on_a_line(row.as_puzzle(notation)) for row in rows)
                continue
            if self._answered and not run and rows[0].gap > inner_gap(rows):
                self._answered = 0
            notation.line_size, size = None, size_of(rows)
            if not run and not self._answered and 2 * len(rows) < 3 * size:
                yield from grids(rows, notation)
                continue
            run = run or Run(self._name, notation, rows[0].line)
            if len(rows) % size:
                run.doubt = not_whole(run.since, rows[-1].line, size)
            if len(rows) % size and self._answered:
                run.doubt = f"rows are missing or extra after line {self._answered},"
                run.doubt += " so the grids from there on may be misread"
            run.add(rows)
            yield from run.release()
