"""A step as a sentence: what follows, a colon, and why."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import NamedTuple

from fastpuzzle.sudoku.engine.strategies import forms
from fastpuzzle.sudoku.engine.strategies.driver import Strategy
from fastpuzzle.sudoku.reasoning import catalog
from fastpuzzle.sudoku.reasoning.naming import Names, Patch, listed

SELF_EVIDENT = {"values", "singles", "own", "backtracking"}  # families whose names add nothing
SPELLINGS = {"bug": "BUG", "xy-loop": "XY-loop", "x-chain": "X-chain", "nishio": "Nishio"}


class Finding(NamedTuple):
    strategy: Strategy
    form: int
    shown: list[Patch]
    struck: list[Patch]
    placed: list[Patch]


def sentence(say: Names, finding: Finding) -> str:
    strategy = finding.strategy
    reason = REASONS[strategy.finder](say, finding)
    if strategy.family == "direct" and finding.shown:
        reason = f"{_only_place(say, finding)}, since {reason}"
    return f"{_effect(say, finding)}: {reason}{_label(strategy.name, strategy.family)}"


@cache
def _label(name: str, family: str) -> str:
    if family in SELF_EVIDENT or name == "full-house":
        return ""
    if name.endswith("-wing"):
        return f" ({name.removesuffix('-wing').upper()}-wing)"
    return f" ({SPELLINGS.get(name, name.replace('-', ' '))})"


def _effect(say: Names, finding: Finding) -> str:
    for patch in finding.placed:
        return f"{say.cells(patch.cells)} is {say.digits(patch.digits)}"
    lost: dict[int, set[int]] = {}
    for _, cells, digits in finding.struck:
        for cell in cells:
            lost.setdefault(cell, set()).update(digits)
    alike: dict[tuple[int, ...], tuple[int, ...]] = {}
    for cell in sorted(lost):
        digits = tuple(sorted(lost[cell]))
        alike[digits] = (*alike.get(digits, ()), cell)
    losses = [
        f"{say.cells(cells)} {'are' if cells[1:] else 'is'} not {say.digits(digits, 'or')}"
        for digits, cells in alike.items()
    ]
    return "; ".join(losses)


def _cells_of(patches: Iterable[Patch]) -> tuple[int, ...]:
    return tuple([cell for patch in patches for cell in patch.cells])


def _only_place(say: Names, finding: Finding) -> str:
    [(unit, _, [digit])] = finding.placed
    return f"the only place for {say.a_digit[digit]} in {unit}"


def _intersection(say: Names, finding: Finding) -> str:
    base, cover = finding.shown
    return f"the {say.digits(base.digits)} of {base.unit} must be in {cover.unit}"


def _naked_subset(say: Names, finding: Finding) -> str:
    [(unit, cells, digits)] = finding.shown
    return f"in {unit}, {say.cells(cells)} can hold only {say.digits(digits)}"


def _hidden_subset(say: Names, finding: Finding) -> str:
    [(unit, cells, digits)] = finding.shown
    return f"the {say.digits(digits)} of {unit} fit only in {say.cells(cells)}"


def _fish(say: Names, finding: Finding) -> str:
    unit, _, digits = finding.shown[0]
    places = zip(*(divmod(cell, say.size) for cell in _cells_of(finding.shown)))
    rows, columns = (listed([str(line + 1) for line in sorted(set(lines))]) for lines in places)
    if unit.startswith("row"):
        return f"the {say.digits(digits)}s of rows {rows} must be in columns {columns}"
    return f"the {say.digits(digits)}s of columns {columns} must be in rows {rows}"


def _strong_links(say: Names, finding: Finding) -> str:
    first, second, *rest = finding.shown
    links = [f"that of {end.unit} is in {say.cells(end.cells, 'or')}" for end in rest[1::2]]
    return (
        f"the {say.digits(first.digits)} of {first.unit} is in {say.cells(first.cells, 'or')}, "
        f"or else in {say.cells(second.cells, 'or')}, and then {', so '.join(links)}"
    )


def _pivot_wing(say: Names, finding: Finding) -> str:
    one, other, pivot = finding.shown
    holders, [digit] = finding.shown[: len(pivot.digits)], set(one.digits) & set(other.digits)
    return (
        f"whether {say.cells(pivot.cells)} is {say.digits(pivot.digits, 'or')}, "
        f"{say.cells(_cells_of(holders), 'or')} is {say.digit[digit]}"
    )


def _w_wing(say: Names, finding: Finding) -> str:
    (unit, _, [link]), *pair = finding.shown
    return (
        f"one of {say.cells(_cells_of(pair))} is {say.digits(finding.struck[0].digits)}, since "
        f"{unit} would have no place for {say.a_digit[link]} if both were {say.digit[link]}"
    )


def _large_wing(say: Names, finding: Finding) -> str:
    body, tip = finding.shown
    cells = f"{say.cells(body.cells + tip.cells)} can hold only {say.digits(body.digits)}"
    if finding.form == forms.TWO_LINKS:
        return f"{cells}, and none of those twice, so they hold them all"
    digit = say.digits(finding.struck[0].digits)
    return f"{cells}, and none of those but {digit} twice, so one of them is {digit}"


def _deadly_pattern(say: Names, finding: Finding) -> str:
    has_more = finding.form in (forms.SUBSET, forms.LOCKED_DIGIT)
    (unit, cells, digits), pattern = finding.shown[0], finding.shown[has_more:]
    if finding.strategy.finder == catalog.GRAVE:
        guards = listed([f"{say.cells(c)} is {say.digits(d, 'or')}" for _, c, d in pattern], "or")
        reason = f"unless {guards}, every candidate pairs up and no solution is unique"
    else:
        loop, pair = say.cells(tuple(sorted(_cells_of(pattern)))), say.digits(pattern[0].digits)
        reason = (
            f"if {loop} held only {pair}, they could swap, and the solution would not be unique"
        )
    if finding.form == forms.LOCKED_DIGIT:
        return f"the {say.digits(digits)} of {unit} is in {say.cells(cells, 'or')}, and {reason}"
    if finding.form == forms.SUBSET:
        joining = f"joins {say.cells(cells)} in using up {say.digits(digits)} in {unit}"
        return f"{reason}; the digit that prevents it {joining}"
    return reason


def _chain(say: Names, finding: Finding) -> str:
    first, *rest = [
        f"{say.cell[cell]} is {'' if index % 2 else 'not '}{say.digit[digit]}"
        for index, (_, [cell], [digit]) in enumerate(finding.shown)
    ]
    chain = f"if {first}, then {', so '.join(rest)}"
    if finding.form == forms.LOOP:
        return f"{chain}, which closes a loop, so either all of that holds or all its opposites do"
    return chain


def _exclusion(say: Names, finding: Finding) -> str:
    cells, count = _cells_of(finding.shown), finding.strategy.degree
    return (
        f"otherwise every way to fill {say.cells(tuple(sorted(cells[:count])))} repeats a digit "
        f"in a unit or leaves no digit for {say.cells(cells[count:], 'or')}"
    )


def _forcing_chain(say: Names, finding: Finding) -> str:
    """The lines of the chain itself follow below this."""
    unit, [cell], [digit] = finding.shown[0]
    if finding.form in (forms.IF_TRUE, forms.IF_FALSE):
        return "the opposite leads to a contradiction"
    if finding.form == forms.EITHER_WAY:
        return f"this follows whether {say.cell[cell]} is {say.digit[digit]} or not"
    if finding.form == forms.EACH_DIGIT:
        digits = tuple(patch.digits[0] for patch in finding.shown)
        return f"this follows whether {say.cell[cell]} is {say.digits(digits, 'or')}"
    places = say.cells(_cells_of(finding.shown), "or")
    return f"this follows whether the {say.digit[digit]} of {unit} is in {places}"


# By finder. A user's own strategy has none.
REASONS: dict[str, Callable[[Names, Finding], str]] = {
    "": lambda _, finding: f"by {finding.strategy.name}",
    "backtracking": lambda *_: "no strategy applies here, so this is from the search",
    "singles.apply_values": lambda *_: "each shares a unit with a cell that has that digit",
    "singles.full_house": lambda _, finding: f"the last blank in {finding.placed[0].unit}",
    "singles.hidden_single": _only_place,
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
