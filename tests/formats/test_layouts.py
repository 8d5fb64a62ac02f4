"""Every layout reads as the puzzles that were written, also where layouts collide."""

import gzip
import json

import numpy as np
import pytest

from fastpuzzle import PuzzleError
from fastpuzzle.sudoku import text
from tests.formats.samples import (
    BOXES,
    DIGITS,
    LAYOUTS,
    Pipe,
    flat,
    full,
    one_batch,
    puzzles,
    records,
    rows,
    sound,
    written,
)

A, B, C = puzzles(3)
SPARSE = [[0] * 9, *A[1:3], [0] * 9, *A[4:8], [0] * 9]
EMPTY = [[0] * 9] * 9
HEX = "0123456789ABCDEF"


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("size", BOXES)
def test_each_layout_at_each_size(layout, size):
    grids = puzzles(4, size)
    assert records(written(layout, grids)) == grids


@pytest.mark.parametrize("layout", LAYOUTS)
def test_empty_rows_are_rows(layout):
    grids = [SPARSE, A, SPARSE]
    if layout != "barred rules":
        assert records(written(layout, grids)) == grids


@pytest.mark.parametrize("layout", LAYOUTS)
def test_as_windows_saves_it(layout):
    lines = ["", *(f"  {line} " if line else "" for line in written(layout, [A, B])), "", ""]
    assert records("\ufeff" + "\r\n".join(lines)) == [A, B]
    assert records("\r".join(lines)) == [A, B]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("size", [4, 9, 16])
def test_a_piped_puzzle_is_answered_as_soon_as_it_is_whole(layout, size):
    grids = puzzles(3, size, share=0.5)
    pipe = Pipe(line + "\n" for line in written(layout, grids))
    found = []
    for batch in filter(None, text.batches(pipe)):
        found += batch.grids.tolist()
        later = len(written(layout, grids)) - len(written(layout, grids[: len(found)]))
        assert len(pipe.waiting) >= later
    assert found == grids


def test_input_may_be_cut_anywhere():
    for layout in "euler", "quoted", "json rows":
        assert records(Pipe("\r\n".join(written(layout, [A, B])))) == [A, B]


def test_sizes_and_layouts_may_be_mixed():
    grids = [grid for size in (9, 4, 16, 6, 25, 12, 4, 9) for grid in puzzles(2, size)]
    for layout in "dots", "numbers", "paragraphs", "euler", "boxed":
        assert records(written(layout, grids)) == grids
    mixed = [flat(A), "Grid 01", *rows(B), flat(C), "", *rows(A, "0", " ")]
    assert records(mixed, numbered=True) == [(1, A), (3, B), (12, C), (14, A)]


def test_nine_lines_of_81_cells_are_nine_puzzles():
    assert records([flat(A)] * 9) == [A] * 9


def test_a_blank_line_may_stray_into_a_grid():
    assert records([*rows(A)[:4], "", *rows(A)[4:], "", *rows(B)]) == [A, B]


def test_nine_dashes_or_empty_fields_are_rules_only_where_rows_would_not_fit():
    assert records(["---------", *rows(SPARSE)[1:]]) == [SPARSE]
    assert records(rows(EMPTY, "-")) == records(rows(EMPTY, "", ",")) == [EMPTY]
    assert records([*rows(A), "---------"] * 9) == [A] * 9
    sheet = ["Sunday,,,,,,,,", ",,,,,,,,", *rows(A, "", ","), ",,,,,,,,", *rows(B, "", ",")]
    assert records([*sheet, ",,,,,,,,"]) == [A, B]


def test_a_rule_of_nine_dashes_is_not_taken_for_a_row_while_typing():
    assert records(Pipe(f"{line}\n" for line in [*rows(A), "---------", *rows(B)])) == [A, B]


@pytest.mark.parametrize(
    "title", ["2", "1000", "100000", "9 9", "2024-05-01", "01/05/2024", "Top 1465 of 2005-2006"]
)
def test_a_first_line_is_a_title(title):
    assert records([title, flat(A)]) == records([title, *rows(A)]) == [A]


def test_a_separator_may_end_each_row():
    grid = [[0, 0, 1, 2, 3, 4, 0, 0, 0], *A[1:]]
    assert records([row + ";" for row in rows(grid, "", ";")]) == [grid]
    shifted = [[0, *row[:8]] for row in A]
    assert "first and the last" in records([row + ";" for row in rows(shifted, "", ";")])[0]


def test_grids_pasted_from_code():
    for pasted in repr(np.array(A, np.uint8)), f"board = {A}", "\n".join(map(str, A)):
        assert records(pasted) == [A]


def test_a_header_may_come_again():
    assert records(written("quizzes", [A]) + written("quizzes", [B])) == [A, B]


def test_a_column_for_each_cell():
    cells = [f"{n}," + flat(grid, "0", ",") for n, grid in enumerate([A, B])]
    assert records(["," + ",".join(map(str, range(81))), *cells]) == [A, B]
    assert records(["id," + ",".join(f"c{n}" for n in range(81)), *cells]) == [A, B]


def test_the_solution_is_never_read_in_place_of_the_puzzle():
    for damaged in flat(A)[1:], flat(A)[:40], flat(A).replace(".", "?"), "4.30209E+77":
        for line in f"{damaged},{full(A)}", f"{full(A)} {damaged}":
            assert sound(records([line])) == [None]
    assert records(["puzzle,solution", f",{full(A)}"]) == ["the puzzle's column is empty"]
    assert "two puzzles" in records([f"{flat(A)} {flat(B)}"])[0]


def test_sixteen_cells_are_a_small_puzzle_or_a_row():
    small, [large] = puzzles(32, 4, share=0.3), puzzles(1, 16)
    assert records(written("dots", small)) == small
    assert records(written("dots", small[:16])) == small[:16]
    large[0], large[1] = [0] * 16, [1, 2, 3, 4] + [0] * 12
    assert records(rows(large)) == [large]
    [one] = records(written("dots", small[:16]), layout="rows")
    assert records(written("dots", small[:16]), size=16) == [one] and len(one) == 16
    assert records(json.dumps(written("dots", small + small[:4]))) == small + small[:4]
    damaged = ["5" + flat(small[0])[1:], *written("dots", small[1:16])]
    assert sound(records(damaged)) == [None, *small[1:16]]


def test_zeros_that_may_be_hexadecimal_need_symbols():
    [grid] = puzzles(1, 16)
    hexadecimal = flat(grid).translate(str.maketrans(DIGITS[:16], HEX))
    for content in hexadecimal, " ".join(hexadecimal), hexadecimal.replace(".", "0"):
        assert "--symbols" in records(content)[0]
    assert records(hexadecimal.lower(), symbols=HEX) == [grid]
    assert one_batch(hexadecimal, symbols=HEX).symbols == HEX
    assert one_batch(flat(grid)).symbols == DIGITS[:16]
    assert one_batch(flat(grid, "0", " ", numbers=True)).symbols is None


def test_other_symbols():
    letters = str.maketrans("123456789", "WORDSQUIZ")
    for layout in "dots", "paragraphs", "boxed":
        assert records("\n".join(written(layout, [A])).translate(letters), symbols="WORDSQUIZ") == [
            A
        ]


def test_pencil_marks():
    rng = np.random.default_rng(0)
    marks = np.where(A, 1 << np.array(A) >> 1, rng.integers(1, 512, (9, 9)))
    placed = [
        ["".join(DIGITS[d] if m >> d & 1 else "." for d in range(9)) for m in r] for r in marks
    ]
    groups = [[cell.replace(".", "") for cell in row] for row in placed]

    def drawing(cells):
        lines = [" | ".join(" ".join(row[at : at + 3]) for at in (0, 3, 6)) for row in cells]
        return "\n".join([".-------.------.", *lines[:3], ":---+---:", *lines[3:], "'------'"])

    one_line = "".join(map("".join, placed))
    for content in one_line, " ".join(map(" ".join, groups)), drawing(groups), drawing(placed):
        assert one_batch(content).marks.tolist() == [marks.tolist()]
        with pytest.raises(PuzzleError, match=r"<text>:[12]: .* pencil marks"):
            text.parse(content)
    nine_lines = "\n".join(map("".join, placed))
    assert one_batch(nine_lines, layout="marks").marks.tolist() == [marks.tolist()]
    assert len(records(nine_lines)) == 9
    assert len(one_batch(f"{flat(A)}\n{one_line}").marks) == 2
    assert sound(records(flat(A) * 9)) == [None]


@pytest.mark.parametrize("size", BOXES)
@pytest.mark.parametrize("indent", [None, 1])
def test_json(size, indent):
    grids = puzzles(3, size)
    forms = [
        lambda grid: grid,
        lambda grid: [digit or None for row in grid for digit in row],
        lambda grid: [list(row) for row in rows(grid)],
        lambda grid: {"Puzzle": flat(grid, "0", " ", numbers=True)},
        rows,
    ]
    for form in forms:
        assert records(json.dumps(form(grids[0]), indent=indent)) == grids[:1]
        assert records(json.dumps([*map(form, grids)], indent=indent)) == grids
    assert records(json.dumps({"puzzles": [*map(flat, grids)]}, indent=indent)) == grids


def test_a_bad_json_item_keeps_its_place():
    items = [flat(A), "hello", None, {"solution": full(A)}, [1, 2], A[:8], [True] * 81, B]
    for copies in 1, 40:
        assert sound(records(json.dumps(items * copies))) == [A, *[None] * 6, B] * copies
    assert sound(records([json.dumps(A), json.dumps(B)[:-9], json.dumps(C)])) == [A, None, C]


@pytest.mark.parametrize("size", BOXES)
def test_npy(size, tmp_path):
    grids, path = np.array(puzzles(16, size)), tmp_path / "grids.npy"
    for array in grids, grids.reshape(16, -1).astype(">f4"), np.asfortranarray(grids, np.uint8):
        np.save(path, array)
        assert np.array_equal(text.read(path), grids)
    np.save(path, grids[0])
    assert np.array_equal(text.read(path), grids[:1])


@pytest.mark.parametrize(
    ("array", "cause"),
    [
        (np.zeros((3, 80)), r"shape \(3, 80\)"),
        (np.full((2, 81), 257), "npy:1: 257 is neither"),
        (np.full((9, 9), 1.5), "1.5 is neither"),
        (np.array([A, None], object), "cells are numbers"),
        (np.zeros((0, 81)), "no puzzle"),
    ],
)
def test_bad_npy(array, cause, tmp_path):
    np.save(tmp_path / "bad.npy", array)
    with pytest.raises(PuzzleError, match=cause):
        text.read(tmp_path / "bad.npy")


def test_gzip(tmp_path):
    (tmp_path / "a.gz").write_bytes(gzip.compress(flat(A).encode()))
    assert text.read(tmp_path / "a.gz").tolist() == [A]


def test_public_sets(public):
    counts = {"p096_sudoku": 50, "rated": 15_352, "tdoku_counts": 43, "16x16": 50, "25x25": 50}
    for name, count in counts.items():
        assert len(text.read(public / "sudoku" / f"{name}.txt")) == count
