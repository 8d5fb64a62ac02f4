"""Make a random full grid, and take givens out of it for as long as its solution stays unique."""

from typing import NamedTuple

import numpy as np

from fastpuzzle._native import random
from fastpuzzle._native.kernel import I64, U8, inlined, kernel
from fastpuzzle._native.memory import scratch
from fastpuzzle.sudoku.engine.general.solving import EXHAUSTED, PAUSED, load, next_solution
from fastpuzzle.sudoku.engine.general.state import NONE, STEPS, Search

# The entries of `Site.at`. The cells of this turn's orbit before PROVED are forced.
TURN, PROVED, PROVING = range(3)


class Site(NamedTuple):
    solution: U8
    puzzle: U8
    orbits: I64  # for each cell, the number of the set of cells that go together
    order: I64  # the orbits, in the order in which they are tried
    at: I64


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
def next_given(site: Site) -> int:
    """The next given of this turn's orbit, or NONE."""
    for cell in range(site.at[PROVED], len(site.puzzle)):
        if site.puzzle[cell] and site.orbits[cell] == site.order[site.at[TURN]]:
            return cell
    return NONE


@inlined
def load_proof(search: Search, site: Site, given: int) -> None:
    """Look for another digit in this cell, with the orbit's later cells blank."""
    masks, every = scratch(np.uint32, 625)[: len(site.puzzle)], (1 << search.size) - 1
    for cell in range(len(masks)):
        is_tried = cell >= given and site.orbits[cell] == site.orbits[given]
        masks[cell] = every if is_tried or not site.puzzle[cell] else 1 << site.puzzle[cell] - 1
    masks[given] ^= 1 << site.puzzle[given] - 1
    load(search, masks)
    for cell in range(len(masks)):  # a second solution is most likely close to the first
        search.liked[cell * search.size + site.solution[cell] - 1] = 1


@inlined
def end_turn(site: Site, safe: bool) -> None:
    for cell in range(len(site.puzzle)):
        if safe and site.orbits[cell] == site.order[site.at[TURN]]:
            site.puzzle[cell] = 0
    site.at[TURN], site.at[PROVED] = site.at[TURN] + 1, 0


@kernel
def dig(search: Search, site: Site, proof_budget: int, budget: int) -> bool:
    """Take out each orbit whose cells are all proved to be forced. Returns whether it is done."""
    at, spare = site.at, scratch(np.uint8, 625)[: len(site.puzzle)]
    while at[TURN] < len(site.order) and budget > 0:
        given = next_given(site)
        if given == NONE:
            end_turn(site, True)
            continue
        if not at[PROVING]:
            load_proof(search, site, given)
        spent = search.at[STEPS]
        outcome = next_solution(search, spare, min(proof_budget, spent + budget))
        budget -= search.at[STEPS] - spent + len(spare)
        at[PROVING] = outcome == PAUSED and search.at[STEPS] < proof_budget
        if outcome == EXHAUSTED:
            at[PROVED] = given + 1
        elif not at[PROVING]:
            end_turn(site, False)
    return at[TURN] == len(site.order)
