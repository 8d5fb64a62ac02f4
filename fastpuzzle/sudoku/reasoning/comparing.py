"""Compare pipelines of strategies on a set of puzzles, on one thread."""

import csv
import io
import sys
import time
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np

from fastpuzzle._io.files import FilePath
from fastpuzzle._run.deadline import Deadline, seconds
from fastpuzzle.errors import PuzzleError, excerpt
from fastpuzzle.sudoku.batch import Batch
from fastpuzzle.sudoku.engine.strategies.pipeline import GRID, SOLVED
from fastpuzzle.sudoku.grids import as_batch
from fastpuzzle.sudoku.reasoning.catalog import LADDER, Chosen, Ladder, ladder_of
from fastpuzzle.sudoku.reasoning.deducing import count_solutions, refuse_unsound
from fastpuzzle.sudoku.reasoning.engine import Engine
from fastpuzzle.sudoku.searching import Search, search_chunk
from fastpuzzle.sudoku.shape import Shape, settle_shape

CUTOFF = 5.0
# CPU time keeps other programs out of the worst time, but Windows counts it too coarsely.
CLOCK = time.perf_counter if sys.platform == "win32" else time.thread_time
MOST_PUZZLES = 100_000


def _up_to(*families: str) -> list[str]:
    return [s.name for s in LADDER if s.family in ("singles", *families)]


PIPELINES: dict[str, Chosen] = {
    "backtracking": "backtracking",
    "apply values": "apply-values",
    "+ naked singles": "naked-single",
    "+ hidden singles": "singles",
    "+ intersections": _up_to("intersections"),
    "+ subsets, fish": _up_to("intersections", "subsets", "fish"),
    "all strategies": "all",
}


class Row(NamedTuple):
    """The figures are over the `puzzles` that were finished, and None where there are none."""

    pipeline: str
    puzzles: int
    cut_off: bool
    no_guess: float | None = None  # the share solved without a guess
    guesses: float | None = None  # for each puzzle, as are the eliminations
    mean_seconds: float | None = None
    median_seconds: float | None = None
    worst_seconds: float | None = None
    eliminations: dict[str, float] = {}  # noqa: RUF012

    @property
    def seconds(self) -> tuple[float | None, ...]:
        return self.mean_seconds, self.median_seconds, self.worst_seconds


class Comparison:
    def __init__(self, rows: list[Row], puzzles: int) -> None:
        self.rows, self.puzzles = rows, puzzles
        self._strategies = [*dict.fromkeys(name for row in rows[::-1] for name in row.eliminations)]

    def __repr__(self) -> str:
        table = [["pipeline", "no guess", "guesses", "mean µs", "median µs", "worst µs", ""]]
        for number, row in enumerate(self.rows, 1):
            times = [_figure(time and time * 1e6) for time in row.seconds]
            share = "-" if row.no_guess is None else f"{row.no_guess:.1%}"
            remark = f"cut off after {row.puzzles:,} of {self.puzzles:,}" if row.cut_off else ""
            table.append([f"{number} {row.pipeline}", share, _figure(row.guesses), *times, remark])
        rows = {str(n): row.eliminations for n, row in enumerate(self.rows, 1) if row.eliminations}
        credits = [["eliminations a puzzle", *rows]]
        for name in self._strategies:
            if any(row.get(name) for row in rows.values()):
                credits.append([name, *(_figure(row.get(name)) for row in rows.values())])
        return _aligned(table) + (f"\n\n{_aligned(credits)}" if credits[1:] else "")

    def csv(self) -> str:
        """One line for each pipeline, with a column for each strategy's eliminations."""
        text = io.StringIO()
        writer = csv.writer(text, lineterminator="\n")
        writer.writerow([*Row._fields[:-1], *self._strategies])
        writer.writerows(
            [*row[:-1], *map(row.eliminations.get, self._strategies)] for row in self.rows
        )
        return text.getvalue()

    def plot(self, path: FilePath) -> None:
        """Write a chart as .png, .svg or .pdf. This needs matplotlib."""
        from fastpuzzle.sudoku.reasoning.plotting import plotter

        plotter(path)(self)


def strategies(
    puzzles: Any,
    pipelines: Mapping[str, Chosen] | Iterable[Chosen] | None = None,
    *,
    shape: Shape | None = None,
    cutoff: float | None = CUTOFF,
    timeout: float | None = None,
) -> Comparison:
    """Solve the puzzles with each pipeline, which backtracks where its strategies stall.

    A pipeline is cut off after `cutoff` seconds in all, or `timeout` seconds on one puzzle.
    """
    batch, ladders = as_batch(puzzles), _ladders(PIPELINES if pipelines is None else pipelines)
    if not 0 < len(batch.grids) <= MOST_PUZZLES:
        raise PuzzleError(f"a comparison takes from 1 to {MOST_PUZZLES:,} puzzles")
    if cutoff is not None and not (type(cutoff) in (int, float) and cutoff > 0):
        raise PuzzleError(f"cutoff must be a number of seconds above 0, not {excerpt(cutoff)}")
    trial = _Trial(batch, settle_shape(shape, batch.size), cutoff, timeout)
    rows = [trial.of_ladder(name, ladder) for name, ladder in ladders.items()]
    return Comparison(rows + ([*trial.of_solver()] if pipelines is None else []), len(batch.grids))


def _ladders(pipelines: Any) -> dict[str, Ladder]:
    if isinstance(pipelines, Mapping):
        return {str(name): ladder_of(chosen) for name, chosen in pipelines.items()}
    if isinstance(pipelines, str) or not np.iterable(pipelines):
        pipelines = [pipelines]
    ladders = [(chosen, ladder_of(chosen)) for chosen in pipelines]
    return {
        chosen
        if isinstance(chosen, str)
        else ",".join(s.name for s in ladder[1:] or ladder): ladder
        for chosen, ladder in ladders
    }


class _Trial:
    """Each puzzle is timed in a call of its own."""

    def __init__(
        self, batch: Batch, shape: Shape, cutoff: float | None, timeout: float | None
    ) -> None:
        self.batch, self.shape, self.cutoff = batch, shape, cutoff
        self.limit = min(seconds(cutoff), seconds(timeout))
        self.counts: list[int] = []

    def count(self, grid: int) -> int:
        """The number of solutions, found only once a pipeline gets this far."""
        if grid == len(self.counts):
            part = self.batch.part(range(grid, grid + (1024 if self.shape.classic else 1)))
            self.counts += count_solutions(part, self.shape, self.limit).tolist()
        return self.counts[grid]

    def of_ladder(self, name: str, ladder: Ladder) -> Row:
        engine, masks = Engine(self.shape, ladder, guesses=True), self.batch.masks()
        engine.warm_up(masks[0])
        job, removed = engine.job(masks, np.zeros(len(masks))), engine.removed.copy()
        times, end = [], Deadline(self.cutoff)
        for grid in range(len(masks)):
            job.unique[grid] = self.count(grid) == 1
            until = job._replace(masks=job.masks[: grid + 1])
            deadline, start = Deadline(self.limit), CLOCK()
            engine.work(until)
            while job.at[GRID] == grid and not (deadline.passed() or end.passed()):
                engine.work(until)
            if job.at[GRID] == grid:
                break
            times.append(CLOCK() - start)
            removed[:] = engine.removed
            if end.passed():
                break
        if not times:
            return Row(name, 0, True)
        outcomes, _, guesses = job.results[: len(times)].T
        solvable = np.array(self.counts[: len(times)]) > 0
        refuse_unsound(ladder, (solvable & (outcomes != SOLVED)).any())
        return self._row(name, times)._replace(
            no_guess=float(np.mean(solvable & (guesses == 0))),
            guesses=float(guesses.mean()),
            eliminations={s.name: n / len(times) for s, n in zip(ladder, removed.tolist())},
        )

    def of_solver(self) -> Iterator[Row]:
        """What `solve` uses. The lane solver is built for many puzzles at a time."""
        search, batch = Search(1, self.limit), self.batch.under(self.shape)
        times, end = [], Deadline(self.cutoff)
        for grid in range(len(batch.grids)):
            one, start = batch.part(range(grid, grid + 1)), CLOCK()
            found = search_chunk(search, one)
            took = CLOCK() - start
            if end.passed() or found.timed_out[0]:
                break
            times.append(took)
        yield self._row("lane solver" if self.shape.classic else "learning search", times)
        if self.shape.classic and times:
            some, start = batch.part(range(len(times))), CLOCK()
            search_chunk(search, some)
            mean = (CLOCK() - start) / len(times)
            yield Row("lane solver, in bulk", *self._row("", times)[1:3], mean_seconds=mean)

    def _row(self, name: str, times: list[float]) -> Row:
        figures = [float(f(times)) for f in (np.mean, np.median, np.max)] if times else []
        return Row(name, len(times), len(times) < len(self.batch.grids), None, None, *figures)  # type: ignore[arg-type]


def _figure(number: float | None) -> str:
    if number is None:
        return "-"
    return f"{number:,.{0 if number >= 100 or not number else 1 if number >= 1 else 3}f}"


def _aligned(table: list[list[str]]) -> str:
    first, *widths = (max(map(len, column)) for column in zip(*table))
    lines = ([name.ljust(first), *map(str.rjust, cells, widths)] for name, *cells in table)
    return "\n".join("  ".join(line).rstrip() for line in lines)
