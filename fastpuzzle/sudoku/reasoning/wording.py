"""A step as a sentence: what follows, a colon, and why. A kernel fills in these templates.

A slot names a part of the step's patches: `{cells 0}` has the cells of the first that it shows,
`{digits 1: or}` the digits of all later ones with `or` before the last, and `{unit placed}` the
unit in which it places a digit. `degree` is the strategy's. Python puts a proof in place of `%s`.
"""

import re
from functools import lru_cache
from typing import Any

import numpy as np

from fastpuzzle._io.columns import packed
from fastpuzzle.sudoku.engine.strategies import forms, sentences, steps
from fastpuzzle.sudoku.engine.strategies.board import MOST_PATCHES
from fastpuzzle.sudoku.engine.strategies.driver import Pipeline, Strategy
from fastpuzzle.sudoku.engine.strategies.sentences import Book, Lexicon, Phrases, Piece
from fastpuzzle.sudoku.reasoning import catalog
from fastpuzzle.sudoku.reasoning.naming import Names

ONLY_PLACE = "the only place for {a_digit placed} in {unit placed}"
LOCKED = "the {digits 0} of {unit 0} is in {cells 0 or}, and "
JOINS = "; the digit that prevents it joins {cells 0} in using up {digits 0} in {unit 0}"
SWAP = "if {cells N:} held only {digits N}, they could swap, and the solution would not be unique"
PAIRS_UP = "unless {guards N:}, every candidate pairs up and no solution is unique"
ALL_DIFFER = "{cells :} can hold only {digits 0}, and none of those"
CHAIN = "if {cells 0} is not {digits 0}, then {chain 1:}"


def _deadly(reason: str) -> dict[int | None, str]:
    """Two of the forms show a patch of their own before the pattern."""
    alone, later = reason.replace("N", "0"), reason.replace("N", "1")
    return {None: alone, forms.LOCKED_DIGIT: LOCKED + later, forms.SUBSET: later + JOINS}


# By finder, and then by form if that matters. None stands for all other forms.
REASONS: dict[str, str | dict[int | None, str]] = {
    "backtracking": "no strategy applies here, so this is from the search",
    "singles.apply_values": "each shares a unit with a cell that has that digit",
    "singles.full_house": "the last blank in {unit placed}",
    "singles.hidden_single": ONLY_PLACE,
    "singles.naked_single": "the only digit that is left for this cell",
    catalog.INTERSECTION: "the {digits 0} of {unit 0} must be in {unit 1}",
    catalog.NAKED: "in {unit 0}, {cells 0} can hold only {digits 0}",
    catalog.HIDDEN: "the {digits 0} of {unit 0} fit only in {cells 0}",
    catalog.FISH: {
        forms.OF_ROWS: "the {digits 0}s of rows {rows :} must be in columns {columns :}",
        None: "the {digits 0}s of columns {columns :} must be in rows {rows :}",
    },
    catalog.LINKS: "the {digits 0} of {unit 0} is in {cells 0 or}, or else in {cells 1 or}, "
    "and then that of {unit 3} is in {cells 3 or}",
    catalog.PIVOT_WING: "whether {cells 2} is {digits 2 or}, {cells :degree or} is {digits struck}",
    catalog.W_WING: "one of {cells 1:} is {digits struck}, "
    "since {unit 0} would have no place for {a_digit 0} if both were {digits 0}",
    catalog.LARGE_WING: {
        forms.TWO_LINKS: ALL_DIFFER + " twice, so they hold them all",
        None: ALL_DIFFER + " but {digits struck} twice, so one of them is {digits struck}",
    },
    catalog.DEADLY_LOOP: _deadly(SWAP),
    catalog.GRAVE: _deadly(PAIRS_UP),
    catalog.CHAIN: {
        forms.LOOP: CHAIN + ", which closes a loop, "
        "so either all of that holds or all its opposites do",
        None: CHAIN,
    },
    catalog.EXCLUSION: "otherwise every way to fill {cells :degree} repeats a digit in a unit "
    "or leaves no digit for {cells degree: or}",
    catalog.FORCING: {
        forms.EITHER_WAY: "this follows whether {cells 0} is {digits 0} or not",
        forms.EACH_DIGIT: "this follows whether {cells 0} is {digits : or}",
        forms.EACH_PLACE: "this follows whether the {digits 0} of {unit 0} is in {cells : or}",
        None: "the opposite leads to a contradiction",
    },
}
SPELLINGS = {"bug": "BUG", "xy-loop": "XY-loop", "x-chain": "X-chain", "nishio": "Nishio"}
SLOT = re.compile(r"\{(\w+) ?([\w:]*)( or)?\}")


def template(strategy: Strategy, form: int) -> str:
    name, reason = strategy.name, REASONS.get(strategy.finder, f"by {strategy.name}")
    reason = reason if isinstance(reason, str) else reason.get(form, reason[None])
    for end in range(5, 2 * strategy.degree, 2) if strategy.finder == catalog.LINKS else ():
        reason += f", so that of {{unit {end}}} is in {{cells {end} or}}"
    if strategy.finder.startswith("singles.") or strategy.family in ("own", "backtracking"):
        return "{effect}: " + reason
    if strategy.family == "direct":
        reason = f"{ONLY_PLACE}, since {reason}"
    label = SPELLINGS.get(name, name.replace("-", " "))
    label = f"{name.removesuffix('-wing').upper()}-wing" if name.endswith("-wing") else label
    reason = reason.replace("degree", str(strategy.degree))
    return f"{{effect}}: {reason} ({label}){'%s' * (strategy.finder == catalog.FORCING)}"


def _as_json(strategy: Strategy, text: str) -> str:
    rating = "{rating}" if 0 < strategy.tenths < catalog.UNRATED else "null"
    changes = '"placed":[{candidates placed}],"removed":[{candidates struck}]'
    pattern = '"pattern":[%s]' if strategy.finder == catalog.FORCING else '"pattern":[{pattern}]'
    return f'{{"strategy":"{strategy.name}","rating":{rating},"text":"{text}",{changes},{pattern}}}'


@lru_cache(16)
def book_for(strategies: Pipeline, as_json: bool) -> Book:
    """Each template is cut into a literal, a slot, a literal and so on, and then its end."""
    literals, pieces = [*sentences.FIRST_LITERALS, "," if as_json else "\n"], list[Any]()
    keys = [(s, template(s, form)) for s in strategies for form in range(sentences.MOST_FORMS)]
    firsts = dict.fromkeys(keys, 0)
    for strategy, text in firsts:
        firsts[strategy, text] = len(pieces)
        parts = SLOT.split(_as_json(strategy, text) if as_json else text)
        for place in range(0, len(parts), 4):
            pieces += (sentences.LITERAL, len(literals), 0, 0, 0), _slot(*parts[place + 1 :][:3])
            literals.append(parts[place])
    templates = np.array([firsts[key] for key in keys], np.int64)
    return Book(_phrases(literals), np.array(pieces, Piece.dtype), templates)


@lru_cache(256)
def _slot(kind: str = "end", which: str = "", last: str | None = None) -> tuple[int, ...]:
    role = {"struck": steps.STRUCK, "placed": steps.PLACED}.get(which, steps.SHOWN)
    start, colon, stop = which.partition(":") if role == steps.SHOWN else ("", ":", "")
    span = int(start or 0), int(stop or MOST_PATCHES) if colon else int(start or 0) + 1
    return getattr(sentences, kind.upper()), sentences.OR if last else sentences.AND, role, *span


@lru_cache(16)
def lexicon_for(say: Names) -> Lexicon:
    names = _phrases([*say.cell, *say.digit, *say.a_digit, *say.unit])
    return Lexicon(names, say.shape.size, say.shape.units)


def _phrases(strings: list[str]) -> Phrases:
    lines = packed(strings)
    return Phrases(lines.text, lines.starts)
