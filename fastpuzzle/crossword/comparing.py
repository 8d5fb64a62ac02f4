"""Compare ways to search for a fill, on a set of grids."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

import numpy as np

from fastpuzzle._compare.measuring import check_settings, measure
from fastpuzzle._compare.table import Comparison, Wording
from fastpuzzle._compare.timing import Run, one_by_one
from fastpuzzle._native.kernel import I64
from fastpuzzle._native.random import settle_seed
from fastpuzzle.crossword.checking import check
from fastpuzzle.crossword.filling import ORDERS, first_fill
from fastpuzzle.crossword.model import Fill, Grid
from fastpuzzle.crossword.text import checked_grid
from fastpuzzle.errors import flag

TIMEOUT = 1.0
WARM_UP = 0.002  # seconds on each grid
WORDING = Wording("grids", "search", "no dead end", "dead ends")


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
    check_settings(len(patterns), repeat, cutoff)
    rules: dict[str, Any] = {"words": words, "min_score": min_score, "max_shared": max_shared}
    first_seed, shuffle = settle_seed(seed), flag("shuffle", shuffle)
    limit = min((each for each in (cutoff, timeout) if each is not None), default=None)
    flaws = [set(check(grid, **rules).problems) for grid in patterns]

    def run(order: str, turn: int, places: I64) -> Run:
        options = {**rules, "order": order, "seed": first_seed ^ turn * shuffle}

        def fill(grid: Grid) -> tuple[Fill | None, int]:
            attempt, dead_ends = first_fill(grid, timeout=limit, **options)
            return attempt.result(), dead_ends

        for grid in patterns * (2 * (turn == 0)):  # a list is indexed once it has been used twice
            first_fill(grid, timeout=WARM_UP, **options)
        seconds, found = one_by_one(fill, patterns, len(patterns), cutoff)
        fills, dead_ends = zip(*(each or (None, 0) for each in found))
        given = np.array([each is not None for each in fills])
        right = np.array([_is_right(*each, rules) for each in zip(fills, patterns, flaws)])
        return Run(seconds, right, given & ~right, np.array(dead_ends))

    contenders = {order: partial(run, order) for order in ORDERS}
    measured = measure(contenders, len(patterns), names.__getitem__, repeat, shuffle)
    return Comparison(*measured, len(patterns), "", repeat, shuffle, WORDING)


def _is_right(fill: Fill | None, grid: Grid, flaws: set[str], rules: dict[str, Any]) -> bool:
    """It keeps the grid's letters, and `check` finds no more in it than in the grid."""
    if fill is None:
        return False
    kept = all(own == other for own, other in zip(grid.cells, fill.cells) if own.isalpha())
    return kept and flaws.issuperset(check(fill, **rules).problems)
