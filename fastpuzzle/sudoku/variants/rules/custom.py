"""Rules of your own, from Python functions.

A shape calls the functions once and keeps only their tables, so that it can go to other processes.
"""

from collections.abc import Callable, Hashable
from itertools import pairwise
from typing import Any

from fastpuzzle.errors import PuzzleError, excerpt
from fastpuzzle.sudoku.engine.general.automata import from_steps
from fastpuzzle.sudoku.engine.general.model import Model, table_of
from fastpuzzle.sudoku.variants.rule import Cells, Line, Rule

__all__ = ["Automaton", "Pair"]


class Pair(Line):
    """`allows(a, b)` is true for the digits of each cell and the next."""

    def __init__(
        self, cells: Cells, allows: Callable[[int, int], object], name: str = "pair rule"
    ) -> None:
        self.noun, self.allows = str(name), _function("allows", allows)
        super().__init__(cells)

    def fitted(self, size: int) -> Rule:
        return PairTable(self, size, table_of(size, self.allows)).fitted(size)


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
        self.noun, self.start = str(name), start
        self.step, self.accepts = _function("step", step), _function("accepts", accepts)
        super().__init__(cells)

    def fitted(self, size: int) -> Rule:
        layers = from_steps(size, len(self.cells), self.start, self.step, self.accepts)
        return AutomatonTable(self, size, layers._replace(edges=tuple(layers.edges))).fitted(size)


class PairTable(Rule):
    meaning = "Neighbours on a yellow line follow this rule: {noun}."

    def __init__(self, rule: Rule, size: int, table: Any) -> None:
        self.noun, self.cells, self.size, self.table = rule.noun, rule.cells, size, table

    def add_to(self, model: Model) -> None:
        model.pairs(pairwise(self.cells), self.table)

    def fitted(self, size: int) -> Rule:
        if size != self.size:
            raise PuzzleError(f"{self} was made for a {self.size}×{self.size} grid")
        return super().fitted(size)

    def __repr__(self) -> str:
        return f"<{self}>"


class AutomatonTable(PairTable):
    meaning = "A teal line follows this rule: {noun}."

    def add_to(self, model: Model) -> None:
        model.automaton(self.cells, self.table)


def _function(name: str, function: Any) -> Any:
    if not callable(function):
        raise PuzzleError(f"{name} must be a function, not {excerpt(function)}")
    return function
