"""Follow the printed words of a chain, and confirm each of them by the rules alone.

A candidate is (cell, digit), and a fact is (candidate, whether it holds). `known` is a set of
facts, which starts with every candidate that the grid has lost.
"""

import re
from itertools import pairwise

FACT = r"r(\d+)c(\d+) is (not )?(\d+)"


class Checker:
    def __init__(self, units):
        self.size, self.units = len(units[0]), units
        digits = range(1, self.size + 1)
        self.groups = [{(cell, digit) for digit in digits} for cell in range(self.size**2)]
        self.groups += [{(cell, digit) for cell in unit} for unit in units for digit in digits]
        self.rivals = {}
        for group in self.groups:
            for candidate in group:
                self.rivals.setdefault(candidate, set()).update(group - {candidate})

    def facts(self, words):
        return [
            (((int(row) - 1) * self.size + int(column) - 1, int(digit)), not negated)
            for row, column, negated, digit in re.findall(FACT, words)
        ]

    def cells(self, words):
        found = re.findall(r"r(\d+)c(\d+)", words)
        return [(int(row) - 1) * self.size + int(column) - 1 for row, column in found]

    def units_in(self, words):
        kinds = {"row": 0, "column": 1, "box": 2, "region": 2}
        found = re.findall(r"(row|column|box|region) (\d+)|the (main |anti-)diagonal", words)
        return [
            self.units[
                kinds[kind] * self.size + int(number) - 1 if kind else -1 - (which == "main ")
            ]
            for kind, number, which in found
        ]

    def check_step(self, text, known):
        """The step's first line says what holds, and the indented lines prove it."""
        claim, *proof = text.splitlines()
        [fact] = self.facts(claim.partition(":")[0])
        assert fact in self.proved(proof, known), text

    def check_alternating(self, text, known):
        """Either its first assumption is wrong or its last deduction holds."""
        effect, _, chain = text.partition(": ")
        facts = self.facts(chain)
        for (before, _), (candidate, holds) in pairwise(facts):
            if holds:
                assert {before, candidate} in [self.left(g, known) for g in self.groups], text
            else:
                assert candidate in self.rivals[before], text
        falses, trues = [c for c, _ in facts[::2]], [c for c, _ in facts[1::2]]
        pairs = [(falses[0], trues[-1])]
        if "closes a loop" in chain:
            assert falses[0] in self.rivals[trues[-1]], text
            pairs += zip(falses[1:], trues)
        for part in effect.split("; "):
            digits = re.findall(r"\d+", part.partition(" not ")[2])
            for victim in [(cell, int(digit)) for cell in self.cells(part) for digit in digits]:
                assert any({*pair} <= self.rivals[victim] for pair in pairs), text

    def left(self, group, known):
        return {candidate for candidate in group if (candidate, False) not in known}

    def proved(self, lines, known):
        """The facts that hold in every case that has no contradiction."""
        cases = list(blocks(lines))
        assert all(head.startswith("if ") for head, _ in cases)
        assumed = [self.facts(head)[0] for head, _ in cases]
        ends = [self.follow(head, body, known) for head, body in cases]
        if len(cases) == 1 and ends == [None]:
            candidate, holds = assumed[0]
            facts = {(candidate, not holds)}
        else:
            either_way = len(assumed) == 2 and assumed[1] == (assumed[0][0], False)
            tried = {candidate for candidate, holds in assumed if holds}
            assert either_way or any(self.left(g, known) <= tried <= g for g in self.groups)
            facts = set.intersection(*ends)
        return facts | {(r, False) for c, holds in facts if holds for r in self.rivals[c]}

    def follow(self, head, body, known):
        """All that is known at the end of a case, or None after a contradiction."""
        assumption, *falses = self.facts(head)
        known = known | {assumption}
        self.add_rivals(assumption, falses, known)
        for line, nested in blocks(body):
            if found := re.fullmatch(r"but (\w+) cannot both be (\d+) and not be \2", line):
                candidate = self.cells(found[1])[0], int(found[2])
                assert {(candidate, True), (candidate, False)} <= known, line
                return None
            reason, _, rest = line.partition(", so ")
            if line.endswith(", because"):
                assert set(self.facts(line)) <= self.proved(nested, known), line
                known.update(self.facts(line))
            elif reason.endswith(")"):
                self.add_single(reason, known)
                self.add_rivals(self.facts(reason)[0], self.facts(rest), known)
            else:
                self.add_pattern(reason, self.facts(rest), known)
        return known

    def add_rivals(self, fact, falses, known):
        for candidate, holds in falses:
            assert fact[1] and not holds and candidate in self.rivals[fact[0]]
        known.update(falses)

    def add_single(self, words, known):
        [((cell, digit), holds)] = self.facts(words)
        if words.endswith("(its last digit)"):
            group = self.groups[cell]
        else:
            assert re.search(rf"\(the last place for an? {digit} in ", words)
            group = {(other, digit) for other in self.units_in(words)[0]}
        assert holds and (cell, digit) in group and self.left(group, known) <= {(cell, digit)}
        known.add(((cell, digit), True))

    def add_pattern(self, words, falses, known):
        """So many bases, which share no candidate, use up as many covers."""

        def places(units, digits):
            numbers = map(int, re.findall(r"\d+", digits))
            return [{(cell, n) for cell in unit} for n in numbers for unit in self.units_in(units)]

        def whole(cells):
            return [self.groups[cell] for cell in self.cells(cells)]

        if found := re.fullmatch(r"in (.*), (.*) can hold only (.*)", words):
            bases, covers = whole(found[2]), places(found[1], found[3])
        elif found := re.fullmatch(r"the (.*?) of (.*) fit only in (.*)", words):
            bases, covers = places(found[2], found[1]), whole(found[3])
        else:
            found = re.fullmatch(r"the (\d+)s? of (.*) must be in (.*)", words)
            bases, covers = places(found[2], found[1]), places(found[3], found[1])
        base, cover = set.union(*bases), set.union(*covers)
        assert len(bases) == len(covers) and len(base) == len(bases) * self.size, words
        assert self.left(base, known) <= cover, words
        assert all(not holds and candidate in cover - base for candidate, holds in falses), words
        known.update(falses)


def blocks(lines):
    """Each line at the outermost depth, with the deeper lines below it."""
    depth = min((len(line) - len(line.lstrip()) for line in lines), default=0)
    starts = [number for number, line in enumerate(lines) if line[depth] != " "]
    for start, stop in zip(starts, [*starts[1:], len(lines)]):
        yield lines[start].strip(), lines[start + 1 : stop]


def check_explanation(puzzle, steps, units):
    """Confirm every chain among the steps of a flat puzzle. Returns their strategies."""
    checker, known, checked = Checker(units), set(), set()

    def place(candidate):
        known.update((rival, False) for rival in checker.rivals[candidate])

    for cell, digit in enumerate(puzzle):
        if digit:
            place((cell, digit))
    for step in steps:
        if "\n" in step.text:
            checker.check_step(step.text, known)
            checked.add(step.strategy)
        elif step.strategy in ("x-chain", "xy-loop", "alternating-chain"):
            checker.check_alternating(step.text, known)
            checked.add(step.strategy)
        for row, column, digit in step.placed:
            place(((row - 1) * checker.size + column - 1, digit))
        known.update((((r - 1) * checker.size + c - 1, d), False) for r, c, d in step.removed)
    return checked
