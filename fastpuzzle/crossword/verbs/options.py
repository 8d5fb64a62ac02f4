"""The options that several crossword verbs have, and the grids and words that they stand for."""

from collections.abc import Callable
from typing import Any

from fastpuzzle._verbs import GAP, Answer, Option, Request, Results, inputs
from fastpuzzle.crossword import text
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


def each_grid(run: Callable[..., Results], request: Request) -> Results:
    """Call `run(request, grid, **rules)` for each file. A grid with words uses them by default."""
    options = vars(request)
    is_solve = "puzzle" in options  # that verb has no list of words
    rules, files = ({}, request.puzzle) if is_solve else (rules_for(request), request.grid)
    sources = text.one_grid_each(files if isinstance(files, list) else [files])
    for number, source in enumerate(sources):
        if number and "all" in options:  # the results are grids
            yield GAP
        place = ""
        try:
            grid, place = text.load(source, is_solve), f"{source.name}: "
            own = {"words": None} if grid.bank and not options.get("words") else {}
            grid = grid.region(*comma_separated(request.region)) if options.get("region") else grid
            yield from run(request, grid, **rules | own)
        except TimeoutError as error:
            found = {"found": error.found} if isinstance(error, CountTimeout) else {}
            yield Answer.timeout(f"{place}{error}", reason=str(error), **found)
        except PuzzleError as error:
            yield Answer.error("", error)._replace(message=f"{place}{error}")
