import io
import json
import random
from types import SimpleNamespace

import networkx
import pytest
from hypothesis import given, strategies as st

from fastpuzzle import PuzzleError, ladder

OCTAL = str.maketrans("01234567", "abcdefgh")
COLD_WARM = "cold cord card ward warm"


@pytest.fixture
def run(cli):
    return lambda words, **options: cli("ladder", *words.split(), **options)


@pytest.mark.parametrize(
    ("words", "status", "out"),
    [
        ("solve COLD warm", 0, COLD_WARM),
        ("solve cold warm --all --limit 2", 0, f"{COLD_WARM}\ncold cord word ward warm"),
        ("solve cold warm --avoid cord,zzzz --avoid ward", 0, "cold wold word worm warm"),
        ("solve cold warm --exclude card", 0, "cold cord word ward warm"),
        ("solve cat coat --insert-delete", 0, "cat coat"),
        ("solve cold envy", 1, "unsolvable"),
        ("solve cold envy --all", 1, "unsolvable"),
        ("solve cold warm --timeout 1e-9", 3, "timeout"),
        ("count cold warm", 0, "6"),
        ("count cold envy", 1, "0"),
        (f"check {COLD_WARM}", 0, "valid: 4 steps, the fewest possible"),
        ("check cold card", 1, "invalid: step 1: 'cold' to 'card' changes 2 letters"),
        ("hint cord warm", 0, "card word corm"),
        ("hint cold envy", 1, "unsolvable"),
    ],
)
def test_text(run, words, status, out):
    ran = run(words)
    assert (ran.status, ran.out) == (status, out + "\n")
    assert all("status" in each for each in run(words + " --json").objects)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("solve cold", "give a start and an end word"),
        ("solve cold warm --pairs -", "not both"),
        ("solve cold wxrm", "'wxrm' is not in the word list"),
        ("solve cold warm --words nowhere.txt", "nowhere.txt"),
        ("check", "at least one word"),
        ("generate --steps 40", "no puzzles of 40 steps"),
        ("stats --length 99", "no word of length 99"),
    ],
)
def test_errors(run, words, message):
    ran = run(words)
    assert (ran.status, ran.out) == (2, "")
    assert message in ran.err


def test_json(run):
    solved = {"status": "solved", "solution": COLD_WARM.split(), "steps": 4}
    assert run("solve cold warm --json").objects == [solved]
    assert run("solve --pairs - --json", stdin="cold warm\ncold envy\ncold\n").objects == [
        solved,
        {"status": "unsolvable", "solution": None},
        {"status": "error", "error": "expected a start and an end, not 'cold'"},
    ]
    assert run("check cold cord --json").objects[0]["fewest"] == 1
    assert run("hint warm warm --json").objects == [{"status": "solved", "next": []}]


@pytest.mark.parametrize("option", ["", "--all --limit 1"])
def test_pairs_keep_their_places_among_errors(run, option):
    ran = run(f"solve --pairs - {option}", stdin="cold\n\ncold warm\ncat wxr\ncold envy\ncat cot")
    assert ran.lines == [
        "error: expected a start and an end, not 'cold'",
        COLD_WARM,
        "error: 'wxr' is not in the word list",
        "unsolvable",
        "cat cot",
    ]
    assert [line.split()[0] for line in ran.err.splitlines()] == ["<stdin>:1:", "<stdin>:4:"]
    assert ran.status == 2


def test_bulk_output_is_that_of_single_pairs(run, tmp_path):
    words = ["я" * size for size in range(1, 14)]
    (tmp_path / "list").write_text("\n".join([*words, "ёж"]), encoding="utf-8")
    pairs = "".join(f"я {word}\n" for word in [*words, "ёж", "нет"])
    for format in "text", "json":
        command = f"solve --pairs - --insert-delete --words {tmp_path}/list --format {format}"
        assert run(command, stdin=pairs) == run(command + " --all", stdin=pairs)


def test_bulk_reading_is_that_of_single_lines(run):
    pieces = [*["cat", "Cot", "DOG", "cold", " ", " ", "\n"] * 4, *',;\t"#→1-é\0[', "to", "->"]
    text = "".join(random.Random(1).choices(pieces, k=20_000))
    command = "solve --pairs -"
    assert run(command, stdin=text) == run(command + " --all --limit 1", stdin=text)


def test_a_count_with_more_digits_than_str_allows(run, monkeypatch):
    routes = SimpleNamespace(count=10**5000 + 1)
    monkeypatch.setattr(ladder.Graph, "routes", lambda *_, **__: routes)
    assert run("count cold warm").out == "1" + "0" * 4999 + "1\n"


@pytest.mark.parametrize("text", ["", "start,end\n", "# none\n"])
def test_a_file_without_pairs_is_an_error(run, text):
    assert run("solve --pairs -", stdin=text) == (2, b"", "error: <stdin>: no pair\n")


def test_pairs_that_run_out_of_time(run):
    ran = run("solve --pairs - --timeout 1e-9", stdin="cold warm\ncat dog\n")
    assert (ran.status, ran.lines) == (3, ["timeout", "timeout"])


@pytest.mark.parametrize(
    "text",
    [
        "cold warm\ncat dog",
        "\ufeffCOLD\tWARM\r\n\r\n  Cat ;  Dog \r\n;\r\n",
        'Puzzles for Monday\n\n"start","end","steps"\n"cold","warm",4\n"cat","dog",3\n',
        'id,note,End word,Start word\n1,"hard, long",warm,cold\n,,,\n2,easy,dog,cat\n',
        "# two\ncold -> warm  # easy\ncat→dog\n",
        "1. cold to warm\n2) cat - dog 3\n",
        "sep=;\n1;cold;warm\n2;cat;dog\n",
        "Weekly report,\n,\nstart,end\ncold,warm\ncat,dog\n",
        "cold => warm\n| cat | dog |\n",
    ],
)
def test_pairs_as_people_save_them(run, text):
    assert run("solve --pairs -", stdin=text).out == f"{COLD_WARM}\n" + run("solve cat dog").out
    assert ladder.parse(text) == [("cold", "warm"), ("cat", "dog")]


def test_pairs_that_could_be_misread():
    assert ladder.parse("source target\n") == [("source", "target")]
    assert len(ladder.parse("head,tail\nsource,target\ncold,warm\n")) == 3
    with pytest.raises(PuzzleError, match="<text>:1: expected a start and an end"):
        ladder.parse("cat cot dot\ndog\n")


@given(st.text('ab ,;"#->1\n\r\x1c\ud800é'))
def test_any_text_gives_pairs_or_a_puzzle_error(text):
    try:
        pairs = ladder.parse(text)
    except PuzzleError:
        return
    assert all(start and end for start, end in pairs)


def test_generated_pairs_read_back(run):
    made = run("generate --length 5 --steps 6 --count 200 --seed 7 --jobs 1")
    assert made.out == run("generate --length 5 --steps 6 --count 200 --seed 7 --jobs 2").out
    assert made.out != run("generate --length 5 --steps 6 --count 200 --seed 8").out
    solved = run("solve --pairs -", stdin=made.out)
    assert [len(line.split()) for line in solved.lines] == [7] * 200
    first = run("generate --length 5 --steps 6 --seed 7 --json").objects[0]
    assert f"{first['start']} {first['end']} {first['steps']}" == f"{made.lines[0]} 6"


def test_a_seed_gives_the_same_puzzles_everywhere(run, tmp_path):
    (tmp_path / "list").write_text(
        "\n".join(f"{n:04o}" for n in range(0, 4096, 3)).translate(OCTAL)
    )
    assert run(f"generate --words {tmp_path}/list --count 2 --seed 1").lines == [
        "gcae dfgh",
        "ebfc becf",
    ]


def test_networkx_reads_the_edges(run):
    graph = networkx.read_edgelist(io.BytesIO(run("edges --length 3").output))
    stats = run("stats --length 3 --json").objects[0]
    assert (len(graph), len(graph.edges)) == (stats["words"] - stats["isolated"], stats["edges"])
    assert networkx.shortest_path_length(graph, *stats["pair"]) == stats["diameter"]
    assert run("stats --length 3").lines[1] == f"edges: {stats['edges']}"


def test_pictures(run):
    assert "6 shortest ladders of 4 steps" in run("solve cold warm --format svg").out
    sheet = run("solve --pairs - --format svg", stdin="cold warm\ncold envy\ncat dog\n")
    assert (sheet.status, sheet.out.count("<svg")) == (1, 3)


@pytest.mark.parametrize("options", ["", "--insert-delete"])
def test_generated_json_reads_back_with_its_rules(run, options):
    made = run(f"generate --steps 3..6 --count 100 --seed 1 --json {options}")
    solved = run("solve --pairs - --json", stdin=made.out)
    assert [o["solution"] for o in solved.objects] == [o["solution"] for o in made.objects]
    assert (solved.status, solved.err) == (0, "")
    pairs = [(each["start"], each["end"]) for each in made.objects]
    assert ladder.parse(json.dumps(made.objects, indent=1)) == ladder.parse(solved.out) == pairs


def test_records_without_their_rules_or_their_words(run):
    record = '{"status":"generated","start":"cat","end":"coat","steps":1}\n'
    ran = run("solve --pairs -", stdin=record + '{"start":"cold"}\n{"start":"#","end":null}\n')
    assert [line[:15] for line in ran.lines] == ["cat coat", *["error: expected"] * 2]


@pytest.mark.parametrize("avoid", ["cord card", "cord; card", "cord|card", "cord/card"])
def test_words_to_avoid_may_have_any_separator(cli, avoid):
    ran = cli("ladder", "solve", "cold", "warm", "--avoid", avoid)
    assert ran.status == 0 and not {"cord", "card"} & set(ran.out.split())


@pytest.mark.parametrize("option", ["", "--all --limit 1"])
def test_any_start(run, tmp_path, option):
    (tmp_path / "list").write_text("hot\ndot\ndog\nlot\nlog\ncog\n")
    solve = f"solve --words {tmp_path}/list {option}"
    assert "--any-start" in run(f"{solve} hit cog").err
    assert run(f"{solve} hit cog --any-start").out == "hit hot dot dog cog\n"
    ran = run(f"{solve} --pairs - --any-start", stdin="hog cog\nhit cog\ncog hit\nhot cog\n")
    assert ran.lines == [
        "hog cog",
        "hit hot dot dog cog",
        "error: 'hit' is not in the word list",
        "hot dot dog cog",
    ]


def test_a_generated_table_reads_back_with_its_rules(run):
    table = run("generate --insert-delete --steps 5 --count 20 --seed 1 --format csv").out
    for text in (
        table,
        "Week 3\n" + table.replace(",true", ",TRUE").replace("t_d", "t D") + ",,,,\n",
    ):
        assert [len(line.split()) for line in run("solve --pairs -", stdin=text).lines] == [6] * 20


@pytest.mark.parametrize("ending", ["csv", "jsonl", "parquet"])
@pytest.mark.parametrize("rule", ["", "--insert-delete"])
def test_what_generate_and_solve_write_reads_back(run, tmp_path, ending, rule):
    generate = f"generate --steps 5 --count 100 --seed 1 {rule}"
    made, solved = tmp_path / f"made.{ending}", tmp_path / f"solved.{ending}"
    assert (
        run(f"{generate} -o {made}").status == run(f"solve --pairs {made} -o {solved}").status == 0
    )
    ladders = [" ".join(each["solution"]) for each in run(f"{generate} --json").objects]
    assert run(f"solve --pairs {made}").lines == run(f"solve --pairs {solved}").lines == ladders


def test_a_pair_that_runs_out_of_time_does_not_stop_the_listing(run, monkeypatch):
    solutions = ladder.Graph.solutions

    def slow_from_cold(graph, start, end, **limits):
        if start == "cold":
            raise TimeoutError
        return solutions(graph, start, end, **limits)

    monkeypatch.setattr(ladder.Graph, "solutions", slow_from_cold)
    ran = run("solve --pairs - --all", stdin="cold warm\ncat cot\n")
    assert (ran.status, ran.lines) == (3, [COLD_WARM, "timeout", "cat cot"])


def test_a_listing_says_once_that_unfit_words_would_be_shorter(run):
    best, listed = run("solve knot loti"), run("solve knot loti --all")
    assert listed.err == best.err and "--unfiltered allows 6 steps" in best.err
    assert listed.lines[0] == best.lines[0] and len(set(listed.lines)) == len(listed.lines)


@pytest.mark.parametrize("verb", ["print", "page"])
def test_publishing_takes_the_option_that_its_error_suggests(run, verb):
    assert "--any-start" in run(f"{verb} - --json", stdin="zold warm").err
    assert run(f"{verb} - --json --any-start", stdin="zold warm").status == 0


@pytest.mark.parametrize(
    "pairs", [[["cold", "warm"]] * 2, ["cold warm"] * 2, '["cold", "warm"]\n["cold", "warm"]']
)
def test_serve_takes_a_list_of_bare_pairs(cli, pairs):
    call = {"jsonrpc": "2.0", "id": 1, "method": "ladder.solve", "params": {"pairs": pairs}}
    (reply,) = cli("serve", stdin=json.dumps(call)).objects
    assert [each["solution"] for each in reply["result"]] == [COLD_WARM.split()] * 2


def test_a_bad_item_in_a_list_of_pairs_keeps_its_place(run):
    items = [["cold", "warm", "card"], [], ["cold", 1], "", None, ["cold", "warm"]]
    ran = run("solve --pairs - --json", stdin=json.dumps(items))
    assert [each["status"] for each in ran.objects] == ["error"] * 5 + ["solved"]
