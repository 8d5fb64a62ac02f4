"""`--scheduler`: a Dask cluster as the executor of a command's chunks."""

import contextlib
import pkgutil
from collections.abc import Iterator
from concurrent.futures import CancelledError
from typing import Any

from fastpuzzle import __version__
from fastpuzzle._lazy import extra
from fastpuzzle.errors import PuzzleError

CONNECT_SECONDS = 10
VERSION = "fastpuzzle:__version__"


@contextlib.contextmanager
def executor(address: str) -> Iterator[Any]:
    """An executor whose `threads` says how many the cluster has now, which suits `jobs`.

    The scheduler and the workers need fastpuzzle installed. Each worker compiles the kernels
    for its own CPU.
    """
    distributed = extra("distributed", "dask")
    try:
        client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, RuntimeError) as error:
        raise PuzzleError(f"no Dask scheduler at {address}: {error}") from None
    with client:
        _require_fastpuzzle(client, address)
        # Dask would otherwise hash every chunk, to look for a result that it already has.
        workers = client.get_executor(pure=False)
        workers.threads = sum(client.nthreads().values())
        try:
            yield workers
        except (CancelledError, distributed.KilledWorker, ModuleNotFoundError) as error:
            raise PuzzleError(f"the Dask cluster at {address} gave up: {error}") from None


def _require_fastpuzzle(client: Any, address: str) -> None:
    """The scheduler unpickles each task too, so it needs the package as the workers do."""
    question = pkgutil.resolve_name, VERSION
    try:
        versions = {client.run_on_scheduler(*question), *client.run(*question).values()}
    except (ImportError, AttributeError):
        versions = set()
    if versions != {__version__}:
        raise PuzzleError(
            f"install fastpuzzle {__version__} on the Dask scheduler at {address} and its workers"
        )
