"""The proof of a forcing chain in words, one deduction a line."""

from collections.abc import Iterator

from fastpuzzle.sudoku.engine.strategies import forms
from fastpuzzle.sudoku.engine.strategies.forcing.proofs import Case, Fact, Line, Pattern, Place
from fastpuzzle.sudoku.reasoning.wording import Wording, listed

INDENT = "  "


def lines_of(say: Wording, cases: list[Case], indent: str = INDENT) -> Iterator[str]:
    """A case starts with `if`, and the rest of it is indented below that."""
    deeper = indent + INDENT
    for case in cases:
        for line in case.lines:
            if line.reason is None:
                yield f"{indent}if {_fact(say, line)}{_falses(say, line, ', then ')}"
            elif isinstance(line.reason, Place):
                reason = _last_of(say, line.reason)
                yield f"{deeper}{_fact(say, line)} ({reason}){_falses(say, line, ', so ')}"
            elif isinstance(line.reason, Pattern):
                yield f"{deeper}{_pattern(say, line.reason)}{_falses(say, line, ', so ')}"
            else:
                yield f"{deeper}{_falses(say, line, '')}, because"
                yield from lines_of(say, line.reason, deeper + INDENT)
        if case.clash:
            cell, digit = say.cell_names[case.clash.cell], say.names[case.clash.digit]
            yield f"{deeper}but {cell} cannot both be {digit} and not be {digit}"


def _said(say: Wording, fact: Fact) -> str:
    verb = "is" if fact.holds else "is not"
    return f"{say.cell_names[fact.cell]} {verb} {say.names[fact.digit]}"


def _fact(say: Wording, line: Line) -> str:
    assert line.fact
    return _said(say, line.fact)


def _falses(say: Wording, line: Line, before: str) -> str:
    return before + listed([_said(say, fact) for fact in line.falses]) if line.falses else ""


def _last_of(say: Wording, place: Place) -> str:
    if place.unit is None:
        return "its last digit"
    return f"the last place for {say.a_digit(place.digit)} in {say.shape.unit_name(place.unit)}"


def _pattern(say: Wording, pattern: Pattern) -> str:
    def units(places: list[Place]) -> str:
        numbers = sorted({place.unit for place in places if place.unit is not None})
        return listed(map(say.shape.unit_name, numbers))

    def digits(places: list[Place]) -> str:
        return say.digits(sorted({place.digit for place in places}))

    def cells(places: list[Place]) -> str:
        return say.cells(sorted(place.cell for place in places))

    form, bases, covers = pattern
    if form == forms.NAKED_PAIR:
        return f"in {units(covers)}, {cells(bases)} can hold only {digits(covers)}"
    if form == forms.HIDDEN_PAIR:
        return f"the {digits(bases)} of {units(bases)} fit only in {cells(covers)}"
    plural = "s" * (form == forms.X_WING)
    return f"the {digits(bases)}{plural} of {units(bases)} must be in {units(covers)}"
