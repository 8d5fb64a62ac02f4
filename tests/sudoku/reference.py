"""The rules of sudoku in plain Python. A grid is a flat list, with 0 for a blank."""

from itertools import islice

ROWS = [[9 * r + c for c in range(9)] for r in range(9)]
COLUMNS = [[9 * r + c for r in range(9)] for c in range(9)]
BOXES = [
    [9 * (top + r) + left + c for r in range(3) for c in range(3)]
    for top in (0, 3, 6)
    for left in (0, 3, 6)
]
UNITS = ROWS + COLUMNS + BOXES
DIGITS = set(range(1, 10))
PEERS = [{p for unit in UNITS if cell in unit for p in unit} - {cell} for cell in range(81)]


def cells(line):
    return [0 if character == "." else int(character) for character in line]


def line(grid):
    return "".join(str(digit or ".") for digit in grid)


def solves(solution, puzzle):
    """Every given is kept, and every unit holds each digit once."""
    kept = all(given in (0, digit) for given, digit in zip(puzzle, solution, strict=True))
    return kept and all({solution[cell] for cell in unit} == DIGITS for unit in UNITS)


def solutions(candidates):
    """Every solution, given a set of digits for each cell."""
    grid = [0] * 81

    def fill(options):
        if not options:
            yield list(grid)
            return
        cell = min(options, key=lambda cell: len(options[cell]))
        for digit in options[cell]:
            grid[cell] = digit
            rest = {
                other: digits - {digit} if other in PEERS[cell] else digits
                for other, digits in options.items()
                if other != cell
            }
            yield from fill(rest)

    return fill(dict(enumerate(candidates)))


def candidates(puzzle):
    return [{given} if given else DIGITS for given in puzzle]


def count(puzzle, limit):
    return sum(1 for _ in islice(solutions(candidates(puzzle)), limit))
