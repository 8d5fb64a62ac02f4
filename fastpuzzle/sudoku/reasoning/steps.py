"""The steps that were taken on a batch of puzzles: as arrays, and on request as words and data."""

import json
from collections.abc import Iterator
from functools import lru_cache
from itertools import starmap
from typing import TYPE_CHECKING

import numpy as np

from fastpuzzle._io.columns import to_json
from fastpuzzle.sudoku.engine.strategies.board import Board
from fastpuzzle.sudoku.engine.strategies.boards import borrowed
from fastpuzzle.sudoku.engine.strategies.driver import Pipeline, Strategy
from fastpuzzle.sudoku.engine.strategies.pipeline import TO_THE_END, replay
from fastpuzzle.sudoku.engine.strategies.sentences import write_steps
from fastpuzzle.sudoku.model import Batch
from fastpuzzle.sudoku.reasoning.catalog import APPLY_VALUES, FORCING, PIPELINE
from fastpuzzle.sudoku.reasoning.deducing import Deductions, grid_of
from fastpuzzle.sudoku.reasoning.naming import Candidate, Names, Step, names_for
from fastpuzzle.sudoku.reasoning.wording import book_for, lexicon_for

if TYPE_CHECKING:
    from fastpuzzle.render.scene import Scene
    from fastpuzzle.sudoku.reasoning.proofs import Proof

BACKTRACKING = Strategy("backtracking", "backtracking", 0, "backtracking")
BYTES_A_STEP = 250  # a first guess


class Steps(Deductions):
    """Steps are numbered through the whole batch. `entries` and `mentions` are the logbook's."""

    def __init__(
        self,
        batch: Batch,
        pipeline: Pipeline = PIPELINE,
        timeout: float | None = None,
        extent: int = TO_THE_END,
    ) -> None:
        how = {"rates": True, "extent": extent, "tells_values": batch.marks is not None}
        super().__init__(batch, pipeline or (APPLY_VALUES,), timeout, **how)
        self.entries, _, self.mentions = self.log
        self.strategies = (*self.pipeline, BACKTRACKING)
        self.firsts = self.entries["grid"].searchsorted(np.arange(len(self.counts) + 1))

    @property
    def say(self) -> Names:
        return names_for(self.batch.rules, self.batch.symbols)

    def told(self, records: range, as_json: bool = False) -> list[str]:
        """The steps of each puzzle: a line for each, or else JSON objects with commas between."""
        firsts = self.firsts[records.start : records.stop + 1]
        tables = book_for(self.strategies, as_json), lexicon_for(self.say), self.log, firsts
        text = np.empty(BYTES_A_STEP * (firsts[-1] - firsts[0]) + len(records), np.uint8)
        while (length := write_steps(*tables, text)) > len(text):
            text = np.empty(length, np.uint8)
        told = str(text[:length].data, "utf-8")
        if "%s" in told:
            told %= tuple(self._proofs(range(firsts[0], firsts[-1]), as_json))
        return told.split("\0")[:-1]

    def data(self, record: int) -> list[Step]:
        [told] = self.told(range(record, record + 1), as_json=True)
        steps = [*map(Step._make, map(dict.values, json.loads(f"[{told}]")))]
        for step in steps:
            for candidates in filter(None, step[3:]):
                candidates[:] = starmap(_candidate, candidates)
        return steps

    def picture(self, record: int, place: int, step: Step) -> "Scene":
        """One of a puzzle's steps, drawn on the grid before it."""
        from fastpuzzle.sudoku.reasoning.step_picture import scene

        with borrowed(self.batch.rules) as board:
            self._replay(board, number := self.firsts[record] + place)
            digits, marks = grid_of(board.values), board.marks[: len(board.values)].copy()
        links = self._proof(number).links() if "\n" in step.text else ()
        return scene(step, links, self.batch, self.puzzles[record], digits, marks)

    def _proofs(self, numbers: range, as_json: bool) -> Iterator[str]:
        """What the templates of the forcing chains leave open."""
        forcing = np.array([strategy.finder == FORCING for strategy in self.strategies])
        stages = self.entries["stage"][numbers.start : numbers.stop]
        for proof in map(self._proof, (numbers.start + np.flatnonzero(forcing[stages])).tolist()):
            if as_json:
                yield from (to_json(proof.text())[1:-1], to_json(proof.pattern())[1:-1])
            else:
                yield proof.text()

    def _proof(self, number: int) -> "Proof":
        from fastpuzzle.sudoku.reasoning.proofs import Proof

        _, stage, _, form, _, _, first, end = self.entries.item(number)
        about = [Candidate(*mention[2:]) for mention in self.mentions[first:end].tolist()]
        with borrowed(self.batch.rules) as board:
            self._replay(board, number)
            return Proof(board, self.say, self.strategies[stage].degree, form, *about)

    def _replay(self, board: Board, number: int) -> None:
        """Set the board to the grid before a step."""
        record, stage, _, _, end, *_ = self.entries.item(number)
        patches = self.log.patches[self.entries["first_patch"][self.firsts[record]] : end]
        masks = self.batch.part(range(record, record + 1)).masks()
        replay(board, masks, patches, self.strategies[stage] != APPLY_VALUES)


_candidate = lru_cache(25**3)(Candidate)
