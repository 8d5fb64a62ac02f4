import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from fastpuzzle import PuzzleError, sudoku
from fastpuzzle.sudoku.engine.strategies import driver
from tests.strategies.samples import SAMPLES
from tests.strategies.shapes import JIGSAW_6

X_WING = "91........3...15..8...9.6..6....38......2475.....5...3....4.....2....14.1...76.8."
CLASH, BLANK = "55" + "." * 79, "." * 81


def test_the_published_ratings(public):
    files = [public / "sudoku" / name for name in ("rated.txt", "rated_low_berthier.txt")]
    lines = [line.split() for file in files for line in file.read_text().splitlines()][1::16]
    theirs = np.array([float(rating) for _, rating in lines])
    found = np.array([r.rating or 0 for r in sudoku.rate_many([puzzle for puzzle, _ in lines])])
    assert (found == theirs)[theirs <= 4.4].mean() > 0.98
    assert (found == theirs)[found > 0].mean() > 0.94
    assert (found > 0).all()


def test_the_published_ratings_of_hard_puzzles(public):
    lines = (public / "sudoku" / "rated_hard.txt").read_text().splitlines()[:1000:20]
    puzzles, theirs = zip(*map(str.split, lines))
    found = [rating.rating for rating in sudoku.rate_many(list(puzzles), strategies="classic")]
    errors = abs(np.array(found) - np.array(theirs, float))
    assert (errors < 0.05).mean() >= 0.9 and (errors < 0.25).mean() >= 0.98


def test_the_ratings_of_our_own_samples():
    for puzzle, rating, strategy in SAMPLES:
        assert sudoku.rate(puzzle)[1::2] == (rating, strategy)


def test_a_rating_in_python():
    assert sudoku.rate(X_WING) == ("rated", 3.2, "hard", "x-wing")
    assert str(sudoku.rate(X_WING, strategies="singles")) == "beyond backtracking"
    assert sudoku.rate(BLANK) == ("multiple", None, None, None)
    assert sudoku.rate(CLASH) is None
    assert sudoku.rate_many([]) == []


def test_every_classic_puzzle_gets_a_number():
    assert all(rating.rating for rating in sudoku.rate_many(sudoku.generate_many(500, seed=1)))


def test_a_puzzle_beyond_the_strategies_gets_no_number():
    puzzles = sudoku.generate_many(100, seed=1)
    ratings = sudoku.rate_many(puzzles, strategies="singles,chains")
    beyond = [rating.status == "beyond" for rating in ratings]
    assert beyond == [not sudoku.deduce(puzzle, "singles,chains").solved for puzzle in puzzles]
    assert ratings[beyond.index(True)] == ("beyond", None, None, "backtracking")
    large = sudoku.generate(size=16, seed=1)
    assert sudoku.rate(large) == ("beyond", None, "expert", "backtracking")


def test_a_step_by_a_users_strategy_leaves_no_number():
    def mine(masks, units):
        return sudoku.apply_strategy("x-wing", masks)

    rating = sudoku.rate(X_WING, strategies=["singles", "intersections", "subsets", mine])
    assert rating == ("unrated", None, None, "mine") and rating.pearl is None
    easy = sudoku.generate(level="easy", seed=1)
    assert sudoku.rate(easy, strategies=["singles", mine]).level == "easy"


def test_pearl_and_diamond_are_those_of_the_first_digit_and_the_first_step():
    for puzzle, _, _ in SAMPLES[:-2]:
        for grid in puzzle, sudoku.deduce(puzzle, "singles").grid:
            if steps := sudoku.explain(grid, next_digit=True).steps:
                rating = pickle.loads(pickle.dumps(sudoku.rate(grid)))
                assert rating.diamond == steps[0].rating
                assert rating.pearl == max(step.rating for step in steps)


def test_a_long_rating_stops_in_time(cli, monkeypatch):
    monkeypatch.setattr(driver, "BUDGET", 100)
    hard = SAMPLES[-1][0]
    ran = cli("sudoku", "rate", "--timeout", 1e-4, stdin=hard)
    assert (ran.status, ran.lines) == (3, ["timeout"])
    assert sudoku.rate(hard).rating == SAMPLES[-1][1]


def test_threads_agree():
    puzzles = sudoku.generate_many(600, seed=2)
    with ThreadPoolExecutor(4) as pool:
        alone = sudoku.rate_many(puzzles, jobs=1)
        assert sudoku.rate_many(puzzles, executor=pool) == alone
        assert list(pool.map(sudoku.rate, puzzles)) == alone


def test_the_command_keeps_its_lines_in_step(cli):
    ran = cli("sudoku", "rate", stdin="\n".join([X_WING, BLANK, X_WING[1:], CLASH, X_WING]))
    assert [line.split(":")[0] for line in ran.lines] == [
        "3.2 hard x-wing",
        "multiple",
        "error",
        "unsolvable",
        "3.2 hard x-wing",
    ]
    assert (ran.status, ran.err[:10]) == (2, "<stdin>:3:")
    assert cli("sudoku", "rate", stdin=BLANK).status == 1
    assert cli("sudoku", "rate", "--json", stdin=X_WING).objects == [
        {"status": "rated", "rating": 3.2, "level": "hard", "strategy": "x-wing"}
        | {"pearl": 1.2, "diamond": 1.2}
    ]


def test_running_out_of_time(cli):
    puzzle = sudoku.generate(size=25, seed=1)
    ran = cli("sudoku", "rate", "--timeout", 1e-6, stdin=puzzle)
    assert (ran.status, ran.lines) == (3, ["timeout"])
    for verb in sudoku.rate, sudoku.deduce, sudoku.explain:
        with pytest.raises(TimeoutError):
            verb(puzzle, timeout=1e-6)


def test_solving_with_chosen_strategies(cli):
    stuck = cli("sudoku", "solve", "--strategies", "Naked Singles, hidden_single", stdin=X_WING)
    word, grid = stuck.out.split()
    assert (stuck.status, word) == (1, "stuck")
    assert 0 < grid.count(".") < X_WING.count(".")
    assert sudoku.solve(grid) == sudoku.solve(X_WING)

    ran = cli("sudoku", "solve", "--strategies", "all", stdin=f"{X_WING}\n{CLASH}")
    assert ran.lines == [sudoku.solve(X_WING), "unsolvable"]
    picture = cli("sudoku", "solve", "--strategies", "singles", "--format", "svg", stdin=X_WING)
    assert picture.out.startswith("<svg")
    unknown = cli("sudoku", "solve", "--strategies", "y-wing", stdin=X_WING)
    assert unknown.status == 2 and "xy-wing" in unknown.err


@pytest.mark.parametrize(
    "masks",
    [
        None,
        "1",
        [[1] * 9] * 9,
        np.ones((9, 8), int),
        np.ones((9, 9)),
        np.full(81, 512),
        -np.ones(81, int),
    ],
)
def test_bad_masks(masks):
    with pytest.raises(PuzzleError):
        sudoku.apply_strategy("pointing", masks)


@pytest.mark.parametrize("strategies", [5, "", "singles,", [None], b"singles", [["singles"]]])
def test_bad_strategies(strategies):
    with pytest.raises(PuzzleError):
        sudoku.rate(X_WING, strategies=strategies)


def test_masks_are_not_changed_and_keep_their_shape():
    masks = sudoku.candidates(X_WING).astype(np.int16).ravel()
    masks.flags.writeable = False
    assert sudoku.apply_strategy("hidden-single", masks).shape == (81,)


def test_shapes():
    jigsaw = sudoku.Shape(6, regions=JIGSAW_6)
    assert jigsaw == sudoku.Shape(6, regions=jigsaw.regions) == pickle.loads(pickle.dumps(jigsaw))
    assert repr(jigsaw) == f"Shape(6, regions='{JIGSAW_6}')"
    assert (jigsaw.unit_name(13), jigsaw.classic) == ("region 2", False)
    assert sudoku.Shape(regions=sudoku.Shape().regions + 1).classic


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((10,), "size must be one of"),
        ((4, "yes"), "true or false"),
        ((4, False, "AABB"), "name 4 cells"),
        ((4, False, "AAAA ABBB CCCC DDDD"), "region 'A' has 5 cells"),
        ((4, False, [[1, 2], [3]]), "differ in length"),
        ((4, False, 1.5), "text or whole numbers"),
    ],
)
def test_bad_shapes(arguments, message):
    with pytest.raises(PuzzleError, match=message):
        sudoku.Shape(*arguments)


@pytest.mark.parametrize("verb", ["rate", "explain --hint", "solve --strategies singles"])
def test_a_puzzle_with_other_rules_is_an_error_in_its_place(cli, verb):
    killer = ".Cage~10~R1C1~R1C2"
    ran = cli("sudoku", *verb.split(), stdin=f"{X_WING}\n{killer}\n{X_WING}")
    first, error, last = ran.lines
    assert first == last and "cannot handle the cage" in error
    assert (ran.status, ran.err[:10]) == (2, "<stdin>:2:")
    with pytest.raises(PuzzleError, match="cannot handle the cage"):
        sudoku.rate_many([X_WING, killer])


def test_a_grid_that_the_strategies_do_not_finish_is_zeros_in_an_array(cli, tmp_path):
    easy, path = sudoku.generate(level="easy", seed=1), tmp_path / "grids.npy"
    words = "sudoku", "solve", "--strategies", "singles", "-o", path
    assert cli(*words, stdin=f"{X_WING}\n{easy}\n{CLASH}").status == 1
    assert np.count_nonzero(np.load(path), axis=(1, 2)).tolist() == [0, 81, 0]
