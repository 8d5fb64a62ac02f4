"""What a pattern costs: its runs, its blocks, its blemishes, and each rule that it breaks."""

from fastpuzzle._native.bits import bits, lowest_bit, popcount
from fastpuzzle._native.kernel import I64, helper, inlined
from fastpuzzle.crossword.engine.blocks.canvas import (
    FLAW,
    MARGIN,
    Canvas,
    Pattern,
    Taste,
    in_long_runs,
)

BLOCK_COST, BLEMISH_COST = 10, 25
LOST_LETTER = 8 * FLAW  # a block on a theme entry


@helper
def line_cost(canvas: Canvas, line: int, white: int) -> int:
    size, cost = canvas.taste.size, 0
    for first in bits(white & ~(white << 1)):
        length = lowest_bit(~white >> first)
        cost += canvas.run_costs[(line * size + first - 1) * (size + 1) + length]
    return cost


@inlined
def update_lines(canvas: Canvas, pattern: Pattern, rows_before: I64) -> None:
    """Bring up to date the columns and line costs of a pattern whose rows have changed."""
    size, columns, changed_columns = canvas.taste.size, pattern.columns, 0
    for row in range(size):
        white = pattern.rows[MARGIN + row]
        changed = (white ^ rows_before[MARGIN + row]) >> 1
        if changed:
            changed_columns |= changed
            pattern.line_costs[row] = line_cost(canvas, row, white)
            for column in bits(changed):
                columns[column] ^= 2 << row
    for column in bits(changed_columns):
        pattern.line_costs[size + column] = line_cost(canvas, size + column, columns[column])


@inlined
def words_in(white: int) -> int:
    return popcount(white & white >> 1 & ~(white << 1))


@inlined
def fours_in(black: int) -> int:
    pairs = black & black >> 1
    return popcount(pairs & pairs >> 2)


@inlined
def cost_of(canvas: Canvas, pattern: Pattern) -> int:
    taste, size, rows = canvas.taste, canvas.taste.size, pattern.rows
    inside = (1 << size) - 1 << 1
    cost = words = blocks = cheaters = clumps = walls = black_lines = 0
    for at in range(size):
        row, above, below = rows[MARGIN + at], rows[MARGIN + at - 1], rows[MARGIN + at + 1]
        column, black = pattern.columns[at], ~row & inside
        cost += pattern.line_costs[at] + pattern.line_costs[size + at]
        cost += LOST_LETTER * popcount(canvas.lettered[at] & black)
        words += words_in(row) + words_in(column)
        blocks += popcount(black)
        cheaters += popcount(black & ~(row << 1 & row >> 1) & ~(above & below))
        clumps += popcount(black & black >> 1 & ~(below | below >> 1)) * (at < size - 1)
        walls += fours_in(black) + fours_in(~column & inside)
        black_lines += (row == 0) + (column == 0)
    blemishes = taste.cheater * cheaters + taste.clump * clumps + walls
    excess = max(words - taste.most_words, 0) + max(blocks - taste.most_blocks, 0)
    excess += 2 * black_lines
    excess += touching_unchecked(taste, rows) if taste.lattice else 0
    flaws = (excess + 1 >> 1) + (blemishes > taste.most_blemishes)  # symmetry doubles each excess
    return cost + BLOCK_COST * blocks + BLEMISH_COST * blemishes + FLAW * flaws


@inlined
def touching_unchecked(taste: Taste, rows: I64) -> int:
    count, above = 0, 0
    for at in range(MARGIN, MARGIN + taste.size):
        across, down = in_long_runs(rows, at)
        unchecked = rows[at] & ~(across & down)
        count += popcount(unchecked & unchecked >> 1) + popcount(unchecked & above)
        above = unchecked
    return count
