"""What `print` and `page` are for every puzzle.

A puzzle's own part is its module `publishing`, which is imported only when it is needed. It has
`exercise(puzzle)`, `html(puzzles, title)` and `generated(**wishes)`, over a type of its choosing.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from fastpuzzle._io.files import FilePath, Source
from fastpuzzle._verbs import Answer, Option, Request, Status, Verb, inputs
from fastpuzzle.errors import PuzzleError, whole_number

if TYPE_CHECKING:
    from fastpuzzle.render.exercise import Exercise

Puzzle = TypeVar("Puzzle")

MOST_PICTURES = 10_000  # in one document
MOST_IN_A_PAGE = 100_000
ANSWERS = Option("answers", bool, "in PDF or SVG, add the answer keys after the puzzles", False)
FOR_PDF = (
    Option("per_page", int, "in PDF, puzzles on a page (default: as many as fit well)"),
    Option("paper", str, "in PDF, the size of a page (default: a4)", choices=("a4", "letter")),
)
TITLE = Option("title", str, "the heading of each page (default: the kind of puzzle)")
BOOKLET = (ANSWERS, *FOR_PDF, TITLE)
OWN_PUZZLES = Option(
    "puzzle",
    Source,
    "files of puzzles, or - for standard input; with none, it generates its own",
    metavar="FILE",
    positional=True,
    many=True,
)


class LeftOut(NamedTuple):
    """A user's puzzle that cannot be published. A verb names it and goes on; a function raises."""

    place: str
    cause: str
    status: Status = Status.FAILED


def whole(puzzles: Iterable[Puzzle | LeftOut]) -> Iterator[Puzzle]:
    for puzzle in puzzles:
        if isinstance(puzzle, LeftOut):
            raise PuzzleError(f"{puzzle.place}: {puzzle.cause}")
        yield puzzle


def shared_among(
    levels: Sequence[Any],
    count: int,
    make: Callable[[int, Any, int], Iterable[Puzzle]],
    too_rare: type[PuzzleError] = PuzzleError,
) -> list[Puzzle]:
    """A page's own puzzles, from `make(share, level, index of the level)`.

    The hardest come first, so that the easier levels can make up for any that is too rare.
    """
    pool: list[Puzzle] = []
    for index in reversed(range(len(levels))):
        share = (count - len(pool)) // (index + 1)
        try:
            pool += list(make(share, levels[index], index)) if share else []
        except too_rare:
            if not index and not pool:
                raise
    return pool


def booklet(exercises: Iterable["Exercise"], output: FilePath | None, **options: Any) -> bytes:
    """The PDF, which is also written to `output` if there is one."""
    from fastpuzzle._io.saving import format_for, replacing
    from fastpuzzle.render.booklet import Booklet
    from fastpuzzle.render.pdf import document

    if output is None:
        return document(exercises, Booklet.checked(**options))
    format_for(Source.file(output).name, None, ["pdf"])
    with replacing(output) as file:
        file.write(pdf := document(exercises, Booklet.checked(**options)))
    return pdf


def given(request: Request, options: Iterable[Option]) -> dict[str, Any]:
    """The options that the user set."""
    values = ((option, getattr(request, option.name, None)) for option in options)
    return {each.name: value for each, value in values if value not in (None, each.default, [], ())}


def on_paper(request: Request) -> bool:
    """For a verb that makes puzzles: whether it is to give each of them as an `exercise`."""
    if request.format == "pdf":
        whole_number("in PDF, count", getattr(request, "count", None) or 1, most=MOST_PICTURES)
        return True
    if request.answers and request.format != "svg":
        raise PuzzleError("answers is for the pdf and svg formats")
    for name in given(request, (*FOR_PDF, TITLE)):
        raise PuzzleError(f"{name} is for the pdf format")
    return bool(request.answers)


def refuse_with_own_puzzles(options: Iterable[str]) -> None:
    for name in options:
        raise PuzzleError(f"{name} is for a page that generates its own puzzles")


class Publisher(NamedTuple):
    """A puzzle's `print` and `page` verbs."""

    name: str
    sample: str  # a file of its puzzles, for the example in --help
    read: Callable[[Request], Iterable[Any]]  # puzzles; a `LeftOut` or `Answer` for each fault
    wishes: Callable[[Request], dict[str, Any]]  # the arguments for `generated`
    generating: Sequence[Option]  # only for a page without files
    options: Sequence[Option] = ()  # for both verbs
    read_to_play: Callable[[Request], Iterable[Any]] | None = None  # if a page needs more checks

    def verbs(self) -> dict[str, Verb]:
        return {
            "print": Verb(
                self._print,
                "write a booklet of your puzzles, numbered and with their keys",
                f"fastpuzzle {self.name} print {self.sample} --answers -o booklet.pdf",
                (inputs(), *BOOKLET, *self.options),
                formats=("pdf", "svg"),
            ),
            "page": Verb(
                self._page,
                "write one HTML file to play puzzles on",
                f"fastpuzzle {self.name} page --count 4 -o play.html",
                (OWN_PUZZLES, TITLE, *self.generating, *self.options),
                formats=("html",),
            ),
        }

    @property
    def _own(self) -> Any:
        return import_module(f"fastpuzzle.{self.name}.publishing")

    def _print(self, request: Request) -> Iterator[Answer]:
        own, kept = self._own, []
        if request.format == "svg":
            on_paper(request)
        for puzzle in self.read(request):
            if fault := _fault(puzzle):
                yield fault
            elif request.format == "json":
                kept.append(puzzle)
                if len(kept) > MOST_PICTURES:
                    raise PuzzleError(f"a booklet holds at most {MOST_PICTURES:,} puzzles")
            else:
                yield Answer({}, exercise=partial(own.exercise, puzzle))
        if kept:
            import base64

            pdf = booklet(map(own.exercise, kept), None, **given(request, BOOKLET))
            yield Answer({"status": "printed", "pdf": base64.b64encode(pdf).decode()})

    def _page(self, request: Request) -> Iterator[Answer]:
        own, kept = self._own, []
        if request.puzzle:
            refuse_with_own_puzzles(given(request, self.generating))
            puzzles = (self.read_to_play or self.read)(request)
        else:
            puzzles = own.generated(**self.wishes(request))
        for puzzle in puzzles:
            if fault := _fault(puzzle):
                yield fault
            else:
                kept.append(puzzle)
            if len(kept) > MOST_IN_A_PAGE:
                raise PuzzleError(f"a page holds at most {MOST_IN_A_PAGE:,} puzzles")
        if kept:
            page = own.html(kept, request.title)
            yield Answer({"status": "generated", "html": page.rstrip()}, document=page.encode())


def publishing_verbs(*parts: Any) -> dict[str, Verb]:
    return Publisher(*parts).verbs()


def _fault(puzzle: Any) -> Answer | None:
    if isinstance(puzzle, LeftOut):
        return Answer.error(puzzle.place, puzzle.cause)._replace(status=puzzle.status)
    return puzzle if isinstance(puzzle, Answer) else None
