"""Pairs of words as word numbers."""

import itertools
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from fastpuzzle._native.kernel import I64
from fastpuzzle.errors import PuzzleError, excerpt
from fastpuzzle.ladder.index import Index
from fastpuzzle.words import normalize

UNKNOWN = -1


def sifted(index: Index, words: Sequence[str]) -> tuple[I64, dict[int, str | None]]:
    """From starts and ends in turn, the numbers of the good pairs, and the others' faults."""
    found = map(index.number_of.get, words, itertools.repeat(UNKNOWN))
    numbers = np.fromiter(found, np.int64, len(words))
    missed = np.flatnonzero(numbers == UNKNOWN).tolist()
    numbers[missed] = [index.number_of.get(normalize(words[place]), UNKNOWN) for place in missed]
    pairs = numbers.reshape(-1, 2)
    bad = _faulty(index, pairs).tolist()
    faults = {p: index.fault(normalize(words[2 * p]), normalize(words[2 * p + 1])) for p in bad}
    return np.delete(pairs, bad, axis=0), faults


def _faulty(index: Index, pairs: I64) -> I64:
    """The places of the pairs that `Index.fault` objects to."""
    bad = pairs == UNKNOWN
    if not index.insert_delete:
        groups = index.group_of.take(pairs)
        bad[:, 0] |= groups[:, 0] != groups[:, 1]
    return np.flatnonzero(bad[:, 0] | bad[:, 1])


def numbered(index: Index, pairs: Any) -> I64:
    """A user's pairs, of words or of numbers, checked."""
    if hasattr(pairs, "__array__"):
        pairs = np.asarray(pairs)
    if isinstance(pairs, np.ndarray) and pairs.dtype.kind in "iu":
        numbers = _in_range(index, pairs)
        faults = {p: index.fault(*index.words[numbers[p]]) for p in _faulty(index, numbers)[:1]}
    else:
        words = _flattened(pairs.tolist() if isinstance(pairs, np.ndarray) else pairs)
        numbers, faults = sifted(index, words)
    for place, fault in faults.items():
        raise PuzzleError(f"pair {place + 1:,}: {fault}")
    return numbers


def _in_range(index: Index, pairs: np.ndarray) -> I64:
    count = index.first_numbers[-1]
    if pairs.ndim != 2 or pairs.shape[1] != 2:
        raise PuzzleError(f"word numbers must have shape (n, 2), not {pairs.shape}")
    if len(pairs) and not 0 <= pairs.min() <= pairs.max() < count:
        raise PuzzleError(f"word numbers must be from 0 to {count - 1:,}")
    return pairs.astype(np.int64, copy=False)


def _flattened(pairs: Any) -> list[str]:
    if isinstance(pairs, str) or not isinstance(pairs, Iterable):
        raise PuzzleError(f"expected pairs of words, not {excerpt(pairs)}")
    words: list[str] = []
    for pair in pairs:
        match pair:
            case [str(), str()]:
                words += pair
            case _:
                place = len(words) // 2 + 1
                raise PuzzleError(f"pair {place:,}: expected two words, not {excerpt(pair)}")
    return words
