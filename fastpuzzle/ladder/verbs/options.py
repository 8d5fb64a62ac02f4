"""What the ladder verbs share: the options that make a graph, and columns of words."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from fastpuzzle import ladder
from fastpuzzle._verbs import (
    Option,
    Request,
    WordLists,
)
from fastpuzzle.words.options import WORD_OPTIONS, words_for

ROWS_A_TABLE = 4096
RULES = ("insert_delete", "any_start", "unfiltered")
GRAPH = (
    Option("insert_delete", bool, "a move may also add or drop a letter", False),
    *WORD_OPTIONS,
)


def graph_for(request: Request, **rules: bool) -> "ladder.Graph":
    asked = {name: bool(getattr(request, name, False)) for name in RULES}
    return ladder.Graph(words_for(request), **asked | rules)


def batches_of(rows: Iterable[Any]) -> Iterator[list[Any]]:
    rest = iter(rows)
    return iter(lambda: list(itertools.islice(rest, ROWS_A_TABLE)), [])


def word_lists(rows: Iterable[Sequence[str]]) -> WordLists:
    return WordLists("\n".join([*map(" ".join, rows), ""]).encode())
