"""Answer the calls that are waiting. Those on one plain record each are done together."""

import functools
from collections.abc import Iterator, Sequence
from typing import Any

from fastpuzzle._verbs import Status, to_json
from fastpuzzle.front.serve import protocol
from fastpuzzle.front.serve.methods import Methods, method_named
from fastpuzzle.front.serve.protocol import Call, Entry, Failure

BATCH_PART = 4096  # requests of a batch that are answered at a time
PATIENCE = 0.5  # seconds, after which each call gets its own turn and its own time


def responses(methods: Methods, entries: Sequence[Entry]) -> Iterator[list[bytes]]:
    """The responses in order, in runs. A run ends before each call that may take a while."""
    known, ready = _joint_results(methods, entries) if len(entries) > 1 else {}, list[bytes]()
    for at, entry in enumerate(entries):
        if type(entry) is not Call:
            ready += [entry] if isinstance(entry, bytes) else []
        elif result := known.get(at) or instant(entry):
            ready.append(protocol.success(entry.id, result))
        else:
            if ready:
                yield ready
            ready = [methods.response(entry)]
    if ready:
        yield ready


def batch_responses(methods: Methods, items: list[Any]) -> Iterator[list[bytes]]:
    for first in range(0, len(items), BATCH_PART):
        yield from responses(methods, [*map(protocol.entry_of, items[first : first + BATCH_PART])])


def instant(call: Call) -> bytes | None:
    """The result of one call, if it is sure to take no time."""
    if plain := _plain(call):
        answer = _quick_way(call.method)[0].answer(*plain)
        return answer and to_json(answer.data).encode()
    return None


def _joint_results(methods: Methods, entries: Sequence[Entry]) -> dict[int, bytes]:
    """By position, the results of the calls that differ from enough others only in their record."""
    groups: dict[tuple[str, str], tuple[dict[str, Any], dict[int, str]]] = {}
    for at, call in enumerate(entries):
        if type(call) is Call and (plain := _plain(call)):
            line, others = plain
            key = call.method, repr(others) if others else ""
            groups.setdefault(key, (others, {}))[1][at] = line
    found: dict[int, bytes] = {}
    for (method, _), (others, lines) in groups.items():
        quick, name = _quick_way(method)
        if len(lines) <= quick.few:
            continue
        params = {**others, name: "\n".join(lines.values())}
        try:
            joint = methods.run(method, params, min(PATIENCE, methods.timeout))
        except Failure:
            continue
        each = joint.lines.splitlines()
        if len(each) == len(lines) and max(joint.statuses) <= Status.FAILED:
            found |= zip(lines, each)
    return found


def _plain(call: Call) -> tuple[str, dict[str, Any]] | None:
    """The call's record as a line, and its other params, if they are all single values."""
    (quick, name), params = _quick_way(call.method), call.params
    if not name:
        return None
    if type(params) is list:
        record, others = params[0] if len(params) == 1 else None, dict[str, Any]()
    else:
        others = dict(params)
        record = others.pop(name, None)
        if others and ("all" in others or {list, dict} & set(map(type, others.values()))):
            return None
    line = quick.line(record)
    return (line, others) if line else None


@functools.lru_cache(64)
def _quick_way(method: str) -> tuple[Any, str]:
    """The method's `Quick` and the name of its param for records, or no name if it has none."""
    try:
        verb, _ = method_named(method)
    except Failure:
        return None, ""
    return verb.quick, verb.options[0].name if verb.quick else ""
