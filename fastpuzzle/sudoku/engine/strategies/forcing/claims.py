"""What the branches prove, alone or together, and how many deductions each proof takes."""

from typing import Annotated

import numpy as np

from fastpuzzle._native import vector
from fastpuzzle._native.bits import bits, lowest_bit, popcount
from fastpuzzle._native.kernel import I64, U16, U64, helper, inlined
from fastpuzzle._native.memory import scratch, view
from fastpuzzle._native.random import scramble
from fastpuzzle._native.records import Record, Records, UInt8, UInt16
from fastpuzzle._native.vector import Vector
from fastpuzzle.sudoku.engine.strategies.forcing.branch import (
    FALSE,
    FOUND,
    LAST,
    NO_CLASH,
    RIVAL,
    TRUE,
    Branch,
    Reason,
    Trace,
    is_tried,
)
from fastpuzzle.sudoku.engine.strategies.forcing.inner import Layers, trace_chain
from fastpuzzle.sudoku.engine.strategies.forcing.network import CELL, Network, group_of
from fastpuzzle.sudoku.engine.strategies.forcing.reach import Reach
from fastpuzzle.sudoku.engine.strategies.forcing.sets import (
    MOST,
    TWICE_MOST,
    WORDS,
    get,
    join,
    listed,
    nothing,
    put,
)
from fastpuzzle.sudoku.engine.strategies.forcing.sorting import sort
from fastpuzzle.sudoku.engine.strategies.forms import (
    EACH_DIGIT,
    EACH_PLACE,
    EITHER_WAY,
    IF_FALSE,
    IF_TRUE,
    NISHIO,
    STATIC,
)

NO_CLAIM = 2**62
NO_LIMIT = 10_000
MOST_NESTED = 256
RANKS = np.array([3, 3, 0, 1, 2])  # for each form, its place among claims that are equally long


class Claim(Record):
    """That a candidate is true or false. Sorted as one number, whose last field counts most."""

    target: UInt16  # plus MOST if it is false, so that the true ones come first
    first_root: UInt16
    kind: UInt8  # of the source, if that is a group
    rank: UInt8
    size: UInt16


class Proof(Record):
    """A claim in full, and what `weigh` has found out about it.

    The source is a candidate for the forms up to EITHER_WAY, and a group for the others.
    """

    needs: Annotated[U64, WORDS]
    form: int
    source: int
    target: int
    truth: int
    size: int
    fingerprint: int
    nested_count: int
    visit: int
    nested: Annotated[I64, MOST_NESTED]  # the fingerprints of the chains in it
    visited: Annotated[I64, MOST]


class Scan(Record):
    """Every branch from one start, and the shortest claim about each candidate."""

    branch: Branch
    traces: Annotated[Records[Trace], 2 * MOST]  # for each candidate FALSE, then TRUE
    start_reach: Reach
    reach: Reach
    layers: Layers
    proof: Proof
    claims: Annotated[I64, 2 * MOST]  # in the same order as the traces
    forms: Annotated[U16, 2 * MOST]
    sources: Annotated[U16, 2 * MOST]
    level: int
    limit: int  # longer claims are of no use
    only_shortest: int
    reach_is_stale: int
    padding: Annotated[U64, 4]


@inlined
def trace_of(scan: Scan, candidate: int, truth: int) -> Trace:
    return scan.traces[2 * candidate + truth]


@helper
def add_nested(net: Network, scan: Scan, number: int) -> Vector:
    """Count a finding into the proof. Returns the false candidates that it rests on."""
    proof, finding = scan.proof, scan.branch.findings[number]
    if not finding.fingerprint:
        trace_chain(net, finding)
    is_new = proof.nested_count < MOST_NESTED
    for known in proof.nested[: proof.nested_count]:
        is_new &= known != finding.fingerprint
    if is_new:
        proof.nested[proof.nested_count] = finding.fingerprint
        proof.nested_count += 1
        proof.size += finding.size
    join(proof.needs, 0, get(finding.needs, 0))
    return get(finding.needs, 0) & ~get(finding.alive, 0) & get(scan.branch.start.alive, 0)


@helper
def add_ancestors(
    net: Network, scan: Scan, trace: Trace, candidate: int, reason: Reason, limit: int
) -> None:
    """Count a deduction and all that it rests on into the proof, until that passes the limit."""
    proof, queue, done, count = scan.proof, scratch(np.uint16, TWICE_MOST), 0, 0
    visit = proof.visit = proof.visit + 1
    visited, fingerprint = proof.visited, 0
    while True:
        fingerprint += scramble(4 * candidate + reason.kind) >> 16
        if reason.kind == RIVAL:
            queue[count] = reason.source
            count += visited[reason.source] != visit
            visited[reason.source] = visit
        elif reason.kind == LAST:
            join(proof.needs, 0, get(net.group_sets, reason.source))
            members = net.groups[reason.source].candidates
            for index in bits(scan.branch.start.left[reason.source]):
                parent = queue[count] = members[index]
                is_new = (visited[parent] != visit) & (parent != candidate)
                visited[parent] = visit if is_new else visited[parent]
                count += is_new
        elif reason.kind == FOUND:
            for parent in listed(add_nested(net, scan, reason.source), scratch(np.uint16, MOST)):
                queue[count] = parent
                count += visited[parent] != visit
                visited[parent] = visit
        if done == count or proof.size + count >= limit:
            break
        candidate = queue[done]
        reason = trace.reasons[candidate]
        done += 1
    proof.size += count + 1
    proof.fingerprint += fingerprint


@helper
def weigh(net: Network, scan: Scan, form: int, source: int, target: int, limit: int) -> int:
    """The number of deductions in a claim's proof, or some number above the limit."""
    proof = scan.proof
    proof.size = proof.fingerprint = proof.nested_count = 0
    put(proof.needs, 0, nothing())
    if form < EITHER_WAY:
        trace = trace_of(scan, source, form == IF_TRUE)
        add_ancestors(net, scan, trace, trace.clash, trace.clash_reason, limit)
        add_ancestors(net, scan, trace, trace.clash, trace.reasons[trace.clash], limit)
    elif form == EITHER_WAY:
        for truth in range(2):
            trace = trace_of(scan, source, truth)
            add_ancestors(net, scan, trace, target, trace.reasons[target], limit)
    else:
        put(proof.needs, 0, get(net.group_sets, source))
        for index in bits(scan.branch.start.left[source]):
            trace = trace_of(scan, net.groups[source].candidates[index], TRUE)
            if proof.size <= limit:
                add_ancestors(net, scan, trace, target, trace.reasons[target], limit)
    return proof.size


@helper
def consider(
    net: Network, scan: Scan, form: int, source: int, target: int, truth: int, least: int
) -> None:
    """Keep a claim of at least this size, if it is the shortest about its target so far."""
    slot, number = 2 * target + truth, scratch(np.int64, 1)
    limit = min(scan.limit, view(scan.claims, Claim)[slot].size)
    if least > limit:
        return
    size = least if scan.level == STATIC else weigh(net, scan, form, source, target, limit)
    first_root, kind = source, 0
    if form >= EACH_DIGIT:
        first_root = net.groups[source].candidates[lowest_bit(scan.branch.start.left[source])]
        kind = net.groups[source].kind
    rank = view(RANKS, np.int64)[form]
    view(number, Claim)[0] = Claim(target if truth else MOST + target, first_root, kind, rank, size)
    if size <= limit and number[0] < scan.claims[slot]:
        scan.claims[slot], scan.forms[slot], scan.sources[slot] = number[0], form, source
        scan.limit = size if scan.only_shortest else scan.limit


@inlined
def consider_clashes(net: Network, scan: Scan, roots: U16) -> None:
    for root in roots:
        for truth in range(2):
            trace = trace_of(scan, root, truth)
            if trace.clash != NO_CLASH:
                least = trace.clash_reason.depth + trace.reasons[trace.clash].depth
                consider(net, scan, IF_TRUE if truth else IF_FALSE, root, root, 1 - truth, least)


@helper
def consider_agreement(net: Network, scan: Scan, form: int, source: int, traces: U16) -> None:
    """Whatever all these traces have decided alike holds, since one of their assumptions does."""
    for truth in range(2):
        common = get(scan.branch.start.alive, 0)
        for trace in traces:
            common &= get(scan.traces[trace].decided, truth)
        for target in listed(common, scratch(np.uint16, MOST)):
            least = 0
            for trace in traces:
                least += scan.traces[trace].reasons[target].depth
            consider(net, scan, form, source, target, truth, least)


@helper
def conclude(net: Network, scan: Scan, followed: Vector, only_shortest: bool) -> I64:
    """Every target's shortest claim, in order, from the branches of these candidates."""
    roots, traces = listed(followed, scratch(np.uint16, MOST)), scratch(np.uint16, 16)
    left = scan.branch.start.left
    scan.claims[: 2 * net.count] = NO_CLAIM
    scan.limit, scan.only_shortest, scan.proof.visit = NO_LIMIT, only_shortest, 0
    scan.proof.visited[: net.count] = 0
    if scan.level != STATIC:
        consider_clashes(net, scan, roots)
    for root in roots[: len(roots) * (scan.level > STATIC)]:
        if popcount(left[group_of(net, root, CELL)]) > 2:
            traces[0], traces[1] = 2 * root + FALSE, 2 * root + TRUE
            consider_agreement(net, scan, EITHER_WAY, root, traces[:2])
    missing = get(scan.branch.start.alive, 0) & ~followed
    for group in range(net.group_count * (scan.level != NISHIO)):
        if is_tried(net, scan.branch.start, group, scan.level) and not vector.where(
            get(net.group_sets, group) & missing
        ):
            count = 0
            for index in bits(left[group]):
                traces[count], count = 2 * net.groups[group].candidates[index] + TRUE, count + 1
            form = EACH_DIGIT if net.groups[group].kind == CELL else EACH_PLACE
            consider_agreement(net, scan, form, group, traces[:count])
    count = 0
    for slot in range(2 * net.count):
        useful = view(scan.claims, Claim)[slot].size <= scan.limit
        scan.claims[count] = scan.claims[slot]
        count += useful
    sort(scan.claims[:count])
    return scan.claims[:count]


@inlined
def spell_out(scan: Scan, claim: Claim) -> Proof:
    proof = scan.proof
    proof.target, proof.truth = claim.target % MOST, claim.target < MOST
    slot = 2 * proof.target + proof.truth
    proof.form, proof.source = scan.forms[slot], scan.sources[slot]
    return proof
