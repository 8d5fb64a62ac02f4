import contextlib
import json
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from fastpuzzle import PuzzleError, sudoku
from fastpuzzle.errors import LEVELS, PuzzleWarning, span
from fastpuzzle.sudoku.symmetry import SYMMETRIES
from tests.strategies import reference
from tests.strategies.shapes import JIGSAW_6, JIGSAW_9, each_shape

DIAMOND = """\
. . . x . x . . .
. . x . x . x . .
. x . . x . . x .
x . . x . x . . x
x x . . . . . x x
x . . x . x . . x
. x . . x . . x .
. . x . x . x . .
. . . x . x . . .
"""
IMAGES = {
    "none": lambda r, c, last: [],
    "rotational": lambda r, c, last: [(last - r, last - c)],
    "quarter-turn": lambda r, c, last: [(c, last - r)],
    "mirror": lambda r, c, last: [(r, last - c)],
    "flip": lambda r, c, last: [(last - r, c)],
    "diagonal": lambda r, c, last: [(c, r)],
    "anti-diagonal": lambda r, c, last: [(last - c, last - r)],
    "full": lambda r, c, last: [(c, last - r), (c, r)],
}


@each_shape()
def test_a_puzzle_is_unique_by_the_reference(rules):
    level = "easy" if rules[0] > 12 else None
    [puzzle] = sudoku.generate_many(1, shape=sudoku.Shape(*rules), level=level, seed=1)
    assert reference.count(puzzle.ravel().tolist(), reference.units_of(*rules)) == 1


@each_shape(largest=12)
@pytest.mark.parametrize("level", [None, "easy"])
def test_no_given_can_go(rules, level):
    shape = sudoku.Shape(*rules)
    [puzzle] = sudoku.generate_many(1, shape=shape, level=level, seed=2)
    givens = np.flatnonzero(puzzle)
    fewer = np.stack([puzzle.ravel()] * len(givens))
    fewer[np.arange(len(givens)), givens] = 0
    assert (sudoku.count_many(fewer, limit=2, shape=shape) == 2).all()


@pytest.mark.parametrize("size", [6, 9, 16])
@pytest.mark.parametrize("symmetry", SYMMETRIES)
def test_the_givens_have_the_symmetry(size, symmetry):
    for puzzle in sudoku.generate_many(2, size=size, symmetry=symmetry, seed=3):
        assert sudoku.check(puzzle) == "unique"
        for row, column in np.argwhere(puzzle):
            assert all(puzzle[image] for image in IMAGES[symmetry](row, column, size - 1))


@pytest.mark.parametrize("size", [6, 9, 12, 16])
@pytest.mark.parametrize("level", LEVELS)
def test_rate_confirms_the_level(size, level):
    puzzles = sudoku.generate_many(50 if size == 9 else 2, size=size, level=level, seed=4)
    assert {rating.level for rating in sudoku.rate_many(puzzles)} == {level}


@pytest.mark.parametrize(
    ("size", "name"),
    [(9, "hidden-single"), (9, "x-wing"), (9, "w-wing"), (6, "kite"), (16, "unique-rectangle")],
)
def test_the_needed_strategy_is_needed(size, name):
    easier = sudoku.STRATEGIES[: sudoku.STRATEGIES.index(name)]
    for puzzle in sudoku.generate_many(2, size=size, needs=name, seed=5):
        assert sudoku.rate(puzzle).strategy == name
        assert not sudoku.deduce(puzzle, easier).solved


@pytest.mark.parametrize("wish", [{}, {"level": "hard"}, {"size": 6}, {"size": 6, "level": "hard"}])
def test_a_seed_gives_the_same_puzzles_however_the_work_is_shared(wish):
    count = 20 if "level" in wish else 600
    alone = sudoku.generate_many(count, seed=6, jobs=1, **wish)
    with ThreadPoolExecutor(3) as pool:
        assert (sudoku.generate_many(count, seed=6, executor=pool, **wish) == alone).all()
    assert (sudoku.generate_many(3, seed=6, jobs=2, **wish) == alone[:3]).all()
    assert (sudoku.parse(sudoku.generate(seed=6, **wish))[0] == alone[0]).all()
    assert len({puzzle.tobytes() for puzzle in alone}) == count


@pytest.mark.parametrize(
    ("wish", "message"),
    [
        ({"size": 4, "level": "expert"}, "too rare, or there are none"),
        ({"size": 10}, "size must be one of"),
        ({"size": "9"}, "whole number"),
        ({"level": "fiendish"}, "level must be one of"),
        ({"symmetry": None}, "symmetry must be one of"),
        ({"needs": "fish"}, "one strategy"),
        ({"needs": "x-wing", "level": "easy"}, "is hard, not easy"),
        ({"needs": "apply-values"}, "too easy"),
        ({"needs": "x-chain"}, "all but never"),
        ({"size": 9, "shape": sudoku.Shape(6)}, "its shape is 6×6"),
        ({"givens": 16}, "at least 17"),
        ({"givens": "17..19"}, "too rare to generate"),
        ({"givens": "30..20"}, "a range such as"),
        ({"givens": 82}, "from 0 to 81"),
        ({"givens": 30, "symmetry": "quarter-turn"}, "no puzzle with this symmetry"),
        ({"size": 6, "givens": 34, "level": "hard"}, "was hard and had 34 givens"),
        ({"rating": "10..11"}, "too rare to generate"),
        ({"rating": "1.3..1.4"}, "no puzzle ever"),
        ({"needs": "nested-chain"}, "too rare to generate"),
        ({"variant": "killer", "givens": 30}, "only by its level and size"),
        ({"rating": 4, "level": "easy"}, "no puzzle ever"),
        ({"pattern": "x" * 16 + "." * 65}, "at least 17"),
        ({"pattern": "." * 18 + "x" * 63}, "two rows of a band"),
        ({"pattern": DIAMOND, "givens": 20}, "has 28 givens"),
        ({"pattern": "x" + DIAMOND[1:], "symmetry": "mirror"}, "does not have the symmetry"),
        ({"pattern": "x" * 80}, "the pattern"),
        ({"timeout": 0}, "above 0"),
        ({"shape": sudoku.Shape(4, regions="ABBB BAAA CCCC DDDD")}, "no grid"),
    ],
)
def test_a_wish_that_cannot_be_met(wish, message):
    with pytest.raises(PuzzleError, match=message):
        sudoku.generate(**wish)


def test_running_out_of_time(cli):
    ran = cli("sudoku", "generate", "--size", 25, "--timeout", 1e-6)
    assert (ran.status, ran.lines) == (3, ["timeout"])


@pytest.mark.parametrize(
    "rules", [["--size", 4], ["--size", 12], ["--diagonal"], ["--regions", JIGSAW_6]]
)
@pytest.mark.parametrize("format", ["text", "grid"])
def test_what_is_printed_reads_back(cli, rules, format):
    made = cli("sudoku", "generate", "--count", 16, "--seed", 7, "--format", format, *rules)
    rules = rules if "--size" not in rules else []
    assert cli("sudoku", "check", *rules, stdin=made.out).lines == ["unique"] * 16


def test_json_and_svg(cli):
    [made] = cli("sudoku", "generate", "--json").objects
    assert sudoku.solve(made["puzzle"]) == made["solution"]
    assert cli("sudoku", "generate", "--count", 2, "--format", "svg").out.count("<svg") == 3


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
@pytest.mark.parametrize("rules", [(9, True, JIGSAW_9), (12, True)])
def test_levels_that_no_minimal_puzzle_has(rules, level):
    shape = sudoku.Shape(*rules)
    assert (
        sudoku.rate(sudoku.generate(shape=shape, level=level, seed=1), shape=shape).level == level
    )


@pytest.mark.parametrize("needs", ["x-chain", "direct-claiming", "aligned-pair"])
def test_a_forestalled_strategy_is_refused_on_small_grids_too(needs):
    with pytest.raises(PuzzleError, match="get there first"):
        sudoku.generate(size=6, needs=needs)


@pytest.mark.parametrize(
    "wish",
    [
        {"givens": 36, "level": "easy"},
        {"givens": "22..23"},
        {"givens": (30, 33), "symmetry": "quarter-turn"},
        {"givens": 14, "size": 6},
        {"givens": 40, "level": "easy", "shape": sudoku.Shape(9, diagonal=True)},
    ],
)
def test_the_number_of_givens(wish):
    least, most = span("givens", wish["givens"])
    puzzles = sudoku.generate_many(8, seed=1, **wish)
    assert all(least <= np.count_nonzero(puzzle) <= most for puzzle in puzzles)
    assert set(sudoku.check_many(puzzles, shape=wish.get("shape"))) == {"unique"}
    if "level" in wish:
        assert {r.level for r in sudoku.rate_many(puzzles, shape=wish.get("shape"))} == {"easy"}


@pytest.mark.parametrize("rating", ["1.2", "2.6..3.4", "4.2", "7.1..7.3"])
def test_the_range_of_ratings(rating):
    least, most = span("rating", rating, float)
    puzzles = sudoku.generate_many(5, rating=rating, seed=1)
    assert all(least <= found.rating <= most for found in sudoku.rate_many(puzzles))


def test_a_pattern_in_each_of_its_forms(cli, tmp_path):
    cells = np.array(DIAMOND.split()).reshape(9, 9) == "x"
    puzzles = sudoku.generate_many(3, pattern=DIAMOND, seed=1)
    assert ((puzzles != 0) == cells).all() and set(sudoku.check_many(puzzles)) == {"unique"}
    for form in cells, cells.tolist(), puzzles[1], DIAMOND.replace("x", "#").replace(" ", ""):
        assert (sudoku.generate_many(1, pattern=form, seed=1) == puzzles[0]).all()
    (tmp_path / "p.txt").write_text(f"A diamond\n{DIAMOND}")
    ran = cli("sudoku", "generate", "--pattern", tmp_path / "p.txt", "--count", 3, "--seed", 1)
    assert (sudoku.parse(ran.out) == puzzles).all()


def test_no_puzzle_is_repeated(cli):
    ran = cli("sudoku", "generate", "--size", 4, "--symmetry", "full", "--count", 100, "--seed", 1)
    assert len(set(ran.lines)) == 100
    assert len(np.unique(sudoku.generate_many(288, size=4, givens=16, seed=1), axis=0)) == 288
    with pytest.raises(PuzzleError, match="after 288 puzzles"):
        sudoku.generate_many(289, size=4, givens=16, seed=1)


RULES = [["--diagonal"], ["--regions", JIGSAW_6], ["--size", 5], ["--size", 4, "--diagonal"]]


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("ending", ["jsonl", "csv", "parquet"])
def test_records_carry_their_rules(cli, tmp_path, rules, ending):
    if ending == "parquet":
        pytest.importorskip("pyarrow")
    words, path = (
        ("sudoku", "generate", "--count", 5, "--seed", 1, *rules),
        tmp_path / f"a.{ending}",
    )
    cli(*words, "-o", path)
    solutions = [made["solution"] for made in cli(*words, "--json").objects]
    assert cli("sudoku", "solve", path).lines == solutions
    assert cli("sudoku", "check", path, *rules).lines == ["unique"] * 5


@pytest.mark.parametrize("rules", [[], ["--size", 4], ["--diagonal"], ["--regions", JIGSAW_6]])
def test_json_without_rules_is_never_solved_under_others(cli, rules):
    made = cli("sudoku", "generate", "--count", 30, "--seed", 2, "--json", *rules).objects
    old = "".join(
        json.dumps({key: record[key] for key in ("status", "puzzle", "solution")}) + "\n"
        for record in made
    )
    solutions = [record["solution"] for record in made]
    assert cli("sudoku", "solve", *rules, stdin=old).lines == solutions
    with pytest.warns(PuzzleWarning) if set(rules) - {"--size", 4} else contextlib.nullcontext():
        assert len(sudoku.parse(old)) == 30
    ran = cli("sudoku", "solve", stdin=old)
    if "--regions" in rules:
        assert ran.status == 2 and "--regions" in ran.err and not ran.lines
    else:
        assert ran.lines == solutions


@pytest.mark.parametrize("variant", ["killer", "thermo", "jigsaw"])
@pytest.mark.parametrize("form", [[], ["--json"], ["--with", "solution", "--format", "csv"]])
def test_a_variant_reads_back_with_its_rules(cli, variant, form):
    words = "sudoku", "generate", "--variant", variant, "--size", 6, "--count", 2, "--seed", 1
    solutions = [made["solution"] for made in cli(*words, "--json").objects]
    assert cli("sudoku", "solve", stdin=cli(*words, *form).out).lines == solutions
    assert sudoku.generate_many(2, variant=variant, size=6, seed=1) == cli(*words).lines


def test_json_without_rules_is_told_apart_within_a_large_file(cli):
    def old(*rules, count):
        made = cli("sudoku", "generate", "--count", count, "--seed", 3, "--json", *rules).objects
        return [{key: record[key] for key in ("status", "puzzle", "solution")} for record in made]

    classic = old(count=300)
    made = classic + old("--diagonal", count=3) + classic
    lines = "\n".join(map(json.dumps, made))
    assert cli("sudoku", "solve", stdin=lines).lines == [record["solution"] for record in made]
    assert cli("sudoku", "verify", stdin=lines).lines == ["correct"] * 603
    lines = "\n".join(map(json.dumps, classic + old("--regions", JIGSAW_9, count=1) + classic))
    assert "<stdin>:301: this is a jigsaw" in cli("sudoku", "solve", stdin=lines).err
