"""Damage gives an error in its place: never another grid, and never a shift."""

import gzip
import io
import json
import random
import subprocess
import sys

import numpy as np
import pytest

from fastpuzzle import PuzzleError
from fastpuzzle._io.files import NOT_UTF8, Source
from fastpuzzle.sudoku import text
from fastpuzzle.sudoku.text import following, packing, stack
from fastpuzzle.sudoku.text.formats import plain
from tests.formats.samples import (
    FRAMED,
    LAYOUTS,
    LOOSE,
    ONE_LINE,
    Pipe,
    flat,
    puzzles,
    records,
    rows,
    sound,
    written,
)

GRIDS = A, B, C = puzzles(3, share=0.5)


def with_middle(layout, change):
    header, write = LAYOUTS[layout]
    return header + write(0, A) + change(write(1, B)) + write(2, C)


def row_numbers(layout):
    lines = LAYOUTS[layout][1](1, B)
    return [at for at, line in enumerate(lines) if len(line) > 8 and not line[0].isalpha()
            and any(map(str.isdigit, line))]  # fmt: skip


@pytest.mark.parametrize("layout", FRAMED | LOOSE)
def test_a_lost_or_doubled_row(layout):
    for at in row_numbers(layout):
        for copies in 0, 2:
            changed = with_middle(layout, lambda b: b[:at] + b[at : at + 1] * copies + b[at + 1 :])  # noqa: B023
            found = sound(records(changed))
            if layout in FRAMED:
                assert found == [A, None, C]
            else:
                assert None in found and all(grid in (None, *GRIDS) for grid in found)


def test_a_lost_band():
    lines = written("even bands", GRIDS * 2)
    assert not any(sound(records(lines[:7] + lines[8:10] + lines[11:])))
    assert sound(records(with_middle("even bands", lambda lines: lines[4:]))) == [None] * 3
    assert sound(records(with_middle("ss", lambda lines: lines[4:]))) == [A, None, C]


@pytest.mark.parametrize("layout", ONE_LINE | FRAMED | LOOSE)
def test_a_lost_extra_or_wrong_character(layout):
    record = "\n".join(LAYOUTS[layout][1](1, B))
    for at, old in enumerate(record):
        in_a_field = record[at - 1 : at] in ',;\t\n "' and record[at + 1 : at + 2] in ',;\t\n "'
        for new in ["x", "7" + old, *[""] * (not in_a_field)] * old.isdigit():
            changed = [record[:at] + new + record[at + 1 :]]
            found = sound(records(with_middle(layout, lambda _: changed)))  # noqa: B023
            assert found in ([A, None, C], [A, B, C]) or (layout == "labelled" and at < 9), changed


def test_a_line_cut_anywhere_is_an_error():
    sparse = "." * 17 + "1.....2.3......3.2...1.4......5....6..3......4.7..8...962...7..."
    for line in flat(B), flat(B, "0"), sparse:
        for length in range(1, 81):
            found = sound(records([flat(A), line[:length], line[:length], flat(C)]))
            assert found == [A, None, None, C], length


@pytest.mark.parametrize("layout", ["dots", "euler", "spaces", "ss", "boxed"])
@pytest.mark.parametrize("sign", "?□")
def test_a_grid_with_another_sign_for_blanks_is_not_taken_for_a_title(layout, sign):
    blank = "0" if layout in ("euler", "spaces") else "."
    lines = with_middle(
        layout, lambda b: [line.replace(blank, sign).replace(f"d {sign}", "d 0") for line in b]
    )
    assert sound(records(lines)) == [A, None, C]


def test_messages_name_the_place_and_the_cause():
    def refused(lines, message, **options):
        with pytest.raises(PuzzleError, match=message):
            text.parse("\n".join(lines), **options)

    refused([flat(A), flat(B)[1:]], "<text>:2: 80 cells, but a 9×9 grid has 81")
    refused([flat(A).replace(".", "?")], r"<text>:1: '\?' is neither a blank nor a digit")
    refused([flat(A), "oops"], "<text>:2: 'oops' is not a puzzle")
    refused(["Grid 1", *rows(A)[:8]], "<text>:2: 8 rows, but a 9×9 grid has 9")
    refused([*rows(A)[:8], "1234567."], "<text>:1: 8 cells on line 9, but a row")
    refused([*rows(A)[:4], "hello", *rows(A)[4:]], "<text>:1: text inside the grid")
    refused(["Grid 1", "Grid 2", *rows(A)], "<text>:1: no grid under 'Grid 1'")
    refused([flat(A), flat(puzzles(1, 4)[0])], "<text>:2: a 4×4 grid after 9×9 ones")
    refused(["# nothing", "at all"], "<text>: no puzzle found")
    refused([flat(A)], "81 cells, but a 6×6 grid has 36", size=6)
    refused(rows(A), "<text>:1: 9 cells", layout="lines")
    refused([flat(A)], "too many for a row", layout="rows")
    for options in {"size": 10}, {"size": "9"}, {"symbols": "112345678"}, {"symbols": 5}:
        refused([flat(A)], "must", **options)


def test_an_extra_empty_field_does_not_shift_its_row():
    lines = rows([[*row[:8], 0] for row in A], "", ",")
    assert sound(records(["," + lines[0], *lines[1:]])) == [None]
    lines = [line + "," for line in rows(A, "0", ",")]
    assert sound(records([lines[0][2:], *lines[1:]])) == [None]


def test_a_word_in_a_cell_of_a_spreadsheet_is_named():
    first, *rest = rows(A, "", ",")
    assert "'N/A' is neither" in records(["N/A" + first[1:], *rest])[0]
    assert records(["Week,3,,,,,,,", first, *rest]) == [A]


def test_other_encodings():
    for data in flat(A).encode("utf-16"), flat(A).encode("utf-16-le"), "é\n".encode("latin-1"):
        with pytest.raises(PuzzleError, match="<text>:1: not UTF-8"):
            records(data)
    found = records(b"\n".join([flat(A).encode(), b"\xff" * 81, flat(C).encode()]))
    assert found == [A, NOT_UTF8, C]
    for count in 2, 300:
        assert records(f"{flat(A)} Zoé\n".encode("latin-1") * count) == [A] * count


def test_a_huge_line_is_refused_after_the_puzzles_before_it(tmp_path):
    (tmp_path / "a.gz").write_bytes(gzip.compress(flat(A).encode() + b"\n" + b"0" * 30_000_000, 1))
    stream = filter(None, text.batches(Source.file(tmp_path / "a.gz")))
    assert next(stream).grids.tolist() == [A]
    with pytest.raises(PuzzleError, match="a line is over"):
        next(stream)


@pytest.mark.parametrize("layout", LOOSE)
@pytest.mark.parametrize("at", [40, 9400, -30])
def test_a_row_lost_from_a_very_long_run_spoils_that_run_alone(layout, at, monkeypatch):
    monkeypatch.setattr(stack, "IN_MEMORY", 1000)
    monkeypatch.setattr(packing, "MOST_RECORDS", 100)
    grids = puzzles(20) * 105
    lines = written(layout, grids)
    assert at != 40 or records(lines) == grids
    del lines[at if lines[at] else at + 1]
    first, *middle, last = records(["Grid 1", *rows(A), "Grid 2", *lines, "Grid 3", *rows(C)])
    assert (first, last) == (A, C) and abs(len(middle) - len(grids)) <= 1
    assert not any(sound(middle))


def test_a_full_buffer_is_no_pause_in_a_run():
    lines = written("bare rows", puzzles(20))
    data = "\n".join(lines[:5] + lines[6:])
    assert not any(sound(records(Pipe([data[:903], data[903:]]))))


def test_a_short_silence_is_no_pause_in_a_run(monkeypatch):
    monkeypatch.setattr(plain, "PATIENCE", 60)
    lines = [f"{line}\n" for line in written("bare rows", puzzles(20))]
    script = "import os, sys, time\nfor p in sys.argv[1:]: os.write(1, p.encode()); time.sleep(0.1)"
    parts = "".join(lines[1:91]), "".join(lines[91:])
    with subprocess.Popen([sys.executable, "-c", script, *parts], stdout=subprocess.PIPE) as writer:
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(writer.stdout))
        assert not any(sound(records(Source.stdin())))


def test_a_row_lost_by_a_writer_that_waits_for_each_answer_is_reported():
    lines = written("bare rows", puzzles(3))
    assert "may be misread" in records(Pipe(f"{line}\n" for line in lines[:26]))[-1]


def test_sixteen_small_puzzles_with_bars_between_their_cells():
    small = [[[1, 0, 0, 4], [0, 0, 1, 0], [0, 3, 0, 0], [0, 0, 2, 0]]] * 16
    assert records(["|".join(flat(grid)) for grid in small]) == small


def test_a_short_line_below_one_small_puzzle():
    assert records(["1..4.....3....2.", "1..4.....3....2"])[1].startswith("15 cells, but a 4×4")


def test_each_damaged_line_is_measured_against_its_own_size():
    assert records(["1 " * 145] * 2) == ["145 cells, but a 12×12 grid has 144"] * 2


def mutated(data, rng, count, alphabet=b'0123456789.-_*,;\t |#"\n\n[]{}x\xff\r'):
    data = bytearray(data)
    for _ in range(count):
        at, length = rng.randrange(len(data) + 1), rng.choice([0, 1, 1, 1, 10, 82])
        start = rng.randrange(len(data) + 1)
        pieces = b"", bytes([rng.choice(alphabet)]), data[start : start + length]
        data[at : at + length] = rng.choice(pieces)
    return bytes(data)


def outcome(data):
    try:
        return records(data, numbered=True)
    except PuzzleError as error:
        return str(error)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_kernel_changes_no_result(layout, monkeypatch, seed=0):
    rng = random.Random(f"{layout}{seed}")
    monkeypatch.setattr(following, "LONGEST_WAIT", 0)
    for size in 9, 9, 6, 4:
        grids = puzzles(60, size, rng.random())
        clean = "\n".join(written(layout, grids)).encode()
        data = mutated(clean, rng, 5)
        monkeypatch.setattr(following, "BULK_BYTES", 0)
        assert records(clean) == grids
        with_kernel = outcome(data)
        monkeypatch.setattr(following, "BULK_BYTES", 1 << 30)
        assert with_kernel == outcome(data)


def test_the_kernel_takes_no_error_or_count_for_a_title():
    assert sound(records([flat(A), "oops"] * 300)) == [A, None] * 300
    lines = written("bare rows", puzzles(20) * 20)
    assert not any(sound(records(["1000", *lines[:900], *lines[901:]])))


def test_line_ends_of_every_kind_in_a_large_input():
    rng = random.Random(0)
    ends = rng.choices(["\n", "\r", "\r\n", "\r\r\n", "\r\n" * 20], k=600)
    content = "".join(flat(A) + " " * rng.randrange(9) + end for end in ends)
    assert records(content, numbered=True) == records(content.splitlines(), numbered=True)


@pytest.mark.parametrize("layout", ["id and rating", "five columns", "euler", "bare rows"])
def test_large_inputs_come_in_bounded_batches(layout):
    grids = puzzles(100) * 350
    stream = list(text.batches(Source.string("\r\n".join(written(layout, grids)))))
    assert 3 <= len(stream) <= 7 and max(len(batch.grids) for batch in stream) <= 16_384
    assert np.array_equal(np.concatenate([batch.grids for batch in stream]), grids)
    steps = np.diff(np.concatenate([batch.lines for batch in stream]))
    assert set(steps.tolist()) == {len(LAYOUTS[layout][1](0, A))}


def test_only_a_puzzle_error_comes_out(seed=0):
    rng, array = random.Random(seed), io.BytesIO()
    np.save(array, GRIDS)
    samples = ["\n".join(written(layout, GRIDS)).encode() for layout in LAYOUTS]
    samples += ["\n".join(written(layout, puzzles(17, 4))).encode() for layout in LAYOUTS]
    samples += [array.getvalue()[:160], json.dumps(GRIDS, indent=1).encode(), b"123456789" * 81] * 9
    for _ in range(1500):
        assert outcome(mutated(rng.choice(samples), rng, rng.choice([1, 3, 20])))
    for data in b"[" * 100_000, b'{"puzzle":' * 50_000, b"[" + b"9" * 9000 + b",1]":
        assert outcome(data)


@pytest.mark.parametrize(("blank", "between"), [(".", ""), ("-", ""), ("", ",")])
@pytest.mark.parametrize(
    ("size", "count", "spacers"),
    [(9, 10, 1), (9, 10, 2), (9, 1000, 1), (9, 1200, 2), (6, 1500, 1), (4, 5, 1)],
)
def test_empty_rows_both_between_grids_and_in_them(blank, between, size, count, spacers):
    spacer = [between.join([blank.replace(".", "-")] * size)] * spacers
    for empty in 0, 1:
        grids = [[*grid] for grid in puzzles(10, size, share=0.7) * count][:count]
        for number, grid in enumerate(grids[:: 3 * empty] if empty else []):
            grid[(number + 1) % size] = [0] * size
        lines = [row for grid in grids for row in [*spacer, *rows(grid, blank, between)]]
        assert records(lines[spacers:]) == grids


@pytest.mark.parametrize("size", [4, 9, 12, 16, 25])
@pytest.mark.parametrize(("blank", "between"), [("", ","), ("", "\t"), (".", " "), ("0", ", ")])
@pytest.mark.parametrize("row_end", ["", "\n"])
def test_the_kernel_reads_numbers_as_the_rules_do(size, blank, between, row_end, monkeypatch):
    grids = puzzles(12, size)
    grids[7] = [[digit * (digit < 5) for digit in row] for row in grids[7]]
    grids[9][1] = [0] * size
    texts = [(row_end or between).join(rows(grid, blank, between, True)) for grid in grids]
    data, rng = f"\n{row_end}".join(texts).encode(), random.Random(size)
    for damage in range(4):
        damaged = mutated(data, rng, damage, b"0129.,\t \n")
        found = []
        for least in 0, len(data) * 2:
            monkeypatch.setattr(following, "BULK_BYTES", least)
            found.append(records(damaged, numbered=True))
        assert found[0] == found[1]


def test_the_kernel_reads_pencil_marks_as_the_rules_do(monkeypatch):
    rng = random.Random(1)
    lines = ["".join(rng.choice([d, d, ".", "0"]) for d in "123456789" * 81) for _ in range(30)]
    lines[9], lines[20] = flat(A), lines[20] + " # hard"
    for damage in range(6):
        data, found = mutated("\n".join(lines).encode(), rng, damage, b"159. \n"), []
        for least in 0, len(data) * 2:
            monkeypatch.setattr(following, "BULK_BYTES", least)
            batches = list(text.batches(Source("<text>", data=data)))
            found.append([(b.masks().tolist(), b.grids.tolist(), b.errors) for b in batches])
        assert found[0] == found[1]


@pytest.mark.parametrize("count", [1, 3, 40])
@pytest.mark.parametrize("padding", [10, 30, 1000])
def test_empty_rows_below_the_last_grid(count, padding):
    grids, spacer = puzzles(count, share=0.6), "," * 8
    lines = [row for grid in grids for row in [*rows(grid, "", ","), spacer]]
    assert records(lines + [spacer] * padding) == grids


@pytest.mark.parametrize("at", range(60, 72))
def test_a_row_lost_among_small_grids_with_empty_rows_between_them(at):
    grids = puzzles(70, 4, share=0.6)
    lines = [row for grid in grids for row in [*rows(grid, "", ","), ",,,", ",,,"]]
    found = sound(records(lines[:at] + lines[at + 1 :]))
    assert found == grids or not any(found)


def test_uneven_gaps_of_empty_cells_that_add_up_to_a_grid():
    grids = puzzles(7, share=0.5)
    grids[0][4] = [0] * 9
    gaps = [["," * 8] * count for count in (1, 2, 1, 2, 2, 1, 0)]
    found = records([row for grid, gap in zip(grids, gaps) for row in rows(grid, "", ",") + gap])
    assert all("a row or a gap" in cause for cause in found)


def test_an_empty_row_does_not_make_up_for_an_extra_one():
    grids = puzzles(4, share=0.6)
    grids[1][8] = [0] * 9
    lines = [row for grid in grids for row in rows(grid, "", ",")]
    assert sound(records([lines[0], *lines])) == [None] * 4


def test_the_solution_below_a_damaged_puzzle_is_left_out_too(cli):
    first, second = "1..4.....3....2.\n1234341223414123\n", "2..4.....3....1.\n2134342113424213\n"
    ran = cli("sudoku", "check", stdin=first + second + first.replace(".", "?", 1) + second)
    assert [line.split(":")[0] for line in ran.lines] == ["unique", "unique", "error", "unique"]


def test_a_line_of_a_size_that_is_never_guessed_says_so(cli):
    assert "a size of 7 has to be named" in cli("sudoku", "check", stdin="1" + "." * 48).out


@pytest.mark.parametrize("start", [b"%PDF-1.3\n%\x93\x8c\n", b"<!DOCTYPE html>\n<p>"])
def test_a_booklet_or_a_page_is_refused_for_what_it_is(cli, start):
    assert "not in a format that this verb reads" in cli("sudoku", "check", stdin=start).err
