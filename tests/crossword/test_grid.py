"""The model, and `check`."""

import pickle
from xml.etree import ElementTree

import pytest

from fastpuzzle import PuzzleError, crossword
from fastpuzzle.crossword import Grid, Slot

GRID = Grid.parse("#..T\n....\n.#.#")


def test_slots_are_numbered():
    assert [(s.name, s.start, s.length) for s in GRID.slots] == [
        ("1A", (0, 1), 3),
        ("1D", (0, 1), 2),
        ("2D", (0, 2), 3),
        ("3D", (0, 3), 2),
        ("4A", (1, 0), 4),
        ("4D", (1, 0), 2),
    ]
    assert GRID.slot("4-Across") == GRID.slot("a4") == GRID.slots[4]
    assert GRID.entry("1a") == "..T"


def test_crossings_have_the_index_in_each_slot():
    crossings = [(c.across.name, c.down.name, c.across_index, c.down_index) for c in GRID.crossings]
    assert len(crossings) == 7
    assert crossings[0] == ("1A", "1D", 0, 0)
    assert crossings[5] == ("4A", "2D", 2, 1)


def test_placing_words():
    assert GRID.can_place("cat", 0, 1, "across")
    for word, row, column in ("dog", 0, 1), ("at", 0, 2), ("cats", 0, 1), ("cat", -1, 99):
        assert not GRID.can_place(word, row, column, "across")
    assert str(GRID.place("cat", 0, 1, "across")) == "#CAT\n....\n.#.#"
    assert str(GRID) == "#..T\n....\n.#.#"
    with pytest.raises(PuzzleError, match="does not fit"):
        GRID.place("dog", 0, 1, "across")


def test_separate_slots_multiply_and_crossing_ones_must_agree():
    first, words = Slot(0, 0, "across", 3, ["cat", "dog"]), ["cow", "doe", "hen", "cub"]
    apart = Grid.from_slots([first, Slot(2, 0, "across", 3, words)])
    assert crossword.count(apart) == len(set(crossword.fills(apart))) == 8
    crossed = Grid.from_slots([first, Slot(0, 0, "down", 3, words)])
    pairs = sorted(tuple(fill.entries.values()) for fill in crossword.fills(crossed))
    assert pairs == [("CAT", "COW"), ("CAT", "CUB"), ("DOG", "DOE")]


def test_candidates_beside_a_list():
    grid = Grid.parse("...#...").with_candidates({"1A": ["Señ", "cat", "c a t", "horse"]})
    fills = sorted(map(str, crossword.fills(grid, ["cat", "dog"])))
    assert fills == ["CAT#DOG", "SEÑ#CAT", "SEÑ#DOG"]
    assert crossword.fill(grid.with_candidates({"2A": []})) is None


def test_slots_that_touch_stay_apart():
    grid = Grid.from_slots([Slot(0, 0, "across", 2), Slot(0, 2, "across", 2)])
    assert grid.bars == {(1, "across")}
    assert crossword.count(grid, ["at", "on", "aton"]) == 2


@pytest.mark.parametrize(
    "slots",
    [
        [],
        5,
        [5],
        [(0, 0, "up", 3)],
        [(0, 0, "down", 1)],
        [(127, 0, "down", 2)],
        [(0, 0, "a", 3)] * 2,
    ],
    ids=str,
)
def test_bad_slots(slots):
    with pytest.raises(PuzzleError):
        Grid.from_slots(slots)


@pytest.mark.parametrize("name", ["9A", "A", "1", "1A2", 1, None])
def test_bad_slot_names(name):
    with pytest.raises(PuzzleError):
        GRID.slot(name)


def test_a_fill_pickles_and_draws_itself():
    fill = crossword.fill(GRID)
    assert pickle.loads(pickle.dumps(fill)).scores == fill.scores
    texts = ElementTree.fromstring(fill._repr_svg_()).findall("{*}text")
    assert "".join(text.text for text in texts) == "".join(fill.cells).replace("#", "") + "1234"


WORDS = {"cat": 50, "cats": 50, "cot": 10, "dog": 50}


@pytest.mark.parametrize(
    ("grid", "rules", "problems"),
    [
        ("CAT#DOG", {}, []),
        ("C..#...", {}, []),
        ("CAT#CAT", {}, ["1A, 2A: CAT is used 2 times"]),
        ("CAT#HEN", {}, ["2A: HEN is not in the list"]),
        ("COT", {"min_score": 20}, ["1A: COT scores 10, under 20"]),
        ("CAT#CATS", {"max_shared": 2}, ["1A, 2A: CAT and CATS share CAT"]),
        ("X..#.", {}, ["row 1, column 5 is in no slot", "1A: no word fits X.."]),
        ("---+---\nCAT", {"words": None}, ["1 word for 2 slots"]),
    ],
)
def test_check(grid, rules, problems):
    report = crossword.check(grid, **{"words": WORDS, **rules})
    assert report.problems == problems
    assert report.valid == (not problems)


def test_check_notes_what_is_only_custom():
    assert crossword.check("...\n" * 3) == ([], [])
    report = crossword.check("..#...")
    assert report.valid
    assert [note.split()[-1] for note in report.notes] == ["long", "1", "pieces", "alone"]
    assert crossword.check("..#...", strict=True).problems == report.notes


@pytest.mark.parametrize("arguments", [(None, 2), ("...", 2), ("....", 0), ("....", 10**30)])
def test_cells_that_make_no_grid(arguments):
    with pytest.raises(PuzzleError):
        Grid(*arguments)


def test_grids_share_no_clues():
    first, second = Grid.parse("CAT"), Grid.parse("DOG")
    with pytest.raises(TypeError, match="with_clues"):
        first.details.clues["1A"] = "Pet"
    clued = first.with_clues({"1A": "Pet"})
    assert (clued.details.clues, first.details.clues, second.details.clues) == (
        {"1A": "Pet"},
        {},
        {},
    )
    assert pickle.loads(pickle.dumps(clued)).details == clued.details


def test_clues_go_by_slot_or_by_answer_and_stay_through_a_fill():
    grid = Grid.parse("CAT\nU#.\nP..").with_details(title="Small")
    grid = grid.with_clues({"cup": "Mug", "1-Across": "Pet", grid.slot("2D"): "Lid", "3a": "Seed"})
    fill = crossword.fill(grid.with_clues({"3A": ""}), ["top", "pip"]).with_details(author="Me")
    assert fill.details.clues == {"1A": "Pet", "1D": "Mug", "2D": "Lid"}
    assert (fill.details.title, fill.details.author, fill.mean_score) == ("Small", "Me", 50)


@pytest.mark.parametrize("clues", [{"9A": "x"}, {"dog": "x"}, {"1A": 5}, {5: "x"}, ["1A"]], ids=str)
def test_clues_are_checked_against_the_grid(clues):
    with pytest.raises(PuzzleError):
        Grid.parse("CAT").with_clues(clues)
