"""The word lists of a server, which are the only files that it ever reads."""

import os
from collections.abc import Iterator, Mapping, Sequence

from fastpuzzle._verbs import Request
from fastpuzzle.errors import PuzzleError, excerpt
from fastpuzzle.words import Words
from fastpuzzle.words.options import BUNDLED, lists_named


class ServedLists(Mapping[str, Words]):
    """Each list by name. The bundled one is loaded when a request first needs it."""

    def __init__(self, options: Sequence[str], encoding: str | None = None) -> None:
        self.defaults: list[str] = []
        self._loaded: dict[str, Words | None] = {BUNDLED: None}
        for option in options:
            name, named, path = option.partition("=")
            if not named or os.path.exists(option):
                name, path = os.path.basename(option).partition(".")[0], option
                self.defaults.append(name)
            if self._loaded.get(name) is not None:
                raise PuzzleError(f"two lists are named {excerpt(name)}; use --words NAME=FILE")
            [self._loaded[name]] = lists_named([path], Request(encoding=encoding))

    def __getitem__(self, name: str) -> Words:
        words = self._loaded[name]
        return Words.english() if words is None else words

    def __iter__(self) -> Iterator[str]:
        return iter(self._loaded)

    def __len__(self) -> int:
        return len(self._loaded)
