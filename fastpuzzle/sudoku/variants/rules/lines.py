"""Rules about the digits along a line."""

import functools
import operator
from collections.abc import Iterable

from fastpuzzle.errors import whole_number
from fastpuzzle.sudoku.engine.general.automata import Layers, from_cases
from fastpuzzle.sudoku.engine.general.model import Cell, Impossible, Model
from fastpuzzle.sudoku.variants.rule import Cells, Line, PairRule, mask_of, table

__all__ = ["Between", "Entropic", "Palindrome", "Renban", "SlowThermo", "Thermo", "Whisper"]


class Thermo(Line, PairRule, iss="Thermo", fpuzzles="thermometer"):
    noun, allows = "thermometer", operator.lt
    meaning = "Digits rise along a grey thermometer, from its bulb."

    def add_to(self, model: Model) -> None:
        super().add_to(model)
        if len(self.cells) > 2:
            model.different(self.cells)


class SlowThermo(Line, PairRule, fpuzzles="slowthermometer"):
    noun, allows = "slow thermometer", operator.le
    meaning = "Digits rise or stay the same along a blue thermometer, from its bulb."


class Whisper(Line, PairRule, iss="Whisper", fpuzzles="whispers"):
    noun, allows = "whisper line", lambda a, b, gap: abs(a - b) >= gap
    meaning = "Neighbours on a green line differ by at least {gap}."

    def __init__(self, cells: Cells, gap: int = 5) -> None:
        super().__init__(cells)
        self.gap = whole_number("a whisper's gap", gap)


class Palindrome(Line, PairRule, iss="Palindrome", fpuzzles="palindrome"):
    noun, allows = "palindrome", operator.eq
    meaning = "A grey line with no bulb reads the same from either end."

    def pairs(self, size: int) -> Iterable[tuple[Cell, Cell]]:
        return zip(self.cells[: len(self.cells) // 2], reversed(self.cells))


class Renban(Line, iss="Renban", fpuzzles="renban"):
    noun = "renban line"
    meaning = "A pink line holds consecutive digits, in any order."

    def add_to(self, model: Model) -> None:
        count = len(set(self.cells))
        runs = [(1 << count) - 1 << first for first in range(model.size - count + 1)]
        model.different(self.cells, runs)


class Between(Line, iss="Between", fpuzzles="betweenline"):
    noun = "between line"
    meaning = "Digits on a line between two circles lie between the digits in the circles."

    def add_to(self, model: Model) -> None:
        first, *inner, last = self.cells
        for cell in inner:
            model.automaton([first, cell, last], _rising_or_falling(model.size))
        if not inner:
            model.different(self.cells)


class Entropic(Line, iss="Entropic", fpuzzles="entropicline"):
    noun = "entropic line"
    meaning = "Any three digits in a row on a peach line are a low, a middle and a high one."

    def add_to(self, model: Model) -> None:
        if model.size % 3:
            raise Impossible(f"{model.size} digits do not split into three equal parts")
        for distance in 1, 2, 3:
            thirds = table(model.size, _share_a_third, model.size // 3, distance == 3)
            model.pairs(zip(self.cells, self.cells[distance:]), thirds)


def _share_a_third(a: int, b: int, third: int, wanted: bool) -> bool:
    return ((a - 1) // third == (b - 1) // third) == wanted


@functools.cache
def _rising_or_falling(size: int) -> Layers:
    rising = [
        (mask_of(range(1, digit)), mask_of([digit]), mask_of(range(digit + 1, size + 1)))
        for digit in range(2, size)
    ]
    return from_cases(3, rising + [case[::-1] for case in rising])
