"""Run a verb for a call, within the limits on its time and on the size of its result."""

import contextlib
import functools
import json
import math
import traceback
from collections.abc import Iterator
from importlib import import_module
from typing import Any

from fastpuzzle._native import CompileError
from fastpuzzle._run import deadline
from fastpuzzle._verbs import TIMEOUT, Request, Status, Verb
from fastpuzzle.errors import PuzzleError, excerpt
from fastpuzzle.front import puzzles
from fastpuzzle.front.serve import params, protocol
from fastpuzzle.front.serve.lists import Lists
from fastpuzzle.front.serve.protocol import Call, Failure

LARGEST_RESULT = 64 << 20
MOST_MEMORY = 900_000_000  # for a search, so that the whole request stays under 1 GB
GRACE = 0.25  # seconds for a search that has run out of time to say so itself


class Expiry:
    """Ends every search of a request once its time is up, as if nobody waited for it."""

    def __init__(self, seconds: float, sooner: deadline.Flag | None = None) -> None:
        self._end, self._sooner = deadline.now() + seconds, sooner

    def is_set(self) -> bool:
        return deadline.now() >= self._end or bool(self._sooner and self._sooner.is_set())


class Methods:
    def __init__(self, lists: Lists, timeout: float, jobs: int | None) -> None:
        self.lists, self.timeout, self.jobs = lists, timeout, jobs

    def get_ready(self) -> None:
        """Do now what would otherwise hold up the first request of each kind."""
        from fastpuzzle._native.kernel import Kernel
        from fastpuzzle.front.compile import kernel_modules

        for module in [*map(import_module, kernel_modules())]:
            for member in vars(module).values():
                if isinstance(member, Kernel):
                    member.load()
        list(self.lists.values())

    def response(self, call: Call, stop: deadline.Flag | None = None) -> bytes:
        try:
            return protocol.success(call.id, self.result(call, stop))
        except Failure as failure:
            return failure.response(call.id)

    def result(self, call: Call, stop: deadline.Flag | None = None) -> bytes:
        """As JSON, or else a `Failure`. `stop` ends the work before its time is up."""
        verb = verb_named(call.method)
        with _as_failures():
            given = params.by_name(call.params, verb.options)
        lines, status = self.run(call.method, given, self.timeout, stop)
        asked = verb.formats[0] == "text" and params.asks_for_several(given, verb.options)
        several = verb.listing or asked or lines.count(b"\n") != 1
        result = b"[%s]" % lines[:-1].replace(b"\n", b",") if several else lines[:-1]
        if Status.TIMEOUT in status:
            raise Failure(protocol.OUT_OF_TIME, "out of time", result)
        if Status.ERROR in status and not several:
            raise Failure(protocol.INVALID_PARAMS, json.loads(result).get("error", ""), result)
        return result

    def run(
        self, method: str, given: dict[str, Any], limit: float, stop: deadline.Flag | None = None
    ) -> tuple[bytes, set[Status]]:
        """The lines that `--json` would print, and how the records fared."""
        verb = verb_named(method)
        with _as_failures():
            values = params.values_of(given, (*verb.options, TIMEOUT))
            values["timeout"] = min(values["timeout"] or limit, limit)
            if "words" in values and given.get("words") is None:
                values["words"] = self.lists.defaults
            request = Request(
                **values, format="json", jobs=self.jobs, lists=self.lists, served=True
            )
            return _lines(verb, request, Expiry(values["timeout"] + GRACE, stop))


@functools.lru_cache(256)
def verb_named(method: str) -> Verb:
    puzzle, _, name = method.partition(".")
    verbs = puzzles.verbs_of(puzzle)
    if name not in verbs:
        known = [f"{puzzle}.{name}" for name in verbs] or [f"{p}.*" for p in puzzles.every_puzzle()]
        cause = f"there is no method {excerpt(method)}; try {', '.join(known)}"
        raise Failure(protocol.METHOD_NOT_FOUND, cause)
    return verbs[name]


def _lines(verb: Verb, request: Request, expiry: Expiry) -> tuple[bytes, set[Status]]:
    lines, statuses = bytearray(), set[Status]()
    deadline.worker.abandoned, deadline.worker.memory = expiry, MOST_MEMORY
    try:
        with contextlib.closing(verb.results(request)) as results:
            for result in results:
                lines += result.rendered("json")
                statuses.update(answer.status for answer in result.outcomes())
                if len(lines) > LARGEST_RESULT:
                    cause = f"the result is over the limit of {LARGEST_RESULT:,} bytes"
                    raise Failure(protocol.TOO_LARGE, cause)
                if expiry.is_set():
                    raise deadline.Abandoned
    finally:
        deadline.worker.abandoned, deadline.worker.memory = None, math.inf
    if not lines.isascii():  # some clients would take these two for line ends
        lines = lines.replace("\u2028".encode(), b"\\u2028").replace("\u2029".encode(), b"\\u2029")
    return bytes(lines), statuses


@contextlib.contextmanager
def _as_failures() -> Iterator[None]:
    """Whatever a request does, it ends only that request."""
    try:
        yield
    except Failure:
        raise
    except PuzzleError as error:
        raise Failure(protocol.INVALID_PARAMS, str(error)) from None
    except CompileError as error:
        raise Failure(protocol.INTERNAL_ERROR, str(error)) from None
    except deadline.Abandoned:
        raise Failure(protocol.OUT_OF_TIME, "out of time") from None
    except RecursionError:
        raise Failure(protocol.INVALID_PARAMS, "the params are nested too deeply") from None
    except MemoryError as error:
        raise Failure(protocol.TOO_LARGE, f"out of memory: {error}".removesuffix(": ")) from None
    except Exception:
        traceback.print_exc()
        raise Failure(protocol.INTERNAL_ERROR, "internal error; see the server's log") from None
