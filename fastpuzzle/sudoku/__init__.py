"""Solve, check, explain, rate and generate sudokus."""

from typing import TYPE_CHECKING

from fastpuzzle._lazy import exports

if TYPE_CHECKING:
    from fastpuzzle.sudoku import variants as variants
    from fastpuzzle.sudoku.checking import check as check, check_many as check_many
    from fastpuzzle.sudoku.describing import describe_batches as describe_batches
    from fastpuzzle.sudoku.equivalence import (
        canon as canon,
        canon_batches as canon_batches,
        canon_many as canon_many,
        shuffle as shuffle,
        shuffle_batches as shuffle_batches,
        shuffle_many as shuffle_many,
    )
    from fastpuzzle.sudoku.generating import (
        generate as generate,
        generate_batches as generate_batches,
        generate_many as generate_many,
    )
    from fastpuzzle.sudoku.grids import read_batches as read_batches
    from fastpuzzle.sudoku.minimizing import (
        minimize as minimize,
        minimize_batches as minimize_batches,
        minimize_many as minimize_many,
    )
    from fastpuzzle.sudoku.pencilling import (
        candidates as candidates,
        candidates_batches as candidates_batches,
        candidates_many as candidates_many,
    )
    from fastpuzzle.sudoku.publishing import page as page, print as print
    from fastpuzzle.sudoku.reasoning.catalog import STRATEGIES as STRATEGIES
    from fastpuzzle.sudoku.reasoning.comparing import (
        Comparison as Comparison,
        strategies as strategies,
    )
    from fastpuzzle.sudoku.reasoning.deducing import (
        Deduced as Deduced,
        apply_strategy as apply_strategy,
        deduce as deduce,
        deduce_batches as deduce_batches,
    )
    from fastpuzzle.sudoku.reasoning.explaining import (
        Explanation as Explanation,
        Explanations as Explanations,
        Step as Step,
        explain as explain,
        explain_batches as explain_batches,
        explain_many as explain_many,
    )
    from fastpuzzle.sudoku.reasoning.rating import (
        Rating as Rating,
        rate as rate,
        rate_batches as rate_batches,
        rate_many as rate_many,
    )
    from fastpuzzle.sudoku.shape import Shape as Shape
    from fastpuzzle.sudoku.solving import (
        Solved as Solved,
        count as count,
        count_many as count_many,
        euler as euler,
        solution_batches as solution_batches,
        solutions as solutions,
        solve as solve,
        solve_batches as solve_batches,
        solve_many as solve_many,
    )
    from fastpuzzle.sudoku.text import parse as parse, read as read
    from fastpuzzle.sudoku.verifying import (
        Verdicts as Verdicts,
        verify as verify,
        verify_batches as verify_batches,
        verify_many as verify_many,
    )
else:
    __getattr__, __dir__, __all__ = exports(__name__)
