"""Going: use `engine.strategies.driver.Engine` and `timing.run_pipeline`."""
# mypy: ignore-errors

import numpy as np

from fastpuzzle.sudoku.engine.strategies import driver
from fastpuzzle.sudoku.engine.strategies.desk import Desk


class _Job:
    def __init__(self, run):
        self.run, self.masks, self.unique = run, run.job.masks, run.job.unique

    def _replace(self, masks):
        self.run.grids = len(masks)
        return self

    @property
    def at(self):
        return [self.run.job.progress.grid]

    @property
    def results(self):
        return np.stack([self.run.job.results[f] for f in ("outcome", "tenths", "guesses")], 1)


class Engine:
    def __init__(self, shape, pipeline, rates=False, guesses=False):
        self.engine = driver.Engine(shape, pipeline, rates, guess=1 if guesses else None)
        self.shape, self.ladder, self.run = shape, pipeline, self.engine.run

    def warm_up(self, masks):
        driver.Run(self.engine, Desk(self.shape), masks[None], [0]).warm_up()

    def job(self, masks, unique):
        run = driver.Run(self.engine, Desk(self.shape), masks, unique)
        self.removed = run.job.stages["removed"]
        return _Job(run)

    def work(self, job):
        job.run.advance()
