"""The sudoku verbs that use the strategies: explain, rate, generate and strategies."""

from fastpuzzle.cli.verbs import Verb

VERBS: dict[str, Verb] = {}
