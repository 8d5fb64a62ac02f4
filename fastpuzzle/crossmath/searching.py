"""Searching one puzzle, a list or a file, with the solver's reports put into words."""

import itertools
import warnings
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple, TypedDict

import numpy as np

from fastpuzzle._io.files import FilePath, Source
from fastpuzzle._run.deadline import seconds
from fastpuzzle._run.scheduling import map_chunks
from fastpuzzle.crossmath.engine import driver, verdicts
from fastpuzzle.crossmath.engine.packing import HIDDEN
from fastpuzzle.crossmath.engine.solver import Goal, Report
from fastpuzzle.crossmath.model import Puzzle, cut
from fastpuzzle.crossmath.text.chunks import CHUNK_BYTES, Chunk, chunks
from fastpuzzle.crossmath.text.reading import Batch, cell_name, read_chunk
from fastpuzzle.errors import LEVELS, PuzzleError, PuzzleWarning

if TYPE_CHECKING:
    from concurrent.futures import Executor

SOLVING, CHECKING, RATING = Goal(1, filling=True), Goal(2), Goal(2, rating=True)
VERDICTS = ("unsolvable", "unique", "multiple")  # by the count of solutions

ERRORS = {
    verdicts.NEEDS_ROOM: "too much to search: give more numbers, a bank or a narrower range",
    verdicts.OVERFLOW: "a step of an equation can pass 4×10^18, which is too big to work with",
}
CLASHES = (verdicts.FALSE_EQUATION, verdicts.WRONG_BANK)


class Effort(TypedDict, total=False):
    """The options of every function that takes many puzzles."""

    timeout: float | None  # for each puzzle
    jobs: int | None  # by default, every core
    executor: "Executor | None"


class Found(NamedTuple):
    """For a batch of puzzles. The dicts are by a puzzle's place in it, and hold the exceptions."""

    batch: Batch
    counts: np.ndarray  # of solutions, up to the limit
    ratings: np.ndarray  # places in `LEVELS`
    filled: bytes  # the batch's puzzles, with the solution in place of each that has one
    errors: dict[int, str]
    clashes: dict[int, str]  # why a puzzle is plainly unsolvable
    notes: dict[int, str]  # that the default range may have decided the answer
    timed_out: list[int]

    def puzzles(self) -> list[Puzzle]:
        return list(map(Puzzle.of, cut(self.batch.packed, self.batch.sizes)))

    def solutions(self, questions: list[Puzzle] | None = None) -> list[Puzzle | None]:
        found = zip(
            cut(self.filled, self.batch.sizes), questions or self.puzzles(), self.counts.tolist()
        )
        return [Puzzle.of(packed, question) if count else None for packed, question, count in found]

    def verdicts(self) -> list[str]:
        found = list(map(VERDICTS.__getitem__, np.minimum(self.counts, 2).tolist()))
        for index, clash in self.clashes.items():
            found[index] = f"invalid: {clash}"
        return found

    def levels(self, most: int = 1) -> list[str | None]:
        """Of the puzzles with 1 to `most` solutions."""
        found = zip(self.ratings.tolist(), self.counts.tolist())
        return [LEVELS[rating] if 0 < count <= most else None for rating, count in found]


def search(puzzle: Puzzle, goal: Goal, timeout: float | None) -> tuple[Report, bytearray]:
    """The report, and the solution if the goal asks for one. This raises and warns as it must."""
    if timeout is not None:
        seconds(timeout)
    report, filled = driver.search_one(puzzle.packed, goal, timeout)
    if report.verdict or report.by_default:
        heed(puzzle, report)
    return report, filled


def heed(puzzle: Puzzle, report: Report) -> None:
    if report.verdict in ERRORS:
        raise PuzzleError(ERRORS[report.verdict])
    if report.verdict == verdicts.OUT_OF_TIME:
        raise TimeoutError("out of time")
    if report.by_default:
        warnings.warn(range_note(puzzle), PuzzleWarning, stacklevel=4)


def search_many(
    puzzles: list[Puzzle], goal: Goal, timeout: float | None = None, **workers: Any
) -> Iterator[Found]:
    """It raises for the first puzzle that goes wrong, and warns of the first with a note."""
    seconds(timeout)
    first, warned = 1, False
    for found in map_chunks(partial(_search, goal, timeout), _batches(puzzles), **workers):
        for index, cause in found.errors.items():
            raise PuzzleError(f"puzzle {first + index}: {cause}")
        if found.timed_out:
            raise TimeoutError("out of time")
        for index, note in itertools.islice(found.notes.items(), not warned):
            warnings.warn(f"puzzle {first + index}: {note}", PuzzleWarning, stacklevel=3)
        first, warned = first + len(found.counts), warned or bool(found.notes)
        yield found


def search_stream(
    path: FilePath | Source, goal: Goal, timeout: float | None = None, **workers: Any
) -> Iterator[Found]:
    """Workers both read and search. What goes wrong with a puzzle stands in its results."""
    seconds(timeout)
    source, count = path if isinstance(path, Source) else Source.file(path), 0
    for found in map_chunks(partial(_search, goal, timeout), chunks(source), **workers):
        if len(found.counts):
            count += len(found.counts)
            yield found
    if not count:
        raise PuzzleError(f"{source.name}: no puzzle")


def _batches(puzzles: list[Puzzle]) -> Iterator[Batch]:
    some, size = [], 0
    for number, puzzle in enumerate(puzzles, 1):
        some.append(puzzle.packed)
        size += len(puzzle.packed)
        if size >= CHUNK_BYTES or number == len(puzzles):
            yield Batch(b"".join(some), list(map(len, some)), {})
            some, size = [], 0


def _search(goal: Goal, timeout: float | None, given: Batch | Chunk) -> Found:
    batch = read_chunk(given) if isinstance(given, Chunk) else given
    reports, filled = driver.search_many(batch.packed, len(batch.sizes), goal, timeout)
    counts = np.where(reports["verdict"] == verdicts.SOUND, reports["solutions"], 0)
    counts[list(batch.errors)] = 0
    found = Found(batch, counts, reports["level"], bytes(filled), dict(batch.errors), {}, {}, [])
    odd = np.flatnonzero(reports["verdict"] | reports["by_default"]).tolist()
    puzzles = found.puzzles() if odd else []
    for index in odd:
        report = Report.at(reports, index)
        if report.verdict in ERRORS:
            found.errors[index] = ERRORS[report.verdict]
        elif report.verdict in CLASHES:
            found.clashes[index] = clash(puzzles[index], report)
        elif report.verdict == verdicts.OUT_OF_TIME:
            found.timed_out.append(index)
        else:
            found.notes[index] = range_note(puzzles[index])
    return found


def clash(puzzle: Puzzle, report: Report) -> str:
    if report.verdict == verdicts.WRONG_BANK:
        hidden, banked = np.count_nonzero(puzzle.numbers == HIDDEN), puzzle.heading.bank_size
        return f"the grid hides {hidden} of its numbers, but the bank has {banked}"
    rows, cell, down = puzzle.rows, report.false_cell, report.false_down
    row, column = divmod(cell, len(rows[0]))
    onward = [cells[column] for cells in rows[row:]] if down else rows[row][column:]
    equation = " ".join(map(str, onward)).partition(" .")[0]
    return (
        f"{equation} is false, {'down' if down else 'across'} from {cell_name(cell, len(rows[0]))}"
    )


def range_note(puzzle: Puzzle) -> str:
    low, high = puzzle.heading.low, puzzle.heading.high
    return f"this answer is for numbers from {low} to {high:,}; a range: line would allow others"
