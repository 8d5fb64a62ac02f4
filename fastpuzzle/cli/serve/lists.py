"""The word lists of a server, which are the only files that it ever reads."""

import os
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from fastpuzzle.errors import PuzzleError, excerpt

if TYPE_CHECKING:
    from fastpuzzle.words import Words

BUNDLED = "english"


class Lists(Mapping[str, "Words"]):
    """Each list by name. The bundled one is loaded when a request first needs it."""

    def __init__(self, options: Sequence[str]) -> None:
        self.defaults: list[str] = []
        self._files: dict[str, Words] = {}
        for option in options:
            self._load(option)

    def _load(self, option: str) -> None:
        from fastpuzzle.words import Words

        name, named, path = option.partition("=")
        if not named or os.path.exists(option):
            name, path = os.path.basename(option).partition(".")[0], option
            self.defaults.append(name)
        if name in self._files:
            raise PuzzleError(f"two word lists are named {excerpt(name)}; use --words NAME=FILE")
        if path != BUNDLED or os.path.exists(path):
            self._files[name] = Words.read(path)
        else:
            self._files[name] = Words.english()

    def __getitem__(self, name: str) -> "Words":
        from fastpuzzle.words import Words

        return Words.english() if name == BUNDLED and name not in self._files else self._files[name]

    def __iter__(self) -> Iterator[str]:
        return iter(dict.fromkeys([BUNDLED, *self._files]))

    def __len__(self) -> int:
        return len({BUNDLED, *self._files})
