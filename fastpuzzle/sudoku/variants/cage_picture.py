"""Cages: a dashed line a little inside the cells, and the total in the first of them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count, repeat

from fastpuzzle.render.cells import Cell, outline, point
from fastpuzzle.render.figures import CELL, INK, MUTED, WHITE, Figure, Rect, Style, Text
from fastpuzzle.sudoku.variants.rules.sums import Cage, Sum

DASHED, DOTTED = Style(None, INK, 0.9, dashes=(3, 2)), Style(None, INK, 1.2, dashes=(1, 2))
INSET = 3.5
LETTERS = "abcdefghkmnpqrstuvwxyz"  # none of them looks like a digit


def cages(rules: Sequence[Cage | Sum]) -> Iterator[Figure]:
    """A cage that overlaps earlier ones lies further in. The pieces of a cage share a letter."""
    labels: dict[Cell, list[str]] = {}
    covered, names = Counter[Cell](), (letter * times for times in count(1) for letter in LETTERS)
    for rule in rules:
        weights = Counter[Cell]()
        is_sum = isinstance(rule, Sum)
        for (row, column), weight in zip(rule.cells, getattr(rule, "weights", repeat(1))):
            weights[row - 1, column - 1] += weight
        inset = INSET + 2 * min(3, max(covered[cell] for cell in weights))
        covered.update(weights.keys())
        yield (path := outline(weights, DOTTED if is_sum else DASHED, inset))
        for cell, weight in weights.items():
            if weight != 1:
                yield Text(f"×{weight}", *point(cell, 0.88, 0.79), 8, MUTED, anchor="end")
        # A piece's line ends in the top left corner of its first cell, and a hole's does not.
        ends = (loop[-1] for loop in path.lines)
        first, *others = [(int(y // CELL), int(x // CELL)) for x, y in ends if x % CELL < CELL / 2]
        name = next(names) if others else ""
        labels.setdefault(first, []).append(f"{'' if rule.total is None else rule.total}{name}")
        for cell in others:
            labels.setdefault(cell, []).append(name)
    for cell, texts in labels.items():
        for at, words in enumerate(filter(None, texts)):
            x, y = point(cell, 0.05, 0.175 + at / 4)
            yield Rect(x - 0.5, y - 5.3, 5.6 * len(words) + 1.5, 10.3, Style(WHITE))
            yield Text(words, x, y, 10, anchor="start")
