"""Files as other programs write them."""

import contextlib
import gzip
import io
import json
import random
import sys

import numpy as np
import pytest

from fastpuzzle import PuzzleError, sudoku
from fastpuzzle._io.files import Source
from fastpuzzle.sudoku import text
from tests.formats.samples import Pipe, flat, one_batch, puzzles, records, rows, sound, written
from tests.formats.test_damage import mutated, outcome

PUZZLE = "..2.3681.....9......1...7...948.5......2..6.4......9..15..2.....3.7...4..7....2.."
GRID = sudoku.parse(PUZZLE)[0].tolist()
A, B, C = puzzles(3)
XML = '<?xml version="1.0"?>\n<opensudoku><name>Mine</name>\n%s</opensudoku>'
GAME = f'<game data="{flat(GRID, "0")}" />\n'
MARKS = [[digit] if digit else [*range(1, 10)] for row in GRID for digit in row]
LABELLED = [f"{n},{row}" for n, row in enumerate(rows(GRID, "", ","), 1)]
SAVED_GAME = "".join(f"{d or 5}|-|{int(not d)}|" for row in GRID for d in row)

FILES = {
    "HoDoKu": f":0000:x:+7{PUZZLE[1:]}:::",
    "HoDoKu, deleted": f":0000:x:{PUZZLE}:111 211::",
    "OpenSudoku": XML % GAME,
    "OpenSudoku, saved": XML % f'<game data="version: 1&#10;{SAVED_GAME}"/>'.replace("&#10;", "\n"),
    "sdx": "\n".join(rows(GRID, "123456789", " ")).replace("123456789", "u7", 1),
    "x for blanks": "\n".join(rows(GRID, "X", ",")),
    "x on a line": flat(GRID, "x"),
    "-1 for blanks": "\n".join(rows(GRID, "-1", " ")),
    "-1 in JSON": json.dumps([[digit or -1 for digit in row] for row in GRID]),
    "labelled rows": "\n".join([",1,2,3,4,5,6,7,8,9", *LABELLED]),
    "labelled under a title": "\n".join(["Week 3,,,", "," * 9, ",1,2,3,4,5,6,7,8,9,", *LABELLED]),
    "JSON in a fence": f"```json\n{json.dumps(GRID, indent=1)}\n```",
    "lettered columns": "\n".join(["Sunday", "row,A,B,C,D,E,F,G,H,I", *LABELLED]),
    "a title that ends in digits": f"HardestDatabase110626\n{PUZZLE}",
    "statistics": f"{PUZZLE}\nThe solution to the puzzle is unique.\nNumber of Givens: 25\n",
    "steps": f"{PUZZLE}\n1. Round: 1 - Mark given (Row: 1 - Column: 3 - Value: 2)\n",
    "an unknown key": json.dumps({"id": 7, "level": "easy", "cells": PUZZLE}),
    "nested": json.dumps({"new": {"grids": [{"value": GRID, "solution": [[1] * 9] * 9}]}}),
    "cell objects": json.dumps([{"val": digit or None} for row in GRID for digit in row]),
    "rows of cell objects": json.dumps([[{"value": digit} for digit in row] for row in GRID]),
    "lists of marks": json.dumps(MARKS),
    "rows of lists of marks": json.dumps([MARKS[at : at + 9] for at in range(0, 81, 9)]),
}


@pytest.mark.parametrize("name", FILES)
def test_each_is_one_puzzle(cli, name):
    ran = cli("sudoku", "solve", stdin=FILES[name])
    assert (ran.lines, ran.status) == ([sudoku.solve(PUZZLE)], 0)


def test_deleted_candidates_count(cli):
    assert cli("sudoku", "check", stdin=f":0000:x:{PUZZLE}:711::").lines == ["unsolvable"]
    assert "a row and a column" in records(f":0000:x:{PUZZLE}:701::")[0]
    lines = [f":0000:x:{PUZZLE}:::"] * 400 + [f":0000:x:{PUZZLE}:711::"]
    assert sudoku.check_many("\n".join([*lines, *lines]))[400] == "unsolvable"


def test_x_and_minus_one_are_blanks_only_where_there_are_no_others(tmp_path):
    from_zero = [[digit - 1 for digit in row] for row in GRID]
    assert "'-1' is neither" in records(json.dumps(from_zero))[0]
    assert "'x' is neither" in records("x" + PUZZLE[1:])[0]
    np.save(tmp_path / "a.npy", [np.where(GRID, GRID, -1), from_zero])
    assert sound(records(Source.file(tmp_path / "a.npy"))) == [GRID, None]


@pytest.mark.parametrize("layout", ["dots", "paragraphs"])
def test_a_solution_below_each_puzzle_is_no_record(layout):
    made = sudoku.generate_many(300, seed=1)
    both = np.stack([made, sudoku.solve_many(made).solutions], axis=1).reshape(-1, 9, 9).tolist()
    assert records(written(layout, both)) == made.tolist()
    assert records(written(layout, both[:3])) == both[:3]
    assert records(written("dots", both), layout="lines") == both


def test_a_lost_row_and_an_extra_one_do_not_cancel_out():
    lines = written("bare rows", puzzles(8))
    for changed in [*lines[:3], *lines[4:61], *lines[60:]], [*lines[:4], *lines[3:60], *lines[61:]]:
        assert all("look shifted" in cause for cause in records(changed))
    for extra in 8, 9, 13:  # in the same grid as the lost row, or in the next
        assert not any(sound(records([*lines[:3], *lines[4 : extra + 1], *lines[extra:]])))
    clash = [[A[1][0] or 1, *row[1:]] for row in A]
    assert records(written("bare rows", [B, clash, C])) == [B, clash, C]


@pytest.mark.parametrize("size", [4, 6])
def test_grids_side_by_side_are_refused(size):
    grids = puzzles(size, size, share=0.5)
    lines = [" ".join(parts) for parts in zip(*map(rows, grids))]
    assert all("side by side" in cause for cause in records(lines))
    assert all(sound(records(lines, layout="lines")))


@pytest.mark.parametrize("layout", ["dots", "paragraphs", "bare rows", "boxed", "commas"])
@pytest.mark.parametrize("size", [5, 7, 8])
def test_sizes_that_have_to_be_named(layout, size):
    grids = sudoku.generate_many(3, size=size, givens=size * size // 2, seed=1)
    lines = map(text.drawn, grids) if layout == "boxed" else written(layout, grids.tolist())
    assert records(list(lines), size=size) == grids.tolist()


@pytest.mark.parametrize("name", ["x on a line", "OpenSudoku", "cell objects"])
def test_an_encoding_can_be_named(cli, tmp_path, name):
    (tmp_path / "a").write_text(FILES[name], encoding="utf-16")
    assert "--encoding" in cli("sudoku", "check", tmp_path / "a").err
    assert cli("sudoku", "check", tmp_path / "a", "--encoding", "utf-16").lines == ["unique"]
    assert sudoku.read(tmp_path / "a", encoding="utf-16").tolist() == [GRID]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('<!DOCTYPE a [<!ENTITY b "c">]><opensudoku>&b;</opensudoku>', "declares entities"),
        (
            '<?xml version="1.0"?><!DOCTYPE a SYSTEM "b.dtd"><opensudoku>&b;</opensudoku>',
            "entities",
        ),
        ("<crossword-compiler/>", "only OpenSudoku"),
        (XML % "<a>", "damaged XML: mismatched tag"),
        (XML % ("<a>" * 1000), "nested"),
        (XML % "", "no puzzle"),
        ('<?xml version="1.0" encoding="nonsense"?><opensudoku/>', "damaged XML"),
    ],
)
def test_xml_is_not_trusted(content, cause):
    with pytest.raises(PuzzleError, match=cause):
        records(content)


def test_xml_keeps_the_place_of_a_bad_game():
    content = XML % (GAME + '<game data="123"/>\n' + GAME)
    assert records(Pipe(content), numbered=True) == [
        (3, GRID),
        (4, "3 cells, but a 9×9 grid has 81"),
        (5, GRID),
    ]


def test_rules_may_change_from_record_to_record():
    plain, diagonal = {"puzzle": PUZZLE, "diagonal": False}, {"puzzle": PUZZLE, "diagonal": True}
    items = [plain] * 300 + [diagonal] * 300 + [plain]
    table = ["puzzle,diagonal", *(f"{PUZZLE},{item['diagonal']}" for item in items)]
    objects = [*map(json.dumps, items)]
    for lines in objects, ["# mine", *objects], ["Mine", *objects], table:
        found = text.batches(Source.string("\n".join(lines)))
        assert [(len(b.grids), b.rules.diagonal) for b in found] == [
            (300, False),
            (300, True),
            (1, False),
        ]


@pytest.mark.parametrize("between", ["\n", "\n\n", "\n# more\n  "])
@pytest.mark.parametrize(
    "parts",
    [
        [".Cage~3~R1C1~R1C2", ".Cage~4~R2C1~R2C2", ".~R9C9_5"],
        [".Thermo~R1C1~R1C2", ".Thermo~R1C1~R2C1"],
        [".Cage~3~R1C1~R1C2.Cage~4~R2C1~R2C2", ".AntiKnight.~R9C9_5"],
        [".~R1C1_1~R1C2_2", ".~R2C1_4"],
    ],
)
def test_constraint_text_over_several_lines_is_not_several_puzzles(parts, between):
    content = between.join(parts)
    assert all("join them into one line" in cause for cause in records(content))
    assert all(sound(records(content, layout="lines")))
    if "#" not in between:
        assert one_batch(json.dumps({"puzzle": content})).shape == one_batch("".join(parts)).shape


def test_puzzles_in_constraint_text_may_follow_each_other():
    lines = [".Cage~3~R1C1~R1C2.~R9C9_5", ".AntiKnight.~R5C5_1", ".~R9C9_4"]
    assert [grid[8][8] for grid in records(lines)] == [5, 0, 4]


@pytest.mark.parametrize("rule", [".AntiKnight", ".Cage~3~R1C1~R1C2", ".Windoku"])
def test_a_rule_beside_a_grid_is_not_dropped_as_a_remark(rule):
    for around in [], [f"{PUZZLE} easy"] * 3000:
        found = records([*around, f"{PUZZLE} {rule}", *around])
        assert "a rule stands beside" in found[len(around)]


def test_whole_puzzles_need_no_constraint_in_common():
    lines = [sudoku.generate(variant=variant, seed=1) for variant in ("killer", "thermo")]
    assert sudoku.check_many("\n".join(lines)) == ["unique", "unique"]


@pytest.mark.parametrize("size", [4, 6, 9])
def test_json_of_version_0_1_is_read_under_the_rules_that_its_solution_shows(size):
    def saved(count, shape):
        made = sudoku.generate_many(count, shape=shape, seed=1)
        both = zip(
            map(text.line, made), map(text.line, sudoku.solve_many(made, shape=shape).solutions)
        )
        return [json.dumps({"status": "generated", "puzzle": p, "solution": s}) for p, s in both]

    classic, diagonal = saved(20, sudoku.Shape(size)) * 10, saved(1, sudoku.Shape(size, True))
    found = text.batches(Source.string("\n".join(classic + diagonal + classic)))
    assert [(len(b.grids), b.rules.diagonal) for b in found] == [(200, 0), (1, 1), (200, 0)]
    jigsaw = {"puzzle": "1" + "." * 15, "solution": "1234234134124123", "status": "generated"}
    with pytest.raises(PuzzleError, match="give them with --regions"):
        sudoku.solve(json.dumps(jigsaw))


def test_a_jigsaw_that_starts_with_a_bare_rule_is_constraint_text():
    assert one_batch(sudoku.generate(variant="jigsaw", seed=1)).rules.jigsaw


@pytest.mark.parametrize("rules", [".Diagonal~1.Diagonal~-1", ".Thermo~R1C1~R1C2"])
def test_an_array_is_refused_for_constraint_text_with_rules(rules):
    with pytest.raises(PuzzleError, match="an array of givens cannot hold"):
        sudoku.parse(rules)
    assert sudoku.parse(".~R1C1_5")[0, 0, 0] == 5


def test_a_quote_within_a_field_opens_nothing():
    assert records(["puzzle,note", f'{flat(A)},5"', flat(B) + ",", f'{flat(C)},6"']) == [A, B, C]


def test_rules_beside_a_list_hold_for_all_its_puzzles():
    batch = one_batch(json.dumps({"size": 9, "diagonal": True, "puzzles": [PUZZLE, {"grid": A}]}))
    assert batch.grids.tolist() == [GRID, A] and batch.rules.diagonal


def test_only_a_puzzle_error_comes_out():
    rng, samples = random.Random(0), [content.encode() for content in FILES.values()]
    samples.append(json.dumps({"puzzle": PUZZLE, "regions": "A" * 81, "diagonal": 1}).encode())
    samples.append(
        json.dumps({"status": "generated", "puzzle": PUZZLE, "solution": flat(A)}).encode()
    )
    samples.append(f'puzzle,attempt,regions\n{PUZZLE},"{flat(A)}",\n'.encode())
    assert outcome(b'{"puzzle":' * 900 + b"1" + b"}" * 900)
    for _ in range(1500):
        data = mutated(rng.choice(samples), rng, rng.choice([1, 2, 10]), b'019.:+-x,"\n[]{}<>&u ')
        assert outcome(data)
        with contextlib.suppress(PuzzleError):
            assert all(len(p.grids) == len(a.grids) for p, a in text.pairs(Source("", data=data)))


def test_real_files(public):
    counts = {"HardestDatabase110626.txt": 375, "exemplars-1.0.txt": 670, "reglib-1.3.txt": 1112}
    counts["gs6-medium.opensudoku"] = 100
    for folder in "qqwing", "hodoku", "opensudoku":
        for path in (public / "real" / folder).iterdir():
            verdicts = [v for batch in sudoku.read_batches(path) for v in sudoku.check_many(batch)]
            assert verdicts == ["unique"] * counts.get(path.name, 5), path


def parquet(columns, **options):
    arrow, file = pytest.importorskip("pyarrow"), io.BytesIO()
    pytest.importorskip("pyarrow.parquet").write_table(arrow.table(columns), file, **options)
    return file.getvalue()


@pytest.mark.parametrize("size", [4, 9])
@pytest.mark.parametrize("form", [flat, lambda grid: grid, lambda grid: sum(grid, [])])  # noqa: RUF017
def test_parquet(form, size, tmp_path):
    grids = puzzles(50, size)
    values = [*map(form, grids[:20]), None, form(grids[0])[1:], *map(form, grids[20:])]
    data = parquet({"id": range(52), "Quizzes": values}, row_group_size=15)
    (tmp_path / "a").write_bytes(data)
    (tmp_path / "a.gz").write_bytes(gzip.compress(data))
    for source in Source.file(tmp_path / "a"), Source.file(tmp_path / "a.gz"):
        assert sound(records(source)) == [*grids[:20], None, None, *grids[20:]]


def test_parquet_with_no_column_for_the_puzzle():
    assert 'no column such as "puzzle"' in outcome(parquet({"a": [1], "b": [2]}))


def test_damaged_parquet_is_a_puzzle_error():
    rng, data = random.Random(0), parquet({"puzzle": [PUZZLE, flat(A)]}, compression=None)
    assert all(outcome(mutated(data, rng, 2)) for _ in range(200))


@pytest.mark.parametrize("library", ["pyarrow", "pandas", "polars"])
def test_columns_of_other_libraries(library):
    module, arrow = pytest.importorskip(library), pytest.importorskip("pyarrow")
    lines = [flat(A), flat(B, "0"), flat(C, "_"), flat(A)[1:], None, flat(B)]
    table = (arrow.table if library == "pyarrow" else module.DataFrame)(
        {"n": range(6), "puzzle": lines}
    )
    for data in table, table["puzzle"]:
        assert text.is_column(data) and not text.is_column(table["n"])
        [batch] = text.column_batches(data)
        assert list(batch.errors) == [3, 4] and batch.grids[[0, 1, 2, 5]].tolist() == [A, B, C, B]
    assert next(text.column_batches(table["puzzle"][1:3])).grids.tolist() == [B, C]


def test_a_column_of_strings_needs_no_pyarrow(monkeypatch):
    column = pytest.importorskip("pandas").Series([PUZZLE] * 2, dtype="string[python]")
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    assert list(sudoku.check_many(column)) == ["unique"] * 2


def test_pandas_tables_with_gaps_and_odd_columns(cli):
    pandas = pytest.importorskip("pandas")
    diagonal = sudoku.generate(shape=sudoku.Shape(9, diagonal=True), seed=1)
    rows = [
        {"id": 1, "puzzle": diagonal, "diagonal": 1},
        {"id": "2b", "puzzle": sudoku.generate(size=8, seed=1), "size": 8},
        {"id": 3, "puzzle": PUZZLE},
    ]
    table = pandas.DataFrame(rows)
    assert sudoku.check_many(table) == ["unique"] * 3
    assert cli("sudoku", "check", stdin=table.to_csv()).lines == ["unique"] * 3
    assert sudoku.check_many([pandas.NA, PUZZLE]) == ["error: expected text, not <NA>", "unique"]
    with pytest.raises(PuzzleError, match=r"mixes kinds of values.*column puzzle"):
        sudoku.check_many(pandas.DataFrame({"puzzle": [PUZZLE, 5]}))
