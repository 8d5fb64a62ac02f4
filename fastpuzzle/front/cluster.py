"""`--scheduler`: a Dask cluster as the executor of a command's chunks."""

import contextlib
from collections.abc import Iterator
from concurrent.futures import CancelledError
from typing import Any

from fastpuzzle.errors import PuzzleError

CONNECT_SECONDS = 10


@contextlib.contextmanager
def executor(address: str) -> Iterator[Any]:
    """An executor whose `threads` says how many the cluster has now, which suits `jobs`.

    Workers need fastpuzzle installed. Each compiles the kernels for its own CPU.
    """
    try:
        import distributed
    except ImportError:
        raise PuzzleError("--scheduler needs Dask: pip install 'dask[distributed]'") from None
    try:
        client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, RuntimeError) as error:
        raise PuzzleError(f"no Dask scheduler at {address}: {error}") from None
    with client:
        # Dask would otherwise hash every chunk, to look for a result that it already has.
        workers = client.get_executor(pure=False)
        workers.threads = sum(client.nthreads().values())
        try:
            yield workers
        except (CancelledError, distributed.KilledWorker) as error:
            raise PuzzleError(f"the Dask cluster at {address} gave up: {error}") from None
