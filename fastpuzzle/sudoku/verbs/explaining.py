"""explain."""

from collections.abc import Iterator
from functools import partial

from fastpuzzle import sudoku
from fastpuzzle._run.scheduling import ranges
from fastpuzzle._verbs import Answer, Option, Request, Results, Status, Table, Verb
from fastpuzzle._verbs.table import spaced
from fastpuzzle.sudoku import text
from fastpuzzle.sudoku.batch import Batch
from fastpuzzle.sudoku.clashes import diagnoses
from fastpuzzle.sudoku.reasoning.catalog import requested
from fastpuzzle.sudoku.reasoning.chunking import without_rules
from fastpuzzle.sudoku.reasoning.deducing import OUT_OF_TIME
from fastpuzzle.sudoku.reasoning.explaining import Explanation, explain_batches
from fastpuzzle.sudoku.verbs.options import OPTIONS, STRATEGIES, batches

SEVERAL = "the puzzle has several solutions"


def explain(request: Request) -> Results:
    """In text, a blank line stands between one puzzle's steps and the next one's."""
    tables = _attempted(request) if request.attempt is not None else _explained(request)
    return tables if request.hint else spaced(tables)


def _explained(request: Request) -> Iterator[Table]:
    for walk in explain_batches(
        batches(request),
        hint=request.hint,
        next_digit=request.next_digit,
        strategies=requested(request.strategies, request.served),
        **request.effort,
    ):
        answers = []
        for record, count in enumerate(walk.counts.tolist()):
            if count > 0:
                answers += _answers(request, walk.batch, record, Explanation(walk, record))
            else:
                answers.append(_failure(walk.batch, record, count == OUT_OF_TIME))
        yield Table.by_key(range(len(answers)), answers.__getitem__, spaced=not request.hint)


def _attempted(request: Request) -> Iterator[Table]:
    chosen = requested(request.strategies, request.served)
    options = {"hint": request.hint, "strategies": chosen, "timeout": request.timeout}
    for batch in map(without_rules, filter(None, batches(request))):
        for one in map(batch.part, ranges(len(batch.grids), 1)):
            found = None if one.errors else sudoku.explain(one, attempt=request.attempt, **options)
            answers = _answers(request, one, 0, found) if found else [_failure(one, 0, False)]
            yield Table.by_key(range(len(answers)), answers.__getitem__)


def _failure(batch: Batch, record: int, late: bool) -> Answer:
    if record in batch.errors:
        return Answer.error(batch.place(record), batch.errors[record])
    if late:
        return Answer.timeout()
    [verdict] = diagnoses(batch.grids[record : record + 1], batch.rules, batch.symbols)
    clash = verdict.partition(": ")[2]
    return Answer.unsolvable(clash and f"{batch.place(record)}: {clash}", steps=[])


def _answers(request: Request, batch: Batch, record: int, found: Explanation) -> list[Answer]:
    """One answer, except that each step that is drawn has its own."""
    as_data = request.format == "json"
    data = {
        "status": "explained" if found.unique else "multiple",
        "steps": [step._asdict() for step in found.steps] if as_data else [],
        "grid": text.line(found.grid, batch.symbols),
    }
    said = repr(found) if request.format == "text" else ""
    answer = Answer(data, said or "solved: every cell is filled", picture=found.scene)
    partly = request.hint or request.next_digit or request.attempt is not None
    if not found.unique:
        if partly and (steps := found.steps) and (request.hint or steps[-1].placed):
            answer = answer._replace(message=f"{batch.place(record)}: {SEVERAL}")
        else:
            answer = answer._replace(text=f"{said}\nstuck: {SEVERAL}".lstrip())
        answer = answer._replace(status=Status.FAILED)
    if request.format == "svg" and (partly or request.each_step) and found.steps:
        return [answer._replace(picture=partial(found.picture, n)) for n in range(len(found.steps))]
    return [answer]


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
                str,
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
