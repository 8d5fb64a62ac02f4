"""What the readers of other programs' files share: from cells, bars and clues to a grid."""

import itertools
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from fastpuzzle.crossword.details import TEXTS, Clues
from fastpuzzle.crossword.model import Grid
from fastpuzzle.crossword.slots import (
    ACROSS,
    BLOCK,
    DOWN,
    MOST_SIDE,
    OPEN,
    UNFILLED,
    Slot,
    find_slots,
    place_of,
)
from fastpuzzle.errors import PuzzleError, excerpt
from fastpuzzle.words import capitals, normalize

BLANKS = "", "-", "_", "?", "\0"
LONGEST_REBUS = 32
MOST_BYTES = 8 << 20
UNKNOWN_FORMAT = (
    "not in a format that fastpuzzle reads as a crossword; those are text patterns, .puz, .ipuz, "
    ".jpz, .xd, Across Lite text and XWord Info JSON"
)
MARKUP = r"(?i)</?(?:[abipsu]|br|em|strong|su[bp]|span|div|small|font|img)\b[^<>]*>"

Bar = tuple[int, str]


class Entry(NamedTuple):
    """A clue as a file has it. It names its cells, or else the label in its first cell."""

    heading: str  # of its list: across, down, or something else
    label: str
    clue: str
    cells: Sequence[int] = ()
    node: Any = None  # its place in the file, for the writer


class Built(NamedTuple):
    grid: Grid
    nodes: dict[str, Any]  # of the clues, by the name of their slot


def check_size(width: Any, height: Any) -> None:
    if not all(type(side) is int and 0 < side <= MOST_SIDE for side in (width, height)):
        limit = f"a grid has 1 to {MOST_SIDE} rows and columns"
        raise PuzzleError(f"{excerpt(width)} by {excerpt(height)} cells, but {limit}")


def cell_from(answer: str, at: int, width: int) -> str:
    """Published puzzles have digits and signs among their answers, so those are kept too."""
    cell = capitals(normalize(answer))
    if cell in BLANKS:
        return OPEN
    if len(cell) > LONGEST_REBUS or not cell.isprintable() or {*cell} & {BLOCK, OPEN, UNFILLED}:
        raise PuzzleError(f"{place_of(at, width)}: cannot hold {excerpt(answer)}")
    return cell


def cell_at(column: int, row: int, width: int, height: int) -> int:
    if not (0 <= column < width and 0 <= row < height):
        raise PuzzleError(f"row {row + 1:,}, column {column + 1:,} is outside the grid")
    return row * width + column


def bars_around(cell: int, width: int, sides: Iterable[str]) -> list[Bar]:
    """The sides are among T, R, B and L."""
    bars = {"T": (cell - width, DOWN), "R": (cell, ACROSS), "B": (cell, DOWN)}
    bars["L"] = cell - 1, ACROSS
    return [bars[side] for side in sides if side in bars]


def without_html(text: Any) -> str:
    if not isinstance(text, str):
        return ""
    import html

    return html.unescape(re.sub(MARKUP, "", re.sub(r"(?i)<br ?/?>", " ", text)))


def with_enumeration(clue: str, enumeration: Any) -> str:
    """Such as `Pet (3)`, as the solver is meant to see it."""
    lengths = str(enumeration or "").strip().replace(" ", ",")
    return f"{clue} ({lengths})" if clue and lengths and not clue.endswith(f"{lengths})") else clue


def not_across_and_down(kind: str) -> PuzzleError:
    return PuzzleError(f"not an across-and-down puzzle: {kind}")


def build(
    cells: Sequence[str],
    width: int,
    bars: Iterable[Bar] = (),
    entries: Sequence[Entry] = (),
    labels: Sequence[str] | None = None,
    extras: Iterable[str] = (),
    **details: Any,
) -> Built:
    """`labels` are the file's own numbers for its cells, which may not be the usual ones."""
    grid = _with_bars(cells, width, bars := set(bars))
    if implied := _implied_bars(grid, entries):
        grid = _with_bars(cells, width, bars | implied)
    starts = {(s.cells(width)[0], s.direction): s for s in grid.slots}
    usual = {(str(slot.number), slot.direction): slot for slot in grid.slots}
    own = {(labels[at], d): slot for (at, d), slot in starts.items()} if labels else usual
    # A diagramless puzzle may hide the numbers that its clues use.
    labelled = max(
        own, usual, key=lambda n: sum((e.label, e.heading.lower()) in n for e in entries)
    )
    clues, nodes, references, strays = dict[str, str](), {}, dict[str, str](), 0
    for entry in entries:
        slots = _slots_of(entry, starts, labelled, width)
        if not slots or slots[0].name in clues:
            strays += bool(entry.clue)
            continue
        clues[slots[0].name], nodes[slots[0].name] = entry.clue, entry.node
        references |= {s.name: f"See {slots[0].number}-{slots[0].direction.title()}" for s in slots}
        del references[slots[0].name]
    clues = references | clues
    grid.details = grid.details._replace(
        clues=Clues({slot.name: clues.get(slot.name, "") for slot in grid.slots}),
        extras=(*extras, *[f"clues that name no one slot ({strays})"] * bool(strays)),
        **details,
    )
    return Built(grid, nodes)


def _with_bars(cells: Sequence[str], width: int, bars: set[Bar]) -> Grid:
    return Grid(cells, width, find_slots(cells, width, bars) if bars else None)


def _direction_of(cells: Sequence[int], width: int) -> str | None:
    """Across or down, if the cells follow one another that way."""
    steps = {after - before for before, after in itertools.pairwise(cells)}
    if steps == {width}:
        return DOWN
    return ACROSS if steps == {1} and cells[0] // width == cells[-1] // width else None


def _implied_bars(grid: Grid, entries: Sequence[Entry]) -> set[Bar]:
    """Some files part the entries in a line only by naming the cells of each."""
    named = {tuple(entry.cells) for entry in entries}
    whole = (s for s in grid.slots if tuple(s.cells(grid.width)) in named)
    settled = {(cell, slot.direction) for slot in whole for cell in slot.cells(grid.width)}
    bars = set()
    for cells in named:
        direction = _direction_of(cells, grid.width)
        if direction and (cells[0], direction) not in settled:
            bars |= {(2 * cells[0] - cells[1], direction), (cells[-1], direction)}
    return bars


def _slots_of(
    entry: Entry, starts: Mapping[Bar, Slot], labelled: Mapping[tuple[str, str], Slot], width: int
) -> list[Slot]:
    """One clue may be for several slots in a row, or for none."""
    if not entry.cells and not entry.heading.lower().startswith(("diagonal", "zones")):
        slot = labelled.get((entry.label, entry.heading.lower()))
        return [slot] if slot else []
    slots, done = [], 0
    while slot := _slot_at_start(entry.cells[done : done + MOST_SIDE], starts, width):
        slots.append(slot)
        done += slot.length
    if done and done == len(entry.cells):
        return slots
    if len(entry.cells) == 1 or _direction_of(entry.cells, width):
        return []
    raise not_across_and_down(f"its {excerpt(entry.heading)} entries run other ways")


def _slot_at_start(cells: Sequence[int], starts: Mapping[Bar, Slot], width: int) -> Slot | None:
    slot = starts.get((cells[0], _direction_of(cells[:2], width) or "")) if cells else None
    return slot if slot and list(slot.cells(width)) == list(cells[: slot.length]) else None


def new_letters(old: Grid, new: Grid) -> dict[int, str]:
    pairs = enumerate(zip(old.cells, new.cells))
    return {at: after for at, (before, after) in pairs if after not in (before, UNFILLED)}


def new_texts(old: Grid, new: Grid) -> dict[str, str]:
    texts = {field: getattr(new.details, field) for field in TEXTS}
    return {field: text for field, text in texts.items() if text != getattr(old.details, field)}


def new_clues(old: Grid, new: Grid) -> dict[Slot, str]:
    before, after = old.details.clues, new.details.clues
    return {s: after.get(s.name, "") for s in old.slots if before.get(s.name) != after.get(s.name)}
