"""What a crossword has besides its cells: a title, an author, clues."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, NoReturn

from fastpuzzle.crossword.slots import Slot, entry_of, slot_name
from fastpuzzle.errors import PuzzleError, excerpt

TEXTS = "title", "author", "copyright", "notes"


class Clues(Mapping[str, str]):
    """Clues by slot, in the slots' order. They are read-only, so that grids can share them."""

    def __init__(self, clues: Mapping[str, str], slots: Iterable[Slot] = ()) -> None:
        self._clues = {slot.name: clue for slot in slots if (clue := clues.get(slot.name))}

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
    shown: frozenset[int] = frozenset()  # the cells whose letters the player sees from the start
    format: str = ""  # of the file that the grid came from, unless that was plain text
    original: bytes = b""  # the file itself, so that writing the same format loses nothing
    extras: Sequence[str] = ()  # what only that format can hold
    doubt: str = ""  # a reason to think that the file was damaged

    @property
    def texts(self) -> dict[str, str]:
        return {field: getattr(self, field) for field in TEXTS}


def by_slot(entries: Mapping[str, str], clues: Iterable[tuple[str, Any, Any]]) -> dict[str, str]:
    """Each clue comes after its place for a message, and its key: a slot, or an answer."""
    holders, found = dict[str, list[str]](), dict[str, str]()
    for name, entry in entries.items():
        holders.setdefault(entry, []).append(name)
    for place, key, clue in clues:
        names = [name] if (name := slot_name(key)) in entries else holders.get(entry_of(key))
        if not names:
            raise PuzzleError(f"{place}the grid has no slot or answer {excerpt(key)}")
        clue = checked_text(f"the clue for {names[0]}", clue)
        if clue and found.get(names[0], "") not in ("", clue):
            raise PuzzleError(f"{place}a second clue for {names[0]}")
        found |= dict.fromkeys(names, clue or found.get(names[0], ""))
    return found


def checked_text(name: str, text: Any) -> str:
    if not isinstance(text, str):
        raise PuzzleError(f"{name} must be text, not {excerpt(text)}")
    return text.strip()
