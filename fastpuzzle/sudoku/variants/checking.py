"""Name the rule that a puzzle's givens break."""

import numpy as np

from fastpuzzle._native.kernel import U8
from fastpuzzle.sudoku.engine.general.sweeper.driver import Deducer
from fastpuzzle.sudoku.model import masks_of
from fastpuzzle.sudoku.shape import Shape


def broken_rule(grid: U8, shape: Shape) -> str | None:
    """The first rule that cannot hold beside the givens, with the givens that break it.

    Each rule is tried alone, without the rows, columns and regions.
    """
    givens, no_units = masks_of(grid).ravel(), shape.units[:0]
    blank = (1 << shape.size) - 1
    for rule in shape.rules:
        deducer = Deducer(shape.model_of([rule]), no_units, overlaps=False, longest_implied=0)
        if deducer.settled(givens[None]).any():
            continue
        needed = []
        for cell in np.flatnonzero(grid).tolist()[::-1]:
            given, givens[cell] = givens[cell], blank
            if deducer.settled(givens[None]).any():
                givens[cell] = given
                needed.append(f"the {grid.flat[cell]} at {shape.cell_name(cell)}")
        if not needed:
            return f"{rule} can never hold"
        last, *others = needed
        culprits = f"{', '.join(others[::-1])} and {last} break" if others else f"{last} breaks"
        return f"{culprits} {rule}"
    return None
