"""explain."""

from collections.abc import Iterator
from functools import partial

from fastpuzzle._run.scheduling import ranges
from fastpuzzle._verbs import (
    Answer,
    Encoded,
    GridText,
    Option,
    Request,
    Results,
    Status,
    Table,
    Verb,
    spaced,
)
from fastpuzzle.sudoku.clashes import diagnoses
from fastpuzzle.sudoku.reasoning.catalog import pipeline_of, requested
from fastpuzzle.sudoku.reasoning.deducing import OUT_OF_TIME, grid_of
from fastpuzzle.sudoku.reasoning.explaining import explain_batches, extent_of
from fastpuzzle.sudoku.reasoning.steps import Steps
from fastpuzzle.sudoku.verbs.options import OPTIONS, STRATEGIES, batches, grid_column, with_errors

SEVERAL = "the puzzle has several solutions"


def explain(request: Request) -> Results:
    """In text, a blank line stands between one puzzle's steps and the next one's."""
    results = (result for steps in _steps(request) for result in _results(request, steps))
    return results if request.hint else spaced(results)


def _steps(request: Request) -> Iterator[Steps]:
    chosen, attempt = requested(request.strategies, request.served), request.attempt
    if attempt is None:
        extent = {"hint": request.hint, "next_digit": request.next_digit}
        return explain_batches(batches(request), strategies=chosen, **extent, **request.effort)
    from fastpuzzle.sudoku.reasoning.attempts import Advice

    how = pipeline_of(chosen), request.timeout, extent_of(request.hint, True), attempt
    each = (b.part(one) for b in batches(request) if b for one in ranges(len(b.grids), 1))
    return (Advice(one, *how) for one in each)


def _results(request: Request, steps: Steps) -> Iterator[Answer | Table]:
    """A table with an answer for each puzzle; or else an answer for each step that is drawn."""
    records, as_json = range(len(steps.counts)), request.format == "json"
    told = steps.told(records, as_json) if request.format != "svg" else [""] * len(records)
    grids = grid_column(grid_of(steps.masks), steps.batch.symbols).values()
    answers = [*map(partial(_answer, request, steps), records, steps.counts.tolist(), told, grids)]
    table = Table.of(answers, spaced=not request.hint)
    if request.format != "svg" or not (request.each_step or _is_a_hint(request)):
        yield with_errors(table, steps.batch)
        return
    for record, whole in enumerate(with_errors(table, steps.batch).answers()):
        drawn = enumerate(steps.data(record) if whole.picture else ())
        pictures = [partial(steps.picture, record, *step) for step in drawn]
        yield from [whole._replace(picture=picture) for picture in pictures] or [whole]


def _is_a_hint(request: Request) -> bool:
    return bool(request.hint or request.next_digit or request.attempt is not None)


def _answer(
    request: Request, steps: Steps, record: int, count: int, told: str, grid: str
) -> Answer:
    batch, status = steps.batch, "explained" if count == 1 else "multiple"
    if count == OUT_OF_TIME:
        return Answer.timeout()
    if count == 0:
        [verdict] = diagnoses(steps.puzzles[record : record + 1], batch.rules, batch.symbols)
        clash = verdict.partition(": ")[2]
        return Answer.unsolvable(clash and f"{batch.place(record)}: {clash}", steps=[])
    data = {"status": status, "steps": Encoded(f"[{told}]"), "grid": grid}
    words, picture = told or "solved: every cell is filled", partial(steps.scene, record)
    answer = Answer(data, words, picture=picture)
    if count == 1:
        return answer
    if _is_a_hint(request) and (each := steps.data(record)) and (request.hint or each[-1].placed):
        return answer._replace(status=Status.FAILED, message=f"{batch.place(record)}: {SEVERAL}")
    return answer._replace(status=Status.FAILED, text=f"{told}\nstuck: {SEVERAL}".lstrip())


VERBS = {
    "explain": Verb(
        explain,
        "print the deductions that solve each puzzle",
        "fastpuzzle sudoku explain data/euler.txt --hint",
        (
            *OPTIONS,
            Option("hint", bool, "give only the next step", False),
            Option("next_digit", bool, "give the steps up to the next digit", False),
            Option(
                "attempt",
                GridText,
                "a player's grid: name its mistakes, then give the next digit",
                metavar="GRID",
            ),
            Option("each_step", bool, "with --format svg, draw every step", False),
            STRATEGIES,
        ),
        formats=("text", "svg"),
        distributed=True,
    ),
}
