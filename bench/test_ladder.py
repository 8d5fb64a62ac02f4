"""Word ladders beside networkit and networkx, on one thread."""

import itertools
import time
from collections import defaultdict
from functools import cached_property

import networkx
import numpy as np
import pytest

from bench.processes import BARE_IMPORTS, FASTPUZZLE, peak_megabytes, runner
from fastpuzzle import Words, ladder

networkit = pytest.importorskip("networkit")
networkit.setNumberOfThreads(1)

SECTION = "Word ladders"


class Board:
    """One list, with a peer's graph for each length: networkit's searches cost less that way."""

    def __init__(self, path):
        self.name, self.path = path.stem, path
        self.graph = ladder.Graph(Words.read(path))
        self.words = self.graph.words.tolist()
        self.by_length = {n: list(words) for n, words in itertools.groupby(self.words, len)}
        self.nodes = {w: node for words in self.by_length.values() for node, w in enumerate(words)}
        self.peers = {n: networkit.Graph(len(words)) for n, words in self.by_length.items()}
        for a, b in self.graph.edges():
            self.peers[len(a)].addEdge(self.nodes[a], self.nodes[b])

    @cached_property
    def networkx(self):
        graph = networkx.Graph(self.graph.edges())
        graph.add_nodes_from(self.words)
        return graph

    def pairs(self, count, connected):
        """Word numbers, drawn evenly from the pairs of one length that are joined, or are not."""
        components = networkx.connected_components(self.networkx)
        label = {word: number for number, words in enumerate(components) for word in words}
        labels = np.array([label[word] for word in self.words])
        lengths = np.array([len(word) for word in self.words])
        random, found = np.random.default_rng(1), []
        while sum(map(len, found)) < count:
            a, b = pairs = random.integers(len(labels), size=(2, 1_000_000))
            fit = (a != b) & (lengths[a] == lengths[b]) & ((labels[a] == labels[b]) == connected)
            found.append(pairs.T[fit])
        return np.concatenate(found)[:count]


@pytest.fixture(scope="module", params=["sgb-words", "enable1"])
def board(request, public):
    return Board(public / "ladder" / f"{request.param}.txt")


def networkit_path(graph, start, end):
    search = networkit.distance.BidirectionalBFS(graph, start, end)  # it cannot be run twice
    search.run()
    return search.getPath()


def test_build(race, board):
    def ours():
        words = Words.read(board.path)
        start = time.perf_counter()
        ladder.Graph(words)._networks(None)
        return time.perf_counter() - start

    def wildcard_buckets():
        start, buckets = time.perf_counter(), defaultdict(list)
        for word in board.words:
            for position in range(len(word)):
                buckets[f"{word[:position]}_{word[position + 1 :]}"].append(word)
        return time.perf_counter() - start

    contenders = {"fastpuzzle": ours, "dict of buckets": wildcard_buckets}
    race(SECTION, f"build the graph, {board.name}", contenders, rounds=3)


@pytest.mark.parametrize("connected", [True, False])
def test_one_ladder(race, board, connected):
    pairs = board.graph.words[board.pairs(3000, connected)].tolist()

    def with_networkit(start, end):
        words, graph = board.by_length[len(start)], board.peers[len(start)]
        path = networkit_path(graph, board.nodes[start], board.nodes[end])
        return [start, *[words[node] for node in path], end]

    def with_networkx(start, end):
        try:
            return networkx.bidirectional_shortest_path(board.networkx, start, end)
        except networkx.NetworkXNoPath:
            return None

    def each(solve, stride=1):
        def run():
            begun = time.perf_counter()
            for start, end in pairs[::stride]:
                solve(start, end)
            return (time.perf_counter() - begun) * stride

        return run

    if connected:
        assert all(len(board.graph.solve(*pair)) == len(with_networkit(*pair)) for pair in pairs)
    contenders = {
        "fastpuzzle": each(board.graph.solve),
        "networkit": each(with_networkit),
        "networkx": each(with_networkx, 10),
    }
    job = f"one {'connected' if connected else 'unconnected'} pair, {board.name}"
    race(SECTION, job, contenders, items=len(pairs), rounds=9)


def test_many_ladders(race, board):
    pairs = board.pairs(100_000, connected=True)
    theirs = [
        (board.peers[len(start)], board.nodes[start], board.nodes[end])
        for start, end in board.graph.words[pairs].tolist()
    ]

    def with_networkit():
        for search in theirs:
            networkit_path(*search)

    contenders = {
        "fastpuzzle": lambda: board.graph.solve_many(pairs, jobs=1),
        "networkit": with_networkit,
    }
    race(SECTION, f"100,000 connected pairs, {board.name}", contenders, rounds=3)


def test_eccentricities(race, board):
    def with_networkit():
        eccentricity = networkit.distance.Eccentricity.getValue
        graphs = board.peers.values()
        return [eccentricity(g, n)[1] if g.degree(n) else 0 for g in graphs for n in g.iterNodes()]

    found = {}
    contenders = {
        "fastpuzzle": lambda: found.update(ours=board.graph.eccentricities(jobs=1).tolist()),
        "networkit": lambda: found.update(theirs=with_networkit()),
    }
    race(SECTION, f"every eccentricity, {board.name}", contenders, rounds=1)
    assert found["ours"] == found["theirs"]


def test_diameter(race, board):
    def with_networkit():
        exact, graphs = networkit.distance.DiameterAlgo.EXACT, board.peers.values()
        searches = (networkit.distance.Diameter(g, exact) for g in graphs if g.numberOfEdges())
        return max(search.run().getDiameter()[0] for search in searches)

    assert board.graph.stats().diameter == with_networkit()
    contenders = {"fastpuzzle": lambda: board.graph.stats(jobs=1), "networkit": with_networkit}
    race(SECTION, f"diameter, {board.name}", contenders)


def test_whole_command(race):
    contenders = {
        "fastpuzzle": runner(*FASTPUZZLE, "ladder", "solve", "cold", "warm"),
        "importing numpy and llvmlite": runner(*BARE_IMPORTS, OPENBLAS_NUM_THREADS="1"),
    }
    race("Start-up", "ladder solve cold warm", contenders, rounds=15)


@pytest.mark.parametrize(("name", "lengths"), [("4 to 11", range(4, 12)), ("5", [5])])
def test_memory_for_two_million_words(report, tmp_path, name, lengths):
    random, path = np.random.default_rng(1), tmp_path / "words.txt"
    with path.open("wb") as file:
        file.write(b"start\nfinal\n")
        for length in lengths:
            lines = random.integers(
                26, size=(2_200_000 // len(lengths), length + 1), dtype=np.uint8
            )
            lines += ord("a")
            lines[:, -1] = ord("\n")
            file.write(lines.tobytes())
    assert len(Words.read(path)) > 2_000_000
    command = ["ladder", "solve", "start", "final", "--words", path, "--insert-delete"]
    job = f"ladder solve, two million random words of {name} letters"
    report("Memory", job, {"fastpuzzle": f"{peak_megabytes(*FASTPUZZLE, *command)} MB"})


def test_reading_a_list(race, public):
    path = public / "crossword" / "stwl.dict"

    def with_a_dict():
        lines = (line.split(";") for line in path.read_text().splitlines())
        return {word: int(score) for word, score in lines}

    contenders = {"fastpuzzle": lambda: len(Words.read(path)), "a Python dict": with_a_dict}
    race("Word lists", "read and sort stwl.dict", contenders)
