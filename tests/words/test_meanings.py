"""Words that we never choose, and words that are forms of one another."""

import re
from importlib.resources import files

import pytest

from fastpuzzle import Words
from fastpuzzle.words.engine.meanings import MOST_STEMS
from fastpuzzle.words.stems import LONGEST_LINE, is_inflected, stems, stems_of
from fastpuzzle.words.suitability import is_unsuitable, unsuitable_rows

UNSUITABLE = "rape RAPED raping rapists anus urine Urinals sextape asshat farted nazis murderer"
UNSUITABLE += " spunk lusty spank spanked wench booze idiots"
SUITABLE = (
    "grape drape scrape class assess cocktail peacock title butter shell skill uranus heroine"
)


def test_unsuitable_words_and_their_innocent_neighbours():
    assert [word for word in UNSUITABLE.split() if not is_unsuitable(word)] == []
    assert [word for word in SUITABLE.split() if is_unsuitable(word)] == []


def test_any_list_marks_its_words_and_keeps_them():
    words = Words({"dawn": 90, "rape": 80, "eats": 70, "ёжик": 60})
    letters = words.of_length(4).letters
    assert unsuitable_rows(words.alphabet, letters).tolist() == [False, True, False, False]
    assert list(map(is_inflected, words.spell(letters))) == [False, False, True, False]
    assert "rape" in words and "rape" in Words.english()


@pytest.mark.parametrize(
    "family",
    [
        "EAT EATS ate eaten eating eater eaters",
        "owe owing owed",
        "edit edits editor",
        "hop hopped hopping",
        "try tries tried",
        "big bigger biggest",
        "mouse mice",
        "icecap icecaps",
    ],
)
def test_related_words_share_a_stem(family):
    assert frozenset.intersection(*map(stems, family.split()))


@pytest.mark.parametrize(
    "pair", ["are art", "new news", "era erase", "as ass", "corn corner", "hop hoped", "see seed"]
)
def test_words_that_only_look_related(pair):
    assert not frozenset.intersection(*map(stems, pair.split()))


def test_base_words():
    assert all(map(is_inflected, ["eats", "OWING", "went", "bigger", "boxes", "gutted"]))
    assert not any(map(is_inflected, ["eat", "baker", "news", "king", "bed", "lens", "saw"]))


def test_the_tables_agree_with_a_plain_reading_of_their_files():
    folder, words = files("fastpuzzle.words"), Words.english()
    listed = dict(map(str.split, (folder / "english-stems.txt").read_text().splitlines()))
    rules = re.sub("#.*", "", (folder / "unsuitable.txt").read_text()).split()
    roots = re.compile("|".join(rule[1:] for rule in rules if rule[0] == "*"))
    whole = {word + end for word, *ends in (r.split("/") for r in rules) for end in ["", *ends]}

    def plain_stems(word):
        is_plural = word not in listed and re.fullmatch("..+[^isu]s", word)
        word = word[:-1] if is_plural else word
        return listed.get(word, word).split(",")

    for length in 1, 2, 3, 4, 6, 13:
        spelt = words.spell(letters := words.of_length(length).letters)
        unsuitable = [word in whole or bool(roots.search(word)) for word in spelt]
        assert unsuitable_rows(words.alphabet, letters).tolist() == unsuitable
        assert stems_of(spelt) == list(map(plain_stems, spelt))
    assert max(map(len, stems_of(listed))) == MOST_STEMS
    assert max(map(len, listed.values())) < LONGEST_LINE
