"""Random numbers for many attempts at once, which are the same on every machine."""

import numpy as np

from fastpuzzle._native.kernel import I64
from fastpuzzle._native.random import STEP, scramble


def draws(seed: int, indices: I64, count: int) -> I64:
    """So many numbers of 31 bits for each index, which depend on the seed and that index alone."""
    streams = scramble(scramble(np.array([seed % 2**64], np.uint64)) ^ scramble(indices))
    steps = np.arange(1, count + 1, dtype=np.uint64) * STEP
    return np.asarray(scramble(streams.astype(np.uint64)[:, None] + steps) & 2**31 - 1)
