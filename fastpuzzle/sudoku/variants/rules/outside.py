"""Clues that stand outside the grid."""

import functools
from itertools import combinations

from fastpuzzle.errors import PuzzleError, one_of, whole_number
from fastpuzzle.sudoku.engine.general.automata import Layers, from_cases, from_steps
from fastpuzzle.sudoku.engine.general.model import Cell, Model, cell_numbers
from fastpuzzle.sudoku.variants.rule import Rule, mask_of, name_of
from fastpuzzle.sudoku.variants.rules.sums import out_of_range

SIDES = {"left": (0, 1), "right": (0, -1), "top": (1, 0), "bottom": (-1, 0)}  # the step inwards
DIRECTIONS = {"down-right": (1, 1), "down-left": (1, -1), "up-right": (-1, 1), "up-left": (-1, -1)}


class LittleKiller(Rule):
    """The diagonal from a cell at the edge adds up to the total. Digits may repeat."""

    noun = "little killer"

    def __init__(self, total: int, start: str | Cell, direction: str) -> None:
        self.total = whole_number("a little killer's total", total)
        self.cells = self._read([start])
        self.direction = one_of("direction", direction, DIRECTIONS)

    def line(self, size: int) -> list[Cell]:
        return _ray(self.cells[0], DIRECTIONS[self.direction], size)

    def add_to(self, model: Model) -> None:
        model.total(self.line(model.size), self.total)

    def flaw(self, size: int) -> str | None:
        (row, column), (down, right) = self.cells[0], DIRECTIONS[self.direction]
        if (row - down, column - right) in cell_numbers(size):
            raise PuzzleError(f"{self} must start where its diagonal enters the grid")
        count = len(self.line(size))
        return out_of_range(self.total, count, count * size)

    def __str__(self) -> str:
        return f"the little killer of {self.total} from {name_of(self.cells[0])}"


class LineClue(Rule):
    """A clue on one side of the grid, about the row or column with this number."""

    def __init__(self, clue: int, side: str, number: int) -> None:
        self.clue = whole_number(f"the clue of a {self.noun}", clue, 0)
        self.side = one_of("side", side, SIDES)
        self.number = whole_number("a row or column", number)

    @staticmethod
    def layers(size: int, clue: int) -> Layers:
        raise NotImplementedError

    def line(self, size: int) -> list[Cell]:
        """From the clue inwards."""
        down, right = step = SIDES[self.side]
        edge = 1 if down + right > 0 else size
        return _ray((edge, self.number) if down else (self.number, edge), step, size)

    def add_to(self, model: Model) -> None:
        model.automaton(self.line(model.size), self.layers(model.size, self.clue))

    def flaw(self, size: int) -> str | None:
        if self.number > size:
            raise PuzzleError(f"{self} is off the {size}×{size} grid")
        return None if self.is_possible(size) else f"no order of the digits 1 to {size} gives it"

    def is_possible(self, size: int) -> bool:
        raise NotImplementedError

    def __str__(self) -> str:
        line = "column" if SIDES[self.side][0] else "row"
        return f"the {self.noun} of {self.clue} at the {self.side} of {line} {self.number}"


class Sandwich(LineClue):
    """The digits between the least and the greatest add up to the clue."""

    noun = "sandwich"

    @staticmethod
    @functools.lru_cache(64)
    def layers(size: int, clue: int) -> Layers:
        crust, cases = mask_of([1, size]), []
        for count, filling in _sets(range(2, size), clue):
            rest, middle = (1 << size) - 1 - crust - filling, [crust, *[filling] * count, crust]
            spare = size - len(middle)
            cases += [[rest] * k + middle + [rest] * (spare - k) for k in range(spare + 1)]
        return from_cases(size, cases)

    def is_possible(self, size: int) -> bool:
        return bool(_sets(range(2, size), self.clue))


class XSum(LineClue):
    """The first X digits add up to the clue, where X is the first digit."""

    noun = "X-sum"

    @staticmethod
    @functools.lru_cache(64)
    def layers(size: int, clue: int) -> Layers:
        cases = []
        for count, digits in _sets(range(1, size + 1), clue):
            if count and (first := digits & 1 << count - 1):
                rest = (1 << size) - 1 - digits
                cases.append([first] + [digits - first] * (count - 1) + [rest] * (size - count))
        return from_cases(size, cases)

    def is_possible(self, size: int) -> bool:
        return any(n and digits >> n - 1 & 1 for n, digits in _sets(range(1, size + 1), self.clue))


class Skyscraper(LineClue):
    """So many digits are greater than all those before them."""

    noun = "skyscraper clue"

    @staticmethod
    @functools.lru_cache(64)
    def layers(size: int, clue: int) -> Layers:
        def step(state: tuple[int, int, int], digit: int) -> tuple[int, int, int] | None:
            passed, tallest, seen = state
            is_sound = digit != tallest and max(digit, tallest) > passed
            seen += digit > tallest
            return (passed + 1, max(digit, tallest), seen) if is_sound and seen <= clue else None

        return from_steps(size, size, (0, 0, 0), step, lambda state: state[2] == clue)

    def is_possible(self, size: int) -> bool:
        return 1 <= self.clue <= size


def _ray(start: Cell, step: tuple[int, int], size: int) -> list[Cell]:
    cells = [(start[0] + k * step[0], start[1] + k * step[1]) for k in range(size)]
    return [*filter(cell_numbers(size).__contains__, cells)]


@functools.lru_cache(256)
def _sets(digits: range, total: int) -> list[tuple[int, int]]:
    """The length and the mask of each set of these digits that has this total."""
    sets = (chosen for count in range(len(digits) + 1) for chosen in combinations(digits, count))
    return [(len(chosen), mask_of(chosen)) for chosen in sets if sum(chosen) == total]
