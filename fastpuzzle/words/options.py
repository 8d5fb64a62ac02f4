"""The options that choose a word list, which crosswords and ladders share."""

import functools
import os
import re
from collections.abc import Sequence

from fastpuzzle._io.files import Source
from fastpuzzle._verbs import ListName, Option, Request
from fastpuzzle.errors import LARGEST, PuzzleError, excerpt
from fastpuzzle.words import Words
from fastpuzzle.words.engine.entries import LONGEST

BUNDLED = "english"

WORD_OPTIONS = (
    Option(
        "words",
        ListName,
        f"a word list; repeat it to layer lists, later scores winning (default: {BUNDLED})",
        metavar="LIST",
        many=True,
    ),
    Option("exclude", str, "leave out these words", metavar="WORD,...", many=True),
    Option("exclude_list", ListName, "leave out the words of this list", metavar="LIST", many=True),
    Option("no_names", bool, "leave out entries written like Paris", False),
    Option("min_score", int, "leave out words that score less", least=-LARGEST),
)
UNFILTERED = Option("unfiltered", bool, "may choose words that are unfit for a classroom", False)


def words_for(request: Request, low_scores: bool = False) -> Words:
    """The list that `WORD_OPTIONS` describe. Under `serve`, equal options give the same object.

    With `low_scores` it keeps the words under `--min-score`, for a caller that sees to those.
    """
    return _combined(
        lists_named(request.words, request) or (Words.english(),),
        lists_named(request.exclude_list, request),
        frozenset(_excluded(request)),
        not request.no_names,
        None if low_scores else request.min_score,
    )


def lists_named(names: Sequence[str], request: Request) -> tuple[Words, ...]:
    return tuple(_list_named(name, request) for name in names)


def _list_named(name: str, request: Request) -> Words:
    if request.lists is None:
        if name == BUNDLED and not os.path.isfile(name):
            return Words.english()
        return Words.load(Source.file(name, request.encoding), vars(request).get("min_score"))
    if name not in request.lists:
        known = ", ".join(request.lists) or "none"
        raise PuzzleError(f"no word list is named {excerpt(name)}; this server has {known}")
    words: Words = request.lists[name]
    return words


def comma_separated(values: Sequence[str]) -> list[str]:
    """Semicolons and bars separate too."""
    parts = (part.strip() for value in values for part in re.split("[,;|]", value))
    return [part for part in parts if part]


def _excluded(request: Request) -> list[str]:
    """`'ice cream'` may be two words or a phrase, so all three are left out."""
    parts = comma_separated(request.exclude)
    words = [word for part in parts for word in part.split()]
    for word in words:
        if "." in word.rstrip(".") or "/" in word or "\\" in word:
            raise PuzzleError(f"exclude takes words; for a list, use --exclude-list {word[:200]}")
    return words + [part for part in parts if len(part) <= LONGEST]


@functools.lru_cache(maxsize=16)
def _combined(
    lists: tuple[Words, ...],
    excluded_lists: tuple[Words, ...],
    excluded: frozenset[str],
    names: bool,
    min_score: int | None,
) -> Words:
    words = Words.layered(*lists)
    if excluded_lists:
        words = words.filter(Words.layered(*excluded_lists))
    return words.filter(sorted(excluded), names=names, min_score=min_score)
