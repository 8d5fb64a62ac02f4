import gc
import itertools
import math
import multiprocessing
import pickle
import threading
import weakref
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from xml.etree import ElementTree

import numpy as np
import pytest

from fastpuzzle import PuzzleError, Words, ladder
from fastpuzzle._io.files import Source
from fastpuzzle._run import deadline
from fastpuzzle.ladder import picture as drawing
from fastpuzzle.ladder.engine import meeting, network
from fastpuzzle.ladder.engine.links import unpack

PETS = Words(["cat", "cot", "cog", "dog", "dot", "emu", "at", "coat"])


def cube(size):
    """Every word of a and b: two opposite words are joined by size! ladders."""
    return ladder.Graph(Words(map("".join, itertools.product("ab", repeat=size))))


def diamonds(count):
    """A chain that forks and joins again `count` times, and its two ends."""
    words = ["aa" * count]
    for done in range(count):
        words += ["bb" * done + middle + "aa" * (count - done - 1) for middle in ("ab", "ba", "bb")]
    return ladder.Graph(Words(words)), words[0], words[-1]


def some_pairs(count=3000):
    graph = ladder.Graph()
    numbers = np.flatnonzero([len(word) == 4 for word in graph.words[:6000]])
    return graph, np.random.default_rng(1).choice(numbers, (count, 2))


def test_counts_pass_64_bits_and_listing_is_lazy():
    graph, start, end = diamonds(100)
    assert graph.count(start, end) == 2**100
    first = list(itertools.islice(graph.solutions(start, end), 50))
    assert first == sorted(first) and first[0] == graph.solve(start, end) != first[1]
    assert cube(12).count("a" * 12, "b" * 12) == math.factorial(12)


def test_the_rarest_word_decides_first():
    words = Words({"aaa": 0, "aab": 900, "abb": 49, "baa": 50, "bba": 50, "bbb": 0})
    assert ladder.solve("aaa", "bbb", words) == ["aaa", "baa", "bba", "bbb"]
    assert str(ladder.solve("doll", "diet")) == "doll dull duel duet diet"


def test_insert_and_delete():
    graph = ladder.Graph(PETS, insert_delete=True)
    assert graph.solve("at", "coat") == ["at", "cat", "coat"]
    assert graph.stats(3) == ladder.stats(PETS, length=3)
    assert "is more than one letter inserted" in graph.check(["at", "coat"]).reason


def test_avoided_words_may_still_be_the_ends():
    assert ladder.solve("cat", "dog", PETS, avoid=["CAT", "cog", "dog", "zebra"])[2] == "dot"
    assert ladder.solve("cat", "dog", PETS, avoid="cot") is None
    assert ladder.solve("cat", "dog", PETS)[2] == "cog"


@pytest.mark.parametrize(
    ("words", "text"),
    [
        ("cat", "valid: 0 steps, the fewest possible"),
        ("CAT, Cot", "valid: 1 step, the fewest possible"),
        ("cot cog dog dot", "valid: 3 steps, and the fewest possible is 1"),
        ("cat cot dog", "invalid: step 2: 'cot' to 'dog' changes 2 letters"),
        ("cat cat", "invalid: step 1: 'cat' to 'cat' changes no letters"),
        ("cat at", "invalid: step 1: 'cat' to 'at' changes the length"),
        ("cat cut cot", "invalid: step 1: 'cut' is not in the word list"),
        ("cut cot", "invalid: start: 'cut' is not in the word list"),
    ],
)
def test_verdicts(words, text):
    verdict = ladder.check(words, PETS)
    assert (str(verdict), bool(verdict)) == (text, text.startswith("valid"))


def test_a_verdict_with_words_to_avoid():
    assert ladder.check("cat cot cog", PETS, avoid=["cot"]).reason == "'cot' is to be avoided"


def test_each_item_of_a_list_is_one_rung():
    assert ladder.check(["cat", "", "cot"], PETS)[:4] == (False, 2, None, 1)
    assert ladder.check(["cat", "cot cog"], PETS)[:4] == (False, 1, None, 1)
    assert ladder.check(["cat cot cog"], PETS)[:2] == (True, 2)


def test_a_start_that_the_list_lacks_is_no_later_rung():
    assert ladder.check("cut cat", PETS, any_start=True)
    verdict = ladder.check("cut cat cut", PETS, any_start=True)
    assert str(verdict) == "invalid: step 2: 'cut' is not in the word list"


def test_any_start_may_have_vowel_marks():
    assert ladder.solve("खिला", "मिली", Words(["मिला", "मिली"]), any_start=True).steps == 2


def test_a_page_takes_the_few_puzzles_that_a_list_has():
    html = ladder.page(words=Words(["cat", "cot", "cog", "dog"]), length=3, seed=1)
    assert '"cat dog"' in html or '"dog cat"' in html
    with pytest.raises(PuzzleError, match="no puzzles of 3 steps"):
        ladder.page(words=Words(["cat", "cot"]), length=3)


def test_bulk_results():
    graph = ladder.Graph(PETS)
    found = graph.solve_many([("cat", "COG"), ("cat", "emu"), ["at", "at"]])
    assert list(found) == found[:] == [["cat", "cot", "cog"], None, ["at"]]
    assert (found[-1], found.steps.tolist()) == (["at"], [2, -1, 0])
    assert graph.words[found.numbers[: found.offsets[1]]].tolist() == found[0]
    assert repr(found) == "<Ladders: 3 pairs, 2 solved>"
    assert len(graph.solve_many([])) == 0
    assert graph.solve_many(np.array([["cat", "cot"]])) == [["cat", "cot"]]


@pytest.mark.filterwarnings("ignore:.*unfit for a classroom")
def test_bulk_results_do_not_depend_on_the_workers():
    graph, pairs = some_pairs()
    before, alone = pairs.copy(), graph.solve_many(pairs, jobs=1)
    assert alone == graph.solve_many(pairs, jobs=3)
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as pool:
        assert alone == graph.solve_many(pairs, executor=pool)
        assert graph.generate(count=99, seed=1, executor=pool) == graph.generate(count=99, seed=1)
    assert np.array_equal(pairs, before)


@pytest.mark.filterwarnings("ignore:.*unfit for a classroom")
def test_many_threads_share_one_graph():
    graph, numbers = some_pairs(500)
    pairs, expected = graph.words[numbers].tolist(), graph.solve_many(numbers)
    fresh = ladder.Graph(Words.english().filter(min_score=0))
    with ThreadPoolExecutor(8) as pool:
        for found in pool.map(lambda _: [fresh.solve(*pair) for pair in pairs], range(8)):
            assert found == list(expected)


def test_stamps_start_again_before_they_overflow():
    graph = ladder.Graph(PETS)
    linked = graph.index.network(3)
    memory, ends = network.workspace(linked.packed), (linked.node_of["cat"], linked.node_of["dog"])
    counter = 2 * (len(unpack(linked.packed).scores) + 2)
    memory[counter] = 2**30 - 20
    for _ in range(6):
        assert meeting.shortest_ladder(linked.packed, memory, network.NO_NODES, *ends) == 4
    assert 0 < memory[counter] < 100


def test_a_graph_pickles_and_goes_with_its_list():
    words = Words(["cat", "at"])
    graph = ladder.Graph(words, insert_delete=True)
    assert pickle.loads(pickle.dumps(graph)).solve("at", "cat") == graph.solve("at", "cat")
    assert ladder.Graph(words, insert_delete=True).index is graph.index
    index = weakref.ref(graph.index)
    del words, graph
    gc.collect()
    assert index() is None


@pytest.mark.parametrize("insert_delete", [False, True])
def test_lists_with_no_edges_or_no_usable_words(insert_delete):
    lonely = ladder.Graph(Words(["cat", "emu", "x" * 255]), insert_delete=insert_delete)
    assert lonely.stats() == (3, 0, 3, 3, 0, None)
    assert lonely.solve_many([("cat", "emu")]) == [None]
    empty = ladder.Graph(Words(["a lot"]), insert_delete=insert_delete)
    assert (empty.stats().words, list(empty.edges()), len(empty.eccentricities())) == (0, [], 0)
    with pytest.raises(PuzzleError, match="not in the word list"):
        empty.solve_many([("cat", "dog")])


def test_too_many_edges(monkeypatch):
    monkeypatch.setattr(network, "MOST_EDGES", 11)
    with pytest.raises(PuzzleError, match="12 edges; the limit is 11"):
        cube(3).stats()


@pytest.mark.parametrize(
    "call",
    [
        lambda graph: graph.solve("cold", "warm", timeout=1e-9),
        lambda graph: graph.count("cold", "warm", timeout=1e-9),
        lambda graph: graph.solve_many([("cold", "warm")], timeout=1e-9),
        lambda graph: graph.generate(timeout=1e-9),
        lambda graph: graph.stats(4, timeout=1e-9),
        lambda graph: graph.eccentricities(4, timeout=1e-9),
        lambda _: sum(1 for _ in cube(12).solutions("a" * 12, "b" * 12, timeout=0.05)),
    ],
)
def test_timeouts(call):
    with pytest.raises(TimeoutError):
        call(ladder.Graph())


@pytest.mark.parametrize(
    "call",
    [
        lambda _: ladder.Graph(["cat"]),
        lambda graph: graph.solve(None, "cat"),
        lambda graph: graph.solve("cat", ["c", "o", "t"]),
        lambda graph: graph.solve("cat", "dog", avoid=3),
        lambda graph: graph.solve("cat", "dog", timeout="soon"),
        lambda graph: graph.check([]),
        lambda graph: graph.check([1]),
        lambda graph: graph.solve_many("cat dog"),
        lambda graph: graph.solve_many(["at"]),
        lambda graph: graph.solve_many([("cat", "cot", "dot")]),
        lambda graph: graph.solve_many([("cat", "at")]),
        lambda graph: graph.solve_many(np.array([[0, 1]])),
        lambda graph: graph.solve_many(np.array([[1, 8]])),
        lambda graph: graph.solve_many(np.array([[1, -1]])),
        lambda graph: graph.solve_many(np.array([1, 2])),
        lambda graph: graph.solve_many(np.array([[1.0, 2.0]])),
        lambda graph: graph.solve_many([], jobs=0),
        lambda graph: graph.generate(3, 0),
        lambda graph: graph.generate(9),
        lambda graph: graph.generate(3, 10**9),
        lambda graph: graph.generate(3, 1, 10**7),
        lambda graph: graph.generate(3, 1, common=["cat"]),
        lambda graph: graph.stats(2**62),
        lambda graph: graph.edges(-1),
    ],
)
def test_bad_arguments(call):
    graph = ladder.Graph(PETS)
    graph.solve("cat", "dog")
    with pytest.raises(PuzzleError):
        call(graph)


def labels(svg):
    texts = ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")
    return {"".join(text.itertext()): float(text.get("y")) for text in texts}


def test_the_picture_has_a_row_for_each_step():
    svg = ladder.Graph(PETS).draw("cat", "dog")
    y = labels(svg)
    assert (
        y["2 shortest ladders of 3 steps"] < y["cat"] < y["cot"] < y["cog"] == y["dot"] < y["dog"]
    )
    assert svg.count("C") - svg.count("Consolas") == 5  # one curve for each move
    assert ladder.Graph(PETS).draw("cat", "emu") is None
    assert "<b>&" in labels(ladder.Ladder(["cat", "<b>&", "dog"])._repr_svg_())


def test_a_picture_that_would_be_too_large(monkeypatch):
    monkeypatch.setattr(drawing, "MOST_WORDS", 7)
    with pytest.raises(PuzzleError, match="too many to draw"):
        cube(3).draw("aaa", "bbb")


def test_a_flag_is_not_text():
    with pytest.raises(PuzzleError, match="insert_delete"):
        ladder.Graph(insert_delete="no")


@pytest.mark.parametrize("line", ["cold warm", "cold -> warm", "cold", "zzzz warm"])
def test_reading_pairs_stops_when_a_request_is_out_of_time(monkeypatch, line):
    blocks = ladder.solve_stream(Source.string(f"{line}\n" * 300_000), jobs=1)
    next(blocks)
    out_of_time = threading.Event()
    out_of_time.set()
    monkeypatch.setattr(deadline.worker, "abandoned", out_of_time)
    with pytest.raises(deadline.Abandoned):
        next(blocks)


@pytest.mark.parametrize("publish", [ladder.print, ladder.page])
def test_publishing_takes_the_rules_by_name(publish):
    words, pairs = Words(["at", "cat", "coat"]), [("at", "coat")]
    graph = ladder.Graph(words, insert_delete=True)
    assert publish(pairs, words=words, insert_delete=True) == publish(pairs, words=graph)


def test_a_page_takes_no_short_cut_through_the_start_of_another_pair():
    words = Words(["aab", "cab", "cbb", "cbc", "bbc", "bba"])
    html = ladder.page([("aaa", "bba"), ("aba", "cbc")], words=words, any_start=True)
    assert '{"text": "aaa bba", "steps": 6}' in html
