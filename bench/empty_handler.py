"""A handler that does nothing, on the same framework and server as `serve --http`."""

import socket
import sys

import uvicorn
from starlette.applications import Starlette
from starlette.responses import Response
from starlette.routing import Route


async def nothing(request):
    await request.body()
    return Response(b"{}", media_type="application/json")


if __name__ == "__main__":
    app = Starlette(routes=[Route("/sudoku/solve", nothing, methods=["POST"])])
    settings = {"log_level": "warning", "access_log": False, "proxy_headers": False, "ws": "none"}
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        print(f"listening on http://127.0.0.1:{listener.getsockname()[1]}", file=sys.stderr)
        uvicorn.Server(uvicorn.Config(app, server_header=False, **settings)).run([listener])
