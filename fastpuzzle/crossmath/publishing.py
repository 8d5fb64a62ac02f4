"""Make the page that puzzles are played on: one HTML file, from the sources in `web/`."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from fastpuzzle._native.random import settle_seed
from fastpuzzle.crossmath.generating import LevelNotFound, generate_many
from fastpuzzle.crossmath.model import Puzzles, as_list
from fastpuzzle.crossmath.recipes import recipe_for
from fastpuzzle.errors import LEVELS, PuzzleError, one_of, whole_number
from fastpuzzle.render import page as shell

if TYPE_CHECKING:
    from concurrent.futures import Executor

TITLE = "Crossmath"
BOARD = shell.Board("fastpuzzle.crossmath", "Crossmath", ["rules.js"])
POOL_SIZE = 300
MOST_EQUATIONS = 1_000_000  # in a generated pool, which is then about 30 MB
EQUATIONS = {"easy": 8, "medium": 13, "hard": 17, "expert": 22}
USUAL_EQUATIONS = 10

Pool = Iterable[tuple[str, str]]  # each puzzle's level and text


def page(
    puzzles: Puzzles | None = None,
    *,
    title: str = TITLE,
    timeout: float | None = None,
    jobs: int | None = None,
    executor: "Executor | None" = None,
    **options: Any,
) -> str:
    """The HTML of a page with these puzzles; or with its own, given `generate_many`'s options."""
    if puzzles is None:
        return html(generated_pool(timeout, jobs, executor, **options), title)
    if options:
        raise PuzzleError(f"{next(iter(options))} is for a page that generates its own puzzles")
    from fastpuzzle.crossmath.checking import levels

    listed = as_list(puzzles)
    pool: list[tuple[str, str]] = []
    for puzzle, level in zip(listed, levels(listed, timeout=timeout, jobs=jobs, executor=executor)):
        if level is None:
            raise PuzzleError(f"puzzle {len(pool) + 1} has no solution")
        pool.append((level, str(puzzle)))
    return html(pool, title)


def generated_pool(
    timeout: float | None,
    jobs: int | None,
    executor: "Executor | None",
    count: int = POOL_SIZE,
    level: str | None = None,
    seed: int | None = None,
    **options: Any,
) -> Pool:
    """`count` puzzles, shared among the levels that the options allow."""
    count, seed = whole_number("count", count), settle_seed(seed)
    levels = LEVELS if level is None else [one_of("level", level, LEVELS)]
    pool: list[tuple[str, str]] = []
    for index in reversed(range(len(levels))):  # the easier levels make up for any that fails
        boxed = options.get("width") or options.get("height")
        equations = USUAL_EQUATIONS if boxed else EQUATIONS[levels[index]]
        wishes = {"equations": equations, **options, "level": levels[index]}
        whole_number("count", count, most=MOST_EQUATIONS // recipe_for(**wishes).equations)
        share = (count - len(pool)) // (index + 1)
        wishes |= {"seed": seed ^ index, "timeout": timeout, "jobs": jobs, "executor": executor}
        try:
            made = generate_many(share, **wishes) if share else []
        except LevelNotFound:
            if level is not None:
                raise
        else:
            pool += [(levels[index], str(one)) for one in made]
    return pool


def html(pool: Pool, title: str | None) -> str:
    """The page holds the puzzles' text and nothing else about them."""
    tight = (
        (level, "\n".join(" ".join(line.split()) for line in text.splitlines()))
        for level, text in pool
    )
    return shell.html(BOARD, tight, title)
