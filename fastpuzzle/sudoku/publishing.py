"""Sudokus in a booklet, and on a page to play on."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from fastpuzzle._io.files import FilePath
from fastpuzzle._native.kernel import U8, U32
from fastpuzzle._native.random import settle_seed
from fastpuzzle._verbs import Status
from fastpuzzle._verbs.publishing import LeftOut, booklet, refuse_with_own_puzzles, whole
from fastpuzzle.errors import LEVELS, one_of, whole_number
from fastpuzzle.render import page as shell
from fastpuzzle.render.exercise import Exercise
from fastpuzzle.sudoku.batch import Batch
from fastpuzzle.sudoku.generating import generate_many
from fastpuzzle.sudoku.grids import as_batches
from fastpuzzle.sudoku.picture import has_regions, scene
from fastpuzzle.sudoku.reasoning.rating import rate_many
from fastpuzzle.sudoku.shape import Shape, settle_shape
from fastpuzzle.sudoku.sizes import DIGITS
from fastpuzzle.sudoku.solving import solve_many

BOARD = shell.Board("fastpuzzle.sudoku", "Sudoku", overlaid=True)
POOL_SIZE, MOST_IN_POOL = 300, 10_000


class Sudoku(NamedTuple):
    """A puzzle that is ready to publish."""

    grid: U8
    solution: U8
    shape: Shape
    level: str | None
    unique: bool = True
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
    solved = solve_many(readable, limit=2, shape=shape, **effort)
    levels = _levels(readable, shape, **effort)
    for at, (grid, count) in enumerate(zip(batch.grids, solved.counts.tolist())):
        if at in batch.errors:
            yield LeftOut(batch.place(at), batch.errors[at], Status.ERROR)
        elif not count:
            yield LeftOut(batch.place(at), "the puzzle has no solution")
        else:
            marks = None if batch.marks is None else batch.marks[at]
            solution = solved.solutions[at]
            yield Sudoku(grid, solution, shape, levels[at], count == 1, batch.symbols, marks)


def _levels(puzzles: Any, shape: Shape, **effort: Any) -> list[str | None]:
    ratings = rate_many(puzzles, shape=shape, **effort)
    return [rating and rating.level for rating in ratings]


def generated(
    count: int | None = None, level: str | None = None, seed: int | None = None, **options: Any
) -> Iterator[Sudoku]:
    """`count` puzzles, shared among the levels."""
    count = whole_number("count", POOL_SIZE if count is None else count, most=MOST_IN_POOL)
    levels, seed = LEVELS if level is None else [one_of("level", level, LEVELS)], settle_seed(seed)
    options = {"symmetry": "rotational", **options}
    for index, each in enumerate(levels):
        if share := len(range(index, count, len(levels))):
            grids = generate_many(share, level=each, seed=seed ^ index, **options)
            shape = settle_shape(options.get("shape"), grids.shape[-1])
            for grid, solution in zip(grids, solve_many(grids, shape=shape).solutions):
                yield Sudoku(grid, solution, shape, each)


def made(grid: U8, solution: U8, shape: Shape) -> Exercise:
    """For a puzzle that `generate` has just made."""
    [level] = _levels(grid[None], shape, jobs=1)
    return exercise(Sudoku(grid, solution, shape, level))


def exercise(puzzle: Sudoku) -> Exercise:
    grid, solution, shape, level, unique, symbols, marks = puzzle
    return Exercise(
        "Sudoku",
        scene(grid, None, marks, shape, symbols),
        partial(scene, solution, grid, None, shape, symbols),
        (level or "") if unique else "several solutions",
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
    return f"Put each of {first} to {last} once in every {listed}."


def html(puzzles: Iterable[Sudoku], title: str | None) -> str:
    """Puzzles that differ only in their givens share a layout."""
    layouts: dict[tuple[Shape, str], int] = {}
    pool = []
    for puzzle in puzzles:
        shape, symbols = puzzle.shape, (puzzle.symbols or DIGITS)[: puzzle.shape.size]
        layout = layouts.setdefault((shape, symbols), len(layouts))
        entry = {"text": _spelt(puzzle.grid, symbols), "layout": layout}
        pool.append((puzzle.level or shell.UNRATED, entry))
    return shell.html(BOARD, pool, title, [_layout(*each) for each in layouts])


def _spelt(grid: U8, symbols: str) -> str:
    return "".join(f".{symbols}"[digit] for digit in grid.ravel().tolist())


def _layout(shape: Shape, symbols: str) -> dict[str, Any]:
    empty = np.zeros((shape.size, shape.size), np.uint8)
    return {
        "picture": shell.backdrop(scene(empty, shape=shape)),
        "symbols": symbols,
        "rules": _rules(shape, symbols),
        "groups": shape.units.tolist(),
    }
