"""Place the blocks of a grid by simulated annealing.

A move clears the blocks from a small window and puts up to two back, does the same in the
symmetric window, and then blackens every cell that is left in too short a run.
"""

import numpy as np

from fastpuzzle._native import random
from fastpuzzle._native.kernel import I64, inlined, kernel
from fastpuzzle._native.memory import scratch
from fastpuzzle.crossword.engine.blocks.bottlenecks import bottlenecks
from fastpuzzle.crossword.engine.blocks.canvas import (
    FLAW,
    LINES,
    MARGIN,
    Canvas,
    Pattern,
    Taste,
    in_long_runs,
)
from fastpuzzle.crossword.engine.blocks.costs import cost_of, update_lines

LARGEST_WINDOW = 4
FLAW_ENERGY = 90  # what annealing counts for a flaw, as the way to a good pattern may lead past one
# How far uphill a move may go, in 64ths of the heat. These are exponentially distributed.
UPHILL = (-64 * np.log((np.arange(256) + 0.5) / 256)).astype(np.int64)


@inlined
def move(canvas: Canvas, rows: I64, state: I64) -> None:
    size, mirrored = canvas.taste.size, canvas.taste.mirrored
    height = 1 + random.below(state, min(size, LARGEST_WINDOW))
    width = 1 + random.below(state, min(size, LARGEST_WINDOW))
    top, left = random.below(state, size - height + 1), random.below(state, size - width + 1)
    window = (1 << width) - 1 << 1
    for row in range(top, top + height):
        opposite = row if mirrored else size - 1 - row
        rows[MARGIN + row] |= window << left & canvas.allowed[row]
        rows[MARGIN + opposite] |= window << size - left - width & canvas.allowed[opposite]
    for _ in range(1 + random.below(state, 4) >> 1):
        row, column = top + random.below(state, height), left + random.below(state, width)
        rows[MARGIN + row] &= ~(2 << column)
        rows[MARGIN + (row if mirrored else size - 1 - row)] &= ~(2 << size - 1 - column)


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
def energy_of(cost: int) -> int:
    return cost - cost // FLAW * (FLAW - FLAW_ENERGY)


@kernel
def anneal(canvas: Canvas, white: I64, steps: int, heat: int, seed: int) -> int:
    """Cool from `white`, and leave the best pattern there. Returns whether one is legal."""
    taste, state, patterns = canvas.taste, scratch(np.int64, 1), scratch(Pattern, 2)
    patterns[0] = Pattern()
    current, trial, current_cost, least = patterns[0], patterns[1], 1 << 40, FLAW
    random.start_stream(state, seed, 0)
    for step in range(steps):
        patterns[1] = current
        if step:
            move(canvas, trial.rows, state)
        else:
            trial.rows[MARGIN : MARGIN + taste.size] = white
        blacken_short_runs(taste, trial.rows)
        changed = 0
        for at in range(LINES):
            changed |= trial.rows[at] ^ current.rows[at]
        if not changed:
            continue
        uphill = UPHILL[random.below(state, 256)] * heat * (steps - step * 7 // 8) // (64 * steps)
        update_lines(canvas, trial, current.rows)
        cost, bar = cost_of(canvas, trial), energy_of(current_cost) + uphill
        if energy_of(cost) <= bar:  # only then is the slow test worth making
            cost += FLAW * min(bottlenecks(taste, trial.rows), 2)
        if energy_of(cost) <= bar:
            patterns[0], current_cost = trial, cost
            if cost < least:
                white[:], least = trial.rows[MARGIN : MARGIN + taste.size], cost
    return int(least < FLAW)
