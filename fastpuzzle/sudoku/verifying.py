"""Judge attempts at puzzles by the rules and the givens, so that any true solution is correct."""

import contextlib
import itertools
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, partial
from typing import Any, NamedTuple, Unpack

import numpy as np

from fastpuzzle._native.kernel import I64, U8
from fastpuzzle._run.deadline import seconds
from fastpuzzle._run.scheduling import Effort, map_chunks
from fastpuzzle.errors import PuzzleError
from fastpuzzle.sudoku.engine.collections.judging import CORRECT, INCOMPLETE, WRONG, judged
from fastpuzzle.sudoku.grids import as_batches, as_one, one_or_error
from fastpuzzle.sudoku.model import Batch, joined, masks_of
from fastpuzzle.sudoku.pencilling import true_candidates
from fastpuzzle.sudoku.searching import Search, search_chunk
from fastpuzzle.sudoku.shape import Shape
from fastpuzzle.sudoku.sizes import DIGITS
from fastpuzzle.sudoku.streaming import numbered

STATUSES = ("correct", "incomplete", "wrong", "timeout", "error")
TIMEOUT, ERROR = 3, 4


class Mistakes(NamedTuple):
    """What is wrong with one attempt. Cells have names such as `r1c1`."""

    changed: list[str]  # givens that have another digit
    impossible: list[str]  # digits that no solution has there
    clashing: list[str]  # digits that stand twice in a unit
    cause: str = ""  # what is wrong, if no cell is to blame

    def __str__(self) -> str:
        blamed = set(cells := self.changed + self.impossible or self.clashing)
        others = " ".join([cell for cell in self.clashing if cell not in blamed])
        return f"wrong: {self.cause or ' '.join(cells)}{others and '; clashing with ' + others}"


class Judged(NamedTuple):
    """The verdicts on one batch."""

    puzzles: Batch
    attempts: Batch
    statuses: U8  # places in `STATUSES`
    timeout: float | None

    def mistakes(self) -> dict[int, Mistakes]:
        """Of each wrong attempt. This has to solve its puzzle."""
        wrong, unread = self.statuses == WRONG, self.attempts.errors
        found = {k: Mistakes([], [], [], f"malformed: {e}") for k, e in unread.items() if wrong[k]}
        wrong[list(unread)] = False
        if not wrong.any():
            return found
        puzzles, columns, late = true_candidates(self.puzzles.part(wrong), self.timeout)
        givens, grids, possible = puzzles.grids, self.attempts.grids[wrong], columns["candidates"]
        possible[list(late)] = (1 << puzzles.size) - 1  # so that no digit is blamed unproved
        solvable = possible.any((1, 2))
        changed = (givens != 0) & (grids != 0) & (grids != givens)
        impossible = (givens == 0) & (possible & masks_of(grids) == 0) & solvable[:, None, None]
        clashing = _clashing(np.where(grids, grids, givens), puzzles.rules.units)
        names = [_cell_names(cells, puzzles.rules) for cells in (changed, impossible, clashing)]
        for record, fine, *cells in zip(np.flatnonzero(wrong).tolist(), solvable, *names):
            cause = "no solution has all these digits" if fine else "the puzzle has no solution"
            found[record] = Mistakes._make([*cells, "" if any(cells) else cause])
        return found

    def verdicts(self) -> list[str]:
        words = [STATUSES[status] for status in self.statuses.tolist()]
        for record, mistakes in self.mistakes().items():
            words[record] = str(mistakes)
        for record, cause in self.puzzles.errors.items():
            words[record] = f"error: {cause}"
        return words


class Verdicts(Sequence[str]):
    """What `verify` says of each attempt. The words are made only when they are first read."""

    def __init__(self, parts: Iterable[Judged]) -> None:
        self._parts = list(parts)
        statuses = np.concatenate([np.zeros(0, np.uint8), *(p.statuses for p in self._parts)])
        if TIMEOUT in statuses:
            raise TimeoutError("out of time")
        self.correct, self.wrong = statuses == CORRECT, statuses == WRONG

    @cached_property
    def _words(self) -> list[str]:
        return [verdict for part in self._parts for verdict in part.verdicts()]

    def __getitem__(self, index: Any) -> Any:
        return self._words[index]

    def __iter__(self) -> Iterator[str]:
        return iter(self._words)

    def __len__(self) -> int:
        return len(self.correct)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and self._words == list(other)

    def __repr__(self) -> str:
        return f"<{np.count_nonzero(self.correct):,} of {len(self):,} attempts correct>"


def verify(
    puzzle: Any, attempt: Any, *, shape: Shape | None = None, timeout: float | None = None
) -> str:
    """`correct`, `incomplete`, or `wrong: ` and the cells."""
    seconds(timeout)
    batch = as_one(puzzle, shape)
    tried = _sized(one_or_error(attempt, batch.size, batch.symbols), batch.size)
    [verdict] = _judge(timeout, (batch, tried)).verdicts()
    if verdict == "timeout":
        raise TimeoutError("out of time")
    return verdict


def verify_many(
    puzzles: Any, attempts: Any, *, shape: Shape | None = None, **effort: Unpack[Effort]
) -> Verdicts:
    """The verdict on each attempt, from two arrays or two lists."""
    return Verdicts(verify_batches([(puzzles, attempts)], shape=shape, **effort))


def verify_batches(
    pairs: Iterable[Any],
    *,
    shape: Shape | None = None,
    timeout: float | None = None,
    **workers: Any,
) -> Iterator[Judged]:
    """The same for a stream, in which each item is some puzzles and the attempts at them."""
    seconds(timeout)
    parts = (part for pair in pairs for part in (_chunks(shape, *pair) if pair else [None]))
    return map_chunks(partial(_judge, timeout), parts, **workers)


def _chunks(shape: Shape | None, puzzles: Any, attempts: Any) -> Iterator[tuple[Batch, Batch]]:
    batches = as_batches(puzzles, shape)
    tries = _read(attempts, batches)
    count, tried = (sum(len(batch.grids) for batch in part) for part in (batches, tries))
    if count != tried:
        raise PuzzleError(f"{count:,} puzzles, but {tried:,} attempts")
    sizes = {batch.size for batch in batches}
    by_size = {size: joined([_sized(batch, size) for batch in tries]) for size in sizes}
    for places, batch in filter(None, numbered(batches)):
        yield batch, by_size[batch.size].part(places)


def _read(attempts: Any, puzzles: list[Batch]) -> list[Batch]:
    """Those of a list are read one by one if they are not alike, or letters could be mistaken."""
    first = puzzles[0]
    size = first.size if all(batch.size == first.size for batch in puzzles) else None
    if isinstance(attempts, Batch) or not isinstance(attempts, list | tuple):
        return as_batches(attempts, size=size)
    if size and DIGITS[:9].startswith(first.symbols or ""):
        with contextlib.suppress(PuzzleError):
            return as_batches(attempts, size=size)
    owners = itertools.chain((b for b in puzzles for _ in b.lines), itertools.repeat(first))
    return [one_or_error(tried, own.size, own.symbols) for tried, own in zip(attempts, owners)]


def _sized(attempts: Batch, size: int) -> Batch:
    """Attempts of another size are malformed."""
    if (side := attempts.size) == size:
        return attempts
    cause = f"a {side}×{side} grid for a {size}×{size} puzzle"
    blank = Batch.of(np.zeros((len(attempts.grids), size, size), np.uint8))
    return blank._replace(errors=attempts.errors).refused(cause)


def _judge(timeout: float | None, pair: tuple[Batch, Batch]) -> Judged:
    """The units settle a whole attempt. The search tells whether the others can be finished."""
    puzzles, attempts = pair
    statuses = judged(puzzles.grids, attempts.grids, puzzles.rules.units, puzzles.rules.classic)
    statuses[list(attempts.errors)] = WRONG
    statuses[list(puzzles.errors)] = ERROR
    units_suffice = puzzles.marks is None and not puzzles.rules.rules
    unsure = statuses == INCOMPLETE if units_suffice else statuses <= INCOMPLETE
    if unsure.any():
        trial, grids = puzzles.part(unsure), attempts.grids[unsure]
        marks = None if trial.marks is None else trial.marks & masks_of(grids)
        trial = trial._replace(grids=np.maximum(trial.grids, grids), marks=marks)
        _, counts, late = search_chunk(Search(1, timeout), trial)
        statuses[unsure] = np.where(counts, statuses[unsure], np.where(late, TIMEOUT, WRONG))
    return Judged(puzzles, attempts, statuses, timeout)


def _clashing(grids: U8, units: I64) -> np.ndarray:
    """Whether each cell's digit stands twice in one of its units."""
    cells = np.ascontiguousarray(grids.reshape(len(grids), -1).T)
    clashing = np.zeros(cells.shape, bool)
    for unit in units:
        clashing[unit] |= (cells[unit, None] == cells[unit]).sum(axis=1, dtype=np.uint8) > 1
    return (clashing & (cells != 0)).T


def _cell_names(cells: np.ndarray, rules: Shape) -> list[list[str]]:
    """For each grid, the names of the cells that are set."""
    cells = cells.reshape(len(cells), -1)
    names = np.array([rules.cell_name(cell) for cell in range(cells.shape[1])], object)
    every, ends = names[cells.nonzero()[1]].tolist(), cells.sum(axis=1).cumsum().tolist()
    return [every[start:end] for start, end in itertools.pairwise([0, *ends])]
