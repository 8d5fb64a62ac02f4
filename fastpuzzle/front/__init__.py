"""The command line: `fastpuzzle PUZZLE VERB [FILE ...] [options]`."""

import gc
import os
import signal
import sys
from collections.abc import Mapping, Sequence
from importlib import import_module

from fastpuzzle import __version__
from fastpuzzle._verbs import PUZZLES, verbs_of
from fastpuzzle.errors import PuzzleError
from fastpuzzle.front import arguments, output

# Each is a module here with a `main(words) -> int`.
TOOLS = {
    "serve": "answer JSON-RPC requests on standard input",
    "compile": "build every kernel ahead of time",
}
BAD_INPUT, INTERRUPTED = 2, 130


def program() -> None:
    """The whole process."""
    # No command multiplies matrices, and starting these threads doubles numpy's import time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Leaving by an exception removes a half-written file.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    gc.set_threshold(50_000)  # imports make many objects and little garbage
    status = main(sys.argv[1:])
    gc.freeze()  # spares a last collection over all of them
    sys.exit(status)


def main(words: Sequence[str]) -> int:
    """Run a command, and return its exit status."""
    try:
        return _run(words)
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        _drop_pending_output()
        return 0
    except PuzzleError as error:
        print(f"error: {error}", file=sys.stderr)
    except OSError as error:
        print(f"error: {error.filename or 'output'}: {error.strerror or error}", file=sys.stderr)
        _drop_pending_output()
    return BAD_INPUT


def _run(words: Sequence[str]) -> int:
    about = "Solve, check and generate puzzles."
    command = _choose("", about, PUZZLES | TOOLS, "fastpuzzle sudoku euler data/euler.txt", words)
    if command in TOOLS:
        return int(import_module(f"fastpuzzle.front.{command}").main(words[1:]))
    verbs = verbs_of(command)
    menu = {name: verb.help for name, verb in verbs.items()}
    name = _choose(command, PUZZLES[command], menu, next(iter(verbs.values())).example, words[1:])
    request = arguments.parse(f"{command} {name}", verbs[name], words[2:])
    if request.scheduler is None:
        return output.deliver(verbs[name], request)
    from fastpuzzle.front import cluster

    with cluster.executor(request.scheduler) as executor:
        request.executor, request.jobs = executor, request.jobs or executor.threads or None
        return output.deliver(verbs[name], request)


def _choose(
    command: str, about: str, menu: Mapping[str, str], example: str, words: Sequence[str]
) -> str:
    """The first word if it is on the menu. Otherwise print help or an error, and exit."""
    if words and words[0] in menu:
        return words[0]
    parser = arguments.parser_for(command, about, example)
    parser.add_argument("--version", action="version", version=f"fastpuzzle {__version__}")
    choices = parser.add_subparsers(metavar="VERB" if command else "COMMAND", required=True)
    for name, help in menu.items():
        choices.add_parser(name, help=help)
    if words:
        parser.parse_args(words)
    parser.print_help(sys.stderr)
    raise SystemExit(BAD_INPUT)


def _drop_pending_output() -> None:
    """Python flushes stdout as it exits, and would report the same failure again."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
