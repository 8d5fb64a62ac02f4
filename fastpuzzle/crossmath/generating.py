"""Generate puzzles that have exactly one solution."""

from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

from fastpuzzle._native.random import settle_seed
from fastpuzzle._run.deadline import seconds
from fastpuzzle._run.resuming import resume
from fastpuzzle._run.scheduling import Executor, map_chunks, ranges
from fastpuzzle.crossmath.engine.generator import PARTS, Cursor, Made, make_puzzles
from fastpuzzle.crossmath.engine.numbers import Recipe
from fastpuzzle.crossmath.engine.workspace import workspaces
from fastpuzzle.crossmath.model import Puzzle, cut
from fastpuzzle.crossmath.recipes import recipe_for
from fastpuzzle.errors import LEVELS, PuzzleError, whole_number

MOST_AT_ONCE = 100_000_000  # equations
EQUATIONS_A_CHUNK = 5_000
ROOM_AN_EQUATION = 40  # the plot's cells, at its thinnest and roomiest

# The steps that a puzzle may lose before the request is refused. Once the first has shown that it
# can be met, the others get more, so that bad luck does not end a long run.
MOST_LOST, MOST_LOST_LATER = 24_000_000, 600_000_000

_workspace = workspaces(PARTS, Cursor, Made)


class Generated(NamedTuple):
    """Packed puzzles, their solutions in the same places, and a column for each fact about them."""

    packed: bytes
    keys: bytes
    ratings: tuple[int, ...]  # places in `LEVELS`
    hidden: tuple[int, ...]
    numbers: tuple[int, ...]
    sizes: tuple[int, ...]

    def puzzles(self) -> list[Puzzle]:
        made = zip(cut(self.packed, self.sizes), self.ratings, cut(self.keys, self.sizes))
        return [Puzzle.of(packed, None, LEVELS[rating], key) for packed, rating, key in made]


class LevelNotFound(PuzzleError):
    """Grids can be made with these options, but none has turned out at the level asked."""


def generate(
    equations: int = 10, *, seed: int | None = None, timeout: float | None = None, **wishes: Any
) -> Puzzle:
    """One puzzle: the first of those that `generate_many` gives for this seed.

    The wishes are `ops`, `level`, `range`, `operands` and `bank`; `width` and `height`, which are
    the most cells; and `hidden`, which is the largest percentage to hide.
    """
    made = _make(recipe_for(equations, **wishes), settle_seed(seed), seconds(timeout), range(1))
    return Puzzle.of(made.packed, None, LEVELS[made.ratings[0]], made.keys)


def generate_many(count: int, **options: Any) -> list[Puzzle]:
    """It takes the options of `generate`, and `jobs` and `executor`."""
    equations = whole_number("equations", options.get("equations", 10))
    whole_number("count", count, most=max(MOST_AT_ONCE // equations, 1))
    return [puzzle for made in generate_stream(count, **options) for puzzle in made.puzzles()]


def generate_stream(
    count: int,
    *,
    seed: int | None = None,
    timeout: float | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    **wishes: Any,
) -> Iterator[Generated]:
    """The same puzzles a batch at a time, so that any number of them fit in memory."""
    recipe = recipe_for(**wishes)
    chunks = ranges(whole_number("count", count), max(EQUATIONS_A_CHUNK // recipe.equations, 1))
    make = partial(_make, recipe, settle_seed(seed), seconds(timeout))
    return map_chunks(make, chunks, jobs, executor)


def _make(recipe: Recipe, seed: int, timeout: float, indices: range) -> Generated:
    """The puzzles with these places in the seed's sequence. The timeout is for each of them."""
    space = _workspace(ROOM_AN_EQUATION * (recipe.equations + 4))
    cursor, packed, keys, made = space.cursor, list[bytes](), list[bytes](), list[Any]()
    arrays, cursor.index = (space.report_view, space.out, space.keys), indices.start

    def advance() -> list[int]:
        count = make_puzzles(recipe, seed, indices.stop, space.memory, cursor, *arrays)
        new = space.reports[:count].tolist()
        size = sum([size for *_, size in new])
        packed.append(bytes(space.out[:size]))
        keys.append(bytes(space.keys[:size]))
        made.extend(new)
        lost = cursor.lost_growing + cursor.lost_hiding
        if lost > (MOST_LOST_LATER if cursor.index else MOST_LOST):
            raise _refusal(recipe, cursor.lost_hiding > cursor.lost_growing)
        return [cursor.index] if cursor.index < indices.stop else []

    resume(advance, timeout)
    return Generated(b"".join(packed), b"".join(keys), *zip(*made))


def _refusal(recipe: Recipe, grids_were_made: bool) -> PuzzleError:
    if grids_were_made and recipe.level > 0:
        return LevelNotFound(
            f"found no {LEVELS[recipe.level]} puzzle with these options; try another level, or "
            + ("more equations or more hidden" if recipe.banked else "a bank or more signs")
        )
    return PuzzleError(
        f"found no way to join {recipe.equations:,} equations; "
        "try fewer, a larger width and height, a wider range or more signs"
    )
