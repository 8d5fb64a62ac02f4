"""The rules of crossmath in plain Python. It shares nothing with the package."""

import itertools
from collections import Counter
from typing import NamedTuple


class Grid(NamedTuple):
    cells: dict  # the token at each (row, column), without the dots
    equations: list  # the places of each one's cells
    bank: list | None
    values: range
    left_to_right: bool

    @property
    def blanks(self):
        return [place for place, token in self.cells.items() if token == "?"]

    @property
    def givens(self):
        return {place: int(token) for place, token in self.cells.items() if token.isdigit()}

    def tokens(self, equation):
        return [self.cells[place] for place in equation]


def read(text):
    lines = str(text).strip().splitlines()
    settings = dict(line.split(":") for line in lines if ":" in line)
    rows = [line.split() for line in lines if ":" not in line]
    cells = {(r, c): t for r, row in enumerate(rows) for c, t in enumerate(row) if t != "."}
    bank = list(map(int, settings["bank"].split())) if "bank" in settings else None
    low, high = map(int, settings.get("range", "1..99").split(".."))
    return Grid(cells, list(runs(cells)), bank, range(low, high + 1), "order" in settings)


def runs(cells):
    for (row, column), (down, right) in itertools.product(cells, [(0, 1), (1, 0)]):
        if (row - down, column - right) not in cells:
            onward = ((row + k * down, column + k * right) for k in itertools.count())
            run = list(itertools.takewhile(cells.__contains__, onward))
            if len(run) > 1 and "=" in map(cells.get, run):
                yield run


def evaluate(items, left_to_right):
    """None where a division is not whole."""
    terms = [items[0]]
    for sign, number in zip(items[1::2], items[2::2]):
        if sign == "*":
            terms[-1] *= number
        elif sign == "/":
            if number == 0 or terms[-1] % number:
                return None
            terms[-1] //= number
        else:
            terms.append(number if sign == "+" else -number)
            terms = [sum(terms)] if left_to_right else terms
    return sum(terms)


def holds(grid, equation, values):
    items = [values.get(place, grid.cells[place]) for place in equation]
    middle = items.index("=")
    left = evaluate(items[:middle], grid.left_to_right)
    return left is not None and left == evaluate(items[middle + 1 :], grid.left_to_right)


def is_solution(puzzle, filled):
    grid, answer = read(puzzle), read(filled)
    placed = [answer.givens[place] for place in grid.blanks]
    return (
        answer.cells | dict.fromkeys(grid.blanks, "?") == grid.cells
        and (
            all(value in grid.values for value in placed)
            if grid.bank is None
            else sorted(placed) == sorted(grid.bank)
        )
        and all(holds(grid, equation, answer.givens) for equation in grid.equations)
    )


def supply(grid):
    """How many blanks can take each value."""
    return Counter(grid.bank if grid.bank is not None else dict.fromkeys(grid.values, 10**9))


def unknown(equation, values):
    return [place for place in equation[::2] if place not in values]


def fillings(grid, equation, values, left):
    """Each way to make one equation true with the values that are left."""
    places = unknown(equation, values)
    trial = {place: values.get(place) for place in equation[::2]}
    for choice in itertools.product(+left, repeat=len(places)):
        trial.update(zip(places, choice))
        if holds(grid, equation, trial) and all(choice.count(v) <= left[v] for v in choice):
            yield dict(zip(places, choice))


def solutions(grid):
    def extend(equations, values, left):
        if equations:
            first = min(equations, key=lambda equation: len(unknown(equation, values)))
            rest = [equation for equation in equations if equation is not first]
            choices = fillings(grid, first, values, left)
        elif loose := [place for place in grid.blanks if place not in values]:
            rest, choices = [], ({loose[0]: value} for value in +left)
        else:
            yield values
            return
        for choice in choices:
            yield from extend(rest, values | choice, left - Counter(choice.values()))

    if grid.bank is None or len(grid.bank) == len(grid.blanks):
        yield from extend(grid.equations, grid.givens, supply(grid))


def count(puzzle, limit=2):
    return sum(1 for _ in itertools.islice(solutions(read(puzzle)), limit))


def level(puzzle):
    """The level of a puzzle with a bank and one solution, as docs/crossmath.md defines it."""
    grid = read(puzzle)
    values, left = grid.givens, supply(grid)
    candidates = {place: set(left) for place in grid.blanks}
    for name in "easy", "medium", "hard":
        while candidates and deduce(grid, values, left, candidates, name):
            pass
        if not candidates:
            return name
    return "expert"


def deduce(grid, values, left, candidates, name):
    """Make one deduction of this level, if there is any."""
    for place, possible in findings(grid, values, left, candidates, name):
        if len(possible) == 1:
            [values[place]] = possible
            left[values[place]] -= 1
            del candidates[place]
            return True
        if name == "hard" and possible < candidates[place]:
            candidates[place] = possible
            return True
    return False


def findings(grid, values, left, candidates, name):
    for equation in grid.equations:
        places = unknown(equation, values)
        if 0 < len(places) <= (1 if name == "easy" else 2):
            ways = fillings(grid, equation, values, left)
            ways = [way for way in ways if all(way[p] in candidates[p] for p in places)]
            yield from ((place, {way[place] for way in ways}) for place in places)
    if name != "easy":
        yield from ((place, kept & set(+left)) for place, kept in candidates.items())
    for value, copies in (+left).items() if name == "hard" else ():
        places = [place for place, kept in candidates.items() if value in kept]
        if len(places) == copies <= 3:
            yield places[0], {value}
