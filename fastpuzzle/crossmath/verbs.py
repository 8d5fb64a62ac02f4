"""`fastpuzzle crossmath`: generate, solve, count, check, rate and page."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from fastpuzzle._io.files import Source
from fastpuzzle._native.random import settle_seed
from fastpuzzle._run.scheduling import map_chunks
from fastpuzzle._verbs import SEED, Answer, Block, Option, Request, Verb, inputs
from fastpuzzle.crossmath.answers import (
    Job,
    Say,
    answer_keys,
    block,
    checked,
    counted,
    generated_block,
    page_entries,
    rated,
    solved,
    worksheet,
)
from fastpuzzle.crossmath.engine.solver import COUNT, RATE, SOLVE
from fastpuzzle.crossmath.generating import chunks_for, make
from fastpuzzle.crossmath.recipes import MOST_EQUATIONS, recipe_for
from fastpuzzle.crossmath.text import Batch, batches
from fastpuzzle.errors import LEVELS, PuzzleError, settle_limit, whole_number

MOST_DRAWN = 200_000  # equations on one sheet


def generate(request: Request) -> Iterable[Answer | Block]:
    if request.answers and request.format != "svg":
        raise PuzzleError("answers is for the svg format; JSON always has the solution")
    recipe, seed = recipe_for(**_given(request, RECIPE_OPTIONS)), settle_seed(request.seed)
    chunks, workers = chunks_for(recipe, request.count), (request.jobs, request.executor)
    if request.format == "svg":
        whole_number("in SVG, count", request.count, most=MOST_DRAWN // recipe.equations)
        made = map_chunks(partial(make, recipe, seed, request.timeout), chunks, *workers)
        return worksheet((one for chunk in made for one in chunk), request.answers)
    work = partial(generated_block, recipe, seed, request.timeout, request.format)
    return _spaced(map_chunks(work, chunks, *workers), request.format)


def solve(request: Request) -> Iterable[Answer | Block]:
    if request.format == "svg":
        return (a for chunk in _each_batch(request, answer_keys, SOLVE, 1, solved) for a in chunk)
    return _spaced(_each_batch(request, block, SOLVE, 1, solved), request.format)


def count(request: Request) -> Iterator[Block]:
    return _each_batch(request, block, COUNT, settle_limit(request.limit), counted)


def check(request: Request) -> Iterator[Block]:
    return _each_batch(request, block, COUNT, 2, checked)


def rate(request: Request) -> Iterator[Block]:
    return _each_batch(request, block, RATE, 2, rated)


def page(request: Request) -> Iterator[Answer]:
    from fastpuzzle.crossmath.publishing import generated_pool, html

    options, pool = _given(request, (*RECIPE_OPTIONS, POOL_SIZE, SEED)), []
    if not request.puzzle:
        pool = list(generated_pool(request.timeout, request.jobs, request.executor, **options))
    elif options:
        raise PuzzleError(f"{next(iter(options))} is for a page that generates its own puzzles")
    for chunk in _each_batch(request, page_entries, RATE, 2, solved):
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


def _spaced(blocks: Iterable[Block], format: str) -> Iterator[Block]:
    """In text, a blank line stands between grids."""
    gap = b""
    for each in blocks:
        yield each._replace(output=gap + each.output)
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
