"""A fifth puzzle, outside the package: which number is missing from a run of equal steps?"""

from functools import partial

from fastpuzzle import PuzzleError
from fastpuzzle._verbs import Answer, Option, Verb, inputs
from fastpuzzle.render.figures import CELL, Text
from fastpuzzle.render.scene import Scene


def parse(line):
    try:
        run = [None if word == "?" else int(word) for word in line.split()]
    except ValueError:
        raise PuzzleError("a run is whole numbers and one ?") from None
    if run.count(None) != 1 or len(run) < 3:
        raise PuzzleError("a run has one ? among at least three numbers")
    return run


def solve(run):
    (a, first), (b, second), *_ = [(at, n) for at, n in enumerate(run) if n is not None]
    whole = [first + (at - a) * (second - first) // (b - a) for at in range(len(run))]
    return whole if all(n in (None, m) for n, m in zip(run, whole)) else None


def scene(run):
    numbers = [Text(str(n), (at + 0.5) * CELL, CELL / 2, 20) for at, n in enumerate(run)]
    return Scene(len(run) * CELL, CELL, numbers, "A run")


def solve_verb(request):
    for source in request.puzzle:
        for number, line in filter(None, source.lines()):
            try:
                run = solve(parse(line))
            except PuzzleError as error:
                yield Answer.error(f"{source.name}:{number}", error)
                continue
            if run is None:
                yield Answer.unsolvable(solution=None)
            else:
                data, text = {"status": "solved", "solution": run}, request.gap.join(map(str, run))
                yield Answer(data, text, picture=partial(scene, run))


VERBS = {
    "solve": Verb(
        solve_verb,
        "fill the gap in each run",
        "echo '1 ? 3' | fastpuzzle runs solve",
        (inputs(), Option("gap", str, "what stands between the numbers", " ")),
        formats=("text", "svg"),
        columns={"status": str, "solution": list},
    )
}
