"""Rules of your own, from Python functions.

A shape calls the functions once and keeps only their tables, so that it can go to other processes.
"""

from collections.abc import Callable, Hashable
from itertools import pairwise
from typing import Any

from fastpuzzle.errors import PuzzleError, excerpt
from fastpuzzle.sudoku.engine.general.automata import Layers, from_steps
from fastpuzzle.sudoku.engine.general.model import Model, Table, table_of
from fastpuzzle.sudoku.variants.rule import Cells, Rule


class Pair(Rule):
    """`allows(a, b)` is true for the digits of each cell and the next."""

    def __init__(
        self, cells: Cells, allows: Callable[[int, int], object], name: str = "pair rule"
    ) -> None:
        self.noun = str(name)
        self.cells, self.allows = self._read(cells, 2), _function("allows", allows)

    def fitted(self, size: int) -> Rule:
        return PairTable(self.cells, table_of(size, self.allows), self.noun).fitted(size)


class Automaton(Rule):
    """The digits, in order, lead from the state `start` to one for which `accepts` is true.

    `step(state, digit)` returns the next state, or None if the digit is not allowed there.
    """

    def __init__(
        self,
        cells: Cells,
        start: Hashable,
        step: Callable[[Any, int], Hashable | None],
        accepts: Callable[[Any], object] = lambda state: True,
        name: str = "automaton",
    ) -> None:
        self.noun = str(name)
        self.cells, self.start = self._read(cells), start
        self.step, self.accepts = _function("step", step), _function("accepts", accepts)

    def fitted(self, size: int) -> Rule:
        states, edges = from_steps(size, len(self.cells), self.start, self.step, self.accepts)
        layers = Layers(states, tuple(edges))
        return AutomatonTable(self.cells, layers, size, self.noun).fitted(size)


class PairTable(Rule):
    def __init__(self, cells: Cells, table: Table, name: str) -> None:
        self.noun = name
        self.cells, self.table = self._read(cells, 2), table

    def add_to(self, model: Model) -> None:
        model.pairs(pairwise(self.cells), self.table)

    def flaw(self, size: int) -> str | None:
        return _other_size(len(self.table), size)


class AutomatonTable(Rule):
    def __init__(self, cells: Cells, layers: Layers, size: int, name: str) -> None:
        self.noun = name
        self.cells, self.layers, self.size = self._read(cells), layers, size

    def add_to(self, model: Model) -> None:
        model.automaton(self.cells, self.layers)

    def flaw(self, size: int) -> str | None:
        return _other_size(self.size, size)

    def __repr__(self) -> str:
        return f"<{self}>"


def _function(name: str, function: Any) -> Any:
    if not callable(function):
        raise PuzzleError(f"{name} must be a function, not {excerpt(function)}")
    return function


def _other_size(made_for: int, size: int) -> str | None:
    return None if made_for == size else f"it was made for a {made_for}×{made_for} grid"
