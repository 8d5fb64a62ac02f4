"""The verbs over HTTP: an ASGI app, and the server that `serve --http` runs it on."""

import os
import signal
from collections.abc import Sequence
from typing import Any

from fastpuzzle._lazy import extra
from fastpuzzle._run.deadline import seconds
from fastpuzzle._run.scheduling import MOST_JOBS, job_count
from fastpuzzle.errors import PuzzleError, excerpt, whole_number
from fastpuzzle.front.serve.methods import Methods
from fastpuzzle.front.serve.word_lists import ServedLists
from fastpuzzle.front.streams import say

DEFAULT_HOST = "127.0.0.1"
WORKERS, QUEUE = 8, 256


def http_app(
    *,
    words: Sequence[str] = (),
    encoding: str | None = None,
    timeout: float = 10.0,
    jobs: int | None = None,
    workers: int = WORKERS,
    queue: int = QUEUE,
    allow_origin: Sequence[str] = (),
    allow_host: Sequence[str] = (),
) -> Any:
    """An ASGI app with a route for each verb. The arguments are the options of `serve`.

    It compiles and loads every kernel before it returns, so that no request has to wait for that.
    """
    extra("starlette", "http")
    from fastpuzzle.front.compile import load_kernels
    from fastpuzzle.front.http import app, waiting_room

    methods = Methods(ServedLists(_several(words), encoding), seconds(timeout), job_count(jobs))
    room = waiting_room.WaitingRoom(
        whole_number("workers", workers, most=MOST_JOBS),
        whole_number("queue", queue, 0),
        methods.timeout,
    )
    load_kernels()
    list(methods.lists.values())  # which loads the bundled one
    return app.build(methods, room, _several(allow_origin), _several(allow_host))


def _several(values: Sequence[str]) -> list[str]:
    return [os.fspath(values)] if isinstance(values, str | os.PathLike) else [*map(str, values)]


def listen(address: str, **options: Any) -> None:
    """Serve on `[HOST:]PORT` until a signal comes, and let the running requests finish."""
    import socket

    uvicorn = extra("uvicorn", "http")
    host, port = _host_and_port(address)
    app = http_app(**options)
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, UnicodeError) as error:
        raise PuzzleError(f"cannot listen on {address}: {error}") from None
    # Accepted sockets inherit this. Without it, a reply can wait 40 ms for the client's ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    settings = {"log_level": "warning", "access_log": False, "proxy_headers": False, "ws": "none"}
    server = uvicorn.Server(uvicorn.Config(app, lifespan="off", server_header=False, **settings))
    # uvicorn raises the signal again once it has stopped, and SIGTERM is the regular way to end.
    signal.signal(signal.SIGTERM, lambda *_: setattr(server, "should_exit", True))
    shown = f"[{host}]" if ":" in host else host
    with listener:
        say(f"listening on http://{shown}:{listener.getsockname()[1]}")
        server.run([listener])


def _host_and_port(address: str) -> tuple[str, int]:
    host, _, port = address.rpartition(":")
    if not (port.isascii() and port.isdigit() and len(port) < 6 and int(port) < 65536):
        raise PuzzleError(f"--http takes PORT or HOST:PORT, not {excerpt(address)}")
    return host.strip("[]") or DEFAULT_HOST, int(port)
