"""rate, and solve with `--strategies`."""

from collections.abc import Mapping
from functools import partial
from itertools import compress, count
from typing import Any

from fastpuzzle._verbs import Answer, Quick, Request, Results, Status, Table, Verb
from fastpuzzle.sudoku.grids import as_one
from fastpuzzle.sudoku.reasoning.catalog import BY_NAME, requested
from fastpuzzle.sudoku.reasoning.deducing import OUT_OF_TIME, Deductions, deduce_batches, grid_of
from fastpuzzle.sudoku.reasoning.rating import Rating, Ratings, rate_batches
from fastpuzzle.sudoku.verbs.options import (
    OPTIONS,
    STRATEGIES,
    batches,
    drawn_column,
    grid_column,
    plain_line,
    wants_drawing,
    with_errors,
)

RATING_STATUS = {"multiple": Status.FAILED, "unsolvable": Status.FAILED, "timeout": Status.TIMEOUT}
COLUMNS = {"status": str, "rating": float, "level": str, "strategy": str}
HARDEST_AT_ONCE = BY_NAME["x-chain"].tenths - 1


def rate(request: Request) -> Results:
    chosen = requested(request.strategies, request.served)
    for ratings in rate_batches(batches(request), strategies=chosen, **request.effort):
        keys = [(rating, rating.pearl, rating.diamond) for rating in ratings.each()]
        yield with_errors(Table.by_key(keys, lambda key: _rated(key[0])), ratings.batch)


def _rated(rating: Rating) -> Answer:
    data = rating._asdict() | {"pearl": rating.pearl, "diamond": rating.diamond}
    return Answer(data, str(rating), RATING_STATUS.get(rating.status, Status.OK))


def _rate_at_once(line: str, params: Mapping[str, Any]) -> Answer | None:
    if params:
        return None
    [rating] = Ratings(as_one(line), ceiling=HARDEST_AT_ONCE).each()
    return None if rating.status == "beyond" else _rated(rating)


def solve(request: Request) -> Results:
    chosen = requested(request.strategies, request.served)
    for found in deduce_batches(batches(request), chosen, **request.effort):
        yield with_errors(_deduced(found, wants_drawing(request)), found.batch)


def _deduced(found: Deductions, drawing: bool) -> Table:
    batch, grids = found.batch, grid_of(found.masks)
    lines, stuck = grid_column(grids, batch.symbols), (grids == 0).any(axis=(1, 2))
    shown = drawn_column(grids, batch) if drawing else lines
    form = Answer({"status": "solved", "solution": lines}, shown)
    solutions = grids * (~stuck & (found.counts > 0))[:, None, None]
    table = Table(len(grids), form, picture=found.scene, array=solutions)
    for record, line, words in compress(zip(count(), lines.values(), shown.values()), stuck):
        data = {"status": "stuck", "solution": None, "grid": line}
        words = ("stuck\n" if drawing else "stuck ") + words
        table.put(record, Answer(data, words, Status.FAILED, picture=partial(found.scene, record)))
    table.put(found.counts == 0, Answer.unsolvable(solution=None))
    table.put(found.counts == OUT_OF_TIME, Answer.timeout())
    return table


VERBS = {
    "rate": Verb(
        rate,
        "print each puzzle's rating on Sudoku Explainer's scale, level and hardest strategy",
        "fastpuzzle sudoku rate data/euler.txt",
        (*OPTIONS, STRATEGIES),
        distributed=True,
        columns={**COLUMNS, "pearl": float, "diamond": float, "error": str},
        quick=Quick(plain_line, _rate_at_once, few=4),
    ),
}
