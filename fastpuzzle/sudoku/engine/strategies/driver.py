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
from fastpuzzle.sudoku.engine.strategies.board import MOST_PATCHES, Patch
from fastpuzzle.sudoku.engine.strategies.desk import Desk
from fastpuzzle.sudoku.engine.strategies.guessing import Guess, Stack
from fastpuzzle.sudoku.engine.strategies.logbook import Entry, Lengths, Logbook, Mention, is_full
from fastpuzzle.sudoku.engine.strategies.pipeline import NOBODY, Job, Result, Settings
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
NO_SOLUTIONS = np.empty(0, np.uint8)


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
    def assumes_one_solution(self) -> bool:
        return self.family == "uniqueness"

    @property
    def needs_one_solution(self) -> bool:
        """Nested chains would hold with several, but take minutes to find that they are stuck."""
        return self.family in ("uniqueness", "nested")


Pipeline = tuple[Strategy, ...]


class Ends(NamedTuple):
    """How each grid ended. Its outcome is UNFINISHED if it ran out of time."""

    masks: U32
    results: Records[Result]
    log: tuple[np.ndarray, ...]  # the entries, patches and mentions, if steps were written down

    @property
    def outcomes(self) -> I64:
        return self.results["outcome"]

    @property
    def solved(self) -> np.ndarray:
        return self.outcomes == kernels.SOLVED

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
    tells_values: bool = False

    @property
    def explains(self) -> bool:
        return self.extent is not None

    def run(
        self, masks: U32, counts: Any, timeout: float | None = None, solutions: U8 = NO_SOLUTIONS
    ) -> Ends:
        """`counts` are of solutions, with 2 for several or not known. `timeout` is for each."""
        with Desk.borrow(self.shape) as desk:
            run = Run(self, desk, masks, counts, solutions)
            resume(run.advance, timeout, run.give_up)
            return Ends(run.job.masks, run.job.results, _written(run.job.log))


class Run:
    """An engine at work on some grids, of which it takes on the first `grids`."""

    def __init__(
        self, engine: Engine, desk: Desk, masks: U32, counts: Any, solutions: U8 = NO_SOLUTIONS
    ) -> None:
        self.engine, self.desk, self.grids = engine, desk, len(masks)
        explains = desk.board.notes.one_at_a_time = engine.explains
        self._known_stages = _stages(engine.pipeline, engine.rates and not explains)
        self._c_functions: list[Any] = []
        desk.progress.grid, desk.progress.loaded = 0, False
        self.job = Job(
            _settings(engine.shape.size, engine.rates, engine.ceiling, *engine[-2:]),
            self._known_stages.copy(),
            NO_STACK if engine.guess is None else _stack(desk, engine.guess),
            desk.progress,
            np.array(masks, np.uint32, order="C"),
            np.ascontiguousarray(counts, np.int64),
            solutions,
            np.zeros(len(masks), Result.dtype),
            _logbook(desk, masks.size) if explains else NO_LOG,
        )

    def advance(self) -> tuple[int, ...]:
        """Work for a while. Returns the grid that is under way, if any."""
        job = self.job
        kernels.work(self.desk.board, job, self.grids, BUDGET)
        if (grid := job.progress.grid) >= self.grids:
            return ()
        if job.progress.asked != NOBODY:
            self._serve(job.progress.asked, job.masks[grid])
        if job.log is not NO_LOG and is_full(self.desk.board, job.log):
            self.job = job._replace(log=_doubled(job.log))
        return (grid,)

    def give_up(self, grid: int) -> None:
        self.job.progress.grid, self.job.progress.loaded = grid + 1, False

    def warm_up(self) -> None:
        """Load or compile every stage now, the user's numba functions too."""
        kernels.work(self.desk.board, self.job, 0, 0)
        for number, strategy in enumerate(self.engine.pipeline):
            if self.grids and (strategy.function or strategy.finder not in IN_THE_PIPELINE):
                self._serve(number, self.job.masks[0].copy())

    def _serve(self, number: int, masks: U32) -> None:
        """Do what a stage needs Python for: load its finder, or run a user's function."""
        strategy, addresses = self.engine.pipeline[number], self.job.stages["address"]
        if strategy.function is None:
            addresses[number], room = _load(strategy.finder)
            self.desk.make_room(room)
            self._known_stages["address"][number] = 0 if room else addresses[number]
            return
        if not addresses[number] and (c := as_c_function(strategy.function, self.engine.shape)):
            self._c_functions.append(c)
            addresses[number] = c.address
            return
        masks &= advice(strategy.name, strategy.function, masks, self.engine.shape)
        self.job.progress.advised = True


@functools.cache
def _load(finder: str) -> tuple[int, int]:
    """Its address, and how many bytes of room it needs."""
    from fastpuzzle._native.loader import address_of

    name, _, function = finder.rpartition(".")
    module = import_module(f"{__package__}.{name}")
    return address_of(getattr(module, function)), getattr(module, "ROOM", 0)


@functools.lru_cache(64)
def _stages(pipeline: Pipeline, skips: bool) -> Records[Stage]:
    """Importing the finders now lets them compile side by side, should they have to."""
    for strategy in reversed(pipeline):
        if strategy.finder and not strategy.finder.startswith(LATE_MODULES):
            import_module(f"{__package__}.{strategy.finder.rpartition('.')[0]}")
    stages = Stage.array(len(pipeline))
    stages["kind"] = [IN_THE_PIPELINE.get(s.finder, kernels.BY_ADDRESS) for s in pipeline]
    stages["tenths"] = [strategy.tenths for strategy in pipeline]
    stages["degree"] = [strategy.degree for strategy in pipeline]
    stages["forms"] = [sum(1 << form for form in strategy.forms) for strategy in pipeline]
    stages["needless_from"] = [s.needless_from if skips else LARGEST for s in pipeline]
    stages["needs_one_solution"] = [strategy.needs_one_solution for strategy in pipeline]
    return stages


@functools.lru_cache(64)
def _settings(size: int, rates: bool, ceiling: int, extent: int | None, tells: bool) -> Settings:
    step_cost = max(1, size**5 // 8000)
    most_solutions = 1 if rates and extent is None else 2
    return Settings(rates, ceiling, most_solutions, extent or kernels.TO_THE_END, step_cost, tells)


def _stack(desk: Desk, way: int) -> Stack:
    """A path guesses at most once for each cell, and for each digit in each row and column."""
    size = desk.shape.size
    depth, height = 3 * size * size, BOXES[size][0]
    saved = np.empty(depth * len(desk.state), np.uint32)
    return Stack(way, height, desk.state, Guess.array(depth), saved)


def _logbook(desk: Desk, cells: int) -> Logbook:
    desk.used.entries = desk.used.patches = desk.used.mentions = 0
    entries: Any = np.empty(cells + 1, Entry.dtype)
    patches: Any = np.empty(2 * (cells + MOST_PATCHES), Patch.dtype)
    mentions: Any = np.empty(len(patches) + desk.shape.size**3, Mention.dtype)
    return Logbook(entries, patches, mentions, desk.used)


def _written(log: Logbook) -> tuple[np.ndarray, ...]:
    if log is NO_LOG:
        return ()
    used = log.used
    return log.entries[: used.entries], log.patches[: used.patches], log.mentions[: used.mentions]


def _doubled(log: Logbook) -> Logbook:
    arrays: list[Any] = [np.resize(array, 2 * len(array)) for array in log[:3]]
    return Logbook(*arrays, log.used)  # type: ignore[call-arg]
