"""Puzzles of kinds that the generator does not make, with no care for uniqueness or difficulty."""

from tests.crossmath.reference import evaluate


def text_of(cells, bank):
    rows, columns = (range(min(places), max(places) + 1) for places in zip(*cells))
    lines = [[cells.get((row, column), ".") for column in columns] for row in rows]
    return "\n".join(" ".join(map(str, line)) for line in [*lines, ["bank:", *sorted(bank)]])


def places(row, column, down, steps):
    return [(row + step * down, column + step * (1 - down)) for step in steps]


def square(rng, size, signs, left_to_right=False):
    """Each number from 1 to `size` squared goes in once, and only the results are given."""
    bank, cells = rng.sample(range(1, size * size + 1), size * size), {}
    for line in range(size):
        for down, numbers in enumerate([bank[line * size : (line + 1) * size], bank[line::size]]):
            result = None
            while result is None or result < 0:
                items = [item for number in numbers for item in (rng.choice(signs), number)][1:]
                result = evaluate(items, left_to_right)
            items[::2] = "?" * size
            first = (0, 2 * line) if down else (2 * line, 0)
            cells.update(zip(places(*first, down, range(2 * size + 1)), [*items, "=", result]))
    return text_of(cells, bank) + "\norder: left-to-right" * left_to_right


def random_equation(rng, signs, high):
    while True:
        sign = rng.choice(signs)
        a, b = (rng.randint(1, high) if sign in "+-" else rng.randint(2, 12) for _ in "ab")
        if (c := a + b if sign in "+-" else a * b) <= high:
            return [a, sign, b, "=", c] if sign in "+*" else [c, sign, b, "=", a]


def tree(rng, equations, signs, hidden=0.7, high=99):
    """A grid without loops."""
    cells = dict(zip(places(0, 0, 0, range(5)), random_equation(rng, signs, high)))
    while len(cells) < 4 * equations + 1:
        shared, down, at = rng.choice([*cells]), rng.randrange(2), rng.choice([0, 2, 4])
        run = places(*shared, down, range(-at - 1, 6 - at))
        if isinstance(cells[shared], int) and sum(place in cells for place in run) == 1:
            tries = (random_equation(rng, signs, high) for _ in range(200))
            cells.update(zip(run[1:], next((t for t in tries if t[at] == cells[shared]), ())))
    numbers = [place for place, cell in cells.items() if isinstance(cell, int)]
    blanks = rng.sample(numbers, int(hidden * len(numbers)))
    return text_of(cells | dict.fromkeys(blanks, "?"), [cells[place] for place in blanks])
