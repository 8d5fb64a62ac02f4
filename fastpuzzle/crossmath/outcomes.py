"""Drive the solver over a batch of puzzles, and put its verdicts into words."""

from array import array
from typing import Any, NamedTuple

from fastpuzzle._run.deadline import Deadline
from fastpuzzle.crossmath.engine import solver, verdicts
from fastpuzzle.crossmath.engine.board import LONGEST_EQUATION
from fastpuzzle.crossmath.engine.solver import AT, MOST_CELLS, MOST_ROOM, REPORT_SIZE, STANDING
from fastpuzzle.crossmath.text import Batch, rows_of
from fastpuzzle.crossmath.workspace import workspace
from fastpuzzle.errors import PuzzleError, excerpt

STEPS_A_CALL = 1 << 20

FLAWS = {
    verdicts.MALFORMED: "the equation through {cell} must be numbers with signs between, and one =",
    verdicts.TOO_LONG: f"the equation through {{cell}} has over {LONGEST_EQUATION} numbers",
    verdicts.STRAY_SIGN: "the sign in {cell} is in no equation",
    verdicts.STRAY_NUMBER: "the number in {cell} is in no equation; hints go on the bank: line",
    verdicts.NO_EQUATION: "the grid has no equation",
    verdicts.BAD_CELL: "{word} is no cell: write a whole number from 0 to 10^18, ?, a sign or a "
    "dot, with spaces between",
    verdicts.BAD_BANK: "the bank holds whole numbers from 0 to 10^18, not {word}",
    verdicts.BAD_RANGE: "a range is two whole numbers, the smaller first, as in range: 1..99",
    verdicts.SECOND_SETTING: "a second {word} line; puzzles need a blank line between them",
    verdicts.NO_GRID: "this line has no grid with it, because a blank line ends a puzzle",
    verdicts.TOO_MANY_CELLS: f"a grid or a bank holds at most {MOST_CELLS:,} cells",
    verdicts.NEEDS_ROOM: "too much to search: give more numbers, a bank or a narrower range",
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

    @property
    def judgement(self) -> str:
        """What `check` says, after a search for two solutions."""
        if self.verdict != verdicts.SOUND:
            return f"invalid: {self.text}"
        return ("unsolvable", "unique", "multiple")[self.solutions]

    def or_raise(self, place: str = "") -> "Outcome":
        if self.verdict in FLAWS:
            raise PuzzleError(place + self.text)
        if self.verdict == verdicts.OUT_OF_TIME:
            raise TimeoutError("out of time")
        return self


def outcomes(batch: Batch, task: int, limit: int, timeout: float | None) -> list[Outcome]:
    """What comes of a task for each puzzle of a batch in plain form. The time limit is for each."""
    text, space, deadline = batch.data, workspace(solver.PARTS), Deadline(timeout)
    cursor: Any = array("q", (0, batch.first_line, 0, 0, verdicts.SOUND))
    results: list[Outcome] = []
    rival = None
    while True:
        count = solver.work_through(
            text, task, limit, STEPS_A_CALL, space.memory, cursor, space.reports, space.out
        )
        reports, written = space.results(count, REPORT_SIZE)
        start = 0
        for verdict, solutions, level, line, place, end in reports:
            grid, start = written[start : end - 1] if end > start else "", end
            if verdict > verdicts.OUT_OF_TIME:
                grid, solutions = _reason(verdict, place, solutions, grid, text), 0
            results.append(Outcome(verdict, solutions, level, line, grid))
        if cursor[AT] == len(text):
            return results
        if count:
            deadline, rival = Deadline(timeout), None
        out_of_time = deadline.passed()
        if cursor[STANDING] == verdicts.NEEDS_ROOM:
            space, rival = workspace(solver.PARTS, min(4 * space.room, MOST_ROOM)), None
        elif cursor[STANDING] == verdicts.UNFINISHED:
            from fastpuzzle.crossmath.rivalry import Rival

            rival = rival or Rival(space, limit)
            if out_of_time or rival.finishes():
                cursor[STANDING] = verdicts.OUT_OF_TIME if out_of_time else verdicts.FINISHED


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
