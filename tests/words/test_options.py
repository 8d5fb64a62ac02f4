import pytest

from fastpuzzle import PuzzleError, Words
from fastpuzzle._verbs import Request
from fastpuzzle.words.options import words_for

DEFAULTS = {"words": [], "exclude": [], "exclude_list": [], "no_names": False, "min_score": None}


def chosen(**options):
    return words_for(Request(**DEFAULTS | options))


def test_on_the_command_line_a_list_is_a_path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine").write_text("cat;1\nZork\ncot\ndog\nzzz\n")
    (tmp_path / "bad").write_text("DOG\n")
    assert chosen() is Words.english()
    both = chosen(words=["english", "mine"])
    assert (both.score("cat"), both.score("house"), both.score("zork")) == (1, 80, 50)
    few = chosen(
        words=["mine"], exclude=["zzz, ab"], exclude_list=["bad"], no_names=True, min_score=2
    )
    assert list(few) == ["cot"]


def test_a_file_is_not_taken_for_a_word_to_exclude():
    with pytest.raises(PuzzleError, match=r"--exclude-list bad\.txt"):
        chosen(exclude=["bad.txt"])


def test_under_serve_a_list_is_only_a_name(tmp_path):
    (tmp_path / "secret").write_text("cat\n")
    lists = {"pets": Words(["cat", "dog"]), "beds": Words(["cot"])}
    assert chosen(lists=lists, words=["pets"]) is lists["pets"]
    options = {"words": ["pets", "beds"], "exclude": ["dog"], "min_score": 5}
    assert chosen(lists=lists, **options) is chosen(lists=lists, **options)
    for option in "words", "exclude_list":
        with pytest.raises(PuzzleError, match="this server has pets, beds"):
            chosen(lists=lists, **{option: [str(tmp_path / "secret")]})


def test_words_to_exclude_may_have_spaces_between_them():
    lists = {"mine": Words(["cord", "card", "ice", "cream", "ice cream", "cold"])}
    left = lambda *exclude: set(chosen(lists=lists, words=["mine"], exclude=exclude))  # noqa: E731
    assert left("cord card", "ice cream") == {"cold"}
    assert left("cord card,ice-cream") == {"cold", "ice", "cream"}


def test_semicolons_separate_the_words_to_leave_out(cli):
    ran = cli("crossword", "match", "C_T", "--exclude", "cat; cot|cut")
    assert not {"CAT", "COT", "CUT"} & set(ran.lines)


def test_a_list_on_one_line_is_not_glued(cli, tmp_path):
    (tmp_path / "pets.txt").write_text("cat dog hen fox owl\n")
    ran = cli("crossword", "match", "___", "--words", tmp_path / "pets.txt")
    assert ran.status == 2 and "several words" in ran.err
