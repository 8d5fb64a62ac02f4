"""Lay an automaton out along a line, with one layer of edges for each cell."""

from array import array
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, NamedTuple

from fastpuzzle.errors import PuzzleError
from fastpuzzle.sudoku.engine.general.constraints import ACCEPT, START

MOST_STATES = 50_000

Moves = tuple[tuple[int, int], ...]  # from one state: each target, and the digits that lead there


class Layers(NamedTuple):
    states: int
    edges: Sequence[int]  # `Edge` records, one field after another


class _Builder:
    """Works from the end of the line back. States with the same moves become one."""

    def __init__(self, length: int) -> None:
        self.layers: list[dict[Moves, int]] = [{} for _ in range(length)]
        self.states = 2

    def state(self, position: int, moves: Moves) -> int:
        layer = self.layers[position]
        if moves not in layer:
            layer[moves] = self.states if position else START
            self.states += position > 0
        return layer[moves]

    def finished(self) -> Layers:
        edges = array("i")
        for position, layer in enumerate(self.layers):
            for moves, source in layer.items():
                for target, digits in moves:
                    edges.extend((position, source, target, digits))
        return Layers(self.states, edges)


def from_cases(length: int, cases: Iterable[Sequence[int]]) -> Layers:
    """Accept a line that fits one of the cases. A case has a mask for each cell."""
    builder = _Builder(length)
    for masks in cases:
        state = ACCEPT
        for position in reversed(range(length)):
            state = builder.state(position, ((state, masks[position]),))
    return builder.finished()


def from_steps(
    size: int,
    length: int,
    start: Hashable,
    step: Callable[[Any, int], Hashable | None],
    accepts: Callable[[Any], object],
) -> Layers:
    """`step(state, digit)` gives the next state, or None where the digit is not allowed."""
    layers: list[dict[Hashable, list[Hashable]]] = []
    states, count = {start: None}, 0
    for _ in range(length):
        if (count := count + len(states)) > MOST_STATES:
            raise PuzzleError(f"the automaton has over {MOST_STATES:,} states along its line")
        layers.append({old: [step(old, digit + 1) for digit in range(size)] for old in states})
        states = {new: None for news in layers[-1].values() for new in news if new is not None}

    builder, numbers = _Builder(length), {state: ACCEPT for state in states if accepts(state)}
    for position in reversed(range(length)):
        moves = {old: _moves(news, numbers) for old, news in layers[position].items()}
        numbers = {old: builder.state(position, some) for old, some in moves.items() if some}
    return builder.finished()


def _moves(targets: list[Hashable], numbers: dict[Hashable, int]) -> Moves:
    digits: dict[int, int] = {}
    for bit, target in enumerate(targets):
        if target in numbers:
            digits[numbers[target]] = digits.get(numbers[target], 0) | 1 << bit
    return tuple(digits.items())
