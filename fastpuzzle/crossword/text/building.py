"""What the readers of other programs' files share: from answers, bars and clues to a grid."""

import html
import itertools
import re
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from fastpuzzle.crossword.details import TEXTS, Clues, Details
from fastpuzzle.crossword.model import Grid
from fastpuzzle.crossword.slots import (
    ACROSS,
    BLOCK,
    DOWN,
    MOST_SIDE,
    OPEN,
    UNFILLED,
    Bar,
    Slot,
    place_of,
)
from fastpuzzle.errors import PuzzleError, excerpt
from fastpuzzle.words import capitals, normalize

BLANKS = "", "-", "_", "?", "\0"
LONGEST_REBUS = 32
MARKUP = r"(?i)</?(?:[abipsu]|br|em|strong|su[bp]|span|div|small|font|img)\b[^<>]*>"


class Entry(NamedTuple):
    """A clue as a file has it. It names its cells, or else the label in its first cell."""

    heading: str  # of its list: across, down, or something else
    label: str
    clue: str
    cells: Sequence[int] = ()
    node: Any = None  # its place in the file, for the writer


def check_size(width: Any, height: Any) -> None:
    if not all(type(side) is int and 0 < side <= MOST_SIDE for side in (width, height)):
        limit = f"a grid has 1 to {MOST_SIDE} rows and columns"
        raise PuzzleError(f"{excerpt(width)} by {excerpt(height)} cells, but {limit}")


def width_of(rows: Sequence[Sequence[str]]) -> int:
    if len(set(map(len, rows))) != 1:
        raise PuzzleError("expected a grid whose rows are equally long")
    return len(rows[0])


def cell_at(column: int, row: int, width: int, height: int) -> int:
    if not (0 <= column < width and 0 <= row < height):
        raise PuzzleError(f"row {row + 1:,}, column {column + 1:,} is outside the grid")
    return row * width + column


def bars_around(sides: Iterable[str], width: int) -> list[Bar]:
    """From the barred sides of each cell, which are among T, R, B and L."""
    bars = {"T": (-width, DOWN), "R": (0, ACROSS), "B": (0, DOWN), "L": (-1, ACROSS)}
    return [(at + bars[s][0], bars[s][1]) for at, own in enumerate(sides) for s in bars if s in own]


def without_html(text: Any) -> str:
    text = text if isinstance(text, str) else ""
    return html.unescape(re.sub(MARKUP, "", re.sub(r"(?i)<br ?/?>", " ", text)))


def with_enumeration(clue: str, enumeration: Any) -> str:
    """Such as `Pet (3)`, as the solver is meant to see it."""
    lengths = str(enumeration or "").strip().replace(" ", ",")
    return f"{clue} ({lengths})" if clue and lengths and not clue.endswith(f"{lengths})") else clue


def not_across_and_down(kind: str) -> PuzzleError:
    return PuzzleError(f"not an across-and-down puzzle: {kind}")


def build(
    answers: Sequence[str | None],
    width: int,
    texts: Iterable[str],
    entries: Sequence[Entry] = (),
    bars: Iterable[Bar] = (),
    labels: Sequence[str] = (),
    extras: Iterable[str] = (),
    circles: Iterable[int] = (),
    omitted: Iterable[int] = (),
    shown: Iterable[int] = (),
) -> tuple[Grid, dict[str, Any]]:
    """The grid, and the node of each slot's clue. A block's answer is `None`.

    `texts` are the title and the like. `labels` are the file's own numbers for its cells.
    """
    check_size(width, len(answers) // width)
    cells = [BLOCK if a is None else _cell(a, at, width) for at, a in enumerate(answers)]
    grid = Grid(cells, width, bars)
    if implied := _implied_bars(grid, entries):
        grid = Grid(cells, width, grid.bars | implied)
    clues, nodes, strays = dict[str, str](), {}, 0
    for entry, slots in zip(entries, _slots_of(entries, grid, labels)):
        if not slots or (first := slots[0]).name in nodes:
            strays += bool(entry.clue)
            continue
        clues[first.name], nodes[first.name] = entry.clue, entry.node
        for slot in slots[1:]:
            clues.setdefault(slot.name, f"See {first.number}-{first.direction.title()}")
    grid.details = Details(
        **dict[str, Any](zip(TEXTS, texts)),
        clues=Clues(clues, grid.slots),
        circles=frozenset(circles),
        omitted=frozenset(omitted),
        shown=frozenset(shown),
        extras=(*extras, *[f"clues that name no one slot ({strays})"] * bool(strays)),
    )
    return grid, nodes


def _cell(answer: str, at: int, width: int) -> str:
    """Published puzzles have digits and signs among their answers, so those are kept too."""
    if len(answer) == 1 and "A" <= answer <= "Z":
        return answer
    cell = capitals(normalize(answer))
    if cell in BLANKS:
        return OPEN
    if len(cell) > LONGEST_REBUS or not cell.isprintable() or {*cell} & {BLOCK, OPEN, UNFILLED}:
        raise PuzzleError(f"{place_of(at, width)}: cannot hold {excerpt(answer)}")
    return cell


def _direction_of(cells: Sequence[int], width: int) -> str | None:
    """Across or down, if the cells follow one another that way."""
    steps = {after - before for before, after in itertools.pairwise(cells)}
    if steps == {width}:
        return DOWN
    return ACROSS if steps == {1} and cells[0] // width == cells[-1] // width else None


def _implied_bars(grid: Grid, entries: Sequence[Entry]) -> set[Bar]:
    """Some files part the entries in a line only by naming the cells of each."""
    named, bars = {tuple(entry.cells) for entry in entries}, set()
    whole = (s for s in grid.slots if tuple(s.cells(grid.width)) in named)
    settled = {(cell, slot.direction) for slot in whole for cell in slot.cells(grid.width)}
    for cells in named:
        direction = _direction_of(cells, grid.width)
        if direction and (cells[0], direction) not in settled:
            bars |= {(2 * cells[0] - cells[1], direction), (cells[-1], direction)}
    return bars


def _slots_of(entries: Sequence[Entry], grid: Grid, labels: Sequence[str]) -> Iterable[list[Slot]]:
    """For each clue: one slot, several in a row, or none."""
    width, keys = grid.width, [(entry.label, entry.heading.lower()) for entry in entries]
    by_start = {tuple(slot.cells(width)[:2]): slot for slot in grid.slots}
    usual = {(str(s.number), s.direction): [s] for s in grid.slots}
    own = {(labels[start[0]], s.direction): [s] for start, s in by_start.items() if labels}
    # A diagramless puzzle may hide the numbers that its clues use.
    by_label = max(own, usual, key=lambda known: sum(key in known for key in keys))
    for entry, key in zip(entries, keys):
        slots, walked = [], list[int]()
        while slot := by_start.get(tuple(entry.cells[len(walked) : len(walked) + 2])):
            slots.append(slot)
            walked += slot.cells(width)
        if not entry.cells and not key[1].startswith(("diagonal", "zones")):
            yield by_label.get(key, [])
        elif slots and walked == entry.cells:
            yield slots
        elif len(entry.cells) == 1 or _direction_of(entry.cells, width):
            yield []
        else:
            raise not_across_and_down(f"its {excerpt(entry.heading)} entries run other ways")


def changes(old: Grid, new: Grid) -> tuple[dict[int, str], dict[str, str], dict[Slot, str]]:
    """What a writer must enter into a file: letters by cell, texts by field, and clues by slot."""
    before, after = old.details, new.details
    cells = enumerate(zip(old.cells, new.cells))
    clues = ((s, before.clues.get(s.name, ""), after.clues.get(s.name, "")) for s in old.slots)
    return (
        {at: cell for at, (was, cell) in cells if cell not in (was, UNFILLED)},
        {field: text for field, text in after.texts.items() if text != before.texts[field]},
        {slot: clue for slot, was, clue in clues if clue != was},
    )
