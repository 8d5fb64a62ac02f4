"""The methods of `Graph` as functions.

Each takes a list or a graph as `words`, which is English if it is left out. With a list, it also
takes the rules that `Graph` does.
"""

import functools
from collections.abc import Callable
from typing import Any, TypeVar

from fastpuzzle.ladder.engine.index import Rules
from fastpuzzle.ladder.graph import Graph

Result = TypeVar("Result")

_english = functools.cache(Graph)


def _function(method: Callable[..., Result], before_words: int) -> Callable[..., Result]:
    """`words` may also stand after so many positional arguments."""

    @functools.wraps(method, assigned=("__name__", "__doc__"))
    def function(*arguments: Any, words: Any = None, **options: Any) -> Result:
        if len(arguments) == before_words + 1:
            arguments, words = arguments[:-1], arguments[-1]
        if words is None and not options:
            words = _english()
        elif not isinstance(words, Graph):
            rules = {name: options.pop(name) for name in Rules._fields if name in options}
            words = Graph(words, **rules)
        return method(words, *arguments, **options)

    function.__qualname__ = method.__name__  # by which an executor's workers find it
    return function


solve = _function(Graph.solve, 2)
solutions = _function(Graph.solutions, 2)
count = _function(Graph.count, 2)
hint = _function(Graph.hint, 2)
check = _function(Graph.check, 1)
solve_many = _function(Graph.solve_many, 1)
generate = _function(Graph.generate, 0)
generate_ladders = _function(Graph.generate_ladders, 0)
stats = _function(Graph.stats, 0)
edges = _function(Graph.edges, 0)
