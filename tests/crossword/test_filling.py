"""What constructors and solvers expect."""

import itertools
import random
from pathlib import Path

import pytest

from fastpuzzle import PuzzleError, Words, crossword
from fastpuzzle.words import capitals
from tests.crossword import reference

THEMED = (Path(__file__).parents[2] / "data" / "crossword" / "themed.txt").read_text()
OPEN_9 = ".........\n" * 9


def is_fill(pattern, fill, words, max_shared=None):
    return reference.is_fill(str(pattern).split(), fill.rows, words, max_shared)


def test_an_open_square_has_eight_different_words(english):
    fill = crossword.fill("....\n" * 4)
    assert len(set(reference.entries_of(fill.rows)) & english) == 8
    assert crossword.fill("....\n" * 4, ["card", "area", "rear", "dart"] + ["zzzz"] * 4) is None


@pytest.mark.parametrize(
    "pattern",
    [".......\n" * 4, ".......\n.#.#.#.\n.......\n.#.#.#.\n......."],
    ids=["7x4", "cryptic"],
)
def test_other_shapes(pattern, english):
    assert is_fill(pattern, crossword.fill(pattern), english)


def test_theme_entries_that_the_list_lacks_are_kept(english):
    fill = crossword.fill(THEMED)
    assert is_fill(THEMED, fill, english)
    assert fill.entry("20A") == "FASTFORWARD" not in english
    assert "20A" not in fill.scores


def test_a_given_entry_is_not_used_again():
    assert crossword.fill("CAT#...", ["cat"]) is None
    assert crossword.fill("CAT#...", {"cat": 90, "dog": 1}).rows == ["CAT#DOG"]


def test_a_rebus_counts_for_all_its_letters():
    fill = crossword.fill("(STAR).\n.#", ["start", "stare", "stars", "at"], seed=1)
    assert fill.rows[0].startswith("(STAR)")
    assert len({*fill.entries.values()} & {"START", "STARE", "STARS"}) == 2


def test_a_limit_on_shared_runs(english):
    assert is_fill(THEMED, crossword.fill(THEMED, max_shared=3), english, 3)


def test_a_seed_fixes_the_fill_and_another_changes_it():
    fills = [crossword.fill(THEMED, seed=seed) for seed in (1, 1, 2, 3)]
    assert fills[0] == fills[1]
    assert len(set(fills)) == 3


def test_one_region_alone(english):
    region = crossword.parse(THEMED).region("1A", "14A", "17A")
    fill = crossword.fill(region)
    assert fill.rows[0].endswith("#****#*****")
    assert is_fill(region, fill, english)


def test_high_scores_are_preferred_and_improving_raises_them(english):
    rules = {"no_related": True, "unfiltered": True}  # so that all start from the same fill
    first, default = next(crossword.fills(THEMED, **rules)), crossword.fill(THEMED, **rules)
    better = crossword.fill(THEMED, improve=0.5, **rules)
    assert first.mean_score < default.mean_score <= better.mean_score
    assert is_fill(THEMED, better, english)
    assert better.worst(1)[0][2] == min(better.scores.values())
    assert crossword.fill("...", {"cat": 1, "cot": 2, "dog": 3}).rows == ["DOG"]


def test_listing_is_lazy():
    assert len(set(itertools.islice(crossword.fills(THEMED), 50))) == 50


@pytest.mark.parametrize(
    ("pattern", "reason"),
    [
        ("." * 21, "1A: 1 slot of 21 letters, but the list has 0 words that long"),
        ("...#...#...", "1A, 2A, 3A: 3 slots of 3 letters, but the list has 2 words that long"),
        ("..X", "1A: no word fits ..X"),
        ("Ж..", "1A: no word fits Ж.."),
        ("...\n##.\n##.", "no fill; the search kept failing at 2D"),
    ],
)
def test_the_reason_for_no_fill(pattern, reason):
    attempt = crossword.attempt(pattern, ["cat", "dog"])
    assert attempt[:3] == ("unsolvable", None, reason)
    assert attempt.slots[0] in reason
    assert crossword.count(pattern, ["cat", "dog"]) == 0


@pytest.mark.parametrize(
    "search",
    [
        crossword.fill,
        crossword.count,
        lambda grid, timeout: list(crossword.fills(grid, timeout=timeout)),
    ],
)
def test_running_out_of_time_names_slots(search):
    with pytest.raises(TimeoutError, match=r"kept failing at \d+[AD]"):
        search(OPEN_9, timeout=0.1)


def test_nearly_all_options_are_settled_in_a_corner_that_is_easy():
    outlooks = [outlook for _, _, outlook in crossword.options(THEMED, "23A")]
    assert outlooks.count("unknown") < 20 < 1500 < outlooks.count("fills")


def test_options_that_are_not_settled_say_so():
    outlooks = [outlook for _, _, outlook in crossword.options("ABOLISH..\n" + OPEN_9[10:], "1A")]
    assert outlooks and "fills" not in outlooks
    with pytest.raises(TimeoutError):
        crossword.options(OPEN_9, "1A", prove=True, timeout=0.05)


@pytest.mark.parametrize(
    "words",
    [
        ["añoso", "ñandú", "árbol", "niñez", "sueño", "señal", "otoño", "azúcar", "ánimo"],
        ["größe", "straße", "süßes", "gräte", "grüße", "maßen", "äpfel", "Bären"],
        ["щётка", "съезд", "ёжики", "объём", "полёт", "щепка", "абвгдежзийклмнопрстуфхцчшщъыьэюя"],
    ],
    ids=["Spanish", "German", "Russian"],
)
def test_other_alphabets(words):
    pattern = ".....\n" + ".####\n" * 4
    fill = crossword.fill(pattern, words)
    assert is_fill(pattern, fill, {capitals(word) for word in words})
    assert crossword.check(str(fill), words).valid


def test_words_to_place():
    assert str(crossword.solve("---+\n++++\n+---\ncat;CAT")) == "CAT+\n++++\n+CAT"
    assert len(list(crossword.solutions("---+---", ["cat", "cat"]))) == 1
    assert len(list(crossword.solutions("---+---", ["cat", "dog"]))) == 2
    assert crossword.solve("D--+---", ["cat", "dog"]).rows == ["DOG+CAT"]
    assert crossword.solve("HEN+---", ["cat", "dog"]) is None
    assert crossword.solve("---\n++-", ["123", "34"]).rows == ["123", "++4"]
    assert crossword.attempt("---+---\nCAT;DOG;HEN").reason == "3 words for 2 slots"
    assert crossword.attempt("---+---\nCAT;LION").reason == "LION: 1 word of 4 letters for 0 slots"


def test_a_large_puzzle_with_words_to_place():
    answer = crossword.fill(THEMED.replace("FASTFORWARD", "." * 11))
    bank = list(answer.entries.values())
    random.Random(0).shuffle(bank)
    blank = "\n".join("".join(c if c == "#" else "." for c in row) for row in answer.rows)
    assert sorted(reference.entries_of(crossword.solve(blank, bank).rows)) == sorted(bank)


def test_match_agrees_with_a_scan():
    words, chance = Words.english(), random.Random(6)
    for length in 1, 2, 4, 7, 12:
        spelt = [word.upper() for word in words.spell(words.of_length(length, 50).letters)]
        for word in chance.choices(spelt or ["Q" * length], k=8):
            pattern = "".join(chance.choice([letter, ".", "."]) for letter in word)
            expected = [word for word in spelt if reference.fits(word, pattern)]
            assert crossword.match(pattern.lower(), min_score=50) == expected


def test_match():
    words = Words({"cake": 40, "bake": 60, "cane": 60, "cone": 90})
    assert crossword.match("_A?e", words) == ["BAKE", "CANE", "CAKE"]
    assert crossword.match("é___", words) == crossword.match("_____", words) == []
    for pattern in "", "a*", "_" * 1000, None:
        with pytest.raises(PuzzleError):
            crossword.match(pattern, words)


@pytest.mark.parametrize(
    "arguments",
    [
        {"grid": 5},
        {"words": "list.dict"},
        {"words": 5},
        {"words": []},
        {"min_score": "50"},
        {"max_shared": 0},
        {"seed": 1.5},
        {"improve": -1},
        {"timeout": 0},
    ],
    ids=str,
)
def test_bad_arguments(arguments):
    with pytest.raises(PuzzleError):
        crossword.fill(**{"grid": "...", **arguments})


def test_the_bundled_list_fills_every_themed_pattern(folder, english):
    for path in sorted(folder.glob("grids/themed*")):
        assert is_fill(path.read_text(), crossword.fill(crossword.read(path)), english), path.name


@pytest.mark.parametrize("name", ["ingrid_cryptic", "sunday143_20140209", "themeless66_20140117"])
def test_public_grids(folder, listed, name):
    grid, words = crossword.read(folder / "grids" / f"{name}.txt"), listed("stwl")
    entries = reference.entries_of(crossword.fill(grid, words, min_score=50).rows)
    assert len(set(entries)) == len(grid.slots)
    assert {words.score(entry) for entry in entries} == {50}
