"""Follow the assumptions of one forcing chain again, and read its proof off their traces."""

from typing import Any, NamedTuple

import numpy as np

from fastpuzzle._native.kernel import U32
from fastpuzzle.sudoku.engine.strategies.desk import Desk
from fastpuzzle.sudoku.engine.strategies.forcing import search
from fastpuzzle.sudoku.engine.strategies.forcing.branch import ASSUMED, FOUND, LAST, RIVAL
from fastpuzzle.sudoku.engine.strategies.forcing.network import CELL
from fastpuzzle.sudoku.engine.strategies.forcing.sets import MOST
from fastpuzzle.sudoku.engine.strategies.forms import (
    A_CHAIN,
    A_PATTERN,
    EACH_DIGIT,
    EITHER_WAY,
    IF_FALSE,
    IF_TRUE,
    IN_UNITS,
)
from fastpuzzle.sudoku.shape import Shape

EVERYONE = (1 << MOST) - 1


class Fact(NamedTuple):
    """That a cell has a digit, or has not. Both count from 0."""

    cell: int
    digit: int
    holds: bool


class Place(NamedTuple):
    """A group: the digits of a cell, or the places of a digit in a unit."""

    unit: int | None
    cell: int
    digit: int


class Pattern(NamedTuple):
    form: int
    bases: list[Place]
    covers: list[Place]


class Line(NamedTuple):
    """A deduction, and the candidates that it makes false.

    Its reason is nothing for an assumption, a `Place` for the last of a group, a `Pattern`, or the
    cases of a nested chain. The last two have no fact of their own.
    """

    fact: Fact | None
    reason: Any
    rests_on: list[Fact]
    falses: list[Fact]


class Case(NamedTuple):
    """An assumption, which is the first line, and what follows from it."""

    lines: list[Line]
    clash: Fact | None  # what it makes both true and false


def prove(
    shape: Shape, marks: U32, level: int, form: int, assumed: list[Fact], target: Fact
) -> list[Case]:
    """The cases of a step that the finder took on these marks, which are 0 in the filled cells."""
    with Desk.borrow(shape) as desk:
        desk.make_room(search.ROOM)
        reader = _Reader(desk, marks)
        roots = [reader.number(fact) for fact in assumed]
        return reader.cases(EVERYONE, level, form, roots, reader.number(target))


class _Reader:
    """Candidates go by the network's numbers here, and a set of them is an int."""

    def __init__(self, desk: Desk, marks: U32) -> None:
        self.board, self.marks = desk.board, marks
        self.space = search.Workspace.from_buffer(desk.board.room)
        cells, digits = np.nonzero(marks.reshape(-1, 1) >> np.arange(desk.shape.size) & 1)
        self.candidates = list(zip(cells.tolist(), digits.tolist()))
        self.groups = self.space.net.groups

    def number(self, fact: Fact) -> int:
        return self.candidates.index(fact[:2])

    def fact(self, candidate: int, holds: Any) -> Fact:
        return Fact(*self.candidates[candidate], bool(holds))

    def members(self, group: int, among: int) -> list[int]:
        *_, count, candidates = self.groups[group].item()
        return [member for member in candidates[:count].tolist() if among >> member & 1]

    def place(self, group: int) -> Place:
        kind, unit, digit, _, _, candidates = self.groups[group].item()
        return Place(None if kind == CELL else unit, self.candidates[candidates[0]][0], digit)

    def cases(self, alive: int, level: int, form: int, roots: list[int], target: int) -> list[Case]:
        truths = {IF_FALSE: [False], EITHER_WAY: [True, False]}.get(form, [True])
        goal = None if form in (IF_TRUE, IF_FALSE) else target
        return [_Branch(self, alive, level, root, t).case(goal) for root in roots for t in truths]

    def chain(self, finding: Any, victim: int) -> list[Case]:
        """An alternating chain of any form, as one that assumes its victim."""
        path = finding["path"][: finding["length"]].tolist()[::-1]
        if finding["form"] != IF_TRUE:
            path = [*path[1:], victim] if path[1] == victim else [victim, *path, victim]
        alive, lines = _as_int(finding["alive"]), list[Line]()
        for before, true, false in zip([None, *path[1::2]], path[::2], path[1::2]):
            reason = None if before is None else self._link(before, true, alive, finding["degree"])
            rests_on = [] if before is None else [self.fact(before, False)]
            lines.append(Line(self.fact(true, True), reason, rests_on, [self.fact(false, False)]))
        return [Case(lines, self.fact(victim, True))]

    def _link(self, one: int, other: int, alive: int, links: int) -> Place:
        candidate = self.space.net.candidates[one]
        groups = candidate["seats"]["group"][int(links == IN_UNITS) : candidate["seat_count"]]
        pair = sorted((one, other))
        return next(
            self.place(g) for g in groups.tolist() if sorted(self.members(g, alive)) == pair
        )


class _Branch:
    """One trace, copied, since a nested chain uses the workspace again."""

    def __init__(self, reader: _Reader, alive: int, level: int, root: int, truth: bool) -> None:
        words = np.frombuffer(alive.to_bytes(MOST // 8, "little"), np.uint64)
        search.retrace(reader.board, reader.marks, words, level, root, truth)
        scan = reader.space.outer
        trace = scan.traces[2 * root + truth]
        self.reader, self.alive, self.root = reader, alive, root
        self.trues = _as_int(trace["decided"]) >> MOST
        self.reasons = trace["reasons"][: len(reader.candidates)].tolist()
        self.clash, self.clash_reason = int(trace["clash"]), trace["clash_reason"].item()
        self.findings = scan.branch.findings[: scan.branch.finding_count].copy()
        self.lines: dict[Any, Line] = {}
        self.told: set[int] = set()

    def case(self, target: int | None) -> Case:
        self.tell(self.root)
        if target is not None:
            self.tell(target)
            return Case(list(self.lines.values()), None)
        self.tell(self.clash)
        self.add(self.clash, not self.trues >> self.clash & 1, self.clash_reason)
        return Case(list(self.lines.values()), self.reader.fact(self.clash, True))

    def tell(self, candidate: int) -> Fact:
        """Add the lines that lead to what was decided about a candidate."""
        holds = self.trues >> candidate & 1
        if candidate not in self.told:
            self.told.add(candidate)
            self.add(candidate, holds, self.reasons[candidate])
        return self.reader.fact(candidate, holds)

    def add(self, candidate: int, holds: Any, reason: tuple[int, int, int]) -> None:
        (kind, _, source), reader = reason, self.reader
        fact = reader.fact(candidate, holds)
        if kind == ASSUMED:
            self.lines[fact] = Line(fact, None, [], [])
        elif kind == RIVAL:
            self.lines[self.tell(source)].falses.append(fact)
        elif kind == LAST:
            others = [other for other in reader.members(source, self.alive) if other != candidate]
            self.lines[fact] = Line(fact, reader.place(source), [*map(self.tell, others)], [])
        elif kind == FOUND:
            if source not in self.lines:
                self.lines[source] = self._finding(self.findings[source : source + 1], candidate)
            self.lines[source].falses.append(fact)

    def _finding(self, one: np.ndarray, victim: int) -> Line:
        reader, finding = self.reader, one[0]
        if finding["kind"] == A_CHAIN:
            search.trace_finding(reader.board, one)
        alive, form, source = (
            _as_int(finding["alive"]),
            int(finding["form"]),
            int(finding["source"]),
        )
        needs = _as_int(finding["needs"]) & self.alive & ~alive
        rests_on = [self.tell(c) for c in range(needs.bit_length()) if needs >> c & 1]
        reason: Any
        if finding["kind"] == A_PATTERN:
            places = [*map(reader.place, finding["path"][:4].tolist())]
            reason = Pattern(form, places[:2], places[2:])
        elif finding["kind"] == A_CHAIN:
            reason = reader.chain(finding, victim)
        else:
            roots = reader.members(source, alive) if form >= EACH_DIGIT else [source]
            reason = reader.cases(
                alive, int(finding["degree"]), form, roots, int(finding["target"])
            )
        return Line(None, reason, rests_on, [])


def _as_int(words: np.ndarray) -> int:
    return int.from_bytes(words.tobytes(), "little")
