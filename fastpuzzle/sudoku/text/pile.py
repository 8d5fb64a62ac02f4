"""The rows that are held back, because a later line may still change how they are read."""

from fastpuzzle.sudoku.batch import SIZES
from fastpuzzle.sudoku.text import stacking
from fastpuzzle.sudoku.text.lexing import NUMERAL
from fastpuzzle.sudoku.text.stacking import Rows

MOST_ROWS = 9001  # no size divides it, so a full pile is never whole by chance


class Pile:
    def __init__(self) -> None:
        self.rows: Rows = []
        self.loose_since = 0  # where the rows began that were let go before their run had ended
        self._loose_gap = 0  # the widest gap among them
        self._spaced = False  # bare rows among them were gaps, which a pattern would take for rows

    def take_all(self) -> list[Rows]:
        runs = stacking.runs(self.rows) if self.rows else []
        self.rows, self.loose_since, self._spaced = [], 0, False
        return runs

    def take_whole(self) -> list[Rows]:
        """All but the rows of a last grid that is unfinished."""
        *runs, last = stacking.runs(self.rows) or [[]]
        whole = len(last) - len(last) % stacking.size_of(last) if last else 0
        self._spaced |= sum(map(len, runs)) + len(last) < len(self.rows)
        if last:
            gap = stacking.inner_gap(last)
            start = next((row for row in reversed(self.rows) if row.gap > gap), None)
            if start or not self.goes_on():
                self.loose_since, self._loose_gap = (start or self.rows[0]).number, gap
        self.rows = last[whole:]
        return [*runs, last[:whole]] if whole else runs

    def goes_on(self) -> bool:
        """Whether the first row belongs to the run that has been let go."""
        return bool(self.loose_since and self.rows) and self.rows[0].gap <= self._loose_gap

    def is_framed(self, gap_below: int) -> bool:
        """Whether the last rows are a grid with wider gaps around it than within."""
        size = self.rows[-1].width
        grid = self.rows[-size:]
        inner = stacking.inner_gap(grid)
        if len(grid) != size or size not in SIZES or gap_below <= inner:
            return False
        return grid[0].gap > inner or len(self.rows) == size

    def ends_whole(self) -> bool:
        """Whether the last row seems to finish a grid, as far as can be told without the next."""
        *_, run = stacking.runs(self.rows) or [[]]
        if not run or not stacking.is_whole(run):
            return False
        if signs := {row.line.cells[0] for row in run if row.bare}:
            used = {cell for row in run if not row.bare for cell in row.line.cells}
            if used and not signs <= used:  # bare rows in a sign of their own may be rules
                return False
        return run[0].gap > stacking.inner_gap(run) or stacking.is_regular(run)

    def trusted_grid(self) -> Rows | None:
        """The last grid, if it starts after a clear gap or goes on a run that has been let go."""
        grid = self.rows[-self.rows[-1].width :]
        framed = len(self.rows) == len(grid) and grid[0].gap > stacking.inner_gap(grid)
        trusted = framed or (self.goes_on() and len(self.rows) % len(grid) == 0)
        square = len(grid) == grid[0].width
        return grid if trusted and square and not self._spaced and self.ends_whole() else None

    def is_a_count(self, next_width: int = 0) -> bool:
        """`1000` looks like a row of a 4×4 grid, but is a count unless more such rows follow."""
        if len(self.rows) != 1 or self.rows[0].width in (next_width, 9):
            return False
        return bool(NUMERAL.fullmatch(self.rows[0].text.strip(" \t,;")))
