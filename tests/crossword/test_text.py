"""Patterns as people type them, and `.puz` and `.ipuz` files."""

import contextlib
import gzip
import json
import random

import ipuz
import puz
import pytest

from fastpuzzle import PuzzleError, crossword
from fastpuzzle._io.files import Source
from fastpuzzle.crossword import Grid, Slot, text
from fastpuzzle.crossword.model import Details

CLEAN = "#...\n.A..\n...#"
REAL = "washpost.puz unicode.puz nyt_rebus_with_notes_and_shape.puz"
REAL += " example.ipuz example_v2.ipuz first.ipuz"


def loaded(data, name="grid"):
    return text.load(Source(name, data=data if isinstance(data, bytes) else data.encode()))


@pytest.fixture
def clued():
    grid = Grid.parse("#(ST)..\n.A..\n...#")
    grid.details = Details("<Title>", "Me", "© Us", "A note", {"1A": "Shine & co"}, frozenset({5}))
    return grid


@pytest.mark.parametrize(
    "typed",
    [
        "\ufeff#...\r\n.a..\r\n...#\r\n",
        "\n\n  #___ \n\n  ?A-. \n  ...#\t\n \n",
        "#... \n.A.. \n...# ",
        "#   \n A  \n   #",
        "#.. \n A..\n...#  ",
        "# . . .\n. A . .\n. . . #",
        "#,,,\n,A,,\n,,,#",
        '"#";".";".";"."\n".";"A";".";"."\n".";".";".";"#"',
        "#\t\t\t\n\tA\t\t\n\t\t\t#",
        "■...\n.A..\n...■",
        "⬛⬜⬜⬜\n⬜A⬜⬜\n⬜⬜⬜⬛",
        "⬛\ufe0f⬜\ufe0f⬜⬜\n⬜A⬜⬜\n⬜⬜⬜⬛",
        "#,.,.,.,\n.,A,.,.,\n.,.,.,#,",
        ",,,,,\n,#,.,.,.,\n,.,A,.,.,\n,.,.,.,#,\n,,,,,",
        "#...\n\n.A..\n\n...#",
    ],
)
def test_patterns_as_typed(typed):
    assert str(crossword.parse(typed)) == CLEAN


@pytest.mark.parametrize(
    ("typed", "rows"),
    [
        ("#  \n   \n  #", ["#..", "...", "..#"]),
        ("     \n # # \n     ", [".....", ".#.#.", "....."]),
        ("A  \nB  \nC  ", ["A..", "B..", "C.."]),
        ("CAT \nARE \n", ["CAT", "ARE"]),
        ("X..\n...\nBOX", ["X..", "...", "BOX"]),
        ("C A T\nU   O\nP I", ["CAT", "U.O", "PI."]),
        ("Cat\n...\n...", ["CAT", "...", "..."]),
        ("X--\n---", ["X..", "..."]),
        ("n\u0303.ß", ["Ñ.ẞ"]),
    ],
)
def test_patterns_that_could_be_misread(typed, rows):
    assert crossword.parse(typed).rows == rows


@pytest.mark.parametrize(
    "typed",
    [
        "+--\n+-+\nAT;AS",
        " +-- \r\n\r\n+-+\r\n\r\n at ; a s;\r\n",
        "+--\n+-+\nAT,AS",
        "+--\n+-+\nAT AS",
        "+--\n+-+\nAT\nAS",
        "x--\nX-X\nAT;AS",
        "+--\n+-+\nAT|AS",
        "+--\n+-+\nWords: AT;AS",
        "+--\n+-+\n2 letters:\nAT\nAS",
        "+--\n+-+\n1. AT\n2. AS",
    ],
)
def test_crosswords_101_as_typed(typed):
    grid = crossword.parse(typed)
    assert ("".join(grid.cells), grid.bank) == ("#..#.#", ("AT", "AS"))
    assert crossword.parse(str(grid)) == grid


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_words_as_long_as_the_grid_is_wide_are_not_rows(gap, cli):
    assert cli("crossword", "count", stdin=f"---\n-+-\n---{gap}CAT\nCUP\nTOP\nPIP").out == "2\n"


def test_the_name_of_a_file_is_no_puzzle(cli):
    with pytest.raises(PuzzleError, match="reads it"):
        crossword.fill("grid.txt")
    ran = cli("crossword", "design", "themes.txt")
    assert ran.status == 2 and "not a file" in ran.err


@pytest.mark.parametrize("ending", ["ipuz", "jpz"])
def test_an_encoding_is_not_for_a_format_that_has_its_own(ending, tmp_path):
    path = tmp_path / f"a.{ending}"
    crossword.write(crossword.parse("AT").with_details(title="Noel"), path)
    path.write_bytes(path.read_bytes().replace(b"Noel", "Noël".encode()))
    assert crossword.read(path, encoding="latin-1").details.title == "Noël"


def test_a_last_row_of_givens_is_not_a_word():
    assert crossword.solve("-++\n-++\nCAT\nCAT;ARC").rows == ["A++", "R++", "CAT"]


def test_a_number_puzzle_may_give_digits():
    assert crossword.solve("--1+---\n123;321").rows == ["321+123"]


@pytest.mark.parametrize("format", ["text", "json", "ipuz", "puz", "jpz"])
@pytest.mark.parametrize("words", ["1AB;BC", "A00;0B", "120;05"])
def test_a_solution_with_digits_reads_back(words, format, cli, tmp_path):
    puzzle, path = f"---+\n++-+\n{words}", tmp_path / "solution"
    cli("crossword", "solve", "--format", format, "-o", path, stdin=puzzle)
    assert crossword.read(path) == crossword.solve(puzzle)


@pytest.mark.parametrize("typed", ["A|B|CD", "AB#X", "AB|X", "(+)|AB"])
def test_cells_in_no_slot_read_back_from_json(typed, cli):
    record = cli("crossword", "convert", "--json", stdin=typed).out
    assert crossword.parse(record) == crossword.parse(typed)


def test_x_blocks_never_read_back_as_letters():
    solved = crossword.solve("---\nXX-\nCAT;TO")
    assert str(solved) == "CAT\nXXO"
    assert crossword.parse(str(solved)) == solved
    for letters in "CAT\n(X)(X)O", "EXXON\nABCDE":
        assert str(crossword.parse(letters)) == letters and "X" in crossword.parse(letters).cells
    apart = crossword.solve("---\nX-X\nCAT;AS")
    assert str(apart) == "CAT\n+S+"
    assert crossword.parse(str(apart)) == apart


def test_every_listed_solution_keeps_its_x_blocks(cli):
    lines = cli("crossword", "solve", "--all", stdin="--XX--\nAT;TO").lines
    assert sorted(lines) == ["", "ATXXTO", "TOXXAT"]


def test_x_is_a_letter_beside_a_plus():
    assert crossword.solve("+X--\nXIS").rows == ["+XIS"]
    assert crossword.solve("X---\nAXE").rows == ["XAXE"]
    assert crossword.solve("XX--\nXXXX\nOX").rows == ["XXOX", "XXXX"]


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("....\n\n...\n....", "grid:3: 3 cells, but other rows have 4"),
        ("My first grid\n....\n....", "grid:1: 13 cells"),
        ("-----\n-----\n--AB", "grid:3: 4 cells"),
        ("CAT\nARE\n\nDOG\nARE", "grid:4: a second grid"),
        ("---\n-.-\n---", "both . and - are open cells"),
        ("Mini\n#...\n....\n....\n...#", "grid:1: 'Mini' may be a title"),
        ("MINI\n\n#...\n....\n....\n...#", "grid:1: 'MINI' may be a title"),
        (b'{"title": "No\xebl"}', "its text is not UTF-8"),
        ("...\n.@.", "grid:2: '@' in column 2"),
        ("010\n000", "grid:1: '0' in column 1"),
        (" \n", "grid: no grid"),
        (".#\n#.", "no slot"),
        ("." * 129, "at most 128"),
        ("\n" * 500_001, "the limit is 500,000"),
        ("..\n" * 129, "at most 128"),
        ("...".encode("utf-16"), "not UTF-8"),
        ('{"version": 1,\n]', "grid:2: damaged .ipuz"),
        ('{"a":' * 100_000, "damaged .ipuz"),
        ('{"version": "http://ipuz.org/v2", "kind": ["x"]}', "not a crossword"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_errors_name_the_place(typed, message):
    with pytest.raises(PuzzleError, match=message):
        loaded(typed)


@pytest.mark.parametrize("suffix", ["puz", "ipuz", "puz.gz"])
def test_what_is_written_reads_back(clued, suffix, tmp_path):
    crossword.write(clued, tmp_path / f"a.{suffix}")
    read = crossword.read(tmp_path / f"a.{suffix}")
    assert read == clued
    assert read.details[:4] == clued.details[:4]
    assert (read.details.clues["1A"], read.details.circles) == ("Shine & co", {5})


def test_filling_a_puz_keeps_the_rest(clued):
    original = puz.load(text.render(clued, "puz"))
    original.extensions[b"LTIM"] = b"42,1"
    fill = crossword.fill(loaded(original.tobytes()))
    written = puz.load(text.render(fill, "puz"))
    assert (written.clues, written.notes) == (original.clues, "A note")
    assert written.extensions == original.extensions
    assert written.solution == "".join(cell[0] for cell in fill.cells).replace("#", ".")
    assert "LTIM" in text.losses(fill, "ipuz")


@pytest.mark.parametrize("format", ["puz", "ipuz"])
@pytest.mark.parametrize("word", ["ñu", "ёж", "aß"])
def test_other_alphabets_are_written(format, word):
    for pattern in Grid.parse(".."), loaded(text.render(Grid.parse(".."), format)):
        fill = crossword.fill(pattern, [word])
        assert loaded(text.render(fill, format)) == fill


def test_bars_go_into_ipuz_but_not_puz():
    grid = Grid.from_slots(
        [Slot(0, 0, "across", 2), Slot(0, 2, "across", 2), Slot(0, 0, "down", 2)]
    )
    assert loaded(text.render(grid, "ipuz")) == grid
    with pytest.raises(PuzzleError, match="bars"):
        text.render(grid, "puz")


def test_texts_are_html_in_ipuz(clued):
    document = json.loads(text.render(clued, "ipuz"))
    assert document["title"] == "&lt;Title&gt;"
    assert document["clues"]["Across"][0] == [1, "Shine &amp; co"]


def test_a_withheld_solution_does_not_turn_into_givens():
    puzzle = puz.load(text.render(Grid.parse("XXX#XXX"), "puz"))
    puzzle.solution_state = puz.SolutionState.NotProvided
    fill = crossword.fill(loaded(puzzle.tobytes()).region("1A"), ["cat"])
    assert loaded(text.render(fill, "puz")).rows == ["CAT#..."]


def test_a_title_stays_text_in_svg(clued):
    assert "<title>&lt;Title&gt;</title>" in crossword.draw(clued)


def test_a_damaged_puz_names_the_place(clued):
    data = text.render(clued, "puz")
    for damaged, message in [
        (data[:30], "header is incomplete"),
        (data[:60], "ends at byte 60, in the grid"),
        (data[:95], "ends at byte 95, in the clues"),
        (b"hello", "no ACROSS&DOWN"),
    ]:
        with pytest.raises(PuzzleError, match=f"a.puz: damaged .puz file: .*{message}"):
            loaded(damaged, "a.puz")


def test_a_scrambled_puz_is_refused():
    puzzle = puz.load(text.render(Grid.parse("ABCD\nEFGH\nIJKL\nMNOP"), "puz"))
    puzzle.lock_solution(1234)
    with pytest.raises(PuzzleError, match="scrambled"):
        loaded(puzzle.tobytes())


def test_a_packed_file_that_is_too_large(tmp_path):
    (tmp_path / "a.gz").write_bytes(gzip.compress(b"." * (text.MOST_BYTES + 1), 1))
    with pytest.raises(PuzzleError, match="limit"):
        crossword.read(tmp_path / "a.gz")


def damaged_json(value, chance):
    if isinstance(value, dict | list) and value and chance.random() < 0.85:
        key = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
        value[key] = damaged_json(value[key], chance)
        return value
    return chance.choice([None, 0, -1, 1.5, True, "", "#", "\ud800", [], [[]], {}, {"value": []}])


def damaged_files(grid, chance):
    for sample in str(grid), "+--\n+-+\nAT;AS":
        at = chance.randrange(len(sample))
        yield sample[:at] + chance.choice(' \t\n;,()X+*é\0"') + sample[at + chance.randrange(2) :]
    yield json.dumps(damaged_json(json.loads(text.render(grid, "ipuz")), chance))
    puzzle = puz.load(data := text.render(grid, "puz"))
    yield data[: chance.randrange(len(data))]
    section = chance.choice([b"GRBS", b"RTBL", b"GEXT", b"RUSR"])
    puzzle.extensions[section] = bytes(chance.choices(b"\0\1 1:;A\xff", k=chance.randrange(1, 15)))
    yield puzzle.tobytes()


def test_damage_gives_only_puzzle_errors(clued):
    chance, read = random.Random(7), 0
    for _ in range(200):
        for data in damaged_files(clued, chance):
            with contextlib.suppress(PuzzleError):
                grid = loaded(data)
                read += 1
                crossword.count(grid, ["at", "as", "cat"])
                for format in text.FORMATS:
                    text.render(grid, format)
    assert 100 < read < 900


@pytest.mark.parametrize("name", REAL.split())
def test_real_files_round_trip(folder, name, cli, tmp_path):
    source, copy = folder / "formats" / name, tmp_path / name
    assert cli("crossword", "fill", source, "-o", copy).status == 0
    if name.endswith(".puz"):
        assert copy.read_bytes() == source.read_bytes()
    else:
        assert ipuz.read(copy.read_text()) == ipuz.read(source.read_text().strip())


@pytest.mark.parametrize("name", REAL.split())
def test_real_files_convert(folder, name):
    grid = crossword.read(folder / "formats" / name)
    other = "ipuz" if name.endswith(".puz") else "puz"
    document = text.render(grid, other)
    converted = loaded(document)
    assert ipuz.read(document.decode()) if other == "ipuz" else puz.load(document)
    assert converted == grid
    assert converted.details[:4] == grid.details[:4]
    assert converted.details.circles == grid.details.circles
    assert grid.details.clues.items() <= converted.details.clues.items()
    assert len(grid.details.clues) == len(grid.slots) or "clues" in text.losses(grid, other)


def test_json_for_several_grids_reads_back(cli):
    printed = cli("crossword", "fill", "--all", "--limit", 3, "--json", stdin="...\n...\n...")
    sources = text.one_grid_each([Source.string(printed.out)])
    assert [list(text.load(s).rows) for s in sources] == [o["solution"] for o in printed.objects]
    with pytest.raises(PuzzleError, match=":2: more follows the first grid"):
        crossword.parse(printed.out)
