"""What the crossmath verbs say about each puzzle, as text, JSON or a picture."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from fastpuzzle._verbs import Answer, Block, Status, to_json
from fastpuzzle.crossmath.engine.facts import Recipe
from fastpuzzle.crossmath.engine.solver import READ, SOLVE
from fastpuzzle.crossmath.engine.verdicts import OUT_OF_TIME, SOUND
from fastpuzzle.crossmath.generating import Made, make
from fastpuzzle.crossmath.outcomes import Outcome, outcomes
from fastpuzzle.crossmath.puzzles import written
from fastpuzzle.crossmath.text import Batch
from fastpuzzle.crossmath.tidying import plain_form
from fastpuzzle.errors import LEVELS

Say = Callable[[Outcome, int], Answer]  # from an outcome and the limit of its search

_judged = lru_cache(8)(Answer.judged)


class Job(NamedTuple):
    task: int
    limit: int
    say: Say
    format: str
    timeout: float | None


def _generated(made: Made) -> Answer:
    return Answer({"status": "generated", **made._asdict()}, made.puzzle)


def generated_block(
    recipe: Recipe, seed: int, timeout: float | None, format: str, indices: range
) -> Block:
    return _joined(list(map(_generated, make(recipe, seed, timeout, indices))), format, "\n\n")


def worksheet(made: Iterable[Made], with_keys: bool) -> Iterator[Answer]:
    """The keys come after all the puzzles, so that they can be cut off."""
    keys = []
    for number, one in enumerate(made, 1):
        puzzle = written(one.puzzle)
        picture = puzzle.svg(f"Puzzle {number} · {one.level}")
        yield _generated(one)._replace(text=picture, drawn=True)
        if with_keys:
            picture = written(one.solution, None, puzzle).svg(f"Answer {number}")
            keys.append(_generated(one)._replace(text=picture, drawn=True))
    yield from keys


def _search(job: Job, batch: Batch) -> list[Outcome]:
    return outcomes(batch, job.task, job.limit, job.timeout)


def _answer(job: Job, name: str, outcome: Outcome) -> Answer:
    if outcome.verdict == SOUND:
        return job.say(outcome, job.limit)
    place = f"{name}:{outcome.line}"
    if outcome.is_error:
        return Answer.error(place, outcome.text)
    if outcome.verdict == OUT_OF_TIME:
        return Answer.timeout()
    answer = job.say(outcome, job.limit)
    return answer if "clash" in answer.data else answer._replace(message=f"{place}: {outcome.text}")


def block(job: Job, batch: Batch) -> Block | None:
    answers = [_answer(job, batch.name, outcome) for outcome in _search(job, plain_form(batch))]
    return _joined(answers, job.format, "\n\n" if job.task == SOLVE else "\n") if answers else None


def _joined(answers: list[Answer], format: str, between: str) -> Block:
    """One call of the JSON encoder for all the answers takes half as long as one for each."""
    data, texts, statuses, messages, *_ = zip(*answers)
    if format == "json":
        output = to_json(data)[1:-1].replace('},{"status"', '}\n{"status"')
    else:
        output = between.join(texts)
    return Block(f"{output}\n".encode(), len(answers), max(statuses), [*filter(None, messages)])


def _with_puzzles(job: Job, batch: Batch) -> Iterator[tuple[Outcome, str]]:
    batch = plain_form(batch)
    return zip(_search(job, batch), (read.text for read in outcomes(batch, READ, 1, None)))


def answer_keys(job: Job, batch: Batch) -> list[Answer]:
    keys = []
    for outcome, puzzle in _with_puzzles(job, batch):
        answer = _answer(job, batch.name, outcome)
        if answer.status == Status.OK:
            picture = written(outcome.text, None, written(puzzle)).svg()
            answer = answer._replace(text=picture, drawn=True)
        keys.append(answer)
    return keys


def page_entries(job: Job, batch: Batch) -> list[tuple[str, str] | Answer]:
    """The level and text of each puzzle, or why it is left out."""
    entries: list[tuple[str, str] | Answer] = []
    for outcome, puzzle in _with_puzzles(job, batch):
        answer = _answer(job, batch.name, outcome)
        message = answer.message or f"{batch.name}:{outcome.line}: left out of the page"
        playable = answer.status == Status.OK
        entries.append(
            (LEVELS[outcome.level], puzzle) if playable else answer._replace(message=message)
        )
    return entries


def solved(outcome: Outcome, _: int) -> Answer:
    if not outcome.solutions:
        return Answer.unsolvable(solution=None)
    return Answer({"status": "solved", "solution": outcome.text}, outcome.text)


def counted(outcome: Outcome, limit: int) -> Answer:
    return Answer.counted(outcome.solutions, limit)


def checked(outcome: Outcome, _: int) -> Answer:
    return _judged(outcome.judgement)


def rated(outcome: Outcome, limit: int) -> Answer:
    if outcome.solutions != 1:
        return checked(outcome, limit)
    return Answer({"status": "rated", "level": LEVELS[outcome.level]}, LEVELS[outcome.level])
