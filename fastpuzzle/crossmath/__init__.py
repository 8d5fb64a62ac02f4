"""Generate, solve and play crosswords of equations."""

from typing import TYPE_CHECKING

from fastpuzzle._lazy import exports

if TYPE_CHECKING:
    from fastpuzzle.crossmath.generating import (
        generate as generate,
        generate_many as generate_many,
        generate_stream as generate_stream,
    )
    from fastpuzzle.crossmath.model import Puzzle as Puzzle, parse as parse, read as read
    from fastpuzzle.crossmath.publishing import page as page, print as print
    from fastpuzzle.crossmath.searching import stream as stream
    from fastpuzzle.crossmath.solving import (
        check as check,
        check_many as check_many,
        count as count,
        count_many as count_many,
        rate as rate,
        rate_many as rate_many,
        solutions as solutions,
        solve as solve,
        solve_many as solve_many,
    )
    from fastpuzzle.crossmath.verifying import verify as verify, verify_many as verify_many
else:
    __getattr__, __dir__, __all__ = exports(__name__)
