"""The OpenAPI document, from the declared verbs."""

from typing import Any

from fastpuzzle import __version__
from fastpuzzle._io.files import Source
from fastpuzzle._verbs import GridText, ListText, Option, RangeText, Request, Verb
from fastpuzzle.errors import LARGEST
from fastpuzzle.front.puzzles import every_verb
from fastpuzzle.front.serve import protocol
from fastpuzzle.front.serve.params import Params

STATUSES = {
    protocol.PARSE_ERROR: (400, "The body is not JSON, or not an object."),
    protocol.INVALID_REQUEST: (400, "The body is not JSON, or not an object."),
    protocol.FORBIDDEN: (403, "The Host or Origin header is not allowed."),
    protocol.METHOD_NOT_FOUND: (404, "There is no such path."),
    protocol.WRONG_METHOD: (405, "The path takes another HTTP method."),
    protocol.TOO_SLOW: (408, "The body took too long to arrive."),
    protocol.TOO_LARGE: (413, "The request, its result or the memory that it needs is too large."),
    protocol.INVALID_PARAMS: (422, "A param is wrong, or the puzzle cannot be read."),
    protocol.INTERNAL_ERROR: (500, "A fault of the server."),
    protocol.BUSY: (503, "Too many requests are waiting."),
    protocol.OUT_OF_TIME: (504, "Out of time. `data` may hold the results so far."),
}
TYPES = {int: "integer", float: "number", bool: "boolean", list: "array", dict: "object"}
TEXTS: dict[type, Any] = {
    RangeText: ["string", "array", "number"],
    ListText: ["string", "array"],
    GridText: ["string", "array"],
}

Schema = dict[str, Any]


def document() -> Schema:
    paths = {
        "/" + method.replace(".", "/"): {"post": _operation(method, verb)}
        for method, verb in every_verb().items()
    }
    either = {"type": ["object", "array"]}
    paths["/rpc"] = {
        "post": {
            "operationId": "rpc",
            "summary": "any verb as a JSON-RPC 2.0 call, or a batch of them",
            "requestBody": _json("A request or a batch.", either),
            "responses": {**_responses(either), "204": {"description": "Only notifications."}},
        }
    }
    health = {"operationId": "health", "summary": "whether the server is ready"}
    paths["/health"] = {"get": {**health, "responses": _responses(_record({}))}}
    fields = {"code": {"type": "integer"}, "message": {"type": "string"}, "data": either}
    error = _object({"error": _object(fields, ["code", "message"])}, ["error"])
    return {
        "openapi": "3.1.0",
        "info": {"title": "fastpuzzle", "version": __version__},
        "paths": paths,
        "components": {
            "responses": {str(s): _json(about, error) for s, about in STATUSES.values()}
        },
    }


def _operation(method: str, verb: Verb) -> Schema:
    takes = Params(verb)
    params = _object({name: _param(o) for name, o in takes.served.items()}, takes.required)
    defaults = Request(**takes.defaults)
    record = _record(verb.columns(defaults) if callable(verb.columns) else verb.columns)
    several = {"type": "array", "items": record}
    return {
        "operationId": method.replace(".", "_"),
        "summary": verb.help,
        "tags": [method.partition(".")[0]],
        "requestBody": _json("The params.", {**params, "additionalProperties": False}),
        "responses": _responses(several if verb.listing else {"oneOf": [record, several]}),
    }


def _param(option: Option) -> Schema:
    if option.kind is Source:
        kinds = ["string", "array", "object"]
        return {"type": kinds, "description": f"the text itself, in place of: {option.help}"}
    schema: Schema = {"type": (TYPES if option.many else TYPES | TEXTS).get(option.kind, "string")}
    if option.choices:
        schema["enum"] = list(option.choices)
    if option.kind is int:
        schema |= {"minimum": option.least} if option.least > -LARGEST else {}
        schema |= {"maximum": option.most} if option.most < LARGEST else {}
    if option.many:
        schema = {"oneOf": [schema, {"type": "array", "items": schema}]}
    elif option.default not in (None, ""):
        schema["default"] = option.default
    return {**schema, "description": option.help}


def _record(columns: Any) -> Schema:
    fields = {name: {"type": [TYPES.get(kind, "string"), "null"]} for name, kind in columns.items()}
    return _object({**fields, "status": {"type": "string"}}, ["status"])


def _object(properties: Schema, required: list[str]) -> Schema:
    return {"type": "object", "properties": properties, "required": required}


def _json(description: str, schema: Schema) -> Schema:
    return {"description": description, "content": {"application/json": {"schema": schema}}}


def _responses(result: Schema) -> Schema:
    failures = {str(s): {"$ref": f"#/components/responses/{s}"} for s, _ in STATUSES.values()}
    return {"200": _json("The result.", result), **failures}
