"""Word lists as tables, as frequency lists and as JSON."""

import contextlib
import random

import pytest

from fastpuzzle import PuzzleError, PuzzleWarning, Words
from tests.words.test_lists import RUSSIAN, file as file, scored


@pytest.mark.parametrize(
    "content",
    [
        "word,clue,score\ncat,A pet,60\ndog,Barker,70\n",
        'Pets\n\nScore;Clue;Word\n60;"A\npet";cat\n;;\n70;Barker;dog\n',
        ",word,length,score,definition\n0,cat,3,60,A pet\n1,dog,3,70,Barker\n",
        '[{"word": "cat", "score": 60, "clue": "A pet"}, {"Word": "dog", "count": 70}]',
    ],
)
def test_a_header_names_the_columns(file, content):
    words = Words.read(file(content), exclude=["emu"])
    assert dict(scored(words)) == {"cat": 60, "dog": 70}
    assert (words.clue("CAT"), words.clue("emu")) == ("A pet", None)


@pytest.mark.parametrize(
    "content",
    [
        '["cat", "dog"]',
        "```text\ncat\ndog\n```",
        '{"cat": 50, "dog": 50}',
        '{"words": [["cat", 50], "dog"]}',
        "word,length\ncat,3\ndog,3",
    ],
)
def test_lists_without_clues(file, content):
    assert dict(scored(Words.read(file(content)))) == {"cat": 50, "dog": 50}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("cat,Pet,60\ndog,Barker,70\n", "columns that no header names"),
        ("cat;1\nemu;2\ndog,Barker,70\n", ":3: 'dog,Barker,70' is not WORD"),
        ("cat - a pet\ndog - barks\n", ":1: 'cat - a pet' has a clue"),
        ("cat: Katze\ndog = Hund\n", "a header such as word;clue"),
        ("cat; A pet\ndog; Barker\n", "a header such as word;clue"),
        ("cat,3,60\nhorse,5,70\n", "word,length,score"),
        ("cold warm\nhead tail\nape man\n", ":1: 'cold warm' has two words"),
        ('word,clue\ncat,"A pet\ndog,Barker\n', "never closed"),
        ("cat;60\ndog;#N/A\n", ":2: 'dog;#N/A' is not WORD"),
        ('["cat", 5]', "expected a word"),
        ('["cat",', "damaged JSON"),
        (b"PK\x03\x04\xff", "not in a format that"),
        ("<html>\n<body>\n", "not in a format that fastpuzzle reads"),
        ("word,clue,score\n\ncat,Pet,60\ndog,Barker,high\n", ":4: 'dog;high' is not WORD"),
    ],
)
def test_columns_are_never_glued(file, content, message):
    with pytest.raises(PuzzleError, match=message):
        Words.read(file(content))


@pytest.mark.parametrize(
    "content", ["cat (noun);60\ndog\nemu (n.)", "word,clue\ncat (noun),Pet\ndog,\nemu (n.),Bird"]
)
def test_a_note_in_brackets_is_no_part_of_a_word(file, content):
    assert set(Words.read(file(content))) == {"cat", "dog", "emu"}


def test_an_entry_with_a_digit_does_not_lend_its_clue(file):
    words = Words.read(file("word,clue\nMP,Politician\nMP3,Audio file\n"))
    assert (words.clue("mp"), words.clue("mp3"), words.clue("mp4")) == (
        "Politician",
        "Audio file",
        None,
    )


def test_a_punctuated_duplicate_does_not_replace_a_word(file):
    words = Words.read(file("you 9000\nthe 8000\nyak 40\nyou- 7\nthe. 5\n"))
    assert dict(scored(words)) == {"you": 9000, "the": 8000, "yak": 40}
    assert Words.read(file("you;90\n", "a"), file("you-;7\n", "b")).score("you") == 7


def test_in_a_frequency_list_the_highest_count_stays(file):
    words = Words.read(file("the\t23135851162\nof\t90000\nThe\t5000\nOF\t1000\n"))
    assert dict(scored(words)) == {"the": 2**31 - 1, "of": 90000}


def test_only_the_words_that_are_kept_count_toward_the_alphabet(file, cli):
    strays = "".join(f"{c}{c} 1\n" for c in RUSSIAN + "abcdefghijklmnopqrstuvwxyzéüöäєії")
    path = file("кот 100\nкит 100\nкод 100\n" + strays)
    assert set(Words.read(path, min_score=50)) == {"кот", "кит", "код"}
    ran = cli("ladder", "solve", "кит", "код", "--words", path, "--min-score", 50)
    assert (ran.out, ran.err) == ("кит кот код\n", "")
    with pytest.raises(PuzzleError, match="66 different letters"):
        Words.read(path)
    common = "".join(f"{a}{b} 9\n" for a in RUSSIAN for b in RUSSIAN)
    with pytest.warns(PuzzleWarning, match="left out 2 of its entries"):
        assert "кот" in Words.read(file(path.read_text() + common))


@pytest.mark.parametrize("encoding", ["latin-1", "utf-16"])
def test_an_encoding_is_named(file, cli, encoding):
    path = file("båt\nbät\n".encode(encoding))
    assert list(Words.read(path, encoding=encoding)) == ["bät", "båt"]
    command = "ladder", "solve", "båt", "bät", "--words", path
    assert "--encoding" in cli(*command).err
    assert cli(*command, "--encoding", encoding).out == "båt bät\n"


def test_damage_gives_only_puzzle_errors(file):
    samples = 'word,clue,score\ncat,"A pet",60\nёж,x,7\n', '[{"word":"cat","score":6},["dog",7]]'
    chance, read = random.Random(5), 0
    for sample in (*samples, "you 90000\nthe 8000\nyou- 7000\n") * 150:
        at = chance.randrange(len(sample))
        noise = chance.choice(
            ['"', "\n", ",", ";", "9" * 30, "[", "{}", "null", "\0", "-", "\r", ""]
        )
        with contextlib.suppress(PuzzleError):
            read += bool(Words.read(file(sample[:at] + noise + sample[at + chance.randrange(3) :])))
    assert 100 < read < 440


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("name", ["en_50k.txt", "ru_50k.txt"])
def test_real_frequency_lists(public, name):
    path = public / "real" / "frequency" / name
    words, top = Words.read(path), map(str.split, path.read_text().splitlines()[:1000])
    counts = {word: int(count) for word, count in top if word.isalpha()}
    assert all(words.score(w) >= n for w, n in counts.items())
    assert sum(words.score(word) == count for word, count in counts.items()) > 0.99 * len(counts)


@pytest.mark.parametrize(
    "above", ["cat", "CAT\nDOG", "cat;60", "Cat; A pet", "Pets\n\nice cream, Cold"]
)
def test_entries_above_a_line_like_a_header_are_not_dropped(file, cli, above):
    path = file(f"{above}\nword; Meaning\nemu; A bird\n")
    with pytest.raises(PuzzleError, match="'word; Meaning' may be a header or an entry"):
        Words.read(path)
    assert "may be a header" in cli("crossword", "arrange", path).err


def test_a_header_needs_a_table_below_it_to_have_a_title(file):
    with pytest.raises(PuzzleError, match="may be a header"):
        Words.read(file("Cat\nword; Meaning\nDog\n"))
    with pytest.raises(PuzzleError, match="may be a header"):
        Words.read(file("cat;60\nword;score\ndog;70\n"))
    for title in "Pets,", "pets\nmarch", "# pets, week 3", "Pets, week 3\nExported,2024-01-02":
        assert list(Words.read(file(f"{title}\nword,score\ncat,60\n"))) == ["cat"]
    assert len(Words.read(file("word;clue\ncat; A pet\nword; Meaning\n"))) == 2
