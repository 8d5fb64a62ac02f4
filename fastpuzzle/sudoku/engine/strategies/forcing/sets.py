"""Sets of candidates, each one vector with a bit for each candidate."""

import numpy as np

from fastpuzzle._native import vector
from fastpuzzle._native.bits import bits
from fastpuzzle._native.kernel import U16, U64, inlined
from fastpuzzle._native.memory import view
from fastpuzzle._native.vector import Vector

WORDS = 8
MOST = 64 * WORDS  # candidates; a classic puzzle has fewer than 400
TWICE_MOST = 2 * MOST
WORD_NUMBERS = np.arange(WORDS, dtype=np.uint64)


@inlined
def nothing() -> Vector:
    return vector.splat(np.uint64, WORDS, 0)


@inlined
def only(candidate: int) -> Vector:
    words = vector.load(view(WORD_NUMBERS, np.uint64), 0, WORDS)
    return (words == candidate >> 6) & 1 << (candidate & 63)


@inlined
def get(sets: U64, index: int) -> Vector:
    return vector.load(sets, index * WORDS, WORDS)


@inlined
def put(sets: U64, index: int, members: Vector) -> None:
    vector.store(sets, index * WORDS, members)


@inlined
def join(sets: U64, index: int, members: Vector) -> None:
    vector.store(sets, index * WORDS, vector.load(sets, index * WORDS, WORDS) | members)


@inlined
def has(sets: U64, index: int, candidate: int) -> int:
    return sets[index * WORDS + (candidate >> 6)] >> (candidate & 63) & 1


@inlined
def listed(members: Vector, room: U16) -> U16:
    """The members in rising order, written into `room`."""
    count = 0
    for word in bits(vector.where(members)):
        for bit in bits(members[word]):
            room[count] = 64 * word + bit
            count += 1
    return room[:count]
