"""Keep out web pages that the user happens to visit, whose scripts can reach a local server."""

import functools
import ipaddress
from collections.abc import Sequence
from urllib.parse import urlsplit

from starlette.types import Scope

from fastpuzzle.errors import PuzzleError, excerpt
from fastpuzzle.front.serve.protocol import FORBIDDEN, Failure


class Guard:
    def __init__(self, origins: Sequence[str], hosts: Sequence[str]) -> None:
        self.origins = [_checked_origin(origin) for origin in origins]
        self._hosts = {_name_in(host) for host in hosts}
        self._refusal = functools.lru_cache(256)(self._find_refusal)

    def check(self, scope: Scope) -> None:
        headers, server = dict(scope["headers"]), scope.get("server")
        cause = self._refusal(headers.get(b"host"), headers.get(b"origin"), server and server[0])
        if cause:
            raise Failure(FORBIDDEN, cause)

    def _find_refusal(self, host: bytes | None, origin: bytes | None, address: str | None) -> str:
        """A page can point its own name at the loopback address, but `Host` then gives it away."""
        asked = (host or b"localhost").decode("latin-1").lower()
        name = _name_in(asked)
        if _is_loopback(address or "") and not _is_loopback(name) and name not in self._hosts:
            return f"the host {excerpt(asked)} is not this machine; allow it with --allow-host"
        if origin is None or "*" in self.origins:
            return ""
        page = origin.decode("latin-1").lower()
        if page in self.origins or page.partition("://")[2] == asked:
            return ""
        return f"a page from {excerpt(page)} may not call this server; see --allow-origin"


def _checked_origin(origin: str) -> str:
    plain = origin.lower().removesuffix("/")
    scheme, _, place = plain.partition("://")
    if plain != "*" and not (scheme and place and "/" not in place):
        raise PuzzleError(f"an origin looks like http://localhost:3000, not {excerpt(origin)}")
    return plain


def _name_in(host: str) -> str:
    try:
        return urlsplit(f"//{host}").hostname or ""
    except ValueError:
        return ""


def _is_loopback(name: str) -> bool:
    try:
        return name == "localhost" or ipaddress.ip_address(name.removeprefix("::ffff:")).is_loopback
    except ValueError:
        return False
