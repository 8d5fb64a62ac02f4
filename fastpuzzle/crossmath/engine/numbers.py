"""Choose the numbers of a new equation, around those that it shares with others.

An equation is made of *facts*, x + y = z or x * y = z: one for each sign. Its numbers lie in
`values`, where HIDDEN marks one that is still to be chosen.
"""

from typing import NamedTuple

from fastpuzzle._native.bits import highest_bit
from fastpuzzle._native.kernel import I64, helper, inlined
from fastpuzzle._native.random import below
from fastpuzzle.crossmath.engine.packing import HIDDEN, MINUS, OVER, TIMES

MOST_DIVISORS_TRIED = 32
STEP = 4  # where `values` keeps the result of the first of two signs


class Recipe(NamedTuple):
    """What to generate."""

    equations: int
    signs: int  # bit k is set for the sign PLUS - k
    low: int
    high: int
    operands: int
    banked: bool
    level: int  # or ANY_LEVEL
    aim: int  # the percentage of the numbers to hide
    most: int  # the percentage to go on to, if the level needs it
    columns: int  # of numbers, at most
    rows: int


ANY_LEVEL = -1


@inlined
def between(random: I64, least: int, most: int) -> int:
    return least + below(random, max(most - least + 1, 1))


@helper
def square_root(number: int) -> int:
    """Rounded down."""
    root = 0
    for place in range(highest_bit(number) // 2, -1, -1):
        trial = root | 1 << place
        root = trial if trial * trial <= number else root
    return root


@inlined
def first_part(random: I64, total: int, least: int, high: int, multiply: bool) -> int:
    """One of two numbers that can make `total`, which may be HIDDEN."""
    if not multiply:
        total = between(random, 2 * least, high) if total == HIDDEN else total
        return between(random, least, total - least)
    root = square_root(high if total == HIDDEN else total)
    divisor = between(random, least, root)
    for _ in range(0 if total == HIDDEN else min(root, MOST_DIVISORS_TRIED)):
        if not total % divisor:
            break
        divisor = divisor - 1 if divisor > least else max(root, least)
    return divisor


@helper
def fill_fact(recipe: Recipe, random: I64, values: I64, a: int, sign: int, b: int, c: int) -> bool:
    """Make values[a] `sign` values[b] = values[c] true, with no 0 and no factor of 1."""
    multiply = sign <= TIMES
    least = max(recipe.low, 1 + multiply)
    x, y, z = (c, b, a) if sign in (MINUS, OVER) else (a, b, c)
    if values[x] == HIDDEN and (values[y] != HIDDEN or below(random, 2)):
        x, y = y, x
    if values[x] == HIDDEN:
        values[x] = first_part(random, values[z], least, recipe.high, multiply)
    if values[y] == HIDDEN:
        limit = recipe.high if values[z] == HIDDEN else values[z]
        rest = limit // values[x] if multiply else limit - values[x]
        values[y] = between(random, least, rest) if values[z] == HIDDEN else rest
    result = values[x] * values[y] if multiply else values[x] + values[y]
    if values[z] == HIDDEN:
        values[z] = result
    return values[z] == result <= recipe.high and min(values[x], values[y]) >= least


@inlined
def fill_two_facts(recipe: Recipe, random: I64, values: I64, sign: int, second: int) -> bool:
    """Make `a sign b second c = d` true, with no number that only undoes another."""
    late = sign >= MINUS and second <= TIMES  # the second sign is worked first
    in_step = (values[1] != HIDDEN) + (values[2 if late else 0] != HIDDEN)
    after_step = (values[3] != HIDDEN) + (values[0 if late else 2] != HIDDEN)
    step_first = in_step >= after_step  # the fact with more numbers settled has less choice
    for turn in range(2):
        if (turn == 0) == step_first:
            a, between_them, b, c = (1, second, 2, STEP) if late else (0, sign, 1, STEP)
        else:
            a, between_them, b, c = (0, sign, STEP, 3) if late else (STEP, second, 2, 3)
        if not fill_fact(recipe, random, values, a, between_them, b, c):
            return False
    return values[3] != values[0] and values[3] != values[1] and values[3] != values[2]


@inlined
def fill_equation(recipe: Recipe, random: I64, values: I64, sign: int, second: int) -> bool:
    """`values` are the operands and then the result. A `second` sign of 0 is none."""
    values[STEP] = HIDDEN
    if second:
        return fill_two_facts(recipe, random, values, sign, second)
    return fill_fact(recipe, random, values, 0, sign, 1, 2)


@inlined
def fingerprint(values: I64, count: int) -> int:
    """The same for 3 + 4 = 7 and 7 - 4 = 3, and seldom for other equations."""
    total, squares = 0, 0
    for value in values[:count]:
        total, squares = total + value, squares + value * value
    return 1_000_003 * total + squares
