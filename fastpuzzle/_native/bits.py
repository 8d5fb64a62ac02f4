"""Operations on a 64-bit integer as a set of bits."""

from collections.abc import Iterator
from typing import TypeVar

from fastpuzzle._native.kernel import primitive

Bits = TypeVar("Bits")


def bits(mask: int) -> Iterator[int]:
    """The index of each set bit, lowest first. This one works in Python too."""
    return (index for index in range(max(mask.bit_length(), 64 * (mask < 0))) if mask >> index & 1)


@primitive
def popcount(bits: Bits) -> Bits:
    """The number of set bits of an integer, or of each lane of a vector."""


@primitive
def lowest_bit(bits: int) -> int:
    """The index of the lowest set bit, or 64 if there is none."""


@primitive
def highest_bit(bits: int) -> int:
    """The index of the highest set bit, or -1 if there is none."""


@primitive
def shift_right(bits: int, distance: int) -> int:
    """`bits >> distance` with zeros shifted in, also where bit 63 is set."""
