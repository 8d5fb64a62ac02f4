"""The forms that steps can take. A stage's `forms` has a bit for each that it wants."""

from fastpuzzle._native.kernel import inlined

# Intersections and hidden subsets. A direct form must leave a hidden single at once.
FROM_REGIONS, DIRECT = range(2)

# Fish, by the lines that they lie in.
OF_ROWS, OF_COLUMNS = range(2)

# Strong links of one digit, by the units that they lie in.
PARALLEL, CROSSED, WITH_REGION, MIXED, GROUPED = range(5)

# Large wings, by how many of the tip's digits are linked to the body.
ONE_LINK, TWO_LINKS = range(2)

# Deadly patterns: types 1 to 4.
LONE_GUARD, ONE_DIGIT, SUBSET, LOCKED_DIGIT = range(1, 5)

# Alternating chains. A stage's degree says where their strong links may lie.
OPEN, LOOP = range(2)
IN_UNITS, IN_CELLS = 1, 2

# Forcing chains. The first three rest on one candidate: it is true, it is false, or either.
IF_TRUE, IF_FALSE, EITHER_WAY, EACH_DIGIT, EACH_PLACE = range(5)

# What a forcing chain can find within a branch: a pattern of these forms, an alternating chain
# that is IF_TRUE, IF_FALSE or AS_LOOP, or the claim of another forcing chain.
A_PATTERN, A_CHAIN, A_CLAIM = range(3)
LOCKED, HIDDEN_PAIR, NAKED_PAIR, X_WING = range(4)
AS_LOOP = 2

# What a forcing chain may use, which is its stage's degree. From PLUS on it has intersections and
# pairs. NESTS_STATIC adds to NESTS_CHAINS, and NESTS_TWICE to NESTS_DYNAMIC.
NISHIO, STATIC, DYNAMIC, PLUS, NESTS_CHAINS, NESTS_STATIC, NESTS_DYNAMIC, NESTS_TWICE = range(8)


@inlined
def length_extra(deductions: int) -> int:
    """The scale adds a tenth each time that a chain grows by a half or a third."""
    extra = 0
    while deductions - 2 > (6 if extra % 2 else 4) << extra // 2:
        extra += 1
    return extra
