"""Tell which grids have come before, by a table of 128-bit fingerprints."""

import numpy as np

from fastpuzzle._native.kernel import U8, inlined, kernel
from fastpuzzle._native.memory import scratch, view
from fastpuzzle._native.random import scramble
from fastpuzzle._native.records import Record, Records
from fastpuzzle._run.memory import claim


class Fingerprint(Record):
    low: int
    high: int  # never 0, which stands for a free slot


@kernel
def take_fingerprints(grids: U8, cells: int, prints: Records[Fingerprint]) -> None:
    padded = scratch(np.uint8, 632)
    padded[:] = 0
    for grid in range(len(prints)):
        padded[:cells] = grids[grid * cells : (grid + 1) * cells]
        low, high = cells, 0
        for word in view(padded, np.int64)[: (cells + 7) // 8]:
            low, high = scramble(low ^ word), scramble(high ^ low) ^ word
        prints[grid] = Fingerprint(low, high | 1)


@inlined
def insert(table: Records[Fingerprint], new: Fingerprint) -> bool:
    slot = new.low & len(table) - 1
    while table[slot].high:
        if table[slot].high == new.high and table[slot].low == new.low:
            return False
        slot = slot + 1 & len(table) - 1
    table[slot] = new
    return True


@kernel
def insert_all(table: Records[Fingerprint], prints: Records[Fingerprint], fresh: U8) -> None:
    for at in range(len(prints)):
        fresh[at] = prints[at].high != 0 and insert(table, prints[at])


def fingerprints(grids: U8) -> np.ndarray:
    prints = Fingerprint.array(len(grids))
    take_fingerprints(np.ascontiguousarray(grids), grids.shape[-1] ** 2, prints)
    return prints


class Seen:
    """A set of grids, which takes 21 to 43 bytes for each."""

    def __init__(self) -> None:
        self._table, self.count = Fingerprint.array(0), 0

    def add(self, grids: U8) -> np.ndarray:
        """Whether each is the first of its kind."""
        prints = fingerprints(grids)
        if (needed := (self.count + len(prints)) * 4 // 3) >= len(self._table):
            slots = 2 << needed.bit_length() - 1 if needed else 1
            claim(slots * Fingerprint.dtype.itemsize)
            old, self._table = self._table, Fingerprint.array(slots)
            insert_all(self._table, old, np.empty(len(old), np.uint8))
        fresh = np.empty(len(prints), np.uint8)
        insert_all(self._table, prints, fresh)
        self.count += int(np.count_nonzero(fresh))
        return fresh.view(bool)
