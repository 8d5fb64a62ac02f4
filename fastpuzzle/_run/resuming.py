"""The loop that resumes a kernel, with a clock for each puzzle that it has under way."""

from collections.abc import Callable, Collection

from fastpuzzle._run.deadline import Deadline, stop_if_abandoned


def resume(
    advance: Callable[[], Collection[int]],
    timeout: float | Deadline | None,
    give_up: Callable[[int], object] | None = None,
) -> None:
    """Call `advance` until the work is done.

    It runs the kernel for a budget of steps, and returns the numbers of the puzzles that the next
    call would work on: none at the end. A puzzle's clock starts when it is first among them.
    `give_up` takes a puzzle whose time is up out of the search; without it, that ends the whole
    job with a `TimeoutError`. A `Deadline` as the timeout is one clock for all puzzles.
    """
    deadlines: dict[int, Deadline] = {}
    stop_if_abandoned()  # a job of many short searches must also end when nobody waits for it
    while under_way := advance():
        deadlines = {puzzle: deadlines.get(puzzle) or _clock(timeout) for puzzle in under_way}
        for puzzle, deadline in deadlines.items():
            if give_up is None:
                deadline.check()
            elif deadline.passed():
                give_up(puzzle)


def _clock(timeout: float | Deadline | None) -> Deadline:
    return timeout if isinstance(timeout, Deadline) else Deadline(timeout)
