"""Make a random full grid, and take givens out of it for as long as its solution stays unique."""

from typing import NamedTuple

import numpy as np

from fastpuzzle._native import random
from fastpuzzle._native.kernel import I64, U8, U32, inlined, kernel
from fastpuzzle._native.memory import scratch
from fastpuzzle.sudoku.kernels.search.solving import EXHAUSTED, load, next_solution
from fastpuzzle.sudoku.kernels.search.state import STEPS, Search


class Site(NamedTuple):
    solution: U8
    puzzle: U8
    orbits: I64  # for each cell, the number of the set of cells that go together
    order: I64  # the orbits, in the order in which they are tried


@kernel
def start_grid(search: Search, order: I64, seed: int, index: int) -> None:
    """Load a blank grid with random preferences, and shuffle the order."""
    stream, masks = scratch(np.int64, 1), scratch(np.uint32, 625)[: search.size**2]
    random.start_stream(stream, seed, index)
    random.permute(stream, order)
    masks[:] = (1 << search.size) - 1
    load(search, masks)
    for candidate in range(search.size**3):
        search.activity[candidate] = (1024 + random.below(stream, 1024)) / 2**20


@kernel
def fill_grid(search: Search, solution: U8, budget: int) -> int:
    search.at[STEPS] = 0
    return next_solution(search, solution, budget)


@inlined
def is_forced(search: Search, site: Site, masks: U32, cell: int, budget: int) -> bool:
    """Whether the budget is enough to prove that the cell can hold no other digit."""
    value = 1 << site.solution[cell] - 1
    masks[cell] ^= value
    load(search, masks)
    masks[cell] = value
    for other in range(len(masks)):  # a second solution is most likely close to the first
        search.liked[other * search.size + site.solution[other] - 1] = 1
    return next_solution(search, scratch(np.uint8, 625)[: len(masks)], budget) == EXHAUSTED


@kernel
def dig(search: Search, site: Site, turn: int, proof_budget: int, budget: int) -> int:
    """Try the orbits from this turn on, and return the turn to go on from."""
    cells, masks = len(site.puzzle), scratch(np.uint32, 625)[: len(site.puzzle)]
    while turn < len(site.order) and budget > 0:
        orbit, safe = site.order[turn], True
        for cell in range(cells):
            is_given = site.puzzle[cell] != 0 and site.orbits[cell] != orbit
            masks[cell] = 1 << site.puzzle[cell] - 1 if is_given else (1 << search.size) - 1
        for cell in range(cells):
            if safe and site.orbits[cell] == orbit:
                safe = is_forced(search, site, masks, cell, proof_budget)
                budget -= search.at[STEPS] + cells
        for cell in range(cells):
            if safe and site.orbits[cell] == orbit:
                site.puzzle[cell] = 0
        turn += 1
    return turn
