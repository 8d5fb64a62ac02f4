import gc
import gzip
import pickle
import random
import unicodedata
import weakref

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st

from fastpuzzle import PuzzleError, Words
from fastpuzzle.words import capitals, normalize, parsing

RUSSIAN = "абвгдеёжзийклмнопрстуфхцчшщъыьэюя"
CLEAN = {"cat": 60, "cot": 50, "dog": 7}


def scored(words, plain=False):
    groups = [words.of_length(length, plain=plain) for length in words.lengths]
    return [pair for g in groups for pair in zip(words.spell(g.letters), g.scores.tolist())]


@pytest.fixture
def file(tmp_path):
    def write(content, name="list.txt"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.mark.parametrize(
    "content",
    [
        "cat;60\ncot\ndog;7",
        "CAT;60\r\nCOT;50\r\nDOG;7\r\n",
        "cat;60\rcot;\rdog;7\r",
        "\ufeffcat\t60\ncot\t50\ndog\t\t7\n\x1a",
        "cat,60\ncot,\ndog,7\n,,\n",
        '"cat","60"\n"cot",""\n"dog","7"\n',
        "\n  cat ; 60 \n\n\tcot\u00a0\n dog;+7\n\n",
        "cat;60;a pet, or 猫\ncot;;a bed\ndog,7,a pet; or 9\n",
        "cat,60.0\ncot,50.00\ndog,7.0\n",
        "sep=;\ncat;60\ncot;50\ndog;7\n",
        "sep=,\nword,score\ncat,60\ncot,50\ndog,7\n",
        "Word,Score\ncat,60\ncot,50\ndog,7\n",
        'My list\nmade on Monday, by me\n\n"word";"score"\ncat;60\ncot;50\ndog;7\n',
        "# pets; and, a bed\ncat;60\ncot\n# more\ndog;7\nb52;90\n",
        "cat;1\ncot\ndog;7\nCat;60\n",
        "cat 60\ncot\ndog   7\n",
        "cat: 60\ncot|50\ndog = 7\n",
        "cat;60 # a pet\ncot # a bed, or 9\ndog,7,5\n",
        "term,frequency\ncat,60\ncot,50\ndog,7\n",
        "Pets\n====\ncat;60\ncot\ndog;7\n",
        "Pets:\ncat;60\ncot\ndog;7\n",
        "My list of pets\n\ncat;60\ncot\ndog;7\n",
        "word score\ncat 60\ncot\ndog 7\n",
        "Word | Score\ncat | 60\ncot | 50\ndog | 7\n",
        "rank  word  count\n1  cat  60\n2  cot  50\n3  dog  7\n",
        "cat;60\ncot\ndog;7\nTotal;117\n",
        "word,clue,score\ncat,A pet,60\ncot,A bed,50\ndog,Barker,7\n,,\nTOTAL,,117\n,,\n",
    ],
)
def test_a_list_as_people_save_it(file, content):
    assert scored(Words.read(file(content))) == list(CLEAN.items())


def test_total_is_a_word_unless_its_score_is_the_sum(file):
    assert "total" in Words.read(file("cat;60\ndog;7\ntotal;70\n"))
    assert "total" in Words.read(file("cat\ntotal\n"))


def test_every_way_to_give_entries(file):
    packed = Words.read(file(gzip.compress(b"cat;60\ncot\ndog;7\n"), "list.gz"))
    lines = iter(["cat;60\n", "cot\n", "dog;7"])
    for words in packed, Words(CLEAN), Words(CLEAN.items()), Words(lines):
        assert dict(scored(words)) == CLEAN


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "list.txt: no words"),
        ("b52\n", "no words; an entry is WORD or WORD;SCORE"),
        ("60;cat\n7;dog\n", "list.txt:1: '60;cat' starts with a number"),
        ("pets\n1. cat\n2. dog\n", "list.txt:2: '1. cat' starts with a number"),
        ("cat dog emu\ncow pig hen\n", "list.txt:1: 'cat dog emu' has several words"),
        ("AA rough lava\nAB a muscle\n", "has several words"),
        ("3\ncat/S\ndog/MS\nemu/S\n", "list.txt:2: 'cat/S' is a stem"),
        ("cat\t1,234\n", "whole number"),
        ('cat,"1,234"\n', "whole number"),
        ("cat;60,5\n", "whole number"),
        ("cat\ndog;high\n", "list.txt:2: 'dog;high' is not WORD or WORD;SCORE"),
        ("cat,dog,bird\n", "list.txt:1: 'cat,dog,bird' is not WORD"),
        ("50;cat\n", "list.txt:1: '50;cat' is not WORD"),
        ("cat;4.5\n", "whole number"),
        ("cat;2147483648\n", "up to 2,147,483,647"),
        ("cat;" + "9" * 40, "up to 2,147,483,647"),
        ("cat\n" + "word " * 100, "list.txt:2: .* over 255 letters"),
        ("cat\ncafé\n".encode("latin-1"), "list.txt:2: not UTF-8"),
        ("cat\n".encode("utf-16"), "list.txt:1: not UTF-8"),
        ("cat\n".encode("utf-16-le"), "list.txt:1: .* name its --encoding"),
        ("\n".join(map(chr, range(0x4E00, 0x4E41))), "65 different letters"),
        ("a" * (3 << 20), "over 255 letters"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_a_bad_list_names_the_place_and_the_cause(file, content, message):
    with pytest.raises(PuzzleError, match=message):
        Words.read(file(content))


@pytest.mark.parametrize(
    "call",
    [
        lambda: Words("cat"),
        lambda: Words(7),
        lambda: Words([]),
        lambda: Words([None]),
        lambda: Words([b"cat"]),
        lambda: Words([("cat", "high")]),
        lambda: Words([("cat", 2**31)]),
        lambda: Words(["two\nlines"]),
        lambda: Words(["dog", "ca\ud800t"]),
        lambda: Words.read(),
        lambda: Words.read(3),
        lambda: Words.read("no such file"),
        lambda: Words.layered(["cat"]),
        lambda: Words(CLEAN).of_length("3"),
        lambda: Words(CLEAN).of_length(3, min_score=1.5),
        lambda: Words(CLEAN).filter("cat"),
        lambda: Words(CLEAN).score(None),
        lambda: Words(CLEAN).filter(names="no"),
        lambda: Words(CLEAN).spell("cat"),
        lambda: Words(CLEAN).spell(np.full((1, 3), 99, np.uint8)),
    ],
)
def test_bad_arguments(call):
    with pytest.raises(PuzzleError):
        call()


def test_a_line_number_far_into_a_file(file):
    with pytest.raises(PuzzleError, match=":400001: 'cat;x'"):
        Words.read(file("dog;5\n" * 400_000 + "cat;x\n"))


def test_too_many_lines(file, monkeypatch):
    monkeypatch.setattr(parsing, "MOST_LINES", 3)
    assert len(Words.read(file("a\nb\nc\n"))) == 3
    with pytest.raises(PuzzleError, match="at most 3 lines"):
        Words.read(file("a\nb\nc\nd\n"))


def test_phrases_are_joined_for_crosswords_and_left_out_of_ladders():
    words = Words(["a lot;70", "resign;60", "re-sign;20", "don’t", "I came, I saw;9", '"Oh, no"'])
    assert dict(scored(words)) == {"alot": 70, "dont": 50, "ohno": 50, "resign": 60, "icameisaw": 9}
    assert scored(words, plain=True) == [("resign", 60)]


def test_a_list_of_phrases_is_no_other_format(file):
    entries = ["New York", "a piece of cake", "and/or", "catch 22", "one two six", "C# minor"]
    assert len(Words.read(file("\n".join(entries)))) == 5


def test_layers_exclusions_names_and_minimum(file):
    first, second = file("cat;60\nParis\nNASA\nPolish;9\npolish\n", "a"), file("cat;10\nёж\n", "b")
    assert Words.read(first, second).score("cat") == 10
    assert Words.read(second, first).score("CAT") == 60
    assert list(Words.read(first, names=False)) == ["cat", "nasa", "polish"]
    assert list(Words.read(first, exclude=["Cat", "ёж", "N.A.S.A."])) == ["paris", "polish"]
    assert "cat" not in Words.read(first, second, min_score=20)
    assert Words.layered(Words.read(first), Words.read(second, exclude=["cat"])).score("cat") == 60
    assert not Words.read(first, min_score=2**40)


def test_a_filter_of_a_filter_of_a_filter():
    words = Words({"cat": 60, "Cot": 60, "dog": 7, "emu": 60}).filter(names=False, min_score=9)
    for _ in range(1500):
        words = words.filter(min_score=0)
    assert list(words.filter(["cat"]).filter(["yak"])) == ["emu"]


def test_letters_of_other_languages():
    decomposed = unicodedata.normalize("NFD", "AÑO")
    words = Words([decomposed, "STRAẞE", "Straße", "λόγος", "İKİ", "ЁЖ", "किताब"])
    assert set(words) == {"año", "straße", "λόγοσ", "iki", "ёж", "किताब"}
    assert all(word in words for word in (decomposed, "ΛΌΓΟΣ", " ёж "))
    assert "strasse" not in words
    assert all(normalize(capitals(word)) == word for word in [*words, "ıi", "ŉ"])
    assert capitals("straße") == "STRAẞE"


def test_an_alphabet_of_64_letters():
    alphabet = "".join(sorted(RUSSIAN + "abcdefghijklmnopqrstuvwxyzäöüßñ"))
    words = Words(letter * 2 for letter in alphabet)
    assert words.alphabet == alphabet
    assert words.of_length(2).letters[:, 0].tolist() == list(range(64))
    with pytest.raises(PuzzleError, match="65 different letters"):
        Words.layered(words, Words(["é"]))


@pytest.mark.parametrize("spread", [0, 3, 1000, 2**31 - 1])
def test_order_and_repeats_match_a_dict(spread):
    draw = random.Random(spread)
    entries = [
        ("".join(draw.choices(letters, k=draw.randint(1, 4))), draw.randint(-spread, spread))
        for letters in ("abc", "bcñ", "zя")
        for _ in range(150)
    ]
    expected = sorted(dict(entries).items(), key=lambda pair: (len(pair[0]), -pair[1], pair[0]))
    words = Words(entries)
    assert scored(words) == expected
    assert all(words.score(word) == score for word, score in expected)
    kept = [word for word, score in expected if len(word) == 3 and score >= 0]
    assert words.spell(words.of_length(3, min_score=0).letters) == kept


def test_a_list_is_an_immutable_value():
    words = Words(CLEAN)
    letters, scores = words.of_length(3)
    assert (letters.dtype, letters.shape, scores.dtype) == (np.uint8, (3, 3), np.int32)
    assert not letters.flags.writeable and not scores.flags.writeable
    assert words.of_length(9).letters.shape == (0, 9)
    assert "atc" not in words and "" not in words and 3 not in words
    assert scored(pickle.loads(pickle.dumps(words))) == scored(words)
    assert repr(words) == "<Words: 3 words in an alphabet of 6 letters>"
    reference = weakref.ref(words)
    del words
    gc.collect()
    assert reference() is None


@settings(max_examples=400)
@given(st.lists(st.text('aB é\u0301ß;,\t"#-+.059\r\0İ', max_size=9), max_size=5))
def test_any_lines_give_words_or_a_puzzle_error(lines):
    try:
        words = Words(lines)
    except PuzzleError:
        return
    assert len(words) > 0
    assert all(word in words for word in words)


def test_spread_the_wordlist(public):
    path = public / "crossword" / "stwl.dict"
    lines = (line.split(";") for line in path.read_text().split())
    assert dict(scored(Words.read(path))) == {w: int(s) for w, s in lines if w.isalpha()}
