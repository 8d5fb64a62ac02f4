"""Ladders, or other lists of words, as a column of a table of results."""

from collections.abc import Sequence
from typing import Any

from fastpuzzle._io.columns import Column, Lines, Piece


class WordLists(Column):
    """Words are only letters, so they need no escaping."""

    def __init__(self, lists: Sequence[Any]) -> None:
        self.lists = lists

    def values(self) -> list[Any]:
        return [list(words or ()) for words in self.lists]

    def lines(self, between: str) -> Lines:
        return Lines("\n".join([*map(between.join, self.lists), ""]).encode())

    def pieces(self, format: str) -> list[Piece]:
        if format == "json":
            return ['["', (self.lines('","'), None), '"]']
        return super().pieces(format) if format == "csv" else [(self.lines(" "), None)]
