"""Pairs of words as word numbers."""

import itertools
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from fastpuzzle._native.kernel import I64
from fastpuzzle.errors import PuzzleError, excerpt
from fastpuzzle.ladder.engine.index import Index
from fastpuzzle.ladder.engine.spelling import UNKNOWN, look_up
from fastpuzzle.ladder.text.pairs import Block, pairs_in
from fastpuzzle.words import normalize


def of_block(index: Index, block: Block) -> tuple[I64, I64, dict[int, str]]:
    """The pairs, the line of each, and the faults by pair. A kernel reads the plain lines."""
    pairs = np.empty((len(block.lines), 2), np.int64)
    look_up(block.text.encode(errors="replace"), index.word_table, pairs)
    odd = _faulty(index, pairs)
    if not len(odd):
        return pairs, block.lines, {}
    texts = block.text.split("\n")
    read = list(pairs_in("\n".join(texts[line] for line in odd.tolist())))
    written = odd[[pair.line for pair in read]]
    pairs[written] = _of_words(index, [word for pair in read for word in (pair.start, pair.end)])
    kept = np.delete(np.arange(len(pairs)), np.setdiff1d(odd, written, assume_unique=True))
    bad, faults = _faulty(index, pairs[written]), {}
    for place, at in zip(kept.searchsorted(written[bad]).tolist(), bad.tolist()):
        _, start, end, fault = read[at]
        faults[place] = fault or str(index.fault(normalize(start), normalize(end)))
    pairs[written[bad]] = UNKNOWN
    return pairs[kept], block.lines[kept], faults


def of_pairs(index: Index, pairs: Any) -> tuple[Index, I64]:
    """A user's pairs, of words or of numbers, checked; and the index that has their starts."""
    if hasattr(pairs, "__array__"):
        pairs = np.asarray(pairs)
    if isinstance(pairs, np.ndarray) and pairs.dtype.kind in "iu":
        words, numbers = None, _in_range(pairs, len(index.words))
    else:
        words = _flattened(pairs.tolist() if isinstance(pairs, np.ndarray) else pairs)
        index = index.with_starts(itertools.islice(words, 0, None, 2))
        numbers = _of_words(index, words)
    for place in _faulty(index, numbers)[:1]:
        pair = words[2 * place : 2 * place + 2] if words else index.words[numbers[place]]
        raise PuzzleError(f"pair {place + 1:,}: {index.fault(*map(normalize, pair))}")
    return index, numbers


def _of_words(index: Index, words: Sequence[str]) -> I64:
    """From starts and ends in turn."""
    found = map(index.number_of.get, words, itertools.repeat(UNKNOWN))
    numbers = np.fromiter(found, np.int64, len(words))
    missed = np.flatnonzero(numbers == UNKNOWN).tolist()
    numbers[missed] = [index.number_of.get(normalize(words[place]), UNKNOWN) for place in missed]
    return numbers.reshape(-1, 2)


def _faulty(index: Index, pairs: I64) -> I64:
    """The places of the pairs that `Index.fault` objects to."""
    starts, ends = index.length_of.take(pairs).T
    bad = (starts == 0) | (ends == 0 if index.insert_delete else ends != starts)
    if index.only_starts:
        bad |= np.isin(pairs[:, 1], [index.number_of[word] for word in index.only_starts])
    return np.flatnonzero(bad)


def _in_range(pairs: np.ndarray, count: int) -> I64:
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
