"""strategies."""

from collections.abc import Iterator

from fastpuzzle._compare.table import Comparison
from fastpuzzle._compare.verb import COLUMNS, CUTOFF, MEASURING, shown
from fastpuzzle._verbs import Answer, Request, Verb
from fastpuzzle.crossword import comparing, text
from fastpuzzle.crossword.model import Grid
from fastpuzzle.crossword.verbs.options import GRIDS, RULES, rules_for
from fastpuzzle.errors import PuzzleError


def _compared(request: Request) -> Iterator[Comparison | Answer]:
    grids: dict[str, Grid] = {}
    for number, source in enumerate(text.one_grid_each(request.grid), 1):
        try:
            name = f"{source.name} ({number})" if source.name in grids else source.name
            grids[name] = text.load(source, False)
        except PuzzleError as error:
            yield Answer.error("", error)._replace(message=str(error))
    if grids:
        own_words = not request.words and any(grid.bank for grid in grids.values())
        yield comparing.strategies(
            grids,
            **rules_for(request) | ({"words": None} if own_words else {}),
            repeat=request.repeat,
            shuffle=request.shuffle,
            seed=request.seed or 0,
            cutoff=request.cutoff,
            timeout=request.timeout or comparing.TIMEOUT,
        )


VERBS = {
    "strategies": Verb(
        lambda request: shown(request, _compared(request)),
        "compare ways to search for a fill of the grids",
        "fastpuzzle crossword strategies data/crossword/mini.txt",
        (GRIDS, *RULES, CUTOFF, *MEASURING),
        columns=COLUMNS,
        listing=True,
    ),
}
