"""Follow every assumption at one level, and take the shortest proof that they give."""

import numpy as np

from fastpuzzle._native import vector
from fastpuzzle._native.kernel import U8, U64, helper, inlined, kernel
from fastpuzzle._native.memory import scratch, view
from fastpuzzle._native.records import Record, Records
from fastpuzzle._native.vector import Vector
from fastpuzzle.sudoku.engine.strategies.board import Board, is_new_digit, positions_in
from fastpuzzle.sudoku.engine.strategies.forcing.branch import (
    FALSE,
    TRUE,
    Finding,
    Trace,
    apply_finding,
    assume,
    close,
    copy_state,
    next_finding,
    propagate,
    set_state,
    take_stock,
)
from fastpuzzle.sudoku.engine.strategies.forcing.claims import (
    NO_LIMIT,
    Claim,
    Proof,
    Scan,
    conclude,
    spell_out,
    trace_of,
    weigh,
)
from fastpuzzle.sudoku.engine.strategies.forcing.inner import apply_chains, trace_chain
from fastpuzzle.sudoku.engine.strategies.forcing.network import (
    CELL,
    Network,
    build_network,
    group_of,
)
from fastpuzzle.sudoku.engine.strategies.forcing.patterns import find_patterns
from fastpuzzle.sudoku.engine.strategies.forcing.reach import (
    add_links,
    agreeing,
    clear_reach,
    copy_reach,
    self_defeating,
)
from fastpuzzle.sudoku.engine.strategies.forcing.sets import MOST, get, listed, nothing, only, put
from fastpuzzle.sudoku.engine.strategies.forms import (
    A_CLAIM,
    DYNAMIC,
    EACH_DIGIT,
    EACH_PLACE,
    NESTS_CHAINS,
    NESTS_DYNAMIC,
    NESTS_STATIC,
    NESTS_TWICE,
    NISHIO,
    PLUS,
    STATIC,
    length_extra,
)
from fastpuzzle.sudoku.engine.strategies.steps import (
    NOTHING,
    PLACED,
    STRUCK,
    Stage,
    add_cell,
    offer,
    show,
)

COSTS = np.array([1, 1, 2, 5, 20, 100, 2000, 100_000])  # of one candidate's branches, by level


class Workspace(Record):
    net: Network
    outer: Scan
    inner: Scan


@helper
def start_scan(net: Network, scan: Scan, level: int) -> None:
    """The branch must have its start."""
    scan.level, scan.branch.finding_count = level, 0
    if NESTS_CHAINS <= level <= NESTS_STATIC:
        clear_reach(net, scan.start_reach)
        add_links(net, scan.branch.start, scan.start_reach)


@helper
def grow(net: Network, scan: Scan, trace: Trace) -> bool:
    """Follow a branch as far as its level allows without a second scan. Returns if it clashes."""
    branch = scan.branch
    while not propagate(net, branch, trace, scan.level):
        if scan.level < PLUS:
            return False
        take_stock(branch.now)
        if find_patterns(net, branch, trace):
            continue
        if not NESTS_CHAINS <= scan.level <= NESTS_STATIC:
            return False
        if scan.reach_is_stale:
            copy_reach(net, scan.start_reach, scan.reach)
            scan.reach_is_stale = False
        add_links(net, branch.now, scan.reach)
        victims = self_defeating(net, branch.now, scan.reach)
        if not (vector.where(victims) and apply_chains(net, branch, trace, scan.layers, victims)):
            return False
    return True


@inlined
def begin(net: Network, scan: Scan, candidate: int, truth: int) -> Trace:
    trace, scan.reach_is_stale = trace_of(scan, candidate, truth), True
    assume(net, scan.branch, trace, candidate, truth)
    return trace


@inlined
def victims_of(net: Network, proof: Proof) -> Vector:
    mates = get(net.group_sets, group_of(net, proof.target, CELL)) & -proof.truth
    return mates ^ only(proof.target)


@helper
def nest(space: Workspace, trace: Trace, level: int) -> bool:
    """Apply all that forcing chains of this level prove within the outer branch."""
    net, inner, outer = space.net, space.inner, space.outer.branch
    roots, before = get(outer.now.alive, 0), outer.false_count
    if level == STATIC:
        roots = agreeing(net, outer.now, space.outer.reach)
        if not vector.where(roots):
            return False
    copy_state(net, outer.now, inner.branch.start)
    start_scan(net, inner, level)
    for root in listed(roots, scratch(np.uint16, MOST)):
        for truth in range(TRUE if level == STATIC else FALSE, TRUE + 1):
            inner_trace = begin(net, inner, root, truth)
            grow(net, inner, inner_trace)
            close(inner.branch, inner_trace)
    spared = get(outer.now.alive, 0)
    for claim in view(conclude(net, inner, roots, False), Claim):
        proof = spell_out(inner, claim)
        victims = victims_of(net, proof) & spared
        if vector.where(victims):
            weigh(net, inner, proof.form, proof.source, proof.target, NO_LIMIT)
            finding = next_finding(outer, A_CLAIM, proof.form, claim.size)
            finding.degree, finding.source = level, proof.source
            finding.target, finding.truth = proof.target, proof.truth
            finding.fingerprint = 2 * proof.fingerprint + 1
            put(finding.needs, 0, get(proof.needs, 0))
            apply_finding(outer, trace, victims)
            spared &= ~victims
    return outer.false_count > before


@helper
def follow(space: Workspace, candidate: int, truth: int) -> None:
    """Follow one assumption to its end."""
    scan = space.outer
    trace = begin(space.net, scan, candidate, truth)
    while not grow(space.net, scan, trace) and (
        (scan.level == NESTS_STATIC and nest(space, trace, STATIC))
        or (scan.level >= NESTS_DYNAMIC and nest(space, trace, DYNAMIC))
        or (scan.level >= NESTS_TWICE and nest(space, trace, NESTS_CHAINS))
    ):
        pass
    close(scan.branch, trace)


@helper
def offer_claims(board: Board, net: Network, scan: Scan, followed: Vector) -> None:
    """The shortest claim and what it assumes; or every claim, where nothing is being rated."""
    rates = board.notes.one_at_a_time or board.notes.enough < NOTHING - 1
    claims = view(conclude(net, scan, followed, rates), Claim)
    if not len(claims):
        return
    for claim in claims[: 1 if rates else len(claims)]:
        proof = spell_out(scan, claim)
        target = net.candidates[proof.target]
        add_cell(board, PLACED if proof.truth else STRUCK, target.cell, 1 << target.digit)
    proof = spell_out(scan, claims[0])
    assumed = get(net.group_sets, proof.source) if proof.form >= EACH_DIGIT else only(proof.source)
    for candidate in listed(assumed, scratch(np.uint16, MOST)):
        cell, digit = net.candidates[candidate].cell, net.candidates[candidate].digit
        unit = net.groups[proof.source].unit if proof.form == EACH_PLACE else cell // board.size
        show(board, unit, positions_in(board, unit, cell), 1 << digit)
    offer(board, length_extra(claims[0].size), proof.form)


@inlined
def everyone(net: Network) -> Vector:
    members = nothing()
    for group in range(net.group_count):
        members |= get(net.group_sets, group)
    return members


@helper
def worth_following(board: Board, net: Network, scan: Scan) -> Vector:
    """Nishio has nothing new for a digit that has not changed."""
    roots = get(scan.branch.start.alive, 0)
    if scan.level == STATIC:
        clear_reach(net, scan.reach)
        add_links(net, scan.branch.start, scan.reach)
        return agreeing(net, scan.branch.start, scan.reach)
    for candidate in range(net.count if scan.level == NISHIO else 0):
        if not is_new_digit(board, net.candidates[candidate].digit):
            roots &= ~only(candidate)
    return roots


@kernel
def forcing_chain(board: Board, stage: Stage) -> None:
    """The degree is the level. This pauses when the budget is spent."""
    space, notes = view(board.room, Workspace)[0], board.notes
    net, scan = space.net, space.outer
    if not notes.paused_at:
        if not build_network(board, net):
            return
        set_state(net, scan.branch.start, everyone(net))
        start_scan(net, scan, stage.degree)
    roots = worth_following(board, net, scan)
    for candidate in range(notes.paused_at, net.count):
        if notes.budget <= 0 and candidate > notes.paused_at:
            notes.paused_at = candidate
            return
        if not vector.where(roots & only(candidate)):
            continue
        notes.budget -= view(COSTS, np.int64)[scan.level]
        for truth in range(TRUE if scan.level == STATIC else FALSE, TRUE + 1):
            follow(space, candidate, truth)
    notes.paused_at = 0
    offer_claims(board, net, scan, roots)


@kernel
def number_candidates(board: Board) -> None:
    build_network(board, view(board.room, Workspace)[0].net)


@kernel
def retrace(room: U8, alive: U64, level: int, candidate: int, truth: int) -> None:
    """Follow one assumption among the numbered candidates that are alive, for Python to read."""
    space = view(room, Workspace)[0]
    set_state(space.net, space.outer.branch.start, get(alive, 0) & everyone(space.net))
    start_scan(space.net, space.outer, level)
    follow(space, candidate, truth)


@kernel
def trace_finding(room: U8, findings: Records[Finding]) -> None:
    """Work out the path of an alternating chain from a branch that was retraced."""
    trace_chain(view(room, Workspace)[0].net, findings[0])
