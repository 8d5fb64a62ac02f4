"""One grid of each kind, as the arguments of both `Shape` and `reference.units_of`."""

import pytest

JIGSAW_6 = "AAABBB" "AACCBB" "ACCDDB" "ECCDDF" "EEDDFF" "EEEFFF"  # fmt: skip
JIGSAW_9 = (
    "AAAABBCCC" "AAABBBCCC" "AADBBBBCC" "DDDEEEFFC" "DDDEEEFFF"
    "GDDEEEFFF" "GGHHHHFII" "GGGHHHIII" "GGGHHIIII"
)  # fmt: skip

RULES = {
    "4": (4,),
    "4 diagonal": (4, True),
    "6": (6,),
    "6 jigsaw": (6, False, JIGSAW_6),
    "9": (9,),
    "9 diagonal": (9, True),
    "9 jigsaw": (9, False, JIGSAW_9),
    "12": (12,),
    "16": (16,),
    "16 diagonal": (16, True),
    "25": (25,),
}


def each_shape(largest=25):
    chosen = {name: rules for name, rules in RULES.items() if rules[0] <= largest}
    return pytest.mark.parametrize("rules", chosen.values(), ids=chosen)
