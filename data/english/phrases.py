"""Phrases and full names from WordNet, scored by how everyday they are likely to be."""

import re

from data.english.offensive import is_offensive
from data.english.stems import inflections, with_ending
from data.english.wordnet import read_counts, read_irregular_forms
from fastpuzzle.words.suitability import is_unsuitable

LONGEST, LONGEST_FORM = 15, 12  # in letters; the second is for plurals and tenses
# WordNet's topics in which most phrases are known only to specialists, and those with names.
ANIMAL, BODY, PLANT, STATE, SUBSTANCE = TECHNICAL = 5, 8, 20, 26, 27
GROUP, PLACE, NATURE, PERSON = NAMED = 14, 15, 17, 18
UNCHANGING = "put", "set", "let", "cut", "hit", "shut", "cast", "read", "spread", "split", "burst"
PARTICLE = re.compile(
    "about|across|along|apart|around|aside|at|away|back|by|down|for|forth|in|into|it|off|on|out|"
    "over|through|to|together|under|up|upon|with"
)
UNFIT_GLOSS = re.compile(
    r"offensive|obscen|vulgar|derogatory|disparaging|slur|sex|erotic|genital|copulat|excret|feces|"
    r"urin|vomit|murder|kill|terroris|nazi|tortur|narcotic|heroin\b|cocaine|marijuana|disease|"
    r"cancer|tumor|prostitut|dictator|racis|racial|slave|mentally|insane|crazy|drunk|"
    r"seduc|amorous|bomb|lethal"
)


def phrase_entries(synsets, scores):
    """`scores` has the single words, as the bundled list writes them."""
    counts, irregular = read_counts(), read_irregular_forms("v")
    unfit = {w for s in synsets.values() if UNFIT_GLOSS.search(definition(s)) for w in s.words}
    for synset in synsets.values():
        for phrase in set(synset.words) - unfit:
            parts = re.split("[ -]", phrase)
            if len(parts) < 2 or not is_fit(parts):
                continue
            if not phrase.islower():
                if score := name_score(parts, synset, scores):
                    yield phrase.capitalize(), score
            elif score := phrase_score(parts, synset, scores, counts[phrase]):
                yield phrase, score
                for form in forms_of(parts, synset, scores, irregular) if score >= 40 else ():
                    if len("".join(form)) <= LONGEST_FORM and is_fit(form):
                        yield " ".join(form), score - 5


def definition(synset):
    return synset.gloss.partition('"')[0].lower()


def is_fit(parts):
    letters = "".join(parts).replace("'", "")
    if not (letters.isascii() and letters.isalpha() and len(letters) <= LONGEST):
        return False
    return not any(is_offensive(word) or is_unsuitable(word) for word in [letters, *parts])


def phrase_score(parts, synset, scores, count):
    """A phrase that WordNet's makers met in their texts is everyday. So are short verb phrases."""
    rarest = min(scores.get(part.removesuffix("'s"), 0) for part in parts)
    if rarest < 50:
        return None
    if count > 1 or (count and synset.part in "vr"):
        return 55 if rarest >= 60 else 45
    if count:
        return 45 if rarest >= 60 else 40
    if synset.topic in TECHNICAL:
        return 30 if rarest >= 60 else None
    if synset.part in "vr" and rarest >= 60:
        return 50 if rarest >= 70 else 45
    return 40 if rarest >= 60 else 35


def name_score(parts, synset, scores):
    is_known = all(max(scores.get(p, 0), scores.get(p.lower(), 0)) >= 35 for p in parts)
    is_name = len(parts) == 2 and all(map(str.istitle, parts)) and synset.topic in NAMED
    return 35 if is_known and is_name and synset.topic != GROUP else None


def forms_of(parts, synset, scores, irregular):
    """The tenses of `sit out`, or the plural of `dog tag`."""
    if synset.part == "v" and not any("'" in part for part in parts):
        forms = inflections(parts[0], "v", irregular[parts[0]], scores)
        if irregular[parts[0]] and not any(form.endswith("ing") for form in irregular[parts[0]]):
            forms = [f for f in forms if f in irregular[parts[0]] or not f.endswith("ed")]
        if parts[0] in UNCHANGING:
            forms = [form for form in forms if not form.endswith("ed")]
        forms += {"go": ["goes", "going"], "do": ["does", "doing"]}.get(parts[0], [])
        is_verb_first = PARTICLE.fullmatch(parts[-1]) or len(parts) > 2
        return [[form, *parts[1:]] for form in forms if is_verb_first and scores[form] >= 50]
    plural = with_ending(parts[-1], "s")
    is_countable = synset.part == "n" and re.match("an? ", synset.gloss) and len(parts) == 2
    is_countable = (
        is_countable and not PARTICLE.fullmatch(parts[-1]) and not parts[-1].endswith("ing")
    )
    return [[parts[0], plural]] if is_countable and scores.get(plural, 0) >= 60 else []
