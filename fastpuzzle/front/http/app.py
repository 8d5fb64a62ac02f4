"""The routes: one for each verb, `/rpc`, `/openapi.json` and `/health`."""

import json
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Any

from starlette.middleware.cors import CORSMiddleware
from starlette.routing import Route, Router
from starlette.types import ASGIApp, Receive, Scope, Send

from fastpuzzle._run.deadline import Abandonment
from fastpuzzle.front.http import openapi
from fastpuzzle.front.http.guard import Guard
from fastpuzzle.front.http.waiting_room import WaitingRoom
from fastpuzzle.front.serve import protocol, waiting
from fastpuzzle.front.serve.methods import LARGEST_RESULT, Methods, method_named
from fastpuzzle.front.serve.protocol import NO_ID, Call, Failure

SMALL_BODY = 4096  # bytes that are parsed at once, rather than on a worker's thread

Reply = Callable[[Scope, Receive], Awaitable[bytes]]


def build(
    methods: Methods, room: WaitingRoom, origins: Sequence[str], hosts: Sequence[str]
) -> ASGIApp:
    guard, replies = Guard(origins, hosts), _Replies(methods, room)
    endpoint = partial(_Endpoint, guard)
    routes = [
        Route("/{puzzle}/{verb}", endpoint("POST", replies.verb)),
        Route("/rpc", endpoint("POST", replies.rpc)),
        Route("/openapi.json", endpoint("GET", replies.openapi)),
        Route("/health", endpoint("GET", replies.health)),
    ]
    router = Router(routes, redirect_slashes=False, default=endpoint(None, replies.nothing))
    if not origins:
        return router
    allowed = {"allow_methods": ["GET", "POST"], "allow_headers": ["*"]}
    return CORSMiddleware(router, guard.origins, **allowed)  # type: ignore[arg-type]


class _Endpoint:
    """Sends what a reply gives, or its failure, as JSON."""

    def __init__(self, guard: Guard, method: str | None, reply: Reply) -> None:
        self._guard, self._method, self._reply = guard, method, reply

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return
        headers = [(b"content-type", b"application/json"), (b"x-content-type-options", b"nosniff")]
        try:
            self._guard.check(scope)
            if self._method and self._method != scope["method"].replace("HEAD", "GET"):
                headers.append((b"allow", self._method.encode()))
                raise Failure(protocol.WRONG_METHOD, f"this path takes {self._method}")
            body = await self._reply(scope, receive)
            status = 200 if body else 204
        except Failure as failure:
            status, body = openapi.STATUSES[failure.code][0], b'{"error":%s}' % failure.as_json()
            headers += [(b"retry-after", b"1")] * (failure.code == protocol.BUSY)
        headers += [(b"content-length", b"%d" % len(body))] if body else []
        await send({"type": "http.response.start", "status": status, "headers": headers})
        await send({"type": "http.response.body", "body": body})


class _Replies:
    def __init__(self, methods: Methods, room: WaitingRoom) -> None:
        self._methods, self._room, self._document = methods, room, openapi.document()

    async def verb(self, scope: Scope, receive: Receive) -> bytes:
        method = "{puzzle}.{verb}".format_map(scope["path_params"])
        method_named(method)
        if scope["query_string"]:
            raise Failure(protocol.INVALID_PARAMS, "params go in the body, not in the address")
        body = await self._room.body(scope, receive)
        if len(body) <= SMALL_BODY and (result := waiting.instant(_call(method, body))):
            return result

        def work() -> bytes:
            return self._methods.result(_call(method, body))

        return await self._room.run(work, len(body), receive)

    async def rpc(self, scope: Scope, receive: Receive) -> bytes:
        body = await self._room.body(scope, receive)
        call = protocol.message_of(body) if len(body) <= SMALL_BODY else None
        if isinstance(call, Call) and (result := waiting.instant(call)):
            return protocol.success(call.id, result)
        return await self._room.run(partial(self._responses, body), len(body), receive)

    async def openapi(self, scope: Scope, _: Receive) -> bytes:
        servers = [{"url": scope.get("root_path") or "/"}]
        return json.dumps({**self._document, "servers": servers}).encode()

    async def health(self, *_: Any) -> bytes:
        return b'{"status":"ready"}'

    async def nothing(self, *_: Any) -> bytes:
        raise Failure(protocol.METHOD_NOT_FOUND, "there is no such path; see /openapi.json")

    def _responses(self, body: bytes) -> bytes:
        """A batch is one request: the limits on time and on the result are for all of it."""
        message = protocol.message_of(body if body.strip() else b"-")
        if isinstance(message, Call):
            return self._methods.response(message)
        if not isinstance(message, list):
            return message or b""
        parts, size = [], 0
        with Abandonment(self._methods.timeout) as expiry:
            for some in waiting.batch_responses(self._methods, message):
                parts += some
                if (size := size + sum(map(len, some))) > LARGEST_RESULT:
                    cause = f"the responses are over the limit of {LARGEST_RESULT:,} bytes"
                    raise Failure(protocol.TOO_LARGE, cause)
                if expiry.is_set():
                    raise Failure(protocol.OUT_OF_TIME, "out of time")
        return b"[%s]" % b",".join(parts) if parts else b""


def _call(method: str, body: bytes) -> Call:
    params = protocol.parsed(body) if body.strip() else {}
    if type(params) is not dict and type(params) is not list:
        raise Failure(protocol.INVALID_REQUEST, "the body must be an object of params")
    return Call(NO_ID, method, params)
