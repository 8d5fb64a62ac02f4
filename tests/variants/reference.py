"""What each rule means, in plain Python, and a way to draw one at random.

Each function takes a source of randomness, the size, the region of each cell, and one full grid
from which to take its clue. It returns some rules, and the test that a full grid must pass. A
grid is a dictionary from (row, column), counted from 1, to a digit.
"""

from collections import Counter
from functools import cache
from itertools import combinations, groupby, pairwise, product

from fastpuzzle.sudoku import variants as v
from fastpuzzle.sudoku.sizes import BOXES

RULES = {}


def rule(function):
    RULES[function.__name__] = function
    return function


def all_cells(size):
    return list(product(range(1, size + 1), repeat=2))


def distance(a, b):
    return tuple(sorted([abs(a[0] - b[0]), abs(a[1] - b[1])]))


@cache
def pairs_at(size, *distances):
    return [pair for pair in combinations(all_cells(size), 2) if distance(*pair) in distances]


def some_line(random, size, least=2, most=4):
    line, length = [random.choice(all_cells(size))], random.randint(least, most)
    while len(line) < length:
        near = [cell for cell in all_cells(size) if max(distance(cell, line[-1])) == 1]
        line.append(random.choice([cell for cell in near if cell not in line] or near))
    return line


def some_edge(random, size):
    return random.sample(random.choice(pairs_at(size, (0, 1))), 2)


def some_side(random, size):
    side, number = random.choice(["left", "right", "top", "bottom"]), random.randint(1, size)
    line = [(number, k) if side in ("left", "right") else (k, number) for k in range(1, size + 1)]
    return side, number, line[::-1] if side in ("right", "bottom") else line


def at(grid, cells):
    return [grid[cell] for cell in cells]


def differ(digits):
    return len(set(digits)) == len(digits)


def along(line, test):
    return lambda grid: all(test(a, b) for a, b in pairwise(at(grid, line)))


def between_each(pairs, test):
    return lambda grid: all(test(grid[a], grid[b]) for a, b in pairs)


@rule
def cage(random, size, regions, model):
    cells = list(dict.fromkeys(some_line(random, size, 1, min(size, 7))))
    total = sum(at(model, cells)) if differ(at(model, cells)) and random.random() < 0.8 else None
    return [
        v.Cage(total, cells)
    ], lambda g: differ(at(g, cells)) and total in (None, sum(at(g, cells)))


@rule
def killer(random, size, regions, model):
    """Cages over most of the grid, so that innies and outies are derived."""
    free, cages = set(all_cells(size)), []
    for _ in range(2 * size):
        cells = [cell for cell in dict.fromkeys(some_line(random, size)) if cell in free]
        if cells and differ(at(model, cells)):
            cages.append((sum(at(model, cells)), cells))
            free -= set(cells)
    return [v.Cage(*cage) for cage in cages], lambda g: all(
        differ(at(g, cells)) and sum(at(g, cells)) == total for total, cells in cages
    )


@rule
def weighted_sum(random, size, regions, model):
    cells = random.choices(all_cells(size), k=random.randint(1, 7))
    weights = random.choices([1, 1, 1, -1, -1, 2, -3, 10, 0], k=len(cells))

    def total(grid):
        return sum(weight * digit for weight, digit in zip(weights, at(grid, cells)))

    return [v.Sum(total(model), cells, weights)], lambda grid: total(grid) == total(model)


@rule
def little_killers(random, size, regions, model):
    name, down, right = random.choice(
        [("down-right", 1, 1), ("down-left", 1, -1), ("up-right", -1, 1), ("up-left", -1, -1)]
    )
    starts = [(r, c) for r, c in all_cells(size) if (r - down, c - right) not in model]
    lines = [
        [cell for k in range(size) if (cell := (r + k * down, c + k * right)) in model]
        for r, c in random.sample(starts, random.randint(1, 5))
    ]
    return [v.LittleKiller(sum(at(model, line)), line[0], name) for line in lines], lambda g: all(
        sum(at(g, line)) == sum(at(model, line)) for line in lines
    )


@rule
def arrow(random, size, regions, model):
    line = some_line(random, size)
    return [v.Arrow(line)], lambda grid: grid[line[0]] == sum(at(grid, line[1:]))


@rule
def pill_arrow(random, size, regions, model):
    line = some_line(random, size, 5, 8)
    tens, units = sorted(line[:2])
    return [v.Arrow(line, pill=2)], lambda g: 10 * g[tens] + g[units] == sum(at(g, line[2:]))


@rule
def zipper(random, size, regions, model):
    line = some_line(random, size, 2, 6)

    def holds(grid):
        digits, totals = at(grid, line), set()
        while digits:
            totals.add(digits.pop() + (digits.pop(0) if digits else 0))
        return len(totals) == 1

    return [v.Zipper(line)], holds


@rule
def region_sum_line(random, size, regions, model):
    line = some_line(random, size, 2, 6)
    stretches = [list(cells) for _, cells in groupby(line, regions.get)]
    if BOXES[size][0] > 1:
        return [v.RegionSumLine(line)], lambda g: len({sum(at(g, part)) for part in stretches}) == 1


@rule
def thermo(random, size, regions, model):
    line = some_line(random, size)
    return [v.Thermo(line)], along(line, lambda a, b: a < b)


@rule
def slow_thermo(random, size, regions, model):
    line = some_line(random, size)
    return [v.SlowThermo(line)], along(line, lambda a, b: a <= b)


@rule
def whisper(random, size, regions, model):
    line, gap = some_line(random, size), random.randint(2, (size + 1) // 2)
    return [v.Whisper(line, gap)], along(line, lambda a, b: abs(a - b) >= gap)


@rule
def renban(random, size, regions, model):
    line = list(dict.fromkeys(some_line(random, size)))
    return [v.Renban(line)], lambda g: all(b == a + 1 for a, b in pairwise(sorted(at(g, line))))


@rule
def between(random, size, regions, model):
    line = some_line(random, size)

    def holds(grid):
        low, high = sorted([grid[line[0]], grid[line[-1]]])
        return low < high and all(low < digit < high for digit in at(grid, line[1:-1]))

    return [v.Between(line)], holds


@rule
def palindrome(random, size, regions, model):
    line = some_line(random, size, 2, 5)
    return [v.Palindrome(line)], lambda grid: at(grid, line) == at(grid, line[::-1])


@rule
def entropic(random, size, regions, model):
    line = some_line(random, size, 2, 5)

    def holds(grid):
        thirds = [(digit - 1) * 3 // size for digit in at(grid, line)]
        return all(differ(thirds[k : k + 3]) for k in range(len(line)))

    return ([v.Entropic(line)], holds) if size % 3 == 0 else None


@rule
def white_dot(random, size, regions, model):
    edge, gap = some_edge(random, size), random.choice([1, 1, 2])
    return [v.WhiteDot(edge, gap)], along(edge, lambda a, b: abs(a - b) == gap)


@rule
def black_dot(random, size, regions, model):
    edge, ratio = some_edge(random, size), random.choice([2, 2, 3])
    return [v.BlackDot(edge, ratio)], along(edge, lambda a, b: a == ratio * b or b == ratio * a)


@rule
def x_or_v(random, size, regions, model):
    edge = some_edge(random, size)
    mark, total = (v.X, 10) if size > 5 and random.random() < 0.5 else (v.V, 5)
    return [mark(edge)], along(edge, lambda a, b: a + b == total)


@rule
def greater_than(random, size, regions, model):
    edge = some_edge(random, size)
    return [v.GreaterThan(edge)], along(edge, lambda a, b: a > b)


@rule
def strict_kropki(random, size, regions, model):
    def colours(grid, a, b):
        low, high = sorted([grid[a], grid[b]])
        return [v.WhiteDot] * (high == low + 1) + [v.BlackDot] * (high == 2 * low)

    edges = pairs_at(size, (0, 1))
    dots = {edge: random.choice(colours(model, *edge)) for edge in edges if colours(model, *edge)}
    return [v.StrictKropki(), *(dot(edge) for edge, dot in dots.items())], lambda g: all(
        dots[edge] in colours(g, *edge) if edge in dots else not colours(g, *edge) for edge in edges
    )


@rule
def strict_xv(random, size, regions, model):
    def letters(grid):
        return {edge: total for edge in edges if (total := sum(at(grid, edge))) in (5, 10)}

    edges = pairs_at(size, (0, 1))
    given = letters(model)
    marks = [(v.V if total == 5 else v.X)(edge) for edge, total in given.items()]
    return [*marks, v.StrictXV()], lambda grid: letters(grid) == given


@rule
def quadruple(random, size, regions, model):
    row, column = random.choice(all_cells(size - 1))
    square = list(product([row, row + 1], [column, column + 1]))
    digits = random.sample(at(model, square), random.randint(1, 4))
    return [v.Quadruple((row, column), digits)], lambda g: Counter(digits) <= Counter(at(g, square))


@rule
def odd_and_even(random, size, regions, model):
    a, b, c = random.sample(all_cells(size), 3)
    return [v.Odd([a, b]), v.Even([c])], lambda g: (g[a] % 2, g[b] % 2, g[c] % 2) == (1, 1, 0)


@rule
def minimum_or_maximum(random, size, regions, model):
    cells, (kind, sign) = (
        some_line(random, size, 1, 2),
        random.choice([(v.Maximum, 1), (v.Minimum, -1)]),
    )
    pairs = [(a, b) for a in cells for b in model if distance(a, b) == (0, 1) and b not in cells]
    return [kind(cells)], between_each(pairs, lambda a, b: sign * a > sign * b)


@rule
def clone(random, size, regions, model):
    cells = random.sample(all_cells(size), 2)
    copies = [random.choice([c for c in model if model[c] == model[cell]]) for cell in cells]
    return [v.Clone(cells, copies)], lambda grid: at(grid, cells) == at(grid, copies)


@rule
def indexer(random, size, regions, model):
    row, column = cell = random.choice(all_cells(size))
    box = [other for other in all_cells(size) if regions[other] == regions[cell]]
    return random.choice(
        [
            ([v.ColumnIndexer([cell])], lambda grid: grid[row, grid[cell]] == column),
            ([v.RowIndexer([cell])], lambda grid: grid[grid[cell], column] == row),
            ([v.BoxIndexer([cell])], lambda grid: grid[box[grid[cell] - 1]] == box.index(cell) + 1),
        ][: 3 if BOXES[size][0] > 1 else 2]
    )


def outside(kind, clue_of):
    def draw(random, size, regions, model):
        side, number, line = some_side(random, size)
        clue = clue_of(at(model, line))
        return [kind(clue, side, number)], lambda grid: clue_of(at(grid, line)) == clue

    return draw


def filling(digits):
    first, last = sorted([digits.index(1), digits.index(len(digits))])
    return sum(digits[first + 1 : last])


RULES["sandwich"] = outside(v.Sandwich, filling)
RULES["x_sum"] = outside(v.XSum, lambda digits: sum(digits[: digits[0]]))
RULES["skyscraper"] = outside(
    v.Skyscraper, lambda digits: sum(d == max(digits[: k + 1]) for k, d in enumerate(digits))
)


@rule
def anti_knight(random, size, regions, model):
    return [v.AntiKnight()], between_each(pairs_at(size, (1, 2)), lambda a, b: a != b)


@rule
def anti_king(random, size, regions, model):
    return [v.AntiKing()], between_each(pairs_at(size, (1, 1), (0, 1)), lambda a, b: a != b)


@rule
def non_consecutive(random, size, regions, model):
    return [v.NonConsecutive()], between_each(pairs_at(size, (0, 1)), lambda a, b: abs(a - b) != 1)


@rule
def diagonal(random, size, regions, model):
    which = random.choice(["main", "anti"])
    line = [(r, c) for r, c in model if (r == c if which == "main" else r + c == size + 1)]
    return [v.Diagonal(which)], lambda grid: differ(at(grid, line))


@rule
def extra_region(random, size, regions, model):
    digits = random.sample(range(1, size + 1), random.choice([size, size - 1, 3]))
    cells = [random.choice([cell for cell in model if model[cell] == digit]) for digit in digits]
    return [v.Region(cells)], lambda grid: differ(at(grid, cells))


@rule
def windoku(random, size, regions, model):
    height, width = BOXES[size]
    windows = [
        list(product(range(top, top + height), range(left, left + width)))
        for top, left in product(range(2, size, height + 1), range(2, size, width + 1))
        if top + height <= size and left + width <= size
    ]
    if height > 1:
        return [v.Windoku()], lambda grid: all(differ(at(grid, cells)) for cells in windows)


@rule
def disjoint_groups(random, size, regions, model):
    boxes = [[cell for cell in model if regions[cell] == box] for box in range(size)]
    if BOXES[size][0] > 1:
        return [v.DisjointGroups()], lambda g: all(differ(at(g, same)) for same in zip(*boxes))


@rule
def own_pair(random, size, regions, model):
    allowed = {pair for pair in all_cells(size) if random.random() < 0.7}
    line, test = some_line(random, size), lambda a, b: (a, b) in allowed
    return [v.Pair(line, test)], along(line, test)


@rule
def own_automaton(random, size, regions, model):
    """No two even digits in a row, and a total that 3 divides."""

    def step(state, digit):
        total, after_even = state
        return None if after_even and digit % 2 == 0 else ((total + digit) % 3, digit % 2 == 0)

    line = some_line(random, size, 1, 6)
    spaced = along(line, lambda a, b: a % 2 or b % 2)
    automaton = v.Automaton(line, (0, False), step, lambda state: state[0] == 0)
    return [automaton], lambda grid: spaced(grid) and sum(at(grid, line)) % 3 == 0
