"""The strategies by name, in the order in which Sukaku Explainer tries them, and its levels."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import numpy as np

from fastpuzzle.errors import LEVELS, PuzzleError, excerpt
from fastpuzzle.sudoku.engine.strategies import pipeline as kernels
from fastpuzzle.sudoku.engine.strategies.chains import IN_CELLS, IN_UNITS
from fastpuzzle.sudoku.engine.strategies.intersections import DIRECT, FROM_REGIONS
from fastpuzzle.sudoku.engine.strategies.links import CROSSED, GROUPED, PARALLEL, WITH_REGION

LEVEL_CEILINGS = (15, 28, 49)  # in tenths: the highest rating of each level but the last


class Strategy(NamedTuple):
    name: str
    family: str
    tenths: int  # the rating of its easiest form
    kernel: int
    degree: int = 0
    function: Callable[..., Any] | None = None  # a user's own

    @property
    def assumes_one_solution(self) -> bool:
        return self.kernel >= kernels.UNIQUE_LOOP


def _links(count: int, *styles: int) -> tuple[int, int]:
    wanted = sum(1 << style for style in styles or range(GROUPED + 1))
    return kernels.STRONG_LINKS, wanted << 3 | count


LADDER = (
    Strategy("apply-values", "values", 0, kernels.APPLY_VALUES),
    Strategy("full-house", "direct", 10, kernels.FULL_HOUSE),
    Strategy("hidden-single", "singles", 12, kernels.HIDDEN_SINGLE),
    Strategy("direct-pointing", "direct", 17, kernels.INTERSECTION, DIRECT | FROM_REGIONS),
    Strategy("direct-claiming", "direct", 19, kernels.INTERSECTION, DIRECT),
    Strategy("direct-hidden-pair", "direct", 20, kernels.HIDDEN_SUBSET, -2),
    Strategy("naked-single", "singles", 23, kernels.NAKED_SINGLE),
    Strategy("direct-hidden-triple", "direct", 25, kernels.HIDDEN_SUBSET, -3),
    Strategy("pointing", "intersections", 26, kernels.INTERSECTION, FROM_REGIONS),
    Strategy("claiming", "intersections", 28, kernels.INTERSECTION),
    Strategy("naked-pair", "subsets", 30, kernels.NAKED_SUBSET, 2),
    Strategy("x-wing", "fish", 32, kernels.FISH, 2),
    Strategy("hidden-pair", "subsets", 34, kernels.HIDDEN_SUBSET, 2),
    Strategy("naked-triple", "subsets", 36, kernels.NAKED_SUBSET, 3),
    Strategy("swordfish", "fish", 38, kernels.FISH, 3),
    Strategy("hidden-triple", "subsets", 40, kernels.HIDDEN_SUBSET, 3),
    Strategy("skyscraper", "links", 40, *_links(2, PARALLEL)),
    Strategy("kite", "links", 40, *_links(2, CROSSED)),
    Strategy("turbot-fish", "links", 40, *_links(2, WITH_REGION, GROUPED)),
    Strategy("xy-wing", "wings", 42, kernels.PIVOT_WING, 2),
    Strategy("xyz-wing", "wings", 44, kernels.PIVOT_WING, 3),
    Strategy("unique-rectangle", "uniqueness", 45, kernels.UNIQUE_LOOP, 4),
    Strategy("unique-loop", "uniqueness", 46, kernels.UNIQUE_LOOP, 6),
    Strategy("naked-quad", "subsets", 50, kernels.NAKED_SUBSET, 4),
    Strategy("jellyfish", "fish", 52, kernels.FISH, 4),
    Strategy("hidden-quad", "subsets", 54, kernels.HIDDEN_SUBSET, 4),
    Strategy("three-strong-links", "links", 54, *_links(3)),
    Strategy("wxyz-wing", "wings", 55, kernels.LARGE_WING, 3),
    Strategy("bug", "uniqueness", 56, kernels.GRAVE),
    Strategy("four-strong-links", "links", 58, *_links(4)),
    Strategy("vwxyz-wing", "wings", 62, kernels.LARGE_WING, 4),
    Strategy("x-chain", "chains", 65, kernels.CHAIN, IN_UNITS),
    Strategy("xy-loop", "chains", 65, kernels.CHAIN, IN_CELLS),
    Strategy("w-wing", "wings", 71, kernels.W_WING),
    Strategy("alternating-chain", "chains", 70, kernels.CHAIN, IN_UNITS | IN_CELLS),
)
BY_NAME = {strategy.name: strategy for strategy in LADDER}
STRATEGIES = tuple(BY_NAME)
APPLY_VALUES = LADDER[0]

# A rating needs no direct form once it has reached the plain steps that find the same digit.
NEEDLESS_FROM = {
    "full-house": 15,
    "direct-pointing": 26,
    "direct-claiming": 28,
    "direct-hidden-pair": 34,
    "direct-hidden-triple": 40,
}
GROUPS = {
    **{s.family: tuple(t for t in LADDER if t.family == s.family) for s in LADDER},
    "naked-subsets": tuple(s for s in LADDER if s.kernel == kernels.NAKED_SUBSET),
    "hidden-subsets": tuple(
        s for s in LADDER if s.kernel == kernels.HIDDEN_SUBSET and s.degree > 0
    ),
    "all": LADDER,
    "backtracking": (),
}

Ladder = tuple[Strategy, ...]
Chosen = str | Callable[..., Any] | Iterable[str | Callable[..., Any]]


class Goal(NamedTuple):
    """The puzzles that are wanted, and the shortest ladder that tells them from the others."""

    ladder: Ladder
    tenths: range
    must_finish: bool  # otherwise a puzzle on which the ladder stalls is wanted too
    needs_last: bool
    wording: str


def goal_for(level: str | None, needs: Any) -> Goal:
    bounds = (-1, *LEVEL_CEILINGS, 999)
    rank = LEVELS.index(level) if level else None
    tenths = range(999) if rank is None else range(bounds[rank] + 1, bounds[rank + 1] + 1)
    if needs is None:
        ceiling = min(tenths[-1], LEVEL_CEILINGS[-1])
        ladder = tuple(strategy for strategy in LADDER if strategy.tenths <= ceiling)
        return Goal(ladder, tenths, level != LEVELS[-1], False, f"was {level}")
    strategy = strategy_named(needs)
    if strategy.tenths < BY_NAME["hidden-single"].tenths:
        raise PuzzleError(f"{strategy.name} is too easy to be what a puzzle needs")
    if level and level != level_of(strategy.tenths):
        raise PuzzleError(
            f"a puzzle that needs {strategy.name} is {level_of(strategy.tenths)}, not {level}"
        )
    ladder = LADDER[: LADDER.index(strategy) + 1]
    return Goal(ladder, tenths, True, True, f"needed {strategy.name}")


def level_of(tenths: int) -> str:
    return LEVELS[sum(tenths > ceiling for ceiling in LEVEL_CEILINGS)]


def ladder_of(chosen: Chosen | None) -> Ladder:
    """The user's names and functions, in their order, after `apply-values`, which all need."""
    if chosen is None:
        return LADDER
    items: Any = [chosen] if isinstance(chosen, str) or not np.iterable(chosen) else chosen
    picked = [strategy for item in items for strategy in _strategies(item)]
    ladder = tuple(dict.fromkeys([APPLY_VALUES, *picked] if picked else []))
    if len(ladder) >= kernels.MOST_RUNGS:
        raise PuzzleError(f"a pipeline has at most {kernels.MOST_RUNGS - 1} strategies")
    return ladder


def strategy_named(name: Any) -> Strategy:
    strategies = _named(name) if isinstance(name, str) else ()
    if len(strategies) != 1:
        raise PuzzleError(f"expected the name of one strategy, not {excerpt(name)}")
    return strategies[0]


def _strategies(item: Any) -> Ladder:
    if isinstance(item, str):
        return tuple(strategy for name in item.split(",") for strategy in _named(name))
    if not callable(item) or isinstance(item, type) or type(item).__hash__ is None:
        raise PuzzleError(f"a strategy is a name or a function, not {excerpt(item)}")
    name = getattr(item, "__name__", type(item).__name__)
    return (Strategy(name, "own", 0, kernels.USERS_OWN, function=item),)


def _named(name: str) -> Ladder:
    key = "-".join(name.lower().replace("_", " ").split())
    if strategy := BY_NAME.get(key) or BY_NAME.get(key.removesuffix("s")):
        return (strategy,)
    if key not in GROUPS:
        raise PuzzleError(
            f"no strategy is called {excerpt(name)}. There are {', '.join(BY_NAME)}, "
            f"and the groups {', '.join(GROUPS)}"
        )
    return GROUPS[key]
