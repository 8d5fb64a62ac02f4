"""How a search ends, and why a grid has no fill where that shows without one."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from fastpuzzle.crossword.engine.board import GIVEN, OPEN
from fastpuzzle.crossword.engine.supply import Supply
from fastpuzzle.crossword.model import Fill


class Attempt(NamedTuple):
    """How a search ended. With no fill, `reason` says why and `slots` says where."""

    status: str  # "solved", "unsolvable" or "timeout"
    fill: Fill | None = None
    reason: str = ""
    slots: tuple[str, ...] = ()

    def result(self) -> Fill | None:
        if self.status == "timeout":
            raise TimeoutError(self.reason)
        return self.fill


def unsolvable(reason: str, slots: tuple[str, ...] = ()) -> Attempt:
    return Attempt("unsolvable", None, reason, slots)


def misfits(supply: Supply) -> list[Attempt]:
    """The slots that no word fits."""
    needs = list(zip(supply.keys, supply.entries))
    distinct = {need: at for at, need in enumerate(needs) if supply.kinds[at] != GIVEN}
    unmet = {need for need, at in distinct.items() if not len(supply.fitting(at, 1))}
    return [
        unsolvable(f"{slot.name}: no word fits {entry}", (slot.name,))
        for slot, (key, entry) in zip(supply.grid.slots, needs)
        if (key, entry) in unmet
    ]


def shortage(supply: Supply) -> Attempt | None:
    """What counting the words and slots of each length shows."""
    if supply.bank:
        return _mismatch(supply.bank, supply.entries)
    keys = [key if kind == OPEN else None for key, kind in zip(supply.keys, supply.kinds)]
    for key, needed in Counter(keys).items():
        if isinstance(key, int) and (stock := supply.limits[keys.index(key)]) < needed:
            names = tuple(slot.name for slot, k in zip(supply.grid.slots, keys) if k == key)
            floor = "" if supply.min_score is None else f" that score {supply.min_score} or more"
            need, have = amount(needed, "slot"), amount(stock, "word")
            reason = f"{need} of {key} letters, but the list has {have} that long{floor}"
            return unsolvable(f"{listing(names)}: {reason}", names)
    return None


def _mismatch(bank: Sequence[str], entries: Sequence[str]) -> Attempt | None:
    if len(bank) != len(entries):
        return unsolvable(f"{amount(len(bank), 'word')} for {amount(len(entries), 'slot')}")
    words, slots = Counter(map(len, bank)), Counter(map(len, entries))
    for length in sorted(words - slots):
        named = listing([word for word in bank if len(word) == length])
        counts = amount(words[length], "word"), amount(slots[length], "slot")
        return unsolvable(f"{named}: {counts[0]} of {length} letters for {counts[1]}")
    return None


def amount(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'s' * (count != 1)}"


def listing(names: Sequence[str], most: int = 8) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most:,} more" if names[most:] else "")
