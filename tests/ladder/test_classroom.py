"""What an editor or a teacher asks of the ladders that we choose."""

import json
from collections import Counter

import numpy as np
import pytest

from fastpuzzle import PuzzleError, PuzzleWarning, Words, ladder
from fastpuzzle.words.stems import is_inflected
from fastpuzzle.words.suitability import is_unsuitable


@pytest.mark.parametrize(("length", "steps"), [(4, 4), (5, (5, 7))])
def test_a_year_of_puzzles(length, steps):
    made = ladder.generate_ladders(length=length, steps=steps, count=365, seed=1)
    ends = [word for each in made for word in (each[0], each[-1])]
    assert len(set(ends[:400])) == 400 and max(Counter(ends).values()) <= 2
    assert not any(map(is_inflected, ends))
    assert not any(is_unsuitable(word) for each in made for word in each)
    assert all(each.steps > sum(map(str.__ne__, each[0], each[-1])) for each in made)
    assert all(ladder.check(each)[:3] == (True, each.steps, each.steps) for each in made)


def test_a_range_of_steps_comes_up_evenly():
    made = ladder.generate_ladders(steps="3..6", count=100, seed=2)
    counts = Counter(each.steps for each in made)
    assert sorted(counts) == [3, 4, 5, 6] and min(counts.values()) > 20


def test_a_fixed_end():
    made = ladder.generate(end="Bread", steps=(4, 6), count=30, seed=3)
    assert {end for _, end in made} == {"bread"} and len(set(made)) == 30
    assert {ladder.solve(*pair).steps for pair in made} == {4, 5, 6}
    with pytest.raises(PuzzleError, match="5 letters, but length is 4"):
        ladder.generate(end="bread", length=4)


def test_the_bundled_list_shows_no_unsuitable_word_but_takes_it():
    graph, unfiltered = ladder.Graph(), ladder.Graph(unfiltered=True)
    numbers = np.flatnonzero([len(word) == 4 for word in graph.words[:6000]])
    pairs = np.random.default_rng(1).choice(numbers, (5000, 2))
    with pytest.warns(PuzzleWarning):
        shown = graph.solve_many(pairs)
    joined = unfiltered.solve_many(pairs).steps >= 0
    assert list(shown.notes) == np.flatnonzero(joined & (shown.steps < 0)).tolist()
    assert not any(is_unsuitable(word) for each in shown if each for word in each[1:-1])
    longer = np.flatnonzero(shown.steps > unfiltered.solve_many(pairs).steps)
    start, end = graph.words[pairs[longer[0]]]
    assert graph.solve(start, end) == shown[longer[0]] == next(graph.solutions(start, end))
    played = unfiltered.solve(start, end)
    assert graph.check(played)[:3] == (True, played.steps, graph.steps(start, end))
    assert graph.solve("rape", "ripe") == ["rape", "ripe"]


def test_on_a_users_list_an_unsuitable_word_only_loses_ties(cli):
    assert ladder.solve("cape", "ripe", Words(["cape", "rape", "ripe"]))[1] == "rape"
    words = Words({"rope": 1, "rape": 90, "cape": 1, "cope": 1})
    assert ladder.solve("cape", "rope", words) == next(ladder.solutions("cape", "rope", words))
    assert ladder.solve("cape", "rope", words)[1] == "cope"
    assert "--unfiltered" in cli("ladder", "solve", "cape", "ripe").err


NOTE = "--unfiltered allows a ladder, by a word that is unfit for a classroom"
CUT_OFF = "zarf", "wing"  # the only neighbour of the first is unfit


@pytest.mark.parametrize("verb", ["solve", "count", "hint"])
def test_a_command_says_when_only_an_unfit_word_joins_a_pair(cli, verb):
    ran = cli("ladder", verb, *CUT_OFF, "--json")
    assert (ran.status, ran.err, ran.objects[0]["note"]) == (1, NOTE + "\n", NOTE)
    call = {"jsonrpc": "2.0", "id": 1, "method": f"ladder.{verb}", "params": CUT_OFF}
    assert cli("serve", stdin=json.dumps(call)).objects[0]["result"] == ran.objects[0]
    for words in ("cold", "envy"), (*CUT_OFF, "--avoid", "barf"):
        ran = cli("ladder", verb, *words, "--json")
        assert ran.status == 1 and not ran.err and "note" not in ran.objects[0]


@pytest.mark.parametrize("more", [(), ("--all", "--limit", 1), ("--avoid", "card")])
def test_each_such_pair_of_a_file_has_the_note(cli, more):
    pairs = "cold warm\ncold envy\nzarf wing\n" * 30
    ran = cli("ladder", "solve", "--pairs", "-", "--json", *more, stdin=pairs)
    assert [each.get("note") for each in ran.objects] == [None, None, NOTE] * 30
    assert ran.err.splitlines() == [f"<stdin>:{line}: {NOTE}" for line in range(3, 91, 3)]


def test_such_a_pair_is_left_out_of_a_booklet_with_the_note(cli):
    assert cli("ladder", "print", "--json", stdin="zarf wing").err == f"<stdin>:1: {NOTE}\n"
    with pytest.raises(PuzzleError, match=NOTE), pytest.warns(PuzzleWarning):
        ladder.page([CUT_OFF])


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", ["solve", "solutions", "count", "hint", "draw", "solve_many"])
def test_python_warns_when_only_an_unfit_word_joins_a_pair(name):
    def call(pair, unfiltered=False, **options):
        method = getattr(ladder.Graph(unfiltered=unfiltered), name)
        return method([pair], **options) if name == "solve_many" else method(*pair, **options)

    for options in {}, {"avoid": ["cold"]}, {}:
        with pytest.warns(PuzzleWarning, match=NOTE):
            call(CUT_OFF, **options)
    call(CUT_OFF, avoid=iter(["barf"]))
    call(CUT_OFF, unfiltered=True)
    call(("cold", "envy"))
