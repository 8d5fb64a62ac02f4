"""`fastpuzzle crossword convert` and `arrange`, and the options that give a grid its texts."""

from functools import partial
from typing import Any

from fastpuzzle import crossword
from fastpuzzle._io.files import Source
from fastpuzzle._verbs import SEED, Answer, Option, Request, Results, Status, Verb
from fastpuzzle._verbs.publishing import ANSWERS, FOR_PDF, on_paper
from fastpuzzle.crossword import text
from fastpuzzle.crossword.details import TEXTS
from fastpuzzle.crossword.flaws import listing
from fastpuzzle.crossword.model import Fill, Grid
from fastpuzzle.crossword.slots import MOST_SIDE
from fastpuzzle.crossword.text.clues import read_clued_words, read_clues
from fastpuzzle.crossword.verbs.answers import record

CLUES = Option("clues", Source, "a file of clues, by slot or by answer", metavar="FILE", json=True)
TITLE = Option("title", str, "the puzzle's title")
AUTHOR = Option("author", str, "the puzzle's author")


def convert(request: Request) -> Results:
    grid = text.load(request.grid)
    grid = grid if request.clues is None else read_clues(grid, request.clues)
    notes = [_unclued(grid) if request.clues else ""]
    yield _answer(grid, request, "converted", notes)


def arrange(request: Request) -> Results:
    texts, words = read_clued_words(request.words)
    seed = request.seed or 0
    found = crossword.arrange(words, size=request.size, seed=seed, timeout=request.timeout)
    if found is None:
        yield Answer.unsolvable("every word is too short or too long", solution=None)
        return
    found = found.with_details(**texts)
    grid = found.fill_in(timeout=request.timeout) if request.fill_in else found
    notes = [_unclued(grid) if grid.details.clues else ""]
    if found.left_out:
        notes.append(f"left out, as they cannot be joined: {', '.join(found.left_out)}")
    data: dict[str, Any] = {"left_out": found.left_out, "freeform": True}
    if request.fill_in:
        data |= {"puzzle": str(grid)}
    grid = found if request.format == "json" else grid
    answer = _answer(grid, request, "arranged", notes, **data)
    yield answer._replace(status=Status.FAILED if found.left_out else Status.OK)


def _unclued(grid: Grid) -> str:
    missing = [slot.name for slot in grid.slots if slot.name not in grid.details.clues]
    return f"no clue for {listing(missing)}" if missing else ""


def _is_for_paper(request: Request) -> bool:
    """Here a title belongs to the puzzle, so it goes with every format."""
    return on_paper(Request(**vars(request) | {"title": None}))


def _answer(grid: Grid, request: Request, status: str, notes: list[str], **more: Any) -> Answer:
    format = request.format
    title = "" if request.title and format == "pdf" else request.title  # it heads the page
    grid = grid.with_details(title=title, author=request.author)
    message = "\n".join(filter(None, [*notes, text.losses(grid, format, whole=True)]))
    if _is_for_paper(request):
        from fastpuzzle.crossword.publishing import exercise

        return Answer({}, message=message, exercise=partial(exercise, grid))
    if format == "json":
        data = record(Fill.of(grid, grid.cells, {}), scored=False)
        texts = {field: getattr(grid.details, field) for field in TEXTS}
        return Answer(data | {"status": status} | texts | more, message=message)
    if format == "svg":
        from fastpuzzle.crossword.picture import scene

        return Answer({}, message=message, picture=partial(scene, grid))
    document = text.as_bytes(text.render(grid, format, whole=True))
    return Answer({}, document, message=message, document=document)


VERBS = {
    "arrange": Verb(
        arrange,
        "make a criss-cross of your own words, with their clues",
        "fastpuzzle crossword arrange data/crossword/planets.txt",
        (
            Option(
                "words",
                Source,
                "one a line, each with a clue or without; or -",
                "-",
                "FILE",
                positional=True,
                json=True,
            ),
            Option("size", int, "the most rows and columns", MOST_SIDE, least=2, most=MOST_SIDE),
            Option("fill_in", bool, "make a Crosswords-101 puzzle with one solution", False),
            TITLE,
            AUTHOR,
            ANSWERS,
            *FOR_PDF,
            SEED,
        ),
        (*text.FORMATS, "pdf"),
    ),
    "convert": Verb(
        convert,
        "write a crossword in another format, with clues, a title and an author",
        "fastpuzzle crossword convert data/crossword/mini.txt --title Mini --format ipuz",
        (
            Option("grid", Source, "a crossword in any format, or -", "-", "FILE", positional=True),
            CLUES,
            TITLE,
            AUTHOR,
            ANSWERS,
            *FOR_PDF,
        ),
        (*text.FORMATS, "pdf"),
    ),
}
