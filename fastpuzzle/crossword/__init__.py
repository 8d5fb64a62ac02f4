"""Solve, fill, count and check crosswords."""

from typing import TYPE_CHECKING

from fastpuzzle._lazy import exports

if TYPE_CHECKING:
    from fastpuzzle.crossword.arranging import Arrangement as Arrangement, arrange as arrange
    from fastpuzzle.crossword.checking import Report as Report, check as check
    from fastpuzzle.crossword.comparing import strategies as strategies
    from fastpuzzle.crossword.converting import convert as convert
    from fastpuzzle.crossword.counting import count as count
    from fastpuzzle.crossword.designing import design as design, design_many as design_many
    from fastpuzzle.crossword.filling import (
        attempt as attempt,
        fill as fill,
        fill_many as fill_many,
        fills as fills,
        solutions as solutions,
        solve as solve,
        varied_fills as varied_fills,
    )
    from fastpuzzle.crossword.flaws import Attempt as Attempt
    from fastpuzzle.crossword.matching import match as match
    from fastpuzzle.crossword.model import Fill as Fill, Grid as Grid
    from fastpuzzle.crossword.picture import draw as draw
    from fastpuzzle.crossword.probing import Candidate as Candidate, options as options
    from fastpuzzle.crossword.publishing import page as page, print as print
    from fastpuzzle.crossword.slots import Crossing as Crossing, Slot as Slot
    from fastpuzzle.crossword.text import parse as parse, read as read, write as write
else:
    __getattr__, __dir__, __all__ = exports(__name__)
