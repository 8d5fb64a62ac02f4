"""Drive the solver over a batch of puzzles, and put its verdicts into words."""

import threading
from array import array
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from fastpuzzle._native.deadline import Deadline
from fastpuzzle.crossmath.kernels import solver, verdicts
from fastpuzzle.crossmath.kernels.board import LONGEST_EQUATION
from fastpuzzle.crossmath.kernels.solver import AT, MOST_CELLS, REPORT_SIZE, STANDING
from fastpuzzle.crossmath.kernels.writing import CELL_BYTES
from fastpuzzle.crossmath.text import Batch, plain_form, rows_of
from fastpuzzle.errors import excerpt

SMALL_ROOM = 4_168  # not a power of two, so that the arrays fall in different sets of the cache
REPORTS_A_CALL = 256
SPARE_BYTES = 1 << 17

FLAWS = {
    verdicts.MALFORMED: "the equation through {cell} must be numbers with signs between, and one =",
    verdicts.TOO_LONG: f"the equation through {{cell}} has over {LONGEST_EQUATION} numbers",
    verdicts.STRAY_SIGN: "the sign in {cell} is in no equation",
    verdicts.NO_EQUATION: "the grid has no equation",
    verdicts.BAD_CELL: "{word} is no cell: write a whole number from 0 to 10^18, ?, a sign or a "
    "dot, with spaces between",
    verdicts.BAD_BANK: "the bank holds whole numbers from 0 to 10^18, not {word}",
    verdicts.BAD_RANGE: "a range is two whole numbers, the smaller first, as in range: 1..99",
    verdicts.SECOND_SETTING: "a second {word} line; puzzles need a blank line between them",
    verdicts.NO_GRID: "this line has no grid with it, because a blank line ends a puzzle",
    verdicts.TOO_MANY_CELLS: f"a grid or a bank holds at most {MOST_CELLS:,} cells",
    verdicts.NEEDS_ROOM: "too many blanks and values to search; give a bank or a narrower range",
    verdicts.OVERFLOW: "a step of an equation can pass 4×10^18, which is too big to work with",
}


class Outcome(NamedTuple):
    verdict: int
    solutions: int
    level: int
    line: int
    text: str  # the grid that was asked for; with a verdict other than SOUND, the reason

    @property
    def is_error(self) -> bool:
        return self.verdict in FLAWS


class Workspace:
    """The arrays of a kernel, for a grid of up to `room` / 2 cells."""

    def __init__(self, room: int, parts: int) -> None:
        self.room = room
        self.memory = np.empty(parts * room, np.int64)
        self.reports = memoryview(bytearray(8 * REPORTS_A_CALL * REPORT_SIZE)).cast("q")
        self.out = np.empty(CELL_BYTES * room + SPARE_BYTES, np.uint8).data


class _Kept(threading.local):
    """Each thread keeps a small workspace, which costs more to make than a puzzle does to solve."""

    def __init__(self) -> None:
        self.workspace = Workspace(SMALL_ROOM, solver.PARTS)


_kept = _Kept()


def outcomes(batch: Batch, task: int, limit: int, timeout: float | None) -> list[Outcome]:
    """What comes of a task for each puzzle. The time limit is for each one."""
    text, space = plain_form(batch), _kept.workspace
    cursor = array("q", (0, batch.first_line, 0, 0, verdicts.SOUND))
    results: list[Outcome] = []
    deadline = Deadline(timeout)
    while True:
        arrays = space.memory, cursor, space.reports, space.out
        count = solver.work_through(text, task, limit, *arrays)
        results += _reported(space, count, text)
        if cursor[AT] == len(text):
            return results
        if count:
            deadline = Deadline(timeout)
        if deadline.passed() and cursor[STANDING] == verdicts.UNFINISHED:
            cursor[STANDING] = verdicts.OUT_OF_TIME
        elif cursor[STANDING] == verdicts.NEEDS_ROOM:
            space = Workspace(min(8 * space.room, 2 * MOST_CELLS), solver.PARTS)


def _reported(space: Workspace, count: int, text: bytes) -> Iterator[Outcome]:
    numbers = space.reports[: count * REPORT_SIZE].tolist()
    written, start = str(space.out[: numbers[-1] if count else 0], "ascii"), 0
    for verdict, solutions, level, line, place, end in zip(*[iter(numbers)] * REPORT_SIZE):
        grid, start = written[start : end - 1] if end > start else "", end
        if verdict > verdicts.OUT_OF_TIME:
            grid, solutions = _reason(verdict, place, solutions, grid, text), 0
        yield Outcome(verdict, solutions, level, line, grid)


def _reason(verdict: int, place: int, width: int, puzzle: str, text: bytes) -> str:
    if verdict == verdicts.FALSE_EQUATION:
        return _false_equation(rows_of(puzzle), *divmod(place // 2, width), down=place % 2)
    if verdict == verdicts.WRONG_BANK:
        size = len(puzzle.partition("bank:")[2].partition("\n")[0].split())
        return f"the grid hides {puzzle.count('?')} of its numbers, but the bank has {size}"
    if verdict < verdicts.BAD_CELL:
        return FLAWS[verdict].format(cell=_cell(*divmod(place, max(width, 1))))
    word = [*text[place : place + 200].decode(errors="ignore").split(), ""][0]
    if word == "order:" and verdict == verdicts.BAD_CELL:
        return "the only order is order: left-to-right; leave it out for the usual precedence"
    return FLAWS[verdict].format(word=excerpt(word))


def _cell(row: int, column: int) -> str:
    return f"row {row + 1}, column {column + 1}"


def _false_equation(rows: list[list[str]], row: int, column: int, down: int) -> str:
    onward = [cells[column] for cells in rows[row:]] if down else rows[row][column:]
    equation = " ".join(onward).partition(" .")[0]
    return f"{equation} is false, {'down' if down else 'across'} from {_cell(row, column)}"
