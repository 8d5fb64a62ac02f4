"""A step as a sentence: what follows, a colon, and why."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import NamedTuple

from fastpuzzle._native.bits import bits
from fastpuzzle.sudoku.engine.strategies import forms
from fastpuzzle.sudoku.engine.strategies.driver import Strategy
from fastpuzzle.sudoku.reasoning import catalog
from fastpuzzle.sudoku.shape import Shape
from fastpuzzle.sudoku.text.writing import cell_names

SAID_WITH_A_VOWEL = {"8", "11", "18", *"AEFHILMNORSX"}
SELF_EVIDENT = {"values", "singles", "own", "backtracking"}  # families whose names add nothing
SPELLINGS = {"bug": "BUG", "xy-loop": "XY-loop", "x-chain": "X-chain", "nishio": "Nishio"}


class Patch(NamedTuple):
    """Cells and digits count from 0."""

    unit: int
    cells: list[int]
    digits: list[int]


class Finding(NamedTuple):
    strategy: Strategy
    form: int
    shown: list[Patch]
    struck: list[Patch]
    placed: list[Patch]


@lru_cache(1 << 12)
def _bits(mask: int) -> list[int]:
    return list(bits(mask))


def listed(words: Iterable[str], last: str = "and") -> str:
    each = [*words]
    final = each.pop()
    return f"{', '.join(each)} {last} {final}" if each else final


class Wording:
    def __init__(self, shape: Shape, symbols: str | None) -> None:
        self.shape, self.names = shape, cell_names(shape.size, symbols)[1:]
        self.cell_names = [*map(shape.cell_name, range(shape.size**2))]
        self._units = shape.units.tolist()
        self.patch = lru_cache(1 << 14)(self._patch)

    def _patch(self, unit: int, positions: int, digits: int) -> Patch:
        cells = self._units[unit]
        return Patch(unit, [cells[at] for at in _bits(positions)], _bits(digits))

    def sentence(self, finding: Finding) -> str:
        strategy = finding.strategy
        sentence = f"{self.effect(finding)}: {REASONS[strategy.finder](self, finding)}"
        if strategy.family in SELF_EVIDENT or strategy.name == "full-house":
            return sentence
        if strategy.name.endswith("-wing"):
            return f"{sentence} ({strategy.name.removesuffix('-wing').upper()}-wing)"
        return f"{sentence} ({SPELLINGS.get(strategy.name, strategy.name.replace('-', ' '))})"

    def effect(self, finding: Finding) -> str:
        for patch in finding.placed:
            return f"{self.cells(patch.cells)} is {self.digits(patch.digits)}"
        lost: dict[int, int] = {}
        for patch in finding.struck:
            digits = sum([1 << digit for digit in patch.digits])
            for cell in patch.cells:
                lost[cell] = lost.get(cell, 0) | digits
        alike: dict[int, list[int]] = {}
        for cell in sorted(lost):
            alike.setdefault(lost[cell], []).append(cell)
        return "; ".join(
            [
                f"{self.cells(cells)} {'are' if cells[1:] else 'is'} not "
                f"{self.digits(_bits(digits), 'or')}"
                for digits, cells in alike.items()
            ]
        )

    def cells(self, cells: Iterable[int], last: str = "and") -> str:
        return listed(map(self.cell_names.__getitem__, cells), last)

    def digits(self, digits: Iterable[int], last: str = "and") -> str:
        return listed(map(self.names.__getitem__, digits), last)

    def a_digit(self, digit: int) -> str:
        name = self.names[digit]
        return f"{'an' if name.upper() in SAID_WITH_A_VOWEL else 'a'} {name}"

    def unit(self, patch: Patch) -> str:
        return self.shape.unit_name(patch.unit)


wording_for = lru_cache(16)(Wording)


def _cells_of(patches: Iterable[Patch]) -> list[int]:
    return [cell for patch in patches for cell in patch.cells]


def _only_place(say: Wording, patch: Patch) -> str:
    return f"the only place for {say.a_digit(patch.digits[0])} in {say.unit(patch)}"


def _direct(say: Wording, finding: Finding, reason: str) -> str:
    for patch in finding.placed:
        return f"{_only_place(say, patch)}, since {reason}"
    return reason


def _intersection(say: Wording, finding: Finding) -> str:
    base, cover = finding.shown
    reason = f"the {say.digits(base.digits)} of {say.unit(base)} must be in {say.unit(cover)}"
    return _direct(say, finding, reason)


def _naked_subset(say: Wording, finding: Finding) -> str:
    [subset] = finding.shown
    return (
        f"in {say.unit(subset)}, {say.cells(subset.cells)} can hold only "
        f"{say.digits(subset.digits)}"
    )


def _hidden_subset(say: Wording, finding: Finding) -> str:
    [subset] = finding.shown
    reason = (
        f"the {say.digits(subset.digits)} of {say.unit(subset)} fit only in "
        f"{say.cells(subset.cells)}"
    )
    return _direct(say, finding, reason)


def _fish(say: Wording, finding: Finding) -> str:
    size, lines = say.shape.size, finding.shown
    in_rows = lines[0].unit < size
    crossings = sorted({divmod(cell, size)[in_rows] for cell in _cells_of(lines)})
    base, cover = ("rows", "columns") if in_rows else ("columns", "rows")
    return (
        f"the {say.digits(lines[0].digits)}s of {base} "
        f"{listed(str(line.unit % size + 1) for line in lines)} must be in {cover} "
        f"{listed(str(crossing + 1) for crossing in crossings)}"
    )


def _strong_links(say: Wording, finding: Finding) -> str:
    ends, digit = finding.shown, say.digits(finding.shown[0].digits)
    links = ", so ".join(
        f"that of {say.unit(end)} is in {say.cells(end.cells, 'or')}" for end in ends[3::2]
    )
    return (
        f"the {digit} of {say.unit(ends[0])} is in {say.cells(ends[0].cells, 'or')}, or else in "
        f"{say.cells(ends[1].cells, 'or')}, and then {links}"
    )


def _pivot_wing(say: Wording, finding: Finding) -> str:
    one, other, pivot = finding.shown
    holders = _cells_of(finding.shown[: len(pivot.digits)])
    return (
        f"whether {say.cells(pivot.cells)} is {say.digits(pivot.digits, 'or')}, "
        f"{say.cells(holders, 'or')} is {say.digits(set(one.digits) & set(other.digits))}"
    )


def _w_wing(say: Wording, finding: Finding) -> str:
    link, *pair = finding.shown
    return (
        f"one of {say.cells(_cells_of(pair))} is {say.digits(finding.struck[0].digits)}, since "
        f"{say.unit(link)} would have no place for {say.a_digit(link.digits[0])} if both were "
        f"{say.digits(link.digits)}"
    )


def _large_wing(say: Wording, finding: Finding) -> str:
    body, tip = finding.shown
    cells = f"{say.cells(body.cells + tip.cells)} can hold only {say.digits(body.digits)}"
    if finding.form == forms.TWO_LINKS:
        return f"{cells}, and none of those twice, so they hold them all"
    digit = say.digits(finding.struck[0].digits)
    return f"{cells}, and none of those but {digit} twice, so one of them is {digit}"


def _deadly_pattern(say: Wording, finding: Finding) -> str:
    has_more = finding.form in (forms.SUBSET, forms.LOCKED_DIGIT)
    more, cells = finding.shown[0], finding.shown[has_more:]
    if finding.strategy.finder == catalog.GRAVE:
        guards = [f"{say.cells(c.cells)} is {say.digits(c.digits, 'or')}" for c in cells]
        reason = (
            f"unless {listed(guards, 'or')}, every candidate pairs up and no solution is unique"
        )
    else:
        reason = (
            f"if {say.cells(sorted(_cells_of(cells)))} held only {say.digits(cells[0].digits)}, "
            "they could swap, and the solution would not be unique"
        )
    if finding.form == forms.LOCKED_DIGIT:
        place = say.cells(more.cells, "or")
        return f"the {say.digits(more.digits)} of {say.unit(more)} is in {place}, and {reason}"
    if finding.form == forms.SUBSET:
        return (
            f"{reason}; the digit that prevents it joins {say.cells(more.cells)} in using up "
            f"{say.digits(more.digits)} in {say.unit(more)}"
        )
    return reason


def _chain(say: Wording, finding: Finding) -> str:
    first, second, *rest = (
        f"{say.cell_names[cell]} is {'' if index % 2 else 'not '}{say.names[digit]}"
        for index, (_, [cell], [digit]) in enumerate(finding.shown)
    )
    chain = f"if {first}, then {', so '.join([second, *rest])}"
    if finding.form == forms.LOOP:
        return f"{chain}, which closes a loop, so either all of that holds or all its opposites do"
    return chain


def _exclusion(say: Wording, finding: Finding) -> str:
    cells, count = _cells_of(finding.shown), finding.strategy.degree
    return (
        f"otherwise every way to fill {say.cells(sorted(cells[:count]))} repeats a digit in a unit "
        f"or leaves no digit for {say.cells(cells[count:], 'or')}"
    )


def _forcing_chain(say: Wording, finding: Finding) -> str:
    """The lines of the chain itself follow below this."""
    first, cells = finding.shown[0], _cells_of(finding.shown)
    cell, digit = say.cells(first.cells), say.digits(first.digits)
    if finding.form in (forms.IF_TRUE, forms.IF_FALSE):
        return "the opposite leads to a contradiction"
    if finding.form == forms.EITHER_WAY:
        return f"this follows whether {cell} is {digit} or not"
    if finding.form == forms.EACH_DIGIT:
        digits = say.digits([patch.digits[0] for patch in finding.shown], "or")
        return f"this follows whether {cell} is {digits}"
    return f"this follows whether the {digit} of {say.unit(first)} is in {say.cells(cells, 'or')}"


# By finder. A user's own strategy has none.
REASONS: dict[str, Callable[[Wording, Finding], str]] = {
    "": lambda _, finding: f"by {finding.strategy.name}",
    "backtracking": lambda *_: "no strategy applies here, so this is from the search",
    "singles.apply_values": lambda *_: "each shares a unit with a cell that has that digit",
    "singles.full_house": lambda say, finding: f"the last blank in {say.unit(finding.placed[0])}",
    "singles.hidden_single": lambda say, finding: _only_place(say, finding.placed[0]),
    "singles.naked_single": lambda *_: "the only digit that is left for this cell",
    catalog.INTERSECTION: _intersection,
    catalog.NAKED: _naked_subset,
    catalog.HIDDEN: _hidden_subset,
    catalog.FISH: _fish,
    catalog.LINKS: _strong_links,
    catalog.PIVOT_WING: _pivot_wing,
    catalog.W_WING: _w_wing,
    catalog.LARGE_WING: _large_wing,
    catalog.DEADLY_LOOP: _deadly_pattern,
    catalog.GRAVE: _deadly_pattern,
    catalog.CHAIN: _chain,
    catalog.EXCLUSION: _exclusion,
    catalog.FORCING: _forcing_chain,
}
