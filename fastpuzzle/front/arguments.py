"""From the words of a command line to a verb's request."""

import argparse
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from fastpuzzle._io.files import Source, is_a_file_name
from fastpuzzle._io.saving import format_for, is_same_file
from fastpuzzle._run.scheduling import MOST_JOBS
from fastpuzzle._verbs import TIMEOUT, GridText, ListName, Option, Request, Verb
from fastpuzzle.errors import PuzzleError

STDIN, STDOUT = 0, 1  # their file descriptors
LARGEST_GRID_FILE = 128 << 20
JOBS = Option("jobs", int, "threads to use (default: every core)", most=MOST_JOBS)
SCHEDULER = Option("scheduler", str, "run on this Dask cluster", metavar="ADDRESS")
ENCODING = Option("encoding", str, "that of the text files (default: UTF-8)", metavar="NAME")


def parser_for(command: str, help: str, example: str) -> argparse.ArgumentParser:
    return argparse.ArgumentParser(
        prog=f"fastpuzzle {command}".strip(),
        description=help,
        epilog=f"example:\n  {example}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )


def add_option(parser: argparse.ArgumentParser, option: Option) -> None:
    settings: dict[str, Any] = {"help": option.help.replace("%", "%%")}
    if option.kind is bool:
        settings["action"] = "store_true"
    else:
        numeric = option.kind in (int, float)
        choices = "{" + ",".join(option.choices) + "}" if option.choices else None
        settings["type"] = option.kind if numeric else str
        settings["metavar"] = option.metavar or choices or ("N" if numeric else option.name.upper())
        if option.default not in (None, "") and not option.many and not option.positional:
            settings["help"] += f" (default: {option.default})"
    if option.positional:
        settings["nargs"] = "*" if option.many else None if option.default is None else "?"
        parser.add_argument(option.name, default=None if not option.many else [], **settings)
    else:
        if option.many:
            settings["action"] = "append"
        parser.add_argument("--" + option.name.replace("_", "-"), **settings)


def value_of(option: Option, parsed: argparse.Namespace) -> Any:
    def one(value: Any) -> Any:
        if option.kind is Source:
            encoding = parsed.encoding
            return Source.stdin(encoding) if value == "-" else Source.file(value, encoding)
        if option.kind is GridText and (is_a_file_name(value) or os.path.isfile(value)):
            return Source.file(value, parsed.encoding).text(LARGEST_GRID_FILE)
        return option.checked(value)

    given = getattr(parsed, option.name)
    if option.many:
        return [one(value) for value in given or option.default or ()]
    given = option.default if given is None else given
    return None if given is None else one(given)


def parse(command: str, verb: Verb, words: Sequence[str]) -> Request:
    """The request, with `output`, `typed` and `scheduler` beside the verb's own options."""
    parser = parser_for(command, verb.help, verb.example)
    options = [*verb.options, TIMEOUT, JOBS, *([SCHEDULER] if verb.distributed else [])]
    if any(option.kind in (Source, ListName) for option in options):
        options.append(ENCODING)
    for option in options:
        add_option(parser, option)
    formats = verb.all_formats
    shown = parser.add_mutually_exclusive_group()
    shown.add_argument("--format", choices=formats, type=str.lower, help="how to show the results")
    shown.add_argument("--json", action="store_true", help="print one JSON object a line")
    parser.add_argument(
        "-o", "--output", metavar="FILE", help="write here; its ending picks the format"
    )
    parsed = parser.parse_intermixed_args(words)

    values = {"scheduler": None} | {option.name: value_of(option, parsed) for option in options}
    output = None if parsed.output == "-" else parsed.output
    files = [source.path for source in _of_kind(Source, options, values)]
    read = [path or STDIN for path in files] + _of_kind(ListName, options, values)
    read += _of_kind(GridText, options, vars(parsed))
    _protect(read, [output or STDOUT, *_of_kind(Path, options, values)])
    asked = "json" if parsed.json else parsed.format
    if output:
        asked = format_for(output, asked, formats)
        _require(files)
    return Request(
        **values,
        format=asked or formats[0],
        on_terminal=not asked and bool(sys.stdout) and sys.stdout.isatty(),
        output=output,
        typed=STDIN in read and os.isatty(STDIN),
    )


def _of_kind(kind: type, options: Sequence[Option], values: dict[str, Any]) -> list[Any]:
    lists = [values[o.name] if o.many else [values[o.name]] for o in options if o.kind is kind]
    return [value for group in lists for value in group if value is not None]


def _protect(read: Sequence[str | int], written: Sequence[str | int]) -> None:
    """Refuse to write to a file that the command reads."""
    for path in written:
        if any(is_same_file(path, source) for source in read):
            name = "the file on standard output" if path == STDOUT else path
            raise PuzzleError(f"{name} is also an input; write the results to another file")


def _require(files: Sequence[str | None]) -> None:
    """A mistyped name must not cost the old output file, even if other inputs give results."""
    for path in filter(None, files):
        if not Path(path).is_fifo():
            open(path, "rb").close()
