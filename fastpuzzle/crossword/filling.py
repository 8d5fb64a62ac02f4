"""Good fills of a grid: one, or several that differ widely."""

import functools
import random
from collections import deque
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from fastpuzzle._native.kernel import I32
from fastpuzzle._native.random import settle_seed
from fastpuzzle._run.deadline import Deadline
from fastpuzzle._run.scheduling import map_chunks
from fastpuzzle.crossword.engine import board
from fastpuzzle.crossword.engine.filler import Filler
from fastpuzzle.crossword.engine.lexicon import WordList, word_list
from fastpuzzle.crossword.engine.problem import Problem
from fastpuzzle.crossword.flaws import Attempt, misfits, shortage, unsolvable
from fastpuzzle.crossword.improving import improved
from fastpuzzle.crossword.model import Fill, Grid
from fastpuzzle.crossword.screening import Screen
from fastpuzzle.crossword.text import checked_grid
from fastpuzzle.errors import LARGEST, PuzzleError, excerpt, one_of, whole_number

if TYPE_CHECKING:
    from concurrent.futures import Executor

ORDERS = {
    "grid order": board.GRID_ORDER,
    "fewest matches": board.FEWEST_MATCHES,
    "adaptive": board.ADAPTIVE,
}
RECENT_WORDS = 300  # which the next fill avoids; with more, only poor words would be left
VARIETY_WORK = 20_000_000  # for a fill without some used words, beyond twice what the first took


def fill(grid: Grid | str, words: WordList = None, **rules: Any) -> Fill | None:
    """A fill with high scores and no word twice, or `None`. The keywords are `attempts`'."""
    return attempt(grid, words, **rules).result()


def attempt(grid: Grid | str, words: WordList = None, **rules: Any) -> Attempt:
    """Like `fill`, but tells why there is no fill, and never raises `TimeoutError`."""
    return next(attempts(grid, words, count=1, **rules))


def attempts(
    grid: Grid | str,
    words: WordList = None,
    *,
    count: int,
    min_score: int | None = None,
    max_shared: int | None = None,
    no_related: bool = False,
    unfiltered: bool = False,
    seed: int | None = 0,
    improve: float | None = None,
    timeout: float | None = None,
) -> Iterator[Attempt]:
    """So many fills with few words in common, lazily, or as many as there are.

    No two entries share a run of more than `max_shared` letters. Related words, such as EAT and
    EATS, are avoided where that is easy, and with `no_related` always. `unfiltered` allows words
    that are unfit for a classroom. `improve` is a number of seconds to go on raising the score.
    A `seed` of `None` gives a fresh fill each time, and `timeout` is for each fill.
    """
    count, seed = whole_number("count", count), settle_seed(seed)
    problem = Problem(grid, words, min_score, max_shared)
    screen = Screen(problem, no_related, unfiltered)
    return _attempts(screen, count, seed, _improving_time(improve), timeout)


def _attempts(
    screen: Screen, count: int, seed: int, improve: float, timeout: float | None
) -> Iterator[Attempt]:
    problem = screen.problem
    if flaw := shortage(problem):
        yield flaw
        return
    filler, found = Filler(problem), 0
    try:
        for found, row in enumerate(_varied(filler, screen, seed, improve, timeout), 1):
            yield Attempt("solved", problem.fills(row[None])[0])
            if found == count:
                return
        if not found:
            yield no_fill(filler, screen.obstacle)
    except TimeoutError:
        yield out_of_time(filler)


def good_fill(
    filler: Filler,
    screen: Screen,
    seed: int,
    deadline: Deadline,
    improve: float = 0,
    budget: int = LARGEST,
) -> I32 | None:
    """Find a fill, rid it of unwanted words, and raise its score."""
    filler.begin(filler.problem.start, seed)
    for first in filler.find(deadline, budget):
        if (row := screen.passed(filler, first, seed, deadline, budget)) is not None:
            return improved(filler, screen, row, seed, improve, deadline)
    return None


def _varied(
    filler: Filler, screen: Screen, seed: int, improve: float, timeout: float | None
) -> Iterator[I32]:
    """Each fill does without the latest words of those before, or a random half of them, and so on.

    When not even one word can be left out that way, the rest are simply listed.
    """
    if (first := good_fill(filler, screen, seed, Deadline(timeout), improve)) is None:
        return
    yield first
    problem, chance, budget = filler.problem, random.Random(seed), 2 * filler.work + VARIETY_WORK
    seen, used = (
        {first.tobytes()},
        deque(problem.words(first).tolist(), max(RECENT_WORDS, len(first))),
    )
    banned, allowed, deadline = list(used), screen.clashes(first).keys(), Deadline(timeout)
    while banned:
        filler.forget()
        filler.forbid([])
        filler.ban(banned)
        row = good_fill(filler, screen, chance.getrandbits(53), deadline, improve, budget)
        if row is None or row.tobytes() in seen or screen.clashes(row).keys() - allowed:
            banned = [word for word in banned if chance.random() < 0.5]
            continue
        yield row
        seen.add(row.tobytes())
        used.extend(problem.words(row).tolist())
        banned, deadline = list(used), Deadline(timeout)
    filler.ban([])
    filler.begin(problem.start, seed)
    filler.forbid([])
    while not filler.finished:
        rows = screen.sifted(filler, filler.find(deadline), allowed)
        if len(rows) and rows[0].tobytes() not in seen:
            yield rows[0]
            deadline = Deadline(timeout)


def fill_many(
    grids: Iterable[Grid | str],
    words: WordList = None,
    *,
    jobs: int | None = None,
    executor: "Executor | None" = None,
    **rules: Any,
) -> list[Attempt]:
    """An `attempt` for each grid, on all cores. `timeout` is for each."""
    if isinstance(grids, str | bytes) or not isinstance(grids, Iterable):
        raise PuzzleError(f"expected a list of grids, not {excerpt(grids)}")
    work = functools.partial(attempt, words=words if words is None else word_list(words), **rules)
    return list(map_chunks(work, (checked_grid(grid) for grid in grids), jobs, executor))


def first_fill(
    grid: Grid | str,
    words: WordList = None,
    *,
    order: str = "adaptive",
    min_score: int | None = None,
    max_shared: int | None = None,
    seed: int | None = 0,
    timeout: float | None = None,
) -> tuple[Attempt, int]:
    """What the bare search finds in one of the `ORDERS`, and how many dead ends it meets."""
    problem, way = (
        Problem(grid, words, min_score, max_shared),
        ORDERS[one_of("order", order, ORDERS)],
    )
    if flaw := shortage(problem):
        return flaw, 0
    filler = Filler(problem, way)
    filler.begin(problem.start, settle_seed(seed))
    try:
        found = problem.fills(filler.find(Deadline(timeout)))
        outcome = Attempt("solved", found[0]) if found else no_fill(filler)
    except TimeoutError:
        outcome = out_of_time(filler)
    return outcome, int(filler.board.slots["failures"].sum())


def no_fill(filler: Filler, obstacle: str = "") -> Attempt:
    searched = unsolvable(filler.verdict("no fill"), filler.trouble())
    return unsolvable(obstacle) if obstacle else [*misfits(filler.problem), searched][0]


def out_of_time(filler: Filler) -> Attempt:
    return Attempt("timeout", None, filler.verdict("out of time"), filler.trouble())


def _improving_time(improve: float | None) -> float:
    if improve is None:
        return 0
    if isinstance(improve, bool) or not isinstance(improve, int | float) or not 0 <= improve < 1e9:
        raise PuzzleError(f"improve must be a number of seconds, not {excerpt(improve)}")
    return improve
