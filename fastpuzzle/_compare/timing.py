"""One contender's run over some puzzles, and the clock that times it."""

import sys
import time
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np

from fastpuzzle._native.kernel import F64
from fastpuzzle._run.deadline import Deadline

if sys.platform == "win32":  # which counts CPU time too coarsely
    own_clock = whole_clock = time.perf_counter
else:
    import resource

    own_clock = time.thread_time

    def whole_clock() -> float:
        """For code that is not ours: the CPU time of all threads, and of the programs it ran."""
        children = resource.getrusage(resource.RUSAGE_CHILDREN)
        return time.process_time() + children.ru_utime + children.ru_stime


class Run(NamedTuple):
    """Each array has an entry for each puzzle."""

    seconds: F64  # NaN where it ran out of time, or did not get that far
    solved: np.ndarray  # it gave a solution, and that is right
    wrong: np.ndarray
    guesses: np.ndarray | None = None
    eliminations: Mapping[str, np.ndarray] = {}
    in_bulk: bool = False  # it was timed on all together, and `seconds` has equal shares
    remark: str = ""
    failure: str = ""  # why it broke off, if it did


def one_by_one(
    solve: Callable[[Any], Any],
    puzzles: Iterable[Any],
    count: int,
    cutoff: float | None,
    clock: Callable[[], float] = own_clock,
) -> tuple[F64, list[Any]]:
    """The time and the answer for each puzzle. `solve` may raise `TimeoutError` to skip one."""
    seconds, answers, end = np.full(count, np.nan), [None] * count, Deadline(cutoff)
    for place, puzzle in enumerate(puzzles):
        start = clock()
        try:
            answers[place] = solve(puzzle)
            seconds[place] = clock() - start
        except TimeoutError:
            pass
        if end.passed():
            break
    return seconds, answers
