"""Make puzzles: grow a grid, hide its numbers, and start again if it is not what was asked."""

from typing import Annotated

from fastpuzzle._native.bits import popcount
from fastpuzzle._native.kernel import I64, U8, inlined, kernel
from fastpuzzle._native.memory import view
from fastpuzzle._native.random import start_stream
from fastpuzzle._native.records import Record, Records
from fastpuzzle.crossmath.engine.board import BOARD_PARTS, board_of, find_equations, part
from fastpuzzle.crossmath.engine.candidates import SEARCH_PARTS, State, search_in
from fastpuzzle.crossmath.engine.hiding import Key, Placed, hide
from fastpuzzle.crossmath.engine.layout import Plot, Tally, crop, grow
from fastpuzzle.crossmath.engine.numbers import ANY_LEVEL, Recipe, square_root
from fastpuzzle.crossmath.engine.packing import (
    MOST_BYTES_A_CELL,
    Heading,
    heading_of,
    pack_solution,
    seal,
)
from fastpuzzle.crossmath.engine.search import HARD

OWN_PARTS = 7  # for the plot and the key
PARTS = OWN_PARTS + BOARD_PARTS + SEARCH_PARTS
STEPS_A_CALL = 1 << 20
STEPS_AN_EQUATION = 64  # what growing one costs, beside the steps of a search

# Each time that a puzzle has lost this many steps, less is asked of its looks.
PATIENCE, PATIENCE_WITH_REPEATS = 1 << 19, 1 << 16
LOOSEST = 6
NO_REPEAT_WITHIN = 32  # equations
FEWEST_HIDDEN = 57  # percent, at the harder levels


class Cursor(Record):
    index: int  # of the current puzzle, in the seed's sequence
    random: Annotated[I64, 1]
    lost_growing: int  # its steps on grids that got stuck or were ugly
    lost_hiding: int  # its steps on those that missed the level
    steps: int  # in this call


class Made(Record):
    level: int
    hidden: int
    numbers: int
    size: int  # in bytes


@kernel
def make_puzzles(
    recipe: Recipe,
    seed: int,
    end: int,
    memory: I64,
    cursor: Cursor,
    made: Records[Made],
    puzzles: U8,
    keys: U8,
) -> int:
    """Pack puzzles and their solutions, from the cursor up to index `end`. Gives how many."""
    room, done, written, cursor.steps = len(memory) // PARTS, 0, 0, 0
    key = Key(part(memory, room, 0), view(part(memory, room, 1), Placed))
    while cursor.index < end and cursor.steps < STEPS_A_CALL:
        if done == len(made) or written + MOST_BYTES_A_CELL * room > len(puzzles):
            break
        if not cursor.lost_growing and not cursor.lost_hiding:
            start_stream(cursor.random, seed, cursor.index)
        if attempt(recipe, memory, key, cursor, made[done], puzzles[written:]):
            made[done].size = seal(heading_of(puzzles[written:]))
            pack_solution(puzzles[written:], key.values, keys[written:])
            done, written = done + 1, written + made[done].size
            cursor.index, cursor.lost_growing, cursor.lost_hiding = cursor.index + 1, 0, 0
    return done


@inlined
def attempt(recipe: Recipe, memory: I64, key: Key, cursor: Cursor, made: Made, packed: U8) -> bool:
    """Whether it packed a puzzle that is what was asked for."""
    room, slack = len(memory) // PARTS, min(cursor.lost_growing // PATIENCE, LOOSEST)
    plot = Plot(
        Tally(),
        part(memory, room, 2),
        part(memory, room, 3),
        part(memory, room, 4),
        part(memory, room, 5),
        part(memory, room, 6),
    )
    columns, rows = plot_shape(recipe, slack)
    recent = NO_REPEAT_WITHIN >> min(cursor.lost_growing // PATIENCE_WITH_REPEATS, LOOSEST)
    grown = grow(plot, recipe, cursor.random, columns, rows, recent)
    steps = STEPS_AN_EQUATION * (plot.tally.placed + 1)
    cursor.steps += steps
    if not grown or not (slack == LOOSEST or is_shapely(plot, recipe)):
        cursor.lost_growing += steps
        return False
    view(packed, Heading)[0] = Heading(equations=recipe.equations, low=recipe.low, high=recipe.high)
    crop(plot, packed)
    board = board_of(packed, memory[OWN_PARTS * room :], room)
    search = search_in(State(), memory[(OWN_PARTS + BOARD_PARTS) * room :], room)
    find_equations(board)
    made.level, made.hidden, searched = hide(board, search, plot, key, recipe, cursor.random)
    made.numbers = board.heading.numbers
    fussy = recipe.level >= HARD and recipe.banked and cursor.lost_hiding < PATIENCE
    sparse = fussy and 100 * made.hidden < min(FEWEST_HIDDEN, recipe.aim - 5) * made.numbers
    cursor.steps += searched
    cursor.lost_hiding += steps + searched
    return made.hidden > 0 and recipe.level in (made.level, ANY_LEVEL) and not sparse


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
    every_sign = popcount(tally.signs) >= min(popcount(recipe.signs), recipe.equations)
    all_ways = tally.orientations == 15 or recipe.equations < 4 or not roomy
    return every_sign and all_ways and (tally.loops > 0 or recipe.equations < 6 or not roomy)
