"""Place the blocks of a grid by simulated annealing.

A pattern is a mask of the white cells of each row and of each column. Cell (r, c) is bit c + 1 of
row r + MARGIN, so that blocks lie all around. A move clears the blocks from a small window, puts
up to two back, does the same in the symmetric window, and then blackens every cell that is left
in too short a run.
"""

from typing import Annotated, NamedTuple

import numpy as np

from fastpuzzle._native import random
from fastpuzzle._native.bits import bits, lowest_bit, popcount
from fastpuzzle._native.kernel import I32, I64, helper, inlined, kernel
from fastpuzzle._native.memory import scratch
from fastpuzzle._native.records import Record

MOST_SIZE, MARGIN = 27, 2
LINES = 32
PADDED_CELLS = LINES * LINES
FLAW = 1 << 20  # the cost of a run that breaks a rule; no pattern that has one is returned
FLAW_ENERGY = 90  # what annealing counts for it, since the way to a good pattern may lead past one
NO_PATTERN = -1 << 62
# How far uphill a move may go, in 64ths of the heat: these are exponentially distributed.
UPHILL = (-64 * np.log((np.arange(256) + 0.5) / 256)).astype(np.int64)


class Taste(Record):
    """The rules of a style, and the cost of each thing that an editor dislikes."""

    size: int
    mirrored: bool  # left to right; otherwise the symmetry is a half turn
    lattice: bool  # a cell may be in one slot only, but two such cells may not touch
    most_words: int
    most_blocks: int
    most_blemishes: int
    block: int
    blemish: int
    cheater: int  # the blemishes that these count as: a block that adds no word,
    clump: int  # two blocks by two,
    wall: int  # and four blocks in a line


class Canvas(NamedTuple):
    taste: Taste
    allowed: I64  # by row, the cells that may be white
    lettered: I64  # and those that must be
    run_costs: I32  # by line (the rows and then the columns), first cell and length


class Pattern(Record):
    rows: Annotated[I64, LINES]
    columns: Annotated[I64, LINES]
    line_costs: Annotated[I32, 2 * LINES]


@inlined
def in_long_runs(rows: I64, at: int) -> tuple[int, int]:
    """The cells of a row that are in a run of three or more across, and those that are down."""
    row, above, below = rows[at], rows[at - 1], rows[at + 1]
    middles = row & row << 1 & row >> 1
    down = above & rows[at - 2] | above & below | below & rows[at + 2]
    return middles | middles << 1 | middles >> 1, row & down


@inlined
def blacken_short_runs(taste: Taste, rows: I64) -> None:
    changed = 1
    while changed:
        changed = 0
        for at in range(MARGIN, MARGIN + taste.size):
            across, down = in_long_runs(rows, at)
            white = across | down if taste.lattice else across & down
            changed |= rows[at] ^ white
            rows[at] = white


@inlined
def move(canvas: Canvas, rows: I64, state: I64) -> None:
    taste, size = canvas.taste, canvas.taste.size
    height, width = 1 + random.below(state, min(size, 4)), 1 + random.below(state, min(size, 4))
    top, left = random.below(state, size - height + 1), random.below(state, size - width + 1)
    for row in range(top, top + height):
        opposite = row if taste.mirrored else size - 1 - row
        rows[MARGIN + row] |= ((1 << width) - 1 << left + 1) & canvas.allowed[row]
        rows[MARGIN + opposite] |= ((1 << width) - 1 << size - left - width + 1) & canvas.allowed[
            opposite
        ]
    for _ in range(1 + random.below(state, 4) >> 1):
        row, column = top + random.below(state, height), left + random.below(state, width)
        rows[MARGIN + row] &= ~(2 << column)
        rows[MARGIN + (row if taste.mirrored else size - 1 - row)] &= ~(1 << size - column)


@helper
def line_cost(canvas: Canvas, line: int, white: int) -> int:
    size, cost = canvas.taste.size, 0
    for first in bits(white & ~(white << 1)):
        cost += canvas.run_costs[
            (line * size + first - 1) * (size + 1) + lowest_bit(~white >> first)
        ]
    return cost


@inlined
def cost_of(canvas: Canvas, pattern: Pattern, before: I64) -> int:
    """Bring up to date the columns and lines of a pattern whose rows have changed."""
    taste, size, rows = canvas.taste, canvas.taste.size, pattern.rows
    inside = (1 << size) - 1 << 1
    changed_columns = cost = words = blocks = blemishes = 0
    for row in range(size):
        changed = rows[MARGIN + row] ^ before[MARGIN + row]
        if changed:
            changed_columns |= changed
            pattern.line_costs[row] = line_cost(canvas, row, rows[MARGIN + row])
            for bit in bits(changed):
                pattern.columns[bit - 1] ^= 2 << row
    for column in bits(changed_columns >> 1):
        pattern.line_costs[size + column] = line_cost(
            canvas, size + column, pattern.columns[column]
        )
    for at in range(size):
        row, above, below = rows[MARGIN + at], rows[MARGIN + at - 1], rows[MARGIN + at + 1]
        column, black = pattern.columns[at], ~row & inside
        cost += pattern.line_costs[at] + pattern.line_costs[size + at]
        words += popcount(
            row & row >> 1 & ~(row << 1) | (column & column >> 1 & ~(column << 1)) << 32
        )
        blocks += popcount(black)
        blemishes += taste.cheater * popcount(black & ~(row << 1 & row >> 1) & ~(above & below))
        blemishes += (
            taste.clump * popcount(black & black >> 1 & ~(below | below >> 1)) * (at < size - 1)
        )
        pairs = black | (~column & inside) << 32
        pairs &= pairs >> 1
        blemishes += taste.wall * popcount(pairs & pairs >> 2)
        cost += 8 * FLAW * popcount(canvas.lettered[at] & black)
    excess = max(words - taste.most_words, 0) + max(blocks - taste.most_blocks, 0)
    cost += taste.block * blocks + taste.blemish * blemishes
    return cost + FLAW * ((excess + 1 >> 1) + (blemishes > taste.most_blemishes))


@inlined
def touching_unchecked(taste: Taste, rows: I64) -> int:
    count, above = 0, 0
    for at in range(MARGIN, MARGIN + taste.size):
        across, down = in_long_runs(rows, at)
        unchecked = rows[at] & ~(across & down)
        count += popcount(unchecked & unchecked >> 1) + popcount(unchecked & above)
        above = unchecked
    return count


@inlined
def root(parents: I32, cell: int) -> int:
    while parents[cell] != cell:
        cell = parents[cell]
    return cell


@helper
def bottlenecks(taste: Taste, rows: I64) -> int:
    """How often the white cells are cut in two, or would be by one more block.

    Blocks that touch, if only at a corner, make a wall, and the frame is one too. A cut is a wall
    that closes on itself. So a cell is a bottleneck if it lies between two parts of one wall.
    """
    size, walls = taste.size, scratch(np.int32, PADDED_CELLS)
    inside, count = (1 << size + 2) - 1, 0
    walls[:LINES] = 0
    for at in range(1, size + 2):
        above, row = ~rows[at + MARGIN - 2] & inside, ~rows[at + MARGIN - 1] & inside
        for bit in bits(row):
            cell = LINES * at + bit
            walls[cell] = cell
            # The blocks already seen around this one, as up to two stretches that do not touch.
            west, north_west = row << 1 >> bit & 1, above << 1 >> bit & 1
            north, north_east = above >> bit & 1, above >> bit + 1 & 1
            if north or west or north_west:
                walls[cell] = root(walls, cell - (LINES if north else 1 if west else LINES + 1))
            if north_east and not north:
                other = root(walls, cell - LINES + 1)
                count += other == walls[cell]
                walls[max(other, walls[cell])] = walls[cell] = min(other, walls[cell])
    count -= 1  # the white cells as a whole
    for at in range(1, size + 1):
        across, down = in_long_runs(rows, at + MARGIN - 1)
        for bit in bits(across ^ down if taste.lattice else across):
            count += is_bottleneck(rows, walls, at, bit)
    return count


# The eight cells around one, in turn, from a side: their rows and columns, counted from 0 to 2.
RING_ROWS, RING_COLUMNS = np.array([0, 0, 1, 2, 2, 2, 1, 0]), np.array([1, 2, 2, 2, 1, 0, 0, 0])


@inlined
def is_bottleneck(rows: I64, walls: I32, at: int, bit: int) -> bool:
    """Go round the cell. White sides part the blocks into stretches."""
    line = at + MARGIN - 1
    if (
        popcount(
            ~rows[line - 1] >> bit - 1 & 7
            | (~rows[line] >> bit - 1 & 7) << 3
            | (~rows[line + 1] >> bit - 1 & 7) << 6
        )
        < 2
    ):
        return False
    stretches, stretch = scratch(np.int32, 5), 0
    stretches[:] = -1
    for turn in range(8):
        row, column = at + RING_ROWS[turn] - 1, bit + RING_COLUMNS[turn] - 1
        if not rows[row + MARGIN - 1] >> column & 1:
            stretches[stretch] = root(walls, LINES * row + column)
        elif turn % 2 == 0:
            stretch += 1
    for one in range(1, stretch + 1):
        for other in range(one):
            joined = one == stretch and other == 0  # the ring closes
            if stretches[one] >= 0 and stretches[one] == stretches[other] and not joined:
                return True
    return False


@inlined
def energy_of(cost: int) -> int:
    return cost - (cost + FLAW // 2) // FLAW * (FLAW - FLAW_ENERGY)


@kernel
def anneal(canvas: Canvas, white: I64, steps: int, heat: int, seed: int) -> int:
    """Cool from the pattern in `white`, leave the best one there, and return its cost."""
    taste, state, size = canvas.taste, scratch(np.int64, 1), canvas.taste.size
    current, least = 1 << 40, FLAW // 2
    patterns = scratch(Pattern, 2)
    patterns[0] = patterns[1] = Pattern()
    now, trial = patterns[0], patterns[1]
    random.start_stream(state, seed, 0)
    for step in range(steps):
        patterns[1] = now
        if step:
            move(canvas, trial.rows, state)
        else:
            trial.rows[MARGIN : MARGIN + size] = white
        blacken_short_runs(taste, trial.rows)
        changed = 0
        for at in range(LINES):
            changed |= trial.rows[at] ^ now.rows[at]
        if not changed:
            continue
        bar = energy_of(current) + UPHILL[random.below(state, 256)] * heat * (
            steps - step * 7 // 8
        ) // (64 * steps)
        cost = cost_of(canvas, trial, now.rows)
        if taste.lattice:
            cost += FLAW * (touching_unchecked(taste, trial.rows) + 1 >> 1)
        if energy_of(cost) <= bar:
            cost += FLAW * min(bottlenecks(taste, trial.rows), 2)
        if energy_of(cost) <= bar:
            patterns[0], current = trial, cost
            if cost < least:
                white[:], least = trial.rows[MARGIN : MARGIN + size], cost
    return least if least < FLAW // 2 else NO_PATTERN
