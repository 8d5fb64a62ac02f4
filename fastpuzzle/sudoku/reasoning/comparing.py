"""Compare pipelines of strategies, ways to guess and whole solvers on a set of puzzles."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

import numpy as np

from fastpuzzle._compare.measuring import Contender, first_turn, measure
from fastpuzzle._compare.table import Comparison as Comparison
from fastpuzzle._native.random import settle_seed
from fastpuzzle.errors import PuzzleError, excerpt, flag, one_of
from fastpuzzle.sudoku.grids import as_batch
from fastpuzzle.sudoku.reasoning.catalog import PIPELINE, Chosen, Pipeline, pipeline_of
from fastpuzzle.sudoku.reasoning.contenders import GUESSES, Trial, lane_solver, learning_search
from fastpuzzle.sudoku.shape import Shape

CUTOFF = 5.0
ENGINES = {
    "lanes": ("lane solver", Trial.engine, lane_solver),
    "lanes-bulk": ("lane solver, in bulk", Trial.in_bulk, lane_solver),
    "learning": ("learning search", Trial.engine, learning_search),
}


def _up_to(*families: str) -> list[str]:
    return [s.name for s in PIPELINE if s.family in ("singles", *families)]


PIPELINES: dict[str, Chosen] = {
    "backtracking": "backtracking",
    "apply values": "apply-values",
    "+ naked singles": "naked-single",
    "+ hidden singles": "singles",
    "+ intersections": _up_to("intersections"),
    "+ subsets, fish": _up_to("intersections", "subsets", "fish"),
    "all strategies": "all",
}


def strategies(
    puzzles: Any,
    pipelines: Mapping[str, Chosen] | Iterable[Chosen] | None = None,
    *,
    guesses: Iterable[str] | None = None,
    engines: Iterable[str] | None = None,
    solvers: Mapping[str, Callable[..., Any] | str] | None = None,
    repeat: int = 1,
    shuffle: bool = False,
    seed: int | None = 0,
    shape: Shape | None = None,
    cutoff: float | None = CUTOFF,
    timeout: float | None = None,
) -> Comparison:
    """Time each pipeline with each way to guess, each engine of ours, and each outside solver.

    A solver is a function of a grid, or a shell command. A row's run is cut off after `cutoff`
    seconds in all, and skips a puzzle after `timeout` seconds.
    """
    batch = as_batch(puzzles, shape)
    batch.rules.refuse_rules("a comparison")
    first = first_turn(len(batch.grids), cutoff, timeout)
    if not isinstance(solvers, Mapping | None):
        raise PuzzleError(
            f"solvers must be a dict of functions or commands, not {excerpt(solvers)}"
        )
    if solvers and batch.pencilled():
        raise PuzzleError(
            "an outside solver takes only givens, but these puzzles have pencil marks"
        )
    if pipelines is None and guesses is not None:
        pipelines = "singles"
    elif pipelines is None and engines is None:
        pipelines = None if solvers else PIPELINES
        engines = ["lanes", "lanes-bulk"] if batch.rules.classic else ["learning"]

    trial = Trial(batch, settle_seed(seed) if flag("shuffle", shuffle) else None, first)
    rows: list[tuple[str, Contender]] = []
    ways = [one_of("a way to guess", guess, GUESSES) for guess in _listed(guesses)]
    for name, pipeline in _named(pipelines).items():
        usual = {name: "fewest-candidates" if pipeline else "first-blank"}
        guessing = {f"{name}, {way}": way for way in ways} or usual
        rows += [(row, partial(trial.pipeline, pipeline, way)) for row, way in guessing.items()]
    for engine in _listed(engines):
        name, method, search = ENGINES[one_of("an engine", engine, ENGINES)]
        rows.append((name, partial(method, trial, search)))
    for name, solver in (solvers or {}).items():
        if not callable(solver) and not isinstance(solver, str):
            raise PuzzleError(f"a solver is a function or a command, not {excerpt(solver)}")
        run: Any = trial.function if callable(solver) else trial.program
        rows.append((str(name), partial(run, solver)))
    if not rows or len(dict(rows)) < len(rows):
        raise PuzzleError("a comparison needs one or more rows, each with a name of its own")
    return measure(dict(rows), first, repeat, shuffle)


def _named(pipelines: Any) -> dict[str, Pipeline]:
    if isinstance(pipelines, Mapping):
        return {str(name): pipeline_of(chosen) for name, chosen in pipelines.items()}
    named: dict[str, Pipeline] = {}
    for chosen in _listed(pipelines):
        pipeline = pipeline_of(chosen)
        names = (strategy.name for strategy in pipeline[1:] or pipeline)
        name = chosen if isinstance(chosen, str) else ",".join(names)
        if named.setdefault(name, pipeline) != pipeline:
            raise PuzzleError(f"two pipelines are called {excerpt(name)}; name them in a dict")
    return named


def _listed(items: Any) -> Iterable[Any]:
    if items is None:
        return []
    return [items] if isinstance(items, str) or not np.iterable(items) else items
