"""Judge attempts at puzzles by the rules and the givens, so that any true solution is correct."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from fastpuzzle._native.kernel import I64, U8
from fastpuzzle._run.deadline import seconds
from fastpuzzle._run.scheduling import map_chunks, ranges
from fastpuzzle.errors import PuzzleError
from fastpuzzle.sudoku.batch import ITEMS, Batch, joined, masks_of
from fastpuzzle.sudoku.engine.collections.judging import CORRECT, INCOMPLETE, WRONG, judged
from fastpuzzle.sudoku.grids import as_batches, as_one
from fastpuzzle.sudoku.pencilling import true_candidates
from fastpuzzle.sudoku.searching import Search, search_chunk
from fastpuzzle.sudoku.shape import Shape
from fastpuzzle.sudoku.text.packing import kept

if TYPE_CHECKING:
    from concurrent.futures import Executor

STATUSES = ("correct", "incomplete", "wrong", "timeout", "error")
TIMEOUT, ERROR = 3, 4
CHUNK, SLOW_CHUNK = 16_384, 64

Pair = tuple[Batch, Batch]  # puzzles, and an attempt at each


class Mistakes(NamedTuple):
    """What is wrong with one attempt. Cells have names such as `r1c1`."""

    changed: list[str]  # givens that have another digit
    impossible: list[str]  # digits that no solution has there
    clashing: list[str]  # digits that stand twice in a unit
    cause: str = ""  # what is wrong, if no cell is to blame

    def __str__(self) -> str:
        cells = [*self.changed, *self.impossible] or self.clashing
        blamed = set(cells)
        others = " ".join(cell for cell in self.clashing if cell not in blamed)
        return f"wrong: {self.cause or ' '.join(cells)}{others and '; clashing with ' + others}"


class Judged(NamedTuple):
    """The verdicts on one batch."""

    puzzles: Batch
    attempts: Batch
    statuses: U8  # places in `STATUSES`

    def mistakes(self, timeout: float | None = None) -> dict[int, Mistakes]:
        """Of each wrong attempt. This has to solve its puzzle."""
        wrong, unread = self.statuses == WRONG, self.attempts.errors
        found = {k: Mistakes([], [], [], f"malformed: {e}") for k, e in unread.items() if wrong[k]}
        wrong[list(unread)] = False
        if not wrong.any():
            return found
        puzzles, grids = kept(self.puzzles, wrong), self.attempts.grids[wrong]
        _, possible, timed_out = true_candidates(puzzles, timeout)
        solvable, givens = possible.any((1, 2)), puzzles.grids
        changed = (givens != 0) & (grids != 0) & (grids != givens)
        impossible = (givens == 0) & (possible & masks_of(grids) == 0)
        impossible[~solvable | timed_out] = False
        clashing = _clashing(np.where(grids, grids, givens), puzzles.rules.units)
        names = [_cell_names(cells, puzzles.rules) for cells in (changed, impossible, clashing)]
        for record, fine, *cells in zip(
            np.flatnonzero(wrong).tolist(), solvable | timed_out, *names
        ):
            cause = "no solution has all these digits" if fine else "the puzzle has no solution"
            found[record] = Mistakes._make([*cells, "" if any(cells) else cause])
        return found

    def verdicts(self, timeout: float | None = None) -> list[str]:
        words = np.array(STATUSES, object)[self.statuses].tolist()
        for record, mistakes in self.mistakes(timeout).items():
            words[record] = str(mistakes)
        for record, cause in self.puzzles.errors.items():
            words[record] = f"error: {cause}"
        return list(words)


class Verdicts(Sequence[str]):
    """What `verify` says of each attempt. The words are made only when they are first read."""

    def __init__(self, parts: list[Judged], timeout: float | None) -> None:
        self._parts, self._timeout = parts, timeout
        self._statuses = np.concatenate([np.zeros(0, np.uint8), *(p.statuses for p in parts)])
        self.correct, self.wrong = self._statuses == CORRECT, self._statuses == WRONG

    @cached_property
    def _words(self) -> list[str]:
        return [verdict for part in self._parts for verdict in part.verdicts(self._timeout)]

    def __getitem__(self, index: Any) -> Any:
        return self._words[index]

    def __iter__(self) -> Iterator[str]:
        return iter(self._words)

    def __len__(self) -> int:
        return len(self._statuses)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and self._words == list(other)

    def __repr__(self) -> str:
        return f"<{np.count_nonzero(self.correct):,} of {len(self):,} attempts correct>"


def verify(
    puzzle: Any, attempt: Any, *, shape: Shape | None = None, timeout: float | None = None
) -> str:
    """`correct`, `incomplete`, or `wrong: ` and the cells."""
    return judge_one(puzzle, attempt, shape, timeout).verdicts(timeout)[0]


def judge_one(puzzle: Any, attempt: Any, shape: Shape | None, timeout: float | None) -> Judged:
    seconds(timeout)
    batch = as_one(puzzle).under(shape)
    result = _judge(timeout, (batch, _fitted([_one_attempt(attempt)], batch.size)))
    if result.statuses[0] == TIMEOUT:
        raise TimeoutError("out of time")
    return result


def verify_many(
    puzzles: Any,
    attempts: Any,
    *,
    shape: Shape | None = None,
    timeout: float | None = None,
    jobs: int | None = None,
    executor: "Executor | None" = None,
) -> Verdicts:
    """The verdict on each attempt, from two arrays or two lists."""
    effort: dict[str, Any] = {"timeout": timeout, "jobs": jobs, "executor": executor}
    parts = list(verify_batches([(puzzles, attempts)], shape=shape, **effort))
    if timeout and any((part.statuses == TIMEOUT).any() for part in parts):
        raise TimeoutError("out of time")
    return Verdicts(parts, timeout)


def verify_batches(
    pairs: Iterable[tuple[Any, Any] | None],
    *,
    shape: Shape | None = None,
    timeout: float | None = None,
    jobs: int | None = None,
    executor: "Executor | None" = None,
) -> Iterator[Judged]:
    """The same for a stream, in which each item is some puzzles and the attempts at them."""
    seconds(timeout)
    parts = (part for pair in pairs for part in (_chunks(*pair, shape) if pair else [None]))
    return map_chunks(partial(_judge, timeout), parts, jobs, executor)


def _chunks(puzzles: Any, attempts: Any, shape: Shape | None) -> Iterator[Pair]:
    batches = as_batches(puzzles, shape)
    try:
        tries = as_batches(attempts)
    except PuzzleError:
        if not isinstance(attempts, list | tuple):
            raise
        tries = [_one_attempt(attempt) for attempt in attempts]  # some may be ragged
    count, tried = (sum(len(batch.grids) for batch in part) for part in (batches, tries))
    if count != tried:
        raise PuzzleError(f"{count:,} puzzles, but {tried:,} attempts")
    by_size = {size: _fitted(tries, size) for size in {batch.size for batch in batches}}
    for batch, first in zip(
        batches, itertools.accumulate((len(b.grids) for b in batches), initial=0)
    ):
        for part in ranges(len(batch.grids), CHUNK if batch.rules.classic else SLOW_CHUNK):
            yield (
                batch.part(part),
                by_size[batch.size].part(range(first + part.start, first + part.stop)),
            )


def _one_attempt(attempt: Any) -> Batch:
    try:
        return as_one(attempt)
    except PuzzleError as error:
        cause = str(error).rpartition(": ")[2]
        return Batch(np.zeros((1, 9, 9), np.uint8), None, np.ones(1, np.int64), {0: cause}, ITEMS)


def _fitted(attempts: list[Batch], size: int) -> Batch:
    """One batch, in which an attempt of another size is malformed."""

    def fitted(batch: Batch) -> Batch:
        if batch.size == size:
            return batch._replace(marks=None)
        cause, count = (
            f"a {batch.size}×{batch.size} grid for a {size}×{size} puzzle",
            len(batch.grids),
        )
        errors = dict.fromkeys(range(count), cause) | batch.errors
        return Batch(np.zeros((count, size, size), np.uint8), None, batch.lines, errors, ITEMS)

    return joined([fitted(batch) for batch in attempts])


def _judge(timeout: float | None, pair: Pair) -> Judged:
    """The units settle a whole attempt. The search tells whether the others can be finished."""
    puzzles, attempts = pair
    statuses = judged(puzzles.grids, attempts.grids, puzzles.rules.units, puzzles.rules.classic)
    statuses[list(attempts.errors)] = WRONG
    statuses[list(puzzles.errors)] = ERROR
    units_suffice = puzzles.marks is None and not puzzles.rules.rules
    unsure = statuses == INCOMPLETE if units_suffice else statuses <= INCOMPLETE
    if unsure.any():
        trial, grids = kept(puzzles, unsure), attempts.grids[unsure]
        if trial.marks is None:
            trial = trial._replace(grids=np.maximum(trial.grids, grids))
        else:
            trial = trial._replace(marks=trial.marks & masks_of(grids))
        _, counts, late = search_chunk(Search(1, timeout), trial)
        statuses[unsure] = np.where(counts, statuses[unsure], np.where(late, TIMEOUT, WRONG))
    return Judged(puzzles, attempts, statuses)


def _clashing(grids: U8, units: I64) -> np.ndarray:
    """Whether each cell's digit stands twice in one of its units."""
    cells = np.ascontiguousarray(grids.reshape(len(grids), -1).T)
    clashing = np.zeros(cells.shape, bool)
    for unit in units:
        digits = cells[unit]
        clashing[unit] |= ((digits[:, None] == digits).sum(axis=1, dtype=np.uint8) > 1) & (
            digits != 0
        )
    return clashing.T


def _cell_names(cells: np.ndarray, rules: Shape) -> list[list[str]]:
    """For each grid, the names of the cells that are set."""
    cells = cells.reshape(len(cells), -1)
    names = np.array([rules.cell_name(cell) for cell in range(cells.shape[1])], object)
    every, ends = names[cells.nonzero()[1]].tolist(), cells.sum(axis=1).cumsum().tolist()
    return [every[start:end] for start, end in itertools.pairwise([0, *ends])]
