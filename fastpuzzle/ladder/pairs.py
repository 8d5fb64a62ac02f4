"""Pairs of words as word numbers."""

import itertools
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from fastpuzzle._native.kernel import I64
from fastpuzzle.errors import PuzzleError, excerpt
from fastpuzzle.ladder.engine import reading
from fastpuzzle.ladder.engine.reading import UNKNOWN
from fastpuzzle.ladder.index import Index
from fastpuzzle.ladder.text import Lines, records
from fastpuzzle.words import normalize


class Fault(NamedTuple):
    line: int
    good_before: int  # pairs
    cause: str | None


def sifted_lines(index: Index, lines: Lines) -> tuple[I64, list[Fault]]:
    """The numbers of the good pairs, and the others' faults. A kernel reads the plain lines."""
    pairs = np.empty((lines.text.count("\n"), 2), np.int64)
    reading.look_up(lines.text.encode(), index.spelled, index.hash_table, pairs)
    odd = _faulty(index, pairs)
    if not len(odd):
        return pairs, []
    texts = lines.text.split("\n")
    read = list(records(Lines("\n".join(texts[place] for place in odd.tolist()), 0)))
    numbers, causes = _sifted(index, [word for one in read for word in (one.start, one.end)])
    places, bad = odd[[one.line for one in read]], list(causes)
    mended, good = np.delete(places, bad), np.ones(len(pairs), bool)
    good[odd], good[mended], pairs[mended] = False, True, numbers
    found = zip(bad, places[bad].tolist(), good.cumsum()[places[bad]].tolist())
    return pairs[good], [
        Fault(lines.first + place, before, read[record].fault or causes[record])
        for record, place, before in found
    ]


def _sifted(index: Index, words: Sequence[str]) -> tuple[I64, dict[int, str | None]]:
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
        numbers, faults = _sifted(index, words)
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
