"""Which words are one move apart, found by sorting with numpy.

A bucket is a group of words that are all neighbours of each other: those that agree once one
position is blanked, such as c_t, or a word and what is left of it without one letter. Hashes
only bring words together. Their letters decide.
"""

import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from fastpuzzle._native.kernel import I32, U8, U64
from fastpuzzle.words.finding import strings

FACTOR = 0x9E3779B97F4A7C15


class Buckets(NamedTuple):
    """Buckets laid end to end."""

    members: I32  # the words' rows
    joined: np.ndarray  # whether a member is in the same bucket as the one before


def of_all(letters: Sequence[U8], first_rows: Sequence[int]) -> Buckets:
    """For the words of each length, rising. `joined` has one more, which ends the last bucket."""
    groups = list(zip(letters, first_rows))
    found = [buckets for group in groups for buckets in _changes(*group)]
    for shorter, longer in itertools.pairwise(groups):
        if longer[0].shape[1] == shorter[0].shape[1] + 1:
            found += _deletions(*longer, *shorter)
    closing = Buckets(np.empty(0, np.int32), np.zeros(1, bool))
    return Buckets(*map(np.concatenate, zip(*found, closing)))


def _changes(letters: U8, first_row: int) -> Iterator[Buckets]:
    """For each position, the words that differ only there."""
    if len(letters) < 2:
        return
    row_bits = np.uint64(len(letters).bit_length())
    rows, row_mask = np.arange(len(letters), dtype=np.uint64), ~(~np.uint64(0) << row_bits)
    for position, hashes in enumerate(_hashes_without_each_letter(letters)):
        keys = hashes & ~row_mask | rows
        keys.sort()
        alike = _runs(keys, keys[1:] ^ keys[:-1] <= row_mask)
        if len(alike.members):
            members = (alike.members & row_mask).astype(np.int32)
            members, joined = _confirmed(letters, position, Buckets(members, alike.joined))
            yield Buckets(members + first_row, joined)


def _runs(items: np.ndarray, same: np.ndarray) -> Buckets:
    """The runs of two or more, from whether each item is the same as the next."""
    joined = np.zeros(len(items) + 1, bool)
    joined[1:-1] = same
    kept = np.flatnonzero(joined[:-1] | joined[1:])
    return Buckets(items.take(kept), joined.take(kept))


def _confirmed(letters: U8, position: int, alike: Buckets) -> Buckets:
    blanked = letters.take(alike.members, axis=0)
    blanked[:, position] = 0
    differing = (blanked[1:] != blanked[:-1]).ravel()
    if not (differing & alike.joined[1:].repeat(letters.shape[1])).any():
        return alike
    patterns = strings(blanked)
    order = patterns.argsort(kind="stable")
    return _runs(alike.members[order], patterns[order[1:]] == patterns[order[:-1]])


def _deletions(longer: U8, first_longer: int, shorter: U8, first_shorter: int) -> Iterator[Buckets]:
    """For each position, the words that leave a shorter word without it, each with that word."""
    shift = np.uint64(64 - len(shorter).bit_length() - 6)
    sieve = np.zeros(1 << 64 - int(shift), bool)
    sieve[(_hashes(shorter) >> shift).view(np.int64)] = True
    words = strings(shorter)
    order = words.argsort(kind="stable")
    words = words[order]
    for position, hashes in enumerate(_hashes_without_each_letter(longer)):
        likely = sieve.take((hashes >> shift).view(np.int64))
        if position:  # either letter of a double leaves the same word
            likely &= longer[:, position] != longer[:, position - 1]
        rows = np.flatnonzero(likely)
        left = strings(np.delete(longer.take(rows, axis=0), position, axis=1))
        places = words.searchsorted(left)
        found = words.take(places, mode="clip") == left
        pairs = np.stack([rows[found] + first_longer, order[places[found]] + first_shorter], 1)
        yield Buckets(pairs.astype(np.int32).ravel(), np.tile([False, True], len(pairs)))


def _weight(position: int) -> np.uint64:
    return np.uint64(pow(FACTOR, position + 1, 1 << 64))


def _hashes(letters: U8) -> U64:
    hashes = np.zeros(len(letters), np.uint64)
    for position, column in enumerate(letters.T):
        hashes += column.astype(np.uint64) * _weight(position)
    return hashes


def _hashes_without_each_letter(letters: U8) -> Iterator[U64]:
    """One array, which changes: moving the gap on puts back one letter and takes out the next."""
    hashes = _hashes(letters[:, 1:])
    yield hashes
    columns = letters.view(np.int8).T
    for position in range(len(columns) - 1):
        change = (columns[position] - columns[position + 1]).astype(np.uint64)
        hashes += change * _weight(position)
        yield hashes
