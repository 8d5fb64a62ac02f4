"""The driver of the annealing: it prices each run of cells, and learns from failed fills."""

import random
from collections.abc import Iterator

import numpy as np

from fastpuzzle._native.kernel import I32, I64, U8
from fastpuzzle.crossword import styles
from fastpuzzle.crossword.engine.blocks.annealing import anneal
from fastpuzzle.crossword.engine.blocks.canvas import FLAW, Canvas, Taste
from fastpuzzle.crossword.engine.blocks.runs import count_fitting
from fastpuzzle.crossword.engine.index import ANY
from fastpuzzle.crossword.engine.lexicon import WordIndex
from fastpuzzle.crossword.model import Grid
from fastpuzzle.crossword.slots import ACROSS, BLOCK, OPEN
from fastpuzzle.crossword.styles import AMERICAN, BRITISH, LARGEST_MINI, SHORTEST
from fastpuzzle.crossword.themes import Sketch
from fastpuzzle.words.lists import at_least

# Costs, on the scale of those in `costs`
THREE_LETTERS = {"themed": 30, "themeless": 12, BRITISH: 90}
HARDSHIP, SCARCITY = 14, 60
RIVAL_LETTER = 15  # for each by which a down entry is clearly longer than a theme entry
BLAME = 180  # for the run that failed most
WHIM = 60  # in a mini, each run costs up to so much more at random, or all would be alike
FIRST_COOLING, LATER_COOLING = (50, 40), (15, 14)  # the steps for each cell, and the first heat

CROSSING = 1.36  # a slot's half of the odds against two letters agreeing, as a logarithm
EASY = 2.5  # the logarithm of the words that a run should have left, once its crossings agree
USUAL_LONGEST = 7  # other entries may be so long even where the theme's are shorter
THEMELESS_SHARE = 72 / 78  # of the most words, in a grid of up to
LARGEST_THEMELESS = 17


class Patterns:
    """Patterns around a sketch. As `leniency` grows from 0, they may look worse."""

    def __init__(
        self,
        sketch: Sketch,
        index: WordIndex,
        min_score: int | None,
        leniency: int,
        chance: random.Random,
    ) -> None:
        size, _, lattice, placed = sketch
        self.cells, codes = np.full((size, size), OPEN), np.full((size, size), ANY, np.uint8)
        if lattice:
            self.cells[lattice[0] :: 2, lattice[1] :: 2] = BLOCK
        for entry, row, first in placed:
            end = first + len(entry)
            self.cells[row, max(first - 1, 0) : end + 1] = BLOCK
            self.cells[row, first:end] = list(entry)
            codes[row, first:end] = [index.alphabet.find(letter) for letter in entry]
        costs = _run_costs(sketch, np.concatenate([codes, codes.T]), index, min_score)
        if size <= LARGEST_MINI:
            whims = np.frombuffer(chance.randbytes(costs.size), np.uint8).reshape(costs.shape)
            costs += whims.astype(np.int32) * WHIM // 256
        allowed, lettered = _row_masks(self.cells != BLOCK), _row_masks(codes != ANY)
        self.canvas = Canvas(_taste(sketch, leniency), allowed, lettered, costs)
        self.chance = chance

    def __iter__(self) -> Iterator[Grid]:
        """Patterns that keep every rule, for as long as each turns up near the last."""
        white, size, (steps, heat) = self.canvas.allowed.copy(), len(self.cells), FIRST_COOLING
        while anneal(self.canvas, white, steps * size * size, heat, self.chance.getrandbits(53)):
            is_white = white[:, None] >> np.arange(1, size + 1) & 1
            yield Grid(np.where(is_white, self.cells, BLOCK).ravel().tolist(), size)
            steps, heat = LATER_COOLING

    def blame(self, grid: Grid, failures: I64) -> None:
        """Make dearer the runs in which a search for a fill kept failing."""
        fines = BLAME * failures // max(failures.max(), 1)
        for (row, column, direction, length, *_), fine in zip(grid.slots, fines.tolist()):
            line, first = (row, column) if direction == ACROSS else (grid.width + column, row)
            self.canvas.run_costs[line, first, length] += fine


def _taste(sketch: Sketch, leniency: int) -> Taste:
    """At 15×15, the first tries allow 38 blocks and two blemishes, and 72 words if themeless."""
    size, style = sketch.size, BRITISH if sketch.lattice else AMERICAN
    words, blocks = styles.most_words(size, style), styles.most_blocks(size, style)
    slack = leniency // 4
    if style == AMERICAN and not sketch.placed and 11 < size <= LARGEST_THEMELESS:
        words = min(round(words * THEMELESS_SHARE) + slack, words)
    return Taste(
        size=size,
        mirrored=sketch.mirrored,
        lattice=style == BRITISH,
        most_words=words,
        most_blocks=min(blocks - 4 + slack, blocks) if size > 11 else blocks,
        most_blemishes=(2 + slack) * max(size * size, 225) // 225,
        cheater=int(size > LARGEST_MINI),
        clump=8 if style == BRITISH else 2,
    )


def _row_masks(flags: np.ndarray) -> I64:
    return np.asarray(flags @ (2 << np.arange(len(flags), dtype=np.int64)))


def _run_costs(sketch: Sketch, lines: U8, index: WordIndex, min_score: int | None) -> I32:
    """A run costs more the fewer of its words can be expected to suit the crossing ones."""
    size, _, lattice, placed = sketch
    lengths = np.arange(size + 1)
    groups = [index.groups[length if length >= SHORTEST else ""] for length in range(size + 1)]
    limits = np.array([at_least(group.scores, min_score) for group in groups], np.int64)
    counts = np.zeros((2 * size, size, size + 1), np.int32)
    count_fitting(lines, index.lexicon, index.sections[[g.number for g in groups]], limits, counts)
    before = np.pad((lines == ANY).cumsum(axis=1), ((0, 0), (1, 0)))
    blanks = before[:, np.minimum(lengths[:-1, None] + lengths, size)] - before[:, :-1, None]
    words, flawed = np.maximum(counts, 1), counts == 0
    left = np.log(words) - CROSSING * (blanks / 2 if lattice else blanks)
    costs = HARDSHIP * np.maximum(EASY - left, 0) + SCARCITY / np.sqrt(words)
    if size > LARGEST_MINI:
        kind = BRITISH if lattice else "themed" if placed else "themeless"
        costs[..., SHORTEST] += THREE_LETTERS[kind]
        shortest = min((len(entry) for entry, _, _ in placed), default=size + 1)
        costs[size:] += RIVAL_LETTER * np.maximum(lengths - max(shortest, USUAL_LONGEST) - 1, 0)
        flawed[:size, :, max(shortest, USUAL_LONGEST + 1) :] = True
    costs += FLAW * flawed
    costs[..., 1] = 0  # a lattice has such runs between its slots
    for entry, row, first in placed:
        costs[row, first, len(entry)] = 0
    return np.asarray(costs, np.int32)
