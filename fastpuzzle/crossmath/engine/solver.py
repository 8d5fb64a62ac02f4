"""Search packed puzzles one after another, a budget of steps at a time."""

from typing import Any, NamedTuple

from fastpuzzle._native.kernel import I64, Bytes, inlined, kernel
from fastpuzzle._native.records import Record, Records
from fastpuzzle.crossmath.engine.board import BOARD_PARTS, board_of, find_equations
from fastpuzzle.crossmath.engine.candidates import SEARCH_PARTS, State, search_in
from fastpuzzle.crossmath.engine.packing import (
    DEFAULT_HIGH,
    LARGEST_VALUE,
    MOST_ROOM,
    pack_solution,
)
from fastpuzzle.crossmath.engine.search import EXPERT, advance, level_so_far, start
from fastpuzzle.crossmath.engine.verdicts import NEEDS_ROOM, SOUND, UNFINISHED

PARTS = BOARD_PARTS + SEARCH_PARTS


class Goal(NamedTuple):
    limit: int  # of solutions
    rating: bool = False  # hold each kind of reasoning back until the simpler ones stall
    filling: bool = False  # write out the solution that reaches the limit


class Cursor(Record):
    puzzle: int
    start: int  # the bytes of that puzzle
    end: int
    searching: bool  # its search has begun, and `state` is that search's
    state: State


class Report(Record):
    verdict: int
    solutions: int
    level: int
    false_cell: int  # where a false equation starts
    false_down: bool
    by_default: bool  # with another range than the default one, the count might differ


class Job(NamedTuple):
    packed: Bytes
    goal: Goal
    steps: int  # in one call
    memory: I64
    cursor: Cursor
    reports: Records[Report]  # one for each puzzle to search
    out: Bytes


@kernel
def search_puzzles(job: Job) -> int:
    return work(job, None)


@inlined
def work(job: Job, odds: Any) -> int:
    """Go on from the cursor. Gives SOUND after the last puzzle, or UNFINISHED or NEEDS_ROOM.

    A search pauses after every `steps` of its own, whatever came before it. A solution takes the
    same place in `out` as its puzzle has in `packed`.
    """
    packed, goal, steps, memory, cursor, reports, out = job
    room, state, left = len(memory) // PARTS, cursor.state, steps
    search = search_in(state, memory[BOARD_PARTS * room :], room)
    while cursor.puzzle < len(reports) and left > 0:
        puzzle, report = packed[cursor.start :], reports[cursor.puzzle]
        board, verdict, before = board_of(puzzle, memory, room), UNFINISHED, state.steps
        heading = board.heading
        cursor.end = cursor.start + heading.size
        if 2 * max(heading.width * heading.height, heading.bank_size) > room:
            return NEEDS_ROOM
        if not cursor.searching:
            find_equations(board)
            verdict, before = start(board, search, goal.rating), 0
        if verdict == UNFINISHED:
            verdict = advance(board, search, odds, goal.limit, EXPERT, before + steps)
        left -= state.steps - before
        cursor.searching = verdict == UNFINISHED
        if verdict == UNFINISHED or (verdict == NEEDS_ROOM and room < MOST_ROOM):
            return verdict
        report.verdict, report.solutions = verdict, state.solutions
        report.level, clash = level_so_far(board, search), board.equations[state.clash]
        report.false_cell, report.false_down = clash.cell, clash.down
        report.by_default = heading.default_range & state.met_range & (state.solutions < goal.limit)
        if goal.filling and state.solutions == goal.limit:
            pack_solution(puzzle, search.values, out[cursor.start :])
        cursor.puzzle, cursor.start = cursor.puzzle + 1, cursor.end
    return SOUND if cursor.puzzle == len(reports) else UNFINISHED


@kernel
def widen_default_ranges(packed: Bytes, memory: I64) -> None:
    """Give each as many digits as the largest number that is given or follows from one equation."""
    room, at = len(memory) // PARTS, 0
    search = search_in(State(), memory[BOARD_PARTS * room :], room)
    while at < len(packed):
        board, high = board_of(packed[at:], memory, room), DEFAULT_HIGH
        if board.heading.default_range:
            board.heading.high = LARGEST_VALUE
            find_equations(board)
            start(board, search, False)
            for value in search.values[: board.heading.numbers]:
                while high < value:
                    high = min(10 * min(high, LARGEST_VALUE // 10) + 9, LARGEST_VALUE)
            board.heading.high = high
        at += board.heading.size
