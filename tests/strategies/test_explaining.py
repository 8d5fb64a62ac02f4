import numpy as np
import pytest

from fastpuzzle import PuzzleError, sudoku
from fastpuzzle.sudoku import text
from tests.strategies.samples import SAMPLES
from tests.strategies.shapes import each_shape
from tests.strategies.test_patterns import GRAVE, PATTERNS, marks_of
from tests.strategies.test_rating import BLANK, CLASH, X_WING

SENTENCES = {
    "apply-values": "are not 5: each shares a unit with a cell that has that digit",
    "hidden-single": "r1c3 is 5: the only place for a 5 in row 1",
    "direct-pointing": "r2c5 is 5: the only place for a 5 in box 2, since the 5 of box 1 must be "
    "in row 1 (direct pointing)",
    "claiming": "are not 5: the 5 of row 1 must be in box 1 (claiming)",
    "naked-pair": "are not 1 or 2: in row 1, r1c1 and r1c5 can hold only 1 and 2 (naked pair)",
    "hidden-pair": ": the 1 and 2 of row 1 fit only in r1c1 and r1c5 (hidden pair)",
    "swordfish": ": the 5s of columns 1, 5 and 9 must be in rows 1, 5 and 9 (swordfish)",
    "kite": "r7c7 is not 5: the 5 of row 1 is in r1c7, or else in r1c2, and then that of column 1 "
    "is in r7c1 (kite)",
    "xy-wing": "r5c5 is not 3: whether r1c1 is 1 or 2, r1c5 or r5c1 is 3 (XY-wing)",
    "w-wing": "r1c5 and r5c1 are not 2: one of r1c1 and r5c5 is 2, since row 9 would have no "
    "place for a 1 if both were 1 (W-wing)",
    "alternating-chain": "r9c1 is not 1: if r9c5 is not 1, then r5c5 is 1, so r5c5 is not 2, so "
    "r5c1 is 2, so r1c1 is not 2, so r1c1 is 1 (alternating chain)",
}


@pytest.mark.parametrize("name", SENTENCES)
def test_the_words(name):
    [step] = sudoku.explain(marks=marks_of(PATTERNS[name][0]), strategies=name, hint=True).steps
    assert step.text.endswith(SENTENCES[name])


@each_shape()
def test_the_steps_replay_to_the_solution(rules):
    shape = sudoku.Shape(*rules)
    count, level = (100, None) if shape.classic else (3, None) if shape.size < 16 else (1, "medium")
    for puzzle in sudoku.generate_many(count, shape=shape, level=level, seed=1):
        solution, grid = sudoku.solve(puzzle, shape=shape), puzzle.copy()
        explanation = sudoku.explain(puzzle, shape=shape)
        for step in explanation.steps:
            assert bool(step.placed) != bool(step.removed)
            assert all(solution[r - 1, c - 1] != digit for r, c, digit in step.removed)
            for row, column, digit in step.placed:
                assert not grid[row - 1, column - 1]
                grid[row - 1, column - 1] = digit
        assert (grid == solution).all() and (explanation.grid == solution).all()
        ratings = [step.rating for step in explanation.steps]
        assert sudoku.rate(puzzle, shape=shape).rating == (
            None if None in ratings else max(ratings)
        )


def test_a_grave_in_words():
    [step] = (step for step in sudoku.explain(GRAVE).steps if step.strategy == "bug")
    assert step.text.endswith("every candidate pairs up and no solution is unique (BUG)")


def test_a_hint_goes_on_from_the_players_marks(cli):
    stalled = sudoku.deduce(X_WING, sudoku.STRATEGIES[: sudoku.STRATEGIES.index("x-wing")])
    [step] = sudoku.explain(stalled.grid, marks=stalled.masks, hint=True).steps
    assert (step.strategy, len(step.pattern)) == ("x-wing", 4)

    cells = stalled.masks.ravel().tolist()
    line = "".join(str(d + 1) if mask >> d & 1 else "." for mask in cells for d in range(9))
    assert cli("sudoku", "explain", "--hint", stdin=line).lines == [step.text]


def test_marks_that_have_lost_the_solution():
    marks = sudoku.candidates(X_WING)
    marks[0, 2] ^= 1 << int(sudoku.solve(X_WING)[2]) - 1
    assert sudoku.explain(X_WING, marks=marks) is None


def test_the_search_gives_a_digit_where_the_strategies_stall():
    explanation = sudoku.explain(X_WING, strategies="naked-single")
    assert explanation.solved and "backtracking" in {step.strategy for step in explanation.steps}
    assert "<svg" in explanation._repr_svg_()


def test_the_command(cli):
    solution = sudoku.solve(X_WING)
    ran = cli("sudoku", "explain", "--hint", stdin="\n".join([X_WING, solution, CLASH, BLANK]))
    assert ran.lines == [
        str(sudoku.explain(X_WING).steps[0]),
        "solved: every cell is filled",
        "unsolvable",
        "stuck: the puzzle has several solutions",
    ]
    assert ran.status == 1 and "two 5s in row 1" in ran.err

    assert cli("sudoku", "explain", stdin=f"{X_WING}\n{X_WING}").out.count("\n\n") == 1
    [data] = cli("sudoku", "explain", "--json", stdin=X_WING).objects
    assert (data["status"], data["grid"]) == ("explained", solution)
    assert sum(len(step["placed"]) for step in data["steps"]) == X_WING.count(".")


def test_digits_are_named_as_the_input_names_them(cli):
    grid = sudoku.solve(np.zeros((1, 16, 16), int))
    line = "".join("0123456789ABCDEF"[digit - 1] for digit in grid.ravel()).replace("F", ".", 1)
    ran = cli("sudoku", "explain", "--symbols", "0123456789ABCDEF", stdin=line)
    assert " is F: the last blank in row 1" in ran.out


def test_explanations_do_not_depend_on_jobs(cli):
    lines = "\n".join(map(text.line, sudoku.generate_many(6, size=12, seed=1))) + "\n1"
    one, two = (cli("sudoku", "explain", "--jobs", jobs, stdin=lines) for jobs in (1, 2))
    assert one == two and one.out.count("\n\n") == 6


@pytest.mark.parametrize(
    "wrong",
    [{"puzzle": list}, {"hint": np.ones(2)}, {"strategies": list}, {"strategies": np.array(5)}],
)
def test_arguments_of_the_wrong_type(wrong):
    with pytest.raises(PuzzleError):
        sudoku.explain(**{"puzzle": "." * 16, **wrong})


def test_many_explanations_as_arrays_and_as_words():
    puzzles = [CLASH, *(puzzle for puzzle, rating, _ in SAMPLES if rating < 9), BLANK]
    many = sudoku.explain_many(puzzles, jobs=2)
    alone = [sudoku.explain(puzzle) for puzzle in puzzles]
    assert len(many) == len(puzzles) and many[0] is None and not many[-1].unique
    assert [each.steps for each in many[1:]] == [each.steps for each in alone[1:]]

    steps = [(number, step) for number, each in enumerate(alone) if each for step in each.steps]
    assert [(n, many.strategies[s], r) for n, s, r in many.steps.tolist()] == [
        (number, step.strategy, step.rating) for number, step in steps
    ]
    for role, field in (1, "removed"), (2, "placed"):
        rows = many.candidates[many.candidates["role"] == role].tolist()
        assert {(step, *candidate) for step, _, *candidate in rows} == {
            (n, *candidate)
            for n, (_, step) in enumerate(steps)
            for candidate in getattr(step, field)
        }
    assert len(sudoku.explain_many([]).steps) == 0


def test_text_and_json_agree_where_steps_are_long_and_names_are_odd():
    """The step that clears a large grid's stale marks is far longer than the first buffer."""
    marks = np.full((25, 25), 2**25 - 1)
    marks[0] = 1 << np.arange(25)
    explanation = sudoku.explain(marks=marks, hint=True)
    [step] = explanation.steps
    assert step.text == repr(explanation) and len(step.removed) == 25 * (24 + 4 * 4)
    assert step.removed == sorted(set(step.removed))

    def odd(masks, _):
        return sudoku.apply_strategy("hidden-single", masks)

    odd.__name__ = '100%s "{cells 0}"'
    explanation = sudoku.explain(X_WING, strategies=[odd], hint=True)
    assert explanation.steps[0].text == repr(explanation)
    assert repr(explanation).endswith(": by 100_s___cells_0__")


def test_the_arrays_name_a_digit_from_the_search_as_the_words_do():
    many = sudoku.explain_many([X_WING], strategies=iter(["backtracking"]), hint=True)
    assert [many.strategies[each] for each in many.steps["strategy"]] == ["backtracking"]
