"""The command line: `fastpuzzle PUZZLE VERB [FILE ...] [options]`."""

import gc
import os
import signal
import sys
import warnings
from collections.abc import Mapping, Sequence
from importlib import import_module
from typing import NoReturn

from fastpuzzle import __version__
from fastpuzzle._native import CompileError
from fastpuzzle.errors import PuzzleError, PuzzleWarning
from fastpuzzle.front import streams

TOOLS = {
    "serve": "answer requests on standard input, or over HTTP",
    "compile": "build every kernel ahead of time",
}
MAINS = {"serve": "fastpuzzle.front.serve.command", "compile": "fastpuzzle.front.compile"}
BAD_INPUT, INTERRUPTED = 2, 130


def program() -> None:
    """The whole process."""
    # No command multiplies matrices, and starting these threads doubles numpy's import time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Leaving by an exception removes a half-written file.
    for name in "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK":
        ending = getattr(signal, name, None)
        if ending and signal.getsignal(ending) == signal.SIG_DFL:  # `nohup` has it ignored
            signal.signal(ending, lambda number, _: sys.exit(128 + number))
    streams.use_utf8()
    gc.set_threshold(50_000)  # imports make many objects and little garbage
    status = main(sys.argv[1:])
    gc.freeze()  # spares a last collection over all of them
    sys.exit(status)


def main(words: Sequence[str]) -> int:
    """Run a command, and return its exit status."""
    try:
        with warnings.catch_warnings(action="always", category=PuzzleWarning):
            warnings.showwarning = lambda message, *_, **__: streams.say(f"warning: {message}")
            return _run(words)
    except KeyboardInterrupt:
        return INTERRUPTED
    except streams.ReaderLeft:
        return 0
    except (PuzzleError, CompileError) as error:
        streams.say(f"error: {error}")
    except MemoryError:
        streams.say("error: out of memory")
    except OSError as error:
        streams.say(f"error: {error.filename or 'output'}: {error.strerror or error}")
    except Exception:  # as from a user's own strategy; Python's status 1 would mean "no solution"
        import traceback

        streams.say(traceback.format_exc().rstrip())
    return BAD_INPUT


def _run(words: Sequence[str]) -> int:
    from fastpuzzle.front import arguments, output, puzzles  # numpy, once `program` has prepared

    about, example = "Solve, check and generate puzzles.", "fastpuzzle sudoku euler data/euler.txt"
    commands = puzzles.PUZZLES | TOOLS
    if not words or words[0] not in commands:
        commands = puzzles.every_puzzle() | TOOLS
        if not words or words[0] not in commands:
            _refuse("", about, commands, example, words)
    command = words[0]
    if command in TOOLS:
        return int(import_module(MAINS[command]).main(words[1:]))
    verbs = puzzles.verbs_of(command)
    name = words[1] if len(words) > 1 else ""
    if name not in verbs:
        menu = {name: verb.help for name, verb in verbs.items()}
        example = next(iter(verbs.values())).example
        _refuse(command, commands[command], menu, example, words[1:])
    request = arguments.parse(f"{command} {name}", verbs[name], words[2:])
    if request.scheduler is None:
        return output.deliver(verbs[name], request)
    from fastpuzzle.front import cluster

    with cluster.executor(request.scheduler) as executor:
        request.executor, request.jobs = executor, request.jobs or executor.threads or None
        return output.deliver(verbs[name], request)


def _refuse(
    command: str, about: str, menu: Mapping[str, str], example: str, words: Sequence[str]
) -> NoReturn:
    """The first word is not on the menu: print help or an error, and exit."""
    from fastpuzzle.front import arguments

    parser = arguments.parser_for(command, about, example)
    parser.add_argument("--version", action="version", version=f"fastpuzzle {__version__}")
    choices = parser.add_subparsers(metavar="VERB" if command else "COMMAND", required=True)
    for name, help in menu.items():
        choices.add_parser(name, help=help)
    if words:
        parser.parse_args(words)
    parser.print_help(sys.stderr)
    raise SystemExit(BAD_INPUT)
