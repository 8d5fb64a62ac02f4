"""Searching one puzzle, a list or a file, with the solver's reports put into words."""

import contextlib
import warnings
from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from fastpuzzle._io.files import FilePath, Source
from fastpuzzle._run.deadline import seconds
from fastpuzzle._run.scheduling import map_chunks
from fastpuzzle.crossmath.engine import driver, verdicts
from fastpuzzle.crossmath.engine.packing import HIDDEN
from fastpuzzle.crossmath.engine.solver import Goal, Report
from fastpuzzle.crossmath.model import Puzzle, Puzzles, as_list, cut
from fastpuzzle.crossmath.text.chunks import CHUNK_BYTES, Chunk, chunks
from fastpuzzle.crossmath.text.reading import Batch, cell_name, read_chunk
from fastpuzzle.errors import LARGEST, LEVELS, PuzzleError, PuzzleWarning, one_of, settle_limit

GOALS = {
    "solve": Goal(1, filling=True),
    "count": Goal(LARGEST),
    "check": Goal(2),
    "rate": Goal(2, rating=True),
}
BRIEF_STEPS = 1 << 14
VERDICTS = ("unsolvable", "unique", "multiple")  # by the count of solutions
ERRORS = {
    verdicts.NEEDS_ROOM: "too much to search: give more numbers, a bank or a narrower range",
    verdicts.OVERFLOW: "a step of an equation can pass 4×10^18, which is too big to work with",
}

# What there is to say beside a result, or in place of one. A string is a clash: the reason why a
# puzzle is plainly unsolvable. A warning says that the default range may have decided the answer.
Remark = str | PuzzleWarning | PuzzleError | TimeoutError


class Found(NamedTuple):
    """The results for a batch of puzzles."""

    batch: Batch
    counts: np.ndarray  # of solutions, up to the limit
    ratings: np.ndarray  # places in `LEVELS`
    filled: bytes  # the batch's puzzles, with the solution in place of each that has one
    remarks: dict[int, Remark]  # by a puzzle's place in the batch
    goal: Goal

    def puzzles(self) -> list[Puzzle]:
        return list(map(Puzzle.of, cut(self.batch.packed, self.batch.sizes)))

    def solutions(self) -> list[Puzzle | None]:
        _only_for("solve", self.goal.filling)
        found = zip(cut(self.filled, self.batch.sizes), self.puzzles(), self.counts.tolist())
        return [Puzzle.of(packed, question) if count else None for packed, question, count in found]

    def verdicts(self) -> list[str]:
        _only_for("check", self.goal.limit > 1)
        found = list(map(VERDICTS.__getitem__, np.minimum(self.counts, 2).tolist()))
        for index, remark in self.remarks.items():
            if isinstance(remark, str):
                found[index] = f"invalid: {remark}"
            elif not isinstance(remark, Warning):
                found[index] = "timeout" if isinstance(remark, TimeoutError) else "error"
        return found

    def levels(self, most: int = 1) -> list[str | None]:
        """Of the puzzles with 1 to `most` solutions."""
        _only_for("rate", self.goal.rating)
        found = zip(self.ratings.tolist(), self.counts.tolist())
        return [LEVELS[rating] if 0 < count <= most else None for rating, count in found]


def _only_for(verb: str, is_known: bool) -> None:
    if not is_known:
        raise PuzzleError(f"this batch was not searched for that; give stream the verb {verb!r}")


def search(puzzle: Puzzle, goal: Goal, timeout: float | None) -> tuple[Report, bytearray]:
    """The report, and the solution if the goal asks for one. This raises and warns as it must."""
    if timeout is not None:
        seconds(timeout)
    report, filled = driver.search_one(puzzle.packed, goal, timeout)
    if report.verdict or report.by_default:
        heed(remark_on(puzzle, report))
    return report, filled


def glance(text: str, verb: str) -> Puzzle | None:
    """The solution with its level, if the verb finds just one at once, and nothing to remark on."""
    with contextlib.suppress(PuzzleError, TimeoutError):
        report, filled = driver.search_one(Puzzle(text).packed, GOALS[verb], 1e-9, BRIEF_STEPS)
        if report.solutions == 1 and not (report.verdict or report.by_default):
            return Puzzle.of(bytes(filled), level=LEVELS[report.level])
    return None


def search_all(
    puzzle: Puzzle, timeout: float | None
) -> Iterator[tuple[Puzzle | None, Remark | None]]:
    """Each solution and then `None`, with any remark. A note on the range comes with the first."""
    for number, (report, filled) in enumerate(driver.each_solution(puzzle.packed, timeout), 1):
        solution = Puzzle.of(bytes(filled), puzzle) if report.solutions == number else None
        has_remark = report.verdict or (report.by_default and number == 1)
        yield solution, remark_on(puzzle, report) if has_remark else None


def search_many(
    puzzles: Puzzles, goal: Goal, timeout: float | None = None, **workers: Any
) -> Iterator[Found]:
    """It raises for the first puzzle that goes wrong, and warns of the first with a note."""
    first, warned, work = 1, False, partial(_search, goal, seconds(timeout))
    for found in map_chunks(work, _batches(as_list(puzzles)), **workers):
        for index, remark in found.remarks.items():
            if not (warned and isinstance(remark, Warning)):
                heed(remark, f"puzzle {first + index}: ")
                warned |= isinstance(remark, Warning)
        first += len(found.counts)
        yield found


def stream(
    path: FilePath | Source,
    verb: str = "solve",
    *,
    limit: int | None = None,
    timeout: float | None = None,
    **workers: Any,
) -> Iterator[Found]:
    """Solve, count, check or rate a file of any size, a batch at a time. `limit` is for a count.

    Workers both read and search. What goes wrong with a puzzle stands in its batch's `remarks`.
    """
    goal = Goal(settle_limit(limit)) if verb == "count" else GOALS[one_of("verb", verb, GOALS)]
    source, puzzles = Source.file(path), 0
    for found in map_chunks(partial(_search, goal, seconds(timeout)), chunks(source), **workers):
        if len(found.counts):
            puzzles += len(found.counts)
            yield found
    if not puzzles:
        raise PuzzleError(f"{source.name}: no puzzle")


def _batches(puzzles: list[Puzzle]) -> Iterator[Batch]:
    some, size = [], 0
    for number, puzzle in enumerate(puzzles, 1):
        some.append(puzzle.packed)
        size += len(puzzle.packed)
        if size >= CHUNK_BYTES or number == len(puzzles):
            yield Batch(b"".join(some), list(map(len, some)), {})
            some, size = [], 0


def _search(goal: Goal, timeout: float, given: Batch | Chunk) -> Found:
    batch = read_chunk(given) if isinstance(given, Chunk) else given
    reports, filled = driver.search_many(batch.packed, len(batch.sizes), goal, timeout)
    found = Found(batch, reports["solutions"], reports["level"], bytes(filled), {}, goal)
    odd = {*(reports["verdict"] | reports["by_default"]).nonzero()[0].tolist(), *batch.errors}
    puzzles = found.puzzles() if odd else []
    for at in sorted(odd):
        unread, report = batch.errors.get(at), Report.at(reports, at)
        found.remarks[at] = PuzzleError(unread) if unread else remark_on(puzzles[at], report)
        found.counts[at] *= not (unread or report.verdict)
    return found


def heed(remark: Remark | None, place: str = "") -> None:
    if isinstance(remark, Warning):
        warnings.warn(f"{place}{remark}", PuzzleWarning, stacklevel=4)
    elif isinstance(remark, Exception):
        raise type(remark)(f"{place}{remark}")


def remark_on(puzzle: Puzzle, report: Report) -> Remark:
    """For a report that has a verdict, or that rests on the default range."""
    if report.verdict in ERRORS:
        return PuzzleError(ERRORS[report.verdict])
    if report.verdict == verdicts.OUT_OF_TIME:
        return TimeoutError("out of time")
    if report.verdict == verdicts.WRONG_BANK:
        hidden, banked = np.count_nonzero(puzzle.numbers == HIDDEN), puzzle.heading.bank_size
        return f"the grid hides {hidden} of its numbers, but the bank has {banked}"
    if report.verdict != verdicts.FALSE_EQUATION:
        return range_note(puzzle)
    rows, cell, down = puzzle.rows, report.false_cell, report.false_down
    row, column = divmod(cell, len(rows[0]))
    onward = [cells[column] for cells in rows[row:]] if down else rows[row][column:]
    equation, way = " ".join(map(str, onward)).partition(" .")[0], "down" if down else "across"
    return f"{equation} is false, {way} from {cell_name(cell, len(rows[0]))}"


def range_note(puzzle: Puzzle) -> PuzzleWarning:
    bounds = f"from {puzzle.heading.low} to {puzzle.heading.high:,}"
    return PuzzleWarning(f"this answer is for numbers {bounds}; a range: line would allow others")
