"""Drive the kernel: give it memory, and run it a little at a time."""

import numpy as np

from fastpuzzle._native.kernel import I32, I64
from fastpuzzle.crossword.engine import search as kernels
from fastpuzzle.crossword.engine.board import (
    DEPTH,
    FOUND,
    LIMIT,
    REGISTERS,
    STACK_TOP,
    TRAIL_TOP,
    WORK,
    Search,
)
from fastpuzzle.crossword.problem import Problem
from fastpuzzle.errors import PuzzleError

SLICE = 10_000_000  # units of work between looks at the clock
LONGEST_LIST = 600
MOST_NAMED = 5
MOST_CANDIDATES = 250_000_000  # of all slots together; each is a bit in several bitsets
NO_ROWS = np.zeros(0, np.int32)


class Searcher:
    """One search at a time, in memory that later ones use again."""

    def __init__(self, problem: Problem, counting: bool = False) -> None:
        self.problem, self.finished = problem, False
        board, slots, lexicon = problem.board, problem.slots, problem.library.lexicon
        longest_list = len(problem.copies) or LONGEST_LIST
        limits = board[slots + LIMIT]
        if (candidates := int(limits.sum())) > MOST_CANDIDATES:
            have = f"the slots have {candidates:,} words of their lengths between them"
            raise PuzzleError(f"{have}; the limit is {MOST_CANDIDATES:,}")
        # A slot may get a new bitset and a new list on one level, and all start with a bitset.
        level_room = int((np.minimum(limits, longest_list) + limits // 16).sum()) + 8 * len(board)
        levels = len(problem.lanes) + 2
        self.state = Search(
            lexicon,
            problem.twins,
            problem.owners,
            problem.lanes,
            slots,
            problem.copies,
            problem.max_shared,
            longest_list,
            counting,
            level_room,
            board=np.empty_like(board),
            registers=np.zeros(REGISTERS, np.int64),
            queue=np.empty(len(slots) + 1, np.int32),
            holders=np.zeros_like(problem.copies),
            weights=np.zeros(len(board), np.float32),
            failures=np.zeros_like(board),
            troubled=np.zeros(len(board), np.uint8),
            favourites=np.zeros_like(board),
            choices=np.empty(levels * kernels.CHOICE, np.int64),
            promises=np.empty(levels * lexicon.alphabet, np.float32),
            stack=np.empty(4 * level_room, np.int32),
            trail=np.empty(16 * len(board), np.int64),
        )

    def begin(self, board: I64, seed: int = 0) -> None:
        """Start from the problem's board, or from one with fewer letters or words."""
        self.state.board[:], self.finished = board, False
        kernels.begin(self.state, seed)

    def favour(self, letters: I32) -> None:
        """Try a fill's letters first."""
        lanes, favourites = self.problem.lanes, self.state.favourites
        favourites[lanes] = favourites[self.problem.twins[lanes]] = 1 << letters.astype(np.int64)

    def run(self, wanted: int, rows: I32 = NO_ROWS, budget: int = SLICE) -> int:
        """Go on for a while, and return the number of new fills. They go in `rows`, if given."""
        outcome = kernels.run(self.state, budget, wanted, rows)
        self.finished = outcome == kernels.FINISHED
        if outcome == kernels.CRAMPED:
            self._make_room()
        return int(self.state.registers[FOUND])

    def _make_room(self) -> None:
        s = self.state
        self.state = s._replace(
            stack=_with_room(s.stack, s.registers[STACK_TOP], s.level_room),
            trail=_with_room(s.trail, s.registers[TRAIL_TOP], len(s.board)),
        )

    @property
    def work(self) -> int:
        """That of the last run."""
        return int(self.state.registers[WORK])

    def rows(self, count: int) -> I32:
        return np.empty((count, len(self.problem.lanes) + len(self.problem.slots)), np.int32)

    def branches(self) -> list[tuple[int, int]]:
        """The lane and letter of each try that the first level has left."""
        if not self.state.registers[DEPTH]:
            return []
        first = self.state.choices[kernels.CHOICE :]
        lane, letters = int(first[kernels.LANE]), int(first[kernels.UNTRIED])
        return [(lane, letter) for letter in range(64) if letters >> letter & 1]

    def trouble(self) -> tuple[str, ...]:
        """The slots that have most often been left with no word."""
        failures = self.state.failures[self.problem.slots]
        worst = np.argsort(-failures, kind="stable")[:MOST_NAMED]
        return tuple(self.problem.grid.slots[slot].name for slot in worst if failures[slot])

    def verdict(self) -> str:
        """For a search that has found nothing, or not everything."""
        where = (
            f"; the search kept failing at {', '.join(slots)}" if (slots := self.trouble()) else ""
        )
        return ("no fill" if self.finished else "out of time") + where


def _with_room(array: np.ndarray, used: int, room: int) -> np.ndarray:
    """What is not used is left untouched, and so takes no memory."""
    if used + room <= len(array):
        return array
    larger = np.empty(2 * len(array), array.dtype)
    larger[:used] = array[:used]
    return larger
