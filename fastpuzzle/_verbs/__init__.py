"""How a verb is declared, once, for both the command line and `serve`.

Each puzzle's module in this package has `VERBS`, a dict of `Verb` by name.
"""

import enum
import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from fastpuzzle._io.files import Source
from fastpuzzle.errors import LARGEST, PuzzleError, excerpt, flag, one_of, whole_number

if TYPE_CHECKING:
    from concurrent.futures import Executor

PUZZLES = {
    "sudoku": "solve, count, check, explain, rate and generate sudokus",
    "crossword": "solve, fill, count and check crosswords",
    "ladder": "find, judge and generate word ladders",
    "crossmath": "generate, solve and play crosswords of equations",
}


class Status(enum.IntEnum):
    """How a record fared. The worst in a run decides the exit status."""

    OK = 0
    FAILED = 1
    TIMEOUT = 2
    ERROR = 3


class ListName(str):
    """A word list: a path on the command line, and under `serve` a name given at its start."""


class Option(NamedTuple):
    """`--min-score` on the command line is `min_score` here and under `serve`.

    `kind` is int, float, str, bool or `ListName`; or `Source`, which is a file on the command
    line and the text itself under `serve`; or `Path`, a file to write, which `serve` refuses.
    """

    name: str
    kind: type
    help: str
    default: Any = None
    metavar: str | None = None
    choices: Sequence[str] = ()
    least: int = 1
    most: int = LARGEST
    positional: bool = False  # required, unless it has a default or takes many
    many: bool = False  # the value is a list

    def checked(self, value: Any) -> Any:
        """One value from either interface, or an error that names the option."""
        if self.kind is int:
            return whole_number(self.name, value, self.least, self.most)
        if self.choices:
            return one_of(self.name, value, self.choices)
        if self.kind is float:
            if type(value) not in (int, float) or not 0 < value < 1e300:
                raise PuzzleError(f"{self.name} must be a number above 0, not {excerpt(value)}")
            return float(value)
        if self.kind is bool:
            return flag(self.name, value)
        if not isinstance(value, str):
            raise PuzzleError(f"{self.name} must be text, not {excerpt(value)}")
        return Path(value) if self.kind is Path else value


def inputs(name: str = "puzzle", what: str = "puzzles") -> Option:
    """The `[FILE ...]` of a verb, whose value is a list of `Source`."""
    help = f"files of {what}; none, or -, is standard input"
    return Option(name, Source, help, ["-"], "FILE", positional=True, many=True)


SEED = Option("seed", int, "the same seed gives the same output", least=-LARGEST - 1)
TIMEOUT = Option("timeout", float, "give up on a search after this long", metavar="SECONDS")


class Request:
    """The value of each of a verb's options as an attribute, and how to do and show the work."""

    format: str = "text"  # "json", or one of the verb's formats
    on_terminal = False  # the output goes to one, and no format was asked for
    jobs: int | None = None
    timeout: float | None = None
    executor: "Executor | None" = None
    lists: Mapping[str, Any] | None = None  # under `serve`, the only word lists there are

    def __init__(self, **values: Any) -> None:
        vars(self).update(values)

    if TYPE_CHECKING:

        def __getattr__(self, option: str) -> Any: ...


class Answer(NamedTuple):
    """The result for one record."""

    data: dict[str, Any]  # what `--json` prints and `serve` returns
    text: str | bytes  # in the request's format; a string gets a line end
    status: Status = Status.OK
    message: str = ""  # for stderr
    drawn: bool = False  # `text` is a document in the format asked for: a picture, a page, a file

    @classmethod
    def error(cls, place: str, cause: object) -> "Answer":
        """For a record that cannot be read. `place` is `file:line`."""
        data = {"status": "error", "error": str(cause)}
        return cls(data, f"error: {cause}", Status.ERROR, f"{place}: {cause}")

    @classmethod
    def timeout(cls, message: str = "", **data: Any) -> "Answer":
        return cls({"status": "timeout", **data}, "timeout", Status.TIMEOUT, message)

    @classmethod
    def unsolvable(cls, message: str = "", **data: Any) -> "Answer":
        return cls({"status": "unsolvable", **data}, "unsolvable", Status.FAILED, message)

    @classmethod
    def counted(cls, count: int, limit: int | None) -> "Answer":
        exact = limit is None or count < limit
        data = {"status": "counted", "count": count, "exact": exact}
        return cls(data, f"{count}{'' if exact else '+'}", Status.OK if count else Status.FAILED)

    @classmethod
    def judged(cls, verdict: str) -> "Answer":
        """From `unique`, `multiple`, `unsolvable`, or `invalid: ` and the clash."""
        status, _, clash = verdict.partition(": ")
        data = {"status": status, "clash": clash} if clash else {"status": status}
        return cls(data, verdict, Status.OK if status == "unique" else Status.FAILED)

    def rendered(self, format: str) -> bytes:
        text = to_json(self.data) if format == "json" else self.text
        return text if isinstance(text, bytes) else text.encode(errors="replace") + b"\n"

    def block(self, format: str) -> "Block":
        return Block(self.rendered(format), 1, self.status, [self.message] if self.message else [])


class Block(NamedTuple):
    """The results for many records, already written as text or JSON lines: the bulk path."""

    output: bytes | bytearray | memoryview
    records: int
    status: Status = Status.OK
    messages: Sequence[str] = ()


class Verb(NamedTuple):
    """`run` may raise `PuzzleError` or `TimeoutError`, which ends the whole request."""

    run: Callable[[Request], Iterable[Answer | Block]]
    help: str
    example: str  # a whole command, which a test runs from the root of the repository
    options: Sequence[Option] = ()
    formats: Sequence[str] = ("text",)  # the first is the default
    distributed: bool = False  # it passes `request.executor` on, so `--scheduler` applies
    listing: bool = False  # under `serve` its result is a list, even of one record


to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def verbs_of(puzzle: str) -> dict[str, Verb]:
    verbs: dict[str, Verb] = import_module(f"fastpuzzle.{puzzle}.verbs").VERBS
    return verbs
