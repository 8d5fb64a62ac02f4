import json
import re
from xml.etree import ElementTree

import pytest

from fastpuzzle import PuzzleError, crossmath
from fastpuzzle.crossmath.publishing import exercise
from tests.crossmath import reference
from tests.crossmath.test_solving import ENDLESS, RING

MIXED = "\n\n".join([RING, "? + ? = 4", "? + 1 = 1", "1 + 1 = 3", "? + y = 3", RING])


def pool_of(html):
    return json.loads(re.search(r'application/json"[^>]*>(.*?)</script>', html)[1])


def test_what_generate_prints_is_solved_in_order(cli):
    made = cli("crossmath", "generate", "--count", 450, "--ops", "+-x÷", "--seed", 1, "--jobs", 1)
    again = cli("crossmath", "generate", "--count", 450, "--ops", "+-*/", "--seed", 1, "--jobs", 3)
    assert made == again and made.status == 0
    solved = cli("crossmath", "solve", stdin=made.out)
    pairs = list(zip(made.out.split("\n\n"), solved.out.split("\n\n"), strict=True))
    assert len(pairs) == 450 and all(reference.is_solution(*pair) for pair in pairs)
    assert cli("crossmath", "check", stdin=made.out) == (0, b"unique\n" * 450, "")


def test_generate_as_json(cli):
    options = "--level", "easy", "--range", "1..20", "--no-bank", "--equations", 5
    [made] = cli("crossmath", "generate", *options, "--json").objects
    assert reference.is_solution(made["puzzle"], made["solution"])
    assert made["puzzle"].endswith("range: 1..20") and made["puzzle"].count("?") == made["hidden"]
    assert (made["status"], made["level"]) == ("generated", "easy")


@pytest.mark.parametrize(
    ("verb", "starts"),
    [
        (
            "check",
            ["unique", "multiple", "unsolvable", "invalid: 1 + 1 = 3", "error: 'y'", "unique"],
        ),
        ("count", ["1", "3", "0", "0", "error: 'y'", "1"]),
        ("rate", ["easy", "multiple", "unsolvable", "invalid: 1 + 1 = 3", "error: 'y'", "easy"]),
    ],
)
def test_each_record_gets_its_line(cli, verb, starts):
    ran = cli("crossmath", verb, stdin=MIXED)
    assert [line[: len(start)] for line, start in zip(ran.lines, starts, strict=True)] == starts
    assert ran.status == 2 and "<stdin>:14: 'y' is no cell" in ran.err


def test_solve_as_json(cli):
    ran = cli("crossmath", "solve", "--json", stdin=MIXED)
    statuses = [result["status"] for result in ran.objects]
    assert statuses == ["solved", "solved", "unsolvable", "unsolvable", "error", "solved"]
    assert reference.is_solution(RING, ran.objects[0]["solution"])
    assert "<stdin>:12: 1 + 1 = 3 is false" in ran.err


def test_exit_statuses(cli):
    assert cli("crossmath", "solve", stdin="? + 1 = 1")[:2] == (1, b"unsolvable\n")
    assert cli("crossmath", "check", stdin="? + ? = 4")[:2] == (1, b"multiple\n")
    assert cli("crossmath", "count", "--limit", 2, stdin="? + ? = 4")[:2] == (0, b"2+\n")
    slow = cli("crossmath", "count", "--timeout", 0.01, stdin=f"{ENDLESS}\n\n{RING}")
    assert slow[:2] == (3, b"timeout\n1\n")
    assert cli("crossmath", "solve", stdin="\n") == (2, b"", "error: <stdin>: no puzzle\n")
    assert cli("crossmath", "generate", "--width", 3).status == 2
    assert cli("crossmath", "generate", "--answers").status == 2
    sheet = cli("crossmath", "generate", "--format=svg", "--equations", 100, "--count", 2001)
    assert "at most 2,000" in sheet.err


def test_another_encoding_is_named(cli):
    ran = cli("crossmath", "solve", stdin=RING.encode("utf-16"))
    assert ran.status == 2 and "UTF-8" in ran.err


def test_worksheets_and_answer_keys(cli):
    def captions(ran):
        return [title.text for title in ElementTree.fromstring(ran.out).iterfind(".//{*}title")]

    options = "--count", 2, "--level", "easy", "--format", "svg"
    ran = cli("crossmath", "generate", *options, "--answers")
    assert captions(ran)[1:] == ["Puzzle 1 · easy", "Puzzle 2 · easy", "Answer 1", "Answer 2"]
    key = cli("crossmath", "solve", "--format", "svg", stdin=RING)
    assert key.out == crossmath.solve(RING).svg() + "\n"


def test_a_page_generates_its_own_pool(cli, tmp_path):
    assert cli("crossmath", "page", "-o", tmp_path / "play.html").status == 0
    pool = pool_of((tmp_path / "play.html").read_text(encoding="utf-8"))
    assert len({text for texts in pool.values() for text in texts}) == 300
    assert all(crossmath.rate_many(texts) == [level] * 75 for level, texts in pool.items())


def test_a_page_leaves_out_a_level_that_its_options_do_not_allow():
    pool = pool_of(crossmath.page(equations=1, count=6, seed=1))
    assert {level: len(texts) for level, texts in pool.items()} == {"easy": 3, "medium": 3}


def test_a_page_from_a_file_names_what_it_leaves_out(cli):
    ran = cli("crossmath", "page", "-", stdin=MIXED)
    assert [text for texts in pool_of(ran.out).values() for text in texts] == [
        RING,
        "? + ? = 4\nrange: 1..99",
    ]
    assert ran.status == 2 and all(f"<stdin>:{line}: " in ran.err for line in (10, 12, 14))
    assert cli("crossmath", "page", "-", "--level", "easy", stdin=RING).status == 2


@pytest.mark.parametrize("options", [(), ("--no-bank", "--range", "0..500", "--operands", 3)])
@pytest.mark.parametrize("count", [2, 100])
def test_what_generate_prints_as_json_reads_back(cli, options, count):
    made = cli("crossmath", "generate", "--count", count, "--json", *options)
    pasted = "# mine\n```json\n" + made.out.replace("}\n", "},\n") + "```\n"
    for text in made.out, pasted, json.dumps(made.objects, indent=2):
        solved = cli("crossmath", "solve", "--json", stdin=text)
        assert [o["solution"] for o in solved.objects] == [o["solution"] for o in made.objects]
        assert list(map(str, crossmath.parse(text))) == [o["puzzle"] for o in made.objects]
    assert cli("crossmath", "verify", stdin=made.out) == (0, b"correct\n" * count, "")


def test_a_bad_json_record_keeps_its_place(cli):
    good = json.dumps({"puzzle": RING})
    ran = cli("crossmath", "check", stdin=f'{good}\n{{"puzzle": 3}}\n\n{good[:-1]}\n{good}\n')
    assert [line[:15] for line in ran.lines] == ["unique", *["error: expected"] * 2, "unique"]
    assert [line.split()[0] for line in ran.err.splitlines()] == ["<stdin>:2:", "<stdin>:4:"]


def test_the_default_range(cli):
    assert cli("crossmath", "solve", stdin="? + 50 = 150") == (0, b"100 + 50 = 150\n", "")
    ran = cli("crossmath", "count", "--json", stdin="? - ? = 90")
    assert ran.objects[0]["count"] == 9 and "from 1 to 99" in ran.objects[0]["note"]
    assert ran.err.startswith("<stdin>:1: this answer is for numbers from 1 to 99")


def test_all_solutions(cli):
    text = "? + ? = 4\nbank: 1 3\n\n1 + 1 = 3\n\n? + ? = 9"
    ran = cli("crossmath", "solve", "--all", "--limit", 2, stdin=text)
    grids = ["1 + 3 = 4", "3 + 1 = 4", "unsolvable", "1 + 8 = 9", "8 + 1 = 9"]
    assert (ran.status, ran.out) == (1, "\n\n".join(grids) + "\n")
    ran = cli("crossmath", "solve", "--all", "--json", stdin=text)
    assert [each["puzzle"] for each in ran.objects] == [1, 1, 2, *[3] * 8]


def test_verify(cli, tmp_path):
    solution = str(crossmath.solve(RING))
    tried = [solution, solution.replace("5", "?"), solution.replace("5", "3"), "y = 1"]
    (tmp_path / "tried").write_text("\n\n".join(tried))
    ran = cli("crossmath", "verify", "--attempt", tmp_path / "tried", stdin="\n\n".join([RING] * 4))
    assert ran.lines[:3] == ["correct", "incomplete", "wrong"] and "tried:19: 'y'" in ran.err
    record = json.dumps({"puzzle": RING, "attempt": tried[2], "solution": solution})
    assert cli("crossmath", "verify", "--json", stdin=record) == (1, b'{"status":"wrong"}\n', "")
    assert "give --attempt" in cli("crossmath", "verify", stdin=RING).err
    assert (
        "no grid number 2"
        in cli("crossmath", "verify", "--attempt", tmp_path / "tried", stdin=RING).err
    )


@pytest.mark.parametrize("ending", ["csv", "jsonl", "parquet", "csv.gz"])
def test_what_generate_and_solve_write_reads_back(cli, tmp_path, ending):
    options = "crossmath", "generate", "--count", 300, "--equations", 4, "--seed", 1
    made, solved = tmp_path / f"made.{ending}", tmp_path / f"solved.{ending}"
    assert (
        cli(*options, "-o", made).status
        == cli("crossmath", "solve", made, "-o", solved).status
        == 0
    )
    puzzles = crossmath.parse(cli(*options).out)
    assert crossmath.read(made) == puzzles and crossmath.read(solved) == crossmath.solve_many(
        puzzles
    )
    for attempt in (), ("--attempt", solved):
        assert cli("crossmath", "verify", made, *attempt) == (0, b"correct\n" * 300, "")


def test_a_table_as_people_save_it(cli):
    table = 'Week 3\nid;Puzzle\n1;"? + 1 = 2\nbank: 1"\n;\n2;y = 1\n'
    ran = cli("crossmath", "check", stdin=table)
    assert ran.lines[0] == "unique" and ran.err.startswith("<stdin>:6: ")


def test_a_damaged_parquet_file(cli):
    whole = cli("crossmath", "generate", "--format", "parquet").output
    assert cli("crossmath", "check", stdin=whole) == (0, b"unique\n", "")
    assert "the Parquet file is damaged" in cli("crossmath", "check", stdin=whole[:-9]).err


@pytest.mark.parametrize("verb", ["solve", "count", "check", "rate"])
def test_the_short_way_through_serve_gives_what_the_command_does(cli, verb):
    texts = [
        *MIXED.split("\n\n")[:4],
        "? - ? = 98",
        str(crossmath.generate(level="expert", seed=1)),
    ]
    calls = [
        {"jsonrpc": "2.0", "id": 1, "method": f"crossmath.{verb}", "params": [t]} for t in texts
    ]
    served = cli("serve", stdin="\n".join(map(json.dumps, calls))).objects
    printed = cli("crossmath", verb, "--json", stdin="\n\n".join(texts)).objects
    assert [response["result"] for response in served] == printed


def test_one_generated_puzzle_is_the_first_of_many(cli):
    options = "crossmath", "generate", "--seed", 5, "--json"
    assert cli(*options).objects == cli(*options, "--count", 100).objects[:1]


def test_a_table_holds_a_large_grid_or_one_that_starts_with_a_comment(cli):
    large = cli("crossmath", "generate", "--equations", 8000, "--seed", 1, "--format", "csv").out
    table = large + '"# mine\n? + 1 = 2\nbank: 1",,,,\n# the end, at last\n'
    assert len(large) > 2**18 and cli("crossmath", "check", stdin=table).lines == ["unique"] * 2


def test_json_that_breaks_off_loses_no_earlier_record(cli):
    ran = cli("crossmath", "check", stdin=f'[{json.dumps({"puzzle": RING})},\n{{"puzzle"')
    assert (ran.status, ran.lines) == (2, ["unique"])


def json_lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


def test_an_attempt_that_is_no_grid_is_not_judged_by_the_key(cli):
    keyed = {"puzzle": "? + 1 = 3", "solution": "2 + 1 = 3"}
    tried = [{"attempt": None}, {"attempt": [[5, "+", 1, "=", 3]]}, {"Attempt": "5 + 1 = 3"}, {}]
    ran = cli("crossmath", "verify", "--json", stdin=json_lines(*(keyed | each for each in tried)))
    assert [each["status"] for each in ran.objects] == ["error", "error", "wrong", "correct"]
    ran = cli("crossmath", "verify", stdin="puzzle,solution,attempt\n? + 1 = 3,2 + 1 = 3\n")
    assert ran.status == 2 and ran.out.startswith("error: expected the text of a grid")


@pytest.mark.parametrize(
    "odd", ["# 2 + 1 = 3", "Ann=done\n# soon", "title: 1 = 1", "2 + 1 = 3\n\xa0\n2 + 1 = 3"]
)
def test_each_record_gets_one_verdict_of_its_own(cli, odd):
    tried = [odd, "2 + 1 = 3", "5 + 1 = 3"]
    text = json_lines(*({"puzzle": "? + 1 = 3", "attempt": each} for each in tried))
    assert cli("crossmath", "verify", stdin=text).lines[1:] == ["correct", "wrong"]


@pytest.mark.parametrize("text", ["", "puzzle,attempt\n"])
def test_nothing_to_verify_is_an_error(cli, text):
    assert cli("crossmath", "verify", stdin=text) == (2, b"", "error: <stdin>: no puzzle\n")


def test_empty_cells_around_a_grid_do_not_make_an_attempt_wrong():
    assert crossmath.verify(". . .\n? + ? = 4 .\nbank: 3 1", "3 + 1 = 4") == "correct"
    assert crossmath.verify("? + ? = 4", ",3,+,1,=,4,,") == "correct"
    assert crossmath.verify("? + ? = 4", "3\n+\n1\n=\n4") == "wrong"


def test_an_attempt_with_huge_numbers_does_not_stop_the_others(cli):
    huge = " * ".join(["9" * 12] * 4) + " = 4"
    settings = ["bank: 1 1 2 2", "range: 1..4", f"range: 1..{10**12}", "bank: 1 1 1 1"]
    records = ({"puzzle": f"? * ? * ? * ? = 4\n{each}", "attempt": huge} for each in settings)
    ran = cli("crossmath", "verify", "--json", stdin=json_lines(*records))
    assert [each["status"] for each in ran.objects] == ["wrong", "wrong", "error", "wrong"]


def test_every_verb_notes_the_default_range_in_its_record(cli):
    listed = cli("crossmath", "solve", "--all", "--json", stdin="? - ? = 97\n\n? + 1 = 3")
    assert ["note" in each for each in listed.objects] == [True, False, False]
    assert listed.err.startswith("<stdin>:1: this answer is for numbers from 1 to 99")
    record = json_lines({"puzzle": "? - ? = 4", "attempt": "104 - 100 = 4"})
    assert "from 1 to 99" in cli("crossmath", "verify", "--json", stdin=record).objects[0]["note"]


@pytest.mark.parametrize("verb", ["solve", "solve --all --limit 2", "count", "check", "rate"])
def test_a_table_has_every_key_of_the_json(cli, verb):
    records = cli("crossmath", *verb.split(), "--json", stdin=MIXED).objects
    header = cli("crossmath", *verb.split(), "--format=csv", stdin=MIXED).lines[0]
    assert {key for record in records for key in record} == set(header.split(","))


@pytest.mark.parametrize("ending", ["json", "csv"])
def test_numbered_solutions_read_back(cli, tmp_path, ending):
    cli("crossmath", "solve", "--all", "-o", tmp_path / f"all.{ending}", stdin="?+?=4\nbank: 1 3")
    assert cli("crossmath", "solve", tmp_path / f"all.{ending}").out == "1 + 3 = 4\n\n3 + 1 = 4\n"


def test_a_page_names_each_puzzle_that_it_leaves_out_by_its_line(cli):
    ran = cli("crossmath", "page", "-", stdin="? + 1 = 3\n\n? + 1 = 3\nbank: 5")
    assert (ran.status, ran.err) == (1, "<stdin>:3: left out: unsolvable\n")


def test_a_batch_gives_only_what_was_searched_for(tmp_path):
    (path := tmp_path / "mixed.txt").write_text(MIXED + "\n\n")
    checked, solved = (next(crossmath.stream(path, verb)) for verb in ("check", "solve"))
    assert checked.verdicts()[4:] == ["error", "unique"]
    for unknown in checked.solutions, checked.levels, solved.verdicts:
        with pytest.raises(PuzzleError, match="give stream the verb"):
            unknown()


def test_serve_takes_a_list_of_texts(cli):
    def statuses(verb, **params):
        call = {"jsonrpc": "2.0", "id": 1, "method": f"crossmath.{verb}", "params": params}
        (reply,) = cli("serve", stdin=json.dumps(call)).objects
        return [each["status"] for each in reply["result"]]

    puzzles = ["? - ? = 4\nbank: 3 7", "[ ] + 1 = 3"]
    assert statuses("solve", puzzle=[*puzzles, "no grid"]) == ["solved", "solved", "error"]
    attempts = ["7 - 3 = 4", "1 + 1 = 3"]
    assert statuses("verify", puzzle=puzzles, attempt=attempts) == ["correct", "wrong"]


def test_a_page_that_is_built_again_keeps_its_title(cli, tmp_path):
    old = tmp_path / "old.html"
    cli("crossmath", "page", "--count", 2, "--seed", 1, "--title", "Tom & <Co>", "-o", old)
    assert cli("crossmath", "page", old).output == old.read_bytes()


@pytest.mark.parametrize(("text", "is_told"), [("2 + ? * 4 = 14", True), ("? * 4 = 12", False)])
def test_print_gives_the_order_of_signs_where_it_matters(text, is_told):
    assert ("come before" in exercise(crossmath.Puzzle(text)).rules) == is_told
