"""The driver of the search: it gives the kernel memory, and runs it a little at a time."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from fastpuzzle._native.kernel import I32, I64
from fastpuzzle._run.deadline import Deadline
from fastpuzzle._run.memory import claim
from fastpuzzle._run.resuming import resume
from fastpuzzle.crossword.engine import board, search
from fastpuzzle.crossword.engine.board import ADAPTIVE, COUNTING, NONE, WIDTH, English
from fastpuzzle.crossword.engine.index import STEP
from fastpuzzle.crossword.engine.layout import Outline, lay_out
from fastpuzzle.crossword.engine.lexicon import code_points
from fastpuzzle.crossword.engine.problem import Problem
from fastpuzzle.crossword.slots import ACROSS, OPEN
from fastpuzzle.errors import LARGEST, PuzzleError
from fastpuzzle.words.engine.meanings import Table
from fastpuzzle.words.stems import stem_table
from fastpuzzle.words.suitability import unsuitable_table

SLICE = 10_000_000  # units of work between looks at the clock
LONGEST_LIST = 600
FIRST_STACK = 1 << 20  # enough for most grids; it grows as needed
MOST_NAMED = 5
MOST_CANDIDATES = 250_000_000  # of all slots together; each is a bit in several bitsets
NO_ROWS, NO_FLOORS = np.zeros(0, np.int32), np.zeros(0, np.int64)
NO_ENGLISH = English(*[Table(b"", np.zeros(0, np.int64))] * 2)  # until some search needs it


class Filler:
    """One search at a time, in memory that later ones use again. `work` is that of them all."""

    def __init__(self, problem: Problem, deadline: Deadline, order: int = ADAPTIVE) -> None:
        self.problem, self.deadline, self.finished, self.work = problem, deadline, False, 0
        self.board = _board_for(problem, order)
        self.control = self.board.control
        self.blank = np.full(problem.area + len(problem.entries), NONE, np.int32)  # an empty row

    def begin(
        self, seed: int = 0, avoided: int = 0, start: I32 | None = None, floors: I64 = NO_FLOORS
    ) -> None:
        """`avoided` has the kinds of word to keep out. The words of a bank are never avoided."""
        self.control.avoided = 0 if self.problem.bank else avoided
        if self.control.avoided and self.board.english is NO_ENGLISH:
            self.board = self.board._replace(english=English(stem_table(), unsuitable_table()))
        self.finished = self.problem.shortage is not None
        search.begin(self.board, self.blank if start is None else start, floors, seed)

    def find(self, budget: int = LARGEST) -> I32 | None:
        """The row of the next fill, or `None` if the search ends or spends its budget first."""
        rows = self.find_many(1, budget)
        return rows[0] if len(rows) else None

    def find_many(self, most: int, budget: int = LARGEST) -> I32:
        rows = np.empty((most, len(self.blank)), np.int32)
        return rows[: self.count(most, budget, rows)]

    def count(self, most: int, budget: int, rows: I32 = NO_ROWS) -> int:
        """Search on until some fills are found, and return their number."""
        control, end = self.control, self.work + budget
        control.found = 0

        def advance() -> Sequence[int]:
            outcome = search.run(self.board, min(end - self.work, SLICE), most, rows)
            self.finished, self.work = outcome == search.FINISHED, self.work + control.work
            if outcome == search.CRAMPED:
                self.board = self.board._replace(
                    stack=_with_room(self.board.stack, control.stack_top, control.stack_room),
                    trail=_with_room(self.board.trail, control.trail_top, control.trail_room),
                )
            return () if self.finished or control.found or self.work >= end else (0,)

        try:
            if not self.finished:
                self.deadline.check()
                resume(advance, self.deadline)
        except TimeoutError:
            raise TimeoutError(self.verdict("out of time")) from None
        return control.found

    def ban(self, words: Sequence[int]) -> None:
        """Leave out these words, in place of those before, from the next `begin` on."""
        self.board = self.board._replace(banned=np.array(words, np.int32))

    def favour(self, row: I32) -> None:
        """Try a fill's letters first."""
        self.board.squares["favourite"] = row[self.board.squares["cell"]]

    def forget(self) -> None:
        """Drop what earlier searches have learnt."""
        self.board.slots["weight"], self.board.squares["favourite"] = 0, NONE

    def trouble(self) -> tuple[str, ...]:
        """The slots that have most often been left with no word."""
        failures = self.board.slots["failures"]
        worst = np.argsort(-failures, kind="stable")[:MOST_NAMED]
        return tuple(self.problem.grid.slots[slot].name for slot in worst if failures[slot])

    def verdict(self, outcome: str) -> str:
        slots = self.trouble()
        return f"{outcome}; the search kept failing at {', '.join(slots)}" if slots else outcome


def _board_for(problem: Problem, order: int) -> board.Board:
    grid, limits, copies = problem.grid, problem.limits, problem.copies()
    if (candidates := sum(limits)) > MOST_CANDIDATES:
        have = f"the slots have {candidates:,} words of their lengths between them"
        raise PuzzleError(f"{have}; the limit is {MOST_CANDIDATES:,}")
    entries, longest = "\n".join([*problem.entries, ""]), max(map(len, problem.entries))
    slots, squares = len(limits), len(entries) + WIDTH * len(limits)
    bitset = longest + max(limits) // 64 + 2 * STEP
    control = board.Control(
        order=order,
        area=problem.area,
        max_shared=problem.max_shared,
        longest_list=LONGEST_LIST,
        numbered=order != COUNTING or len(copies) > 0,
        stack_room=bitset + (longest // WIDTH + 2) * (LONGEST_LIST + WIDTH),
        trail_room=longest + slots + 2,
    )
    stack = candidates // 16 + min(1024 * squares, FIRST_STACK) + control.stack_room
    claim(8 * stack)
    empty = board.Board(
        control,
        problem.index.lexicon,
        NO_ENGLISH,
        code_points(entries),
        slots=np.zeros(slots, board.Slot.dtype),
        peers=np.empty(slots, np.int32),
        squares=np.zeros(squares, board.Square.dtype),
        cells=np.empty(problem.area, np.int32),
        first_masks=np.zeros(squares, np.int64),
        masks=np.empty(squares, np.int64),
        queue=np.empty(slots + 1, np.int32),
        choices=np.zeros(grid.cells.count(OPEN) + 2, board.Choice.dtype),
        stack=np.empty(stack, np.int64),
        trail=np.empty(4 * squares + control.trail_room, board.Change.dtype),
        banned=np.empty(0, np.int32),
        copies=np.array(copies, np.int32),
        holders=np.empty(len(copies), np.int32),
    )
    firsts = [slot.row * grid.width + slot.column for slot in grid.slots]
    steps = [1 if slot.direction == ACROSS else grid.width for slot in grid.slots]
    groups, is_open = [g.number for g in problem.groups], bytes([c == OPEN for c in grid.cells])
    by_slot = np.array([firsts, steps, groups, problem.kinds, limits], np.int32)
    outline = Outline(is_open, problem.index.sections, *by_slot)
    return empty._replace(cells=empty.cells[: lay_out(outline, empty)])


def _with_room(array: np.ndarray, used: int, room: int) -> Any:
    """What is not used is left untouched, and so takes no memory."""
    if used + room <= len(array):
        return array
    claim(3 * array.nbytes)
    if 2 * len(array) >= 1 << 31:  # a place on the stack has 32 bits
        raise MemoryError("the search has grown too large")
    larger = np.empty(2 * len(array), array.dtype)
    larger[:used].view(np.uint8)[:] = array[:used].view(np.uint8)
    return larger
