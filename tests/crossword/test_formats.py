"""Other programs' formats, clues in every format, and `convert`."""

import contextlib
import io
import json
import random
import warnings
import zipfile
from collections import Counter

import puz
import pytest

from fastpuzzle import PuzzleError, PuzzleWarning, Words, crossword
from fastpuzzle.crossword import Grid, text
from tests.crossword.test_text import damaged_json, loaded

ROWS = ["CAT", "U#O", "PIP"]
CLUES = {"1A": "Pet", "1D": "Mug", "2D": "Lid", "3A": "Seed"}
SMALL = Grid.parse("\n".join(ROWS))
WRITTEN = "text", "ipuz", "puz", "jpz"

XD = "Title: Small\nDate: 2020-01-01\n\n\nCAT\nU#O\nPIP\n\n\nA1. {/Pet/} ~ CAT\nA1 ^Refs: D1\n"
XD += "A3. Seed ~ PIP\n\nD1. Mug ~ CUP\nD2. Lid ~ TOP\n"
ACROSS_LITE = "<ACROSS PUZZLE V2>\n<TITLE>\n\tSmall\n<SIZE>\n\t3x3\n<GRID>\n\tCAT\n\tU.O\n\tPIP\n"
ACROSS_LITE += "<ACROSS>\n\tPet\n\tSeed\n<DOWN>\n\tMug\n\tLid\n"
XWORD_INFO = {
    "title": "Small",
    "size": {"rows": 3, "cols": 3},
    "grid": list("CATU.OPIP"),
    "clues": {"across": ["1. Pet", "3. <i>Seed</i>"], "down": ["1. Mug", "2. Lid"]},
}


def written(grid, format):
    return text.render(grid, format, whole=True)


def zipped(content, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", method) as archive:
        archive.writestr("puzzle.xml", content)
        archive.writestr("__MACOSX/._puzzle.xml", b"\0\5")
    return packed.getvalue()


def ipuz(**changes):
    return json.dumps(json.loads(written(SMALL.with_clues(CLUES), "ipuz")) | changes)


JPZ = written(SMALL.with_clues(CLUES).with_details(title="Small"), "jpz")
SAMPLES = {
    "xd": XD,
    "xd with sections and dots": "## Grid\n\nCAT\nU.O\nPIP\n\n## Metadata\n\ntitle: Small\n\n"
    + f"## Clues\n\n{XD[XD.index('A1.') :]}",
    "across lite": ACROSS_LITE,
    "xword info": json.dumps(XWORD_INFO),
    "jpz": JPZ,
    "zipped jpz": zipped(JPZ),
    "jpz with html entities": JPZ.replace(b">Pet<", b">Pet&nbsp;<"),
    "text": "Title: Small\n\nCAT\nU#O\nPIP\n\n1A. Pet\n3A. Seed\n1D. Mug\n2D. Lid",
}


@pytest.mark.parametrize("name", SAMPLES)
def test_each_format_is_read(name):
    grid = loaded(SAMPLES[name])
    assert (grid.rows, grid.details.clues, grid.details.title) == (ROWS, CLUES, "Small")


@pytest.mark.parametrize("second", WRITTEN)
@pytest.mark.parametrize("first", WRITTEN)
def test_a_clue_that_was_set_is_never_lost(first, second):
    grid = loaded(
        written(Grid.parse("CAT\nU#.\nP..").with_clues({"1A": "Old", "1D": "Mug"}), first)
    )
    clues = {"1A": '"Кот", & <b>', "2D": "A ~ B", "3A": "... and so on"}
    grid = crossword.fill(grid, ["top", "pip"]).with_clues(clues).with_details(author="Zoë")
    read = loaded(written(grid, second))
    assert (read.rows, read.details.author) == (ROWS, "Zoë")
    assert read.details.clues == clues | {"1D": "Mug"}


@pytest.mark.parametrize("format", ["ipuz", "puz", "jpz"])
def test_rebuses_and_circles_are_written(format):
    grid = Grid.parse("(ST)A(1)\nU#(ST)\nPIÑ")
    grid.details = grid.details._replace(circles=frozenset({0, 1}))
    read = loaded(written(grid, format))
    assert (read, read.details.circles) == (grid, {0, 1})


def test_what_we_do_not_use_is_kept_in_the_same_format():
    archive = zipped(JPZ.replace(b'solution="A"', b'solution="A" background-color="#EEE"'))
    assert written(loaded(archive), "jpz") == archive
    assert b"#EEE" in written(loaded(archive).with_details(title="New"), "jpz")
    assert "background-color" in text.losses(loaded(archive), "ipuz")
    changed = json.loads(written(loaded(ipuz(**{"x:y": 1})).with_clues({"1A": "Tom"}), "ipuz"))
    assert changed["x:y"] == 1 and changed["clues"]["Across"][0] == [1, "Tom"]


def test_an_ipuz_as_crossword_compiler_writes_it():
    solution = [[{"value": "C", "cell": 1}, ":", 2], [":", "#", ":"], [3, ":", ":"]]
    style = {"barred": "T,L", "shapebg": "star", "color": "red", "x:own": 1}
    squares = [[{"cell": 1, "style": style}, ":", 2], [":", "#", ":"], [3, ":", ":"]]
    assert loaded(ipuz(solution=solution, puzzle=squares, empty=":")).rows == ["C..", ".#.", "..."]


def test_linked_clues_and_enumerations():
    linked = {"number": 1, "clue": "Both", "enumeration": "3 3"}
    by_number = linked | {"continued": [{"direction": "Down", "number": "2"}]}
    by_cells = linked | {"cells": [[1, 1], [2, 1], [3, 1], [3, 1], [3, 2], [3, 3]]}
    for clue in by_number, by_cells:
        grid = loaded(ipuz(clues={"Across": [clue]}, showenumerations=True))
        assert grid.details.clues == {"1A": "Both (3,3)", "2D": "See 1-Across"}


def test_entries_that_name_their_cells_part_a_row():
    clues = [{"clue": "a", "cells": [[1, 1], [2, 1]]}, {"clue": "b", "cells": [[3, 1], [4, 1]]}]
    document = json.loads(written(Grid.parse("...."), "ipuz")) | {"clues": {"Across": clues}}
    assert loaded(json.dumps(document)) == Grid.parse("..|..")


BOMB = b'<!DOCTYPE a [<!ENTITY b "bb"><!ENTITY c "&b;&b;">]><a>&c;</a>'
OUTSIDE = b'<!DOCTYPE a [<!ENTITY b SYSTEM "other.txt">]><a>&b;</a>'
WINDING = {"Inward": [{"number": 1, "clue": "a", "cells": [[1, 1], [2, 1], [3, 1], [3, 2]]}]}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (ipuz(clues=WINDING), "not an across-and-down puzzle: its 'Inward' entries"),
        (ipuz(clues={"Diagonal": [[1, "a"]]}), "its 'Diagonal' entries"),
        (JPZ.replace(b"crossword>", b"acrostic>"), "its kind is 'acrostic'"),
        (JPZ.replace(b'x="1-3"', b'x="1-999999999"'), "outside the grid"),
        (JPZ[:-40], "damaged XML"),
        (BOMB, "declares entities"),
        (OUTSIDE, "declares entities"),
        (zipped(b" " * (text.MOST_BYTES + 1)), "unpacked, it is larger than the limit"),
        (zipped(JPZ, zipfile.ZIP_BZIP2), "not packed in the usual way"),
        (zipped(JPZ)[:-30], "damaged zip"),
        (XD.replace("~ TOP", "~ TIP"), "2D is TOP in the grid, but 'TIP'"),
        ("Title: Pets\nDate: today\n\nCAT\n", "looks like an .xd file, but no grid follows"),
        (ACROSS_LITE.replace("\tSeed\n", ""), "1 across clues for 2 slots"),
        (zipped(b"<sheet/>"), "not in a format that fastpuzzle reads"),
        (b"%PDF-1.4\n\xe2\xe3", "not in a format that fastpuzzle reads"),
        (b"<html><body/></html>", "not in a format that fastpuzzle reads"),
        ('{"board": []}', "not in a format that fastpuzzle reads"),
        ("".join(f"line {n * n}\n" for n in range(200)), "not in a format that fastpuzzle reads"),
    ],
    ids=lambda value: repr(value[-20:]) if isinstance(value, str) else "bytes",
)
def test_a_refusal_names_the_true_cause(content, message):
    with pytest.raises(PuzzleError, match=f"^grid: .*{message}"):
        loaded(content)


def test_a_stale_checksum_is_read_with_a_warning():
    data = written(SMALL.with_clues(CLUES), "puz").replace(b"Pet", b"Tom")
    with pytest.warns(PuzzleWarning, match="checksum"):
        grid = loaded(data)
    assert puz.load(written(grid, "puz")).clues[0] == "Tom"


def test_an_old_puz_is_windows_1252():
    puzzle = puz.load(written(Grid.parse("..."), "puz"))
    puzzle.clues = ["\x93Hi\x94"]
    grid = loaded(puzzle.tobytes())
    assert grid.details.clues == {"1A": "“Hi”"}
    assert b"\x93Hi\x94" in written(crossword.fill(grid, ["hey"]), "puz")


def test_spaces_are_blocks_where_open_cells_have_a_mark():
    assert Grid.parse(" ...\n....\n... ").rows == ["#...", "....", "...#"]
    assert Grid.parse(" ..\n.. ").rows == ["#..", "..#"]


def test_bars_in_text():
    grid = Grid.parse("AB|../\n..(CD)/|.\n....")
    assert grid.bars == {(1, "across"), (3, "down"), (6, "down"), (6, "across")}
    assert Grid.parse(str(grid)) == loaded(written(grid, "jpz")) == grid
    assert Grid.parse("C|A|T\nU|#|O\nP|I|P") == SMALL


def test_a_bar_between_every_two_columns():
    grid = Grid.from_slots([(row, column, "down", 2) for row in (0, 2) for column in (0, 1)])
    assert str(grid) == ".||.\n./||./\n.||.\n.||."
    assert Grid.parse(str(grid)) == grid


def test_an_encoding_is_named(tmp_path):
    (tmp_path / "a.txt").write_text("ÉTÉ\n", "utf-16")
    assert crossword.read(tmp_path / "a.txt", encoding="utf-16").rows == ["ÉTÉ"]
    with pytest.raises(PuzzleError, match="--encoding"):
        crossword.read(tmp_path / "a.txt")
    latin = JPZ.replace(b"UTF-8", b"ISO-8859-1").replace(b"Pet", b"P\xe9t")
    assert loaded(latin).details.clues["1A"] == "Pét"


@pytest.mark.parametrize(
    "content",
    [
        "1A. Pet\n3A Seed\n1-Down: Mug\n2d) Lid",
        "ACROSS\n1. Pet\n3 Seed\n\nDown:\n1. Mug\n2\tLid\n",
        "cat;Pet\npip, Seed\nCup - Mug\ntop\tLid",
        "My clues\r\n\r\nWord;Clue\r\ncat;Pet\r\n;\r\npip;Seed\r\ncup;Mug\r\ntop;Lid\r\n",
        'clue,direction,number\nPet,across,1\n"Seed",A,3\nMug,Down,1\nLid,D,2',
        "Across\n1,Pet\n3,Seed\nDown\n1 - Mug\n2: Lid",
        "slot,answer,clue\n1A,cat,Pet\n3A,,Seed\n,cup,Mug\n4,top,Lid",
        json.dumps(CLUES),
    ],
)
def test_a_file_of_clues_as_people_write_it(content, tmp_path):
    (tmp_path / "clues.txt").write_text(content)
    assert crossword.convert(SMALL, clues=tmp_path / "clues.txt").details.clues == CLUES


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("1A. Pet\n4A. Nothing", "clues.txt:2: the grid has no slot or answer '4A'"),
        ("cat A pet", "no slot or answer 'cat A pet'"),
        ("dog;Pet", "no slot or answer 'dog'"),
        ("number,direction,word,clue\n1,across,dog,Pet", "clues.txt:2: 1A is CAT .* not 'dog'"),
        ("slot,answer,clue\n3A,cat,Pet", "clues.txt:2: 3A is PIP in the grid, not 'cat'"),
        ("slot,answer,clue\n9A,cat,Pet", "no slot or answer '9A'"),
        ('{"3A": "Seed", "1A": 7}', "the clue for '1A' must be text"),
        ("1A. Pet\ncat;Tom", "clues.txt:2: a second clue for 1A"),
        ("\n", "no clues"),
    ],
)
def test_clues_are_checked_against_the_grid(content, message, tmp_path):
    (tmp_path / "clues.txt").write_text(content)
    with pytest.raises(PuzzleError, match=message):
        crossword.convert(SMALL, clues=tmp_path / "clues.txt")


def test_a_first_clue_that_ends_in_a_colon_is_no_title():
    assert Grid.parse("CAT\n\n1A. Like this:\n").details.clues == {"1A": "Like this:"}


def test_clues_from_a_word_list(tmp_path):
    (tmp_path / "words.csv").write_text("word,clue\ncat,Pet\ncup,Mug\ndog,Barker\n")
    grid = SMALL.with_clues({"1D": "Mine"}).with_clues(Words.read(tmp_path / "words.csv"))
    assert grid.details.clues == {"1A": "Pet", "1D": "Mine"}
    assert not Grid.parse("CAT.").with_clues(Words.read(tmp_path / "words.csv")).details.clues


@pytest.mark.parametrize("ending", ["txt", "ipuz", "puz", "jpz", "json"])
def test_the_convert_command(ending, cli, tmp_path):
    (tmp_path / "clues").write_text("1A. Pet\n")
    options = "--clues", tmp_path / "clues", "--title", "T", "--author", "A"
    ran = cli("crossword", "convert", *options, "-o", tmp_path / f"a.{ending}", stdin=str(SMALL))
    assert (ran.status, ran.err) == (0, "no clue for 1D, 2D, 3A\n")
    grid = crossword.read(tmp_path / f"a.{ending}")
    assert (grid, grid.details[:2], grid.details.clues) == (SMALL, ("T", "A"), {"1A": "Pet"})


def test_converting_to_pdf_in_python(tmp_path):
    crossword.convert(SMALL, tmp_path / "a.pdf", clues=CLUES)
    assert (tmp_path / "a.pdf").read_bytes() == crossword.print(SMALL.with_clues(CLUES))


def test_an_ending_that_we_cannot_write_is_refused(tmp_path):
    with pytest.raises(PuzzleError, match=r"cannot be written as \.png"):
        crossword.write(SMALL, tmp_path / "a.png")


def damaged(sample, chance):
    if sample[:1] == b"{":
        return json.dumps(damaged_json(json.loads(sample), chance))
    at, scrap = chance.randrange(len(sample)), chance.randrange(len(sample))
    noise = chance.choice([b"", b"0", b"-", b"\n", b"\xff", b"99", b"#", sample[scrap:][:12]])
    return sample[:at] + noise + sample[at + chance.randrange(4) :]


@pytest.mark.filterwarnings("ignore")
def test_damage_gives_only_puzzle_errors(cli):
    record = cli("crossword", "convert", "--json", stdin=SAMPLES["text"]).output
    samples = [*SAMPLES.values(), ipuz(clues=WINDING), record]
    samples = [sample.encode() if isinstance(sample, str) else sample for sample in samples]
    samples.append(written(SMALL.with_clues(CLUES), "puz"))
    chance, read = random.Random(3), 0
    for sample in samples * 60:
        with contextlib.suppress(PuzzleError):
            grid = loaded(damaged(sample, chance))
            read += 1
            changed = grid.with_clues({grid.slots[0]: "New"}).with_details(title="é")
            for format in {grid.details.format, chance.choice(WRITTEN)} & {*WRITTEN}:
                assert loaded(written(changed, format)).details.title == "é"
    assert 100 < read < 600


def test_real_files_are_read_or_refused_with_their_cause(public):
    outcomes = Counter()
    paths = [p for p in (public / "real").glob("*/*") if p.suffix[1:] in (*WRITTEN, "xd", "json")]
    for path in [*paths, *(public / "real" / "swordsmith").iterdir()]:
        try:
            with warnings.catch_warnings(action="ignore"):
                grid = crossword.read(path)
        except PuzzleError as error:
            outcomes[next(c for c in ("scrambled", "not an across") if c in str(error))] += 1
            continue
        outcomes["read"] += 1
        changed = grid.with_clues({grid.slots[-1]: "New"})
        for format in {"jpz", grid.details.format} & {*WRITTEN}:
            again = loaded(written(changed, format))
            assert again == grid, path
            assert {n: c.strip() for n, c in again.details.clues.items()} == {
                n: c.strip() for n, c in changed.details.clues.items()
            }, path
    assert outcomes == {"read": 104, "not an across": 11, "scrambled": 1}
