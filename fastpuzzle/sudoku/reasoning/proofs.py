"""The proof of a forcing chain: follow its assumptions again, and put their traces into words.

Candidates go by the network's numbers here, and a set of them is an int.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from fastpuzzle._native.bits import bits
from fastpuzzle.sudoku.engine.strategies import forms
from fastpuzzle.sudoku.engine.strategies.board import Board
from fastpuzzle.sudoku.engine.strategies.forcing import search
from fastpuzzle.sudoku.engine.strategies.forcing.branch import FOUND, LAST, Finding
from fastpuzzle.sudoku.engine.strategies.forcing.network import CELL
from fastpuzzle.sudoku.engine.strategies.forcing.sets import MOST
from fastpuzzle.sudoku.reasoning.naming import Candidate, Names, listed

EVERYONE = (1 << MOST) - 1
TRUTHS = {forms.IF_FALSE: [False], forms.EITHER_WAY: [True, False]}  # that are assumed; else True


class Line(NamedTuple):
    """A deduction, and the candidates that it makes false. A case starts with its assumption."""

    words: str
    about: int | None  # the candidate that it assumes or makes true
    rests_on: Sequence[int]
    falses: list[int]
    nested: Sequence[list["Line"]] = ()  # the cases of a chain that stands in place of the words


class Proof:
    """Of a step that was found on this board: what it is about, and then what it assumes."""

    def __init__(self, board: Board, say: Names, level: int, form: int, *about: Candidate) -> None:
        search.number_candidates(board)
        space = search.Workspace.from_buffer(board.room)
        self._say, self._room, self._scan = say, board.room, space.outer
        self._groups, self._candidates = space.net.groups, space.net.candidates[: space.net.count]
        self._cells, self._digits = (self._candidates[name].tolist() for name in ("cell", "digit"))
        target, *roots = (
            self._digits.index(digit - 1, self._cells.index((row - 1) * board.size + column - 1))
            for row, column, digit in about
        )
        self._cases = self._claim(EVERYONE, level, form, roots, target)

    def text(self) -> str:
        return "".join(self._lines(self._cases, "\n  "))

    def pattern(self) -> list[Candidate]:
        lines = [line for case in self._cases for line in case]
        return [self._at(c) for line in lines for c in (line.about, *line.falses) if c is not None]

    def links(self) -> Iterator[tuple[Candidate, Candidate, bool, int]]:
        """Each cause and its effect, whether that is true, and the number of their case."""
        for number, case in enumerate(self._cases):
            for _, about, rests_on, falses, _ in case:
                if about is not None:
                    yield from ((self._at(c), self._at(about), True, number) for c in rests_on)
                for cause in rests_on if about is None else [about]:
                    yield from ((self._at(cause), self._at(c), False, number) for c in falses)

    def _lines(self, cases: Sequence[list[Line]], indent: str) -> Iterator[str]:
        for case in cases:
            start, joint = indent, ", then "
            for words, _, _, falses, nested in case:
                denied = listed([self._is(false, "is not") for false in falses])
                if nested:
                    yield f"{start}{denied}, because"
                    yield from self._lines(nested, start + "  ")
                else:
                    yield f"{start}{words}{denied and joint}{denied}"
                start, joint = indent + "  ", ", so "

    def _claim(
        self, alive: int, level: int, form: int, roots: list[int], target: int
    ) -> list[list[Line]]:
        """A case for each assumption. It ends in the target, or else in a clash."""
        goal = None if form in (forms.IF_TRUE, forms.IF_FALSE) else target
        truths = TRUTHS.get(form, [True])
        return [self._case(alive, level, root, truth, goal) for root in roots for truth in truths]

    def _case(self, alive: int, level: int, root: int, truth: bool, goal: int | None) -> list[Line]:
        words = np.frombuffer(alive.to_bytes(MOST // 8, "little"), np.uint64)
        search.retrace(self._room, words, level, root, truth)
        # These are copied, since a nested chain uses the workspace again.
        trace, branch = self._scan.traces[2 * root + truth], self._scan.branch
        reasons, findings = trace["reasons"].copy(), branch.findings[: branch.finding_count].copy()
        clash, clash_reason = int(trace["clash"]), trace["clash_reason"].item()
        lines = [Line(f"if {self._is(root, 'is' if truth else 'is not')}", root, (), [])]
        by_candidate, by_finding = {root: lines[0]}, dict[int, Line]()

        def line_of(candidate: int) -> Line:
            """The one that decides the candidate. It is added if it is not there yet."""
            if candidate not in by_candidate:
                by_candidate[candidate] = deduced(candidate, *reasons.item(candidate))
            return by_candidate[candidate]

        def deduced(candidate: int, kind: int, _: int, source: int) -> Line:
            if kind == LAST:
                return added(self._last(candidate, source, alive))
            if kind == FOUND and source not in by_finding:
                by_finding[source] = added(self._found(findings[source:][:1], candidate, alive))
            line = by_finding[source] if kind == FOUND else line_of(source)
            line.falses.append(candidate)
            return line

        def added(line: Line) -> Line:
            for cause in line.rests_on:
                line_of(cause)
            lines.append(line)
            return line

        line_of(clash if goal is None else goal)
        if goal is None:
            deduced(clash, *clash_reason)
            lines.append(self._clash(clash))
        return lines

    def _last(self, candidate: int, group: int, alive: int) -> Line:
        kind, unit, digit, *_ = self._groups.item(group)
        why = f"the last place for {self._say.a_digit[digit]} in {self._say.unit[unit]}"
        words = f"{self._is(candidate)} ({'its last digit' if kind == CELL else why})"
        return Line(words, candidate, self._members(group, alive & ~(1 << candidate)), [])

    def _clash(self, candidate: int) -> Line:
        cell, digit = self._is(candidate).split(" is ")
        return Line(f"but {cell} cannot both be {digit} and not be {digit}", None, (), [])

    def _found(self, one: np.ndarray, victim: int, at_first: int) -> Line:
        """A pattern or a chain within a branch. It rests on candidates that the branch has lost."""
        if one["kind"] == forms.A_CHAIN:
            search.trace_finding(self._room, one)
        finding = Finding.at(one, 0)
        alive, needs = (int.from_bytes(each, "little") for each in (finding.alive, finding.needs))
        rests_on, form, source = [*bits(needs & at_first & ~alive)], finding.form, finding.source
        if finding.kind == forms.A_PATTERN:
            return Line(self._pattern(form, finding.path[:4].tolist()), None, rests_on, [])
        if finding.kind == forms.A_CHAIN:
            return Line("", None, rests_on, [], [self._chain(finding, victim, alive)])
        roots = self._members(source, alive) if form >= forms.EACH_DIGIT else [source]
        cases = self._claim(alive, finding.degree, form, roots, finding.target)
        return Line("", None, rests_on, [], cases)

    def _pattern(self, form: int, path: list[int]) -> str:
        """The path has two groups, and the two that cover them."""
        base, base_cells, base_digits = self._named(path[:2])
        cover, cover_cells, cover_digits = self._named(path[2:])
        if form == forms.NAKED_PAIR:
            return f"in {cover}, {base_cells} can hold only {cover_digits}"
        if form == forms.HIDDEN_PAIR:
            return f"the {base_digits} of {base} fit only in {cover_cells}"
        return f"the {base_digits}{'s' * (form == forms.X_WING)} of {base} must be in {cover}"

    def _named(self, groups: list[int]) -> list[str]:
        """Their units, their cells and their digits."""
        rows = map(self._groups.item, groups)
        columns = zip(*((unit, self._cells[each[0]], digit) for _, unit, digit, *_, each in rows))
        tables = self._say.unit, self._say.cell, self._say.digit
        return [listed([names[n] for n in sorted({*ns})]) for names, ns in zip(tables, columns)]

    def _chain(self, finding: Finding, victim: int, alive: int) -> list[Line]:
        """An alternating chain of any form, as one that assumes its victim."""
        path = finding.path[: finding.length].tolist()[::-1]
        if finding.form != forms.IF_TRUE:
            path = [*path[1:], victim] if path[1] == victim else [victim, *path, victim]
        lines = [Line(f"if {self._is(path[0])}", path[0], (), [path[1]])]
        for before, true, false in zip(path[1::2], path[2::2], path[3::2]):
            seats = self._candidates["seats"]["group"][true, : self._candidates["seat_count"][true]]
            groups = seats[int(finding.degree == forms.IN_UNITS) :].tolist()
            links = (self._last(true, group, alive) for group in groups)
            lines.append(next(link for link in links if link.rests_on == [before]))
            lines[-1].falses.append(false)
        return [*lines, self._clash(victim)]

    def _members(self, group: int, among: int) -> list[int]:
        *_, count, candidates = self._groups.item(group)
        return [member for member in candidates[:count].tolist() if among >> member & 1]

    def _is(self, candidate: int, verb: str = "is") -> str:
        say = self._say
        return f"{say.cell[self._cells[candidate]]} {verb} {say.digit[self._digits[candidate]]}"

    def _at(self, candidate: int) -> Candidate:
        return self._say.candidate(self._cells[candidate], self._digits[candidate])
