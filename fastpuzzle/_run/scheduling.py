"""The scheduler: run a function over chunks of work, on threads or on an executor, in order."""

import contextlib
import os
import queue
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import Any, Protocol, TypedDict, TypeVar

from fastpuzzle._run import deadline
from fastpuzzle.errors import PuzzleError, excerpt, whole_number

Chunk = TypeVar("Chunk")
Result = TypeVar("Result")

MOST_JOBS = 1024
CHUNKS_A_JOB = 4  # in flight at a time
WAKE_SECONDS = 0.1  # on Windows, Ctrl-C cannot interrupt a wait that has no timeout


class Executor(Protocol):
    """Such as those of `concurrent.futures`, which takes a while to import, or Dask's."""

    def submit(self, function: Callable[[Any], Any], chunk: Any, /) -> Any: ...


class Effort(TypedDict, total=False):
    """The keywords that every bulk function takes, for those that only pass them on."""

    timeout: float | None  # seconds for each puzzle
    jobs: int | None  # by default, every core
    executor: Executor | None


def job_count(jobs: int | None) -> int:
    """The user's number of workers, or the cores that this process may use."""
    if jobs is not None:
        return whole_number("jobs", jobs, most=MOST_JOBS)
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def ranges(count: int, size: int) -> Iterator[range]:
    """Cut `count` items into chunks. Their size must not depend on the number of workers."""
    return (range(start, min(start + size, count)) for start in range(0, count, size))


def map_chunks(
    function: Callable[[Chunk], Result],
    chunks: Iterable[Chunk | None],
    jobs: int | None = None,
    executor: Executor | None = None,
    *,
    streaming: bool = True,
) -> Iterator[Result]:
    """Yield `function(chunk)` for each chunk, with a bounded number in flight.

    A `None` among the chunks says that the next one may be slow to come, as when someone types:
    all results so far are yielded before it is asked for. For an executor with processes, the
    function and the chunks must pickle.

    Without `streaming`, nobody needs a result before all are there. The calling thread is then
    one of the workers, which pays on jobs of a few milliseconds.
    """
    jobs = job_count(jobs)
    if executor is not None:
        if not hasattr(executor, "submit"):
            raise PuzzleError(f"executor must be an Executor, not {excerpt(executor)}")
        return _in_order(executor, function, chunks, CHUNKS_A_JOB * jobs)
    if jobs == 1:
        return (function(chunk) for chunk in chunks if chunk is not None)
    return _on_threads(function, chunks, jobs, streaming)


def _on_threads(
    function: Callable[[Any], Result], chunks: Iterable[Any], jobs: int, streaming: bool
) -> Iterator[Result]:
    most = CHUNKS_A_JOB * jobs if streaming else sys.maxsize
    with contextlib.closing(_Threads(jobs, streaming)) as threads:
        yield from _in_order(threads, function, chunks, most)


def _in_order(
    executor: Any, function: Callable[[Any], Result], chunks: Iterable[Any], most: int
) -> Iterator[Result]:
    flying: deque[Any] = deque()
    failure: list[Exception] = []
    try:
        for chunk in _until_failure(chunks, failure):
            if chunk is not None:
                flying.append(executor.submit(function, chunk))
            while flying and (chunk is None or len(flying) >= most or flying[0].done()):
                yield _result(flying)
        if failure:
            raise failure[0]
    finally:
        for future in flying:
            future.cancel()


def _result(flying: deque[Any]) -> Any:
    """Wait for the first of some futures or tasks, and take it off."""
    while not isinstance(flying[0], _Task) and not flying[0].done():
        with contextlib.suppress(TimeoutError):
            flying[0].exception(WAKE_SECONDS)
    return flying.popleft().result()


def _until_failure(chunks: Iterable[Any], failure: list[Exception]) -> Iterator[Any]:
    """The chunks and a last `None`, so that input that breaks off loses no earlier result."""
    try:
        yield from chunks
    except Exception as error:
        failure.append(error)
    yield None


class _Task:
    """The part of a `Future` that is needed here, without its cost."""

    def __init__(self, threads: "_Threads", function: Callable[[Any], Any], chunk: Any) -> None:
        self._threads, self._function, self._chunk = threads, function, chunk
        self._value: Any = None
        self._error: BaseException | None = None
        self._cancelled, self._unfinished = False, threading.Lock()
        self._unfinished.acquire()

    def run(self, caught: tuple[type[BaseException], ...] = ()) -> None:
        try:
            self._value = None if self._cancelled else self._function(self._chunk)
        except caught as error:
            self._error = error
        self._unfinished.release()

    def done(self) -> bool:
        return not self._unfinished.locked()

    def cancel(self) -> None:
        self._cancelled = True

    def result(self) -> Any:
        while not self.done():
            if not self._threads.lend_a_hand() and self._unfinished.acquire(timeout=WAKE_SECONDS):
                self._unfinished.release()
        if self._error:
            raise self._error
        return self._value


class _Threads:
    """They start only when two chunks wait, and none outlives the call, so `fork` stays safe."""

    def __init__(self, jobs: int, streaming: bool) -> None:
        self._most, self._streaming = jobs if streaming else jobs - 1, streaming
        self._waiting: queue.SimpleQueue[_Task | None] = queue.SimpleQueue()
        self._started: list[threading.Thread] = []
        self._abandoned, self._budget = deadline.Abandonment(), deadline.worker.memory

    def submit(self, function: Callable[[Any], Any], chunk: Any) -> _Task:
        self._waiting.put(task := _Task(self, function, chunk))
        if self._started or self._waiting.qsize() > 1:
            self._grow(2 if self._streaming and not self._started else 1)
        return task

    def _grow(self, more: int) -> None:
        for _ in range(min(more, self._most - len(self._started))):
            thread = threading.Thread(target=self._work, name="fastpuzzle")
            try:
                thread.start()
            except RuntimeError:  # the system allows no more, and fewer give the same results
                self._most = len(self._started)
                return
            self._started.append(thread)

    def _work(self) -> None:
        deadline.worker.abandoned, deadline.worker.memory = self._abandoned, self._budget
        for task in iter(self._waiting.get, None):
            task.run(caught=(BaseException,))
        self._waiting.put(None)

    def lend_a_hand(self) -> bool:
        """Run a waiting task on the calling thread, unless that could hold up a result."""
        if self._streaming and self._started:
            return False
        try:
            task = self._waiting.get_nowait()
        except queue.Empty:
            return False
        assert task
        task.run()
        return True

    def close(self) -> None:
        self._abandoned.set()
        self._waiting.put(None)
        for thread in self._started:
            thread.join()
