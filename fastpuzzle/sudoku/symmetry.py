"""The symmetries that a puzzle's givens can have."""

import functools
from collections.abc import Callable

import numpy as np

from fastpuzzle._native.kernel import I64

Move = Callable[[np.ndarray], np.ndarray]

SYMMETRIES: dict[str, tuple[Move, ...]] = {
    "none": (),
    "rotational": (np.flip,),
    "quarter-turn": (np.rot90, np.flip),
    "mirror": (np.fliplr,),
    "flip": (np.flipud,),
    "diagonal": (np.transpose,),
    "anti-diagonal": (lambda grid: np.flip(grid).T,),
    "full": (np.fliplr, np.flipud, np.transpose),
}


@functools.cache
def orbits_of(symmetry: str, size: int) -> I64:
    """A number for each cell, from 0 up, which it shares with its images."""
    least = np.arange(size * size, dtype=np.int64).reshape(size, size)
    for move in SYMMETRIES[symmetry]:
        least = np.minimum(least, move(least))
    is_first = least.ravel() == np.arange(size * size)
    return (np.cumsum(is_first, dtype=np.int64) - 1)[least]
