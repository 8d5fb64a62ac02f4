"""The steps that were taken on a batch of puzzles: as arrays, and on request as words and data."""

from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from fastpuzzle._native.kernel import U32
from fastpuzzle.sudoku.batch import Batch
from fastpuzzle.sudoku.engine.strategies.desk import tables_of
from fastpuzzle.sudoku.engine.strategies.driver import Engine, Pipeline, Strategy
from fastpuzzle.sudoku.engine.strategies.steps import PLACED, SHOWN, STRUCK
from fastpuzzle.sudoku.reasoning.catalog import APPLY_VALUES, FORCING, UNRATED
from fastpuzzle.sudoku.reasoning.deducing import run_on
from fastpuzzle.sudoku.reasoning.wording import Finding, Wording, wording_for

if TYPE_CHECKING:
    from fastpuzzle.sudoku.engine.strategies.forcing.proofs import Case

BACKTRACKING = Strategy("backtracking", "backtracking", 0, "backtracking")
MOST_SENTENCES = 1 << 15  # that are kept for the next time


class Candidate(NamedTuple):
    """Rows and columns count from 1."""

    row: int
    column: int
    digit: int


class Step(NamedTuple):
    strategy: str
    rating: float | None
    text: str  # a forcing chain has its proof on further lines, which are indented
    placed: list[Candidate]
    removed: list[Candidate]
    pattern: list[Candidate]  # what the step rests on; for a chain, in its order

    def __str__(self) -> str:
        return self.text


LIST_FOR = {PLACED: 3, STRUCK: 4, SHOWN: 5}  # a role's place among the fields of a step


def candidate_at(cell: int, digit: int, size: int) -> Candidate:
    """From a cell and a digit that count from 0."""
    return _candidate(cell // size + 1, cell % size + 1, digit + 1)


class Walk:
    """Steps are numbered through the whole batch."""

    def __init__(
        self, pipeline: Pipeline, extent: int, timeout: float | None, batch: Batch
    ) -> None:
        pipeline, pencilled = pipeline or (APPLY_VALUES,), batch.marks is not None
        engine = Engine(batch.rules, pipeline, True, extent=extent, tells_values=pencilled)
        self.batch, self.strategies = batch, (*pipeline, BACKTRACKING)
        self.counts, (self.masks, _, log) = run_on(batch, engine, timeout)
        self.entries, self.patches, self.mentions = log
        records = np.arange(len(self.counts) + 1)
        self._first_steps = self.entries["grid"].searchsorted(records).tolist()
        self._names = " ".join([strategy.name for strategy in pipeline])
        self._proofs: dict[int, list[Case]] = {}

    def steps_of(self, record: int) -> range:
        return range(*self._first_steps[record : record + 2])

    def texts_of(self, record: int) -> list[str]:
        """Most steps are singles, whose few sentences come up in every puzzle."""
        steps, say = self.steps_of(record), wording_for(self.batch.rules, self.batch.symbols)
        known = _sentences(say, self._names)
        keys = self.entries["fingerprint"][steps.start : steps.stop].tolist()
        return [known.get(key) or self._text(say, step, known) for step, key in zip(steps, keys)]

    def _text(self, say: Wording, step: int, known: dict[int, str]) -> str:
        _, stage, _, form, end, _, key = self.entries.item(step)
        roles: Any = [], [], []
        patches = self.patches[self._start_of(step, "patches_end") : end].tolist()
        for role, unit, positions, digits in patches:
            roles[role].append(say.patch(unit, positions, digits))
        text = say.sentence(Finding(self.strategies[stage], form, *roles))
        if self.strategies[stage].finder == FORCING:
            from fastpuzzle.sudoku.reasoning.chain_wording import lines_of

            return "\n".join([text, *lines_of(say, self.proof(step))])
        if len(known) < MOST_SENTENCES:
            known[key] = text
        return text

    def data_of(self, record: int) -> list[Step]:
        steps, data = self.steps_of(record), []
        for (_, stage, tenths, *_), text in zip(self._entries_of(steps), self.texts_of(record)):
            rating = tenths / 10 if 0 < tenths < UNRATED else None
            data.append(Step(self.strategies[stage].name, rating, text, [], [], []))
        for step, role, row, column, digit in self._mentions_of(steps).tolist():
            data[step - steps.start][LIST_FOR[role]].append(_candidate(row, column, digit))
        for number, step in zip(steps, data):
            if step.removed[1:]:
                step.removed[:] = sorted(set(step.removed))
            if number in self._proofs:
                lines = [line for case in self._proofs[number] for line in case.lines]
                facts = [fact for line in lines for fact in (line.fact, *line.falses) if fact]
                step.pattern[:] = [candidate_at(f.cell, f.digit, self.batch.size) for f in facts]
        return data

    def _start_of(self, step: int, column: str) -> int:
        return int(self.entries[column].item(step - 1)) if step else 0

    def _entries_of(self, steps: range) -> Any:
        return self.entries[steps.start : steps.stop].tolist()

    def _mentions_of(self, steps: range) -> np.ndarray:
        start = self._start_of(steps.start, "mentions_end")
        return self.mentions[start : self._start_of(steps.stop, "mentions_end")]

    def before(self, step: int) -> tuple[U32, U32]:
        """The grid before a step: each cell's value as a bit, and the marks of the blank ones."""
        record, size = self.entries["grid"][step], self.batch.size
        marks = self.batch.part(range(record, record + 1)).masks().flatten()
        values = np.where(marks & marks - 1, 0, marks).astype(np.uint32)
        earlier = self._mentions_of(range(self._first_steps[record], step))
        cells = (earlier["row"].astype(np.int64) - 1) * size + earlier["column"] - 1
        digits = np.left_shift(1, earlier["digit"] - 1, dtype=np.uint32)
        struck, placed = earlier["role"] == STRUCK, earlier["role"] == PLACED
        np.bitwise_and.at(marks, cells[struck], ~digits[struck])
        values[cells[placed]] = digits[placed]
        if self.strategies[self.entries["stage"][step]] != APPLY_VALUES:
            peers = tables_of(self.batch.rules).peers[:, : size * size]
            marks &= ~np.bitwise_or.reduce(peers & values, axis=1)
        return values, marks * (values == 0)

    def proof(self, step: int) -> "list[Case]":
        """The cases of a forcing chain. Other steps have none."""
        _, stage, _, form, *_ = self.entries.item(step)
        if self.strategies[stage].finder == FORCING and step not in self._proofs:
            from fastpuzzle.sudoku.engine.strategies.forcing.proofs import Fact, prove

            size = self.batch.size
            target, *assumed = (
                Fact((row - 1) * size + column - 1, digit - 1, role != STRUCK)
                for _, role, row, column, digit in self._mentions_of(range(step, step + 1)).tolist()
            )
            marks, level = self.before(step)[1], self.strategies[stage].degree
            self._proofs[step] = prove(self.batch.rules, marks, level, form, assumed, target)
        return self._proofs.get(step, [])


_candidate = lru_cache(25**3)(Candidate)


@lru_cache(16)
def _sentences(say: Wording, strategies: str) -> dict[int, str]:
    """Those made so far for one pipeline, by their steps' fingerprints."""
    return {}
