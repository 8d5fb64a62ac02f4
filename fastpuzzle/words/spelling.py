"""What counts as a letter, and the one form in which a word is kept."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Any

import numpy as np

from fastpuzzle._native.kernel import U8
from fastpuzzle.errors import PuzzleError, excerpt

FOREIGN = 255
ACCENT = r"[\u0300-\u036f]"
EMOJI_STYLE = "\ufe0f"


def is_letter(character: str) -> bool:
    """Marks count: in Hindi or Thai a vowel is one, and it takes a cell."""
    return unicodedata.category(character)[0] in "LM" and character != EMOJI_STYLE


def small(letter: str) -> str:
    """One letter for one: ß stays ß, İ is i, and the two Greek sigmas are the same letter."""
    return "σ" if letter == "ς" else letter.lower()[0]


def composed(text: str) -> str:
    """With each accent joined to its letter, which for a few, such as ΐ, takes lower case."""

    def joined(accented: re.Match[str]) -> str:
        base = accented[0][0]
        return (
            unicodedata.normalize("NFC", small(base) + accented[0][1:]) if is_letter(base) else base
        )

    if text.isascii():
        return text
    text = unicodedata.normalize("NFC", text)
    return re.sub(f".{ACCENT}+", joined, text) if re.search(ACCENT, text) else text


def normalize(word: str) -> str:
    """A word as lists keep it: composed, in lower case, and without spaces around it.

    Anything that is not a letter stays, so such a word is in no list.
    """
    if not isinstance(word, str):
        raise PuzzleError(f"a word must be text, not {excerpt(word)}")
    if word.isascii():
        return word.strip().lower()
    return "".join(map(small, composed(word.strip())))


def checked_list(words: Any) -> Iterable[Any]:
    """A string is iterable too, but its letters are not what was meant."""
    if isinstance(words, str | bytes) or not isinstance(words, Iterable):
        raise PuzzleError(
            f"expected a list of words, not {excerpt(words)}; Words.read reads a file"
        )
    return words


def unpunctuated(word: str) -> str:
    """A word or a phrase with only its letters and digits, normalized."""
    return "".join([c for c in normalize(word) if c.isalnum() or is_letter(c)])


def capitals(word: str) -> str:
    """Upper case with as many letters, which `normalize` turns back: ß is ẞ, not SS."""
    return word.upper() if word.isascii() else "".join(map(_capital, word))


def _capital(letter: str) -> str:
    capital = "ẞ" if letter == "ß" else letter.upper()
    return capital if len(capital) == 1 and small(capital) == letter else letter


def encode(alphabet: str, word: str) -> bytes:
    """Each letter's index in the alphabet, or `FOREIGN`."""
    return bytes(alphabet.find(letter) & FOREIGN for letter in word)


def spell(alphabet: str, letters: U8) -> list[str]:
    """Rows of indices into the alphabet, as words."""
    codes = np.array(list(map(ord, alphabet)), np.uint32)
    words: list[str] = codes.take(letters).view(f"U{letters.shape[1] or 1}").ravel().tolist()
    return words
