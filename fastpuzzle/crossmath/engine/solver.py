"""Read, solve and write a text of puzzles, a budget of steps at a time."""

from fastpuzzle._native.kernel import I64, U8, Bytes, inlined, kernel
from fastpuzzle.crossmath.engine.board import (
    BOARD_PARTS,
    WIDTH,
    Board,
    board_in,
    find_equations,
    part,
)
from fastpuzzle.crossmath.engine.candidates import (
    CLASH,
    SEARCH_PARTS,
    SOLUTIONS,
    STEPS,
    Search,
    search_in,
)
from fastpuzzle.crossmath.engine.reading import next_puzzle, puzzle_end, read_cells
from fastpuzzle.crossmath.engine.search import EXPERT, advance, level_so_far, start
from fastpuzzle.crossmath.engine.verdicts import (
    FALSE_EQUATION,
    FINISHED,
    NEEDS_ROOM,
    OUT_OF_TIME,
    SOUND,
    TOO_MANY_CELLS,
    UNFINISHED,
    WRONG_BANK,
)
from fastpuzzle.crossmath.engine.writing import CELL_BYTES, write_board

PARTS = BOARD_PARTS + SEARCH_PARTS
MOST_CELLS = 500_000
MOST_ROOM = 2 * MOST_CELLS + 1  # which also holds the range 0..1,000,000

READ, SOLVE, COUNT, RATE = range(4)

# The places in the cursor: the byte and line that the current puzzle begins at and ends at, and
# how it stands. Between calls that is SOUND (not begun), UNFINISHED or NEEDS_ROOM, and the caller
# may set OUT_OF_TIME, or FINISHED once another search has left its result.
AT, LINE, END, END_LINE, STANDING = range(5)

# The places in a puzzle's report. PLACE is a byte for a flaw in a line, a cell for one in the grid,
# and the origin of a false equation. FOUND is the count of solutions, or else the grid's width.
VERDICT, FOUND, LEVEL, ON_LINE, PLACE, TEXT_END = range(6)
REPORT_SIZE = 6


@kernel
def work_through(
    text: Bytes, task: int, limit: int, steps: int, memory: I64, cursor: I64, reports: I64, out: U8
) -> int:
    """Do the puzzles from the cursor on, and give the number of reports.

    A search pauses after every `steps` of its own, whatever came before it in the text.
    """
    room = len(memory) // PARTS
    board, search = board_in(memory, room), search_in(memory[BOARD_PARTS * room :], room)
    done, written, left = 0, 0, steps
    most = len(reports) // REPORT_SIZE
    while done < most and left > 0 and written + CELL_BYTES * room < len(out):
        cursor[AT], cursor[LINE] = next_puzzle(text, cursor[AT], cursor[LINE])
        if cursor[AT] == len(text):
            break
        report = part(reports, REPORT_SIZE, done)
        verdict = cursor[STANDING]
        if verdict in (SOUND, NEEDS_ROOM):
            verdict = read(board, text, cursor, report)
            if verdict == SOUND and task != READ:
                verdict = start(board, search, task == RATE)
        else:
            report[ON_LINE], verdict = cursor[LINE], SOUND if verdict == FINISHED else verdict
        if verdict == UNFINISHED:
            before = search.state[STEPS] if cursor[STANDING] == UNFINISHED else 0
            verdict = advance(board, search, limit, EXPERT, before + steps)
            left -= search.state[STEPS] - before
        grows = verdict in (NEEDS_ROOM, TOO_MANY_CELLS) and room < MOST_ROOM
        if grows or verdict == UNFINISHED:
            cursor[STANDING] = NEEDS_ROOM if grows else UNFINISHED
            break
        written = write_up(board, search, task, verdict, report, out, written)
        cursor[AT], cursor[LINE], cursor[STANDING] = cursor[END], cursor[END_LINE], SOUND
        done += 1
    return done


@inlined
def read(board: Board, text: Bytes, cursor: I64, report: I64) -> int:
    verdict, at, line = read_cells(board, text, cursor[AT], cursor[LINE])
    if verdict:
        report[ON_LINE], report[PLACE] = line, at
        cursor[END], cursor[END_LINE] = puzzle_end(text, cursor[AT], cursor[LINE])
        return verdict
    cursor[END], cursor[END_LINE] = at, line
    verdict, report[PLACE] = find_equations(board)
    report[ON_LINE] = cursor[LINE]
    return verdict


@inlined
def write_up(
    board: Board, search: Search, task: int, verdict: int, report: I64, out: U8, written: int
) -> int:
    """Finish the report. Its text is the solution, or the puzzle if that was asked or is wrong."""
    searched = verdict in (SOUND, OUT_OF_TIME) and task != READ
    report[VERDICT], report[FOUND] = (
        verdict,
        search.state[SOLUTIONS] if searched else board.facts[WIDTH],
    )
    report[LEVEL] = level_so_far(board, search) if searched else 0
    if verdict == FALSE_EQUATION:
        report[PLACE] = board.origins[search.state[CLASH]]
    solved = searched and task == SOLVE and search.state[SOLUTIONS] > 0
    if solved or verdict in (FALSE_EQUATION, WRONG_BANK) or (task == READ and verdict == SOUND):
        values = search.solution if solved else board.givens
        written = write_board(board, values, not solved, search.queue, out, written)
    report[TEXT_END] = written
    return written
