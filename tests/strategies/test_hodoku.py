"""HoDoKu's regression library: a position, a technique, and what that must remove or place."""

import numpy as np
import pytest

from fastpuzzle import sudoku

TECHNIQUES = {
    "full-house": "0000",
    "hidden-single": "0002",
    "naked-single": "0003",
    "pointing": "0100",
    "claiming": "0101",
    "naked-pair": "0110-1 0200",
    "naked-triple": "0111-1 0201",
    "naked-quad": "0202",
    "hidden-pair": "0210",
    "hidden-triple": "0211",
    "hidden-quad": "0212",
    "x-wing": "0300",
    "swordfish": "0301",
    "jellyfish": "0302",
    "skyscraper": "0400",
    "kite": "0401 0404",
    "turbot-fish": "0402 0402-1 0405",
    "skyscraper,kite,turbot-fish": "0403",
    "unique-rectangle": "0600-1 0601-1 0603-1",
    "bug": "0610",
    "x-chain": "0701",
    "alternating-chain": "0702 0703 0706 0707-1 0707-2 0708-1 0708-2",
    "xy-wing": "0800",
    "xyz-wing": "0801",
    "w-wing": "0803",
}
# The lines on which a shorter step always comes first and spoils the library's pattern. There the
# singles that it leaves must do the rest.
SPOILT = {
    "naked-triple": "344",
    "hidden-pair": "456",
    "turbot-fish": "846",
    "alternating-chain": "1093 1095 1100 1119 1120 1122 1123 1126 1129 1130 1146 1154 1155 1169 "
    "1171 1175 1176 1178 1207 1208 1210 1217 1219 1220 1226 1227 1228 1229 1230 1235 1238 1239 "
    "1240",
}


def cases(public, codes):
    """A line's number, fields and masks, and what must go or be placed as (row, column, bit)."""
    lines = (public / "real/hodoku/reglib-1.3.txt").read_text("latin-1").splitlines()
    for number, line in enumerate(lines, 1):
        if line.startswith(":") and line.split(":")[1] in codes.split():
            _, _, _, cells, *lists = line.split(":")
            deleted, removed, placed = (
                [(int(r) - 1, int(c) - 1, 1 << int(d) - 1) for d, r, c in words.split()]
                for words in [*lists, "", ""][:3]
            )
            cells = cells.replace("+", "")
            masks = np.array([511 if c == "." else 1 << int(c) - 1 for c in cells]).reshape(9, 9)
            for row, column, bit in deleted:
                masks[row, column] &= ~bit
            yield number, line.split(":"), masks, removed, placed


def left_by(name, masks):
    """One step can spoil the pattern of another, so the strategy meets them in several orders."""
    random, left = np.random.default_rng(1), masks.copy()
    for _ in range(12):
        lines = [(3 * random.permutation(3)[:, None] + random.permutation(3)).ravel() for _ in "rc"]
        cells = np.arange(81).reshape(9, 9)[np.ix_(*lines)].transpose(random.permutation(2))
        digits = random.permutation(9)
        moved = (masks.ravel()[cells][..., None] >> np.arange(9) & 1) @ (1 << digits)
        after = sudoku.apply_strategy(name, moved)
        left.ravel()[cells] &= (after[..., None] >> digits & 1) @ (1 << np.arange(9))
    return left


def is_done(left, removed, placed):
    done = [not left[row, column] & bit for row, column, bit in removed]
    done += [left[row, column] == bit for row, column, bit in placed]
    return bool(done) and all(done)


@pytest.mark.parametrize("name", TECHNIQUES)
def test_it_does_what_the_library_expects(public, name):
    found = {number: case for number, _, *case in cases(public, TECHNIQUES[name])}
    spoilt = [n for n, (masks, *due) in found.items() if not is_done(left_by(name, masks), *due)]
    assert len(found) >= 9 and spoilt == [*map(int, SPOILT.get(name, "").split())]
    for masks, *due in map(found.get, spoilt):
        assert is_done(left_by(f"{name},singles", masks), *due)


@pytest.mark.parametrize(
    ("name", "codes", "tenths"),
    [("x-chain", "0701", 66), ("alternating-chain", "0702 0703 0708-1 0708-2", 70)],
)
def test_the_first_chain_is_rated_no_higher_than_the_librarys(public, name, codes, tenths):
    """The library gives a chain's links, and the scale counts three deductions more."""
    for number, fields, masks, *_ in cases(public, codes):
        steps = sudoku.explain(marks=masks, strategies=name, next_digit=True).steps
        first = next(step for step in steps if step.strategy == name)
        extra = sum(int(fields[7]) + 3 > bound for bound in (6, 8, 10, 14, 18, 26))
        assert round(10 * first.rating) <= tenths + extra, number


def test_a_rectangle_of_type_3_is_used(public):
    """Some are also of type 4, which comes first here and removes one of the rectangle's digits."""
    also_of_type_4 = []
    for number, fields, masks, removed, _ in cases(public, "0602-1"):
        left = left_by("unique-rectangle", masks)
        if not is_done(left, removed, []):
            also_of_type_4.append(number)
            lost = np.bitwise_or.reduce(sudoku.apply_strategy("apply-values", masks) & ~left, None)
            assert lost & sum(1 << int(digit) - 1 for digit in fields[2]), number
    assert also_of_type_4 == [929, 930, 931, 934, 936, 937, 938]


def test_no_grave_is_found_where_the_library_has_none(public):
    positions = [masks for _, _, masks, *_ in cases(public, "0610-x")]
    assert positions
    for masks in positions:
        assert (left_by("bug", masks) == sudoku.apply_strategy("apply-values", masks)).all()
