"""The strategies by name, in the order in which Sukaku Explainer tries them, and its levels."""

import os
import re
import sys
from collections.abc import Callable, Iterable
from importlib import import_module
from typing import Any

import numpy as np

from fastpuzzle.errors import LARGEST, LEVELS, PuzzleError, excerpt
from fastpuzzle.sudoku.engine.strategies import forms
from fastpuzzle.sudoku.engine.strategies.board import MOST_STAGES
from fastpuzzle.sudoku.engine.strategies.driver import Pipeline, Strategy
from fastpuzzle.sudoku.engine.strategies.forms import (
    CROSSED,
    DIRECT,
    FROM_REGIONS,
    GROUPED,
    IN_CELLS,
    IN_UNITS,
    PARALLEL,
    WITH_REGION,
)

LEVEL_CEILINGS = (15, 28, 49)  # in tenths: the highest rating of each level but the last
UNRATED = 999  # the tenths of a user's own strategy, which has no place on the scale

INTERSECTION = "intersections.intersection"
NAKED, HIDDEN, FISH = "subsets.naked_subset", "subsets.hidden_subset", "subsets.fish"
LINKS, ANY_LINKS = "links.strong_links", tuple(range(GROUPED + 1))
PIVOT_WING, W_WING, LARGE_WING = "wings.pivot_wing", "wings.w_wing", "wings.large_wing"
DEADLY_LOOP, GRAVE = "uniqueness.unique_loop", "uniqueness.bivalue_grave"
CHAIN, FORCING = "chains.alternating_chain", "forcing.search.forcing_chain"
EXCLUSION = "exclusion.aligned_exclusion"

# A rating needs no direct form once it has reached the plain steps that find the same digit.
PIPELINE = (
    Strategy("apply-values", "values", 0, "singles.apply_values"),
    Strategy("full-house", "direct", 10, "singles.full_house", needless_from=15),
    Strategy("hidden-single", "singles", 12, "singles.hidden_single"),
    Strategy("direct-pointing", "direct", 17, INTERSECTION, 1, (DIRECT, FROM_REGIONS), 26),
    Strategy("direct-claiming", "direct", 19, INTERSECTION, 1, (DIRECT,), needless_from=28),
    Strategy("direct-hidden-pair", "direct", 20, HIDDEN, 2, (DIRECT,), needless_from=34),
    Strategy("naked-single", "singles", 23, "singles.naked_single"),
    Strategy("direct-hidden-triple", "direct", 25, HIDDEN, 3, (DIRECT,), needless_from=40),
    Strategy("pointing", "intersections", 26, INTERSECTION, 1, (FROM_REGIONS,)),
    Strategy("claiming", "intersections", 28, INTERSECTION, 1),
    Strategy("naked-pair", "subsets", 30, NAKED, 2),
    Strategy("x-wing", "fish", 32, FISH, 2),
    Strategy("hidden-pair", "subsets", 34, HIDDEN, 2),
    Strategy("naked-triple", "subsets", 36, NAKED, 3),
    Strategy("swordfish", "fish", 38, FISH, 3),
    Strategy("hidden-triple", "subsets", 40, HIDDEN, 3),
    Strategy("skyscraper", "links", 40, LINKS, 2, (PARALLEL,)),
    Strategy("kite", "links", 40, LINKS, 2, (CROSSED,)),
    Strategy("turbot-fish", "links", 40, LINKS, 2, (WITH_REGION, GROUPED)),
    Strategy("xy-wing", "wings", 42, PIVOT_WING, 2),
    Strategy("xyz-wing", "wings", 44, PIVOT_WING, 3),
    Strategy("unique-rectangle", "uniqueness", 45, DEADLY_LOOP, 4),
    Strategy("unique-loop", "uniqueness", 46, DEADLY_LOOP, 6),
    Strategy("naked-quad", "subsets", 50, NAKED, 4),
    Strategy("jellyfish", "fish", 52, FISH, 4),
    Strategy("hidden-quad", "subsets", 54, HIDDEN, 4),
    Strategy("three-strong-links", "links", 54, LINKS, 3, ANY_LINKS),
    Strategy("wxyz-wing", "wings", 55, LARGE_WING, 3),
    Strategy("bug", "uniqueness", 56, GRAVE),
    Strategy("four-strong-links", "links", 58, LINKS, 4, ANY_LINKS),
    Strategy("vwxyz-wing", "wings", 62, LARGE_WING, 4),
    Strategy("x-chain", "chains", 65, CHAIN, IN_UNITS),
    Strategy("xy-loop", "chains", 65, CHAIN, IN_CELLS),
    Strategy("w-wing", "wings", 71, W_WING),
    Strategy("alternating-chain", "chains", 70, CHAIN, IN_UNITS | IN_CELLS),
    Strategy("aligned-pair", "exclusion", 62, EXCLUSION, 2),
    Strategy("uvwxyz-wing", "large-wings", 66, LARGE_WING, 5),
    Strategy("tuvwxyz-wing", "large-wings", 75, LARGE_WING, 6),
    Strategy("aligned-triple", "exclusion", 75, EXCLUSION, 3),
    Strategy("nishio", "forcing", 75, FORCING, forms.NISHIO),
    Strategy("forcing-chain", "forcing", 80, FORCING, forms.STATIC),
    Strategy("dynamic-chain", "forcing", 85, FORCING, forms.DYNAMIC),
    Strategy("dynamic-chain-plus", "forcing", 90, FORCING, forms.PLUS),
    Strategy("nested-chain", "nested", 95, FORCING, forms.NESTS_CHAINS),
    Strategy("nested-forcing-chain", "nested", 100, FORCING, forms.NESTS_STATIC),
    Strategy("nested-dynamic-chain", "nested", 105, FORCING, forms.NESTS_DYNAMIC),
    Strategy("twice-nested-chain", "nested", 110, FORCING, forms.NESTS_TWICE),
)
BY_NAME = {strategy.name: strategy for strategy in PIPELINE}
STRATEGIES = tuple(BY_NAME)
APPLY_VALUES = PIPELINE[0]


def _classic() -> Pipeline:
    """Sudoku Explainer 1.2.1 has no links and only two wings, and tries aligned pairs sooner."""
    kept = [s for s in PIPELINE if s.finder not in (LINKS, W_WING, LARGE_WING)]
    kept.remove(BY_NAME["aligned-pair"])
    kept.insert(kept.index(BY_NAME["x-chain"]), BY_NAME["aligned-pair"])
    return tuple(kept)


CLASSIC = _classic()
GROUPS = {
    **{s.family: tuple(t for t in PIPELINE if t.family == s.family) for s in PIPELINE},
    "naked-subsets": tuple(s for s in PIPELINE if s.finder == NAKED),
    "hidden-subsets": tuple(s for s in PIPELINE if s.finder == HIDDEN and not s.forms),
    "all": PIPELINE,
    "classic": CLASSIC,
    "backtracking": (),
}

Chosen = str | Callable[..., Any] | Iterable[str | Callable[..., Any]]


def up_to(ceiling: int, pipeline: Pipeline = PIPELINE) -> Pipeline:
    """As much of a pipeline as a puzzle can need, whose rating in tenths is at most this."""
    while pipeline[-1].tenths > ceiling:
        pipeline = pipeline[:-1]
    return pipeline


def level_of(tenths: int) -> str:
    return LEVELS[sum(tenths > ceiling for ceiling in LEVEL_CEILINGS)]


def pipeline_of(chosen: Chosen | None) -> Pipeline:
    """The user's names and functions, in their order, after `apply-values`, which all need."""
    if chosen is None:
        return PIPELINE
    items: Any = [chosen] if isinstance(chosen, str) or not np.iterable(chosen) else chosen
    picked = [strategy for item in items for strategy in _strategies(item)]
    pipeline = tuple(dict.fromkeys([APPLY_VALUES, *picked] if picked else []))
    if len(pipeline) >= MOST_STAGES:
        raise PuzzleError(f"a pipeline has at most {MOST_STAGES - 1} strategies")
    if pipeline in (PIPELINE[: len(pipeline)], CLASSIC):
        return pipeline
    return tuple(strategy._replace(needless_from=LARGEST) for strategy in pipeline)


def requested(text: str | None, served: bool) -> Chosen | None:
    """The strategies of a command, which may also name a function as `module:function`."""
    if text is None or ":" not in text:
        return text
    if served:
        raise PuzzleError("a request cannot name a function: strategies takes only built-in names")
    return [imported(name.strip()) if ":" in name else name for name in text.split(",")]


def imported(name: str) -> Any:
    """As with `python -m`, the module may be in the current folder."""
    module, _, function = name.partition(":")
    if os.getcwd() not in sys.path:
        sys.path.append(os.getcwd())
    try:
        return getattr(import_module(module.removesuffix(".py")), function)
    except Exception as error:
        raise PuzzleError(f"cannot load {name}: {type(error).__name__}: {error}") from None


def strategy_named(name: Any) -> Strategy:
    strategies = _named(name) if isinstance(name, str) else ()
    if len(strategies) != 1:
        raise PuzzleError(f"expected the name of one strategy, not {excerpt(name)}")
    return strategies[0]


def _strategies(item: Any) -> Pipeline:
    if isinstance(item, str):
        return tuple(strategy for name in item.split(",") for strategy in _named(name))
    if not callable(item) or isinstance(item, type) or type(item).__hash__ is None:
        raise PuzzleError(f"a strategy is a name or a function, not {excerpt(item)}")
    name = getattr(item, "__name__", type(item).__name__)
    name = re.sub(r"[^\w<>.-]", "_", name)  # so that it can stand in a template, and in JSON
    return (Strategy(name, "own", UNRATED, "", function=item),)


def _named(name: str) -> Pipeline:
    key = "-".join(name.lower().replace("_", " ").split())
    if strategy := BY_NAME.get(key) or BY_NAME.get(key.removesuffix("s")):
        return (strategy,)
    if key not in GROUPS:
        raise PuzzleError(
            f"no strategy is called {excerpt(name)}. There are {', '.join(BY_NAME)}, "
            f"and the groups {', '.join(GROUPS)}"
        )
    return GROUPS[key]
