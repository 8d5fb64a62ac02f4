"""Run a verb for a call, within the limits on its time and on the size of its result."""

import functools
import json
import math
import traceback
from typing import Any, NamedTuple

from fastpuzzle._native import CompileError
from fastpuzzle._run.deadline import Abandoned, Abandonment, stop_if_abandoned, worker
from fastpuzzle._verbs import Request, Status, Verb
from fastpuzzle.errors import PuzzleError, excerpt
from fastpuzzle.front import puzzles
from fastpuzzle.front.serve import protocol
from fastpuzzle.front.serve.params import Params
from fastpuzzle.front.serve.protocol import Call, Failure
from fastpuzzle.front.serve.word_lists import ServedLists

LARGEST_RESULT = 64 << 20
MOST_MEMORY = 900_000_000  # for a search, so that the whole request stays under 1 GB
GRACE = 0.25  # seconds for a search that has run out of time to say so itself


class Outcome(NamedTuple):
    lines: bytes  # those that `--json` would print
    statuses: set[Status]
    is_list: bool  # the result is one, even of a single record


class Methods(NamedTuple):
    lists: ServedLists
    timeout: float
    jobs: int | None

    def response(self, call: Call) -> bytes:
        try:
            return protocol.success(call.id, self.result(call))
        except Failure as failure:
            return failure.response(call.id)

    def result(self, call: Call) -> bytes:
        """As JSON, or else a `Failure`."""
        lines, statuses, is_list = self.run(call.method, call.params, self.timeout)
        result = b"[%s]" % lines[:-1].replace(b"\n", b",") if is_list else lines[:-1]
        if Status.TIMEOUT in statuses:
            raise Failure(protocol.OUT_OF_TIME, "out of time", result)
        if Status.ERROR in statuses and not is_list:
            raise Failure(protocol.INVALID_PARAMS, json.loads(result).get("error", ""), result)
        return result

    def run(self, method: str, sent: Any, seconds: float) -> Outcome:
        """Whatever a request does, it ends only that request."""
        verb, params = method_named(method)
        try:
            given = params.by_name(sent)
            request = Request(**params.values(given), format="json", served=True)
            request.jobs, request.lists = self.jobs, self.lists
            request.timeout = min(request.timeout or seconds, seconds)
            if "words" in params.defaults and given.get("words") is None:
                vars(request)["words"] = self.lists.defaults
            with Abandonment(request.timeout + GRACE):
                lines, statuses = _lines(verb, request)
            asked = params.ask_for_several(given)
            return Outcome(lines, statuses, verb.listing or asked or lines.count(b"\n") != 1)
        except (Exception, Abandoned) as error:
            raise _failure(error) from None


@functools.lru_cache(256)
def method_named(method: str) -> tuple[Verb, Params]:
    puzzle, _, name = method.partition(".")
    verbs = puzzles.verbs_of(puzzle)
    if name not in verbs:
        known = [f"{puzzle}.{name}" for name in verbs] or [f"{p}.*" for p in puzzles.every_puzzle()]
        cause = f"there is no method {excerpt(method)}; try {', '.join(known)}"
        raise Failure(protocol.METHOD_NOT_FOUND, cause)
    return verbs[name], Params(verbs[name])


def _lines(verb: Verb, request: Request) -> tuple[bytes, set[Status]]:
    lines, statuses, results = bytearray(), set[Status](), verb.results(request)
    worker.memory = MOST_MEMORY
    try:
        for result in results:
            lines += result.rendered("json")
            statuses.update([answer.status for answer in result.outcomes()])
            if len(lines) > LARGEST_RESULT:
                cause = f"the result is over the limit of {LARGEST_RESULT:,} bytes"
                raise Failure(protocol.TOO_LARGE, cause)
            stop_if_abandoned()
    finally:
        results.close()
        worker.memory = math.inf
    if not lines.isascii():  # some clients would take these two for line ends
        lines = lines.replace("\u2028".encode(), b"\\u2028").replace("\u2029".encode(), b"\\u2029")
    return bytes(lines), statuses


def _failure(error: BaseException) -> Failure:
    match error:
        case Failure():
            return error
        case PuzzleError():
            return Failure(protocol.INVALID_PARAMS, str(error))
        case CompileError():
            return Failure(protocol.INTERNAL_ERROR, str(error))
        case Abandoned():
            return Failure(protocol.OUT_OF_TIME, "out of time")
        case RecursionError():
            return Failure(protocol.INVALID_PARAMS, "the params are nested too deeply")
        case MemoryError():
            return Failure(protocol.TOO_LARGE, f"out of memory: {error}".removesuffix(": "))
    traceback.print_exception(error)
    return Failure(protocol.INTERNAL_ERROR, "internal error; see the server's log")
