"""The engine against the plain reference, on small random grids and lists."""

import itertools
import math
import multiprocessing
import random
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest

from fastpuzzle import PuzzleError, Words, crossword
from fastpuzzle.crossword import probing
from fastpuzzle.crossword.engine import filler
from tests.crossword import reference

WIDE_ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZАБВГДЕЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯЁЂЃЄЅІ"
MINI = "#....\n.....\n.....\n.....\n....#"


def random_pattern(chance, cells, sides=(2, 3, 3, 4)):
    while True:
        height, width = chance.choice(sides), chance.choice(sides)
        rows = ["".join(chance.choices(cells, k=width)) for _ in range(height)]
        if reference.slots_of(rows):
            return rows


def random_words(chance, letters, lengths=(2, 3, 4), most=9):
    return {
        "".join(chance.choices(letters, k=length))
        for length in lengths
        for _ in range(chance.randint(3, most))
    }


def found(fills):
    return sorted(tuple(fill.rows) for fill in fills)


@pytest.fixture(params=[1, 4, 600], ids=["bitsets", "both", "lists"])
def any_layout(request, monkeypatch):
    monkeypatch.setattr(filler, "LONGEST_LIST", request.param)


@pytest.mark.parametrize("letters", ["ABC", "AЯІ"])
def test_fills_and_counts_match_brute_force(any_layout, letters):
    chance, solvable = random.Random(1), 0
    for _ in range(120):
        pattern = random_pattern(chance, "..........###*" + letters[0])
        words, max_shared = random_words(chance, letters), chance.choice([None, None, 2, 3])
        expected = reference.all_fills(pattern, words, max_shared)
        spare = [] if letters.isascii() else [WIDE_ALPHABET]
        arguments = "\n".join(pattern), Words([*words, *spare])
        assert found(crossword.fills(*arguments, max_shared=max_shared)) == sorted(expected)
        assert crossword.count(*arguments, max_shared=max_shared) == len(expected)
        one = crossword.fill(*arguments, max_shared=max_shared)
        assert tuple(one.rows) in expected if expected else one is None
        solvable += bool(expected)
    assert 30 < solvable < 110


@pytest.mark.parametrize("gap", [8, 34])
def test_slots_longer_than_one_vector(any_layout, gap):
    chance, length = random.Random(2), 2 * gap + 3
    pattern = ["." * length, ("#" * gap).join("..."), "." * length]
    words = random_words(chance, "AB", [length] * 3 + [3] * 6, 5)
    expected = reference.all_fills(pattern, words)
    assert found(crossword.fills("\n".join(pattern), words)) == sorted(expected) != []


def test_scores_and_the_minimum(any_layout):
    chance = random.Random(3)
    for seed in range(60):
        pattern = random_pattern(chance, ".......##*")
        scores = {word: chance.randrange(5) for word in sorted(random_words(chance, "AB"))}
        expected = reference.all_fills(pattern, {word for word in scores if scores[word] >= 1})
        fill = crossword.fill("\n".join(pattern), scores, min_score=1, seed=seed)
        assert tuple(fill.rows) in expected if expected else fill is None
        if fill:
            assert all(score == scores[fill.entry(slot)] for slot, score in fill.scores.items())


def test_solutions_match_brute_force():
    chance = random.Random(4)
    for _ in range(150):
        pattern = random_pattern(chance, ".....##", (3, 4, 5))
        answer = ["".join(chance.choice("AB") if c == "." else c for c in row) for row in pattern]
        bank = reference.entries_of(answer)
        if chance.random() < 0.2:
            bank[0] = bank[0][::-1]
        expected = reference.all_solutions(pattern, bank)
        assert found(crossword.solutions("\n".join(pattern), bank)) == sorted(expected)


@pytest.mark.parametrize("reach", [0, 7])
def test_options_are_judged_as_brute_force_does(any_layout, reach, monkeypatch):
    monkeypatch.setattr(probing, "REACH", reach)
    chance = random.Random(5)
    for _ in range(60):
        pattern, words = random_pattern(chance, "........##A"), random_words(chance, "ABC")
        grid = crossword.parse("\n".join(pattern))
        slot = chance.choice(grid.slots)
        fills = map(crossword.parse, map("\n".join, reference.all_fills(pattern, words)))
        alive, held = {fill.entry(slot) for fill in fills}, grid.entry(slot)
        fitting = {w for w in words if reference.fits(w, held)} if "." in held else {held}
        outlooks = {word: outlook for word, _, outlook in crossword.options(grid, slot, words)}
        assert outlooks == {word: "fills" if word in alive else "dead end" for word in fitting}


def test_restarts_lose_no_fill_and_repeat_none():
    grid, rules = crossword.parse(MINI), {"min_score": 70}
    total = crossword.count(grid, **rules)
    for seed in range(2):
        fills = found(crossword.fills(grid, seed=seed, **rules))
        assert len(fills) == len(set(fills)) == total > 0


def test_a_search_deeper_than_the_bits_of_a_reason():
    pairs = ["".join(pair) for pair in itertools.product("ABCDEFGHIJ", repeat=2)]
    rows = ["..#" * 9, "###" * 9] * 10
    fill = crossword.fill("\n".join(rows), pairs)
    assert reference.is_fill(rows, fill.rows, set(pairs))


def test_counts_do_not_depend_on_the_workers():
    alone = crossword.count(MINI, min_score=70, jobs=1)
    assert crossword.count(MINI, min_score=70, jobs=3) == alone > 100
    assert crossword.count(MINI, min_score=70, jobs=2, limit=alone - 1) == alone - 1
    with ProcessPoolExecutor(2, multiprocessing.get_context("fork")) as pool:
        assert crossword.count(MINI, min_score=70, executor=pool) == alone


def test_threads_share_a_list():
    words = Words.english().filter(min_score=40)
    grids = [MINI, "...\n" * 3, "....\n" * 4, "......\n" * 3] * 4
    with ThreadPoolExecutor(8) as pool:
        together = list(pool.map(lambda grid: crossword.fill(grid, words), grids))
    assert together == [attempt.fill for attempt in crossword.fill_many(grids, words, jobs=1)]
    assert all(together)


@pytest.mark.parametrize(
    ("grid", "words", "total"),
    [
        ("open4", "scowl35", 194_106),
        ("open5", "scowl35", 3_400),
        ("rect4x7", "scowl35", 89),
        ("bench_15x15", "stwl", 0),
    ],
)
def test_known_counts(folder, listed, grid, words, total):
    pattern = crossword.read(folder / "counting" / f"{grid}.txt")
    assert crossword.count(pattern, listed(words), min_score=50) == total


def test_independent_regions_are_multiplied():
    lengths = range(3, 12)
    pattern = "#".join("." * length for length in lengths)
    total = math.prod(len(crossword.match("." * length)) for length in lengths)
    assert crossword.count(pattern, timeout=20) == total > 2**64
    assert crossword.count(pattern, limit=10**15, timeout=20) == 10**15
    assert crossword.count(pattern + "#QQ.......QQ.", timeout=20) == 0


def test_counts_of_several_regions_match_brute_force():
    chance = random.Random(6)
    for _ in range(150):
        pattern = random_pattern(chance, ".......#####*AA", (1, 2, 3, 7))
        words, max_shared = random_words(chance, "AB", most=4), chance.choice([None, 1, 2, 3])
        total = len(reference.all_fills(pattern, words, max_shared))
        arguments, limit = ("\n".join(pattern), Words(words)), chance.randint(1, 9)
        assert crossword.count(*arguments, max_shared=max_shared) == total
        assert crossword.count(*arguments, max_shared=max_shared, limit=limit) == min(total, limit)


def test_own_candidates_match_brute_force(any_layout):
    chance = random.Random(7)
    for _ in range(60):
        pattern, words = random_pattern(chance, ".....##"), random_words(chance, "AB")
        grid = crossword.parse("\n".join(pattern))
        own = {slot: random_words(chance, "ABЯ") for slot in grid.slots if chance.random() < 0.5}
        by_cells = {tuple(divmod(c, grid.width) for c in s.cells(grid.width)): own[s] for s in own}
        slots = sorted(reference.slots_of(pattern))
        grids = reference.lettered(pattern, slots, lambda s: by_cells.get(tuple(s), words))  # noqa: B023
        expected = [rows for rows in grids if len({*reference.entries_of(rows)}) == len(slots)]
        assert found(crossword.fills(grid.with_candidates(own), words)) == sorted(expected)
        assert crossword.count(grid.with_candidates(own), words) == len(expected)


def test_an_unfilled_slot_may_match_a_word_that_is_placed():
    for pattern in "--+*A", "*A+--":
        assert crossword.count(f"{pattern}\nBA;BC") == 2
    assert crossword.count("AB-+*B-\nABC;ABD") == 4


def test_options_try_the_letters_of_unfilled_cells_too():
    options = crossword.options("***\n##O\n##E", "1A", ["cat", "dog", "toe"])
    assert [word for word, _, outlook in options if outlook == "fills"] == ["CAT"]


def test_too_many_candidates_are_refused(monkeypatch):
    monkeypatch.setattr(filler, "MOST_CANDIDATES", 5)
    with pytest.raises(PuzzleError, match=r"6 words .* the limit is 5"):
        crossword.fill("...#...", ["cat", "dog", "hen"])
