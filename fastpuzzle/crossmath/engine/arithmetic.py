"""Whether an equation holds, and what its one blank must be. Nothing here overflows."""

from fastpuzzle._native.kernel import I64, helper, inlined
from fastpuzzle.crossmath.engine.board import ADD, LONG, QUOTIENT, SUM, TAKE, Board
from fastpuzzle.crossmath.engine.packing import MINUS, OVER, PLUS, TIMES

LARGEST_STEP = 4 * 10**18  # two of them still add up within 64 bits

# What a step gives in place of a number.
IMPOSSIBLE, TOO_BIG, ANYTHING = -(2**62) - 1, -(2**62) - 2, -(2**62) - 3


@inlined
def is_number(result: int) -> bool:
    return result > IMPOSSIBLE


@helper
def apply(a: int, sign: int, b: int) -> int:
    if not is_number(a):
        return a
    if not is_number(b):
        return b
    if sign == OVER:
        return a // b if b and not a % b else IMPOSSIBLE
    if sign == TIMES:
        return a * b if abs(float(a) * float(b)) <= LARGEST_STEP else TOO_BIG
    result = a + b if sign in (PLUS, ADD) else a - b
    return result if abs(result) <= LARGEST_STEP else TOO_BIG


@inlined
def factor(product: int, other: int) -> int:
    return ANYTHING if not product and not other else apply(product, OVER, other)


@inlined
def term_end(board: Board, first: int, end: int) -> int:
    member = first + 1
    while member < end and board.steps[member] < ADD:
        member += 1
    return member


@helper
def term_value(board: Board, values: I64, first: int, end: int) -> int:
    value = values[board.members[first]]
    for member in range(first + 1, end):
        value = apply(value, board.steps[member], values[board.members[member]])
    return value


@helper
def other_terms(board: Board, values: I64, equation: int, blank: int) -> tuple[int, int, int]:
    """The sum of the terms without the member `blank`, and the two ends of the term with it."""
    first, end = board.equations[equation].start, board.equations[equation].end
    total = own_first = own_end = 0
    while first < end:
        after = term_end(board, first, end)
        if first <= blank < after:
            own_first, own_end = first, after
        else:
            total = apply(total, board.steps[first], term_value(board, values, first, after))
        first = after
    return total, own_first, own_end


@helper
def imbalance(board: Board, values: I64, equation: int) -> int:
    """0 if the equation, which has no blank, is true. Only a long one can give TOO_BIG."""
    kind, members = board.equations[equation].kind, board.members[board.equations[equation].start :]
    if kind == LONG:
        return other_terms(board, values, equation, -1)[0]
    x, y, z = values[members[0]], values[members[1]], values[members[2]]
    if kind == SUM:
        return x + y - z
    return 0 if apply(x, TIMES, y) == z and (y != 0 or kind != QUOTIENT) else IMPOSSIBLE


@inlined
def missing(board: Board, values: I64, equation: int, blank: int) -> int:
    """The value that the member `blank` needs. ANYTHING says that each value has to be tried."""
    kind, start = board.equations[equation].kind, board.equations[equation].start
    if kind == LONG:
        return missing_in_long(board, values, equation, blank)
    members = board.members
    x, y, z = values[members[start]], values[members[start + 1]], values[members[start + 2]]
    other = y if blank == start else x
    if kind == SUM:
        return x + y if blank == start + 2 else z - other
    if kind == QUOTIENT and not (z if blank == start + 1 else y):
        return ANYTHING if blank == start + 1 and not x else IMPOSSIBLE
    if blank == start + 2:
        return max(apply(x, TIMES, y), IMPOSSIBLE)  # too big for a step is too big for a cell
    return factor(z, other)


@helper
def missing_in_long(board: Board, values: I64, equation: int, blank: int) -> int:
    """Move the other terms across, then undo the steps of the blank's own term from its end."""
    total, first, end = other_terms(board, values, equation, blank)
    target = total if board.steps[first] == TAKE else apply(0, MINUS, total)
    for member in range(end - 1, blank, -1):
        target = undo(target, board.steps[member], values[board.members[member]])
    if blank == first or not is_number(target):
        return target
    before, sign = term_value(board, values, first, blank), board.steps[blank]
    if sign == PLUS:
        return apply(target, MINUS, before)
    if sign == MINUS:
        return apply(before, MINUS, target)
    if sign == TIMES:
        return factor(target, before)
    return factor(before, target) if before or not target else IMPOSSIBLE


@inlined
def undo(result: int, sign: int, operand: int) -> int:
    if sign == TIMES:
        return factor(result, operand)
    if sign == OVER:
        return apply(result, TIMES, operand) if operand else IMPOSSIBLE
    return apply(result, MINUS if sign == PLUS else PLUS, operand)


@helper
def can_balance(board: Board, equation: int, least: I64, most: I64) -> bool:
    """False if the two sides of a long equation cannot meet, given each member's bounds."""
    start, end = board.equations[equation].start, board.equations[equation].end
    total_low = total_high = low = high = 0
    for member in range(end - start):
        step, small, big = board.steps[start + member], least[member], most[member]
        if step >= ADD:
            side, low, high = step, small, big
        else:
            low, high = bounds(low, high, step, small, big)
        if start + member + 1 == end or board.steps[start + member + 1] >= ADD:
            total_low, total_high = bounds(total_low, total_high, side, low, high)
        if not is_number(min(low, high, total_low, total_high)):
            return True
    return total_low <= 0 <= total_high


@helper
def bounds(low: int, high: int, sign: int, small: int, big: int) -> tuple[int, int]:
    """The least and the most that a step can give. A factor or a divisor is never negative."""
    if sign == OVER:
        small, big = max(small, 1), max(big, 1)
        return low // (small if low < 0 else big), high // (big if high < 0 else small)
    if sign == TIMES:
        small, big = big if low < 0 else small, small if high < 0 else big
    elif sign in (MINUS, TAKE):
        small, big = big, small
    return apply(low, sign, small), apply(high, sign, big)
