"""Apply the first strategy that finds something, again and again, to one grid after another."""

from typing import NamedTuple

import numpy as np

from fastpuzzle._native.calling import call
from fastpuzzle._native.kernel import I64, U8, U32, helper, inlined, kernel
from fastpuzzle._native.memory import scratch
from fastpuzzle._native.records import Record, Records
from fastpuzzle.sudoku.engine.strategies.board import Board, Patch, export, is_broken, load, sees
from fastpuzzle.sudoku.engine.strategies.guessing import (
    FEWEST_CANDIDATES,
    Stack,
    blank_to_try,
    next_guess,
    open_guess,
)
from fastpuzzle.sudoku.engine.strategies.intersections import intersection
from fastpuzzle.sudoku.engine.strategies.logbook import Logbook, is_full, write_down
from fastpuzzle.sudoku.engine.strategies.singles import (
    apply_values,
    full_house,
    hidden_single,
    naked_single,
)
from fastpuzzle.sudoku.engine.strategies.steps import (
    NOTHING,
    PLACED,
    STRUCK,
    Stage,
    add_cell,
    carry_out,
    offer,
    take_step,
)

# The kinds of stage. Those from BY_ADDRESS on are called through their address.
APPLY_VALUES, FULL_HOUSE, HIDDEN_SINGLE, NAKED_SINGLE, INTERSECTION = range(5)
BY_ADDRESS, USERS_OWN = 5, 6

UNFINISHED, SOLVED, STUCK, UNSOLVABLE, PASSED_OVER = range(5)  # the outcomes
TO_THE_END, ONE_STEP, ONE_DIGIT = range(3)  # how far to go
STEPPED, STALLED, PAUSED = range(3)
NOBODY = -1
MOST_CELLS = 625


class Result(Record):
    outcome: int
    tenths: int  # the rating of the hardest step,
    stage: int  # and the stage that took it
    pearl: int  # the same rating up to the first digit that is placed
    diamond: int  # the rating of the first step
    guesses: int


class Progress(Record):
    grid: int
    loaded: bool
    depth: int  # of the guesses
    asked: int  # the stage that Python must load or run, or NOBODY
    advised: bool  # Python has run a user's strategy on the grid's masks


class Settings(Record):
    rates: bool  # look for the easiest step of a strategy, not only the first
    ceiling: int  # give a grid up once its rating is above this
    most_solutions: int  # a grid with more, or with none, is passed over
    extent: int
    step_cost: int
    tells_values: bool


class Job(NamedTuple):
    settings: Settings
    stages: Records[Stage]
    stack: Stack
    progress: Progress
    masks: U32  # each grid's candidates, which are replaced by those at its end
    counts: I64  # of each grid's solutions, with 2 for several or not known
    solutions: U8  # if there are any, a unique grid that is stuck gets a digit from its own
    results: Records[Result]
    credits: I64  # [grid][stage]: how many candidates it removed, if this has any room
    log: Logbook


@inlined
def is_logged(job: Job) -> bool:
    return len(job.log.entries) > 0


@inlined
def credit(job: Job, stage: int, removed: int) -> None:
    if len(job.credits):
        job.credits[job.progress.grid * len(job.stages) + stage] += removed


@helper
def offer_losses(board: Board, masks: U32) -> None:
    """Offer a step that leaves only these candidates."""
    lost = 0
    for cell in range(len(masks)):
        lost |= (board.marks[cell] | board.values[cell]) & ~masks[cell]
    if lost:
        for cell in range(len(masks)):
            board.counters.broken |= board.values[cell] & ~masks[cell]
            if board.marks[cell] & ~masks[cell]:
                add_cell(board, STRUCK, cell, board.marks[cell] & ~masks[cell])
        offer(board, 0, 0)


@helper
def offer_stale_marks(board: Board) -> None:
    """Offer a step that removes the marks which the filled cells rule out."""
    masks = scratch(np.uint32, MOST_CELLS)[: board.size * board.size]
    export(board, masks)
    for source in board.filled[: board.counters.filled]:
        for cell in range(len(masks)):
            masks[cell] &= ~(board.values[source] * sees(board, source, cell))
    offer_losses(board, masks)


@inlined
def ask_user(board: Board, job: Job, stage: Stage, masks: U32) -> bool:
    """Returns whether the advice is there. If a numba function fails, Python tries it again."""
    if not job.progress.advised:
        export(board, masks)
        if not stage.address or call(stage.address, masks):
            return False
    job.progress.advised = False
    offer_losses(board, masks)
    return True


@inlined
def look(board: Board, job: Job, stage: Stage, masks: U32) -> bool:
    """Let a stage offer a step. Returns False if it needs Python's help first."""
    if stage.kind == HIDDEN_SINGLE:
        hidden_single(board)
    elif stage.kind == NAKED_SINGLE:
        naked_single(board)
    elif stage.kind == FULL_HOUSE:
        full_house(board)
    elif stage.kind == INTERSECTION:
        intersection(board, stage)
    elif stage.kind == USERS_OWN:
        return ask_user(board, job, stage, masks)
    elif stage.address:
        call(stage.address, board, stage)
    else:
        return False
    return True


@inlined
def take(board: Board, job: Job, number: int, result: Result) -> None:
    """Take the best step, which this stage has found."""
    stage, filled = job.stages[number], board.counters.filled
    tenths = stage.tenths + board.notes.best.extra
    if is_logged(job):
        write_down(board, job.log, job.progress.grid, number, tenths)
    credit(job, number, take_step(board))
    if tenths > result.tenths or (tenths == result.tenths and number > result.stage):
        result.tenths, result.stage = tenths, number
    result.diamond = result.diamond or tenths
    if not result.pearl and board.counters.filled > filled:
        result.pearl = result.tenths
    extent = job.settings.extent
    if extent == ONE_STEP or (extent == ONE_DIGIT and result.pearl):
        result.outcome = STUCK
    if tenths > job.settings.ceiling:
        result.outcome = STUCK


@inlined
def advance(board: Board, job: Job, masks: U32, result: Result) -> int:
    """Take a step with the first stage that has one."""
    counters, notes = board.counters, board.notes
    now = counters.clock
    counters.clock += 1
    for number in range(len(job.stages)):
        stage = job.stages[number]
        if counters.idle_at[number] == now or result.tenths >= stage.needless_from:
            continue
        notes.best.extra = NOTHING
        if stage.kind == APPLY_VALUES:
            if counters.applied < counters.filled:
                if now == 1 and job.settings.tells_values:
                    offer_stale_marks(board)
                    if notes.best.extra != NOTHING:
                        take(board, job, number, result)
                credit(job, number, apply_values(board))
                return STEPPED
        elif job.counts[job.progress.grid] == 1 or not stage.needs_one_solution:
            counters.since = counters.idle_at[number]
            notes.enough = max(result.tenths - stage.tenths, 0) if job.settings.rates else NOTHING
            notes.enough = min(notes.enough, NOTHING - 1)
            ready = look(board, job, stage, masks)
            if notes.paused_at or not ready:
                job.progress.asked, counters.clock = NOBODY if ready else number, now
                return PAUSED
            if notes.best.extra != NOTHING:
                take(board, job, number, result)
                return STEPPED
        counters.idle_at[number] = now
    return STALLED


@helper
def reveal(board: Board, job: Job, result: Result) -> None:
    """Fill the cell with the fewest candidates from the solution."""
    cell, grid = blank_to_try(board, FEWEST_CANDIDATES), job.progress.grid
    board.notes.best.extra = NOTHING
    add_cell(board, PLACED, cell, 1 << job.solutions[grid * board.size**2 + cell] - 1)
    offer(board, 0, 0)
    write_down(board, job.log, grid, len(job.stages), 0)
    take_step(board)
    result.outcome = UNFINISHED if job.settings.extent == TO_THE_END else STUCK


@inlined
def settle(board: Board, job: Job, stalled: bool, result: Result) -> None:
    """After a step or a stall: end the grid, or guess, or go back on a guess, or just go on."""
    counters, progress, cells = board.counters, job.progress, board.size * board.size
    guessing = len(job.stack.guesses) > 0
    if not (counters.broken or ((guessing or stalled) and is_broken(board))):
        if counters.applied == cells or (stalled and counters.filled == cells):
            result.outcome = result.outcome or SOLVED
        elif stalled and len(job.solutions) and job.counts[progress.grid] == 1:
            reveal(board, job, result)
        elif stalled and not guessing:
            result.outcome = STUCK
        if result.outcome or not (stalled and guessing):
            return
        open_guess(board, job.stack, progress.depth)
        progress.depth += 1
    progress.depth = next_guess(board, job.stack, progress.depth)
    if progress.depth:
        result.guesses += 1
    else:
        result.outcome = UNSOLVABLE


@kernel
def work(board: Board, job: Job, grids: int, budget: int) -> None:
    """Go on through the first so many grids, until the budget is spent or Python is needed."""
    progress, notes, cells = job.progress, board.notes, board.size * board.size
    notes.budget, progress.asked = budget, NOBODY
    while progress.grid < grids and notes.budget > 0:
        if is_logged(job) and is_full(board, job.log):
            return
        masks, result = job.masks[progress.grid * cells :][:cells], job.results[progress.grid]
        if not 0 < job.counts[progress.grid] <= job.settings.most_solutions:
            result.outcome, progress.grid = PASSED_OVER, progress.grid + 1
            continue
        if not progress.loaded:
            load(board, masks)
            progress.loaded, progress.depth, progress.advised = True, 0, False
        happened = advance(board, job, masks, result)
        if happened == PAUSED:
            return
        settle(board, job, happened == STALLED, result)
        notes.budget -= job.settings.step_cost
        if result.outcome:
            export(board, masks)
            progress.grid, progress.loaded = progress.grid + 1, False


@kernel
def replay(board: Board, masks: U32, patches: Records[Patch], applies_values: bool) -> None:
    """Set the board to a grid as it was after the steps with these patches."""
    load(board, masks)
    for patch in patches:
        carry_out(board, patch)
    if applies_values:
        apply_values(board)
