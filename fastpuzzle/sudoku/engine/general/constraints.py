"""The few kinds of constraint that every rule is made of, as Python hands them to the kernels.

Each has some cells, some data and one value:

| Kind | Says | Data | Value |
|---|---|---|---|
| GROUP | the cells differ | the sets of digits that they may hold; none for any | |
| SUM | the cells, each times its weight, add up | the weights | the total |
| PAIR | the first cell goes with each other one | for each digit, those that go with it | |
| AUTOMATON | the cells spell a path from START to ACCEPT | its edges | the number of states |
"""

from fastpuzzle._native.kernel import I32, inlined
from fastpuzzle._native.records import Int32, Record

GROUP, SUM, PAIR, AUTOMATON, OVERLAP = range(5)  # the last is for the sweeper's own use
START, ACCEPT = 0, 1
LARGEST_SUM = 16_000  # a sum's slack must fit in a signed 16-bit lane


class Constraint(Record):
    """Its cells and then its data lie in one array of numbers."""

    kind: Int32
    value: Int32
    cells_start: Int32
    data_start: Int32
    end: Int32


class Edge(Record):
    """A move of an automaton. The edges are in the order of their positions."""

    position: Int32
    source: Int32
    target: Int32
    digits: Int32


@inlined
def cells_of(constraint: Constraint, numbers: I32) -> I32:
    return numbers[constraint.cells_start : constraint.data_start]


@inlined
def data_of(constraint: Constraint, numbers: I32) -> I32:
    return numbers[constraint.data_start : constraint.end]
