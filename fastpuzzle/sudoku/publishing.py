"""Sudokus in a booklet, and on a page to play on."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import repeat
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from fastpuzzle._io.files import FilePath
from fastpuzzle._native.kernel import U8, U32
from fastpuzzle._native.random import settle_seed
from fastpuzzle._verbs import Status
from fastpuzzle._verbs.publishing import (
    LeftOut,
    booklet,
    refuse_with_own_puzzles,
    shared_among,
    whole,
)
from fastpuzzle.errors import LEVELS, whole_number
from fastpuzzle.render import page as shell
from fastpuzzle.render.exercise import Exercise
from fastpuzzle.sudoku.batch import Batch
from fastpuzzle.sudoku.engine.general.model import GROUP
from fastpuzzle.sudoku.generating import generate_batches
from fastpuzzle.sudoku.grids import as_batches
from fastpuzzle.sudoku.picture import has_regions, scene
from fastpuzzle.sudoku.reasoning.catalog import LEVEL_CEILINGS, up_to
from fastpuzzle.sudoku.reasoning.rating import rate_many
from fastpuzzle.sudoku.shape import Shape
from fastpuzzle.sudoku.sizes import DIGITS
from fastpuzzle.sudoku.solving import solve_many
from fastpuzzle.sudoku.variants.wording import sentences

BOARD = shell.Board(Path(__file__).with_name("web"), "Sudoku", overlaid=True)
POOL_SIZE, SLOW_POOL_SIZE, MOST_IN_POOL = 300, 24, 10_000
EASY_GIVENS = 0.44, 0.5  # of the cells: 36 to 40 of 81


class Sudoku(NamedTuple):
    """A puzzle that is ready to publish."""

    grid: U8
    solution: U8
    shape: Shape
    level: str | None  # None if it has several solutions
    symbols: str | None = None
    marks: U32 | None = None


def print(
    puzzles: Any,
    output: FilePath | None = None,
    *,
    shape: Shape | None = None,
    timeout: float | None = None,
    jobs: int | None = None,
    **options: Any,
) -> bytes:
    """A PDF booklet. The options are `answers`, `per_page`, `paper` and `title`."""
    ready = prepared(as_batches(puzzles, shape), timeout=timeout, jobs=jobs)
    return booklet(map(exercise, whole(ready)), output, **options)


def page(
    puzzles: Any = None,
    *,
    title: str | None = None,
    shape: Shape | None = None,
    timeout: float | None = None,
    jobs: int | None = None,
    **options: Any,
) -> str:
    """The HTML of a page with these puzzles; or with its own, given `generate_many`'s options."""
    if puzzles is None:
        return html(generated(shape=shape, timeout=timeout, jobs=jobs, **options), title)
    refuse_with_own_puzzles(options)
    return html(whole(prepared(as_batches(puzzles, shape), timeout=timeout, jobs=jobs)), title)


def prepared(batches: Iterable[Batch], **effort: Any) -> Iterator[Sudoku | LeftOut]:
    """Each puzzle, solved and rated."""
    return (puzzle for batch in batches for puzzle in _prepared(batch, **effort))


def _prepared(batch: Batch, **effort: Any) -> Iterator[Sudoku | LeftOut]:
    shape, readable = batch.rules, batch._replace(errors={})
    solved = solve_many(readable, limit=2, **effort)
    levels = _levels(readable, **effort)
    for at, (grid, count) in enumerate(zip(batch.grids, solved.counts.tolist())):
        if at in batch.errors:
            yield LeftOut(batch.place(at), batch.errors[at], Status.ERROR)
        elif not count:
            yield LeftOut(batch.place(at), "the puzzle has no solution")
        else:
            level = levels[at] if count == 1 else None
            marks = None if batch.marks is None else _restricted(batch.marks[at], grid)
            yield Sudoku(grid, solved.solutions[at], shape, level, batch.symbols, marks)


def _restricted(marks: U32, grid: U8) -> U32:
    """The pencil marks that say something: those of a blank cell that cannot take every digit."""
    every_digit = (1 << len(grid)) - 1
    return np.where((grid > 0) | (marks.reshape(grid.shape) == every_digit), 0, marks)


def _levels(batch: Batch, **effort: Any) -> list[str]:
    """For puzzles with one solution. It takes no strategy that only an expert puzzle needs."""
    if batch.rules.rules:
        from fastpuzzle.sudoku.variants.levels import level_of

        return [level_of(batch.rules, masks) for masks in batch.masks()]
    strategies = [strategy.name for strategy in up_to(LEVEL_CEILINGS[-1])]
    ratings = rate_many(batch, strategies=strategies, **effort)
    return [(rating and rating.level) or LEVELS[-1] for rating in ratings]


def generated(
    count: int | None = None, level: str | None = None, seed: int | None = None, **wishes: Any
) -> list[Sudoku]:
    """`count` puzzles, shared among the levels, unless the wishes already say how hard they are."""
    wishes = {name: wish for name, wish in wishes.items() if wish is not None}
    size = wishes["shape"].size if isinstance(wishes.get("shape"), Shape) else wishes.get("size", 9)
    is_quick = whole_number("size", size) <= 9 and "variant" not in wishes
    count = (POOL_SIZE if is_quick else SLOW_POOL_SIZE) if count is None else count
    first_seed = settle_seed(seed)

    def make(share: int, level: str | None, index: int) -> Iterator[Sudoku]:
        own = _like_a_newspaper(level, size, wishes) | wishes
        for made in generate_batches(share, level=level, seed=first_seed ^ index, **own):
            levels = repeat(level) if level else _levels(made.batch)
            yield from map(
                Sudoku, made.batch.grids, made.solutions, repeat(made.batch.rules), levels
            )

    is_chosen = level or wishes.keys() & {"needs", "rating", "givens", "pattern"}
    count = whole_number("count", count, most=MOST_IN_POOL)
    return shared_among([level] if is_chosen else LEVELS, count, make)


def _like_a_newspaper(level: str | None, size: int, wishes: dict[str, Any]) -> dict[str, Any]:
    """Symmetric, and with more givens than an easy puzzle strictly needs."""
    if wishes.keys() & {"variant", "pattern", "givens"}:
        return {}
    if level != "easy":
        return {"symmetry": "rotational"}
    return {"symmetry": "rotational", "givens": [round(share * size**2) for share in EASY_GIVENS]}


def made(grid: U8, solution: U8, shape: Shape) -> Exercise:
    """For a puzzle that `generate` has just made."""
    [level] = _levels(as_batches(grid[None], shape)[0], jobs=1)
    return exercise(Sudoku(grid, solution, shape, level))


def exercise(puzzle: Sudoku) -> Exercise:
    grid, solution, shape, level, symbols, marks = puzzle
    return Exercise(
        "Sudoku",
        scene(grid, None, marks, shape, symbols, worded=False),
        partial(scene, solution, grid, None, shape, symbols, worded=False),
        level or "several solutions",
        rules=_rules(shape, symbols or ""),
    )


def _rules(shape: Shape, symbols: str) -> str:
    first, last = (symbols[0], symbols[shape.size - 1]) if symbols else (1, shape.size)
    units = ["row", "column"]
    if has_regions(shape):
        units.append("outlined region" if shape.jigsaw else "box")
    if shape.diagonal:
        units.append("shaded diagonal")
    listed = f"{', '.join(units[:-1])} and {units[-1]}"
    return " ".join([f"Put each of {first} to {last} once in every {listed}.", *sentences(shape)])


def html(puzzles: Iterable[Sudoku], title: str | None) -> str:
    """Puzzles that differ only in their givens share a layout."""
    layouts: dict[tuple[Shape, str], int] = {}
    pool = []
    for puzzle in puzzles:
        shape, symbols = puzzle.shape, (puzzle.symbols or DIGITS)[: puzzle.shape.size]
        layout = layouts.setdefault((shape, symbols), len(layouts))
        entry: dict[str, Any] = {"text": _spelt(puzzle.grid, symbols), "layout": layout}
        solution = shell.digest(_spelt(puzzle.solution, symbols))
        if puzzle.marks is not None:
            entry["marks"] = puzzle.marks.ravel().tolist()
        if not shape.classic or "marks" in entry:  # the text names its saved progress
            entry["text"] += f" {solution}"
        if shape.rules and puzzle.level:
            entry["solution"] = solution
        pool.append((puzzle.level or shell.UNRATED, entry))
    return shell.html(BOARD, pool, title, [_layout(*each) for each in layouts])


def _spelt(grid: U8, symbols: str) -> str:
    return "".join(f".{symbols}"[digit] for digit in grid.ravel().tolist())


def _layout(shape: Shape, symbols: str) -> dict[str, Any]:
    empty = np.zeros((shape.size, shape.size), np.uint8)
    ruled = shape.model().listed()
    return {
        "picture": shell.backdrop(scene(empty, shape=shape, worded=False)),
        "symbols": symbols,
        "rules": _rules(shape, symbols),
        "groups": [*shape.units.tolist(), *(cells for kind, cells, _ in ruled if kind == GROUP)],
        "isVariant": bool(shape.rules),
    }
