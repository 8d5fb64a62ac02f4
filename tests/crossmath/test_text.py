import contextlib
import gzip
import pickle
import random
import re
from xml.etree import ElementTree

import pytest

from fastpuzzle import PuzzleError, crossmath
from tests.crossmath.test_solving import RING

GRID = RING.rpartition("\n")[0]
SAVED = {
    "windows": "\ufeff" + RING.replace("\n", "\r\n") + "\r\n",
    "stray spaces": "\n \n" + re.sub("(?m)^|$", "  ", RING.replace(" ", "   ")),
    "indented with a tab": re.sub("(?m)^", "\t", RING),
    "no-break spaces": RING.replace(" ", "\xa0"),
    "printed signs": RING.replace("*", "×").replace("-", "−"),
    "x": RING.replace("*", "X"),
    "tabs": RING.replace(" ", "\t"),
    "commas and empty fields": RING.replace(".", "").replace(" ", ",") + "\n,,,,\n",
    "quoted fields": re.sub(r"(\S+)", r'"\1"', RING).replace(" ", ";"),
    "a title": f"Week 3: sums, and more sums\n{RING}",
    "a title on its own": f"Worksheet\n\n{RING}",
    "comments": f"# first\n{GRID}  # last row\n# hints\nbank: 3 5 7 10",
    "a typed bank": f"{GRID}\nBank : 10, 3, 7, 5",
    "the bank first": f"BANK 3 5 7 10\n{GRID}",
    "a number bank": f"Number bank: 3 5 7 10\n{GRID}",
    "hints in brackets": f"{GRID}\nHints: [3, 5, 7, 10]",
    "no spaces": GRID.replace(" ", "") + "\nbank: 3,5,7,10",
    "spaces for dots": RING.replace(".", " "),
    "blocks for dots": RING.replace(".", "#"),
    "underscores": RING.replace("?", "___"),
    "boxes": RING.replace("?", "□"),
    "brackets": RING.replace("?", "[ ]"),
    "ruled comments": f"# ===== #\n## 1 ##\n# 1 + 1 = 2\n{RING}",
    "remarks": f"# Puzzle 1\n{GRID}\nlevel: easy\nbank: 3 5 7 10",
    "leading zeros": RING.replace("12", "012"),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_puzzle_as_people_save_it(name):
    assert str(crossmath.Puzzle(SAVED[name])) == RING


def test_short_rows_are_padded_and_columns_are_put_in_line():
    assert str(crossmath.Puzzle("10 + ? = 12\n=\n?")).splitlines() == [
        "10 + ? = 12",
        "=  . . . .",
        "?  . . . .",
        "range: 1..99",
    ]


def test_an_indented_column_stays_below_its_number():
    typed = "10 + ? = 12\n         -\n          4\n         =\n         ?"
    assert crossmath.solve(typed).rows[-1] == [*"....", 8]


@pytest.mark.parametrize("line", ["range: 0..20", "Range: 0 - 20", "range: 0 to 20", "range 0…20"])
def test_ranges(line):
    assert crossmath.Puzzle(f"? + 1 = 2\n{line}").range == (0, 20)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "<text>: no puzzle"),
        ("Dear diary", "<text>: no puzzle"),
        ("1 + 1 = 2\n\n\n? + -3 = 1", "<text>:4: '-3' is no cell"),
        ("?+1=2.5", "the number in row 1, column 7 is in no equation"),
        ("? + ? = 12\nbank:\n5 7", "the number in row 2, column 1 is in no equation"),
        ("?+two=5\n1 + 1 = 2", "'?+two=5' is no cell"),
        ("? + 1.5 = 2", "'1.5' is no cell"),
        ("? + 1 = 1,000", "'1,000' is no cell"),
        ("? + two = 5\n1 + 1 = 2", "'two' is no cell"),
        (f"? + 1 = {10**18 + 1}", "from 0 to 10^18"),
        (f"? + 1 = {2**64 + 2}", "from 0 to 10^18"),
        ("? + 1 = 2\nbnak: 1", "<text>:2: 'bnak:' is no cell"),
        ("Use the numbers 3 and 7\n? + ? = 10", "<text>:1: 'Use' is no cell"),
        ("bnak: 1\n? + 1 = 2", "<text>:1: 'bnak:' is no cell"),
        ("? + 1 = 2\nbank: 1 ?", "<text>:2: the bank holds whole numbers from 0 to 10^18, not '?'"),
        ("? + 1 = 2\nbank: 1\n? + 1 = 3\nbank: 2", "<text>:4: a second 'bank:' line"),
        ("? + 1 = 2\n\nbank: 1", "<text>:3: this line has no grid"),
        ("? + 1 = 2\nrange: 9..1", "the smaller first"),
        ("? + 1 = 2\nrange:", "the smaller first"),
        ("? + 1 = 2\norder: backwards", "the only order is"),
        ("? + 1 =", "the equation through row 1, column 4"),
        ("? 1 = 2", "the equation through row 1, column 3"),
        ("1 = 1 = ?", "and one ="),
        ("1 + 1 = 2\n. . . . +", "the sign in row 2, column 5 is in no equation"),
        ("1 2 3", "no equation"),
        ("1 + " * 100 + "1 = ?", "over 100 numbers"),
    ],
    ids=lambda text: text[:20],
)
def test_errors_name_the_place_and_the_cause(text, message):
    with pytest.raises(PuzzleError, match=re.escape(message)):
        crossmath.parse(text)


def test_input_past_the_limits_is_refused():
    with pytest.raises(PuzzleError, match="at most 500,000 cells"):
        crossmath.parse(". " * 2000 + "\n" + "1\n" * 2000)
    with pytest.raises(PuzzleError, match="too much to search"):
        crossmath.solve("? + ? = ?\n" * 20_000)
    with pytest.raises(PuzzleError, match="a puzzle is over"):
        crossmath.parse("1 + 1 = 2\n" * 2_000_000)


def test_a_long_file_reads_back_as_it_was_written(tmp_path):
    puzzles = crossmath.generate_many(5000, seed=1)
    path = tmp_path / "many.txt.gz"
    path.write_bytes(gzip.compress("\n\n".join(map(str, puzzles)).encode(), 1))
    assert crossmath.read(path) == puzzles


def test_damaged_text_gives_only_puzzle_errors():
    rng, read = random.Random(1), 0
    pieces = [*'?.=+-*/ \n\t,;#"09×\0\udc80', " = ", " . ", "bank:", "range: ", "..", "9" * 18]
    for _ in range(4000):
        text = rng.choice([RING, GRID + "\nrange: 0..9\norder: left-to-right", *SAVED.values()])
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(text))
            text = text[:at] + rng.choice(pieces) + text[at + rng.randint(0, 2) :]
        with contextlib.suppress(PuzzleError):
            read += len(crossmath.check_many(text, jobs=1))
    assert read > 200


def test_a_puzzle_is_a_value():
    puzzle = crossmath.Puzzle(RING)
    assert pickle.loads(pickle.dumps(puzzle)) == puzzle != RING
    assert (puzzle.bank, puzzle.range, puzzle.left_to_right) == ([3, 5, 7, 10], None, False)


def test_pictures():
    def words(svg, **match):
        texts = ElementTree.fromstring(svg).iterfind("{*}text")
        return [text.text for text in texts if match.items() <= text.attrib.items()]

    puzzle = crossmath.Puzzle(RING)
    assert words(puzzle.svg("<b>"))[:4] == ["<b>", "+", "=", "12"]
    assert words(puzzle._repr_svg_())[-4:] == ["3", "5", "7", "10"]
    assert words(crossmath.solve(puzzle).svg(), fill="#1a5fb4") == ["5", "7", "3", "10"]
