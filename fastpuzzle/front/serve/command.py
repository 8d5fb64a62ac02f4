"""`fastpuzzle serve`: every verb as a JSON-RPC 2.0 method on standard input, or over HTTP."""

import sys
from collections.abc import Sequence

from fastpuzzle._verbs import TIMEOUT, Option
from fastpuzzle.errors import PuzzleError
from fastpuzzle.front import arguments, http, streams
from fastpuzzle.front.serve.methods import Methods
from fastpuzzle.front.serve.server import serve
from fastpuzzle.front.serve.word_lists import ServedLists

HELP = "Answer JSON-RPC 2.0 requests, one a line. Each verb is a method, such as sudoku.solve."
EXAMPLE = (
    """echo '{"jsonrpc":"2.0","id":1,"method":"ladder.solve","params":["cold","warm"]}'"""
    " | fastpuzzle serve"
)
OPTIONS = (
    Option(
        "words",
        str,
        "a word list that requests can name; one without NAME= becomes the default",
        metavar="[NAME=]FILE",
        many=True,
    ),
    arguments.ENCODING._replace(help="that of the word lists (default: UTF-8)"),
    TIMEOUT._replace(help="the longest that a request may take", default=10.0),
    arguments.JOBS._replace(help="threads for one large request (default: every core)"),
)
HTTP = Option("http", str, f"listen here, by default on {http.DEFAULT_HOST}", metavar="[HOST:]PORT")
HTTP_OPTIONS = (
    Option("allow_origin", str, "let pages from here call it", metavar="ORIGIN", many=True),
    Option("allow_host", str, "also answer to this name on loopback", metavar="NAME", many=True),
    Option("workers", int, "requests that run at a time", http.WORKERS),
    Option("queue", int, "requests that may wait for their turn", http.QUEUE, least=0),
)


def main(words: Sequence[str]) -> int:
    parser = arguments.parser_for("serve", HELP, EXAMPLE)
    for option in (*OPTIONS, HTTP, *HTTP_OPTIONS):
        arguments.add_option(parser, option)
    parsed = parser.parse_args(words)
    given = {option.name: arguments.value_of(option, parsed) for option in OPTIONS + HTTP_OPTIONS}
    if parsed.http is not None:
        http.listen(parsed.http, **given)
        return 0
    for option in HTTP_OPTIONS:
        if getattr(parsed, option.name) is not None:
            raise PuzzleError(f"--{option.name.replace('_', '-')} needs --http")
    methods = Methods(
        ServedLists(given["words"], given["encoding"]), given["timeout"], given["jobs"]
    )
    if sys.stdin:
        with streams.stdout() as responses:
            serve(methods, sys.stdin.buffer, responses)
    return 0
