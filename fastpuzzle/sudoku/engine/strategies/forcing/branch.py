"""What follows from one assumption: a true candidate's rivals are false, and the last member of
a group is true. Each deduction is kept with its reason, in the assumption's trace."""

from typing import Annotated

import numpy as np

from fastpuzzle._native import vector
from fastpuzzle._native.bits import lowest_bit, popcount
from fastpuzzle._native.kernel import U8, U16, U64, helper, inlined
from fastpuzzle._native.memory import scratch
from fastpuzzle._native.records import Int32, Record, Records, UInt8, UInt16
from fastpuzzle._native.vector import Vector
from fastpuzzle.sudoku.engine.strategies.forcing.network import (
    CELL,
    MOST_GROUPS,
    Network,
    group_of,
    rivals_of,
    seats_of,
)
from fastpuzzle.sudoku.engine.strategies.forcing.sets import MOST, WORDS, get, listed, put
from fastpuzzle.sudoku.engine.strategies.forms import NISHIO, STATIC

FALSE, TRUE, UNKNOWN = range(3)
ASSUMED, RIVAL, LAST, FOUND = range(4)  # a reason's source is nothing, a rival, a group, a finding
NO_CLASH = -1
MOST_FINDINGS = 40_000
LONGEST_PATH = 50


class Reason(Record):
    kind: UInt8
    depth: UInt8  # no proof of it has fewer deductions
    source: UInt16


class Trace(Record):
    """The deductions of one branch. If it clashes, a candidate has a second, opposite reason."""

    decided: Annotated[U64, 2 * WORDS]  # the sets of the FALSE and the TRUE candidates
    clash: Int32
    clash_reason: Reason
    padding: Annotated[U64, WORDS - 1]
    reasons: Annotated[Records[Reason], MOST]


class Finding(Record):
    """A pattern or a chain within a branch, which makes some candidates false."""

    alive: Annotated[U64, WORDS]  # the candidates that were undecided when it was found
    needs: Annotated[U64, WORDS]  # it rests on those of these that were not
    fingerprint: int  # equal chains count only once in a proof; 0 until `needs` is worked out
    size: Int32  # how many deductions it adds to a proof
    kind: UInt8
    form: UInt8
    degree: UInt8
    truth: UInt8
    source: UInt16
    target: UInt16
    length: UInt16
    path: Annotated[U16, LONGEST_PATH + 3]


class State(Record):
    alive: Annotated[U64, WORDS]  # the UNKNOWN candidates, as of the last `take_stock`
    truth: Annotated[U8, MOST]
    left: Annotated[U16, MOST_GROUPS]  # a bit for each member still possible; 0 once one is true


class Branch(Record):
    start: State
    now: State
    findings: Annotated[Records[Finding], MOST_FINDINGS]  # of all the branches from this start
    trues: Annotated[U16, MOST + 32]  # two queues
    falses: Annotated[U16, MOST + 32]
    true_count: int
    trues_done: int
    false_count: int
    falses_done: int
    patterns_done: int  # the falses that have been searched for new patterns
    finding_count: int
    padding: Annotated[U64, 2]


@helper
def set_state(net: Network, state: State, alive: Vector) -> None:
    """The state in which only these candidates are left."""
    put(state.alive, 0, alive)
    state.truth[:] = FALSE
    state.left[: net.group_count] = 0
    for candidate in listed(alive, scratch(np.uint16, MOST)):
        state.truth[candidate] = UNKNOWN
        for seat in seats_of(net, candidate):
            state.left[seat.group] |= seat.bit


@inlined
def is_tried(net: Network, state: State, group: int, level: int) -> bool:
    """Whether a chain may try each member of the group in turn.

    The scale's static chains pass over a group that starts in a cell with two candidates.
    """
    left = state.left[group]
    if popcount(left) < 2:
        return False
    first = net.groups[group].candidates[lowest_bit(left)]
    return level != STATIC or popcount(state.left[group_of(net, first, CELL)]) > 2


@inlined
def copy_state(net: Network, source: State, copy: State) -> None:
    put(copy.alive, 0, get(source.alive, 0))
    copy.truth[:] = source.truth
    copy.left[: net.group_count] = source.left[: net.group_count]


@inlined
def collect(state: State, truth: int, sets: U64, index: int) -> None:
    for word in range(WORDS):
        sets[index * WORDS + word] = vector.where(vector.load(state.truth, 64 * word, 64) == truth)


@inlined
def take_stock(state: State) -> Vector:
    collect(state, UNKNOWN, state.alive, 0)
    return get(state.alive, 0)


@inlined
def decide(branch: Branch, trace: Trace, candidate: int, truth: int, reason: Reason) -> None:
    branch.now.truth[candidate] = truth
    trace.reasons[candidate] = reason
    if truth == TRUE:
        branch.trues[branch.true_count] = candidate
        branch.true_count += 1
    else:
        branch.falses[branch.false_count] = candidate
        branch.false_count += 1


@helper
def assume(net: Network, branch: Branch, trace: Trace, candidate: int, truth: int) -> None:
    copy_state(net, branch.start, branch.now)
    branch.true_count = branch.trues_done = 0
    branch.false_count = branch.falses_done = branch.patterns_done = 0
    trace.clash = NO_CLASH
    decide(branch, trace, candidate, truth, Reason(ASSUMED, 1))


@helper
def close(branch: Branch, trace: Trace) -> None:
    for truth in range(2):
        collect(branch.now, truth, trace.decided, truth)
    for truth in range(2):
        put(trace.decided, truth, get(trace.decided, truth) & get(branch.start.alive, 0))


@inlined
def follow_true(net: Network, branch: Branch, trace: Trace, candidate: int, level: int) -> None:
    """The queue and the reasons are written without a jump, which could not be predicted."""
    truths, count, rivals = branch.now.truth, branch.false_count, rivals_of(net, candidate)
    reason = Reason(RIVAL, min(trace.reasons[candidate].depth + 1, 255), candidate)
    if level == NISHIO:
        rivals = rivals[net.groups[group_of(net, candidate, CELL)].count - 1 :]
    for rival in rivals:
        truth = truths[rival]
        if truth == TRUE:
            trace.clash, trace.clash_reason = rival, reason
            break
        truths[rival], branch.falses[count] = FALSE, rival
        count += truth == UNKNOWN
    for rival in branch.falses[branch.false_count : count]:
        trace.reasons[rival] = reason
    branch.false_count = count
    for seat in seats_of(net, candidate):
        branch.now.left[seat.group] = 0


@inlined
def follow_false(net: Network, branch: Branch, trace: Trace, candidate: int, level: int) -> None:
    """A static chain does not remember what it has removed."""
    left, forgets = branch.now.left, level == STATIC
    for seat in seats_of(net, candidate)[int(level == NISHIO) :]:
        group = seat.group
        before = left[group]
        rest = before & ~seat.bit
        left[group] = before if forgets else rest
        if rest ^ rest - 1 > rest - 1 >= 0:
            last = net.groups[group].candidates[lowest_bit(rest)]
            reason = Reason(LAST, min(trace.reasons[candidate].depth + 1, 255), group)
            if branch.now.truth[last] == UNKNOWN:
                decide(branch, trace, last, TRUE, reason)
            elif branch.now.truth[last] == FALSE:
                trace.clash, trace.clash_reason = last, reason
                return


@helper
def propagate(net: Network, branch: Branch, trace: Trace, level: int) -> bool:
    """Follow every single, the true candidates first. Returns whether they clash."""
    while trace.clash == NO_CLASH:
        if branch.trues_done < branch.true_count:
            branch.trues_done += 1
            follow_true(net, branch, trace, branch.trues[branch.trues_done - 1], level)
        elif branch.falses_done < branch.false_count:
            branch.falses_done += 1
            follow_false(net, branch, trace, branch.falses[branch.falses_done - 1], level)
        else:
            return False
    return True


@inlined
def next_finding(branch: Branch, kind: int, form: int, size: int) -> Finding:
    """The finding that the next `apply_finding` takes."""
    finding = branch.findings[branch.finding_count]
    put(finding.alive, 0, get(branch.now.alive, 0))
    finding.kind, finding.form, finding.size, finding.fingerprint = kind, form, size, 0
    return finding


@helper
def apply_finding(branch: Branch, trace: Trace, victims: Vector) -> bool:
    """Make the victims false, and keep the finding if any of them is news."""
    before = branch.false_count
    if branch.finding_count < MOST_FINDINGS - 1:
        for victim in listed(victims, scratch(np.uint16, MOST)):
            if branch.now.truth[victim] == UNKNOWN:
                decide(branch, trace, victim, FALSE, Reason(FOUND, 2, branch.finding_count))
    branch.finding_count += branch.false_count > before
    return branch.false_count > before
