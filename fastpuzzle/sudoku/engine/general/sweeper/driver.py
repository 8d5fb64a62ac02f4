"""Plan a model's sweeps, and give the sweeper its memory."""

from collections.abc import Callable

import numpy as np

from fastpuzzle._native.kernel import I64, U32
from fastpuzzle._native.records import aligned_zeros
from fastpuzzle.sudoku.engine.general.constraints import Constraint
from fastpuzzle.sudoku.engine.general.job import Job
from fastpuzzle.sudoku.engine.general.model import Model
from fastpuzzle.sudoku.engine.general.sweeper import planning, search
from fastpuzzle.sudoku.engine.general.sweeper.branches import Branches, Stacks
from fastpuzzle.sudoku.engine.general.sweeper.choosing import Weights
from fastpuzzle.sudoku.engine.general.sweeper.equations import MOST_SETS
from fastpuzzle.sudoku.engine.general.sweeper.plan import WORDS, Extent, Plan
from fastpuzzle.sudoku.engine.general.sweeper.propagators import LANES
from fastpuzzle.sudoku.engine.general.sweeper.search import Clock, Sweeper
from fastpuzzle.sudoku.engine.general.sweeper.sweep import Grids

LONGEST_IMPLIED = 8  # cells in a sum that follows from the given ones
MOST_TERMS = 5000  # in the given sums; beyond them, none is derived
EXTRA_CONSTRAINTS, EXTRA_NUMBERS = 1000, 24_000  # room for overlaps and implied sums
NUMBERS_A_CALL = 3_000_000  # a sweep's time goes with the numbers in its plan


def new_plan(
    model: Model, units: I64, overlaps: bool = True, longest_implied: int = LONGEST_IMPLIED
) -> Plan:
    """`units` are those of the shape."""
    units, given = model.all_units(units), len(model.numbers)
    most = len(units) + 3 * model.count + EXTRA_CONSTRAINTS  # a sum of two cells makes three
    for_sums = 5 * model.terms + (MOST_SETS + 40) * model.count
    numbers = np.empty(given + units.size + for_sums + EXTRA_NUMBERS, np.int32)
    numbers[:given] = model.numbers
    plan = Plan(
        size=model.size,
        constraints=np.empty(most, Constraint.dtype),
        numbers=numbers,
        groups=np.empty(most, np.int32),
        members=np.empty(most * WORDS, np.uint64),
        peers=np.zeros(model.size**2 * WORDS, np.uint64),
        extent=Extent(numbers=given),
    )
    constraints = np.frombuffer(model.constraints, Constraint.dtype)
    can_derive = 0 < model.terms <= MOST_TERMS
    planning.make_plan(plan, constraints, units, overlaps, longest_implied * can_derive)
    return plan


def new_grids(plan: Plan, most_states: int) -> Grids:
    board_end = plan.size**2 * LANES
    required_end = board_end + plan.extent.groups * LANES
    block = aligned_zeros(required_end + 2 * most_states * LANES, np.uint16)
    return Grids(block[:board_end], block[board_end:required_end], block[required_end:])


def sweeping(model: Model, units: I64) -> Callable[[Job], None]:
    plan, cells = new_plan(model, units), model.size**2
    branches = Branches(cells, np.empty(cells * LANES * (cells + 1), np.uint16), Stacks())
    sweeper = Sweeper(plan, new_grids(plan, model.most_states), branches, Weights(), Clock())
    return lambda job: search.advance(sweeper, job, NUMBERS_A_CALL // plan.extent.numbers + 1)


class Deducer:
    """Finds what follows from a model's rules without a guess."""

    def __init__(self, model: Model, units: I64, overlaps: bool, longest_implied: int) -> None:
        self._plan = new_plan(model, units, overlaps, longest_implied)
        self._grids = new_grids(self._plan, model.most_states)

    def settled(self, masks: U32) -> U32:
        """Each of some grids, narrowed. One that is found to have no solution is all zeros."""
        masks = np.array(masks, np.uint32, order="C")
        for first in range(0, len(masks), LANES):
            search.settle(self._plan, self._grids, masks[first : first + LANES])
        return masks
