"""What an editor or a teacher asks of the ladders that we choose."""

from collections import Counter

import numpy as np
import pytest

from fastpuzzle import PuzzleError, Words, ladder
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
    shown = graph.solve_many(pairs)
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
