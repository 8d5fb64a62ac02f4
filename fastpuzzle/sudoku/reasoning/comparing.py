"""Compare pipelines of strategies, ways to guess and whole solvers on a set of puzzles."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

import numpy as np

from fastpuzzle._compare.measuring import Contender, check_settings, in_parts, measure
from fastpuzzle._compare.table import Comparison as Comparison
from fastpuzzle._native.random import settle_seed
from fastpuzzle._run.deadline import seconds
from fastpuzzle.errors import PuzzleError, excerpt, flag, one_of
from fastpuzzle.sudoku.batch import Batch
from fastpuzzle.sudoku.grids import sound_batches
from fastpuzzle.sudoku.reasoning.catalog import PIPELINE, Chosen, Pipeline, pipeline_of
from fastpuzzle.sudoku.reasoning.contenders import Trial, lane_solver, learning_search
from fastpuzzle.sudoku.reasoning.timing import GUESSES
from fastpuzzle.sudoku.shape import Shape

CUTOFF = 5.0
ENGINES = {
    "lanes": "lane solver",
    "lanes-bulk": "lane solver, in bulk",
    "learning": "learning search",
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
    name: str = "",
    shape: Shape | None = None,
    cutoff: float | None = CUTOFF,
    timeout: float | None = None,
) -> Comparison:
    """Time each pipeline with each way to guess, each engine of ours, and each outside solver.

    A solver is a function of a grid, or a shell command. A row's run is cut off after `cutoff`
    seconds in all, and skips a puzzle after `timeout` seconds. `name` is that of the set.
    """
    is_read = isinstance(puzzles, list) and puzzles and isinstance(puzzles[0], Batch)
    batches = puzzles if is_read else sound_batches(puzzles, shape)
    sizes = [len(batch.grids) for batch in batches]
    check_settings(sum(sizes), repeat, cutoff)
    seconds(timeout)
    if solvers and len(batches) > 1:
        raise PuzzleError("an outside solver gets only grids, so all must have the same rules")
    if engines is None and pipelines is None and guesses is None:
        engines = ["lanes", "lanes-bulk"] if all(b.rules.classic for b in batches) else ["learning"]
        pipelines = None if solvers or any(b.rules.rules for b in batches) else PIPELINES
    if guesses is not None and pipelines is None:
        pipelines = "singles"
    seed = settle_seed(seed) if flag("shuffle", shuffle) else None
    pipelines, guesses, engines = _named(pipelines), [*_listed(guesses)], [*_listed(engines)]
    parts = []
    for trial in (Trial(batch, seed, cutoff, timeout) for batch in batches):
        rows = [*_pipeline_rows(trial, pipelines, guesses), *_engine_rows(trial, engines)]
        rows += _solver_rows(trial, solvers)
        parts.append(dict(rows))
        if not rows or len(parts[-1]) < len(rows):
            raise PuzzleError("a comparison needs one or more rows, each with a name of its own")
    contenders = {row: in_parts([part[row] for part in parts], sizes, cutoff) for row in parts[0]}
    places = [(batch, at) for batch in batches for at in range(len(batch.grids))]
    measured = measure(
        contenders, len(places), lambda at: Batch.place(*places[at]), repeat, shuffle
    )
    return Comparison(*measured, len(places), str(name), repeat, shuffle)


def _pipeline_rows(trial: Trial, pipelines: Any, guesses: Any) -> Iterable[tuple[str, Contender]]:
    ways = [one_of("a way to guess", guess, GUESSES) for guess in guesses]
    for name, pipeline in pipelines.items():
        if not ways:
            yield (
                name,
                partial(
                    trial.pipeline, pipeline, "fewest-candidates" if pipeline else "first-blank"
                ),
            )
        for guess in ways:
            yield f"{name}, {guess}", partial(trial.pipeline, pipeline, guess)


def _named(pipelines: Any) -> dict[str, Pipeline]:
    if isinstance(pipelines, Mapping):
        return {str(name): pipeline_of(chosen) for name, chosen in pipelines.items()}
    named = {}
    for chosen in _listed(pipelines):
        pipeline = pipeline_of(chosen)
        names = (strategy.name for strategy in pipeline[1:] or pipeline)
        named[chosen if isinstance(chosen, str) else ",".join(names)] = pipeline
    return named


def _engine_rows(trial: Trial, engines: Any) -> Iterable[tuple[str, Contender]]:
    contenders: dict[str, Contender] = {
        "lanes": partial(trial.engine, lane_solver),
        "lanes-bulk": trial.in_bulk,
        "learning": partial(trial.engine, learning_search),
    }
    names = (one_of("an engine", engine, ENGINES) for engine in engines)
    return [(ENGINES[name], contenders[name]) for name in names]


def _solver_rows(trial: Trial, solvers: Any) -> Iterable[tuple[str, Contender]]:
    if not isinstance(solvers, Mapping | None):
        raise PuzzleError(
            f"solvers must map names to functions or commands, not {excerpt(solvers)}"
        )
    for name, solver in (solvers or {}).items():
        if not callable(solver) and not isinstance(solver, str):
            raise PuzzleError(f"a solver is a function or a command, not {excerpt(solver)}")
        yield (
            str(name),
            partial(trial.program if isinstance(solver, str) else trial.function, solver),
        )


def _listed(items: Any) -> Iterable[Any]:
    if items is None:
        return []
    return [items] if isinstance(items, str) or not np.iterable(items) else items
