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


def cases(public, codes):
    """The masks, and the candidates that must go or be placed, as (row, column, bit)."""
    for line in (public / "real/hodoku/reglib-1.3.txt").read_text("latin-1").splitlines():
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
            yield line, masks, removed, placed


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
    """Where a shorter step always comes first, the singles that it leaves must do the rest."""
    found = list(cases(public, TECHNIQUES[name]))
    spoilt = [case for case in found if not is_done(left_by(name, case[1]), *case[2:])]
    assert len(found) >= 9 and len(spoilt) <= 0.3 * len(found)
    for line, masks, removed, placed in spoilt:
        assert is_done(left_by(f"{name},singles", masks), removed, placed), line


def test_a_rectangle_of_type_3_is_used(public):
    """Most are also of type 4, which comes first here and removes one of the rectangle's digits."""
    for line, masks, removed, _ in cases(public, "0602-1"):
        left = left_by("unique-rectangle", masks)
        lost = np.bitwise_or.reduce(sudoku.apply_strategy("apply-values", masks) & ~left, None)
        pair = sum(1 << int(digit) - 1 for digit in line.split(":")[2])
        assert is_done(left, removed, []) or lost & pair, line
