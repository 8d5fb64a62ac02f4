"""Run every contender on one set of puzzles, and work out the figures."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from fastpuzzle._compare.table import Row
from fastpuzzle._compare.timing import Run
from fastpuzzle._native.kernel import F64, I64
from fastpuzzle._run import progress
from fastpuzzle._run.deadline import Deadline
from fastpuzzle.errors import PuzzleError, excerpt, whole_number

MOST_PUZZLES = 100_000
MOST_REPEATS = 100

# It warms up, and then runs one repeat, counted from 0, on the puzzles in some places of the set.
Contender = Callable[[int, I64], Run]


def check_settings(count: int, repeat: Any, cutoff: Any) -> None:
    if not 0 < count <= MOST_PUZZLES:
        raise PuzzleError(f"a comparison takes from 1 to {MOST_PUZZLES:,} puzzles")
    if cutoff is not None and not (type(cutoff) in (int, float) and cutoff > 0):
        raise PuzzleError(f"cutoff must be a number of seconds above 0, not {excerpt(cutoff)}")
    whole_number("repeat", repeat, most=MOST_REPEATS)


def in_parts(parts: Sequence[Contender], sizes: Sequence[int], cutoff: float | None) -> Contender:
    """One contender from those for the consecutive parts of a set. The cutoff is for them all."""
    firsts = np.cumsum([0, *sizes])

    def run(turn: int, places: I64) -> Run:
        end, runs = Deadline(cutoff), list[Run]()
        for part, first, stop in zip(parts, firsts, firsts[1:]):
            own = places[(first <= places) & (places < stop)] - first
            if len(own) and not (runs and end.passed()):
                runs.append(part(turn, own))

        def whole(pieces: Any, rest: Any) -> Any:
            joined = np.concatenate(pieces)
            return np.append(joined, np.full(len(places) - len(joined), rest))

        times, solved, wrong, guesses, removed, *_ = zip(*runs)
        return runs[0]._replace(
            seconds=whole(times, np.nan),
            solved=whole(solved, False),
            wrong=whole(wrong, False),
            guesses=None if guesses[0] is None else whole(guesses, 0),
            eliminations={name: whole([r[name] for r in removed], 0) for name in removed[0]},
        )

    return run


def measure(
    contenders: Mapping[str, Contender],
    count: int,
    place: Callable[[int], str],
    repeat: int,
    shuffled: bool,
) -> tuple[list[Row], list[F64 | None]]:
    """A row for each contender, and its time for each puzzle if it has those.

    The contenders take turns, so that a change in the machine's speed falls on all of them.
    """
    runs: dict[str, list[Run]] = {name: [] for name in contenders}
    try:
        for turn in range(repeat):
            for name, contender in contenders.items():
                progress.report(f"{name}, run {turn + 1} of {repeat}")
                if not any(run.failure or run.wrong.any() for run in runs[name]):
                    runs[name].append(contender(turn, np.arange(count)))
    finally:
        progress.report("")
    solvable = np.any([run.solved for each in runs.values() for run in each], axis=0)
    merged = {name: _merged(each, solvable, shuffled) for name, each in runs.items()}
    finished = [~np.isnan(run.seconds) for run in merged.values()]
    shared = np.flatnonzero(np.all([done for done in finished if done.any()] or finished, axis=0))
    rows = []
    for (name, run), done in zip(merged.items(), finished):
        row = _row(name, run, done, _spread(runs[name], done), place)
        if done.any() and len(shared):
            if (
                run.in_bulk and len(shared) < count
            ):  # its shares of the whole say nothing about a part
                again = [contenders[name](turn, shared).seconds for turn in range(repeat)]
                part = Run(np.median(again, axis=0), run.solved, run.wrong, in_bulk=True)
                figures = _figures(part, np.arange(len(shared)))
            else:
                figures = _figures(run, shared)
            row = row._replace(shared={"puzzles": len(shared), **figures})
        rows.append(row)
    return rows, [None if run.in_bulk else run.seconds for run in merged.values()]


def _merged(runs: Sequence[Run], solvable: np.ndarray, shuffled: bool) -> Run:
    """Repeats differ only by noise, so their median counts; shuffled copies all count alike.

    To find no solution where another contender has one is wrong, and a wrong row gets no times.
    """
    missed = [solvable & ~run.solved & ~np.isnan(run.seconds) for run in runs]
    last, wrong = runs[-1], np.any([*missed, *(run.wrong for run in runs)], axis=0)
    seconds = (np.mean if shuffled else np.median)([run.seconds for run in runs], axis=0)
    return last._replace(
        seconds=np.where(wrong.any() or bool(last.failure), np.nan, seconds),
        wrong=wrong,
        guesses=None if last.guesses is None else np.array([run.guesses for run in runs]),
        eliminations={
            name: np.mean([run.eliminations[name] for run in runs], axis=0)
            for name in last.eliminations
        },
    )


def _figures(run: Run, places: I64) -> dict[str, Any]:
    seconds = run.seconds[places]
    figures = {"mean_seconds": seconds.mean()}
    if not run.in_bulk:
        figures |= {"median_seconds": np.median(seconds), "worst_seconds": seconds.max()}
    if run.guesses is not None:
        guesses = run.guesses[:, places]
        figures |= {
            "no_guess": np.mean(run.solved[places] & (guesses == 0)),
            "guesses": guesses.mean(),
        }
    plain = {name: None if np.isnan(figure) else float(figure) for name, figure in figures.items()}
    return {
        **plain,
        "eliminations": {n: float(e[places].mean()) for n, e in run.eliminations.items()},
    }


def _spread(runs: Sequence[Run], done: np.ndarray) -> float | None:
    """The standard deviation of the repeats' mean times, as a share of their mean."""
    means = [run.seconds[done].mean() for run in runs] if done.any() else []
    return float(np.std(means, ddof=1) / np.mean(means)) if len(means) > 1 and any(means) else None


def _row(
    name: str, run: Run, done: np.ndarray, spread: float | None, place: Callable[[int], str]
) -> Row:
    wrong, finished = int(run.wrong.sum()), int(done.sum())
    if run.failure or wrong:
        first = f"{wrong:,} wrong, the first at {place(int(run.wrong.argmax()))}"
        return Row(name, 0, False, wrong=wrong, problem=run.failure or first)
    figures = _figures(run, np.flatnonzero(done)) if finished else {}
    return Row(name, finished, finished < len(done), spread=spread, remark=run.remark, **figures)
