"""Clues that stand outside the grid."""

import functools
from itertools import combinations

from fastpuzzle.errors import PuzzleError, one_of, whole_number
from fastpuzzle.sudoku.engine.general.automata import Layers, from_cases, from_steps
from fastpuzzle.sudoku.engine.general.model import Cell, Model
from fastpuzzle.sudoku.variants.rule import Rule, mask_of, moves_from, name_of

__all__ = ["LittleKiller", "Sandwich", "Skyscraper", "XSum"]

SIDES = {"left": (0, 1), "right": (0, -1), "top": (1, 0), "bottom": (-1, 0)}  # the step inwards
DIRECTIONS = {"down-right": (1, 1), "down-left": (1, -1), "up-right": (-1, 1), "up-left": (-1, -1)}


class LittleKiller(Rule, iss="LittleKiller", fpuzzles="littlekillersum"):
    noun = "little killer"
    meaning = "A number with an arrow is the total of that diagonal, where digits may repeat."

    def __init__(self, total: int, start: str | Cell, direction: str) -> None:
        super().__init__([start])
        self.total = whole_number("a little killer's total", total)
        self.direction = one_of("direction", direction, DIRECTIONS)

    def line(self, size: int) -> list[Cell]:
        return _ray(self.cells[0], DIRECTIONS[self.direction], size)

    def add_to(self, model: Model) -> None:
        down, right = DIRECTIONS[self.direction]
        if moves_from(self.cells[0], [(-down, -right)], model.size):
            raise PuzzleError(f"{self} must start where its diagonal enters the grid")
        model.total(self.line(model.size), self.total)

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
        if self.number > model.size:
            raise PuzzleError(f"{self} is off the {model.size}×{model.size} grid")
        model.automaton(self.line(model.size), self.layers(model.size, self.clue))

    def __str__(self) -> str:
        line = "column" if SIDES[self.side][0] else "row"
        return f"the {self.noun} of {self.clue} at the {self.side} of {line} {self.number}"


class Sandwich(LineClue, iss="Sandwich", fpuzzles="sandwichsum"):
    noun = "sandwich"
    meaning = "A plain number outside is the total between the 1 and the {size} of its line."

    @staticmethod
    @functools.lru_cache(256)
    def layers(size: int, clue: int) -> Layers:
        crust, cases = mask_of([1, size]), []
        for count, filling in _sets(range(2, size), clue):
            rest, middle = (1 << size) - 1 - crust - filling, [crust, *[filling] * count, crust]
            spare = size - len(middle)
            cases += [[rest] * k + middle + [rest] * (spare - k) for k in range(spare + 1)]
        return from_cases(size, cases)


class XSum(LineClue, iss="XSum", fpuzzles="xsum"):
    noun = "X-sum"
    meaning = "A circled number outside is the total of the first X digits, where X is the first."

    @staticmethod
    @functools.lru_cache(256)
    def layers(size: int, clue: int) -> Layers:
        cases = []
        for count, digits in _sets(range(1, size + 1), clue):
            if count and (first := digits & 1 << count - 1):
                rest = (1 << size) - 1 - digits
                cases.append([first] + [digits - first] * (count - 1) + [rest] * (size - count))
        return from_cases(size, cases)


class Skyscraper(LineClue, iss="Skyscraper", fpuzzles="skyscraper"):
    noun = "skyscraper clue"
    meaning = "A boxed number outside counts the digits that are greater than all before them."

    @staticmethod
    @functools.lru_cache(256)
    def layers(size: int, clue: int) -> Layers:
        def step(state: tuple[int, int, int], digit: int) -> tuple[int, int, int] | None:
            passed, tallest, seen = state
            is_sound = digit != tallest and max(digit, tallest) > passed
            seen += digit > tallest
            return (passed + 1, max(digit, tallest), seen) if is_sound and seen <= clue else None

        return from_steps(size, size, (0, 0, 0), step, lambda state: state[2] == clue)


def _ray(start: Cell, step: tuple[int, int], size: int) -> list[Cell]:
    return moves_from(start, [(k * step[0], k * step[1]) for k in range(size)], size)


def _sets(digits: range, total: int) -> list[tuple[int, int]]:
    """The length and the mask of each set of these digits that has this total."""
    sets = (chosen for count in range(len(digits) + 1) for chosen in combinations(digits, count))
    return [(len(chosen), mask_of(chosen)) for chosen in sets if sum(chosen) == total]
