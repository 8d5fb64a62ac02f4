"""`fastpuzzle sudoku`: the verbs and their options."""

from collections.abc import Callable, Iterable
from importlib import import_module
from pathlib import Path

from fastpuzzle._verbs import SEED, Answer, Block, Option, Request, Verb
from fastpuzzle.errors import LEVELS
from fastpuzzle.sudoku.symmetry import SYMMETRIES
from fastpuzzle.sudoku.verbs.options import INPUT_OPTIONS, SHAPE_OPTIONS


def _run(module: str, verb: str) -> Callable[[Request], Iterable[Answer | Block]]:
    """A command imports only the module of its own verb."""
    return lambda request: getattr(import_module(f"{__name__}.{module}"), verb)(request)


OPTIONS = (*INPUT_OPTIONS, *SHAPE_OPTIONS)
STRATEGIES = Option("strategies", str, "use only these, in this order", metavar="A,B")

VERBS = {
    "solve": Verb(
        _run("solving", "solve"),
        "print the solution of each puzzle",
        "fastpuzzle sudoku solve data/euler.txt",
        (
            *OPTIONS,
            Option("all", bool, "list every solution", False),
            Option("strategies", str, "use only these, and show where they stall", metavar="A,B"),
        ),
        formats=("text", "grid", "svg"),
        distributed=True,
    ),
    "count": Verb(
        _run("solving", "count"),
        "print the number of solutions of each puzzle",
        "fastpuzzle sudoku count data/euler.txt --limit 1000",
        (*OPTIONS, Option("limit", int, "stop at this many, and print N+")),
        distributed=True,
    ),
    "check": Verb(
        _run("solving", "check"),
        "say whether each puzzle is unique, multiple, unsolvable or invalid",
        "fastpuzzle sudoku check data/euler.txt",
        OPTIONS,
        distributed=True,
    ),
    "euler": Verb(
        _run("solving", "euler"),
        "add up the first three digits of every solution, as Project Euler 96 asks",
        "fastpuzzle sudoku euler data/euler.txt",
        OPTIONS,
    ),
    "explain": Verb(
        _run("explaining", "explain"),
        "print the deductions that solve each puzzle",
        "fastpuzzle sudoku explain data/euler.txt --hint",
        (*OPTIONS, Option("hint", bool, "give only the next step", False), STRATEGIES),
        formats=("text", "svg"),
        distributed=True,
    ),
    "rate": Verb(
        _run("rating", "rate"),
        "print each puzzle's rating on Sukaku Explainer's scale, level and hardest strategy",
        "fastpuzzle sudoku rate data/euler.txt",
        (*OPTIONS, STRATEGIES),
        distributed=True,
    ),
    "generate": Verb(
        _run("generating", "generate"),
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
    "strategies": Verb(
        _run("comparing", "strategies"),
        "compare pipelines of strategies on the puzzles",
        "fastpuzzle sudoku strategies data/euler.txt --strategies singles --strategies all",
        (
            *OPTIONS,
            STRATEGIES._replace(help="a pipeline to compare; give one for each row", many=True),
            Option("cutoff", float, "stop a pipeline after this long", 5.0, "SECONDS"),
            Option("plot", Path, "also draw a chart: .png, .svg or .pdf", metavar="FILE"),
        ),
        formats=("text", "csv"),
        listing=True,
    ),
}
