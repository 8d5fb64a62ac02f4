"""Whole crosswords from theme entries."""

import itertools
import re
from statistics import mean

import pytest

from fastpuzzle import PuzzleError, crossword
from fastpuzzle.crossword import designing
from fastpuzzle.words.suitability import is_unsuitable
from tests.crossword import reference
from tests.crossword.test_choosing import related

WEATHER = ["RAINCHECK", "WINDTUNNELS", "SNOWBOARD"]
FOUR = ["APPLESAUCE", "LEMONMERINGUE", "BANANASPLITUP", "GRAPEFRUIT"]


@pytest.mark.parametrize(
    ("theme", "wishes"),
    [
        (WEATHER, {}),
        (FOUR, {}),
        (["CAT", "DOG"], {}),
        ([], {"min_score": 30}),
        ([], {"size": 21, "min_score": 30}),
        (WEATHER, {"symmetry": "mirror"}),
        (["SUNSET", "MOONBEAMS", "COMETS"], {"symmetry": "mirror"}),
        (WEATHER, {"style": "british"}),
        (FOUR, {"style": "british"}),
        ([], {"style": "british", "symmetry": "mirror"}),
        (["PIZZA"], {"size": 5}),
        *(([], {"size": size}) for size in (3, 4, 6, 7, 8, 11)),
        *(([], {"size": size, "style": "british"}) for size in (3, 7, 13, 27)),
    ],
    ids=str,
)
def test_a_design_keeps_every_rule(english, theme, wishes):
    style, mirror = wishes.get("style", "american"), "symmetry" in wishes
    fill = crossword.design(theme, seed=1, jobs=1, **wishes)
    assert len(fill.rows) == wishes.get("size", 15)
    assert reference.design_faults(fill.rows, theme, english, style == "british", mirror) == []
    assert crossword.check(fill, style=style).notes == []
    assert not related(fill.entries.values())
    assert not any(map(is_unsuitable, set(fill.entries.values()) - set(theme)))
    assert min(fill.scores.values()) >= wishes.get("min_score", 0)


def test_the_checker_sees_faults():
    rows = ["ABC#", "DEFG", "HIJK", "LM#N"]
    faults = reference.design_faults(rows, ["XYZ"], set())
    assert faults == ["symmetric", "no bottleneck", "checked", "long enough", "words", "theme"]


def test_entries_keep_their_order_where_their_lengths_allow():
    for theme, order in (FOUR, FOUR), (FOUR[:2] + FOUR[:1:-1], FOUR):
        text = "\n".join(crossword.design(map(str.lower, theme), seed=0).rows)
        assert sorted(theme, key=text.index) == order


def test_public_themes_look_like_published_grids(folder, listed):
    """Those have 37 blocks and 15 words of three letters."""
    words, grids = listed("stwl"), []
    for line in (folder / "themes.txt").read_text().splitlines()[::2]:
        theme = line.partition("#")[0].split()
        grids.append(crossword.design(theme, words, min_score=50, seed=0, jobs=1).rows)
        assert reference.design_faults(grids[-1], theme, words) == []
    assert mean("".join(rows).count("#") for rows in grids) <= 39
    assert mean(sum(len(e) == 3 for e in reference.entries_of(rows)) for rows in grids) <= 17


def test_a_seed_gives_the_same_grids_for_any_jobs():
    def made(seed, jobs):
        return list(crossword.design_many(WEATHER, count=2, min_score=35, seed=seed, jobs=jobs))

    assert made(3, 1) == made(3, 3) != made(4, 1)


def test_no_row_is_all_blocks():
    for seed in range(12):
        assert "#####" not in crossword.design(size=5, symmetry="mirror", seed=seed).rows


def test_thirty_minis_differ():
    minis = list(crossword.design_many(count=30, size=5, seed=0))
    entries = [entry for mini in minis for entry in mini.entries.values()]
    assert len(set(entries)) >= 0.98 * len(entries) == 294
    assert len({re.sub("[A-Z]", ".", str(mini)) for mini in minis}) >= 4


def test_no_entry_gives_part_of_the_theme_away():
    entries = crossword.design(WEATHER, seed=5, min_score=30).entries.values()
    assert not any(reference.share_more(a, b, 4) for a, b in itertools.combinations(entries, 2))


@pytest.mark.parametrize(
    ("theme", "wishes", "message"),
    [
        (["RAINCHECK", "SNOWBOARD", "HAILSTONES"], {}, r"cannot pair HAILSTONES \(10\)"),
        (["RAINCHECK", "WINDTUNNELS"], {}, r"cannot pair RAINCHECK \(9\), WINDTUNNELS \(11\)"),
        (["RAINCHECK"], {"size": 16}, r"cannot pair RAINCHECK \(9\): each .* its length$"),
        (FOUR, {"symmetry": "mirror"}, r"APPLESAUCE \(10\), GRAPEFRUIT \(10\): .* odd length"),
        (["RAINCHECK"], {"size": 7}, "RAINCHECK has 9 letters; a 7×7 grid takes 3 to 7"),
        (["CAT", "cat"], {}, "CAT is given twice"),
        (["R2D2X"], {}, "no word of the list has the 2 of R2D2X"),
        (["CAT", "DOG", "HEN", "COW"], {"size": 3}, "too few rows for 4"),
        ("RAINCHECK", {}, "expected a list"),
        ([], {"size": 14, "style": "british"}, "odd size"),
        ([], {"size": 28}, "at most 27"),
        ([], {"style": "french"}, "style must be one of"),
        ([], {"timeout": 0}, "timeout must be"),
    ],
)
def test_what_cannot_be_asked(theme, wishes, message):
    with pytest.raises(PuzzleError, match=message):
        crossword.design(theme, **wishes)


def test_a_hopeless_design_ends(cli, monkeypatch):
    monkeypatch.setattr(designing, "MOST_TRIES", 20)
    with pytest.raises(TimeoutError, match="no grid was found; a longer list"):
        crossword.design([], ["cat", "dog"], size=5)
    ran = cli("crossword", "design", "QQQQQ", "ZZZZZ", "XXXXX", "--size", 5, "--timeout", 0.05)
    assert (ran.status, ran.out) == (3, "timeout\n")


def test_the_command(cli, tmp_path):
    arguments = "crossword", "design", "rain check", "wind tunnels,snowboard", "--seed", 1
    fill = crossword.design(WEATHER, seed=1)
    assert cli(*arguments).out == f"{fill}\n"
    assert cli(*arguments, "--json").objects[0]["solution"] == fill.rows
    assert cli(*arguments, "--title", "Weather", "-o", tmp_path / "a.ipuz").status == 0
    written = crossword.read(tmp_path / "a.ipuz")
    assert (written.rows, written.details.title) == (fill.rows, "Weather")
    assert len(cli("crossword", "design", "--size", 4, "--count", 3).out.split("\n\n")) == 3


def test_the_clues_of_a_list_come_with_its_words(cli, tmp_path):
    (tmp_path / "list.csv").write_text("word,clue\ncat,Pet\n")
    ran = cli("crossword", "fill", "--words", tmp_path / "list.csv", "--json", stdin="...")
    assert ran.objects[0]["entries"][0]["clue"] == "Pet"


@pytest.mark.parametrize(
    ("pattern", "note"),
    [
        (".....\n.#.#.\n.....\n.#.#.\n.....", None),
        (".....\n.###.\n.....", "1A, 3A: three unchecked letters in a row"),
        ("......\n##..##\n##..##\n......", "two unchecked letters at one end"),
        (".......\n.##.##.\n.##.##.\n.......", None),
        ("........\n.##.###.\n........", "fewer than half of the letters are checked"),
    ],
)
def test_check_knows_the_british_style(pattern, note):
    notes = crossword.check(pattern, style="british").notes
    assert any(note in found for found in notes) if note else not notes
    assert any("in one slot only" in found for found in crossword.check(pattern).notes)


def test_several_designs_in_json_read_back(cli):
    designed = cli("crossword", "design", "--size", 5, "--count", 3, "--seed", 0, "--json")
    assert cli("crossword", "check", stdin=designed.out).lines == ["valid"] * 3
    filled = cli("crossword", "fill", "--json", stdin=designed.out).objects
    assert [one["solution"] for one in filled] == [one["solution"] for one in designed.objects]
