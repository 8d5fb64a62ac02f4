import random
import warnings
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from fastpuzzle import PuzzleError, crossmath
from fastpuzzle.errors import PuzzleWarning
from tests.crossmath import reference

pytestmark = pytest.mark.filterwarnings("ignore:.*a range. line")

SQUARE = Path(__file__).parents[2] / "data" / "crossmath" / "square.txt"
RING = """\
? + ? = 12
* . . . -
2 . . . ?
= . . . =
? - 1 = 9
bank: 3 5 7 10"""
ENDLESS = "\n".join(["? + ? = ?"] * 20)


def test_a_ring():
    solution = crossmath.solve(RING)
    assert solution.rows[0] == [5, "+", 7, "=", 12]
    assert reference.is_solution(RING, solution)
    assert crossmath.check(RING) == crossmath.check(solution) == "unique"


def test_the_classic_square_is_worked_from_left_to_right():
    [square] = crossmath.read(SQUARE)
    assert square.left_to_right and square.bank == list(range(1, 10))
    assert reference.is_solution(square, crossmath.solve(square))
    assert crossmath.count(square) == reference.count(square) == 1


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("2 + 3 * 4 = ?\nbank: 14", 1),
        ("2 + 3 * 4 = ?\nbank: 14\norder: left-to-right", 0),
        ("? = 2 + 3 * 4\nbank: 20\norder: left-to-right", 1),
        ("2 - 5 + 4 = ?", 1),
        ("1 - 7 / 3 + ? = 0\norder: left-to-right", 1),
        ("3 / 2 * 4 = ?", 0),
        ("3 * 4 / 2 = ?", 1),
        ("? + 1 = 9 - 2", 1),
        ("? = 7", 1),
        ("? * 0 = 0", 99),
        ("0 / ? = 0\nrange: 0..5", 5),
        ("5 / 0 = ?\nrange: 0..99", 0),
        ("? / 2 * 0 = 0\nrange: 0..9", 5),
        ("? + ? = 10\nbank: 5 5", 1),
        ("? + ? = 10 . ?\nbank: 5 1 2", 0),
        ("? + ? = 10\nbank: 3 7", 2),
        ("50 + 50 = ?\nrange: 1..99", 0),
        ("1 + 1 = 2 . ?\nrange: 4..4", 1),
        ("? + ? = ?", 4851),
        ("? + ? + ? + ? + ? + ? + ? + ? = 791\nrange: 1..99", 8),
        ("? + ? = 5000\nrange: 1..100000", 4999),
    ],
)
def test_the_rules(text, count):
    assert crossmath.count(text, timeout=20) == count


@pytest.mark.parametrize(
    ("text", "count"),
    [
        (f"999999999 * 999999999 = ?\nrange: 0..{10**18}", 1),
        (f"{2**32} * {2**32} = ?\nbank: 0", 0),  # what 64 bits would wrap to
        (f"? * ? = 0\nbank: {2**32} {2**32}", 0),
        (f"? * ? = ?\nbank: 1 {10**18} {10**18}", 2),
        (f"? / {10**18} = {10**18}\nrange: 0..{10**18}", 0),
        (f"{10**18} + {10**18} - ? = {10**18}\nbank: {10**18}", 1),
    ],
)
def test_big_numbers_are_exact(text, count):
    assert crossmath.count(text) == count


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{10**18} * {10**18} / {10**18} = ?\nbank: {10**18}", "too big"),
        (f"? * ? / ? = {10**10}\nbank: {10**10} {10**10} {10**10}", "too big"),
        (f"? + ? = 9\nrange: 0..{10**18}", "narrower range"),
    ],
)
def test_what_cannot_be_worked_out_is_an_error(text, cause):
    with pytest.raises(PuzzleError, match=cause):
        crossmath.solve(text)


def random_puzzle(rng):
    """A small lattice, often true, with zeros, long equations and = anywhere."""
    height, width, top = rng.randint(1, 3), rng.randint(2, 4), rng.choice([2, 4, 6])
    rows = [["."] * (2 * width - 1) for _ in range(2 * height - 1)]
    nodes = [(2 * r, 2 * c) for r in range(height) for c in range(width)]
    values = {node: rng.randint(0, top) for node in nodes}
    in_order = rng.random() < 0.5
    lines = [nodes[r * width : (r + 1) * width] for r in range(height)]
    lines += [nodes[c::width] for c in range(width) if height > 1 and rng.random() < 0.6]
    for line in lines:
        for _ in range(30):
            signs = rng.choices("+-*/", k=len(line) - 1)
            signs[middle := rng.randrange(len(signs))] = "="
            items = [item for pair in zip(map(values.get, line), [*signs, ""]) for item in pair]
            sides = items[: 2 * middle + 1], items[2 * middle + 2 : -1]
            if len({reference.evaluate(side, in_order) for side in sides}) == 1:
                break
        for (r, c), (next_r, next_c), sign in zip(line, line[1:], signs):
            rows[(r + next_r) // 2][(c + next_c) // 2] = sign
    hidden = rng.sample(nodes, rng.randint(1, min(len(nodes), 5)))
    for r, c in nodes:
        rows[r][c] = "?" if (r, c) in hidden else str(values[r, c])
    bank = "bank: " + " ".join(str(values[node]) for node in hidden)
    settings = [rng.choice([bank, f"range: 0..{min(top, 4)}"])] + [
        "order: left-to-right"
    ] * in_order
    return "\n".join([*map(" ".join, rows), *settings])


def test_random_puzzles_agree_with_the_reference():
    rng = random.Random(1)
    texts = [random_puzzle(rng) for _ in range(2500)]
    counts = crossmath.count_many(texts)
    assert counts == [reference.count(text, None) for text in texts]
    assert min(counts.count(0), counts.count(1), sum(count > 5 for count in counts)) > 100
    for text, count, solution in zip(texts, counts, crossmath.solve_many(texts)):
        assert reference.is_solution(text, solution) if count else solution is None


def test_a_search_with_more_than_64_values_agrees_with_the_reference():
    text = "? * ? = ?\n+ . - . .\n? - ? = 7\n= . = . .\n60 . 2\nrange: 1..150"
    assert crossmath.count(text) == reference.count(text, None) > 0


def test_a_count_goes_on_over_many_calls():
    assert crossmath.count("? + ? = ?\nrange: 1..1200") == 1199 * 1200 // 2
    assert crossmath.count(ENDLESS, limit=1000) == 1000


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("? + ? = 10", "multiple"),
        ("? + 1 = 1", "unsolvable"),
        (
            "? . 5\n= . +\n3 . 7\n. . =\n. . 13",
            "invalid: 5 + 7 = 13 is false, down from row 1, column 3",
        ),
        ("? + ? = 9\nbank: 4", "invalid: the grid hides 2 of its numbers, but the bank has 1"),
    ],
)
def test_check(text, verdict):
    assert crossmath.check(text) == verdict
    assert crossmath.check_many([text]) == [verdict]
    assert crossmath.rate(text) is None


@pytest.mark.parametrize(
    ("text", "level"),
    [
        ("? + 2 = 5", "easy"),
        ("? - ? = 8\nrange: 1..9", "medium"),
        ("? + ? = 10\n- . . . .\n? . . . .\n= . . . .\n2\nbank: 3 5 7", "hard"),
        ("? - ? = 4\nbank: 3 7", "medium"),
        ("? + ? = 50\n+ . + . .\n? + ? = 50\n= . = . .\n60 . 41", None),
        ("? + ? = 50\n+ . - . .\n? + ? = 50\n= . = . .\n60 . 10", "hard"),
    ],
)
def test_levels(text, level):
    assert crossmath.rate(text) == level


def test_a_search_that_runs_out_of_time_says_so():
    with pytest.raises(TimeoutError):
        crossmath.count(ENDLESS, timeout=0.01)
    with pytest.raises(TimeoutError):
        crossmath.count_many([RING, ENDLESS], timeout=0.01)
    assert crossmath.count(RING) == 1


def test_many_threads_at_once():
    def round_trip(seed):
        puzzle = crossmath.generate(equations=15, seed=seed)
        return reference.is_solution(puzzle, crossmath.solve(puzzle))

    with ThreadPoolExecutor(8) as pool:
        assert all(pool.map(round_trip, range(200)))


@pytest.mark.parametrize(
    "call",
    [
        lambda: crossmath.solve(None),
        lambda: crossmath.solve(RING.encode()),
        lambda: crossmath.solve(f"{RING}\n\n{RING}"),
        lambda: crossmath.solve(RING, timeout=0),
        lambda: crossmath.count(RING, limit=0),
        lambda: crossmath.solve_many(3),
        lambda: crossmath.solve_many([RING, 3]),
        lambda: crossmath.solve_many([RING], jobs=0),
        lambda: crossmath.read(3),
        lambda: crossmath.generate_many(10**6, equations=10_000),
        lambda: crossmath.page([]),
        lambda: crossmath.page(count=1000, equations=9000),
        lambda: crossmath.page([RING], title=3),
        lambda: crossmath.page([RING], equations=3),
        lambda: crossmath.page(["? + 1 = 1"]),
    ],
)
def test_bad_arguments(call):
    with pytest.raises(PuzzleError):
        call()


def test_random_big_numbers_are_right_or_refused():
    rng, answered = random.Random(2), 0
    values = [0, 1, 2, 2**31, 2**32, 2**33, 10**9, 2 * 10**9, 10**18 // 2, 10**18]
    for _ in range(1500):
        signs = rng.choices("+-*/", k=rng.randint(2, 4))
        signs[rng.randrange(len(signs))] = "="
        bank = " ".join(map(str, rng.choices(values, k=len(signs) + 1)))
        text = f"? {' ? '.join(signs)} ?\nbank: {bank}" + rng.choice(["", "\norder: left-to-right"])
        try:
            assert crossmath.count(text) == reference.count(text, None), text
            answered += 1
        except PuzzleError as error:
            assert "too big" in str(error) and len(signs) > 2
    assert answered > 700


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("text", "solution"),
    [
        ("? + 50 = 150", "100 + 50 = 150"),
        ("99 * 99 = ?", "99 * 99 = 9801"),
        (f"? - 1 = {10**18 - 1}", f"{10**18} - 1 = {10**18 - 1}"),
        ("? * ? = 10201", "1 * 10201 = 10201"),
        ("? * 2 = 7", "None"),
    ],
)
def test_the_default_range_grows_with_the_numbers(text, solution):
    assert str(crossmath.solve(text)) == solution
    assert crossmath.solve(str(crossmath.Puzzle(text))) == crossmath.solve(text)


@pytest.mark.parametrize("text", ["? + 1 = 1", "? - ? = 99", "? - ? = 98"])
def test_an_answer_that_rests_on_the_default_range_says_so(text):
    with pytest.warns(PuzzleWarning, match="from 1 to 99; a range: line"):
        crossmath.check(text)
    with pytest.warns(PuzzleWarning, match="puzzle 2: "):
        crossmath.check_many([RING, text])
    with warnings.catch_warnings(action="error"):
        crossmath.check(f"{text}\nrange: 1..99")


def test_solutions_are_those_of_the_reference():
    rng = random.Random(3)
    for text in (random_puzzle(rng) for _ in range(300)):
        listed = list(crossmath.solutions(text))
        assert len(listed) == len(set(listed)) == reference.count(text, None)
        assert [*listed, None][0] == crossmath.solve(text)
        assert all(reference.is_solution(text, solution) for solution in listed[:20])


def test_solutions_are_lazy_and_keep_their_own_memory():
    endless = crossmath.solutions(ENDLESS, timeout=0.05)
    first = next(endless)
    assert crossmath.count(RING) == 1 and next(endless) != first
    with pytest.raises(TimeoutError):
        list(endless)


def test_verify_agrees_with_the_reference():
    rng, verdicts = random.Random(4), []
    for text in (random_puzzle(rng) for _ in range(400)):
        attempt = str(crossmath.solve(text) or text.replace("?", "1"))
        if rng.random() < 0.3:
            attempt = attempt.replace("1", "2", 1)
        verdicts.append(crossmath.verify(text, attempt))
        assert verdicts[-1] == ("correct" if reference.is_solution(text, attempt) else "wrong")
        assert crossmath.verify(text, text) == "incomplete"
    assert min(map(verdicts.count, ["correct", "wrong"])) > 50
    assert crossmath.verify_many([RING, "? + ? = 4"], ["1 + 3 = 4"] * 2) == ["wrong", "correct"]
