"""The driver of the search: it gives the kernel memory, and runs it a little at a time."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from fastpuzzle._native.kernel import I32, I64
from fastpuzzle._run.deadline import Deadline
from fastpuzzle._run.memory import claim
from fastpuzzle._run.resuming import resume
from fastpuzzle.crossword.engine import search as kernels
from fastpuzzle.crossword.engine.board import (
    ADAPTIVE,
    COUNTING,
    NONE,
    WIDTH,
    Board,
    Change,
    Choice,
    Clash,
    Control,
    unwritten,
)
from fastpuzzle.crossword.engine.index import STEP
from fastpuzzle.crossword.engine.problem import Problem, Start
from fastpuzzle.errors import LARGEST, PuzzleError

SLICE = 10_000_000  # units of work between looks at the clock
LONGEST_LIST = 600
FIRST_STACK = 1 << 20  # enough for most grids; it grows as needed
MOST_NAMED = 5
MOST_CANDIDATES = 250_000_000  # of all slots together; each is a bit in several bitsets
NOTHING = np.zeros(0, np.int32)


class Filler:
    """One search at a time, in memory that later ones use again."""

    def __init__(self, problem: Problem, order: int = ADAPTIVE) -> None:
        self.problem, self.finished = problem, False
        self.work = 0  # of all its searches
        limits, squares = problem.start.limits, len(problem.squares)
        if (candidates := int(limits.sum(dtype=np.int64))) > MOST_CANDIDATES:
            have = f"the slots have {candidates:,} words of their lengths between them"
            raise PuzzleError(f"{have}; the limit is {MOST_CANDIDATES:,}")
        longest = max(map(len, problem.entries))
        bitset = longest + int(limits.max()) // 64 + 2 * STEP
        self.control = Control(
            order=order,
            max_shared=problem.max_shared,
            longest_list=LONGEST_LIST,
            numbered=order != COUNTING or len(problem.copies) > 0,
            stack_room=bitset + (longest // WIDTH + 2) * (LONGEST_LIST + WIDTH),
            trail_room=longest + len(limits) + 2,
        )
        stack = candidates // 16 + min(1024 * squares, FIRST_STACK) + self.control.stack_room
        claim(8 * stack)
        self.board = Board(
            self.control,
            problem.index.lexicon,
            _copy(problem.slots),
            problem.peers,
            _copy(problem.squares),
            problem.cells,
            masks=np.empty(squares, np.int64),
            queue=np.empty(len(limits) + 1, np.int32),
            choices=Choice.array(len(problem.cells) + 2),
            stack=np.empty(stack, np.int64),
            trail=unwritten(Change, 4 * squares + self.control.trail_room),
            banned=NOTHING,
            clashes=unwritten(Clash, 0),
            copies=problem.copies,
            holders=np.full_like(problem.copies, NONE),
        )

    def begin(self, start: Start, seed: int = 0) -> None:
        self.finished = False
        kernels.begin(self.board, *start, seed)

    def find(self, deadline: Deadline, budget: int = LARGEST, most: int = 1) -> I32:
        """The rows of the next fills. None, if the search ends or spends its budget first."""
        rows = np.empty((most, len(self.problem.cells) + len(self.problem.slots)), np.int32)
        return rows[: self.count(deadline, budget, most, rows)]

    def count(self, deadline: Deadline, budget: int, most: int, rows: I32 = NOTHING) -> int:
        """Search on until some fills are found, and return their number."""
        control, end = self.control, min(self.work + budget, LARGEST)

        def advance() -> Sequence[int]:
            outcome = kernels.run(self.board, min(end - self.work, SLICE), most, rows)
            self.finished, self.work = outcome == kernels.FINISHED, self.work + control.work
            if outcome == kernels.CRAMPED:
                self.board = self.board._replace(
                    stack=_with_room(self.board.stack, control.stack_top, control.stack_room),
                    trail=_with_room(self.board.trail, control.trail_top, control.trail_room),
                )
            return () if self.finished or control.found or self.work >= end else (0,)

        deadline.check()
        resume(advance, deadline)
        return control.found

    def favour(self, row: I32) -> None:
        """Try a fill's letters first."""
        self.board.squares["favourite"][self.problem.cells] = self.problem.letters(row)

    def forget(self) -> None:
        """Drop what earlier searches have learnt."""
        self.board.slots["weight"], self.board.squares["favourite"] = 0, NONE

    def ban(self, words: Sequence[int] | I32) -> None:
        """Leave out these words, in place of those before, from the next `begin` on."""
        self.board = self.board._replace(banned=np.array(words, np.int32))

    def forbid(self, clashes: Sequence[tuple[int, int]]) -> None:
        """Allow none of these pairs of words, in place of those before, from now on."""
        self.board = self.board._replace(clashes=unwritten(Clash, len(clashes)))
        self.board.clashes[:] = list(clashes)

    def levels(self) -> tuple[I64, I64, I64]:
        """For each level below the root: its square, its letter as a mask, and its untried ones."""
        choices = self.board.choices[1 : self.control.depth + 1]
        return choices["square"], self.board.masks[choices["square"]], choices["untried"]

    def trouble(self) -> tuple[str, ...]:
        """The slots that have most often been left with no word."""
        failures = self.board.slots["failures"]
        worst = np.argsort(-failures, kind="stable")[:MOST_NAMED]
        return tuple(self.problem.grid.slots[slot].name for slot in worst if failures[slot])

    def verdict(self, outcome: str) -> str:
        slots = self.trouble()
        return f"{outcome}; the search kept failing at {', '.join(slots)}" if slots else outcome


def _copy(records: np.ndarray) -> Any:
    """As bytes, since numpy would go field by field."""
    return records.view(np.uint8).copy().view(records.dtype)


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
