"""Time limits. A kernel runs for a budget of steps and returns; Python then looks at the clock."""

import contextlib
import math
import threading
import time
from collections.abc import Iterator
from numbers import Real
from typing import Any

from fastpuzzle.errors import PuzzleError, excerpt


class Abandoned(BaseException):
    """Nobody waits for this worker's result any longer."""


class Abandonment:
    """Ends the work of the threads that are within it, once it is set or its time is up.

    It also follows the one that was in force where it was made.
    """

    def __init__(self, seconds: float = math.inf) -> None:
        self._end, self._outer = now() + seconds, worker.abandoned

    def set(self) -> None:
        self._end = -math.inf

    def is_set(self) -> bool:
        return now() >= self._end or bool(self._outer and self._outer.is_set())

    def __enter__(self) -> "Abandonment":
        worker.abandoned = self
        return self

    def __exit__(self, *_: object) -> None:
        worker.abandoned = self._outer


class _Worker(threading.local):
    """What holds for the request that this thread works on."""

    abandoned: Abandonment | None = None
    memory: float = math.inf  # the most bytes that one search may take


worker = _Worker()
_seconds_loading = 0.0


def now() -> float:
    """Seconds on a clock that leaves out the time spent on compiling kernels."""
    return time.monotonic() - _seconds_loading


@contextlib.contextmanager
def not_counted() -> Iterator[None]:
    global _seconds_loading
    start = time.monotonic()
    try:
        yield
    finally:
        _seconds_loading += time.monotonic() - start


def stop_if_abandoned() -> None:
    """For long work with no time limit of its own: end it if its caller has left."""
    if worker.abandoned and worker.abandoned.is_set():
        raise Abandoned


def seconds(timeout: Any, name: str = "timeout") -> float:
    """A user's time limit, checked. `None` is for ever."""
    if timeout is None:
        return math.inf
    is_number = isinstance(timeout, Real) and not isinstance(timeout, bool)
    if not (is_number and timeout > 0):
        raise PuzzleError(f"{name} must be a number of seconds above 0, not {excerpt(timeout)}")
    return float(timeout) if timeout < 1e300 else math.inf


class Deadline:
    """The moment when a search must stop. It can be sent to other threads and processes."""

    __slots__ = ("_end",)

    def __init__(self, timeout: float | None = None) -> None:
        self._end = math.inf if timeout is None else now() + seconds(timeout)

    def remaining(self) -> float:
        return self._end - now()

    def passed(self) -> bool:
        """Ask between kernel calls. This also ends a worker whose caller has left."""
        stop_if_abandoned()
        return now() >= self._end

    def check(self) -> None:
        if self.passed():
            raise TimeoutError("out of time")

    def __getstate__(self) -> tuple[float]:
        return (self.remaining(),)

    def __setstate__(self, state: tuple[float]) -> None:
        self._end = now() + state[0]
