"""The steps that were taken on a batch of puzzles: as arrays, and on request as words and data."""

from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from fastpuzzle._native.bits import bits
from fastpuzzle._native.kernel import U32
from fastpuzzle.sudoku.batch import Batch
from fastpuzzle.sudoku.engine.strategies.board import Patch as PatchRecord
from fastpuzzle.sudoku.engine.strategies.desk import tables_of
from fastpuzzle.sudoku.engine.strategies.driver import Engine, Pipeline, Strategy
from fastpuzzle.sudoku.engine.strategies.steps import PLACED, SHOWN, STRUCK
from fastpuzzle.sudoku.reasoning.catalog import APPLY_VALUES, FORCING, UNRATED
from fastpuzzle.sudoku.reasoning.deducing import run_on
from fastpuzzle.sudoku.reasoning.wording import Finding, Patch, Wording
from fastpuzzle.sudoku.shape import Shape

if TYPE_CHECKING:
    from fastpuzzle.sudoku.engine.strategies.forcing.proofs import Case

BACKTRACKING = Strategy("backtracking", "backtracking", 0, "backtracking")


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


class Walk:
    """Steps are numbered through the whole batch."""

    def __init__(
        self, pipeline: Pipeline, extent: int, timeout: float | None, batch: Batch
    ) -> None:
        pipeline, pencilled = pipeline or (APPLY_VALUES,), batch.marks is not None
        engine = Engine(batch.rules, pipeline, True, extent=extent, tells_values=pencilled)
        self.batch, self.strategies = batch, (*pipeline, BACKTRACKING)
        self.counts, wanted, (ends, _, log) = run_on(batch, engine, timeout)
        self.masks = batch.masks().copy()
        self.masks[wanted] = ends
        self.entries = log.entries[: log.used.entries]
        self.entries["grid"] = wanted[self.entries["grid"]]
        self.patches = log.patches[: log.used.patches].tobytes()
        self.mentions = log.mentions[: log.used.mentions]
        self._proofs: dict[int, list[Case]] = {}

    def steps_of(self, record: int) -> range:
        """None for a puzzle that has no solution, or ran out of time."""
        return range(*self._first_steps[record : record + 2] if self.counts[record] > 0 else [0])

    @cached_property
    def _first_steps(self) -> list[int]:
        records = np.arange(len(self.counts) + 1)
        return list(np.searchsorted(self.entries["grid"], records).tolist())

    @cached_property
    def _first_mentions(self) -> list[int]:
        steps = np.arange(len(self.entries) + 1)
        return list(np.searchsorted(self.mentions["step"], steps).tolist())

    @cached_property
    def ratings(self) -> np.ndarray:
        """NaN for a step that has no place on the scale."""
        tenths = self.entries["tenths"]
        return np.where((tenths > 0) & (tenths < UNRATED), tenths / 10, np.nan)

    @cached_property
    def texts(self) -> list[str]:
        """Most steps are singles, whose few sentences come up in every puzzle."""
        sentence = _sentences(self.batch.rules, self.batch.symbols, self.strategies)
        ends = (self.entries["patches_end"].astype(np.int64) * PatchRecord.dtype.itemsize).tolist()
        patches = map(self.patches.__getitem__, map(slice, [0, *ends], ends))
        stages, forms = self.entries["stage"].tolist(), self.entries["form"].tolist()
        return list(map(sentence, stages, forms, patches))

    @cached_property
    def _is_forcing(self) -> list[bool]:
        forcing = np.array([strategy.finder == FORCING for strategy in self.strategies])
        return list(forcing[self.entries["stage"]].tolist())

    def texts_of(self, record: int) -> list[str]:
        steps = self.steps_of(record)
        if not any(self._is_forcing[steps.start : steps.stop]):
            return self.texts[steps.start : steps.stop]
        from fastpuzzle.sudoku.reasoning.chain_wording import lines_of

        say = _wording(self.batch.rules, self.batch.symbols)
        return ["\n".join([self.texts[n], *lines_of(say, self.proof(n))]) for n in steps]

    def data_of(self, record: int) -> list[Step]:
        steps = self.steps_of(record)
        part, size = slice(steps.start, steps.stop), self.batch.size
        roles = [([], [], []) for _ in steps]  # type: ignore[var-annotated]
        for step, role, *candidate in self._mentions_of(steps).tolist():
            roles[step - steps.start][role].append(_candidate(*candidate))
        for step in filter(self._is_forcing.__getitem__, steps):
            lines = [line for case in self.proof(step) for line in case.lines]
            facts = [fact for line in lines for fact in (line.fact, *line.falses) if fact]
            shown = [Candidate(f.cell // size + 1, f.cell % size + 1, f.digit + 1) for f in facts]
            roles[step - steps.start][SHOWN][:] = shown
        names = [self.strategies[stage].name for stage in self.entries["stage"][part].tolist()]
        ratings = [rating if rating > 0 else None for rating in self.ratings[part].tolist()]
        return [
            Step(name, rating, text, placed, sorted(set(struck)) if struck else struck, shown)
            for name, rating, text, (shown, struck, placed) in zip(
                names, ratings, self.texts_of(record), roles
            )
        ]

    def _mentions_of(self, steps: range) -> np.ndarray:
        return self.mentions[self._first_mentions[steps.start] : self._first_mentions[steps.stop]]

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
        if self._is_forcing[step] and step not in self._proofs:
            from fastpuzzle.sudoku.engine.strategies.forcing.proofs import Fact, prove

            size, (_, stage, _, form, _) = self.batch.size, self.entries[step].item()
            target, *assumed = (
                Fact((row - 1) * size + column - 1, digit - 1, role != STRUCK)
                for _, role, row, column, digit in self._mentions_of(range(step, step + 1)).tolist()
            )
            marks, level = self.before(step)[1], self.strategies[stage].degree
            self._proofs[step] = prove(self.batch.rules, marks, level, form, assumed, target)
        return self._proofs.get(step, [])


_wording = lru_cache(16)(Wording)
_candidate = lru_cache(25**3)(Candidate)


@lru_cache(16)
def _sentences(shape: Shape, symbols: str | None, strategies: Pipeline) -> Callable[..., str]:
    say, units = _wording(shape, symbols), shape.units.tolist()

    @lru_cache(1 << 16)
    def patch(unit: int, positions: int, digits: int) -> Patch:
        return Patch(unit, [units[unit][at] for at in bits(positions)], list(bits(digits)))

    @lru_cache(1 << 16)
    def sentence(stage: int, form: int, patches: bytes) -> str:
        roles: Any = [], [], []
        for role, *fields in np.frombuffer(patches, PatchRecord.dtype).tolist():
            roles[role].append(patch(*fields))
        return say.sentence(Finding(strategies[stage], form, *roles))

    return sentence
