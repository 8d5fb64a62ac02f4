"""What is asked of the generator, checked, and refused at once where it cannot be met."""

import math
import re
from typing import TYPE_CHECKING, Any, NamedTuple, TypedDict

import numpy as np

from fastpuzzle._native.kernel import I64
from fastpuzzle._native.random import settle_seed
from fastpuzzle._run.deadline import seconds
from fastpuzzle.errors import LEVELS, PuzzleError, one_of, span, whole_number
from fastpuzzle.sudoku.grids import as_one
from fastpuzzle.sudoku.shape import Shape, settle_shape
from fastpuzzle.sudoku.sizes import BOXES, SIZE_OF
from fastpuzzle.sudoku.symmetry import SYMMETRIES, orbits_of

if TYPE_CHECKING:
    from fastpuzzle.sudoku.reasoning.catalog import Goal

FORESTALLED = ("direct-claiming", "x-chain")
FEWEST_GIVENS = {4: 4, 6: 8, 9: 17}  # of a plain puzzle with one solution
HARDEST_STRATEGY_IN_REACH = 90
FEWEST_IN_REACH = {9: 20, 12: 36, 16: 70, 25: 200}  # far below what random minimal ones have
HARDEST_IN_REACH = 92  # in tenths, as are the ratings that the scale has
RATINGS = {10, 12, 15, 17, 19, 20, 23, 25, 26, 28, 30, 32, 34, 36, 38, *range(40, 120)}
VARIANTS = ("killer", "thermo", "jigsaw")


class Wishes(TypedDict, total=False):
    """The keywords of `generate`. A range is `"30..36"`, a pair, or one number."""

    level: str | None
    needs: str | None  # the hardest strategy
    rating: Any  # a range
    givens: Any  # a range
    pattern: Any  # a grid, whose cells that are not blank are to be the givens
    symmetry: str
    variant: str | None
    size: int | None
    shape: Shape | None
    seed: int | None
    timeout: float | None  # for each puzzle


class Order(NamedTuple):
    shape: Shape
    orbits: I64
    goal: "Goal | None"
    givens: range | None
    pattern: np.ndarray | None
    variant: str | None
    level: str | None
    seed: int
    timeout: float | None
    wording: str  # of what an attempt must be, such as `was hard and had 30 givens`


def order_of(wishes: Wishes) -> Order:
    for name in wishes.keys() - Wishes.__annotations__.keys():
        raise TypeError(f"generate() got an unexpected keyword argument {name!r}")
    given: dict[str, Any] = {name: wish for name, wish in wishes.items() if wish is not None}
    seconds(given.get("timeout"))
    pattern = _pattern(given["pattern"]) if "pattern" in given else None
    shape = _shape(given.get("size"), given.get("shape"), pattern)
    symmetry = one_of("symmetry", wishes.get("symmetry", "none"), SYMMETRIES)
    orbits, level = orbits_of(symmetry, shape.size), given.get("level")
    level = level if level is None else one_of("level", level, LEVELS)
    variant = one_of("variant", given["variant"], VARIANTS) if "variant" in given else None
    plain = not (shape.diagonal or shape.jigsaw or variant)
    if variant:
        _check_variant(variant, shape, {*given, symmetry} - {"symmetry", "none"})
    givens = _givens(given["givens"], shape, plain, orbits) if "givens" in given else None
    if pattern is not None:
        _check_pattern(pattern, shape, plain, orbits, givens)
    wished = level, given.get("needs"), given.get("rating")
    goal = None if variant in ("killer", "thermo") else _goal(*wished, shape, plain)
    wording = [goal.wording] if goal else []
    wording += [f"had {_worded(givens[0], givens[-1])} givens"] if givens else []
    wording += [] if pattern is None else ["had the pattern and one solution"]
    seed, timeout = settle_seed(given.get("seed")), given.get("timeout")
    return Order(
        shape, orbits, goal, givens, pattern, variant, level, seed, timeout, " and ".join(wording)
    )


def _shape(size: Any, shape: Any, pattern: np.ndarray | None) -> Shape:
    if size is None:
        size = shape.size if isinstance(shape, Shape) else 9 if pattern is None else len(pattern)
    settled = settle_shape(shape, whole_number("size", size))
    settled.refuse_rules("generate")
    return settled


def _check_variant(variant: str, shape: Shape, names: set[str]) -> None:
    from fastpuzzle.sudoku.variants.generating import check_size

    check_size(variant, shape.size)
    if shape.diagonal or shape.jigsaw:
        raise PuzzleError(f"a {variant} puzzle brings its own rules, so no others can be given")
    if variant != "jigsaw" and names - {"variant", "level", "size", "shape", "seed", "timeout"}:
        raise PuzzleError(f"a {variant} puzzle can be asked for only by its level and size")


def _worded(least: float, most: float) -> str:
    return f"{least}" if least == most else f"{least} to {most}"


def _goal(level: str | None, needs: Any, rating: Any, shape: Shape, plain: bool) -> "Goal | None":
    if level is None and needs is None and rating is None:
        return None
    from fastpuzzle.sudoku.reasoning.catalog import Goal, goal_for, up_to

    goal = goal_for(level, needs)
    last, easiest = goal.pipeline[-1].name, goal.pipeline[-1].tenths
    if needs and easiest >= HARDEST_STRATEGY_IN_REACH:
        raise PuzzleError(f"puzzles that need {last} are too rare to generate")
    if shape.size <= 9 and plain and goal.needs_last and last in FORESTALLED:
        raise PuzzleError(
            f"{last} is all but never the hardest step of a plain puzzle: "
            "easier strategies get there first"
        )
    if rating is None:
        return goal
    least, most = span("rating", rating, float)
    start, stop = math.ceil(least * 10 - 1e-6), math.floor(most * 10 + 1e-6) + 1
    tenths = range(max(start, goal.tenths.start), min(stop, goal.tenths.stop))
    wording = f"was rated {_worded(least, most)}"
    wording = f"{goal.wording} and {wording}" if level or needs else wording
    if not RATINGS.intersection(tenths) or (needs and tenths.stop <= easiest):
        raise PuzzleError(f"no puzzle ever {wording}")
    if tenths.start > HARDEST_IN_REACH:
        raise PuzzleError(f"puzzles rated over {HARDEST_IN_REACH / 10} are too rare to generate")
    pipeline = goal.pipeline if needs else up_to(tenths.stop - 1)
    return Goal(pipeline, tenths, True, goal.needs_last, wording)


def _givens(wish: Any, shape: Shape, plain: bool, orbits: I64) -> range:
    least, most = span("givens", wish)
    givens = range(max(least, 0), min(most, shape.size**2) + 1)
    if not givens:
        raise PuzzleError(f"givens must be from 0 to {shape.size**2}, the cells of the grid")
    _check_enough(givens[-1], shape, plain)
    totals = 1  # bit n says that some orbits have n cells together
    for cells in np.bincount(orbits.ravel()).tolist():
        totals |= totals << cells
    if not any(totals >> count & 1 for count in givens):
        raise PuzzleError(f"no puzzle with this symmetry has {_worded(least, most)} givens")
    return givens


def _check_enough(givens: int, shape: Shape, plain: bool) -> None:
    fewest = FEWEST_GIVENS.get(shape.size, 0) * plain or shape.size - 1
    if givens < fewest:
        size = f"{shape.size}×{shape.size}"
        raise PuzzleError(f"a {size} puzzle needs at least {fewest} givens to have one solution")
    if plain and givens < (reach := FEWEST_IN_REACH.get(shape.size, 0)):
        raise PuzzleError(f"puzzles with under {reach} givens are too rare to generate")


def _pattern(wish: Any) -> np.ndarray:
    """From a puzzle, from flags, or from a drawing in which `x` or the like marks a given."""
    if isinstance(wish, str):
        drawing = re.findall(r"(?m)^[xXoO#*@.0_ \t\r,;|+-]+$", wish)
        if len(re.findall(r"[xXoO#*@.0_]", "".join(drawing))) in SIZE_OF or len(drawing) in BOXES:
            wish = re.sub(r"[xXoO#*@]", "1", "\n".join(drawing))
    elif str(wish).lstrip("[( ").startswith(("True", "False")):
        wish = np.asarray(wish, np.uint8)
    try:
        return np.asarray(as_one(wish).grids[0] != 0)
    except PuzzleError as error:
        raise PuzzleError(
            f"the pattern: {str(error).replace('<text>:', 'line ').removeprefix('line  ')}"
        ) from None


def _check_pattern(
    pattern: np.ndarray, shape: Shape, plain: bool, orbits: I64, givens: range | None
) -> None:
    size, count = len(pattern), int(pattern.sum())
    if size != shape.size:
        raise PuzzleError(f"the pattern is {size}×{size}, but the size is {shape.size}")
    if givens and count not in givens:
        raise PuzzleError(f"the pattern has {count} givens, not {_worded(givens[0], givens[-1])}")
    if np.isin(orbits[~pattern], orbits[pattern]).any():
        raise PuzzleError("the pattern does not have the symmetry")
    _check_enough(count, shape, plain)
    sides = (("rows of a band", pattern), ("columns of a stack", pattern.T))
    for (name, lines), together in zip(sides, BOXES[size] if plain else ()):
        if ((~lines.any(axis=1)).reshape(-1, together).sum(axis=1) > 1).any():
            cause = f"two {name} are empty, and swapping them gives a second solution"
            raise PuzzleError(f"no puzzle has this pattern: {cause}")
