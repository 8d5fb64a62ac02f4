from importlib.resources import files

from fastpuzzle import Words

OFFENSIVE = "fuck fucking shitty bullshitted cunts niggers faggot kikes whores bitches wetbacks"
OFFENSIVE += " coloreds lubra mongs papoose porno sodding fellatio rednecks"
INNOCENT = "cocktail peacock assess class mishit spice raccoon whorl niggle title saltwater dickens"


def test_scores_follow_how_common_a_word_is():
    score = Words.english().score
    assert score("house") > score("hovel") > score("monochord")
    assert score("hovel") > score("paris") > score("bol") and score("alot") > score("nasa") > score(
        "rps"
    )


def test_a_place_in_the_plural_is_a_poor_entry():
    score = Words.english().score
    assert score("idahos") < 30 < min(map(score, ["idaho", "canadians", "americas"]))


def test_names_and_abbreviations_are_marked():
    words = Words.english()
    plain = {w for n in (1, 4, 5) for w in words.spell(words.of_length(n, plain=True).letters)}
    assert {"a", "cold", "cafe", "china"} <= plain
    assert not {"b", "paris", "nasa", "blvd"} & plain
    assert "paris" not in words.filter(names=False)


def test_slurs_and_obscenities_are_left_out_and_innocent_words_kept():
    words = Words.english()
    assert [word for word in OFFENSIVE.split() if word in words] == []
    assert [word for word in INNOCENT.split() if word not in words] == []


def test_the_list_is_read_once_and_ships_with_its_notice():
    assert Words.english() is Words.english()
    assert Words.english().alphabet == "abcdefghijklmnopqrstuvwxyz"
    notice = (files("fastpuzzle.words") / "english-notice.txt").read_text()
    assert "Kevin Atkinson" in notice and "Princeton University" in notice


def test_a_list_knows_whether_it_comes_from_the_bundled_one():
    own = Words(["zorb"])
    assert Words.layered(Words.english().filter(["cat"]), own).bundled
    assert not own.filter(Words.english()).bundled


def test_phrases_and_everyday_names_are_for_crosswords_only():
    words = Words.english()
    for entry in "atsea", "icecream", "satout", "oreo", "elpaso", "asap":
        assert words.score(entry) >= 45
        assert entry not in words.spell(words.of_length(len(entry), plain=True).letters)
    assert not {"oreo", "elpaso"} & {*words.filter(names=False), *words.filter(min_score=50)}


def test_the_file_is_an_ordinary_list_in_sections_by_length():
    whole = Words.read(files("fastpuzzle.words") / "english.txt")
    assert whole.lengths == [n for n in Words.english().lengths if len(whole.of_length(n).scores)]
    assert len(whole) == len(Words.english())
