"""Sudokus in a booklet, and on a page to play on."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from fastpuzzle._native.kernel import U8, U32
from fastpuzzle._verbs import Answer
from fastpuzzle._verbs.publishing import Publisher, left_out
from fastpuzzle.errors import LEVELS, whole_number
from fastpuzzle.render.exercise import Exercise
from fastpuzzle.render.page import backdrop, digest, html
from fastpuzzle.sudoku.engine.general.model import GROUP
from fastpuzzle.sudoku.generating import generate_batches
from fastpuzzle.sudoku.grids import as_batches
from fastpuzzle.sudoku.model import Batch
from fastpuzzle.sudoku.picture import has_regions, scene
from fastpuzzle.sudoku.reasoning.catalog import LEVEL_CEILINGS
from fastpuzzle.sudoku.reasoning.naming import listed
from fastpuzzle.sudoku.reasoning.rating import Ratings
from fastpuzzle.sudoku.shape import Shape
from fastpuzzle.sudoku.sizes import DIGITS
from fastpuzzle.sudoku.solving import solve_many

EASY_GIVENS = 0.44, 0.5  # of the cells: 36 to 40 of 81


class Sudoku(NamedTuple):
    grid: U8
    solution: U8
    shape: Shape
    level: str | None  # None if it has several solutions
    symbols: str | None = None
    marks: U32 | None = None  # those of blank cells that cannot take every digit


def prepared(puzzles: Any, shape: Shape | None = None, **effort: Any) -> Iterator[Sudoku | Answer]:
    """Each puzzle, solved and rated."""
    for batch in as_batches(puzzles, shape):
        readable, rules, symbols = batch._replace(errors={}), batch.rules, batch.symbols
        solved = solve_many(readable, limit=2, **effort)
        levels = _levels(readable, effort.get("timeout"))
        masks = batch.masks().reshape(batch.grids.shape)
        marks = np.where((batch.grids > 0) | (masks == (1 << batch.size) - 1), 0, masks)
        for at, (grid, count) in enumerate(zip(batch.grids, solved.counts.tolist())):
            if at in batch.errors:
                yield Answer.error(batch.place(at), batch.errors[at])
            elif not count:
                yield left_out(batch.place(at))
            else:
                level = levels[at] if count == 1 else None
                own = marks[at] if batch.marks is not None and marks[at].any() else None
                yield Sudoku(grid, solved.solutions[at], rules, level, symbols, own)


def _levels(batch: Batch, timeout: float | None = None) -> list[str]:
    """For puzzles with one solution. It takes no strategy that only an expert puzzle needs."""
    if batch.rules.rules:
        from fastpuzzle.sudoku.variants.levels import level_of

        return [level_of(batch.rules, masks) for masks in batch.masks()]
    ratings = Ratings(batch, timeout=timeout, ceiling=LEVEL_CEILINGS[-1]).whole().each()
    return [rating.level or LEVELS[-1] for rating in ratings]


def _generated(count: int, level: str, seed: int, **wishes: Any) -> Iterator[Sudoku | Answer]:
    """As in a newspaper: symmetric, and an easy one has more givens than it strictly needs."""
    if not wishes.get("variant"):
        givens = [round(share * _size(**wishes) ** 2) for share in EASY_GIVENS]
        wishes = {"symmetry": "rotational", "givens": givens if level == "easy" else None} | wishes
    for made in generate_batches(count, level=level, seed=seed, **wishes):
        yield from prepared(made.batch, jobs=wishes.get("jobs"))


def _size(shape: Any = None, size: Any = None, **_: Any) -> int:
    return whole_number("size", getattr(shape, "size", size or 9))


def _pool_size(**wishes: Any) -> tuple[int, int]:
    return 24 if wishes.get("variant") or _size(**wishes) > 9 else 300, 10_000


def made(grid: U8, solution: U8, shape: Shape) -> Exercise:
    """For a puzzle that `generate` has just made."""
    [level] = _levels(Batch.of(grid[None], shape))
    return exercise(Sudoku(grid, solution, shape, level))


def exercise(puzzle: Sudoku) -> Exercise:
    grid, solution, shape, level, symbols, marks = puzzle
    question = scene(grid, None, marks, shape, symbols, worded=False)
    key = partial(scene, solution, grid, None, shape, symbols, worded=False)
    rules = _rules(shape, symbols)
    return Exercise("Sudoku", question, key, level or "several solutions", rules=rules)


def _rules(shape: Shape, symbols: str | None) -> str:
    first, last = (symbols[0], symbols[shape.size - 1]) if symbols else (1, shape.size)
    units = ["row", "column"]
    if has_regions(shape):
        units.append("outlined region" if shape.jigsaw else "box")
    if shape.diagonal:
        units.append("shaded diagonal")
    basic = f"Put each of {first} to {last} once in every {listed(units)}."
    return " ".join([basic, *shape.sentences()])


def _html(puzzles: list[Sudoku], title: str | None) -> str:
    """Puzzles that differ only in their givens share a layout."""
    layouts: dict[tuple[Shape, str], int] = {}
    pool = []
    for grid, solution, shape, level, own_symbols, marks in puzzles:
        symbols = (own_symbols or DIGITS)[: shape.size]
        entry: dict[str, Any] = {"layout": layouts.setdefault((shape, symbols), len(layouts))}
        if marks is not None:
            entry["marks"] = marks.ravel().tolist()
        if shape.rules and level:
            entry["solution"] = digest(_spelt(solution, symbols))
        # The text also names the saved progress, so it must differ wherever the puzzles do.
        entry["text"] = f"{_spelt(grid, symbols)} {digest(str((shape, entry.get('marks'))))}"
        pool.append((level, entry))
    common = [_layout(*each) for each in layouts]
    return html("Sudoku", Path(__file__).with_name("web"), pool, title, common)


def _spelt(grid: U8, symbols: str) -> str:
    return "".join(map(f".{symbols}".__getitem__, grid.ravel().tolist()))


def _layout(shape: Shape, symbols: str) -> dict[str, Any]:
    empty = np.zeros((shape.size, shape.size), np.uint8)
    ruled = shape.model().listed()
    return {
        "picture": backdrop(scene(empty, shape=shape, worded=False)),
        "symbols": symbols,
        "rules": _rules(shape, symbols),
        "groups": [*shape.units.tolist(), *(cells for kind, cells, _ in ruled if kind == GROUP)],
        "isVariant": bool(shape.rules),
    }


PUBLISHER = Publisher(prepared, _generated, _pool_size, exercise, _html)
print, page = PUBLISHER.print, PUBLISHER.page
