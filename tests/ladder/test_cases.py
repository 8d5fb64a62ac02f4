"""Cases that tripped other tools, and the figures that networkx gives for public lists."""

import pytest

from fastpuzzle import PuzzleError, Words, ladder


@pytest.mark.parametrize(
    ("name", "names", "figures", "ladders"),
    [
        (
            "sgb-words",
            True,
            (5757, 14135, 853, 671, 29),
            {"chaos order": (12, 37), "black white": (7, 9), "aloof chaos": (None, 0)},
        ),
        (
            "four-char-dictionary",
            True,
            (4896, 27387, 66, 56, 17),
            {"head tail": (4, 4), "blue yuck": (7, 17)},
        ),
        (
            "four-char-dictionary",
            False,
            (4347, 23507, 74, 59, 18),
            {"head tail": (4, 2), "blue yuck": (7, 16)},
        ),
        (
            "enable1",
            True,
            (172823, 135071, 110372, 92221, 52),
            {"ape man": (5, 10), "wheat bread": (6, 1)},
        ),
    ],
)
def test_public_lists(public, name, names, figures, ladders):
    graph = ladder.Graph(Words.read(public / "ladder" / f"{name}.txt", names=names))
    stats = graph.stats()
    assert stats[:5] == figures
    assert graph.solve(*stats.pair).steps == graph.eccentricities().max() == stats.diameter
    for pair, (steps, count) in ladders.items():
        found = graph.solve(*pair.split())
        assert (found and found.steps, graph.count(*pair.split())) == (steps, count)


def test_the_same_start_and_end():
    assert ladder.solve("cold", "cold") == ["cold"]
    assert list(ladder.solutions("cold", "cold")) == [["cold"]]
    assert (ladder.count("cold", "cold"), ladder.hint("cold", "cold")) == (1, [])


def test_letter_case():
    assert ladder.solve("COLD", " warm") == ladder.solve("cold", "warm")


@pytest.mark.parametrize("verb", [ladder.solve, ladder.count, ladder.hint, ladder.solutions])
@pytest.mark.parametrize(
    ("start", "end", "message"),
    [
        ("cold", "wxrm", "'wxrm' is not in the word list"),
        ("", "", "'' is not in the word list"),
        ("cold", "hot", "'cold' has 4 letters and 'hot' has 3"),
        ("paris", "parts", "'paris' is in the word list only as a name"),
    ],
)
def test_a_bad_pair_is_an_error_and_not_unsolvable(verb, start, end, message):
    with pytest.raises(PuzzleError, match=message):
        verb(start, end)


def test_a_players_ladder_need_not_be_the_solvers():
    other = "cold cord word worm warm"
    assert other != str(ladder.solve("cold", "warm"))
    assert ladder.check(other)[:3] == (True, 4, 4)
    assert ladder.check("cold bold bald ball wall wail wall ball bald bard barm warm")[:3] == (
        True,
        11,
        4,
    )


def test_generated_puzzles_are_common_and_their_par_holds_on_the_larger_list():
    common = Words(["cat", "cot", "cog", "dog", "dig", "dip", "tip", "tap"])
    judge = Words.layered(common, Words(["cap"]))
    assert ladder.solve("cat", "tap", common).steps == 7
    made = ladder.generate(judge, length=3, steps=4, count=4, common=common, seed=1)
    assert sorted(map(sorted, made)) == [
        ["cat", "dig"],
        ["cog", "tip"],
        ["cot", "dip"],
        ["dog", "tap"],
    ]
    with pytest.raises(PuzzleError, match="no puzzles of 7 steps"):
        ladder.generate(judge, length=3, steps=7, common=common)


def test_puzzles_from_the_default_list():
    english = Words.english()
    common = english.filter(min_score=60)
    for start, end in ladder.generate(length=5, steps=6, count=50, seed=2):
        assert ladder.solve(start, end).steps == ladder.solve(start, end, common).steps == 6
