"""Criss-crosses, judged by a checker that knows only their rows."""

import random
import re

import pytest

from fastpuzzle import PuzzleError, crossword
from fastpuzzle.crossword.engine.crisscross import driver


def runs(rows):
    lines = [*rows, *map("".join, zip(*rows))]
    return sorted(run for line in lines for run in re.findall("[^#]{2,}", line))


def is_connected(rows):
    cells = {(r, c) for r, row in enumerate(rows) for c, cell in enumerate(row) if cell != "#"}
    frontier = [cells.pop()]
    for r, c in frontier:
        near = cells & {(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)}
        cells -= near
        frontier += near
    return not cells


def assert_arranges(grid, words):
    assert sorted([*runs(grid.rows), *grid.left_out]) == sorted(set(words))
    assert is_connected(grid.rows)
    edges = grid.rows[0], grid.rows[-1], *("".join(row[at] for row in grid.rows) for at in (0, -1))
    assert all(edge.strip("#") for edge in edges)


@pytest.mark.parametrize("seed", range(12))
def test_any_words_give_a_legal_layout(seed):
    chance = random.Random(seed)
    letters = chance.choice(
        ["AB", "ABCDEF", "АБВГДЕЁЖЗИ", "".join(map(chr, range(0x4E00, 0x4E50)))]
    )
    words = ["".join(chance.choices(letters, k=chance.randint(2, 8))) for _ in range(1 + seed)]
    size = chance.choice([8, 128])
    grid = crossword.arrange(words, size=size, seed=seed)
    assert_arranges(grid, words)
    assert max(grid.width, grid.height) <= size


def test_a_layout_of_many_words_is_legal(monkeypatch):
    """It spans several strips of the masks, and several blocks of a set of words."""
    monkeypatch.setattr(driver, "MOST_ROUNDS", 3000)
    chance = random.Random(1)
    words = ["".join(chance.choices("ABCDEFGH", k=chance.randint(3, 40))) for _ in range(150)]
    grid = crossword.arrange(words)
    assert_arranges(grid, words)
    assert not grid.left_out and min(grid.width, grid.height) > 64


def test_a_layout_is_compact_and_its_seed_decides_it():
    words = "MERCURY VENUS EARTH MARS JUPITER SATURN URANUS NEPTUNE COMET ORBIT ASTEROID".split()  # noqa: SIM905
    grid = crossword.arrange(words)
    assert_arranges(grid, words)
    assert not grid.left_out and len(grid.crossings) >= len(words) and len(grid.cells) <= 144
    assert grid == crossword.arrange(reversed(words))
    assert any(crossword.arrange(words, seed=seed) != grid for seed in range(1, 5))


def test_clues_go_with_their_words():
    grid = crossword.arrange({"ice cream": "Cold treat", "cone": "Its holder", "mint": ""})
    clues = {grid.entry(name): clue for name, clue in grid.details.clues.items()}
    assert clues == {"ICECREAM": "Cold treat", "CONE": "Its holder"}
    assert grid.details.omitted == {at for at, cell in enumerate(grid.cells) if cell == "#"}


def test_words_that_cannot_be_joined_are_named(cli):
    ran = cli("crossword", "arrange", stdin="cat\ntoe\nbuzz\nA\n")
    assert (ran.status, runs(ran.lines)) == (1, ["CAT", "TOE"])
    assert ran.err == "left out, as they do not fit or join: BUZZ, A\n"
    assert crossword.arrange(["a"]) is None


@pytest.mark.parametrize("words", ["cat cot", "stop spot pots tops post", "xat xet tax tex"])
def test_a_fill_in_has_one_solution(words, cli):
    puzzle = cli("crossword", "arrange", "--fill-in", stdin=words.replace(" ", "\n")).out
    record = cli("crossword", "arrange", "--fill-in", "--json", stdin=words.replace(" ", "\n")).out
    assert crossword.parse(record) == crossword.parse(puzzle)
    assert [fill.cells for fill in crossword.solutions(puzzle)] == [
        crossword.arrange(words.split()).cells
    ]


@pytest.mark.parametrize(
    "content",
    [
        "cat;A pet, furry\ntoe;A digit",
        '\ufeffcat,"A pet, furry"\r\n\r\ntoe,A digit\r\n,\r\n',
        "Week 3 words\n\n1. cat - A pet, furry\n2. toe - A digit\n",
        "Title: Pets\n\nCat: A pet, furry\nToe: A digit\n",
        "No.\tClue\tWord\n1\tA pet, furry\tcat\n2\tA digit\ttoe\n",
        'cat,"A pet,\nfurry"\ntoe,A digit',
        "Vocabulary Word,Translation\ncat,A pet, furry\ntoe,A digit",
        "| Word | Clue |\n|---|:--|\n| cat | A pet, furry |\n| toe | A digit |\n",
        "cat (A pet, furry)\ntoe (A digit)",
        "a) cat => A pet, furry\nb) toe；A digit",
        "cat;60;A pet, furry\ntoe;50;A digit\n",
        '[{"word": "cat", "clue": "A pet, furry"}, ["toe", "A digit"]]',
    ],
)
@pytest.mark.parametrize("format", ["text", "json", "ipuz"])
def test_a_list_as_people_save_it_reads_back_with_its_clues(content, format, cli):
    grid = crossword.parse(cli("crossword", "arrange", "--format", format, stdin=content).out)
    clues = {grid.entry(name): clue for name, clue in grid.details.clues.items()}
    assert clues == {"CAT": "A pet, furry", "TOE": "A digit"}


@pytest.mark.parametrize(
    "content",
    [
        "cat—Pet\ntoe—Digit",
        "cat- Pet\ntoe– Digit",
        "cat (n.) - Pet\ntoe (1,2) Digit",
        "1.cat; Pet\n2)toe; Digit",
        "Week 3\n\ncat; Pet\ntoe; Digit",
        "Short words\n\ncat - Pet\ntoe = Digit",
        "Short words\n\n1. cat\n2. toe\n",
        "Short words\n\n- cat\n- toe",
    ],
)
def test_no_clue_number_or_title_becomes_part_of_the_grid(content, cli):
    ran = cli("crossword", "arrange", stdin=content)
    assert (ran.status, {*crossword.parse(ran.out).entries.values()}) == (0, {"CAT", "TOE"})


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "no words"),
        ("cat A small pet\ntoe A small digit", "put a ; between each word and its clue"),
        ("A pet,cat\nA digit,toe", "put the word first"),
        ("cat,Pet,easy\ntoe,Digit,hard", "add a header"),
        ("cat, dog, toad", "a line of its own"),
        ("Word\ncat\ntoe", "may be a header or an entry"),
        ("Title: Pets\ncat: Pet\ntoe: Digit", "may be a header or an entry"),
        ('{"dimensions": {"width": 3}, "title": "Pets"}', "a whole crossword"),
        ("cat;Pet\ncat;Tom", "listed twice"),
        ("".join(f"w{n}\n" for n in range(1001)), "at most 1,000 words"),
    ],
    ids=lambda value: value[:12],
)
def test_a_doubtful_list_is_refused(content, message, cli):
    ran = cli("crossword", "arrange", stdin=content)
    assert ran.status == 2 and message in ran.err


@pytest.mark.parametrize("words", ["cat", 5, [], [5], [("cat", 5)], ["?!"], ["cat; Pet"]], ids=str)
def test_bad_arguments(words):
    with pytest.raises(PuzzleError):
        crossword.arrange(words)


def test_the_picture_of_a_fill_in_lists_its_words(cli):
    svg = cli("crossword", "arrange", "--fill-in", "--format", "svg", stdin="cat\ntoe").out
    assert ">CAT<" in svg and ">TOE<" in svg


def test_running_out_of_time():
    with pytest.raises(TimeoutError):
        crossword.arrange([f"{n:o}" for n in range(100, 300)], timeout=0.001)


def test_a_bad_timeout_is_refused_however_short_the_search():
    with pytest.raises(PuzzleError, match="timeout must be"):
        crossword.arrange(["cat", "toe"], timeout="soon")
