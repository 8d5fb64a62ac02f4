"""Each verb as a function. `words` is a list or a graph, and English if it is left out.

The options are those of the `Graph` method of the same name.
"""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

import numpy as np

from fastpuzzle.ladder.checking import Verdict
from fastpuzzle.ladder.graph import Graph
from fastpuzzle.ladder.solving import Ladder
from fastpuzzle.words import Words

if TYPE_CHECKING:
    from fastpuzzle.ladder.bulk import Ladders
    from fastpuzzle.ladder.measuring import Stats

Vocabulary = Words | Graph | None


def _graph(words: Vocabulary) -> Graph:
    return words if isinstance(words, Graph) else Graph(words)


def solve(start: str, end: str, words: Vocabulary = None, **options: Any) -> Ladder | None:
    """The shortest ladder with the commonest words, or `None` if there is none."""
    return _graph(words).solve(start, end, **options)


def solve_many(
    pairs: Iterable[Iterable[str]] | np.ndarray, words: Vocabulary = None, **options: Any
) -> "Ladders":
    """`solve` for each pair, on all cores."""
    return _graph(words).solve_many(pairs, **options)


def solutions(start: str, end: str, words: Vocabulary = None, **options: Any) -> Iterator[Ladder]:
    """Every shortest ladder, lazily and best first."""
    return _graph(words).solutions(start, end, **options)


def count(start: str, end: str, words: Vocabulary = None, **options: Any) -> int:
    """The exact number of shortest ladders."""
    return _graph(words).count(start, end, **options)


def hint(word: str, end: str, words: Vocabulary = None, **options: Any) -> list[str] | None:
    """The next words that lie on a shortest ladder, best first."""
    return _graph(words).hint(word, end, **options)


def check(ladder: Iterable[str], words: Vocabulary = None, **options: Any) -> Verdict:
    """Whether each step of a player's ladder is a move, and how short it could have been."""
    return _graph(words).check(ladder, **options)


def generate(words: Vocabulary = None, **options: Any) -> list[tuple[str, str]]:
    """`count` different pairs of common words of one `length`, exactly `steps` apart."""
    return _graph(words).generate(**options)


def stats(words: Vocabulary = None, **options: Any) -> "Stats":
    """The size and shape of the graph, or of its words of one `length`."""
    return _graph(words).stats(**options)


def edges(words: Vocabulary = None, **options: Any) -> Iterator[tuple[str, str]]:
    """Each pair of neighbours once, as `networkx.Graph` takes them."""
    return _graph(words).edges(**options)
