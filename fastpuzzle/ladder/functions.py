"""Each verb as a function. `words` is a list or a graph, and English if it is left out.

The options are those of `Graph`, and of its method of the same name.
"""

import functools
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from fastpuzzle.ladder.engine.index import Rules
from fastpuzzle.ladder.graph import Graph
from fastpuzzle.ladder.model import Ladder, Ladders, Stats, Verdict
from fastpuzzle.words import Words

Vocabulary = Words | Graph | None

_english = functools.cache(Graph)


def graph_of(words: Vocabulary, options: dict[str, Any]) -> Graph:
    """This takes the options that make a graph out of `options`."""
    if words is None and not options:
        return _english()
    if isinstance(words, Graph):
        return words
    return Graph(words, **{name: options.pop(name) for name in Rules._fields if name in options})


def solve(start: str, end: str, words: Vocabulary = None, **options: Any) -> Ladder | None:
    """The shortest ladder with the commonest words, or `None` if there is none."""
    return graph_of(words, options).solve(start, end, **options)


def solve_many(
    pairs: Iterable[Iterable[str]] | np.ndarray, words: Vocabulary = None, **options: Any
) -> Ladders:
    """`solve` for each pair, on all cores."""
    return graph_of(words, options).solve_many(pairs, **options)


def solutions(start: str, end: str, words: Vocabulary = None, **options: Any) -> Iterator[Ladder]:
    """Every shortest ladder, lazily and best first."""
    return graph_of(words, options).solutions(start, end, **options)


def count(start: str, end: str, words: Vocabulary = None, **options: Any) -> int:
    """The exact number of shortest ladders."""
    return graph_of(words, options).count(start, end, **options)


def hint(word: str, end: str, words: Vocabulary = None, **options: Any) -> list[str] | None:
    """The next words that lie on a shortest ladder, best first."""
    return graph_of(words, options).hint(word, end, **options)


def check(ladder: Iterable[str], words: Vocabulary = None, **options: Any) -> Verdict:
    """Whether each step of a player's ladder is a move, and how short it could have been."""
    return graph_of(words, options).check(ladder, **options)


def generate(words: Vocabulary = None, **options: Any) -> list[tuple[str, str]]:
    """`count` different pairs of common words of one `length`, exactly `steps` apart."""
    return graph_of(words, options).generate(**options)


def generate_ladders(words: Vocabulary = None, **options: Any) -> list[Ladder]:
    """The same puzzles, each as its solution."""
    return graph_of(words, options).generate_ladders(**options)


def stats(words: Vocabulary = None, **options: Any) -> Stats:
    """The size and shape of the graph, or of its words of one `length`."""
    return graph_of(words, options).stats(**options)


def edges(words: Vocabulary = None, **options: Any) -> Iterator[tuple[str, str]]:
    """Each pair of neighbours once, as `networkx.Graph` takes them."""
    return graph_of(words, options).edges(**options)
