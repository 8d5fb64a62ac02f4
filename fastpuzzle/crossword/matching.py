"""The words that fit a pattern such as `_A_E`."""

from fastpuzzle._native.kernel import I64
from fastpuzzle.crossword.engine.lexicon import (
    BLANKS,
    Group,
    WordList,
    index_of,
    score_floor,
    word_list,
)
from fastpuzzle.errors import PuzzleError, excerpt
from fastpuzzle.words import normalize
from fastpuzzle.words.engine.entries import LONGEST
from fastpuzzle.words.lists import at_least
from fastpuzzle.words.spelling import is_letter


def match(pattern: str, words: WordList = None, *, min_score: int | None = None) -> list[str]:
    """The words that fit, in capitals and best score first. A blank is `_`, `.`, `?` or `-`."""
    group, ranks = matches(pattern, words, min_score)
    return group.spelt(ranks)


def matches(pattern: str, words: WordList, min_score: int | None) -> tuple[Group, I64]:
    """The words of the pattern's length, and the ranks of those that fit."""
    pattern = normalize(pattern)
    if not 0 < (length := len(pattern)) <= LONGEST:
        raise PuzzleError(f"a pattern, such as _A_E, has 1 to {LONGEST} letters")
    group = index_of(word_list(words), {length}).groups[length]
    count = len(group.scores)
    if min_score is not None:
        count = at_least(group.scores, score_floor(min_score))
    ranks = group.matches(pattern, count, count)
    if not len(ranks) and (odd := [c for c in pattern if c not in BLANKS and not is_letter(c)]):
        place = pattern.index(odd[0]) + 1
        raise PuzzleError(f"{excerpt(odd[0])} at place {place} is not a letter or a blank (_)")
    return group, ranks
