"""Single words, names and abbreviations from SCOWL, with their scores."""

import re
import unicodedata
from pathlib import Path

from data.english.offensive import is_offensive

FOLDER = Path("/usr/share/dict/scowl")

# SCOWL's sizes run from the commonest words to the rarest.
SCORES = {10: 80, 20: 70, 35: 60, 40: 55, 50: 50, 55: 45, 60: 40, 70: 30}
# American spelling is the standard. The others are words too, but not common ones.
BEST_SCORE = {"english": 80, "american": 80, "variant_1": 50, "british": 45, "variant_2": 40}
CATEGORIES = ("words", "upper", "proper-names", "abbreviations")
ABBREVIATION, NAME, WORD = range(3)  # of entries with the same letters, the last kind is kept
SYMBOL = re.compile("[^aio]|[^aeiouy][^aeiouyh]|ssh")  # SCOWL has "b", "ks" and "lm" as words


def read_entries():
    """Each entry as the bundled list writes it, with its score."""
    best = {}
    for entry, category, score in listed(CATEGORIES):
        if entry.isascii() and entry.isalpha() and not is_offensive(entry):
            word = entry.lower()
            best[word] = max(best.get(word, ()), (kind_of(entry, category), score))
    entries = dict(written(word, *best[word]) for word in best)
    for entry, _, score in listed(["contractions"]):
        if score >= 55 and not entry.endswith("'s"):
            entries[entry.lower()] = 55
    return entries


def listed(categories):
    for spelling, best in BEST_SCORE.items():
        for category in categories:
            for size, score in SCORES.items():
                path = FOLDER / f"{spelling}-{category}.{size}"
                for entry in path.read_text(encoding="utf-8").split() if path.exists() else ():
                    yield without_accents(entry), category, min(score, best)


def without_accents(entry):
    return "".join(c for c in unicodedata.normalize("NFD", entry) if not unicodedata.combining(c))


def kind_of(entry, category):
    if category == "abbreviations" or entry[:2].isupper() or entry[-1].isupper():
        return ABBREVIATION
    if SYMBOL.fullmatch(entry):
        return ABBREVIATION
    return WORD if entry.islower() else NAME


def written(word, kind, score):
    if kind == NAME:
        return word.capitalize(), min(score, 60) - 15
    return (f"{word}.", min(score, 60) - 25) if kind == ABBREVIATION else (word, score)
