"""generate."""

from collections.abc import Iterator

from fastpuzzle._native.kernel import U8
from fastpuzzle._verbs import SEED, Answer, Block, Option, Request, Verb
from fastpuzzle.errors import LEVELS
from fastpuzzle.sudoku import generating, text
from fastpuzzle.sudoku.picture import svg
from fastpuzzle.sudoku.symmetry import SYMMETRIES
from fastpuzzle.sudoku.verbs.options import SHAPE_OPTIONS, shape_for, size_for


def generate(request: Request) -> Iterator[Answer | Block]:
    shape = shape_for(request, size_for(request) or 9)
    order = generating.Order.checked(
        shape, request.symmetry, request.level, request.needs, request.seed, request.timeout
    )
    for puzzles, solutions in generating.made(order, request.count, request.jobs, request.executor):
        if request.format == "text":
            yield Block(text.lines(puzzles), len(puzzles))
        elif request.format == "json":
            yield Block(_as_json(puzzles, solutions), len(puzzles))
        elif request.format == "grid":
            yield from (Answer({}, text.drawn(puzzle, shape=shape) + "\n") for puzzle in puzzles)
        else:
            yield from (Answer({}, svg(puzzle, shape=shape), drawn=True) for puzzle in puzzles)


def _as_json(puzzles: U8, solutions: U8) -> bytes:
    data = {"status": "generated", "puzzle": "%s", "solution": "%s"}
    pairs = zip(text.lines(puzzles).splitlines(), text.lines(solutions).splitlines())
    return b"".join(map(Answer(data, "").rendered("json").__mod__, pairs))


VERBS = {
    "generate": Verb(
        generate,
        "print new puzzles, each with one solution",
        "fastpuzzle sudoku generate --count 3 --level hard --symmetry rotational --seed 1",
        (
            Option("count", int, "how many puzzles", 1),
            Option("level", str, "how hard they are", choices=LEVELS),
            Option("needs", str, "the hardest strategy that they need", metavar="STRATEGY"),
            Option("symmetry", str, "the pattern of the givens", "none", choices=[*SYMMETRIES]),
            Option("size", int, "the side of the grid (default: 9, or that of the regions)"),
            *SHAPE_OPTIONS,
            SEED,
        ),
        formats=("text", "grid", "svg"),
        distributed=True,
    ),
}
