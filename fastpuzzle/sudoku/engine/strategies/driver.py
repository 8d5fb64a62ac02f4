"""Run a pipeline of strategies over grids."""

import functools
from collections.abc import Callable
from importlib import import_module
from typing import Any, NamedTuple

import numpy as np

from fastpuzzle._native.kernel import I64, U8, U32
from fastpuzzle._native.records import Records
from fastpuzzle._run.resuming import resume
from fastpuzzle.errors import LARGEST
from fastpuzzle.sudoku.engine.strategies import pipeline as kernels
from fastpuzzle.sudoku.engine.strategies.board import MOST_PATCHES, Board, Patch
from fastpuzzle.sudoku.engine.strategies.boards import borrowed
from fastpuzzle.sudoku.engine.strategies.guessing import Guess, Stack
from fastpuzzle.sudoku.engine.strategies.logbook import (
    Entry,
    Lengths,
    Logbook,
    Mention,
    Written,
    is_full,
)
from fastpuzzle.sudoku.engine.strategies.pipeline import NOBODY, Job, Progress, Result, Settings
from fastpuzzle.sudoku.engine.strategies.steps import Stage
from fastpuzzle.sudoku.engine.strategies.users import advice, as_c_function
from fastpuzzle.sudoku.shape import Shape
from fastpuzzle.sudoku.sizes import BOXES

BUDGET = 20_000  # rough microseconds for one call of the kernel
LATE_MODULES = ("exclusion", "forcing.search")  # not even imported until a puzzle needs them
IN_THE_PIPELINE = {
    "singles.apply_values": kernels.APPLY_VALUES,
    "singles.full_house": kernels.FULL_HOUSE,
    "singles.hidden_single": kernels.HIDDEN_SINGLE,
    "singles.naked_single": kernels.NAKED_SINGLE,
    "intersections.intersection": kernels.INTERSECTION,
    "": kernels.USERS_OWN,
}
NO_LOG = Logbook(Entry.array(0), Patch.array(0), Mention.array(0), Lengths())
NO_STACK = Stack(0, 0, np.empty(0, np.uint32), Guess.array(0), np.empty(0, np.uint32))
NO_SOLUTIONS, NO_CREDITS = np.empty(0, np.uint8), np.empty(0, np.int64)


class Strategy(NamedTuple):
    name: str
    family: str
    tenths: int  # the rating of its easiest form
    finder: str  # `module.function` in this package, or nothing for a user's own
    degree: int = 0
    forms: tuple[int, ...] = ()
    needless_from: int = LARGEST  # a rating this high can do without it in the usual order
    function: Callable[..., Any] | None = None  # a user's own

    @property
    def needs_one_solution(self) -> bool:
        """Nested chains would hold with several, but take minutes to find that they are stuck."""
        return self.family in ("uniqueness", "nested")


Pipeline = tuple[Strategy, ...]


class Ends(NamedTuple):
    """How each grid ended. Its outcome is UNFINISHED if it ran out of time."""

    masks: U32
    results: Records[Result]
    log: Written

    @property
    def solved(self) -> np.ndarray:
        return self.results["outcome"] == kernels.SOLVED

    @property
    def tenths(self) -> I64:
        """The rating of the hardest step."""
        return self.results["tenths"]

    @property
    def stages(self) -> I64:
        """The place in the pipeline of the hardest step's strategy."""
        return self.results["stage"]


class Engine(NamedTuple):
    """A pipeline, and how to apply it."""

    shape: Shape
    pipeline: Pipeline
    rates: bool = False  # a strategy looks for its easiest step
    ceiling: int = LARGEST  # a grid is given up once its rating in tenths is above this
    guess: int | None = None  # a way to backtrack where the pipeline stalls
    extent: int | None = None  # take and write down one step at a time, as far as this
    tells_values: bool = False  # applying the values that a grid starts with counts as a step

    def run(
        self, masks: U32, counts: Any, timeout: float | None = None, solutions: U8 = NO_SOLUTIONS
    ) -> Ends:
        """`counts` are of solutions, with 2 for several or not known. `timeout` is for each."""
        with borrowed(self.shape) as board:
            run = Run(self, board, masks, counts, solutions)
            resume(run.advance, timeout, lambda grid: run.turn_to(grid + 1))
        entries, patches, mentions, used = run.job.log
        log = Written(entries[: used.entries], patches[: used.patches], mentions[: used.mentions])
        return Ends(run.job.masks, run.job.results, log)


class Run:
    """An engine at work on some grids. It stops short of the grid `end`."""

    def __init__(
        self, engine: Engine, board: Board, masks: U32, counts: Any, solutions: U8 = NO_SOLUTIONS
    ) -> None:
        self.engine, self.board, self.end = engine, board, len(masks)
        board.notes.one_at_a_time = engine.extent is not None
        settings, stages = _prepared(engine)
        self.job = Job(
            settings,
            stages,
            NO_STACK if engine.guess is None else _stack(board, engine.guess),
            Progress(),
            np.array(masks, np.uint32, order="C"),
            np.ascontiguousarray(counts, np.int64),
            solutions,
            np.zeros(len(masks), Result.dtype),
            NO_CREDITS if engine.guess is None else np.zeros((len(masks), len(stages)), np.int64),
            NO_LOG if engine.extent is None else _logbook(board, masks.size),
        )

    def advance(self) -> tuple[int, ...]:
        """Work for a while. Returns the grid that is under way, if any."""
        job = self.job
        kernels.work(self.board, job, self.end, BUDGET)
        if (grid := job.progress.grid) >= self.end:
            return ()
        if (asked := job.progress.asked) != NOBODY:
            strategy, masks = self.engine.pipeline[asked], job.masks[grid]
            if strategy.function:
                masks &= advice(strategy.name, strategy.function, masks, self.engine.shape)
                job.progress.advised = True
            else:
                self.load(asked)
        if job.log is not NO_LOG and is_full(self.board, job.log):
            entries, patches, mentions = (np.resize(full, 2 * len(full)) for full in job.log[:3])
            self.job = job._replace(log=Logbook(entries, patches, mentions, job.log.used))
        return (grid,)

    def turn_to(self, grid: int) -> None:
        self.job.progress.grid, self.job.progress.loaded = grid, False

    def load(self, stage: int) -> None:
        """Make a stage's finder ready, compiling it if need be."""
        from fastpuzzle._native.loader import address_of

        finder = self.engine.pipeline[stage].finder
        if finder not in IN_THE_PIPELINE:
            function = getattr(_module_of(finder), finder.rpartition(".")[2])
            self.job.stages["address"][stage] = address_of(function)


def _module_of(finder: str) -> Any:
    return import_module(f"{__package__}.{finder.rpartition('.')[0]}")


@functools.lru_cache(64)
def _prepared(engine: Engine) -> tuple[Settings, Records[Stage]]:
    """All runs of an engine share these, and so the addresses that any of them has loaded."""
    shape, pipeline, rates, ceiling, _, extent, tells_values = engine
    only_rates, stages = rates and extent is None, Stage.array(len(pipeline))
    stages["kind"] = [IN_THE_PIPELINE.get(s.finder, kernels.BY_ADDRESS) for s in pipeline]
    stages["tenths"] = [strategy.tenths for strategy in pipeline]
    stages["degree"] = [strategy.degree for strategy in pipeline]
    stages["forms"] = [sum(1 << form for form in strategy.forms) for strategy in pipeline]
    stages["needless_from"] = [s.needless_from if only_rates else LARGEST for s in pipeline]
    stages["needs_one_solution"] = [strategy.needs_one_solution for strategy in pipeline]
    for number, strategy in enumerate(pipeline):
        if strategy.function and (compiled := as_c_function(strategy.function, shape)):
            stages["address"][number] = compiled.address
        elif strategy.finder and not strategy.finder.startswith(LATE_MODULES):
            _module_of(strategy.finder)  # those that are imported can compile side by side
    most_solutions, step_cost = 1 if only_rates else 2, max(1, shape.size**5 // 8000)
    extent = extent or kernels.TO_THE_END
    return Settings(rates, ceiling, most_solutions, extent, step_cost, tells_values), stages


def _stack(board: Board, way: int) -> Stack:
    """A path guesses at most once for each cell, and for each digit in each row and column."""
    state: Any = board.marks.base
    depth = 3 * board.size**2
    saved = np.empty(depth * len(state), np.uint32)
    return Stack(way, BOXES[board.size][0], state, Guess.array(depth), saved)


def _logbook(board: Board, cells: int) -> Logbook:
    entries: Any = np.empty(cells + 1, Entry.dtype)
    patches: Any = np.empty(2 * (cells + MOST_PATCHES), Patch.dtype)
    mentions: Any = np.empty(len(patches) + board.size**3, Mention.dtype)
    return Logbook(entries, patches, mentions, Lengths())
