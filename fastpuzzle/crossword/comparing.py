"""Compare ways to search for a fill, on a set of grids."""

from collections.abc import Iterable
from functools import partial
from typing import Any

import numpy as np

from fastpuzzle._compare.measuring import Run, Turn, first_turn, measure
from fastpuzzle._compare.table import Comparison
from fastpuzzle._native.random import settle_seed
from fastpuzzle.crossword.filling import ORDERS, first_fill
from fastpuzzle.crossword.model import Grid
from fastpuzzle.crossword.text import checked_grid

TIMEOUT = 1.0
WARM_UP = 0.002  # seconds on each grid
HEADINGS = ("search", "no dead end", "dead ends")


def strategies(
    grids: Iterable[Grid | str] | Grid | str,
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
    listed = [grids] if isinstance(grids, Grid | str) or not np.iterable(grids) else grids
    patterns = [*map(checked_grid, listed)]
    first, first_seed = first_turn(len(patterns), cutoff, timeout), settle_seed(seed)
    rules: dict[str, Any] = {"words": words, "min_score": min_score, "max_shared": max_shared}
    for grid in 2 * patterns:  # the words of a length are indexed once they have been used twice
        first_fill(grid, timeout=WARM_UP, **rules)

    def run(order: str, turn: Turn) -> Run:
        def fill(grid: Grid, timeout: float) -> tuple[bool, int]:
            seed = first_seed ^ turn.number * shuffle
            attempt, dead_ends = first_fill(grid, order=order, seed=seed, timeout=timeout, **rules)
            return attempt.result() is not None, dead_ends

        seconds, found = turn.time_each(fill, patterns)
        filled, dead_ends = zip(*(each or (False, 0) for each in found))
        return Run(seconds, np.array(filled), np.array(dead_ends))

    contenders = {order: partial(run, order) for order in ORDERS}
    return measure(contenders, first, repeat, shuffle)._replace(headings=HEADINGS)
