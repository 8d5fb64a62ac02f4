"""The table of stems: inflections by the rules of spelling, and derived words from WordNet."""

import re
from collections import defaultdict

from data.english.wordnet import read_irregular_forms

DERIVING = "er", "or", "ly", "ness", "ment", "ful", "less", "y", "ish", "ist", "able", "ion"

# These two lists are model-labelled. The first only look like forms of other words.
LOOKALIKES = """
    news means series species his hers its this thus yes was has does as us is gas bus lens alas
    always perhaps besides sometimes towards chaos canvas atlas bias ethos pathos cosmos kudos
    mars pus plus specs summons measles mumps rabies bed red wed shed sled fled seed feed weed
    need heed reed deed breed speed steed greed wicked naked sacred rugged ragged jagged
    crooked hatred evening morning herring pudding earring inning outing ceiling during sterling
    darling shilling bunting awning number better bitter butter letter latter matter manner corner
    temper tender proper offer liver litter lumber hammer summer sober super other rather ever
    after inner upper utter copper supper slipper dinner ladder rubber mother flower shower tower
    forest modest honest earnest interest digest tempest arrest attest infest pest lest nest vest
    zest jest fest test rest west guest chest crest quest data media opera agenda stamina trivia
    bore wound ground lay bit rent dove rose found bound smelt pent wont penny army party
    early only hardly lately fairy tiny many busy pity body study duty holy lily belly jelly
    abode archer clove dive genus stove tier armor waver sewer pliers
    bully rally tally apply reply supply imply comply
"""
# WordNet has no pronouns, and leaves the commonest verbs' present tense to its program.
MORE_FORMS = {
    "be": "am are is was were been being",
    "do": "does doing",
    "go": "goes going",
    "have": "has having",
    "woman": "women",
    "ad": "ads",
    "up": "ups",
    "ax": "axes axed axing",
}


def with_ending(word, ending):
    """The usual spelling, but for a doubled consonant."""
    if re.search("[^aeiou]y$", word) and ending[0] != "i":
        return word[:-1] + ("ies" if ending == "s" else "i" + ending)
    if ending == "s":
        return word + ("es" if re.search("(s|x|z|ch|sh)$", word) else "s")
    if word.endswith("e") and ending[0] in "aeioy":
        kept = ending == "ing" and word.endswith(("ee", "oe", "ye"))
        return word + ending if kept else word[:-1] + ending
    return word + ending


def inflections(lemma, part, irregular, known):
    """The forms of a lemma that are known words."""
    forms = list(irregular)
    doubled = re.fullmatch("[^aeiou]*[aeiou][^aeiouwxy]", lemma)
    if part == "v" and lemma + lemma[-1] + "ing" in known:
        forms += [lemma + lemma[-1] + "ed", lemma + lemma[-1] + "ing"]
    if len(lemma) > 2:
        if part in "nv":
            forms += [with_ending(lemma, "s"), lemma + "s" * (lemma[-1] != "s")]
            forms += [lemma + "es"] * lemma.endswith("o") + [re.sub("man$", "men", lemma)]
        if part == "v" and not doubled:
            forms += [with_ending(lemma, "ed"), with_ending(lemma, "ing")]
        if part == "a" and not doubled and with_ending(lemma, "est") in known:
            forms += [with_ending(lemma, "er"), with_ending(lemma, "est")]
    return [form for form in forms if form in known and form != lemma]


def derivations(synsets):
    """Each word that WordNet links to a shorter one, and that is that word with an ending."""
    for synset in synsets.values():
        for symbol, target, source_word, target_word in synset.pointers:
            if symbol in ("+", "\\") and source_word:
                word, root = synset.words[source_word - 1], synsets[target].words[target_word - 1]
                spellings = [with_ending(root, ending) for ending in DERIVING]
                spellings += [root + root[-1] + ending for ending in DERIVING]
                if len(root) > 2 and word in spellings:
                    yield word, root


def stems_table(synsets, known):
    """`known` is the set of ordinary words, inflections included."""
    lookalikes = set(LOOKALIKES.split())
    lemmas = {(w, s.part) for s in synsets.values() for w in s.words if w in known}
    for word in known:  # WordNet lacks some verbs that the list inflects
        if len(word) > 2 and any(
            {with_ending(stem, "ed"), with_ending(stem, "ing"), with_ending(word, "s")} <= known
            for stem in (word, word + word[-1])
            if stem + "e" not in known
        ):
            lemmas.add((word, "v"))
    irregular = {part: read_irregular_forms(part) for part in "nvar"}
    bases, roots = defaultdict(set), defaultdict(set)
    for lemma, part in lemmas:
        for form in set(inflections(lemma, part, irregular[part][lemma], known)) - lookalikes:
            bases[form].add(lemma)
    for lemma, forms in MORE_FORMS.items():
        bases.update({form: {lemma} for form in forms.split()})
    for word, root in derivations(synsets):
        if word in known and root in known and word not in lookalikes:
            roots[word].add(root)
    verbs = {lemma for lemma, part in lemmas if part == "v"}

    def stems_of(word):
        found = set(bases.get(word) or [word])
        if word in verbs:  # such as "saw" and "fell", which are base words too
            found.add(word)
        for base in list(found - verbs):  # "paintings" is from "painting", and so from "paint"
            found |= {b for b in bases.get(base, ()) if base.endswith("ing")}
        return sorted(found.union(*(roots.get(base, ()) for base in found)))

    table = {}
    for word in sorted(known, key=lambda word: (len(word), word)):
        is_new = word not in bases and word not in lookalikes and (word, "n") not in lemmas
        is_plural = is_new and word[-1] == "s"  # of a noun that WordNet lacks
        if not is_plural and stems_of(word) != listed_stems(word, table.get):
            table[word] = ",".join(stems_of(word))
    return dict(sorted(table.items()))


def listed_stems(word, look_up):
    """What a reader of the table finds for a word, so that the table need not say it again."""
    listed = look_up(word)
    if not listed and len(word) > 3 and word[-1] == "s" and word[-2] not in "isu":
        listed = look_up(word[:-1]) or word[:-1]
    return (listed or word).split(",")
