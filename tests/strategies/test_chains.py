"""Each chain is followed from its printed words by `chain_checker`."""

import re
from xml.etree import ElementTree

import pytest

from fastpuzzle import sudoku
from fastpuzzle.sudoku.reasoning.catalog import pipeline_of
from tests.strategies import reference
from tests.strategies.chain_checker import check_explanation
from tests.strategies.samples import BY_STRATEGY
from tests.strategies.shapes import each_shape

UNITS = reference.units_of(9)
FORCING = [strategy.name for strategy in pipeline_of("forcing,nested")[1:]]


def checked(puzzle, strategies=None, rules=(9,)):
    shape = sudoku.Shape(*rules)
    explanation = sudoku.explain(puzzle, strategies=strategies, shape=shape)
    assert (explanation.grid == sudoku.solve(explanation.puzzle, shape=shape)).all()
    flat = explanation.puzzle.ravel().tolist()
    return check_explanation(flat, explanation.steps, reference.units_of(*rules))


@pytest.mark.parametrize("name", [name for name in BY_STRATEGY if name in FORCING])
def test_the_chains_of_a_puzzle_that_needs_them(name):
    assert name in checked(BY_STRATEGY[name], "classic")


@pytest.mark.parametrize("name", FORCING)
def test_each_level_with_only_singles_before_it(name):
    assert name in checked(BY_STRATEGY["nishio"], f"singles,{name}")


@each_shape(largest=12)
def test_chains_on_random_grids(rules):
    shape, seen = sudoku.Shape(*rules), set()
    for puzzle in sudoku.generate_many(2 if shape.size > 6 else 20, shape=shape, seed=5):
        seen |= checked(puzzle, "naked-single,chains,forcing", rules)
        seen |= checked(puzzle, "dynamic-chain-plus", rules)
    assert seen or shape.size == 4


@pytest.mark.parametrize("line", [300, 700, 900, 1300])
def test_the_chains_of_public_hard_puzzles(public, line):
    puzzle = (public / "sudoku" / "rated_hard.txt").read_text().splitlines()[line].split()[0]
    assert checked(puzzle, "classic") & set(FORCING)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda lines: lines[:1] + lines[2:],
        lambda lines: lines[:2] + lines[3:],
        lambda lines: [re.sub(r"\d:", "0:", lines[0], count=1), *lines[1:]],
    ],
    ids=["no assumption", "a line less", "another claim"],
)
def test_the_checker_refuses_a_spoilt_chain(spoil):
    explanation = sudoku.explain(BY_STRATEGY["nishio"])
    steps = [
        step._replace(text="\n".join(spoil(step.text.splitlines()))) if "\n" in step.text else step
        for step in explanation.steps
    ]
    with pytest.raises(AssertionError):
        check_explanation(explanation.puzzle.ravel().tolist(), steps, UNITS)


def test_a_chain_is_drawn_with_an_arrow_for_each_deduction(cli):
    puzzle = BY_STRATEGY["forcing-chain"]
    explanation = sudoku.explain(puzzle)
    number = [step.strategy for step in explanation.steps].index("forcing-chain")
    step, drawn = explanation.steps[number], explanation.picture(number).svg()
    ElementTree.fromstring(drawn)
    falses = step.text.partition("\n")[2].count(" is not ")
    assert drawn.count("stroke-dasharray") == falses > 2

    sheet = cli("sudoku", "explain", "--each-step", "--format", "svg", stdin=puzzle).out
    assert sheet.count("<svg") == 1 + len(explanation.steps)


def test_a_puzzle_with_several_solutions_is_soon_stuck():
    puzzle = BY_STRATEGY["dynamic-chain"]
    loose = re.sub(r"\d", ".", puzzle, count=2)
    assert not sudoku.explain(loose).unique and not sudoku.deduce(loose).solved
