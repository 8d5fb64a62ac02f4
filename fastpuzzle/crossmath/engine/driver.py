"""The driver of the solver: it finds room, keeps time, and lets the search with odds take turns."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from fastpuzzle._run.deadline import Deadline, stop_if_abandoned
from fastpuzzle._run.memory import claim
from fastpuzzle.crossmath.engine.packing import MOST_ROOM, Heading
from fastpuzzle.crossmath.engine.reasoning import TRIALS
from fastpuzzle.crossmath.engine.solver import PARTS, Cursor, Goal, Job, Report, search_puzzles
from fastpuzzle.crossmath.engine.tables import MOST_RANKS
from fastpuzzle.crossmath.engine.verdicts import NEEDS_ROOM, OUT_OF_TIME, SOUND
from fastpuzzle.crossmath.engine.workspace import SMALL_ROOM, workspaces

STEPS_A_CALL = 1 << 20
STEPS_WITH_ODDS = 1 << 22  # which take about as long

# The search with odds joins in after so many calls, if the puzzle has a bank and these hold.
HEAD_START = 3
MOST_NUMBERS = 2_000
PLENTY = 100  # solutions: the plain search counts them faster

_workspace = workspaces(PARTS, Cursor, Report)


def search_one(
    packed: bytes, goal: Goal, timeout: float | None, steps: int | None = None
) -> tuple[Report, bytearray]:
    """The report is good until this thread's next search. The clock is read after each `steps`."""
    space, out, steps = _workspace(), bytearray(len(packed) * goal.filling), steps or STEPS_A_CALL
    job: Any = packed, goal, steps, space.memory, space.cursor, space.report_view[:1], out
    if search_puzzles(job) != SOUND:  # a plain tuple is made sooner than a `Job`
        _race(Search(Job(*job)), Deadline(timeout))
    return space.first_report, out


def search_many(
    packed: bytes, count: int, goal: Goal, timeout: float | None
) -> tuple[np.ndarray, bytearray]:
    """The reports, and the puzzles with those that were solved filled in."""
    space, reports, out = _workspace(), Report.array(count), bytearray(packed * goal.filling)
    cursor = space.cursor
    job = Job(packed, goal, STEPS_A_CALL, space.memory, cursor, reports, out)
    while cursor.puzzle < count:
        stop_if_abandoned()
        if search_puzzles(job) == NEEDS_ROOM or cursor.searching:
            at = cursor.puzzle
            plain = Search(job._replace(reports=reports[: at + 1]))
            try:
                _race(plain, Deadline(timeout))
            except TimeoutError:
                reports["verdict"][at] = OUT_OF_TIME
            cursor.puzzle, cursor.start, cursor.searching = at + 1, cursor.end, False
            job = job._replace(memory=plain.job.memory)
    return reports, out


def each_solution(packed: bytes, timeout: float | None) -> Iterator[tuple[Report, bytearray]]:
    """What `search_one` gives for a limit of 1, then 2, and so on, until there are no more.

    The first report says whether the whole list rests on the default range.
    """
    goal, out, deadline = Goal(1, filling=True), bytearray(packed), Deadline(timeout)
    job = Job(packed, goal, STEPS_A_CALL, memory_for(SMALL_ROOM), Cursor(), Report.array(1), out)
    search, report = _race(Search(job), deadline), Report.at(job.reports, 0)
    report.by_default = search.heading.default_range and search.job.cursor.state.met_range
    yield report, out
    while report.solutions == goal.limit:
        goal, cursor = goal._replace(limit=goal.limit + 1), search.job.cursor
        search.job = search.job._replace(goal=goal)
        cursor.puzzle, cursor.start, cursor.searching = 0, 0, True
        deadline.check()
        while not search.finishes():
            deadline.check()
        yield report, out


class Search:
    """The search of one puzzle: that at a job's cursor, which must be the job's last.

    Given `ranks`, the number of different values that are left in the bank, it goes by the odds.
    """

    def __init__(self, job: Job, ranks: int = 0) -> None:
        self.job, self.ranks = job, ranks
        self.heading = Heading.from_buffer_copy(bytes(job.packed), job.cursor.start)

    def finishes(self) -> bool:
        """Take a turn. Out of room, it starts again with more."""
        if self.ranks:
            from fastpuzzle.crossmath.engine.stubborn import fresh_odds, search_with_odds

            if not self.job.cursor.searching:
                self._odds = fresh_odds(self.heading, self.ranks)
        verdict = search_with_odds(self.job, self._odds) if self.ranks else search_puzzles(self.job)
        if verdict == NEEDS_ROOM:
            room = min(4 * len(self.job.memory) // PARTS, MOST_ROOM)
            self.job = self.job._replace(memory=memory_for(room))
        return verdict == SOUND

    def is_stubborn(self) -> bool:
        """Whether the search with odds should join in."""
        cursor, state, heading = self.job.cursor, self.job.cursor.state, self.heading
        stuck = state.steps >= HEAD_START * STEPS_A_CALL and state.strength == TRIALS
        fits = heading.numbers <= MOST_NUMBERS and state.pool_size <= MOST_RANKS
        could_help = heading.bank_size > 0 and state.solutions < PLENTY
        return cursor.searching and stuck and fits and could_help

    def with_odds(self) -> "Search":
        job, room = self.job, len(self.job.memory) // PARTS + 64 * self.heading.bank_size
        goal = job.goal._replace(rating=False)  # a puzzle that gets here is known to be expert
        memory, cursor = memory_for(room), Cursor(job.cursor.puzzle, job.cursor.start)
        job = job._replace(goal=goal, steps=STEPS_WITH_ODDS, memory=memory, cursor=cursor)
        return Search(job, self.job.cursor.state.pool_size)


def _race(plain: Search, deadline: Deadline) -> Search:
    """Search to the end, and give the search that got there first."""
    rival: Search | None = None
    while not plain.finishes():
        deadline.check()
        if plain.is_stubborn():
            rival = rival or plain.with_odds()
            if rival.finishes():
                return rival
    return plain


def memory_for(room: int) -> np.ndarray:
    claim(8 * PARTS * room)
    return np.empty(PARTS * room, np.int64)
