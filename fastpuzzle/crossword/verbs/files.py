"""`fastpuzzle crossword convert` and `arrange`."""

from typing import Any

from fastpuzzle import crossword
from fastpuzzle._io.files import Source
from fastpuzzle._verbs import SEED, Answer, Option, Request, Results, Status, Verb
from fastpuzzle.crossword import text
from fastpuzzle.crossword.flaws import listing
from fastpuzzle.crossword.model import Fill, Grid
from fastpuzzle.crossword.slots import MOST_SIDE
from fastpuzzle.crossword.text.clues import read_clued_words, read_clues
from fastpuzzle.crossword.verbs.answers import FORMATS, OPTIONS, fill_answer

GRID = Option("grid", Source, "a crossword in any format, or -", "-", "FILE", positional=True)
CLUES = Option("clues", Source, "a file of clues, by slot or by answer", metavar="FILE")
WORDS = Option("words", Source, "a word a line, with any clue; or -", "-", "FILE", positional=True)
SIZE = Option("size", int, "the most rows and columns", MOST_SIDE, least=2, most=MOST_SIDE)
FILL_IN = Option("fill_in", bool, "make a Crosswords-101 puzzle with one solution", False)


def convert(request: Request) -> Results:
    grid = text.load(request.grid)
    grid = read_clues(grid, request.clues) if request.clues else grid
    yield _answer(grid, request, _unclued(grid) if request.clues else "", status="converted")


def arrange(request: Request) -> Results:
    texts, words = read_clued_words(request.words)
    seed = request.seed or 0
    found = crossword.arrange(words, size=request.size, seed=seed, timeout=request.timeout)
    if found is None:
        yield Answer.unsolvable("every word is too short or too long", solution=None)
        return
    found = found.with_details(**texts)
    puzzle = found.fill_in(timeout=request.timeout) if request.fill_in else found
    notes = [_unclued(puzzle) if puzzle.details.clues else ""]
    if found.left_out:
        notes.append(f"left out, as they do not fit or join: {', '.join(found.left_out)}")
    data: dict[str, Any] = {"status": "arranged", "left_out": found.left_out, "freeform": True}
    data |= {"puzzle": str(puzzle)} if request.fill_in else {}
    answer = _answer(found if request.format == "json" else puzzle, request, *notes, **data)
    yield answer._replace(status=Status.FAILED if found.left_out else Status.OK)


def _unclued(grid: Grid) -> str:
    missing = [slot.name for slot in grid.slots if slot.name not in grid.details.clues]
    return f"no clue for {listing(missing)}" if missing else ""


def _answer(grid: Grid, request: Request, *notes: str, **data: Any) -> Answer:
    unscored = grid._changed(Fill, _scores={})  # unlike `Fill.of`, this keeps the words to place
    return fill_answer(unscored, request, *notes, scored=False, whole=True, **data)


VERBS = {
    "arrange": Verb(
        arrange,
        "make a criss-cross of your own words, with their clues",
        "fastpuzzle crossword arrange data/crossword/planets.txt",
        (WORDS, SIZE, FILL_IN, *OPTIONS, SEED),
        FORMATS,
    ),
    "convert": Verb(
        convert,
        "write a crossword in another format, with clues, a title and an author",
        "fastpuzzle crossword convert data/crossword/mini.txt --title Mini",
        (GRID, CLUES, *OPTIONS),
        FORMATS,
    ),
}
