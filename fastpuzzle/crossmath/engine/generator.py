"""Make puzzles: grow a grid, hide its numbers, and start again if it is not what was asked."""

from fastpuzzle._native.bits import popcount
from fastpuzzle._native.kernel import I64, U8, inlined, kernel
from fastpuzzle._native.random import start_stream
from fastpuzzle.crossmath.engine.board import (
    BOARD_PARTS,
    HIGH,
    LEFT_TO_RIGHT,
    LOW,
    NUMBERS,
    Board,
    board_in,
    find_equations,
    part,
)
from fastpuzzle.crossmath.engine.candidates import SEARCH_PARTS, Search, search_in
from fastpuzzle.crossmath.engine.facts import ANY_LEVEL, Recipe, square_root
from fastpuzzle.crossmath.engine.hiding import Answer, hide
from fastpuzzle.crossmath.engine.layout import (
    LOOPS,
    ORIENTATIONS,
    PLACED,
    SIGNS,
    Plot,
    crop,
    grow,
)
from fastpuzzle.crossmath.engine.search import HARD
from fastpuzzle.crossmath.engine.writing import CELL_BYTES, write_board

PARTS = BOARD_PARTS + SEARCH_PARTS + len(Plot._fields) + len(Answer._fields)
STEPS_A_CALL = 1 << 20
STEPS_AN_EQUATION = 64  # what growing one costs, beside the steps of a search

# The places in the cursor: the index of the current puzzle, its random state, and the steps that
# it has lost to grids that got stuck or were ugly, and to those that missed the level.
INDEX, RANDOM, LOST_GROWING, LOST_HIDING = range(4)

# Each time that a puzzle has lost this many steps, less is asked of its looks.
PATIENCE, PATIENCE_WITH_REPEATS = 1 << 19, 1 << 16
LOOSEST = 6
NO_REPEAT_WITHIN = 32  # equations

# The places in a puzzle's report.
LEVEL, HIDDEN_COUNT, NUMBER_COUNT, PUZZLE_END, SOLUTION_END = range(5)
REPORT_SIZE = 5
FEWEST_HIDDEN = 57  # percent, at the harder levels


@kernel
def make_puzzles(
    recipe: Recipe, seed: int, end: int, memory: I64, cursor: I64, reports: I64, out: U8
) -> int:
    """Make puzzles from the cursor up to index `end`, and give the number of reports."""
    room = len(memory) // PARTS
    board, search = board_in(memory, room), search_in(memory[BOARD_PARTS * room :], room)
    plot, answer = plot_in(memory[(BOARD_PARTS + SEARCH_PARTS) * room :], room)
    board.facts[LOW], board.facts[HIGH], board.facts[LEFT_TO_RIGHT] = recipe.low, recipe.high, 0
    done = written = steps = 0
    while cursor[INDEX] < end and steps < STEPS_A_CALL and written + CELL_BYTES * room < len(out):
        if not cursor[LOST_GROWING] and not cursor[LOST_HIDING]:
            start_stream(cursor[RANDOM:], seed, cursor[INDEX])
        report = part(reports, REPORT_SIZE, done)
        made, spent = attempt(board, search, plot, answer, recipe, cursor, report)
        steps += spent
        if made:
            middle = write_board(board, board.givens, True, search.queue, out, written)
            written = write_board(board, answer.values, False, search.queue, out, middle)
            report[PUZZLE_END], report[SOLUTION_END], done = middle, written, done + 1
            cursor[INDEX], cursor[LOST_GROWING], cursor[LOST_HIDING] = cursor[INDEX] + 1, 0, 0
            if done == len(reports) // REPORT_SIZE:
                break
    return done


@inlined
def plot_in(memory: I64, room: int) -> tuple[Plot, Answer]:
    plot = Plot(
        part(memory, room, 0),
        part(memory, room, 1),
        part(memory, room, 2),
        part(memory, room, 3),
        part(memory, room, 4),
        part(memory, room, 5),
    )
    return plot, Answer(part(memory, room, 6), part(memory, room, 7))


@inlined
def attempt(
    board: Board,
    search: Search,
    plot: Plot,
    answer: Answer,
    recipe: Recipe,
    cursor: I64,
    report: I64,
) -> tuple[bool, int]:
    """Gives whether the board now holds a puzzle, and the steps that it took."""
    random, slack = cursor[RANDOM:], min(cursor[LOST_GROWING] // PATIENCE, LOOSEST)
    columns, rows = plot_shape(recipe, slack)
    memory = NO_REPEAT_WITHIN >> min(cursor[LOST_GROWING] // PATIENCE_WITH_REPEATS, LOOSEST)
    grown = grow(plot, recipe, random, columns, rows, memory)
    steps = STEPS_AN_EQUATION * (plot.tally[PLACED] + 1)
    if not grown or not (slack == LOOSEST or is_shapely(plot, recipe)):
        cursor[LOST_GROWING] += steps
        return False, steps
    crop(plot, board)
    find_equations(board)
    level, hidden, searched = hide(board, search, plot, answer, recipe, random)
    report[LEVEL], report[HIDDEN_COUNT], report[NUMBER_COUNT] = level, hidden, board.facts[NUMBERS]
    fussy = recipe.level >= HARD and recipe.banked and cursor[LOST_HIDING] < PATIENCE
    sparse = fussy and 100 * hidden < min(FEWEST_HIDDEN, recipe.aim - 5) * board.facts[NUMBERS]
    cursor[LOST_HIDING] += steps + searched
    return hidden > 0 and recipe.level in (level, ANY_LEVEL) and not sparse, steps + searched


@inlined
def plot_shape(recipe: Recipe, slack: int) -> tuple[int, int]:
    """Columns and rows of numbers: near a square, within the limits, and roomier with slack."""
    tenths = recipe.equations * (22 if recipe.operands == 2 else 29) + 90
    area = tenths * (4 + slack) // 40
    if recipe.equations <= 22 and recipe.operands == 2 and not slack:
        area = min(area, 7 * 7)  # 13×13 cells fit a phone
    side = square_root(area - 1) + 1
    columns = min(recipe.columns, max(side, (area + recipe.rows - 1) // recipe.rows))
    return columns, min(recipe.rows, max(side, (area + columns - 1) // columns))


@inlined
def is_shapely(plot: Plot, recipe: Recipe) -> bool:
    """Whether it has every sign, all four orientations and a loop, as far as its size allows."""
    tally, roomy = plot.tally, min(recipe.columns, recipe.rows) >= 3
    every_sign = popcount(tally[SIGNS]) >= min(popcount(recipe.signs), recipe.equations)
    all_ways = tally[ORIENTATIONS] == 15 or recipe.equations < 4 or not roomy
    return every_sign and all_ways and (tally[LOOPS] > 0 or recipe.equations < 6 or not roomy)
