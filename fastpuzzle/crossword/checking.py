"""What is wrong with a fill or a pattern."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from fastpuzzle.crossword.engine.board import GIVEN
from fastpuzzle.crossword.engine.lexicon import WordList
from fastpuzzle.crossword.engine.problem import Problem
from fastpuzzle.crossword.flaws import listing
from fastpuzzle.crossword.model import Grid
from fastpuzzle.crossword.slots import OPEN, UNFILLED, place_of
from fastpuzzle.crossword.styles import AMERICAN, STYLES, breaches
from fastpuzzle.errors import flag, one_of
from fastpuzzle.words.stems import stems_of


class Report(NamedTuple):
    """`notes` are breaches of custom, which a cryptic or a small puzzle may well intend."""

    problems: list[str]
    notes: list[str]

    @property
    def valid(self) -> bool:
        return not self.problems

    def __bool__(self) -> bool:
        return self.valid

    def __str__(self) -> str:
        verdict = [f"invalid: {each}" for each in self.problems] or ["valid"]
        return "\n".join([*verdict, *(f"note: {note}" for note in self.notes)])


def check(
    grid: Grid | str,
    words: WordList = None,
    *,
    min_score: int | None = None,
    max_shared: int | None = None,
    style: str = AMERICAN,
    strict: bool = False,
) -> Report:
    """Judge each entry and the shape, with no search. `strict` makes every note a problem."""
    problem = Problem(grid, words, min_score, max_shared)
    grid = problem.grid
    faults = [f"{place_of(cell, grid.width)} is in no slot" for cell in grid.loose_cells]
    faults += [flaw.reason for flaw in problem.flaws()]
    faults += _unlisted(problem)
    whole = {
        slot.name: entry
        for slot, entry in zip(grid.slots, problem.entries)
        if OPEN not in entry and UNFILLED not in entry
    }
    faults += _repeats(whole, Counter(problem.bank or ()))
    faults += _shared_runs(whole, problem.max_shared)
    notes = list(breaches(grid, one_of("style", style, STYLES)))
    if not problem.bank:
        notes += [f"{slots}: {pair} are related" for slots, pair in related(whole)]
    return Report(faults + notes, []) if flag("strict", strict) else Report(faults, notes)


def _unlisted(problem: Problem) -> Iterator[str]:
    for slot, entry, kind in zip(problem.grid.slots, problem.entries, problem.kinds):
        if kind != GIVEN or problem.words is None:
            continue
        if slot.candidates is not None:
            if entry not in slot.candidates:
                yield f"{slot.name}: {entry} is not one of its candidates"
        elif (score := problem.words.score(entry)) is None:
            yield f"{slot.name}: {entry} is not in the list"
        elif problem.min_score is not None and score < problem.min_score:
            yield f"{slot.name}: {entry} scores {score}, under {problem.min_score}"


def _repeats(entries: dict[str, str], allowed: Counter[str]) -> Iterator[str]:
    slots = defaultdict(list)
    for name, entry in entries.items():
        slots[entry].append(name)
    for entry, names in slots.items():
        if len(names) > max(1, allowed[entry]):
            yield f"{listing(names)}: {entry} is used {len(names)} times"


def related(entries: dict[str, str]) -> Iterator[tuple[str, str]]:
    """The slots and the words of each two entries that share a stem."""
    names = {entry: name for name, entry in reversed(entries.items())}  # where each first stands
    distinct, holders = list(dict.fromkeys(entries.values())), defaultdict[str, list[str]](list)
    for entry, stems in zip(distinct, stems_of(map(str.lower, distinct))):
        for other in dict.fromkeys(other for stem in stems for other in holders[stem]):
            yield f"{names[other]}, {names[entry]}", f"{other} and {entry}"
        for stem in stems:
            holders[stem].append(entry)


def _shared_runs(entries: dict[str, str], most: int) -> Iterator[str]:
    """Each entry is named beside the first that has the run."""
    first: dict[str, str] = {}
    for name, entry in entries.items():
        runs = [entry[at : at + most + 1] for at in range(len(entry) - most)]
        for other, run in {first.setdefault(run, name): run for run in reversed(runs)}.items():
            if entries[other] != entry:
                yield f"{other}, {name}: {entries[other]} and {entry} share {run}"
