"""The puzzles that the front ends offer: the four built in, and those that packages add."""

import functools
from collections.abc import Mapping
from importlib import import_module

from fastpuzzle._verbs import Verb

PUZZLES = {
    "sudoku": "solve, check, explain, rate, generate and print sudokus",
    "crossword": "solve, fill, design, arrange, convert and print crosswords",
    "ladder": "find, judge, generate and print word ladders",
    "crossmath": "generate, solve and print crosswords of equations",
}
ENTRY_POINTS = "fastpuzzle.puzzles"  # each names a module with `VERBS`


@functools.cache
def added() -> dict[str, str]:
    """The module of each puzzle that another package declares. Looking for them takes a while."""
    from importlib.metadata import entry_points

    return {entry.name: entry.module for entry in entry_points(group=ENTRY_POINTS)}


def every_puzzle() -> dict[str, str]:
    """Each name, with a line about it."""
    return PUZZLES | {name: f"from {module}" for name, module in added().items()} | PUZZLES


def verbs_of(puzzle: str) -> Mapping[str, Verb]:
    """The verbs by name, or none if there is no such puzzle."""
    module = f"fastpuzzle.{puzzle}.verbs" if puzzle in PUZZLES else added().get(puzzle)
    return import_module(module).VERBS if module else {}


def every_verb() -> dict[str, Verb]:
    """By the names that `serve` knows them by, such as `sudoku.solve`."""
    return {f"{p}.{name}": verb for p in every_puzzle() for name, verb in verbs_of(p).items()}
