import itertools
import random

import networkx
import numpy as np
import pytest

from fastpuzzle import PuzzleError, Words, ladder
from fastpuzzle.ladder.engine import buckets, bulk, network
from tests.ladder.reference import graph_of, is_move, random_list, rarest, shortest_ladders, ways_on

LISTS = {
    "sparse": ("abcdef", (3, 4), 200),
    "dense": ("abcd", (1, 2, 3, 4), 300),
    "russian": ("аёжщя", (2, 3, 4), 220),
    "long": ("xß", (7, 8, 9), 260),
}


@pytest.fixture(scope="module", params=itertools.product(LISTS, (False, True)), ids=str)
def case(request):
    name, insert_delete = request.param
    scores = random_list(name, *LISTS[name])
    draw = random.Random(1)
    pairs = (draw.choices(list(scores), k=2) for _ in range(400))
    pairs = [(a, b) for a, b in pairs if insert_delete or len(a) == len(b)][:120]
    graph = ladder.Graph(Words(scores), insert_delete=insert_delete, unfiltered=True)
    return graph, graph_of(scores, insert_delete), scores, pairs


def test_edges(case):
    graph, reference, _, _ = case
    assert sorted(graph.edges()) == sorted(tuple(sorted(edge)) for edge in reference.edges)


def test_distances_and_counts_match_networkx(case):
    graph, reference, _, pairs = case
    for pair in pairs:
        joined = networkx.has_path(reference, *pair)
        ladders = list(networkx.all_shortest_paths(reference, *pair)) if joined else []
        assert graph.count(*pair) == len(ladders)
        assert graph.solve(*pair) in (ladders or [None])


@pytest.mark.parametrize("avoided", [0, 30])
def test_best_ladder_order_and_hints(case, avoided):
    graph, reference, scores, pairs = case
    avoid = list(scores)[:avoided]
    for pair, best in zip(pairs, graph.solve_many(pairs, avoid=avoid)):
        ladders = shortest_ladders(reference, *pair, avoid)
        listed, ways = (
            list(graph.solutions(*pair, avoid=avoid)),
            ladders and ways_on(ladders, scores),
        )
        assert sorted(listed) == sorted(ladders)
        assert best == graph.solve(*pair, avoid=avoid) == [*listed, None][0] == [*ways, None][0]
        least_scores = [rarest(each, scores) for each in listed]
        assert least_scores == sorted(least_scores, reverse=True)
        hints = [word for way in ways for word in way[1:2]]
        assert graph.hint(*pair, avoid=avoid) == (hints if ladders else None)


@pytest.mark.parametrize("flood_cost", [0, 10**9])
def test_floods_and_searches_give_the_same_ladders(case, flood_cost, monkeypatch):
    graph, _, _, pairs = case
    monkeypatch.setattr(bulk, "FLOOD_COST", flood_cost)
    pairs = [(a, b) for a, _ in pairs[:25] for _, b in pairs if len(a) == len(b)]
    for avoid in (), graph.words[::9].tolist():
        assert graph.solve_many(pairs, avoid=avoid) == [
            graph.solve(*pair, avoid=avoid) for pair in pairs
        ]


def test_stats_and_eccentricities(case):
    graph, reference, _, _ = case
    distances = dict(networkx.all_pairs_shortest_path_length(reference))
    eccentricities = [max(distances[word].values()) for word in graph.words]
    assert graph.eccentricities().tolist() == eccentricities
    *figures, (start, end) = graph.stats()
    assert figures == [
        len(reference),
        len(reference.edges),
        networkx.number_connected_components(reference),
        networkx.number_of_isolates(reference),
        max(eccentricities),
    ]
    assert distances[start][end] == max(eccentricities)


def test_check_accepts_exactly_the_moves(case):
    graph, reference, scores, _ = case
    for a, b in itertools.product(list(scores)[:35], repeat=2):
        assert graph.check([a, b]).valid == reference.has_edge(a, b)


def test_generate_makes_every_puzzle_once(case):
    graph, reference, scores, _ = case
    common = reference.subgraph(word for word in scores if scores[word] >= 50)
    length, steps = max(map(len, scores)), 3

    def apart(graph, start):
        distances = networkx.single_source_shortest_path_length(graph, start, steps)
        return {end for end in distances if distances[end] == steps}

    starts = [word for word in common if len(word) == length]
    puzzles = {frozenset((a, b)) for a in starts for b in apart(common, a) & apart(reference, a)}
    made = graph.generate(length, steps, len(puzzles), common_score=50, seed=1)
    assert set(map(frozenset, made)) == puzzles and {len(start) for start, _ in made} == {length}
    assert graph.generate(length, steps, 7, common_score=50, seed=1, jobs=1) == made[:7]
    with pytest.raises(PuzzleError, match=f"only {len(puzzles):,} puzzles"):
        graph.generate(length, steps, len(puzzles) + 1, common_score=50)


def test_hashes_that_collide_change_nothing(monkeypatch):
    monkeypatch.setattr(buckets, "FACTOR", 1)
    scores = random_list(3, "abc", (3, 4, 5), 150)
    edges = list(ladder.edges(ladder.Graph(Words(scores), insert_delete=True)))
    assert len(set(edges)) == len(edges) == len(graph_of(scores, True).edges)
    assert all(is_move(*edge, insert_delete=True) for edge in edges)


@pytest.mark.parametrize("count", [2500, 6000])
def test_eccentricities_in_a_component_wider_than_a_flood(count):
    graph = ladder.Graph(Words(random_list(count, "abcdefg", (5,), count)))
    found = graph.eccentricities()
    reference = networkx.Graph(graph.edges())
    assert max(map(len, networkx.connected_components(reference))) > 1024
    for word in random.Random(1).sample(list(reference), 40):
        distances = networkx.single_source_shortest_path_length(reference, word)
        assert found[graph.numbers[word]] == max(distances.values())
    assert graph.stats().diameter == found.max()
    assert np.array_equal(found, graph.eccentricities(jobs=1))


def test_a_large_network_that_looks_words_up_gives_the_same(case, monkeypatch):
    graph, _, scores, pairs = case
    expected = [(graph.solve(*pair), graph.hint(*pair)) for pair in pairs]
    monkeypatch.setattr(network, "MOST_SPELLED", 0)
    large = ladder.Graph(Words(scores), insert_delete=graph.insert_delete, unfiltered=True)
    assert [(large.solve(*pair), large.hint(*pair)) for pair in pairs] == expected
    word = pairs[0][0]
    for other in (word[:-1] + letter for letter in "abcdefxßяq"):
        assert large.check([other]).valid == (other in scores)
    with pytest.raises(PuzzleError, match="must be text"):
        large.solve(tuple(word), word)
