"""The sudoku verbs that use the strategies: explain, rate, generate and strategies."""

from collections.abc import Callable, Iterable
from importlib import import_module
from pathlib import Path

from fastpuzzle.cli.sudoku_options import INPUT_OPTIONS, SHAPE_OPTIONS
from fastpuzzle.cli.verbs import SEED, Answer, Block, Option, Request, Verb
from fastpuzzle.errors import LEVELS
from fastpuzzle.sudoku.symmetry import SYMMETRIES


def _run(name: str) -> Callable[[Request], Iterable[Answer | Block]]:
    """The strategies are imported only for a verb that uses them."""
    return lambda request: getattr(import_module("fastpuzzle.cli.sudoku_deductions"), name)(request)


solve_with_strategies = _run("solve")

OPTIONS = (*INPUT_OPTIONS, *SHAPE_OPTIONS)
STRATEGIES = Option("strategies", str, "use only these, in this order", metavar="A,B")

VERBS = {
    "explain": Verb(
        _run("explain"),
        "print the deductions that solve each puzzle",
        "fastpuzzle sudoku explain data/euler.txt --hint",
        (*OPTIONS, Option("hint", bool, "give only the next step", False), STRATEGIES),
        formats=("text", "svg"),
        distributed=True,
    ),
    "rate": Verb(
        _run("rate"),
        "print each puzzle's rating on Sukaku Explainer's scale, level and hardest strategy",
        "fastpuzzle sudoku rate data/euler.txt",
        (*OPTIONS, STRATEGIES),
        distributed=True,
    ),
    "generate": Verb(
        _run("generate"),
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
        _run("strategies"),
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
