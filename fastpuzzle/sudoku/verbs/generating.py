"""generate."""

from functools import partial
from typing import Any

from fastpuzzle._io.files import Source
from fastpuzzle._verbs import SEED, Option, RangeText, Request, Results, Table, Verb
from fastpuzzle._verbs.publishing import BOOKLET, on_paper
from fastpuzzle.errors import LEVELS
from fastpuzzle.sudoku.digging import Generated
from fastpuzzle.sudoku.generating import generate_batches
from fastpuzzle.sudoku.streaming import Columns
from fastpuzzle.sudoku.symmetry import SYMMETRIES
from fastpuzzle.sudoku.verbs.columns import WITH, described, table_columns, table_of
from fastpuzzle.sudoku.verbs.options import SHAPE_OPTIONS, shape_for, size_for
from fastpuzzle.sudoku.wishes import VARIANTS

LONGEST_PATTERN = 1 << 16
WISHES = ("level", "needs", "rating", "givens", "symmetry", "variant", "size", "seed")
VARIANT = Option("variant", str, "the kind of rules that each puzzle brings", choices=VARIANTS)


def generate(request: Request) -> Results:
    wishes = {name: getattr(request, name) for name in WISHES}
    if request.pattern is not None:
        wishes["pattern"] = request.pattern.text(LONGEST_PATTERN)
    if request.diagonal or request.regions is not None:
        wishes["shape"] = shape_for(request, size_for(request) or 9)
    paper = on_paper(request)
    made = generate_batches(request.count, **wishes, **request.effort)
    if getattr(request, "with") is not None:
        return described(request, (part.batch for part in made), "generated")
    return (_table(request, part, paper) for part in made)


def _table(request: Request, made: Generated, paper: bool) -> Table:
    batch, solutions, level = made.batch, made.solutions, made.level

    def picture(record: int) -> Any:
        from fastpuzzle.sudoku.picture import scene

        return scene(batch.grids[record], shape=batch.rules)

    def exercise(record: int) -> Any:
        from fastpuzzle.sudoku import publishing

        return publishing.made(batch.grids[record], solutions[record], batch.rules)

    columns = {
        "puzzle": batch.grids,
        "solution": solutions,
        **({"level": [level]} if level else {}),
    }
    table = table_of(request, Columns(batch, columns, {}), "generated", ["puzzle"])
    table.picture, table.exercise = (None, exercise) if paper else (picture, None)
    return table


VERBS = {
    "generate": Verb(
        generate,
        "print new puzzles, each with one solution",
        "fastpuzzle sudoku generate --count 3 --level hard --symmetry rotational --seed 1",
        (
            Option("count", int, "how many puzzles", 1, several=True),
            Option("level", str, "how hard they are", choices=LEVELS),
            Option("needs", str, "the hardest strategy that they need", metavar="STRATEGY"),
            Option("rating", RangeText, "the range of their ratings", metavar="A..B"),
            Option("givens", RangeText, "how many givens they have", metavar="A..B"),
            Option("pattern", Source, "a grid with an x for each given", metavar="FILE"),
            Option("symmetry", str, "the symmetry of the givens", "none", choices=[*SYMMETRIES]),
            VARIANT,
            Option("size", int, "the side of the grid (default: 9, or that of the regions)"),
            *SHAPE_OPTIONS,
            WITH,
            SEED,
            *BOOKLET,
        ),
        formats=("text", "grid", "svg", "pdf", "npy"),
        distributed=True,
        columns=partial(table_columns, puzzle=str, solution=str),
    ),
}
