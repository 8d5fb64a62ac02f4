"""Answer the calls that are waiting. Those on one plain record each are done together."""

import functools
from collections.abc import Iterator, Sequence
from typing import Any

from fastpuzzle._run.deadline import Flag
from fastpuzzle._verbs import Status, Verb, to_json
from fastpuzzle.front.serve import protocol
from fastpuzzle.front.serve.methods import Methods, verb_named
from fastpuzzle.front.serve.protocol import Call, Entry, Failure

BATCH_PART = 4096  # requests of a batch that are answered at a time
PATIENCE = 0.5  # seconds, after which each call gets its own turn and its own time


def _results(methods: Methods, entries: Sequence[Any], stop: Flag | None) -> dict[int, bytes]:
    """The result of each entry that has one this way, by its position."""
    groups: dict[tuple[str, str], tuple[dict[str, Any], dict[int, str]]] = {}
    for at, call in enumerate(entries):
        if type(call) is Call and (plain := _plain(call)):
            line, others = plain
            key = call.method, repr(others) if others else ""
            groups.setdefault(key, (others, {}))[1][at] = line
    found: dict[int, bytes] = {}
    for (method, _), (others, lines) in groups.items():
        quick = _quick_verb(method).quick
        if len(lines) <= quick.few:
            for at, line in lines.items():
                if answer := quick.answer(line, others):
                    found[at] = to_json(answer.data).encode()
            lines = {at: line for at, line in lines.items() if at not in found}
        if len(lines) > 1:
            found |= zip(lines, _together(methods, method, others, list(lines.values()), stop))
    return found


def responses(
    methods: Methods, entries: Sequence[Entry], stop: Flag | None = None
) -> Iterator[list[bytes]]:
    """The responses in order, in runs. A run ends before each call that may take a while."""
    known, ready = _results(methods, entries, stop), list[bytes]()
    for at, entry in enumerate(entries):
        if at in known:
            ready.append(protocol.success(entry.id, known[at]))  # type: ignore[union-attr]
        elif type(entry) is Call:
            if ready:
                yield ready
            ready = [methods.response(entry, stop)]
        elif type(entry) is bytes:
            ready.append(entry)
    if ready:
        yield ready


def batch_responses(
    methods: Methods, items: list[Any], stop: Flag | None = None
) -> Iterator[list[bytes]]:
    for first in range(0, len(items), BATCH_PART):
        entries = [*map(protocol.entry_of, items[first : first + BATCH_PART])]
        yield from responses(methods, entries, stop)


def instant(call: Call) -> bytes | None:
    """The result of one call, if it is sure to take no time."""
    plain = _plain(call)
    answer = plain and _quick_verb(call.method).quick.answer(*plain)
    return to_json(answer.data).encode() if answer else None


def _together(
    methods: Methods, method: str, others: dict[str, Any], lines: list[str], stop: Flag | None
) -> list[bytes]:
    """All the results, or none if any of the calls needs an answer of its own."""
    params = {**others, _quick_verb(method).options[0].name: "\n".join(lines)}
    try:
        output, statuses = methods.run(method, params, min(PATIENCE, methods.timeout), stop)
    except Failure:
        return []
    each = output.splitlines()
    return each if len(each) == len(lines) and max(statuses) <= Status.FAILED else []


def _plain(call: Call) -> tuple[str, dict[str, Any]] | None:
    """The call's record as a line, and its other params, if they are all single values."""
    verb, params = _quick_verb(call.method), call.params
    if verb is None:
        return None
    if type(params) is list:
        record, others = params[0] if len(params) == 1 else None, dict[str, Any]()
    else:
        others = dict(params)
        record = others.pop(verb.options[0].name, None)
        if others and ("all" in others or {list, dict} & set(map(type, others.values()))):
            return None
    line = verb.quick.line(record)
    return (line, others) if line else None


@functools.lru_cache(64)
def _quick_verb(method: str) -> Any:
    try:
        verb: Verb = verb_named(method)
    except Failure:
        return None
    return verb if verb.quick else None
