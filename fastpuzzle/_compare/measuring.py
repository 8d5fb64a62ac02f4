"""Run every contender on one set of puzzles, and work out the figures."""

import contextlib
import itertools
import sys
import time
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np

from fastpuzzle._compare.table import Comparison, Row
from fastpuzzle._native.kernel import F64
from fastpuzzle._run import progress
from fastpuzzle._run.deadline import Deadline, seconds
from fastpuzzle.errors import PuzzleError, flag, whole_number

MOST_PUZZLES = 100_000
MOST_REPEATS = 100
WARM_UP = 0.03  # seconds

if sys.platform == "win32":  # which counts CPU time too coarsely
    own_clock = whole_clock = time.perf_counter
else:
    import resource

    own_clock = time.thread_time

    def whole_clock() -> float:
        """For code that is not ours: the CPU time of all threads, and of the programs it ran."""
        children = resource.getrusage(resource.RUSAGE_CHILDREN)
        return time.process_time() + children.ru_utime + children.ru_stime


class Failure(Exception):
    """A contender gave a wrong answer or broke off, so its row gets no figures."""


class Turn(NamedTuple):
    """Which repeat a contender is to run, counted from 0, and its limits in seconds."""

    number: int
    puzzles: int
    cutoff: float  # for them all
    timeout: float  # for each

    def time_each(
        self,
        solve: Callable[[Any, float], Any],
        puzzles: Iterable[Any],
        clock: Callable[[], float] = own_clock,
    ) -> tuple[F64, list[Any]]:
        """The time and the answer for each puzzle. `solve` gets a time limit with it."""
        times, answers = np.full(self.puzzles, np.nan), [None] * self.puzzles
        end, left = Deadline(self.cutoff), self.cutoff
        for place, puzzle in enumerate(puzzles):
            with contextlib.suppress(TimeoutError):
                limit, start = min(self.timeout, left), clock()
                answers[place] = solve(puzzle, limit)
                times[place] = clock() - start
            if (left := end.remaining()) <= 0 or end.passed():
                break
        return times, answers


class Run(NamedTuple):
    """What a contender did in one turn. Each array has an entry for each puzzle."""

    seconds: F64  # NaN where it ran out of time, or did not get that far
    solved: np.ndarray
    guesses: np.ndarray | None = None
    eliminations: Mapping[str, float] = {}  # by strategy, for each puzzle that it finished
    in_bulk: bool = False  # it was timed on all together, and `seconds` has equal shares
    remark: str = ""


Contender = Callable[[Turn], Run]


def first_turn(count: int, cutoff: Any, timeout: Any) -> Turn:
    """From a user's limits, checked."""
    if not 0 < count <= MOST_PUZZLES:
        raise PuzzleError(f"a comparison takes from 1 to {MOST_PUZZLES:,} puzzles")
    cutoff = seconds(cutoff, "cutoff")
    return Turn(0, count, cutoff, min(cutoff, seconds(timeout)))


def measure(
    contenders: Mapping[str, Contender], first: Turn, repeat: int, shuffle: bool
) -> Comparison:
    """The contenders take turns, so that a change in the machine's speed falls on all of them."""
    repeat, shuffle = whole_number("repeat", repeat, most=MOST_REPEATS), flag("shuffle", shuffle)
    runs: dict[str, list[Run]] = {name: [] for name in contenders}
    rows, times = dict[str, Row](), dict[str, F64]()
    try:
        for number, name in itertools.product(range(repeat), contenders):
            progress.report(f"{name}, run {number + 1} of {repeat}")
            if not number:
                with contextlib.suppress(Failure):
                    contenders[name](first._replace(cutoff=min(first.cutoff, WARM_UP)))
            try:
                if name in runs:
                    runs[name].append(contenders[name](first._replace(number=number)))
            except Failure as failure:
                rows[name] = Row(name, 0, False, problem=str(failure))
                del runs[name]
    finally:
        progress.report("")
    # Repeats differ only by noise, so their median counts. Shuffled copies all count alike.
    for name, own in runs.items():
        times[name] = (np.mean if shuffle else np.median)([run.seconds for run in own], axis=0)
    finished = [~np.isnan(each) for each in times.values()]
    shared = np.all([done for done in finished if done.any()] or [np.zeros(first.puzzles)], axis=0)
    rows |= {name: _row(name, own, times[name], shared) for name, own in runs.items()}
    each = {name: times[name] for name, own in runs.items() if not own[0].in_bulk}
    ordered = [rows[name] for name in contenders]
    return Comparison(ordered, each, first.puzzles, int(shared.sum()), repeat, shuffle)


def _row(name: str, runs: list[Run], times: F64, shared: np.ndarray) -> Row:
    """`shared` picks the puzzles that were finished by every row that finished any."""
    done, last = ~np.isnan(times), runs[-1]
    if not done.any():
        return Row(name, 0, True)

    def mean(arrays: Iterable[Any]) -> float:
        return float(np.mean([array[done] for array in arrays]))

    figures: dict[str, Any] = {"mean_seconds": mean([times]), "remark": last.remark}
    if not last.in_bulk:
        figures["median_seconds"] = float(np.median(times[done]))
        figures["worst_seconds"] = float(times[done].max())
    if shared.any() and (not last.in_bulk or (shared == done).all()):
        figures["shared_mean_seconds"] = float(times[shared].mean())
    if last.guesses is not None:
        figures["no_guess"] = mean(run.solved & (run.guesses == 0) for run in runs)
        figures["guesses"] = mean(run.guesses for run in runs)
    if runs[1:] and any(means := [mean([run.seconds]) for run in runs]):
        figures["spread"] = float(np.std(means, ddof=1) / np.mean(means))
    removed = {s: sum(run.eliminations[s] for run in runs) / len(runs) for s in last.eliminations}
    return Row(name, int(done.sum()), not done.all(), eliminations=removed, **figures)
