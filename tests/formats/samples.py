"""Puzzles, plain-Python writers for each layout, and the reader's results as lists."""

import json
import random

from fastpuzzle._io.files import Source
from fastpuzzle.sudoku import text
from fastpuzzle.sudoku.model import joined

BOXES = {4: (2, 2), 6: (2, 3), 9: (3, 3), 12: (3, 4), 16: (4, 4), 25: (5, 5)}
DIGITS = "123456789ABCDEFGHIJKLMNOP"


def solution(size, rng):
    height, width = BOXES[size]
    digits = rng.sample(range(1, size + 1), size)
    shift = [row % height * width + row // height for row in range(size)]
    return [[digits[(start + column) % size] for column in range(size)] for start in shift]


def puzzles(count, size=9, seed=0, share=0.4):
    """Grids with no clash, in which every digit is given."""
    rng, grids = random.Random(seed), []
    while len(grids) < count:
        grid = [[d * (rng.random() < share) for d in row] for row in solution(size, rng)]
        if {digit for row in grid for digit in row} == set(range(size + 1)):
            grids.append(grid)
    return grids


def rows(grid, blank=".", between="", numbers=False):
    names = [blank, *(map(str, range(1, 26)) if numbers else DIGITS)]
    return [between.join(names[digit] for digit in row) for row in grid]


def flat(grid, blank=".", between="", numbers=False):
    return between.join(rows(grid, blank, between, numbers))


def full(grid):
    return flat(solution(len(grid), random.Random(1)))


def banded(grid, rule, blank=".", bar="|", between=""):
    height, width = BOXES[len(grid)]
    lines = []
    for number, row in enumerate(rows(grid, blank)):
        lines += [rule] * (number > 0 and number % height == 0)
        lines.append(
            bar.join(between.join(row[at : at + width]) for at in range(0, len(row), width))
        )
    return lines


def boxed(grid, rule="+-----+-----+", bar="|"):
    return [rule, *(line if line == rule else f"{bar} {line} {bar}" for line in
            banded(grid, rule, ".", f" {bar} ", " ")), rule]  # fmt: skip


# Each layout is a header, and the lines of the puzzle with a given number.
ONE_LINE = {
    "dots": ([], lambda n, g: [flat(g)]),
    "zeros": ([], lambda n, g: [flat(g, "0")]),
    "dashes": ([], lambda n, g: [flat(g, "-")]),
    "stars under a count": (["1000"], lambda n, g: [flat(g, "*")]),
    "underscores under a title": (["My best 50", "=========="], lambda n, g: [flat(g, "_")]),
    "lower case": ([], lambda n, g: [flat(g).lower()]),
    "comments": ([], lambda n, g: [*["# more", ""] * (n % 3 == 0), flat(g) + " # ok" * (n % 2)]),
    "id and rating": ([], lambda n, g: [f"{n} {flat(g)} {n % 97 / 10}"]),
    "hash": ([], lambda n, g: [f"{n * 7919:012x} {flat(g, '0')}  2.5"]),
    "long hash": ([], lambda n, g: [f"a{n:063}\t{flat(g)}"]),
    "forum": ([], lambda n, g: [f"{flat(g)};ED=11.9/1.2/1.2;é;"]),
    "count and solution": ([], lambda n, g: [f"{flat(g)}:1:{full(g)}"]),
    "solution first": ([], lambda n, g: [f"{full(g)},{flat(g)}"]),
    "labelled": ([], lambda n, g: [f"Puzzle {n}", flat(g)]),
    "quizzes": (["quizzes,solutions"], lambda n, g: [f"{flat(g, '0')},{full(g)}"]),
    "five columns": (
        ["id,puzzle,solution,clues,difficulty"],
        lambda n, g: [f"{n},{flat(g)},{full(g)},27,{n % 50 / 10}"],
    ),
    "long and empty columns": (
        ["steps;puzzle;diagonal;regions;note"],
        lambda n, g: [f'{"step " * (n % 30)}; {flat(g)};;;"note {n}"'],
    ),
    "quoted": (
        ['"Source";"Question";"Answer";"Rating"'],
        lambda n, g: [f'"book; {n}";"{flat(g)}";"{full(g)}";"{n}"'],
    ),
    "numbers": ([], lambda n, g: [flat(g, "0", " ", numbers=True)]),
    "fields": ([], lambda n, g: [flat(g, "0", ",", numbers=True)]),
    "empty fields": ([], lambda n, g: [flat(g, "", ";", numbers=True)]),
    "numbers in a column": (["id,puzzle"], lambda n, g: [f'{n},"{flat(g, "0", ",", True)}"']),
    "rows on a line": ([], lambda n, g: ["/".join(rows(g))]),
}
FRAMED = {
    "euler": ([], lambda n, g: [f"Grid {n:02}", *rows(g, "0")]),
    "numbered": ([], lambda n, g: [str(n + 1), *rows(g)]),
    "titled": ([], lambda n, g: ["A hard one", *rows(g)]),
    "paragraphs": ([], lambda n, g: [*rows(g), ""]),
    "dash rows": ([], lambda n, g: [*rows(g, "-"), ""]),
    "spaces": ([], lambda n, g: [*rows(g, "0", " ", numbers=True), ""]),
    "commas": ([], lambda n, g: [*rows(g, "", ",", numbers=True), ""]),
    "trailing commas": ([], lambda n, g: [*(row + "," for row in rows(g, "0", ",")), ""]),
    "tabs": ([], lambda n, g: [*rows(g, "", "\t", numbers=True), ""]),
    "semicolons": ([], lambda n, g: [*rows(g, ".", "; "), "# next"]),
    "sdk": ([], lambda n, g: ["#A someone", "[Puzzle]", *rows(g)]),
    "ss": ([], lambda n, g: [*banded(g, "-" * (len(g) + 2 + (len(g) == 4))), ""]),
    "barred rules": ([], lambda n, g: [*banded(g, "---|---|---"), ""]),
    "crossed rules": ([], lambda n, g: [*banded(g, "------+-------", "_", " | ", " "), ""]),
    "bands": ([], lambda n, g: [*banded(g, "", bar=" "), "", ""]),
    "boxed": ([], lambda n, g: boxed(g)),
    "boxed with dashes": ([], lambda n, g: [*boxed(g, "-" * 25), ""]),
    "box drawing": ([], lambda n, g: boxed(g, "├───────┼───────┤", "│")),
    "cell by cell": ([], lambda n, g: [*(f"| {r} |" for r in rows(g, " ", " | ", True)), ""]),
    "printed by numpy": ([], lambda n, g: [*(f" [{r}]" for r in rows(g, "0", " ", True)), ""]),
}
LOOSE = {
    "bare rows": ([], lambda n, g: rows(g)),
    "double spaced": ([], lambda n, g: [line for row in rows(g) for line in (row, "")]),
    "even bands": ([], lambda n, g: [*banded(g, ""), ""]),
}
JSON_LINES = {
    "json rows": ([], lambda n, g: [json.dumps(g)]),
    "json objects": (
        [],
        lambda n, g: [json.dumps({"n": n, "solution": full(g), "puzzle": flat(g)})],
    ),
}
LAYOUTS = ONE_LINE | FRAMED | LOOSE | JSON_LINES


def written(layout, grids):
    header, write = LAYOUTS[layout]
    return header + [line for number, grid in enumerate(grids) for line in write(number, grid)]


class Pipe(Source):
    """Gives these pieces, and has to wait after each."""

    def __init__(self, pieces):
        super().__init__("<pipe>")
        self.waiting = list(pieces)

    def pieces(self):
        while self.waiting:
            yield self.waiting.pop(0).encode()
            yield None


def records(content, numbered=False, **options):
    """Each record as its grid, or as the cause of its error."""
    if not isinstance(content, Source):
        content = content if isinstance(content, str | bytes) else "\n".join(content)
        content = Source("<text>", data=content.encode() if isinstance(content, str) else content)
    found = []
    for batch in filter(None, text.batches(content, **options)):
        for at, (line, grid) in enumerate(zip(batch.lines.tolist(), batch.grids.tolist())):
            record = batch.errors.get(at, grid)
            found.append((line, record) if numbered else record)
    return found


def one_batch(content, **options):
    return joined(list(text.batches(Source.string(content), **options)))


def sound(found):
    """The records with `None` for each error."""
    return [None if isinstance(record, str) else record for record in found]
