"""JSON-RPC 2.0: from a line to calls, and from an outcome to a response."""

import json
import math
from typing import Any, NamedTuple, NoReturn

PARSE_ERROR, INVALID_REQUEST, METHOD_NOT_FOUND = -32700, -32600, -32601
INVALID_PARAMS, INTERNAL_ERROR = -32602, -32603
OUT_OF_TIME, TOO_LARGE = -32001, -32002  # from the range that is left to servers
BUSY, FORBIDDEN, WRONG_METHOD, TOO_SLOW = -32003, -32004, -32005, -32006  # only over HTTP

LONGEST_REQUEST = 16 << 20
NO_ID = b"null"


class Failure(Exception):
    """An error response. `data` is already JSON."""

    def __init__(self, code: int, message: str, data: bytes = b"") -> None:
        self.code, self.message, self.data = code, message, data

    def as_json(self) -> bytes:
        data = b',"data":' + self.data if self.data else b""
        return b'{"code":%d,"message":%s%s}' % (self.code, json.dumps(self.message).encode(), data)

    def response(self, id: bytes) -> bytes:
        return b'{"jsonrpc":"2.0","id":%s,"error":%s}' % (id, self.as_json())


class Call(NamedTuple):
    id: bytes  # as JSON
    method: str
    params: dict[str, Any] | list[Any]


# A request is a call, the error response that it has earned, or None for a notification.
Entry = Call | bytes | None


def success(id: bytes, result: bytes) -> bytes:
    return b'{"jsonrpc":"2.0","id":%s,"result":%s}' % (id, result)


def _no_constant(word: str) -> NoReturn:
    raise ValueError(f"{word} is not JSON")


_decode = json.JSONDecoder(parse_constant=_no_constant).decode


def parsed(text: bytes) -> Any:
    try:
        return _decode(text.decode().removeprefix("\ufeff"))
    except (ValueError, RecursionError) as error:
        cause = "nested too deeply" if isinstance(error, RecursionError) else str(error)
        raise Failure(PARSE_ERROR, f"not JSON: {cause}") from None


def message_of(line: bytes) -> Entry | list[Any]:
    """The request on a line, or the items of its batch."""
    if len(line) > LONGEST_REQUEST:
        cause = f"the request is over the limit of {LONGEST_REQUEST:,} bytes"
        return Failure(INVALID_REQUEST, cause).response(NO_ID)
    try:
        message = parsed(line)
    except Failure as failure:
        return failure.response(NO_ID) if line.strip() else None
    return message if type(message) is list and message else entry_of(message)


def entry_of(request: Any) -> Entry:
    if type(request) is not dict:
        return _invalid(NO_ID, "a request must be an object, or a list of one or more")
    id = request.get("id")
    if type(id) is int:
        id = b"%d" % id
    elif id is None or type(id) is str or (type(id) is float and math.isfinite(id)):
        id = json.dumps(id).encode()
    else:
        return _invalid(NO_ID, "id must be a string, a number or null")
    method, params = request.get("method"), request.get("params", {})
    if request.get("jsonrpc") != "2.0":
        return _invalid(id, 'jsonrpc must be "2.0"')
    if type(method) is not str:
        return _invalid(id, "method must be a string")
    if type(params) is not dict and type(params) is not list:
        return _invalid(id, "params must be an object or a list")
    # No method changes anything, so a notification needs no work.
    return Call(id, method, params) if "id" in request else None


def _invalid(id: bytes, cause: str) -> bytes:
    return Failure(INVALID_REQUEST, cause).response(id)
