"""The search that learns clauses."""

from fastpuzzle import sudoku
from fastpuzzle.sudoku.engine.general.driver import new_job
from fastpuzzle.sudoku.engine.general.learner.driver import own_learner
from fastpuzzle.sudoku.engine.general.learner.search import advance
from fastpuzzle.sudoku.model import masks_of


def test_it_counts_right_while_it_forgets_clauses():
    puzzles = sudoku.generate_many(8, seed=4)
    puzzles[:, 0, :] = 0
    learner, rooms = own_learner(sudoku.Shape()), []
    for puzzle in puzzles:
        job = new_job(masks_of(puzzle)[None], 50_000)
        advance(learner, job, 1)
        learner.progress.clause_room = 64
        advance(learner, job, 10**12)
        assert job.counts[0] == sudoku.count(puzzle, limit=50_000)
        rooms.append(learner.progress.clause_room)
    assert max(rooms) > 200  # it grows each time that clauses are dropped
