"""Word ladders: change one letter at a time, and keep to real words."""

from typing import TYPE_CHECKING

from fastpuzzle._lazy import exports

if TYPE_CHECKING:
    from fastpuzzle.ladder.bulk import Ladders as Ladders
    from fastpuzzle.ladder.checking import Verdict as Verdict
    from fastpuzzle.ladder.graph import Graph as Graph
    from fastpuzzle.ladder.measuring import Stats as Stats
    from fastpuzzle.ladder.shortcuts import (
        check as check,
        count as count,
        edges as edges,
        generate as generate,
        hint as hint,
        solutions as solutions,
        solve as solve,
        solve_many as solve_many,
        stats as stats,
    )
    from fastpuzzle.ladder.solving import Ladder as Ladder
    from fastpuzzle.ladder.text import parse as parse, read as read
else:
    __getattr__, __dir__, __all__ = exports(
        __name__,
        bulk="Ladders",
        checking="Verdict",
        graph="Graph",
        measuring="Stats",
        shortcuts="check count edges generate hint solutions solve solve_many stats",
        solving="Ladder",
        text="parse read",
    )
