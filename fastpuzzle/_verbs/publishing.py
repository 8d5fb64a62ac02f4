"""What `print` and `page` are for every puzzle, as Python functions and as verbs."""

from binascii import b2a_base64
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from importlib import import_module
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple

from fastpuzzle._io.files import FilePath, Source
from fastpuzzle._io.saving import format_for, replacing
from fastpuzzle._verbs import SEED, Answer, Option, Request, Results, Status, Verb, inputs
from fastpuzzle.errors import LEVELS, PuzzleError, one_of, whole_number

if TYPE_CHECKING:
    from fastpuzzle.render.exercise import Exercise

MOST_IN_A_FILE = {"pdf": 10_000, "svg": 10_000, "html": 100_000}  # any other format holds one
ANSWERS = Option("answers", bool, "in PDF or SVG, add the answer keys after the puzzles", False)
FOR_PDF = (
    Option("per_page", int, "in PDF, puzzles on a page (default: as many as fit well)", most=24),
    Option("paper", str, "in PDF, the size of a page (default: a4)", choices=("a4", "letter")),
)
TITLE = Option("title", str, "the heading of each page (default: the kind of puzzle)")
BOOKLET = (ANSWERS, *FOR_PDF, TITLE)
OWN_PUZZLES = inputs()._replace(
    help="files of puzzles, or - for standard input; with none, it generates its own", default=None
)
POOL = (
    Option("count", int, "how many puzzles to generate"),
    Option("level", str, "only this level (default: some of each)", choices=LEVELS),
    SEED,
)
FOR_READING = {"shape", "words", "timeout", "jobs", "executor"}  # other options are for generating


class Publisher(NamedTuple):
    """One kind of puzzle's part. Its functions pass on puzzles of a type of their own choosing."""

    prepared: Callable[..., Iterable[Any]]  # a user's puzzles, with an `Answer` for each left out
    generated: Callable[..., Iterable[Any]]  # given a count, a level, a seed and further wishes
    pool_size: Callable[..., tuple[int, int]]  # the usual count and the most, for those wishes
    exercise: Callable[[Any], "Exercise"]
    html: Callable[[list[Any], str | None], str]  # given the puzzles and the title

    def print(self, puzzles: Any, output: FilePath | None = None, **options: Any) -> bytes:
        """The bytes of a PDF. Its options are `answers`, `per_page`, `paper` and `title`."""
        asked = ((each, options.pop(each.name, None)) for each in BOOKLET)
        layout = {each.name: each.checked(value) for each, value in asked if value is not None}
        if output is not None:
            format_for(Source.file(output).name, None, ["pdf"])
        pdf = self.booklet(_whole(self.prepared(puzzles, **options), "pdf"), **layout)
        if output is not None:
            with replacing(output) as file:
                file.write(pdf)
        return pdf

    def page(self, puzzles: Any = None, *, title: str | None = None, **options: Any) -> str:
        """The HTML of a page with these puzzles; or with its own, given options for generating."""
        title = None if title is None else TITLE.checked(title)
        if puzzles is None:
            return self.html(self.pool(**options), title)
        _refuse_with_own_puzzles(options.keys() - FOR_READING)
        return self.html(_whole(self.prepared(puzzles, **options), "html"), title)

    def booklet(self, puzzles: list[Any], **layout: Any) -> bytes:
        from fastpuzzle.render.pdf import document

        return document(map(self.exercise, puzzles), **layout)

    def pool(self, count: Any = None, level: Any = None, seed: Any = None, **wishes: Any) -> list:
        """The hardest come first, so that easier levels can make up for any that is too rare."""
        from fastpuzzle._native.random import settle_seed

        usual, most = self.pool_size(**wishes)
        count = whole_number("count", usual if count is None else count, most=most)
        levels = LEVELS if level is None else [one_of("level", level, LEVELS)]
        seed, pool = settle_seed(seed), list[Any]()
        for index in reversed(range(len(levels))):
            try:
                if share := (count - len(pool)) // (index + 1):
                    pool += list(self.generated(share, levels[index], seed ^ index, **wishes))
            except PuzzleError:
                if not index and not pool:
                    raise
        return pool


def publishing_verbs(
    name: str,
    sample: str,
    read: Callable[[Request], Iterable[Any]],
    wishes: Callable[[Request], dict[str, Any]],
    generating: Sequence[Option],
    options: Sequence[Option] = (),
) -> dict[str, Verb]:
    """The verbs over the `PUBLISHER` in a puzzle's module `publishing`.

    `read` is as its `prepared`, for files such as `sample`, and takes the `options`. `wishes` gives
    the further wishes for its `generated`, from those and the `generating` ones.
    """

    def publisher() -> Any:
        return import_module(f"fastpuzzle.{name}.publishing").PUBLISHER

    def print(request: Request) -> Results:
        if request.format == "svg":
            on_paper(request)
        kept, faults = _sorted_out(read(request), "pdf")
        yield from faults
        if request.format != "json":
            yield from (Answer({}, exercise=partial(publisher().exercise, each)) for each in kept)
        elif kept:
            pdf = publisher().booklet(kept, **given(request, BOOKLET))
            yield Answer({"status": "printed", "pdf": b2a_base64(pdf, newline=False).decode()})

    def page(request: Request) -> Results:
        if request.puzzle:
            _refuse_with_own_puzzles(given(request, generating))
            kept, faults = _sorted_out(read(request), "html")
            yield from faults
        else:
            kept = publisher().pool(**given(request, POOL) | wishes(request) | request.effort)
        if kept:
            html = publisher().html(kept, request.title)
            yield Answer({"status": "generated", "html": html.rstrip()}, document=html.encode())

    generating = [*{option.name: option for option in (*POOL, *generating)}.values()]
    return {
        "print": Verb(
            print,
            "write a booklet of your puzzles, numbered and with their keys",
            f"fastpuzzle {name} print {sample} --answers -o booklet.pdf",
            (inputs(), *BOOKLET, *options),
            formats=("pdf", "svg"),
        ),
        "page": Verb(
            page,
            "write one HTML file to play puzzles on",
            f"fastpuzzle {name} page --count 4 -o play.html",
            (OWN_PUZZLES, TITLE, *generating, *options),
            formats=("html",),
        ),
    }


def left_out(place: str, cause: str = "the puzzle has no solution") -> Answer:
    """For a puzzle that cannot be published. A verb names it and goes on; a function raises."""
    return Answer.error(place, cause)._replace(status=Status.FAILED)


def for_one_file(items: Iterable[Any], format: str) -> list[Any]:
    most = MOST_IN_A_FILE.get(format, 1)
    if len(listed := list(islice(items, most + 1))) > most:
        raise PuzzleError(f"too many results for one {format} file: it holds at most {most:,}")
    return listed


def given(request: Request, options: Iterable[Option]) -> dict[str, Any]:
    """The options that the user set."""
    values = ((option, getattr(request, option.name, None)) for option in options)
    return {each.name: value for each, value in values if value not in (None, each.default, [], ())}


def on_paper(request: Request) -> bool:
    """For a verb that makes puzzles: whether it is to give each of them as an `exercise`."""
    if request.format == "pdf":
        return True
    if request.answers and request.format != "svg":
        raise PuzzleError("answers is for the pdf and svg formats")
    for name in given(request, (*FOR_PDF, TITLE)):
        raise PuzzleError(f"{name} is for the pdf format")
    return bool(request.answers)


def _sorted_out(puzzles: Iterable[Any], format: str) -> tuple[list[Any], list[Answer]]:
    listed = for_one_file(puzzles, format)
    faults = [each for each in listed if isinstance(each, Answer)]
    return [each for each in listed if not isinstance(each, Answer)], faults


def _whole(puzzles: Iterable[Any], format: str) -> list[Any]:
    kept, faults = _sorted_out(puzzles, format)
    if faults or not kept:
        raise PuzzleError(faults[0].message if faults else "there must be at least one puzzle")
    return kept


def _refuse_with_own_puzzles(options: Iterable[str]) -> None:
    for name in sorted(options):
        raise PuzzleError(f"{name} is for a page that generates its own puzzles")
