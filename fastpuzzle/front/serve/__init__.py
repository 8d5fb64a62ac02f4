"""`fastpuzzle serve`: every verb as a JSON-RPC 2.0 method, one message a line."""

import sys
from collections.abc import Sequence

from fastpuzzle._verbs import TIMEOUT, Option
from fastpuzzle.front import arguments, streams
from fastpuzzle.front.serve.lists import Lists
from fastpuzzle.front.serve.methods import Methods
from fastpuzzle.front.serve.server import serve

HELP = "Answer JSON-RPC 2.0 requests, one a line. Each verb is a method, such as sudoku.solve."
EXAMPLE = (
    """echo '{"jsonrpc":"2.0","id":1,"method":"ladder.solve","params":["cold","warm"]}'"""
    " | fastpuzzle serve"
)
WORDS = Option(
    "words",
    str,
    "a word list that requests can name; one without NAME= becomes the default",
    metavar="[NAME=]FILE",
    many=True,
)
OPTIONS = (
    WORDS,
    TIMEOUT._replace(help="the longest that a request may take", default=10.0),
    arguments.JOBS,
    arguments.ENCODING._replace(help="that of the word lists (default: UTF-8)"),
)


def main(words: Sequence[str]) -> int:
    parser = arguments.parser_for("serve", HELP, EXAMPLE)
    for option in OPTIONS:
        arguments.add_option(parser, option)
    parsed = parser.parse_args(words)
    lists, timeout, jobs, encoding = (arguments.value_of(option, parsed) for option in OPTIONS)
    methods = Methods(Lists(lists, encoding), timeout, jobs)
    if sys.stdin:
        with streams.stdout() as responses:
            serve(methods, sys.stdin.buffer, responses)
    return 0
