"""A limit on memory, so that a server can refuse a request before the request takes it."""

from fastpuzzle._run.deadline import worker


def claim(size: int) -> None:
    """Call this before taking `size` bytes, wherever a small input can ask for many."""
    if size > worker.memory:
        needed, most = size / 1e6, worker.memory / 1e6
        raise MemoryError(f"this would take {needed:,.0f} MB, and the limit is {most:,.0f} MB")
