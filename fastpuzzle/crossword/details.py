"""What a crossword has besides its cells: a title, an author, clues."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, NoReturn

from fastpuzzle.crossword.slots import entry_of, slot_name
from fastpuzzle.errors import PuzzleError, excerpt

TEXTS = "title", "author", "copyright", "notes"


class Clues(Mapping[str, str]):
    """Clues by the name of their slot. They are read-only, so that grids can share them."""

    def __init__(self, clues: Mapping[str, str]) -> None:
        self._clues = {name: clue for name, clue in clues.items() if clue}

    def __getitem__(self, name: str) -> str:
        return self._clues[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._clues)

    def __len__(self) -> int:
        return len(self._clues)

    def __repr__(self) -> str:
        return repr(self._clues)

    def __setitem__(self, name: str, clue: str) -> NoReturn:
        raise TypeError(f"a grid never changes; use grid.with_clues({{{name!r}: {clue!r}}})")


class Details(NamedTuple):
    """Cells are counted row by row, from 0."""

    title: str = ""
    author: str = ""
    copyright: str = ""
    notes: str = ""
    clues: Mapping[str, str] = Clues({})
    circles: frozenset[int] = frozenset()
    omitted: frozenset[int] = frozenset()  # the blocks that are blank paper, and not black
    format: str = ""  # of the file that the grid came from, unless that was plain text
    original: bytes = b""  # the file itself, so that writing the same format loses nothing
    extras: Sequence[str] = ()  # what only that format can hold
    doubt: str = ""  # a reason to think that the file was damaged


def slots_by_key(entries: Mapping[str, str]) -> dict[str, list[str]]:
    """A clue is given under the name of its slot or under its answer, which may stand twice."""
    slots: dict[str, list[str]] = {}
    for name, entry in entries.items():
        slots.setdefault(entry, []).append(name)
    return slots | {name: [name] for name in entries}


def slots_for(key: str, slots: Mapping[str, list[str]]) -> list[str]:
    try:
        found = slots.get(slot_name(key)) or slots.get(entry_of(key))
    except PuzzleError:
        found = slots.get(entry_of(key))
    if not found:
        raise PuzzleError(f"the grid has no slot or answer {excerpt(key)}")
    return found
