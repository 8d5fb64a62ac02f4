"""What is asked of the generator, checked, and refused at once where it cannot be met."""

import re
from typing import Any

import numpy as np

from fastpuzzle._native.random import settle_seed
from fastpuzzle._run.deadline import seconds
from fastpuzzle.errors import LEVELS, PuzzleError, one_of, span
from fastpuzzle.sudoku.grids import as_one
from fastpuzzle.sudoku.shape import Shape, settle_shape
from fastpuzzle.sudoku.sizes import ANY_SIZE_OF, BOXES, checked_size
from fastpuzzle.sudoku.symmetry import SYMMETRIES, orbits_of

FEWEST_GIVENS = {4: 4, 6: 8, 9: 17}  # of a plain puzzle with one solution
FEWEST_IN_REACH = {9: 20, 12: 36, 16: 70, 25: 200}  # far below what random minimal ones have
VARIANTS, LARGEST_VARIANT = ("killer", "thermo", "jigsaw"), 9


class Wishes:
    """The keywords of `generate`. `wording` lists what an attempt must be, such as `was hard`."""

    def __init__(
        self,
        *,
        level: str | None = None,
        needs: str | None = None,
        rating: Any = None,
        givens: Any = None,
        pattern: Any = None,
        symmetry: str = "none",
        variant: str | None = None,
        size: int | None = None,
        shape: Shape | None = None,
        seed: int | None = None,
        timeout: float | None = None,
    ) -> None:
        seconds(timeout)
        self.seed, self.timeout = settle_seed(seed), timeout
        self.level = None if level is None else one_of("level", level, LEVELS)
        self.variant = None if variant is None else one_of("variant", variant, VARIANTS)
        size = getattr(shape, "size", None) if size is None else checked_size(size)
        self.pattern = None if pattern is None else _marked_cells(pattern, size)
        size = size or (9 if self.pattern is None else len(self.pattern))
        self.shape = shape = settle_shape(shape, size)
        shape.refuse_rules("generate")
        self.orbits = orbits_of(one_of("symmetry", symmetry, SYMMETRIES), shape.size)
        self._plain = not (shape.diagonal or shape.jigsaw or variant)
        self.may_be_hopeless = rating is not None or givens is not None or pattern is not None
        if variant:
            self._check_variant(symmetry == "none" and needs is None and not self.may_be_hopeless)
            self.may_be_hopeless |= self.variant != "jigsaw"  # a small grid may lack the level
        self.goal, self.wording = None, [f"was {self.level}"] if level else []
        if self.variant in (None, "jigsaw") and (level or needs is not None or rating is not None):
            from fastpuzzle.sudoku.goals import Goal

            self.goal = Goal(self.level, needs, rating, self._plain and shape.size <= 9)
            self.wording = self.goal.wording
        self.givens = None if givens is None else self._range_of_givens(*span("givens", givens))
        if self.pattern is not None:
            self._check_pattern(self.pattern)

    def _check_variant(self, only_by_level: bool) -> None:
        puzzle = f"a {self.variant} puzzle"
        if self.shape.size > LARGEST_VARIANT:
            raise PuzzleError(f"{puzzle} can be made in sizes up to {LARGEST_VARIANT}")
        if self.shape.diagonal or self.shape.jigsaw:
            raise PuzzleError(f"{puzzle} brings its own rules, so no others can be given")
        if self.variant != "jigsaw" and not only_by_level:
            raise PuzzleError(f"{puzzle} can be asked for only by its level and size")

    def _range_of_givens(self, least: int, most: int) -> range:
        if not (givens := range(max(least, 0), min(most, self.orbits.size) + 1)):
            raise PuzzleError(f"givens must be from 0 to {self.orbits.size}, the cells of the grid")
        self._check_enough(givens[-1])
        totals = 1  # bit n says that some orbits have n cells together
        for cells in np.bincount(self.orbits.ravel()).tolist():
            totals |= totals << cells
        if not any(totals >> count & 1 for count in givens):
            raise PuzzleError(f"no puzzle with this symmetry has {_worded(givens)} givens")
        self.wording.append(f"had {_worded(givens)} givens")
        return givens

    def _check_enough(self, givens: int) -> None:
        size = self.shape.size
        if givens < (fewest := FEWEST_GIVENS.get(size, 0) * self._plain or size - 1):
            raise PuzzleError(f"a {size}×{size} puzzle needs at least {fewest} givens to be unique")
        if self._plain and givens < (reach := FEWEST_IN_REACH.get(size, 0)):
            raise PuzzleError(f"puzzles with under {reach} givens are too rare to generate")

    def _check_pattern(self, pattern: np.ndarray) -> None:
        size, count = len(pattern), int(pattern.sum())
        if size != self.shape.size:
            raise PuzzleError(f"the pattern is {size}×{size}, but the size is {self.shape.size}")
        if self.givens and count not in self.givens:
            raise PuzzleError(f"the pattern has {count} givens, not {_worded(self.givens)}")
        if np.isin(self.orbits[~pattern], self.orbits[pattern]).any():
            raise PuzzleError("the pattern does not have the symmetry")
        self._check_enough(count)
        sides = (("rows of a band", pattern), ("columns of a stack", pattern.T))
        for (name, lines), together in zip(sides, BOXES[size] if self._plain else ()):
            if ((~lines.any(axis=1)).reshape(-1, together).sum(axis=1) > 1).any():
                cause = f"two {name} are empty, and swapping them gives a second solution"
                raise PuzzleError(f"no puzzle has this pattern: {cause}")
        self.wording.append("had the pattern and one solution")


def _worded(givens: range) -> str:
    return f"{givens[0]}" + f" to {givens[-1]}" * (len(givens) > 1)


def _marked_cells(pattern: Any, size: int | None) -> np.ndarray:
    """From a puzzle, from flags, or from a drawing in which `x` or the like marks a given."""
    if isinstance(pattern, str):
        drawing = re.findall(r'(?m)^[xXoO#*@.0_ \t\r,;"|+-]+$', pattern)
        if (
            len(re.findall(r"[xXoO#*@.0_]", "".join(drawing))) in ANY_SIZE_OF
            or len(drawing) in BOXES
        ):
            pattern = re.sub(r"[xXoO#*@]", "1", "\n".join(drawing))
    elif str(pattern).lstrip("[( ").startswith(("True", "False")):
        pattern = np.asarray(pattern, np.uint8)
    try:
        return as_one(pattern, size=size).grids[0] != 0
    except PuzzleError as error:
        cause = str(error).replace("<text>:", "line ").removeprefix("line  ")
        raise PuzzleError(f"the pattern: {cause}") from None
