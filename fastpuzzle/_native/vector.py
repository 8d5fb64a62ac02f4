"""Vectors of integers, which LLVM lowers to the registers that the CPU has.

`& | ^ ~ + - * << >>` work lane by lane, and an integer beside a vector stands for every lane.
A comparison gives all ones in the lanes where it holds. `v[k]` reads one lane.
"""

from collections.abc import Callable, Iterable
from typing import Any

from fastpuzzle._native.kernel import primitive

Vector = Any

SHUFFLES: dict[Callable[..., Vector], list[int]] = {}


@primitive
def splat(dtype: type, lanes: int, value: int) -> Vector:
    """The same integer in every lane."""


@primitive
def load(array: Any, index: int, lanes: int) -> Vector:
    """The elements from `index` on, at any alignment."""


@primitive
def store(array: Any, index: int, vector: Vector) -> None:
    """Write the lanes from `index` on, at any alignment."""


@primitive
def store_lanes(array: Any, index: int, vector: Vector, lanes: int) -> None:
    """Of eight 64-bit lanes, write those whose bits are set, side by side from `index` on.

    The rest of the eight places may be overwritten.
    """


@primitive
def where(flags: Vector) -> int:
    """An integer with bit k set when lane k is not zero."""


@primitive
def spread(dtype: type, lanes: int, members: int) -> Vector:
    """The reverse of `where`: all ones in lane k when bit k is set."""


@primitive
def select(flags: Vector, chosen: Vector, otherwise: Vector) -> Vector:
    """`chosen` in the lanes where `flags` is not zero."""


@primitive
def minimum(a: Vector, b: Vector) -> Vector:
    """The smaller value of each lane."""


@primitive
def maximum(a: Vector, b: Vector) -> Vector:
    """The larger value of each lane."""


@primitive
def convert(vector: Vector, dtype: type) -> Vector:
    """The same number of lanes, each widened or cut to `dtype`."""


@primitive
def lookup(table: Vector, indices: Vector) -> Vector:
    """`table[index]` for each lane. The table's length is a power of two, and indices wrap."""


@primitive
def union(vector: Vector) -> int:
    """The OR of all lanes."""


@primitive
def total(vector: Vector) -> int:
    """The sum of all lanes, cut to the width of one."""


@primitive
def smallest(vector: Vector) -> int:
    """The least value in any lane."""


@primitive
def largest(vector: Vector) -> int:
    """The greatest value in any lane."""


@primitive
def has_lane_popcount() -> bool:
    """Whether the CPU counts each lane's bits in a step or two. Results must not depend on it."""


def shuffle(picks: Iterable[int]) -> Callable[[Vector, Vector], Vector]:
    """Make an operation that picks these lanes from two vectors laid end to end."""

    @primitive
    def shuffled(a: Vector, b: Vector) -> Vector: ...

    SHUFFLES[shuffled] = list(picks)
    return shuffled
