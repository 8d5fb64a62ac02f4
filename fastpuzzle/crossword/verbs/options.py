"""The options that several crossword verbs have, and the grids and words that they stand for."""

from collections.abc import Callable, Iterable
from typing import Any

from fastpuzzle._io.files import Source
from fastpuzzle._verbs import GAP, Answer, Option, Request, Results, inputs
from fastpuzzle.crossword import text
from fastpuzzle.crossword.model import Grid
from fastpuzzle.errors import CountTimeout, PuzzleError
from fastpuzzle.words.options import WORD_OPTIONS, comma_separated, words_for

GRIDS = inputs("grid", "one grid each: a pattern, or a file such as .ipuz or .puz")
REGION = Option("region", str, "fill only the cells of these slots", metavar="SLOT,...", many=True)
RULES = (
    *WORD_OPTIONS,
    Option("max_shared", int, "the longest run of letters that two entries may share"),
)


def rules_for(request: Request) -> dict[str, Any]:
    """The arguments that `RULES` stand for. The list is whole, so that `check` can score it."""
    words = words_for(request, low_scores=True)
    return {"words": words, "min_score": request.min_score, "max_shared": request.max_shared}


def each_grid(
    request: Request, sources: Iterable[Source], run: Callable[..., Results], apart: bool = False
) -> Results:
    """Call `run(grid, **rules)` for each file. A grid that brings words uses them by default.

    With `apart`, a blank line stands between one file's results and the next one's.
    """
    has_list = hasattr(request, "words")
    rules = rules_for(request) if has_list else {}
    for number, source in enumerate(text.one_grid_each(sources)):
        if number and apart:
            yield GAP
        place = ""
        try:
            grid, place = text.load(source, not has_list), f"{source.name}: "
            own = {"words": None} if has_list and grid.bank and not request.words else {}
            yield from run(_region(grid, getattr(request, "region", [])), **rules | own)
        except TimeoutError as error:
            found = {"found": error.found} if isinstance(error, CountTimeout) else {}
            yield Answer.timeout(f"{place}{error}", reason=str(error), **found)
        except PuzzleError as error:
            yield Answer.error("", error)._replace(message=f"{place}{error}")


def _region(grid: Grid, slots: list[str]) -> Grid:
    return grid.region(*comma_separated(slots)) if slots else grid
