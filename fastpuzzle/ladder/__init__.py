"""Word ladders: change one letter at a time, and keep to real words."""

from typing import TYPE_CHECKING

from fastpuzzle._lazy import exports

if TYPE_CHECKING:
    from fastpuzzle.ladder.functions import (
        check as check,
        count as count,
        edges as edges,
        generate as generate,
        generate_ladders as generate_ladders,
        hint as hint,
        solutions as solutions,
        solve as solve,
        solve_many as solve_many,
        stats as stats,
    )
    from fastpuzzle.ladder.graph import Graph as Graph
    from fastpuzzle.ladder.model import (
        Ladder as Ladder,
        Ladders as Ladders,
        Stats as Stats,
        Verdict as Verdict,
    )
    from fastpuzzle.ladder.publishing import page as page, print as print
    from fastpuzzle.ladder.streaming import solve_stream as solve_stream
    from fastpuzzle.ladder.text.pairs import parse as parse, read as read
else:
    __getattr__, __dir__, __all__ = exports(__name__)
