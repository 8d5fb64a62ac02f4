"""Sudoku of any size and shape in plain Python, as exact cover. A grid is a flat list."""

from itertools import islice

BOXES = {4: (2, 2), 6: (2, 3), 9: (3, 3), 12: (3, 4), 16: (4, 4), 25: (5, 5)}


def units_of(size, diagonal=False, regions=None):
    height, width = BOXES[size]
    cells = [divmod(cell, size) for cell in range(size * size)]
    labels = regions or [(row // height, column // width) for row, column in cells]
    keys = [[row for row, _ in cells], [column for _, column in cells], labels]
    units = [
        [c for c, key in enumerate(kind) if key == k] for kind in keys for k in dict.fromkeys(kind)
    ]
    diagonals = [
        [r * size + r for r in range(size)],
        [r * size + size - 1 - r for r in range(size)],
    ]
    return units + diagonals * diagonal


def solves(solution, puzzle, units):
    digits = set(range(1, len(units[0]) + 1))
    kept = all(given in (0, digit) for given, digit in zip(puzzle, solution, strict=True))
    return kept and all({solution[cell] for cell in unit} == digits for unit in units)


def solutions(puzzle, units):
    digits = range(1, len(units[0]) + 1)
    meets = {
        (cell, digit): [cell, *((u, digit) for u, unit in enumerate(units) if cell in unit)]
        for cell, given in enumerate(puzzle)
        for digit in ([given] if given else digits)
    }
    needs = [*range(len(puzzle)), *((u, digit) for u in range(len(units)) for digit in digits)]
    ways = {need: set() for need in needs}
    for choice, met in meets.items():
        for need in met:
            ways[need].add(choice)

    def cover(ways, chosen):
        if not ways:
            yield [digit for _, digit in sorted(chosen)]
            return
        for choice in sorted(min(ways.values(), key=len)):
            rest = dict(ways)
            rivals = set().union(*(rest.pop(need) for need in meets[choice]))
            for need in {need for rival in rivals for need in meets[rival]} & rest.keys():
                rest[need] = rest[need] - rivals
            yield from cover(rest, [*chosen, choice])

    return cover(ways, [])


def count(puzzle, units, limit=2):
    return sum(1 for _ in islice(solutions(puzzle, units), limit))
