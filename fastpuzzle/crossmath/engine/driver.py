"""The driver of the solver: it finds room, keeps time, and lets the search with odds take turns."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np

from fastpuzzle._run.deadline import Deadline
from fastpuzzle._run.memory import claim
from fastpuzzle._run.resuming import resume
from fastpuzzle.crossmath.engine import solver
from fastpuzzle.crossmath.engine.packing import MOST_ROOM, Heading
from fastpuzzle.crossmath.engine.reasoning import TRIALS
from fastpuzzle.crossmath.engine.solver import PARTS, Cursor, Goal, Report
from fastpuzzle.crossmath.engine.tables import MOST_RANKS
from fastpuzzle.crossmath.engine.verdicts import NEEDS_ROOM, OUT_OF_TIME, SOUND, UNFINISHED
from fastpuzzle.crossmath.engine.workspace import SMALL_ROOM, workspaces

STEPS_A_CALL = 1 << 20
STEPS_WITH_ODDS = 1 << 22  # which take about as long

# The search with odds joins in after so many calls, if the puzzle has a bank and these hold.
HEAD_START = 2
MOST_NUMBERS = 2_000
PLENTY = 100  # solutions: the plain search counts them faster

workspace = workspaces(PARTS, Cursor, Report)


def search_one(packed: bytes, goal: Goal, timeout: float | None) -> tuple[Report, bytearray]:
    """The report is good until this thread's next search."""
    space, out = workspace(), bytearray(len(packed) * goal.filling)
    reports = space.report_view[:1]
    verdict = solver.search_puzzles(
        packed, goal, STEPS_A_CALL, space.memory, space.cursor, reports, out
    )
    if verdict != SOUND:
        Race(packed, goal, space.memory, space.cursor, space.reports[:1], out).finish(timeout)
    return space.first_report, out


def search_many(
    packed: bytes, count: int, goal: Goal, timeout: float | None
) -> tuple[np.ndarray, bytearray]:
    """The reports, and the puzzles with those that were solved filled in."""
    space, reports, out = workspace(), Report.array(count), bytearray(packed * goal.filling)
    Race(packed, goal, space.memory, space.cursor, reports, out).finish(timeout)
    return reports, out


def each_solution(packed: bytes, timeout: float | None) -> Iterator[tuple[Report, bytearray]]:
    """What `search_one` gives for a limit of 1, then 2, and so on, until there are no more."""
    memory, reports = _memory(SMALL_ROOM), Report.array(1)
    race = Race(packed, Goal(1, filling=True), memory, Cursor(), reports, bytearray(packed))
    report, deadline = Report.at(reports, 0), Deadline(timeout)
    while True:
        race.finish(deadline)
        yield report, race.out
        if report.solutions < race.goal.limit:
            return
        deadline.check()
        race.ask_for_another()


class Runner(NamedTuple):
    kernel: Callable[..., int]
    steps: int
    memory: Any
    cursor: Cursor
    odds: tuple[Any, ...] = ()


class Race:
    """Searches some puzzles in turn. On one that takes long, a search with odds runs against it."""

    def __init__(
        self,
        packed: bytes,
        goal: Goal,
        memory: Any,
        cursor: Cursor,
        reports: np.ndarray,
        out: bytearray,
    ) -> None:
        self.packed, self.goal, self.reports, self.out = packed, goal, reports, out
        self.leader = Runner(solver.search_puzzles, STEPS_A_CALL, memory, cursor)
        self.rival: Runner | None = None
        self.calls = int(cursor.searching)  # on the puzzle at the cursor
        self.racing = True  # on that puzzle

    def finish(self, timeout: float | Deadline | None) -> None:
        resume(self._advance, timeout, self._give_up)

    def ask_for_another(self) -> None:
        """Let the search that found a lone puzzle's latest solution go on, now by itself."""
        self.goal, self.racing = self.goal._replace(limit=self.goal.limit + 1), False
        self.leader, self.rival = self.rival or self.leader, None
        cursor = self.leader.cursor
        cursor.puzzle, cursor.start, cursor.searching = 0, 0, True

    def _advance(self) -> list[int]:
        cursor, puzzle = self.leader.cursor, self.leader.cursor.puzzle
        if not self.calls:
            self.rival = None
        if self._rival_finishes():
            self._skip()
        else:
            verdict = self._run(self.leader, self.reports)
            if verdict == NEEDS_ROOM:
                room = min(4 * len(self.leader.memory) // PARTS, MOST_ROOM)
                self.leader = self.leader._replace(memory=_memory(room))
            if verdict != UNFINISHED or cursor.puzzle != puzzle:
                self.rival, self.calls = None, 0
            self.calls += cursor.searching
        return [cursor.puzzle] if cursor.puzzle < len(self.reports) else []

    def _run(self, runner: Runner, reports: np.ndarray) -> int:
        kernel, steps, memory, cursor, odds = runner
        return kernel(self.packed, self.goal, steps, memory, cursor, reports, self.out, *odds)

    def _rival_finishes(self) -> bool:
        """Give the search with odds a turn, if that can help."""
        cursor, state = self.leader.cursor, self.leader.cursor.state
        stuck = self.calls > HEAD_START and state.strength == TRIALS and state.solutions < PLENTY
        if not (self.racing and stuck and state.pool_size <= MOST_RANKS):
            return False
        heading = Heading.from_buffer_copy(self.packed, cursor.start)
        if heading.bank_size <= 0 or heading.numbers > MOST_NUMBERS:
            return False
        if self.rival is None:
            from fastpuzzle.crossmath.engine.stubborn import fresh_odds, search_with_odds

            memory = _memory(len(self.leader.memory) // PARTS + 64 * heading.bank_size)
            own, odds = Cursor(cursor.puzzle, cursor.start), fresh_odds(heading, state.pool_size)
            self.rival = Runner(search_with_odds, STEPS_WITH_ODDS, memory, own, (odds,))
        elif not self.rival.cursor.searching:  # it ran out of room
            return False
        return self._run(self.rival, self.reports[: cursor.puzzle + 1]) == SOUND

    def _give_up(self, puzzle: int) -> None:
        if self.leader.cursor.searching:
            self.reports["verdict"][puzzle] = OUT_OF_TIME
            self._skip()

    def _skip(self) -> None:
        cursor, self.calls = self.leader.cursor, 0
        cursor.puzzle, cursor.start, cursor.searching = cursor.puzzle + 1, cursor.end, False


def _memory(room: int) -> np.ndarray:
    claim(8 * PARTS * room)
    return np.empty(PARTS * room, np.int64)


def widen_default_ranges(packed: bytearray, room: int) -> None:
    solver.widen_default_ranges(packed, _memory(room))
