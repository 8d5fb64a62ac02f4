"""Random cages, thermometers and jigsaw regions. Cells are numbered row by row."""

import functools
import math
import random
from collections.abc import Iterable, Sequence

from fastpuzzle.sudoku.engine.general.learner.driver import fills_quickly
from fastpuzzle.sudoku.shape import Shape

SWAPS_A_CELL = 2  # that make boxes into a jigsaw
WALKS = 8  # from which each thermometer is the longest


class Dice:
    """Built on `random()` alone, whose numbers Python promises to keep from version to version."""

    def __init__(self, seed: int, index: int) -> None:
        self._random = random.Random((seed % 2**64 << 64) + index).random

    def below(self, bound: int) -> int:
        return int(self._random() * bound)

    def pick(self, items: Sequence[int]) -> int:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[int]) -> list[int]:
        return sorted(items, key=lambda _: self._random())


def recut(
    cages: list[list[int]], around: int, digits: list[int], sizes: Sequence[int], dice: Dice
) -> list[list[int]]:
    """Cut anew the cages at and beside a cell, and any cells that are in none.

    A cage hangs together and repeats no digit of the solution.
    """
    beside = _neighbours(math.isqrt(len(digits)))
    near = {around, *beside[around]}
    cages = [list(cage) for cage in cages if near.isdisjoint(cage)]
    free = set(range(len(digits))).difference(*cages)

    def fits(cell: int, cage: list[int]) -> bool:
        return all(digits[cell] != digits[other] for other in cage)

    for first in sorted(free):
        if first not in free:
            continue
        cage = [first]
        free.remove(first)
        for _ in range(dice.pick(sizes) - 1):
            edge = [new for old in cage for new in beside[old] if new in free and fits(new, cage)]
            if edge:
                cage.append(dice.pick(edge))
                free.remove(cage[-1])
        cages.append(cage)
    for single in [cage for cage in cages if len(cage) == 1]:  # it would be a given
        touching = (cage for cage in cages if not set(beside[single[0]]).isdisjoint(cage))
        hosts = [cage for cage in touching if len(cage) <= max(sizes) and fits(single[0], cage)]
        if hosts and len(single) == 1:
            min(hosts, key=len).append(single.pop())
    return sorted(sorted(cage) for cage in cages if cage)


def thermometers(digits: list[int], size: int, dice: Dice) -> list[list[int]]:
    """Lines along which the solution rises. They share no cell, and cover a third of the grid."""
    beside, lines, free = _neighbours(size), [], list(range(len(digits)))

    def walk() -> list[int]:
        line = [min(dice.pick(free), dice.pick(free), key=digits.__getitem__)]
        while ahead := [new for new in beside[line[-1]] if digits[new] > digits[line[-1]]]:
            if not (ahead := [cell for cell in ahead if cell in free]):
                break
            line.append(min(dice.pick(ahead), dice.pick(ahead), key=digits.__getitem__))
        return line

    for _ in range(3 * size):
        line = max((walk() for _ in range(WALKS)), key=len)
        if len(line) > 2 and 3 * len(free) > 2 * len(digits):
            lines.append(line)
            free = [cell for cell in free if cell not in line]
    return sorted(lines)


def random_jigsaw(size: int, seed: int, index: int) -> Shape:
    """Regions that each hang together, and that some grid is known to fill."""
    dice = Dice(seed, index)
    while True:
        regions = Shape(size).regions.ravel().tolist()
        for _ in range(SWAPS_A_CELL * size * size):
            _try_swap(regions, _neighbours(size), dice)
        shape = Shape(size, regions=regions)
        if shape.jigsaw and fills_quickly(shape):
            return shape


def _try_swap(regions: list[int], beside: list[list[int]], dice: Dice) -> None:
    """Two regions that touch give each other a cell, if both then still hang together."""
    cell = dice.below(len(regions))
    ours = regions[cell]
    if others := [regions[other] for other in beside[cell] if regions[other] != ours]:
        theirs = dice.pick(others)
        mine, yours = ({k for k, at in enumerate(regions) if at == r} for r in (ours, theirs))
        if edge := sorted(yours.intersection(k for old in mine - {cell} for k in beside[old])):
            pair = {cell, other := dice.pick(edge)}
            if _hangs_together(mine ^ pair, beside) and _hangs_together(yours ^ pair, beside):
                regions[cell], regions[other] = theirs, ours


def _hangs_together(cells: set[int], beside: list[list[int]]) -> bool:
    """This empties the set of the cells that it reaches."""
    reached = [cells.pop()]
    for cell in reached:
        reached += cells.intersection(beside[cell])
        cells.difference_update(beside[cell])
    return not cells


@functools.cache
def _neighbours(size: int) -> list[list[int]]:
    places = [divmod(cell, size) for cell in range(size * size)]
    return [
        [other for other, (r, c) in enumerate(places) if abs(r - row) + abs(c - column) == 1]
        for row, column in places
    ]
