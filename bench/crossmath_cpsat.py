"""Crossmath with a bank, for OR-Tools CP-SAT."""

import operator
import time
from collections import Counter

from ortools.sat.python import cp_model

from tests.crossmath.reference import read

# The fastest settings that were found. CP-SAT's defaults take about twice as long.
TUNED = {
    "cp_model_presolve": False,
    "cp_model_probing_level": 0,
    "linearization_level": 0,
    "symmetry_level": 0,
}
LARGEST_STEP = 25**5


def model_of(puzzle, tables):
    """Each equation is arithmetic, or else a table of the bank's numbers that make it true."""
    grid, model = read(puzzle), cp_model.CpModel()
    copies = Counter(grid.bank)
    domain = cp_model.Domain.from_values(sorted(copies))
    numbers = grid.givens | {p: model.new_int_var_from_domain(domain, "") for p in grid.blanks}
    use_bank(model, [numbers[place] for place in grid.blanks], copies)
    for equation in grid.equations:
        if grid.cells[equation[1]] == "=":
            equation = [*equation[2:], equation[1], equation[0]]
        if len(equation) > 5:
            add_long(model, [numbers.get(place, grid.cells[place]) for place in equation], grid)
            continue
        sign, (x, y, z) = grid.cells[equation[1]], (numbers[place] for place in equation[::2])
        if sign in "-/":
            x, z = z, x
        combine = operator.add if sign in "+-" else operator.mul
        if tables:
            xs, ys, zs = ({n} if isinstance(n, int) else copies for n in (x, y, z))
            rows = [(a, b, combine(a, b)) for a in xs for b in ys if combine(a, b) in zs]
            model.add_allowed_assignments([x, y, z], rows)
        elif sign in "+-" or isinstance(x, int) or isinstance(y, int):
            model.add(combine(x, y) == z)
        else:
            model.add_multiplication_equality(z, [x, y])
    return model


def add_long(model, items, grid):
    """An equation of several operands, with its result last."""
    total, term = 0, items[0]
    for sign, number in zip(items[1:-2:2], items[2:-2:2]):
        if sign in "+-":
            total, term = total + term, number if sign == "+" else -number
            continue
        if grid.left_to_right:
            total, term = 0, total + term
        step = model.new_int_var(-LARGEST_STEP, LARGEST_STEP, "")
        product, factor = (step, term) if sign == "*" else (term, step)
        model.add_multiplication_equality(product, [factor, number])
        term = step
    model.add(total + term == items[-1])


def use_bank(model, blanks, copies):
    for value, count in copies.items():
        flags = [model.new_bool_var("") for _ in blanks]
        for blank, flag in zip(blanks, flags):
            model.add(blank == value).only_enforce_if(flag)
            model.add(blank != value).only_enforce_if(~flag)
        model.add(sum(flags) == count)


class Solutions(cp_model.CpSolverSolutionCallback):
    count = 0

    def on_solution_callback(self):
        self.count += 1
        if self.count == 2:
            self.stop_search()


def check(model, limit, settings):
    """The seconds that a search for two solutions takes on one thread: at most about `limit`."""
    solver, found = cp_model.CpSolver(), Solutions()
    usual = {"num_workers": 1, "enumerate_all_solutions": True, "max_time_in_seconds": limit}
    for name, value in (usual | settings).items():
        setattr(solver.parameters, name, value)
    start = time.process_time()
    status = solver.solve(model, found)
    seconds = time.process_time() - start
    assert status != cp_model.INFEASIBLE
    return seconds
