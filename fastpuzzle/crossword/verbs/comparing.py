"""strategies."""

from collections.abc import Iterator

from fastpuzzle._compare.table import Comparison
from fastpuzzle._compare.verb import COLUMNS, CUTOFF, MEASURING, shown
from fastpuzzle._verbs import Answer, Request, Verb
from fastpuzzle.crossword import comparing, text
from fastpuzzle.crossword.verbs.options import GRIDS, RULES, rules_for
from fastpuzzle.errors import PuzzleError


def _compared(request: Request) -> Iterator[Comparison | Answer]:
    grids = []
    for source in text.one_grid_each(request.grid):
        try:
            grids.append(text.load(source, False))
        except PuzzleError as error:
            yield Answer.error("", error)._replace(message=str(error))
    if grids:
        own_words = not request.words and any(grid.bank for grid in grids)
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
