"""Check what a user asks the generator for, and refuse at once what plainly cannot be made."""

import functools
import re
from typing import Any

from fastpuzzle.crossmath.engine.numbers import ANY_LEVEL, Recipe
from fastpuzzle.crossmath.text.tidying import plain_range, sign_of
from fastpuzzle.errors import LEVELS, PuzzleError, excerpt, flag, one_of, whole_number

SIGNS = "+-*/"
RANGE = r"(\d{1,20})\.\.(\d{1,20})"
MOST_EQUATIONS = 10_000
HIGHEST = 1_000_000
LONGEST_SIDE = 1_000_000

# The percentage of the numbers to hide, and how far past it a level may push.
AIMS = {None: 70, "easy": 45, "medium": 57, "hard": 66, "expert": 73}
MOST_HIDDEN = 80


def recipe_for(
    equations: int = 10,
    ops: str = "+-",
    level: str | None = None,
    range: tuple[int, int] | str = (1, 99),
    width: int | None = None,
    height: int | None = None,
    operands: int = 2,
    bank: bool = True,
    hidden: int | None = None,
) -> Recipe:
    level = None if level is None else one_of("level", level, LEVELS)
    aim = AIMS[level] if hidden is None else whole_number("hidden", hidden, most=100)
    low, high = _bounds(range)
    recipe = Recipe(
        equations=whole_number("equations", equations, most=MOST_EQUATIONS),
        signs=_signs(str(ops), low, high),
        low=low,
        high=high,
        operands=whole_number("operands", operands, 2, 3),
        banked=flag("bank", bank),
        level=ANY_LEVEL if level is None else LEVELS.index(level),
        aim=aim,
        most=MOST_HIDDEN if hidden is None else aim,
        columns=_numbers_along("width", width),
        rows=_numbers_along("height", height),
    )
    _check_fit(recipe)
    return recipe


@functools.lru_cache(64)
def _signs(ops: str, low: int, high: int) -> int:
    signs = {sign_of(symbol) for symbol in ops if symbol not in " ,"}
    if not signs or not signs <= set(SIGNS):
        raise PuzzleError(f"ops must be some of the signs {SIGNS}, not {excerpt(ops)}")
    for sign in sorted(signs):
        if (max(low, 2) ** 2 if sign in "*/" else 2 * max(low, 1)) > high:
            raise PuzzleError(f"the range {low}..{high} is too narrow for an equation with {sign}")
    return sum(1 << SIGNS.index(sign) for sign in signs)


def _bounds(given: Any) -> tuple[int, int]:
    ends = given
    if isinstance(given, str) and (text := re.fullmatch(RANGE, plain_range(given))):
        ends = int(text[1]), int(text[2])
    if not isinstance(ends, tuple | list) or len(ends) != 2:
        raise PuzzleError(f"range must be two whole numbers, such as 1..20, not {excerpt(given)}")
    low = whole_number("the range's start", ends[0], 0, HIGHEST)
    return low, whole_number("the range's end", ends[1], low, HIGHEST)


def _numbers_along(name: str, cells: int | None) -> int:
    return (
        LONGEST_SIDE if cells is None else min((whole_number(name, cells) + 1) // 2, LONGEST_SIDE)
    )


def _check_fit(recipe: Recipe) -> None:
    """Equations in one line share no number, and those that are all parallel never meet."""
    columns, rows = recipe.columns, recipe.rows
    if max(columns, rows) <= recipe.operands:
        raise PuzzleError(f"an equation needs a width or a height of {2 * recipe.operands + 1}")
    most = rows * (columns // 3) + columns * (rows // 3) if min(columns, rows) >= 3 else 1
    if recipe.equations > most:
        raise PuzzleError(
            f"{recipe.equations:,} equations cannot be joined within that width and height; "
            f"there is room for {most:,} at most"
        )
