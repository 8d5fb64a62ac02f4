"""PDF booklets, read back with pypdf."""

import base64
import io
import json
import sys
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import pytest

from fastpuzzle import crossmath, crossword, ladder, sudoku
from fastpuzzle._verbs import publishing
from fastpuzzle.errors import PuzzleError
from fastpuzzle.render.exercise import Exercise
from fastpuzzle.render.pdf import _font, document
from fastpuzzle.render.typesetting import BOLD, width_of
from tests.conftest import ROOT
from tests.render.player import HOSTILE, RING, SUDOKU, small_crossword
from tests.render.test_scene import EVERYTHING

pytest.importorskip("reportlab")
pypdf = pytest.importorskip("pypdf")

OWN = {
    "sudoku": SUDOKU,
    "crossword": "CAT\nU#O\nTEN",
    "ladder": "cold warm",
    "crossmath": RING,
}


def pages(pdf):
    return pypdf.PdfReader(io.BytesIO(pdf)).pages


def words(page):
    """Each line of text, with its place in points from the bottom left."""
    found = []

    def visit(text, outer, inner, *_):
        if text.strip():
            x, y = (inner[4] * outer[0] + outer[4], inner[5] * outer[3] + outer[5])
            found.append((text.strip(), x, y))

    page.extract_text(visitor_text=visit)
    return found


def texts(pdf):
    return [" ".join(text for text, _, _ in words(page)) for page in pages(pdf)]


def test_numbered_puzzles_with_levels_and_then_their_keys(tmp_path):
    puzzles = sudoku.generate_many(5, level="medium", seed=1)
    pdf = sudoku.print(puzzles, tmp_path / "book.pdf", answers=True)
    assert (tmp_path / "book.pdf").read_bytes() == pdf == sudoku.print(puzzles, answers=True)
    first, second, keys = texts(pdf)
    assert first.count("medium") == 4 and "Puzzle 4" in first and "Puzzle 5" in second
    assert all(f"Answer {number}" in keys for number in range(1, 6))
    solutions = "".join(map(str, sudoku.solve_many(puzzles).solutions.ravel()))
    assert keys.replace(" ", "").startswith(solutions)
    assert first.replace(" ", "").startswith("".join(map(str, puzzles[:4][puzzles[:4] > 0])))


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
@pytest.mark.parametrize("per_page", [1, 5, 24])
def test_everything_stays_on_the_paper(paper, size, per_page):
    found = pages(sudoku.print([SUDOKU] * 6, paper=paper, per_page=per_page, title="Word " * 99))
    assert len(found) == -(-6 // per_page)
    assert (round(found[0].mediabox.width), round(found[0].mediabox.height)) == size
    assert all(20 < x < size[0] - 40 and 20 < y < size[1] - 20 for _, x, y in words(found[0]))


def test_a_variant_shows_its_rules_and_its_level(cli):
    puzzle = sudoku.generate(variant="thermo", level="easy", size=6, seed=1)
    [text] = texts(sudoku.print([puzzle]))
    assert "thermometer" in text and "easy" in text
    assert "thermometer" in cli("sudoku", "solve", "--format", "svg", stdin=puzzle).out


def test_a_crossword_is_empty_and_a_ladder_has_empty_rungs():
    question, key = texts(crossword.print(small_crossword(), answers=True))
    assert all(clue in question for clue in ("Across", "A pet", "Down", "A weight"))
    assert key.replace(" ", "").startswith("CATUOTEN") and question.startswith("1 2 3")
    question, key = texts(ladder.print([("cold", "warm")], answers=True))
    assert question.replace(" ", "").startswith("COLDWARM")
    assert key.replace(" ", "").startswith("".join(ladder.solve("cold", "warm")).upper())
    assert "range" not in texts(crossmath.print([RING]))[0]


@pytest.mark.parametrize("per_page", [None, 12])
def test_text_that_no_page_holds_runs_on_and_none_is_lost(per_page):
    grid = small_crossword(**{"1A": "long " * 4000}).with_details(notes="note " * 3000)
    found = texts(crossword.print([grid], per_page=per_page))
    assert "continued" in found[1] and "A weight" in found[-1]
    assert (" ".join(found).count("long"), " ".join(found).count("note")) == (4000, 3000)


@pytest.mark.parametrize("name", ["washpost.puz", "2016-1-31-LosAngelesTimes.puz"])
def test_a_newspaper_crossword_takes_one_page(public, name):
    grid = crossword.read(public / "real" / "crosshare" / name)
    [text] = texts(crossword.print(grid))
    assert all(" ".join(clue.split()) in text for clue in grid.details.clues.values())


def test_three_alphabets_print_and_a_missing_letter_is_refused(cli, tmp_path):
    title = f"Żółć Ελληνικά Русский {HOSTILE} (\\)"
    assert title in texts(sudoku.print([SUDOKU], title=title.replace("ó", "o\u0301")))[0]
    for letter, code in ("日", "65E5"), ("א", "05D0"):
        with pytest.raises(PuzzleError, match=rf"{letter} \(U\+{code}\) in 'A {letter}'"):
            crossword.print(small_crossword(**{"1A": f"A {letter}"}))
    ran = cli("sudoku", "print", "--title", "日", "-o", tmp_path / "a.pdf", stdin=SUDOKU)
    assert ran.status == 2 and "U+65E5" in ran.err and not (tmp_path / "a.pdf").exists()


@pytest.mark.parametrize(
    "text",
    [
        "Somewhere a woman hummed, and 40 men hopped",
        "It is still a little trick",
        "WHO WANTS A GOOD MOON?",
        "Ψάχνω το μονοπάτι προς τη θάλασσα",
        "Широкая дорога вдоль шумящего моря",
    ],
)
def test_the_estimate_of_a_width_is_close_to_the_font(text):
    assert 0.9 < _font(False).stringWidth(text, 1) / width_of(text) < 1.02
    assert _font(True).stringWidth(text, 1) / width_of(text) < 1.02 * BOLD


def test_per_page_gives_way_to_clues_that_would_not_fit():
    wordy = small_crossword(**{"1A": "long " * 300})
    assert len(texts(crossword.print([small_crossword()] * 4, per_page=4))) == 1
    found = texts(crossword.print([wordy] * 12, per_page=12))
    assert 1 < len(found) <= 12 and " ".join(found).count("long") == 12 * 300


def test_too_many_for_one_file_are_refused(cli, monkeypatch, tmp_path):
    monkeypatch.setitem(publishing.MOST_IN_A_FILE, "pdf", 2)
    assert len(pages(sudoku.print([SUDOKU] * 2))) == 1
    with pytest.raises(PuzzleError, match="at most 2"):
        sudoku.print([SUDOKU] * 3)
    for options in (), ("--json",):
        assert "at most 2" in cli("sudoku", "print", *options, stdin=f"{SUDOKU}\n" * 3).err
    assert "at most 2" in cli("crossmath", "solve", "--format=pdf", stdin=f"{RING}\n\n" * 3).err
    ran = cli("crossword", "design", "--count", 2, "-o", tmp_path / "a.puz")
    assert (ran.status, ran.err) == (2, "error: for one puz file, count must be at most 1\n")


def test_every_figure_is_painted():
    [page] = pages(document([Exercise("All", EVERYTHING)]))
    operators = {operator for _, operator in page.get_contents().operations}
    assert {b"c", b"l", b"h", b"d", b"J", b"f", b"S", b"Tj"} <= operators


def test_a_picture_that_nobody_could_read_is_refused():
    with pytest.raises(PuzzleError, match="too large"):
        document([Exercise("All", EVERYTHING._replace(height=6000))])


def test_threads_make_the_same_booklet():
    with ThreadPoolExecutor(4) as pool:
        made = set(pool.map(lambda _: crossword.print(small_crossword(), title="Ωж"), range(8)))
    assert len(made) == 1


@pytest.mark.parametrize("puzzle", OWN)
def test_print_and_page_are_verbs_of_every_puzzle(cli, tmp_path, puzzle):
    options = "--answers", "--paper", "letter", "--title", "Week 3"
    assert cli(puzzle, "print", *options, "-o", tmp_path / "a.pdf", stdin=OWN[puzzle]).status == 0
    pdf = (tmp_path / "a.pdf").read_bytes()
    assert ["Week 3" in text for text in texts(pdf)] == [True, True]
    as_json = json.loads(cli(puzzle, "print", *options, "--json", stdin=OWN[puzzle]).out)
    assert base64.b64decode(as_json["pdf"]) == pdf
    sheet = cli(puzzle, "print", "--answers", "--format", "svg", stdin=OWN[puzzle]).out
    titles = [title.text for title in ElementTree.fromstring(sheet).iterfind(".//{*}title")]
    assert titles[1].startswith("Puzzle 1") and titles[2] == "Answer 1"
    assert "<h1>Week 3</h1>" in cli(puzzle, "page", "-", *options[3:], stdin=OWN[puzzle]).out
    assert "generates its own" in cli(puzzle, "page", "-", "--count", 3, stdin=OWN[puzzle]).err


@pytest.mark.parametrize(
    "command",
    [
        "sudoku generate --count 3 --seed 1",
        "ladder generate --count 3 --seed 1",
        "crossmath generate --count 3 --seed 1",
        f"crossword fill {ROOT}/data/crossword/mini.txt --seed 1",
    ],
)
def test_a_verb_that_makes_puzzles_makes_a_booklet(cli, tmp_path, command):
    ran = cli(*command.split(), "--answers", "--per-page", 3, "-o", tmp_path / "a.pdf")
    questions, keys = texts((tmp_path / "a.pdf").read_bytes())
    assert ran.status == 0 and "Puzzle 1" in questions and "Answer 1" in keys
    assert "per_page is for" in cli(*command.split(), "--per-page", 3).err


def test_several_fills_as_json_are_printed_as_several(cli):
    fills = cli("crossword", "fill", "--count", 2, "--json", stdin="...\n.#.\n...").out
    assert "Puzzle 2" in " ".join(texts(cli("crossword", "print", stdin=fills).output))


def test_what_cannot_be_printed_is_named_and_the_rest_is(cli, tmp_path):
    text, out = f"{SUDOKU}\n11{SUDOKU[2:]}\n{SUDOKU}\n", tmp_path / "a.pdf"
    ran = cli("sudoku", "print", "-o", out, stdin=text)
    assert (ran.status, ran.err) == (1, "<stdin>:2: the puzzle has no solution\n")
    assert "Puzzle 2" in texts(out.read_bytes())[0]
    assert cli("ladder", "print", "-o", out, stdin="cold xxxx").status == 2
    assert "Sudoku" in texts(out.read_bytes())[0], "a failure leaves the file alone"
    with pytest.raises(PuzzleError, match="no solution"):
        sudoku.print(text)


@pytest.mark.parametrize(
    "options", [{"paper": "a5"}, {"per_page": 0}, {"title": 3}, {"answers": "no"}]
)
def test_bad_options_are_refused(options):
    with pytest.raises(PuzzleError, match=next(iter(options))):
        sudoku.print([SUDOKU], **options)


def test_without_the_extra_the_message_says_how_to_get_it(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "reportlab.pdfgen.canvas", None)
    ran = cli("sudoku", "print", stdin=SUDOKU)
    assert ran.status == 2 and "[pdf]" in ran.err
