"""`fastpuzzle crossmath`: generate, solve, count, check, rate and page."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from typing import Any, NamedTuple

from fastpuzzle._files import Source
from fastpuzzle._native.chunks import map_chunks
from fastpuzzle._native.random import settle_seed
from fastpuzzle.cli.verbs import SEED, Answer, Block, Option, Request, Status, Verb, inputs, to_json
from fastpuzzle.crossmath.generating import Made, chunks_for, make
from fastpuzzle.crossmath.kernels.facts import Recipe
from fastpuzzle.crossmath.kernels.solver import COUNT, RATE, READ, SOLVE
from fastpuzzle.crossmath.kernels.verdicts import OUT_OF_TIME, SOUND
from fastpuzzle.crossmath.outcomes import Outcome, outcomes
from fastpuzzle.crossmath.puzzles import written
from fastpuzzle.crossmath.recipes import MOST_EQUATIONS, recipe_for
from fastpuzzle.crossmath.solving import settle_limit
from fastpuzzle.crossmath.text import Batch, batches
from fastpuzzle.crossmath.tidying import plain_form
from fastpuzzle.errors import LEVELS, PuzzleError

Say = Callable[[Outcome, int], Answer]  # from an outcome and the limit of its search


class Job(NamedTuple):
    task: int
    limit: int
    say: Say
    format: str
    timeout: float | None


def generate(request: Request) -> Iterable[Answer | Block]:
    if request.answers and request.format != "svg":
        raise PuzzleError("answers is for the svg format; JSON always has the solution")
    recipe, seed = recipe_for(**_given(request, RECIPE_OPTIONS)), settle_seed(request.seed)
    chunks, workers = chunks_for(recipe, request.count), (request.jobs, request.executor)
    if request.format == "svg":
        made = map_chunks(partial(make, recipe, seed, request.timeout), chunks, *workers)
        return _worksheet((one for chunk in made for one in chunk), request.answers)
    work = partial(_generated_block, recipe, seed, request.timeout, request.format)
    return _spaced(map_chunks(work, chunks, *workers), request.format)


def solve(request: Request) -> Iterable[Answer | Block]:
    if request.format == "svg":
        return (a for chunk in _each_batch(request, _keys, SOLVE, 1, _solved) for a in chunk)
    return _spaced(_each_batch(request, _block, SOLVE, 1, _solved), request.format)


def count(request: Request) -> Iterator[Block]:
    return _each_batch(request, _block, COUNT, settle_limit(request.limit), _counted)


def check(request: Request) -> Iterator[Block]:
    return _each_batch(request, _block, COUNT, 2, _checked)


def rate(request: Request) -> Iterator[Block]:
    return _each_batch(request, _block, RATE, 2, _rated)


def page(request: Request) -> Iterator[Answer]:
    from fastpuzzle.crossmath.publishing import generated_pool, html

    options, pool = _given(request, (*RECIPE_OPTIONS, POOL_SIZE, SEED)), []
    if not request.puzzle:
        pool = list(generated_pool(request.timeout, request.jobs, request.executor, **options))
    elif options:
        raise PuzzleError(f"{next(iter(options))} is for a page that generates its own puzzles")
    for chunk in _each_batch(request, _playable, RATE, 2, _solved):
        pool += [entry for entry in chunk if not isinstance(entry, Answer)]
        yield from (entry for entry in chunk if isinstance(entry, Answer))
    if pool:
        document = html(pool, request.title).rstrip()
        yield Answer({"status": "generated", "html": document}, document, drawn=True)


def _given(request: Request, options: Iterable[Option]) -> dict[str, Any]:
    """The options that the user set, as the Python functions take them."""
    given = {option.name: getattr(request, option.name) for option in options}
    given["bank"] = False if given.pop("no_bank") else None
    return {name: value for name, value in given.items() if value is not None}


def _generated(made: Made) -> Answer:
    return Answer({"status": "generated", **made._asdict()}, made.puzzle)


def _generated_block(
    recipe: Recipe, seed: int, timeout: float | None, format: str, indices: range
) -> Block:
    return _joined(list(map(_generated, make(recipe, seed, timeout, indices))), format, "\n\n")


def _worksheet(made: Iterable[Made], with_keys: bool) -> Iterator[Answer]:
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


def _spaced(blocks: Iterable[Block], format: str) -> Iterator[Block]:
    """In text, a blank line stands between grids."""
    gap = b""
    for block in blocks:
        yield block._replace(output=gap + block.output)
        gap = b"\n" if format == "text" else b""


def _each_batch(
    request: Request, work: Callable[[Job, Batch], Any], task: int, limit: int, say: Say
) -> Iterator[Any]:
    """Workers both search and write, which leaves this thread only reading and printing."""
    job = Job(task, limit, say, request.format, request.timeout)
    for source in request.puzzle or ():
        results = map_chunks(partial(work, job), batches(source), request.jobs, request.executor)
        found = False
        for result in filter(None, results):
            found = True
            yield result
        if not found:
            raise PuzzleError(f"{source.name}: no puzzle")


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


def _block(job: Job, batch: Batch) -> Block | None:
    answers = [_answer(job, batch.name, outcome) for outcome in _search(job, plain_form(batch))]
    return _joined(answers, job.format, "\n\n" if job.task == SOLVE else "\n") if answers else None


def _joined(answers: list[Answer], format: str, between: str) -> Block:
    """One call of the JSON encoder for all the answers takes half as long as one for each."""
    data, texts, statuses, messages, _ = zip(*answers)
    if format == "json":
        output = to_json(data)[1:-1].replace('},{"status"', '}\n{"status"')
    else:
        output = between.join(texts)
    return Block(f"{output}\n".encode(), len(answers), max(statuses), [*filter(None, messages)])


def _with_puzzles(job: Job, batch: Batch) -> Iterator[tuple[Outcome, str]]:
    batch = plain_form(batch)
    return zip(_search(job, batch), (read.text for read in outcomes(batch, READ, 1, None)))


def _keys(job: Job, batch: Batch) -> list[Answer]:
    keys = []
    for outcome, puzzle in _with_puzzles(job, batch):
        answer = _answer(job, batch.name, outcome)
        if answer.status == Status.OK:
            picture = written(outcome.text, None, written(puzzle)).svg()
            answer = answer._replace(text=picture, drawn=True)
        keys.append(answer)
    return keys


def _playable(job: Job, batch: Batch) -> list[tuple[str, str] | Answer]:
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


def _solved(outcome: Outcome, _: int) -> Answer:
    if not outcome.solutions:
        return Answer.unsolvable(solution=None)
    return Answer({"status": "solved", "solution": outcome.text}, outcome.text)


def _counted(outcome: Outcome, limit: int) -> Answer:
    count, exact = outcome.solutions, outcome.solutions < limit
    data = {"status": "counted", "count": count, "exact": exact}
    return Answer(data, f"{count}{'' if exact else '+'}", Status.OK if count else Status.FAILED)


def _checked(outcome: Outcome, _: int) -> Answer:
    return _judged(outcome.judgement)


@lru_cache(8)
def _judged(judgement: str) -> Answer:
    status, _, clash = judgement.partition(": ")
    data = {"status": status, "clash": clash} if clash else {"status": status}
    return Answer(data, judgement, Status.OK if status == "unique" else Status.FAILED)


def _rated(outcome: Outcome, limit: int) -> Answer:
    if outcome.solutions != 1:
        return _checked(outcome, limit)
    return Answer({"status": "rated", "level": LEVELS[outcome.level]}, LEVELS[outcome.level])


POOL_SIZE = Option("count", int, "puzzles in the page (default: 300)")
RECIPE_OPTIONS = (
    Option("equations", int, "equations in each puzzle (default: 10)", most=MOST_EQUATIONS),
    Option("ops", str, "the signs to use, such as '+-*/' (default: +-)"),
    Option("level", str, "the reasoning that a puzzle needs (default: any)", choices=LEVELS),
    Option("range", str, "the numbers to use (default: 1..99)", metavar="LOW..HIGH"),
    Option("width", int, "the most cells across"),
    Option("height", int, "the most cells down"),
    Option("operands", int, "3 mixes in equations such as 2 + 3 * 4 = 14", least=2, most=3),
    Option("no_bank", bool, "give a range in place of the hidden numbers", False),
    Option("hidden", int, "hide up to this share of the numbers", metavar="PERCENT", most=100),
)

VERBS = {
    "generate": Verb(
        generate,
        "make puzzles with one solution each",
        "fastpuzzle crossmath generate --equations 13 --ops '+-*/' --level hard",
        (
            *RECIPE_OPTIONS,
            Option("count", int, "how many puzzles", 1),
            SEED,
            Option("answers", bool, "in SVG, add the answer keys after the puzzles", False),
        ),
        formats=("text", "svg"),
        distributed=True,
    ),
    "solve": Verb(
        solve,
        "print the filled grid of each puzzle",
        "fastpuzzle crossmath solve data/crossmath/levels.txt",
        (inputs(),),
        formats=("text", "svg"),
        distributed=True,
    ),
    "count": Verb(
        count,
        "print the number of solutions of each puzzle",
        "fastpuzzle crossmath count data/crossmath/square.txt --limit 1000",
        (inputs(), Option("limit", int, "stop at this many, and print N+")),
        distributed=True,
    ),
    "check": Verb(
        check,
        "say whether each puzzle is unique, multiple, unsolvable or invalid",
        "fastpuzzle crossmath check data/crossmath/levels.txt",
        (inputs(),),
        distributed=True,
    ),
    "rate": Verb(
        rate,
        "print the level of the reasoning that each puzzle needs",
        "fastpuzzle crossmath rate data/crossmath/levels.txt",
        (inputs(),),
        distributed=True,
    ),
    "page": Verb(
        page,
        "write one HTML file to play puzzles on",
        "fastpuzzle crossmath page -o play.html",
        (
            Option(
                "puzzle",
                Source,
                "files of puzzles, or - for standard input; with none, it generates its own",
                metavar="FILE",
                positional=True,
                many=True,
            ),
            Option("title", str, "the page's heading", "Crossmath"),
            POOL_SIZE,
            RECIPE_OPTIONS[0]._replace(
                help="equations in each puzzle (default: 8 to 22, by level)"
            ),
            *RECIPE_OPTIONS[1:],
            SEED,
        ),
        formats=("html",),
    ),
}
