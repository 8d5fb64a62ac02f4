"""Crossmath puzzles in a booklet, and on a page to play on."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from fastpuzzle import crossmath
from fastpuzzle._io.files import FilePath, Source
from fastpuzzle._native.random import settle_seed
from fastpuzzle._verbs.publishing import booklet, refuse_with_own_puzzles, shared_among
from fastpuzzle.crossmath.model import Puzzle, Puzzles, as_list
from fastpuzzle.crossmath.recipes import recipe_for
from fastpuzzle.crossmath.text.column import Grids
from fastpuzzle.errors import LEVELS, PuzzleError, one_of, whole_number
from fastpuzzle.render import page as shell

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from fastpuzzle.render.exercise import Exercise

BOARD = shell.Board(Path(__file__).with_name("web"), "Crossmath", ["rules.js"])
POOL_SIZE = 300
MOST_EQUATIONS = 1_000_000  # in a generated pool, which is then about 30 MB
EQUATIONS = {"easy": 8, "medium": 13, "hard": 17, "expert": 22}
USUAL_EQUATIONS = 10


def print(
    puzzles: Puzzles,
    output: FilePath | None = None,
    *,
    timeout: float | None = None,
    jobs: int | None = None,
    **options: Any,
) -> bytes:
    """A PDF booklet. The options are `answers`, `per_page`, `paper` and `title`."""
    return booklet(map(exercise, _rated(puzzles, timeout=timeout, jobs=jobs)), output, **options)


def page(
    puzzles: Puzzles | None = None,
    *,
    title: str | None = None,
    timeout: float | None = None,
    jobs: int | None = None,
    executor: "Executor | None" = None,
    **options: Any,
) -> str:
    """The HTML of a page with these puzzles; or with its own, given `generate_many`'s options."""
    effort: dict[str, Any] = {"timeout": timeout, "jobs": jobs, "executor": executor}
    if puzzles is None:
        return html(generated(**effort, **options), title)
    refuse_with_own_puzzles(options)
    return html(_rated(puzzles, **effort), title)


def _rated(puzzles: Puzzles, **effort: Any) -> Iterator[Puzzle]:
    from fastpuzzle.crossmath.checking import levels

    listed = as_list([puzzles] if isinstance(puzzles, Puzzle) else puzzles)
    for number, (puzzle, level) in enumerate(zip(listed, levels(listed, **effort)), 1):
        if level is None:
            raise PuzzleError(f"puzzle {number} has no solution")
        yield Puzzle.of(puzzle.packed, level=level)


def puzzles_of_page(source: Source) -> Iterator[Puzzle]:
    """Those of a page that was built before, in its order, so that it can be built again."""
    for level, texts in shell.pool_of(source).items():
        for text in texts:
            yield Puzzle.of(Puzzle(text).packed, level=one_of("level", level, LEVELS))


def generated(
    count: int = POOL_SIZE, level: str | None = None, seed: int | None = None, **options: Any
) -> list[Puzzle]:
    """`count` puzzles, shared among the levels that the options allow."""
    from fastpuzzle.crossmath.generating import LevelNotFound, generate_many

    first_seed = settle_seed(seed)
    effort = {name: options.pop(name, None) for name in ("timeout", "jobs", "executor")}

    def make(share: int, level: str, index: int) -> list[Puzzle]:
        boxed = options.get("width") or options.get("height")
        wishes = {"equations": USUAL_EQUATIONS if boxed else EQUATIONS[level], **options}
        whole_number("count", count, most=MOST_EQUATIONS // recipe_for(**wishes).equations)
        return generate_many(share, level=level, seed=first_seed ^ index, **wishes, **effort)

    levels = LEVELS if level is None else [one_of("level", level, LEVELS)]
    return shared_among(levels, whole_number("count", count), make, LevelNotFound)


def exercise(puzzle: Puzzle) -> "Exercise":
    from fastpuzzle.crossmath.picture import bare, special_rules
    from fastpuzzle.render.exercise import Exercise

    rules = ["Make every equation true, across and down.", *special_rules(puzzle)]
    if puzzle.bank:
        rules.insert(1, "Use each number below the grid once.")
    return Exercise(
        "Crossmath",
        bare(puzzle),
        lambda: bare(puzzle.solution or crossmath.solve(puzzle) or puzzle),
        puzzle.level or "",
        rules=" ".join(rules),
    )


def html(puzzles: Iterable[Puzzle], title: str | None) -> str:
    """The page holds the puzzles' text and nothing else about them."""
    listed = list(puzzles)
    texts = Grids(b"".join(each.packed for each in listed), len(listed)).values()
    return shell.html(BOARD, zip((str(each.level) for each in listed), map(_tight, texts)), title)


def _tight(text: str) -> str:
    """Without the spaces that line its columns up."""
    while "  " in text:
        text = text.replace("  ", " ")
    return text.replace(" \n", "\n").replace("\n ", "\n").strip()
