"""The search with odds, for a stubborn puzzle: its steps cost more, and it takes far fewer.

It has a module to itself, so that it is compiled only when a puzzle first needs it.
"""

import numpy as np

from fastpuzzle._native.kernel import kernel
from fastpuzzle.crossmath.engine.odds import Odds
from fastpuzzle.crossmath.engine.packing import Heading
from fastpuzzle.crossmath.engine.solver import Job, work
from fastpuzzle.crossmath.engine.tables import Listed, Table, Tables

MOST_ROWS = 1 << 22


def fresh_odds(heading: Heading, ranks: int) -> Odds:
    live = np.empty((heading.bank_size + 2) * heading.equations, np.int64)
    tables = Tables(Listed(), Table.array(heading.equations), live, np.empty(MOST_ROWS, np.int64))
    return Odds(tables, np.ones(2 * heading.numbers * ranks), np.ones(ranks))


@kernel
def search_with_odds(job: Job, odds: Odds) -> int:
    return work(job, odds)
