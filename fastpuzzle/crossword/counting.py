"""Count fills: multiply those of independent regions, and share a long count among workers."""

import functools
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from fastpuzzle._native.bits import bits
from fastpuzzle._native.kernel import F32, I64
from fastpuzzle._run import progress
from fastpuzzle._run.deadline import Deadline
from fastpuzzle._run.scheduling import job_count, map_chunks
from fastpuzzle.crossword.engine.board import COUNTING
from fastpuzzle.crossword.engine.filler import SLICE, Filler
from fastpuzzle.crossword.engine.lexicon import WordList, word_list
from fastpuzzle.crossword.engine.problem import Problem, masks_of
from fastpuzzle.crossword.flaws import amount, shortage
from fastpuzzle.crossword.model import Grid
from fastpuzzle.crossword.slots import OPEN, Slot, pieces
from fastpuzzle.errors import LARGEST, CountTimeout, settle_limit

if TYPE_CHECKING:
    from concurrent.futures import Executor

# Workers count in rounds. After each, they hand back what is left, to be dealt out anew.
LONGEST_ROUND = 50 * SLICE
REMOTE_FACTOR = 8  # a cluster gets so many more shares, and rounds so much longer
FEWEST_FILLS = 10_000  # under a limit, a worker may stop at its share, but not before so many
SPLIT_LEVELS = 3  # at the top of the tree, each letter is a part of its own


class Part(NamedTuple):
    """The fills that agree with the first `depth` masks, and have `letters` in the next square."""

    squares: I64
    masks: I64
    depth: int
    letters: int

    def path(self) -> tuple[I64, I64]:
        return self.squares[: self.depth + 1], np.append(self.masks[: self.depth], self.letters)


class Round(NamedTuple):
    problem: Problem
    weights: F32  # what the first moments of the search have learnt
    limit: int
    budget: int
    deadline: Deadline


def count(
    grid: Grid | str,
    words: WordList = None,
    *,
    min_score: int | None = None,
    max_shared: int | None = None,
    limit: int | None = None,
    timeout: float | None = None,
    jobs: int | None = None,
    executor: "Executor | None" = None,
) -> int:
    """The number of fills in which no word is used twice, or `limit` if there are that many.

    A `TimeoutError` has the number of fills found so far as `found`.
    """
    most, jobs, deadline = settle_limit(limit), job_count(jobs), Deadline(timeout)
    words = words if words is None else word_list(words)
    rules = words, min_score, max_shared, executor is not None
    whole, total = Problem(grid, *rules), 0
    if shortage(whole):
        return 0
    tally = functools.partial(_tally, deadline=deadline, jobs=jobs, executor=executor)
    filler, regions = Filler(whole, COUNTING), _regions(whole)
    try:
        # Of several regions, first see that all have a fill, or a vast one may be counted in vain.
        for total in tally(filler, 1 if regions[1:] else most):
            progress.report(f"{amount(total, 'fill')} so far")
        for region in regions if regions[1:] and total else ():
            filler, others = Filler(Problem(whole.grid.region(*region), *rules), COUNTING), total
            for found in tally(filler, -(-most // others) if limit else LARGEST):
                total = others * max(found, 1)
                progress.report(f"{amount(total, 'fill')} so far")
    except TimeoutError:
        outcome = f"out of time after {amount(total, 'fill')}"
        raise CountTimeout(filler.verdict(outcome), total) from None
    finally:
        progress.report("")
    return min(total, limit or total)


def _regions(problem: Problem) -> list[list[Slot]]:
    """Groups of slots, such that the words of one group cannot rule out those of another.

    Slots are bound by an open cell, by one length, as they might take one word, and by both being
    long enough to share too long a run.
    """
    grid, slots, bonds = problem.grid, [], []
    for slot, entry in zip(grid.slots, problem.entries):
        if cells := [cell for cell in slot.cells(grid.width) if grid.cells[cell] == OPEN]:
            slots.append(slot)
            bonds.append([*cells, ("length", min(len(entry), problem.max_shared + 1))])
    return [[slots[at] for at in piece] for piece in pieces(bonds)]


def _tally(
    filler: Filler, limit: int, deadline: Deadline, jobs: int, executor: "Executor | None"
) -> Iterator[int]:
    """The count as it grows. A short one starts no worker."""
    filler.begin(filler.problem.start)
    total, alone = 0, jobs == 1 and executor is None
    while not filler.finished and total < limit and (alone or filler.work < SLICE):
        total += filler.count(deadline, SLICE, limit - total)
        yield total
    parts = [] if total == limit else _left_over(filler, np.empty(0, int), np.empty(0, int))
    weights, budget, factor = filler.board.slots["weight"], SLICE, REMOTE_FACTOR if executor else 1
    while parts and total < limit:
        deadline.check()
        budget, shares = min(2 * budget, factor * LONGEST_ROUND), min(factor * jobs, len(parts))
        each = max(-((total - limit) // shares), min(limit - total, FEWEST_FILLS))
        work = Round(filler.problem, weights, each, budget, deadline)
        dealt, parts = [parts[share::shares] for share in range(shares)], []
        for found, left in map_chunks(functools.partial(_count, work), dealt, jobs, executor):
            total, parts = min(total + found, limit), parts + left
            yield total
            if total == limit:
                break
        parts.sort(key=lambda part: part.depth)


def _count(work: Round, parts: list[Part]) -> tuple[int, list[Part]]:
    """The fills found in one round, deepest parts first, and the parts that are left."""
    filler, total, parts = Filler(work.problem, COUNTING), 0, list(parts)
    filler.board.slots["weight"] = work.weights
    while parts:
        path = parts.pop().path()
        filler.begin(work.problem.start_with(*path))
        while not filler.finished:
            if filler.work >= work.budget or total == work.limit or work.deadline.passed():
                return total, parts + _left_over(filler, *path)
            total += filler.count(Deadline(), SLICE, work.limit - total)
    return total, []


def _left_over(filler: Filler, squares: I64, masks: I64) -> list[Part]:
    """What a search below these masks has yet to visit."""
    if filler.finished:
        return []
    above, (chosen, tried, untried) = len(squares), filler.levels()
    squares, masks, parts = np.append(squares, chosen), np.append(masks, tried), []
    for depth, letters in enumerate(untried.tolist(), above):
        if depth < above + SPLIT_LEVELS:
            singles = masks_of(np.array(list(bits(letters)))).tolist()
            parts += [Part(squares, masks, depth, letter) for letter in singles]
        elif letters:
            parts.append(Part(squares, masks, depth, letters))
    if filler.control.propagating:  # the last try is under way
        if not len(squares):
            squares, masks = np.zeros(1, int), filler.problem.start.masks[:1]
        parts.append(Part(squares, masks, len(squares) - 1, int(masks[-1])))
    return parts
