"""Build the bundled English list, its table of stems and their notice.

    apt-get install scowl wordnet-base && python -m data.build_english

A word is written `word`, a name `Name` or `Full name`, an abbreviation `abbr.`, and a phrase with
its spaces. Only the first kind is for ladders.
"""

import itertools
import re
from collections import defaultdict
from pathlib import Path

from data.english import scowl, wordnet
from data.english.phrases import PLACE, phrase_entries
from data.english.stems import stems_table, with_ending
from fastpuzzle.words.spelling import unpunctuated

EVERYDAY = Path(__file__).parent / "english" / "everyday.txt"
OUTPUT = Path(__file__).parent.parent / "fastpuzzle" / "words"
NOTICES = Path("/usr/share/doc/scowl/copyright"), Path("/usr/share/doc/wordnet-base/copyright")


def everyday_entries():
    text = re.sub("#.*", "", EVERYDAY.read_text())
    for kind, score, entries in re.findall(r"\[(\w+) (\d+)\]([^[]*)", text):
        for entry in filter(None, map(str.strip, entries.lower().split(","))):
            if kind == "name":
                entry = entry.capitalize()
            elif kind != "word" and entry.isalpha():
                entry += "."
            yield entry, int(score)


def is_plain(entry):
    return entry.isalpha() and entry.islower()


def odd_comparatives(singles, synsets):
    """SCOWL ranks `squalider` with `squalid`, but few adjectives are often compared so."""
    counts, lemmas = wordnet.read_counts(), {w for s in synsets.values() for w in s.words}
    adjectives = {word for s in synsets.values() if s.part == "a" for word in s.words}
    for word in sorted(adjectives & singles.keys()):
        if not word.endswith("y") and (counts[word] < 3 or len(word) > 7):
            forms = with_ending(word, "er"), with_ending(word, "est")
            if all(50 <= singles.get(form, 0) <= 60 for form in forms):
                yield from ((form, 40) for form in forms if form not in lemmas)


def odd_plurals(singles, synsets):
    """SCOWL ranks `Idahos` with `Idaho`, but there is only one. `Canadians` are many."""
    is_one = defaultdict(list)
    for synset in synsets.values():
        for word in synset.words:
            is_one[word].append(any(pointer.symbol == "@i" for pointer in synset.pointers))
    places = {word for s in synsets.values() if s.topic == PLACE for word in s.words}
    for name in filter(str.istitle, singles.keys() & is_one.keys()):
        is_place = name in places and any(is_one[name]) and not name.endswith("an")
        if all(is_one[name]) or is_place or name.endswith("ism"):
            plurals = {f"{name}s", f"{name}es"} & singles.keys()
            yield from ((plural, 15) for plural in plurals if plural not in is_one)


def merged(singles, others):
    """For each run of letters: the plain word, and the best other entry if that scores more."""
    words = {entry: score for entry, score in singles.items() if is_plain(entry)}
    best = {}
    for entry, score in [*singles.items(), *others]:
        letters = unpunctuated(entry)
        if is_plain(entry):
            words |= {entry: score} if entry in words else {}
        else:
            best[letters] = max(best.get(letters, ()), (score, entry))
    better = {e: score for letters, (score, e) in best.items() if score > words.get(letters, 0)}
    return words | better


def list_text(entries):
    """In sections by length, as `fastpuzzle/words/english.py` reads it."""
    order = sorted(
        entries, key=lambda entry: (len(unpunctuated(entry)), unpunctuated(entry), entry)
    )
    sections = {
        length: "".join(f"{entry};{entries[entry]}\n" for entry in group)
        for length, group in itertools.groupby(order, lambda entry: len(unpunctuated(entry)))
    }
    return "\n".join(sections.get(length, "#\n") for length in range(1, max(sections) + 1))


def main():
    singles, synsets = scowl.read_entries(), wordnet.read_synsets()
    others = (
        phrase_entries(synsets, singles),
        odd_comparatives(singles, synsets),
        everyday_entries(),
    )
    entries = merged(singles | dict(odd_plurals(singles, synsets)), itertools.chain(*others))
    (OUTPUT / "english.txt").write_text(list_text(entries))
    stems = stems_table(synsets, set(filter(is_plain, singles)))
    (OUTPUT / "english-stems.txt").write_text("".join(f"{w} {s}\n" for w, s in stems.items()))
    notices = (path.read_text().partition("Files: debian")[0].rstrip() for path in NOTICES)
    (OUTPUT / "english-notice.txt").write_text("\n\n\n".join(notices) + "\n")


if __name__ == "__main__":
    main()
