"""Run calls on a few threads, with a bounded queue before them, while their clients wait."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from starlette.types import Receive, Scope

from fastpuzzle._run.deadline import Abandonment
from fastpuzzle.front.serve.protocol import BUSY, LONGEST_REQUEST, TOO_LARGE, TOO_SLOW, Failure

MOST_HELD = 8 * LONGEST_REQUEST  # bytes of the requests that are arriving, waiting or running


class WaitingRoom:
    def __init__(self, workers: int, queue: int, patience: float) -> None:
        self._pool = ThreadPoolExecutor(workers, "fastpuzzle-request")
        self._places, self._patience, self._held = workers + queue, min(patience, 1e9), 0

    async def body(self, scope: Scope, receive: Receive) -> bytes:
        """Most come in one piece. The others must arrive in time."""
        for name, value in scope["headers"]:
            if name == b"content-length" and len(value) > 7 and value.isdigit():
                _check_size(int(value[:20]))
        message = await receive()
        body: bytes = message.get("body", b"")
        if message["type"] == "http.request" and not message.get("more_body"):
            _check_size(len(body))
            return body
        whole = bytearray(body)
        self._held += len(whole)
        try:
            async with asyncio.timeout(self._patience):
                while message.get("more_body"):
                    self._check_room()
                    message = await receive()
                    whole += message.get("body", b"")
                    self._held += len(message.get("body", b""))
                    _check_size(len(whole))
        except TimeoutError:
            raise Failure(TOO_SLOW, "the request took too long to arrive") from None
        finally:
            self._held -= len(whole)
        if message["type"] != "http.request":
            raise Failure(TOO_SLOW, "the client has left")
        return bytes(whole)

    async def run(self, work: Callable[[], bytes], size: int, receive: Receive) -> bytes:
        """The work is abandoned if the client goes away."""
        self._check_room()
        if not self._places:
            raise Failure(BUSY, "too many requests are waiting; try again soon")
        self._places, self._held = self._places - 1, self._held + size
        loop, done, left = asyncio.get_running_loop(), asyncio.Event(), Abandonment()

        def watched() -> bytes:
            with left:
                return work()

        def leave(_: object) -> None:
            left.set()
            job.cancel()

        job = self._pool.submit(watched)
        job.add_done_callback(lambda _: loop.call_soon_threadsafe(done.set))
        too_long = loop.call_later(self._patience, job.cancel)  # which spares a running job
        leaving = asyncio.ensure_future(receive())
        leaving.add_done_callback(leave)
        try:
            await done.wait()
        finally:
            too_long.cancel()
            leaving.cancel()
            self._places, self._held = self._places + 1, self._held - size
        if job.cancelled():
            raise Failure(BUSY, "the request has waited too long for its turn; try again soon")
        return job.result()

    def _check_room(self) -> None:
        if self._held > MOST_HELD:
            raise Failure(BUSY, "too many large requests are waiting; try again soon")


def _check_size(size: int) -> None:
    if size > LONGEST_REQUEST:
        raise Failure(TOO_LARGE, f"the request is over the limit of {LONGEST_REQUEST:,} bytes")
