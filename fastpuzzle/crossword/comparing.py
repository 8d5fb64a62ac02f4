"""Compare ways to search for a fill, on a set of grids."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

import numpy as np

from fastpuzzle._compare.measuring import Run, Turn, first_turn, measure, refuse_wrong
from fastpuzzle._compare.table import Comparison
from fastpuzzle._native.random import settle_seed
from fastpuzzle.crossword.checking import check
from fastpuzzle.crossword.filling import ORDERS, first_fill
from fastpuzzle.crossword.model import Fill, Grid
from fastpuzzle.crossword.text import checked_grid

TIMEOUT = 1.0
WARM_UP = 0.002  # seconds on each grid
HEADINGS = ("search", "no dead end", "dead ends")


def strategies(
    grids: Iterable[Grid | str] | Mapping[str, Grid | str] | Grid | str,
    words: Any = None,
    *,
    min_score: int | None = None,
    max_shared: int | None = None,
    repeat: int = 1,
    shuffle: bool = False,
    seed: int | None = 0,
    cutoff: float | None = None,
    timeout: float | None = TIMEOUT,
) -> Comparison:
    """Time each way to search, up to its first fill of each grid or a proof that there is none.

    A search skips a grid after `timeout` seconds, and its run is cut off after `cutoff` in all.
    With `shuffle`, each repeat has another seed.
    """
    if not isinstance(grids, Mapping):
        listed = [grids] if isinstance(grids, Grid | str) or not np.iterable(grids) else grids
        grids = {f"grid {number}": grid for number, grid in enumerate(listed, 1)}
    names, patterns = list(grids), list(map(checked_grid, grids.values()))
    first, first_seed = first_turn(len(patterns), cutoff, timeout), settle_seed(seed)
    rules: dict[str, Any] = {"words": words, "min_score": min_score, "max_shared": max_shared}
    flaws = [set(check(grid, **rules).problems) for grid in patterns]
    for grid in 2 * patterns:  # the words of a length are indexed once they have been used twice
        first_fill(grid, timeout=WARM_UP, **rules)

    def run(order: str, turn: Turn) -> Run:
        def fill(grid: Grid, timeout: float) -> tuple[Fill | None, int]:
            seed = first_seed ^ turn.number * shuffle
            attempt, dead_ends = first_fill(grid, order=order, seed=seed, timeout=timeout, **rules)
            return attempt.result(), dead_ends

        seconds, found = turn.time_each(fill, patterns)
        fills, dead_ends = zip(*(each or (None, 0) for each in found))
        wrong = [_is_wrong(*each, rules) for each in zip(fills, patterns, flaws)]
        refuse_wrong(np.array(wrong), names.__getitem__)
        return Run(seconds, np.array([each is not None for each in fills]), np.array(dead_ends))

    contenders = {order: partial(run, order) for order in ORDERS}
    return measure(contenders, first, repeat, shuffle)._replace(headings=HEADINGS)


def _is_wrong(fill: Fill | None, grid: Grid, flaws: set[str], rules: dict[str, Any]) -> bool:
    """It changes the grid's letters, or `check` finds more in it than in the grid."""
    if fill is None:
        return False
    kept = all(own == other for own, other in zip(grid.cells, fill.cells) if own.isalpha())
    return not (kept and flaws.issuperset(check(fill, **rules).problems))
