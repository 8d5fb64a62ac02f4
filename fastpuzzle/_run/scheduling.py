"""Run a function over chunks of work, on threads or on the user's executor, in order."""

import itertools
import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any, TypeVar

from fastpuzzle._run import deadline
from fastpuzzle.errors import PuzzleError, excerpt, whole_number

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

Chunk = TypeVar("Chunk")
Result = TypeVar("Result")

MOST_JOBS = 1024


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
    executor: "Executor | None" = None,
) -> Iterator[Result]:
    """Yield `function(chunk)` for each chunk, with a bounded number in flight.

    A `None` among the chunks says that the next one may be slow to come, as when someone types:
    all results so far are yielded before it is asked for. For an executor with processes, the
    function and the chunks must pickle.
    """
    jobs = job_count(jobs)
    if executor is not None:
        if not hasattr(executor, "submit"):
            raise PuzzleError(f"executor must be an Executor, not {excerpt(executor)}")
        return _in_order(executor, function, chunks, 4 * jobs)
    if jobs == 1:
        return (function(chunk) for chunk in chunks if chunk is not None)
    return _on_threads(function, iter(chunks), jobs)


def share_out(work: Callable[[Chunk], None], chunks: Iterable[Chunk], jobs: int) -> None:
    """Do work that keeps its own results, in any order, on this thread and `jobs` - 1 more.

    With no future to wait for, this pays from a few hundred microseconds of work on.
    """
    waiting, abandoned = list(chunks), deadline.Abandonment()
    turns, failures = iter(waiting), list[BaseException]()  # emptying the list ends the turns

    def assist() -> None:
        deadline.worker.abandoned = abandoned
        try:
            for chunk in turns:
                work(chunk)
        except BaseException as error:
            failures.append(error)
            waiting.clear()

    assistants = [threading.Thread(target=assist) for _ in range(min(jobs, len(waiting)) - 1)]
    try:
        for thread in assistants:
            thread.start()
        for chunk in turns:
            work(chunk)
        for thread in assistants:
            thread.join()
    finally:
        waiting.clear()
        abandoned.set()
        for thread in filter(threading.Thread.is_alive, assistants):
            thread.join()
    if failures:
        raise failures[0]


def _on_threads(
    function: Callable[[Chunk], Result], chunks: Iterator[Chunk | None], jobs: int
) -> Iterator[Result]:
    """Threads start only when two chunks wait, and none outlives the call: `fork` stays safe."""
    for first in chunks:
        if first is None:
            continue
        try:
            second = next(chunks, None)
        except Exception:
            yield function(first)
            raise
        if second is not None:
            break
        yield function(first)
    else:
        return

    from concurrent.futures import ThreadPoolExecutor

    abandoned = deadline.Abandonment()
    setup = deadline.worker, "abandoned", abandoned
    with ThreadPoolExecutor(jobs, "fastpuzzle", setattr, setup) as pool:
        try:
            yield from _in_order(pool, function, itertools.chain((first, second), chunks), 4 * jobs)
        finally:
            abandoned.set()


def _in_order(
    executor: "Executor", function: Callable[[Any], Result], chunks: Iterable[Any], most: int
) -> Iterator[Result]:
    flying: deque[Future[Result]] = deque()
    failure: list[Exception] = []
    try:
        for chunk in _until_failure(chunks, failure):
            if chunk is not None:
                flying.append(executor.submit(function, chunk))
            while flying and (chunk is None or len(flying) >= most or flying[0].done()):
                yield flying.popleft().result()
        if failure:
            raise failure[0]
    finally:
        for future in flying:
            future.cancel()


def _until_failure(chunks: Iterable[Any], failure: list[Exception]) -> Iterator[Any]:
    """The chunks and a last `None`, so that input that breaks off loses no earlier result."""
    try:
        yield from chunks
    except Exception as error:
        failure.append(error)
    yield None
