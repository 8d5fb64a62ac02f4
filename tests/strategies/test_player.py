"""Help for a player: the next digit, and mistakes."""

import numpy as np
import pytest

from fastpuzzle import PuzzleError, sudoku
from fastpuzzle.sudoku import text
from tests.strategies.samples import SAMPLES

STALLED = ".9....31..32891..6..13.52.9..3....27.157..834...43..51.2...3.6.354.....2.67....93"
MISTAKEN = "29..........8.1..6..13.5..9..3........57..8.....4...51.2...3.6.3.4.....2.67....93"
PUZZLE = "." + MISTAKEN[1:]
ONE_MARK_LEFT = (
    "37 9 37 124 247 147 5 8 6 8 1 4 5 6 3 9 2 7 5 2 6 9 78 78 4 3 1 9 6 1237 8 347 147 237 5 "
    "234 347 8 357 4 34579 2 6 1 349 12347 357 12357 146 34579 145679 2378 49 23489 123 4 9 7 "
    "258 58 1238 6 2358 236 35 2358 246 1 45689 238 7 234589 1267 57 12578 3 24589 45689 128 49 "
    "24589 "
)


def test_the_next_digit_comes_where_a_hint_only_removes_a_mark(cli):
    [hint] = sudoku.explain(STALLED, hint=True).steps
    *reasons, last = sudoku.explain(STALLED, next_digit=True).steps
    assert hint.removed and reasons[0] == hint and last.placed
    assert not any(step.placed for step in reasons)
    ran = cli("sudoku", "explain", "--next-digit", stdin=STALLED)
    assert (ran.status, ran.lines) == (0, [step.text for step in (*reasons, last)])


def test_a_player_who_keeps_only_digits_finishes():
    for puzzle, rating, _ in SAMPLES:
        if 6.5 < rating < 9.5:
            grid = sudoku.parse(puzzle).reshape(9, 9)
            while not grid.all():
                [(row, column, digit)] = sudoku.explain(puzzle, attempt=grid).steps[-1].placed
                assert not grid[row - 1, column - 1]
                grid[row - 1, column - 1] = digit
            assert text.line(grid) == sudoku.solve(puzzle)


def test_a_mistake_is_named_first(cli):
    assert sudoku.explain(MISTAKEN) is None
    ran = cli("sudoku", "explain", "--attempt", MISTAKEN, stdin=PUZZLE)
    assert ran.lines[0] == "r1c1 is wrong: the puzzle cannot be finished with a 2 there"
    assert ran.lines[1:] == [step.text for step in sudoku.explain(PUZZLE, next_digit=True).steps]
    [data] = cli("sudoku", "explain", "--attempt", MISTAKEN, "--json", stdin=PUZZLE).objects
    assert (data["steps"][0]["strategy"], data["steps"][0]["removed"]) == ("mistake", [[1, 1, 2]])
    drawn = cli("sudoku", "explain", "--attempt", MISTAKEN, "--format", "svg", stdin=PUZZLE)
    assert drawn.out.count("<svg") == 1 + len(data["steps"])


@pytest.mark.parametrize(
    ("attempt", "said"),
    [
        ("9" + PUZZLE[1:], "r1c1 is wrong: row 1 already has a 9, in r1c2"),
        (".8" + PUZZLE[2:], "r1c2 is wrong: the puzzle gives a 9 there"),
    ],
)
def test_a_mistake_comes_with_its_cause(attempt, said):
    assert repr(sudoku.explain(PUZZLE, attempt=attempt, hint=True)) == said


def test_marks_that_have_lost_a_digit_are_a_mistake():
    marks = sudoku.candidates(PUZZLE)
    marks[0, 0] ^= 1 << int(sudoku.solve(PUZZLE)[0]) - 1
    first, *_, last = sudoku.explain(PUZZLE, attempt=PUZZLE, marks=marks).steps
    assert first.text == "r1c1 is wrong: its marks lack its digit" and last.placed


def test_with_several_solutions_only_a_digit_that_none_has_is_wrong():
    loose = "123" + "." * 78
    assert repr(sudoku.explain(loose, attempt="1234" + "." * 77)) == ""
    assert repr(sudoku.explain(loose, attempt="1233" + "." * 77)).startswith("r1c4 is wrong")


def test_a_lone_mark_is_not_a_filled_cell(cli):
    cells = ONE_MARK_LEFT.split()
    givens = "".join(c if len(c) == 1 and at != 39 else "." for at, c in enumerate(cells))
    marks = np.array([sum(1 << int(digit) - 1 for digit in cell) for cell in cells])
    said = "r5c4 is 4: the only digit that is left for this cell"
    assert repr(sudoku.explain(givens, marks=marks, hint=True)) == said
    assert cli("sudoku", "explain", "--attempt", ONE_MARK_LEFT, stdin=givens).lines == [said]
    whole = sudoku.explain(givens, marks=marks)
    assert sum(len(step.placed) for step in whole.steps) == givens.count(".")


def test_an_attempt_that_cannot_be_read(cli):
    ran = cli("sudoku", "explain", "--attempt", PUZZLE[1:], stdin=PUZZLE)
    assert ran.status == 2 and "attempt" in ran.err and "80" in ran.err
    with pytest.raises(PuzzleError, match="differ in size"):
        sudoku.explain(PUZZLE, attempt=[[0] * 4] * 4)
    with pytest.raises(PuzzleError, match=r"the attempt: 16 cells.*9×9"):
        sudoku.explain(PUZZLE, attempt="." * 16)


def test_a_changed_given_among_pencil_marks_is_a_mistake():
    masks = sudoku.candidates(PUZZLE)
    masks[0, 1] = 1 << 3  # a 4 for the given 9, while the cells beside it still have 4s
    steps = sudoku.explain(PUZZLE, attempt=text.marks_lines(masks[None]).decode()).steps
    assert steps[0].text == "r1c2 is wrong: the puzzle gives a 9 there"


def test_of_two_digits_that_fit_no_solution_together_the_later_is_wrong():
    steps = sudoku.explain("1..4.....3......", attempt="1..4....232.....").steps
    mistakes = [step.text for step in steps if step.strategy == "mistake"]
    assert mistakes == ["r3c3 is wrong: row 3 already has a 2, in r3c1"]
