"""Rules about the digits along a line."""

import functools
import operator
from itertools import pairwise

from fastpuzzle.errors import whole_number
from fastpuzzle.sudoku.engine.general.automata import Layers, from_cases
from fastpuzzle.sudoku.engine.general.model import Model
from fastpuzzle.sudoku.variants.rule import Cells, Rule, mask_of, table


class Line(Rule):
    def __init__(self, cells: Cells) -> None:
        self.cells = self._read(cells, 2)


class Thermo(Line):
    """The digits rise from the first cell, which is the bulb."""

    noun = "thermometer"

    def add_to(self, model: Model) -> None:
        model.pairs(pairwise(self.cells), table(model.size, operator.lt))
        if len(self.cells) > 2:
            model.different(self.cells)

    def flaw(self, size: int) -> str | None:
        return _too_long(len(self.cells), size)


class SlowThermo(Line):
    """From the bulb on, the digits never fall."""

    noun = "slow thermometer"

    def add_to(self, model: Model) -> None:
        model.pairs(pairwise(self.cells), table(model.size, operator.le))


class Whisper(Line):
    """Neighbours on the line differ by the gap or more."""

    noun = "whisper line"

    def __init__(self, cells: Cells, gap: int = 5) -> None:
        super().__init__(cells)
        self.gap = whole_number("a whisper's gap", gap)

    def add_to(self, model: Model) -> None:
        model.pairs(pairwise(self.cells), table(model.size, _are_apart, self.gap))

    def flaw(self, size: int) -> str | None:
        return f"no digits up to {size} differ by {self.gap}" if self.gap >= size else None


class Renban(Line):
    """The digits are consecutive, in any order."""

    noun = "renban line"

    def add_to(self, model: Model) -> None:
        count = len(set(self.cells))
        runs = [(1 << count) - 1 << first for first in range(model.size - count + 1)]
        model.different(self.cells, runs)

    def flaw(self, size: int) -> str | None:
        return _too_long(len(set(self.cells)), size)


class Between(Line):
    """The digits lie strictly between those at the two ends."""

    noun = "between line"

    def add_to(self, model: Model) -> None:
        first, *inner, last = self.cells
        for cell in inner:
            model.automaton([first, cell, last], _rising_or_falling(model.size))
        if not inner:
            model.different(self.cells)


class Palindrome(Line):
    """The line reads the same from either end."""

    noun = "palindrome"

    def add_to(self, model: Model) -> None:
        mirrored = zip(self.cells[: len(self.cells) // 2], reversed(self.cells))
        model.pairs(mirrored, table(model.size, operator.eq))


class Entropic(Line):
    """Any three cells in a row hold a low, a middle and a high digit."""

    noun = "entropic line"

    def add_to(self, model: Model) -> None:
        for distance in 1, 2, 3:
            thirds = table(model.size, _share_a_third, model.size // 3, distance == 3)
            model.pairs(zip(self.cells, self.cells[distance:]), thirds)

    def flaw(self, size: int) -> str | None:
        return f"{size} digits do not split into three equal parts" if size % 3 else None


def _too_long(count: int, size: int) -> str | None:
    return f"it has {count} cells, and there are only {size} digits" if count > size else None


def _are_apart(a: int, b: int, gap: int) -> bool:
    return abs(a - b) >= gap


def _share_a_third(a: int, b: int, third: int, wanted: bool) -> bool:
    return ((a - 1) // third == (b - 1) // third) == wanted


@functools.cache
def _rising_or_falling(size: int) -> Layers:
    rising = [
        (mask_of(range(1, digit)), mask_of([digit]), mask_of(range(digit + 1, size + 1)))
        for digit in range(2, size)
    ]
    return from_cases(3, rising + [case[::-1] for case in rising])
