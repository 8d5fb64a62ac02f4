"""Random numbers that are the same on every machine: SplitMix64, with its state in one int64."""

import os
from typing import Any

import numpy as np

from fastpuzzle._native.bits import shift_right
from fastpuzzle._native.kernel import I64, helper, inlined
from fastpuzzle.errors import LARGEST, whole_number

STEP = np.uint64(0x9E3779B97F4A7C15)
FIRST_FACTOR = np.uint64(0xBF58476D1CE4E5B9)
SECOND_FACTOR = np.uint64(0x94D049BB133111EB)


def settle_seed(seed: int | None) -> int:
    """The user's seed, checked, or a fresh one."""
    if seed is None:
        return int.from_bytes(os.urandom(8)) >> 1
    return whole_number("seed", seed, -LARGEST - 1)


@inlined
def scramble(value: Any) -> Any:
    """64 bits that each depend on every bit of `value`."""
    bits = np.uint64(value)  # unsigned, because signed overflow is undefined
    bits = (bits ^ bits >> np.uint64(30)) * FIRST_FACTOR
    bits = (bits ^ bits >> np.uint64(27)) * SECOND_FACTOR
    return np.int64(bits ^ bits >> np.uint64(31))


@inlined
def start_stream(state: I64, seed: int, index: int) -> None:
    """Start the stream of item `index`, so that it does not matter which worker makes the item."""
    state[0] = scramble(np.uint64(scramble(seed)) + np.uint64(index) * STEP)


@inlined
def random_bits(state: I64) -> int:
    state[0] = np.uint64(state[0]) + STEP
    return scramble(state[0])


@inlined
def below(state: I64, bound: int) -> int:
    """A number from 0 to `bound` - 1, for a bound under 2**31."""
    return shift_right(random_bits(state), 32) * bound >> 32


@helper
def permute(state: I64, items: np.ndarray) -> None:
    for last in range(len(items) - 1, 0, -1):
        other = below(state, last + 1)
        items[last], items[other] = items[other], items[last]
