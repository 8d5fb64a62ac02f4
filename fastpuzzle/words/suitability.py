"""The words that we never choose by default, whatever list they are in."""

import functools
import re

from fastpuzzle.words.bundled import bundled_text
from fastpuzzle.words.spelling import normalize


def is_unsuitable(word: str) -> bool:
    """Whether an English word, or a phrase without its spaces, would embarrass a teacher."""
    words, roots = _rules()
    word = normalize(word)
    return word in words or roots.search(word) is not None


@functools.cache
def _rules() -> tuple[frozenset[str], re.Pattern[str]]:
    words, roots = [], []
    for rule in re.sub("#.*", "", bundled_text("unsuitable.txt")).split():
        if rule.startswith("*"):
            roots.append(rule[1:])
        else:
            word, *endings = rule.split("/")
            words += [word, *(word + ending for ending in endings)]
    return frozenset(words), re.compile("|".join(roots))
