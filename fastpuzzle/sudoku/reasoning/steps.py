"""The steps that were taken on a batch of puzzles: as arrays, and on request as words and data."""

from collections import defaultdict
from collections.abc import Callable
from functools import cached_property, lru_cache
from itertools import compress, count
from operator import not_
from typing import TYPE_CHECKING, Any, TypeVar, cast

from fastpuzzle._io.columns import to_json
from fastpuzzle.sudoku.batch import Batch
from fastpuzzle.sudoku.engine.strategies.board import Board
from fastpuzzle.sudoku.engine.strategies.boards import borrowed
from fastpuzzle.sudoku.engine.strategies.driver import Pipeline, Strategy
from fastpuzzle.sudoku.engine.strategies.pipeline import TO_THE_END, replay
from fastpuzzle.sudoku.reasoning.catalog import APPLY_VALUES, FORCING, PIPELINE, UNRATED
from fastpuzzle.sudoku.reasoning.deducing import Deductions, grid_of
from fastpuzzle.sudoku.reasoning.naming import Candidate, Names, Step, names_for
from fastpuzzle.sudoku.reasoning.wording import Finding, sentence

if TYPE_CHECKING:
    from fastpuzzle.render.scene import Scene
    from fastpuzzle.sudoku.reasoning.proofs import Proof

BACKTRACKING = Strategy("backtracking", "backtracking", 0, "backtracking")

Told = TypeVar("Told")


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
        self.entries, self._patches, self.mentions = self.log
        self.strategies = (*self.pipeline, BACKTRACKING)
        self._firsts = self.entries["grid"].searchsorted(range(len(self.counts) + 1)).tolist()

    @cached_property
    def _say(self) -> Names:
        return names_for(self.batch.rules, self.batch.symbols)

    @cached_property
    def _known(self) -> dict[str, dict[int, Any]]:
        return _singles_told(self._say, self.pipeline)

    def numbers(self, record: int) -> range:
        return range(self._firsts[record], self._firsts[record + 1])

    def told(self, way: Callable[[int], Told], record: int) -> list[Told]:
        """A puzzle's steps by `text`, `step` or `json`. The singles are shared with all others."""
        numbers, known = self.numbers(record), self._known[way.__name__]
        singles = self.entries["single"][numbers.start : numbers.stop].tolist()
        told: list[Any] = [*map(known.get, singles)]
        for place in compress(count(), map(not_, told)):
            told[place] = way(numbers[place])
            if singles[place]:
                known[singles[place]] = told[place]
        return told

    def text(self, number: int) -> str:
        return self._worded(number)[0]

    def step(self, number: int) -> Step:
        _, stage, tenths, *_, first, end, _ = self.entries.item(number)
        roles: Any = [], [], []
        for _, role, row, column, digit in self.mentions[first:end].tolist():
            roles[role].append(_candidate(row, column, digit))
        (shown, struck, placed), (text, proof) = roles, self._worded(number)
        name, rating = self.strategies[stage].name, tenths / 10 if 0 < tenths < UNRATED else None
        return Step(
            name, rating, text, placed, sorted({*struck}), proof.pattern() if proof else shown
        )

    def json(self, number: int) -> bytes:
        return to_json(self.step(number)._asdict()).encode(errors="replace")

    def picture(self, number: int) -> "Scene":
        """The step, drawn on the grid before it."""
        from fastpuzzle.sudoku.reasoning.step_picture import scene

        record, proof = self.entries["grid"][number], self._worded(number)[1]
        with borrowed(self.batch.rules) as board:
            self._replay(board, number)
            digits, marks = grid_of(board.values), board.marks[: len(board.values)].copy()
        grids = self.puzzles[record], digits, marks
        return scene(self.step(number), proof.links() if proof else (), self.batch, *grids)

    def _worded(self, number: int) -> "tuple[str, Proof | None]":
        _, stage, _, form, first, end, *_ = self.entries.item(number)
        say, roles = self._say, cast(Any, ([], [], []))
        for role, unit, positions, digits in self._patches[first:end].tolist():
            roles[role].append(say.patch(unit, positions, digits))
        finding = Finding(self.strategies[stage], form, *roles)
        if finding.strategy.finder != FORCING:
            return sentence(say, finding), None
        from fastpuzzle.sudoku.reasoning.proofs import Proof

        with borrowed(self.batch.rules) as board:
            self._replay(board, number)
            proof = Proof(board, say, finding)
        return sentence(say, finding) + proof.text(), proof

    def _replay(self, board: Board, number: int) -> None:
        """Set the board to the grid before a step."""
        record, stage, _, _, end, *_ = self.entries.item(number)
        patches = self._patches[self.entries["first_patch"][self._firsts[record]] : end]
        masks = self.batch.part(range(record, record + 1)).masks()
        replay(board, masks, patches, self.strategies[stage] != APPLY_VALUES)


_candidate = lru_cache(25**3)(Candidate)


@lru_cache(4)
def _singles_told(say: Names, pipeline: Pipeline) -> dict[str, dict[int, Any]]:
    """Most steps are singles, and the same few come up in every puzzle."""
    return defaultdict(dict)
