"""The steps that a pipeline has taken, written down for explanations."""

from typing import NamedTuple

from fastpuzzle._native.bits import bits
from fastpuzzle._native.kernel import helper, inlined
from fastpuzzle._native.records import Int16, Int32, Record, Records, UInt8
from fastpuzzle.sudoku.engine.strategies.board import MOST_PATCHES, Board, Patch, cell_in


class Entry(Record):
    """One step, and where its patches and mentions are."""

    grid: Int32
    stage: Int16  # one past the last, for a digit that is taken from the solution
    tenths: Int16
    form: Int32
    first_patch: Int32
    end_patch: Int32
    first_mention: Int32
    end_mention: Int32


class Mention(Record):
    """A candidate that plays a role in a step. Rows, columns and digits count from 1."""

    step: Int32
    role: UInt8
    row: UInt8
    column: UInt8
    digit: UInt8


class Lengths(Record):
    entries: int
    patches: int
    mentions: int


class Logbook(NamedTuple):
    entries: Records[Entry]
    patches: Records[Patch]
    mentions: Records[Mention]
    used: Lengths


class Written(NamedTuple):
    """The part of a logbook that is in use."""

    entries: Records[Entry]
    patches: Records[Patch]
    mentions: Records[Mention]


@inlined
def is_full(board: Board, log: Logbook) -> bool:
    """Whether the next step might not fit."""
    return (
        log.used.entries >= len(log.entries)
        or log.used.patches + MOST_PATCHES > len(log.patches)
        or log.used.mentions + MOST_PATCHES + board.size**3 > len(log.mentions)
    )


@helper
def write_down(board: Board, log: Logbook, grid: int, stage: int, tenths: int) -> None:
    """Add the best step, before it is taken."""
    step, used = board.notes.best, log.used
    entry = log.entries[used.entries]
    entry.grid, entry.stage, entry.tenths, entry.form = grid, stage, tenths, step.form
    entry.first_patch, entry.first_mention = used.patches, used.mentions
    for patch in step.patches[: step.length]:
        log.patches[used.patches] = patch
        used.patches += 1
        for position in bits(patch.positions):
            cell = cell_in(board, patch.unit, position)
            home = board.homes[cell].each[0]
            for digit in bits(patch.digits & board.marks[cell]):
                if used.mentions < len(log.mentions):
                    log.mentions[used.mentions] = Mention(
                        used.entries, patch.role, home.unit + 1, home.position + 1, digit + 1
                    )
                    used.mentions += 1
    entry.end_patch, entry.end_mention = used.patches, used.mentions
    used.entries += 1
