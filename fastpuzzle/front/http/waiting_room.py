"""Run calls on a few threads, with a bounded queue before them, while their clients wait."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from starlette.types import Receive

from fastpuzzle._run.deadline import Flag
from fastpuzzle.front.serve.protocol import BUSY, LONGEST_REQUEST, TOO_LARGE, TOO_SLOW, Failure

MOST_HELD = 8 * LONGEST_REQUEST  # bytes of the requests that are arriving, waiting or running


class ClientLeft(Exception):
    """Nobody waits for the reply any longer."""


class WaitingRoom:
    def __init__(self, workers: int, queue: int, patience: float) -> None:
        self._pool = ThreadPoolExecutor(workers, "fastpuzzle-request")
        self._places, self._patience, self._held = workers + queue, min(patience, 1e9), 0

    async def body(self, receive: Receive) -> bytes:
        """Most come in one piece. The others must be small enough, and arrive in time."""
        message = await receive()
        body: bytes = message.get("body", b"")
        if message["type"] == "http.request" and not message.get("more_body"):
            return body
        whole = bytearray(body)
        self._held += len(whole)
        try:
            async with asyncio.timeout(self._patience):
                while message.get("more_body"):
                    check_size(len(whole))
                    self._check_room()
                    message = await receive()
                    whole += message.get("body", b"")
                    self._held += len(message.get("body", b""))
        except TimeoutError:
            raise Failure(TOO_SLOW, "the request took too long to arrive") from None
        finally:
            self._held -= len(whole)
        if message["type"] != "http.request":
            raise ClientLeft
        return bytes(whole)

    async def run(self, work: Callable[[Flag], bytes], size: int, receive: Receive) -> bytes:
        """`work` gets a flag that is set if the client goes away."""
        self._check_room()
        if not self._places:
            raise Failure(BUSY, "too many requests are waiting; try again soon")
        self._places, self._held, left = self._places - 1, self._held + size, threading.Event()
        job = self._pool.submit(work, left)
        result, leaving = asyncio.wrap_future(job), asyncio.ensure_future(receive())
        try:
            either = (result, leaving)
            await asyncio.wait(either, timeout=self._patience, return_when=asyncio.FIRST_COMPLETED)
            if not leaving.done() and job.cancel():
                raise Failure(BUSY, "the request has waited too long for its turn; try again soon")
            if not result.done():
                await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
            if not result.done():
                raise ClientLeft
            return result.result()
        finally:
            left.set()
            result.cancel()
            leaving.cancel()
            self._places, self._held = self._places + 1, self._held - size

    def _check_room(self) -> None:
        if self._held > MOST_HELD:
            raise Failure(BUSY, "too many large requests are waiting; try again soon")


def check_size(size: int) -> None:
    if size > LONGEST_REQUEST:
        raise Failure(TOO_LARGE, f"the request is over the limit of {LONGEST_REQUEST:,} bytes")
