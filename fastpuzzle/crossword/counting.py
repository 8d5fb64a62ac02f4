"""Count fills: multiply those of independent regions, and share a long count among workers."""

import functools
from collections.abc import Iterator
from typing import NamedTuple

from fastpuzzle._native.bits import bits
from fastpuzzle._run import progress
from fastpuzzle._run.deadline import Deadline
from fastpuzzle._run.scheduling import Executor, job_count, map_chunks
from fastpuzzle.crossword.engine.board import COUNTING
from fastpuzzle.crossword.engine.filler import SLICE, Filler
from fastpuzzle.crossword.engine.lexicon import WordList
from fastpuzzle.crossword.engine.problem import Problem
from fastpuzzle.crossword.flaws import amount
from fastpuzzle.crossword.model import Grid
from fastpuzzle.crossword.slots import OPEN, Slot, pieces
from fastpuzzle.errors import LARGEST, CountTimeout, settle_limit

# Workers count in rounds. After each, they hand back what is left, to be dealt out anew.
LONGEST_ROUND = 50 * SLICE
REMOTE_FACTOR = 8  # a cluster gets so many more shares, and rounds so much longer

Step = tuple[int, int]  # a cell, and its letter


class Branch(NamedTuple):
    """The fills that agree with the first `depth` steps of a path, and with one step more."""

    path: list[Step]
    depth: int
    step: Step


def count(
    grid: Grid | str,
    words: WordList = None,
    *,
    min_score: int | None = None,
    max_shared: int | None = None,
    limit: int | None = None,
    timeout: float | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
) -> int:
    """The number of fills in which no word is used twice, or `limit` if there are that many.

    A `TimeoutError` has the number of fills found so far as `found`.
    """
    most, jobs, deadline = settle_limit(limit), job_count(jobs), Deadline(timeout)
    whole, total = Problem(grid, words, min_score, max_shared), 0
    filler, regions = Filler(whole, deadline, COUNTING), _regions(whole)
    try:
        # Of several regions, first see that all have a fill, or a vast one may be counted in vain.
        for total in _tally(filler, 1 if regions[1:] else most, jobs, executor):
            progress.report(f"{amount(total, 'fill')} so far")
        for region in regions if regions[1:] and total else ():
            part = Problem(whole.grid.region(*region), whole.words, min_score, max_shared)
            filler, others = Filler(part, deadline, COUNTING), total
            for found in _tally(filler, -(-most // others) if limit else LARGEST, jobs, executor):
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


def _tally(filler: Filler, limit: int, jobs: int, executor: Executor | None) -> Iterator[int]:
    """The count as it grows. A short one starts no worker."""
    filler.begin()
    total, alone = 0, jobs == 1 and executor is None
    while not filler.finished and total < limit and (alone or not filler.control.depth):
        total += filler.count(limit - total, SLICE)
        yield total
    branches, budget = _unvisited(filler, []) if total < limit else [], SLICE
    factor = REMOTE_FACTOR if executor else 1
    while branches and total < limit:
        budget, shares = min(2 * budget, factor * LONGEST_ROUND), factor * jobs
        work = functools.partial(_count, filler.problem, filler.deadline, limit - total, budget)
        branches.sort(key=lambda branch: branch.depth)
        dealt, branches = [branches[at::shares] for at in range(min(shares, len(branches)))], []
        for found, left in map_chunks(work, dealt, jobs, executor):
            total, branches = min(total + found, limit), branches + left
            yield total


def _count(
    problem: Problem, deadline: Deadline, limit: int, budget: int, branches: list[Branch]
) -> tuple[int, list[Branch]]:
    """The fills found in one round, deepest branches first, and the branches that are left."""
    filler, total = Filler(problem, deadline, COUNTING), 0
    for left in reversed(range(len(branches))):
        path, depth, step = branches[left]
        start, steps = filler.blank.copy(), [*path[:depth], step]
        start[[cell for cell, _ in steps]] = [letter for _, letter in steps]
        filler.begin(start=start)
        while not filler.finished:
            total += filler.count(limit - total, SLICE)
            can_pause = filler.finished or filler.control.depth  # the root cannot be split
            if total == limit or (filler.work >= budget and can_pause):
                return total, branches[:left] + _unvisited(filler, steps)
    return total, []


def _unvisited(filler: Filler, above: list[Step]) -> list[Branch]:
    """What a search below these steps has yet to visit."""
    if filler.finished or not filler.control.depth:
        return []
    path, branches, control, board = list(above), [], filler.control, filler.board
    for square, untried in board.choices[["square", "untried"]][1 : control.depth + 1].tolist():
        cell, tried = int(board.squares["cell"][square]), int(board.masks[square])
        branches += [Branch(path, len(path), (cell, letter)) for letter in bits(untried)]
        path.append((cell, next(bits(tried))))
    return branches + [Branch(path, len(path) - 1, path[-1])] * control.propagating
