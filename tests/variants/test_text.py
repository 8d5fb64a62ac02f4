"""The formats that carry rules."""

import json
import warnings

import pytest

from fastpuzzle.errors import PuzzleError, PuzzleWarning
from fastpuzzle.sudoku import Shape, variants as v
from fastpuzzle.sudoku.engine.general.driver import search
from fastpuzzle.sudoku.variants.text.links import DIGITS

# These take a second or more between them; `bench/test_variants.py` checks them all.
SLOW = "MATHEMAGIC", "HARD_PENCILMARKS", "Hard renban", "Pencilmark sudoku 3", "Wecoc #1 ["


def records(public, name):
    return map(json.loads, (public / "sudoku" / "variants" / name).read_text("utf-8").splitlines())


def solved(text):
    shape, masks = v.read(text)
    solutions, counts, _ = search(masks[None], shape, 2, None)
    return solutions.ravel().tolist(), counts[0]


def test_the_public_puzzles_in_constraint_text(public):
    for record in records(public, "iss.jsonl"):
        if record["count"] is not None and not record["name"].startswith(SLOW):
            digits, count = solved(record["input"])
            assert count == record["count"], record["name"]
            if count == 1:
                symbols = ".123456789" if len(digits) <= 81 else ".ABCDEFGHIJKLMNOP"
                assert "".join(symbols[d] for d in digits) == record["solution"], record["name"]


def test_the_public_puzzles_read_alike_as_published_and_as_written(public):
    def meaning(text):
        shape, masks = v.read(text)
        return set(shape.rules), shape.diagonal, shape.regions.tolist(), masks.tolist()

    compared = 0
    for record in records(public, "iss.jsonl"):
        assert meaning(v.write(*v.read(record["input"]))) == meaning(record["input"])
        if any(sign in record.get("original", "") for sign in ("~", "3x3:", "<")):
            assert meaning(record["original"]) == meaning(record["input"]), record["name"]
            compared += 1
    assert compared > 80


def test_the_public_links(public):
    for record in records(public, "fpuzzles.jsonl"):
        with warnings.catch_warnings(action="ignore", category=PuzzleWarning):
            link = "https://www.f-puzzles.com/?load=" + record["load"]
            for text in record["load"], link.replace("+", "%2B"), v.write(*v.read(link)):
                digits, count = solved(text)
                assert ("".join(map(str, digits)), count) == (record["solution"], 1), record["name"]


def packed(codes):
    """A link from lz-string's codes, each with its width."""
    bits = "".join(f"{code:0{width}b}"[::-1] for code, width in codes) + "0" * 6
    return "".join(DIGITS[int(bits[k : k + 6], 2)] for k in range(0, len(bits) - 5, 6))


def spelled(text):
    """The codes that give a text one new character at a time, and the next free code."""
    codes, free = [], 3
    for character in text:
        codes += [(0, free.bit_length()), (ord(character), 8)]
        free += 1 + (free > 3)
    return codes, free


def link_to(puzzle):
    codes, free = spelled(puzzle if isinstance(puzzle, str) else json.dumps(puzzle))
    return packed([*codes, (2, free.bit_length())])


def four(**rules):
    return {"size": 4, "grid": [[{} for _ in range(4)] for _ in range(4)], **rules}


def test_a_link_and_its_json_give_the_same_puzzle():
    puzzle = four(antiknight=True, killercage=[{"cells": ["R1C1", "R1C2"], "value": "3"}], odd=[])
    puzzle["grid"][3][3] = {"value": 2, "given": True}
    puzzle["grid"][3][0] = {"value": 1}  # a player's entry
    for form in puzzle, link_to(puzzle), "f-puzzles.com/?load=" + link_to(puzzle):
        assert v.write(*v.read(form)) == ".Shape~4x4.AntiKnight.Cage~3~R1C1~R1C2.~R4C4_2"


def test_a_link_that_unpacks_to_something_huge_is_refused():
    codes, free = spelled('{"')
    codes += [(code, code.bit_length()) for code in range(free, 60_000)]  # each a character longer
    with pytest.raises(PuzzleError, match="unpacks to over 1,000,000"):
        v.read(packed(codes))


def test_a_drawing_is_not_passed_over_in_silence():
    with pytest.warns(PuzzleWarning, match="cosmetic line"):
        v.read(four(line=[{"lines": [["R1C1", "R1C2"]]}]))


def test_rules_that_a_plain_shape_has_become_one():
    assert v.read(".Diagonal~1.Diagonal~-1").shape == Shape(diagonal=True)
    jigsaw = v.read(".Shape~4x4 .NoBoxes .Jigsaw~0001011122232333").shape
    assert jigsaw == Shape(4, regions="AAAB ABBB CCCD CDDD")
    assert v.read("https://example.org/solver/?q=.%7ER1C1_5").shape.classic


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (".Cage~3~R1C1~R1Ca", "r1c10, which is off the 9×9 grid"),
        (".Cage~50~R1C1~R1C2", "cage of 50 at r1c1 is impossible"),
        (".Cage~x~R1C1", "Cage needs a whole number, not 'x'"),
        (".Cage~3~R1C1~Q", "'Q' is not a cell"),
        (".Lockout~4~R1C1~R1C2", "unknown rule.*Lockout"),
        (".AntiKnight~2", "unknown rule.*AntiKnight~2"),
        (".SameValues~2~R1C1~R1C2~R5C5~R5C6", "unknown rule.*SameValues"),
        (".WhiteDot~R1C1~R5C5", "side by side"),
        (".NoBoxes.DisjointSets", "disjoint-groups rule needs boxes"),
        (".Shape~5x5.RegionSumLine~R1C1~R2C1", "impossible: the grid has no boxes"),
        (".Shape~4x6", "one square"),
        (".Shape~9x9~0-8", "one square"),
        (".Shape~11x11", "size must be one of"),
        (".Shape~25x25.AntiKing", "at most 16×16"),
        (".~R1C1_10", "r1c1 has 10"),
        (".~R1C1_1~R1C1_2", "given twice"),
        (".NoBoxes.Jigsaw~012", "regions name 3 cells"),
        (".AntiKing" * 2001, "2,000 rules"),
        ("3x3::k:1:2:", "2 cells, but a 9×9 grid has 81"),
        ("3x3:x:k:" + "0:" * 81, "starts with 3x3::k:"),
        ("<" + "0" * 80, "points off the grid"),
        ("><" + "0" * 79, "go round in a circle"),
        ("https://f-puzzles.com/?id=abcd", "does not hold its puzzle"),
        (link_to(four())[:-9], "damaged: its end is missing"),
        (link_to(four())[:20] + "!", "damaged: it has the character '!'"),
        (link_to('{"size'), "damaged: what it unpacks to is not JSON"),
        (four(nabner=[{"lines": []}]), "unknown rule: 'nabner'"),
        (four(negative=["knights"]), "negative rule must be one of"),
        (four(thermometer=[{"lines": [["R1C1", "R1C5"]]}]), "r1c5, which is off the 4×4 grid"),
        (four(thermometer="R1C1"), "thermometer needs a list"),
        (four(sandwichsum=[{"cell": "R2C2", "value": "5"}]), "must stand beside the grid"),
        ({"size": 4, "grid": [[{}]]}, "4 rows of 4 cells"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_what_cannot_be_read_is_named(text, message):
    with pytest.raises(PuzzleError, match=message):
        v.read(text)
