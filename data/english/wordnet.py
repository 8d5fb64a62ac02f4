"""The parts of WordNet's database that the bundled files are made from."""

from collections import Counter, defaultdict
from pathlib import Path
from typing import NamedTuple

FOLDER = Path("/usr/share/wordnet")
PARTS = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}


class Pointer(NamedTuple):
    symbol: str
    target: tuple[str, str]  # a part of speech and an offset
    source_word: int  # counted from 1, or 0 if it is from the whole synset
    target_word: int


class Synset(NamedTuple):
    part: str
    topic: int  # the number of its lexicographer file
    words: list[str]
    pointers: list[Pointer]
    gloss: str


def read_synsets():
    synsets = {}
    for part, name in PARTS.items():
        for line in (FOLDER / f"data.{name}").read_text().splitlines():
            if not line.startswith(" "):
                synsets[part, line[:8]] = read_synset(part, line)
    return synsets


def read_synset(part, line):
    head, _, gloss = line.partition(" | ")
    fields = head.split()
    end = 4 + 2 * int(fields[3], 16)
    words = [word.partition("(")[0].replace("_", " ") for word in fields[4:end:2]]
    pointers = []
    for at in range(end + 1, end + 1 + 4 * int(fields[end]), 4):
        symbol, offset, target_part, ends = fields[at : at + 4]
        target = target_part.replace("s", "a"), offset
        pointers.append(Pointer(symbol, target, int(ends[:2], 16), int(ends[2:], 16)))
    return Synset(part, int(fields[1]), words, pointers, gloss.strip())


def read_irregular_forms(part):
    """Each lemma's forms that the usual endings do not give."""
    forms = defaultdict(list)
    for line in (FOLDER / f"{PARTS[part]}.exc").read_text().splitlines():
        form, *lemmas = line.replace("-", "_").split()
        for lemma in lemmas:
            if form != lemma:
                forms[lemma].append(form)
    return forms


def read_counts():
    """How often each lemma was met in the texts that WordNet's makers tagged."""
    counts = Counter()
    for line in (FOLDER / "cntlist.rev").read_text().splitlines():
        key, _, count = line.split()
        counts[key.partition("%")[0].replace("_", " ")] += int(count)
    return counts
