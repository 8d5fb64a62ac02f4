"""How a verb and its options are declared, once, for every front end."""

from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from importlib import import_module
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, NamedTuple

from fastpuzzle._io.files import Source
from fastpuzzle._run.scheduling import Executor
from fastpuzzle._verbs.answers import Answer
from fastpuzzle._verbs.table import Table
from fastpuzzle.errors import LARGEST, PuzzleError, excerpt, flag, one_of, whole_number

Results = Iterable[Answer | Table]
Columns = Mapping[str, type]


class ListName(str):
    """A word list: a path on the command line, and under `serve` a name given at its start."""


class RangeText(str):
    """Such as `3..5`. Under `serve`, a pair or one number may stand for it."""


class ListText(str):
    """With commas between them. Under `serve`, a list may stand for it."""


class GridText(str):
    """The text of a grid. A file may stand for it, and under `serve` a list of cells or rows."""


class Option(NamedTuple):
    """`--min-score` on the command line is `min_score` here and under `serve`.

    `kind` is int, float, str, bool or one of the kinds of text above; or `Source`, which is a file
    on the command line and the text itself under `serve`; or `Path`, a file to write, which
    `serve` refuses.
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
    local: bool = False  # it runs a program or imports a module, so `serve` refuses it
    several: bool | Callable[[Any], bool] = False  # whether giving it asks `serve` for a list

    def checked(self, value: Any) -> Any:
        """One value from any front end, or an error that names the option."""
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
    encoding: str | None = None  # of the text files; a `Source` has it already
    jobs: int | None = None
    timeout: float | None = None
    executor: Executor | None = None
    served = False  # it comes from `serve`, so it may not reach a file, a program or a module
    lists: Mapping[str, Any] | None = None  # under `serve`, the only word lists there are

    def __init__(self, **values: Any) -> None:
        vars(self).update(values)

    @property
    def effort(self) -> dict[str, Any]:
        """The arguments that every bulk function takes."""
        return {"timeout": self.timeout, "jobs": self.jobs, "executor": self.executor}

    if TYPE_CHECKING:

        def __getattr__(self, option: str) -> Any: ...


class Quick(NamedTuple):
    """A short way under `serve`, for a verb whose first option is records of one line each.

    Calls that wait at the same time are then joined into one request.
    """

    line: Callable[[Any], str | None]  # that param as one line, if it is one plain record
    answer: Callable[[str, Mapping[str, Any]], Answer | None]  # given all params, if it is instant
    few: int = 32  # so many are answered sooner one by one


class Verb(NamedTuple):
    """`run` may raise `PuzzleError` or `TimeoutError`, which ends the whole request."""

    run: Callable[[Request], Results]
    help: str
    example: str  # a whole command, which a test runs from the root of the repository
    options: Sequence[Option] = ()
    formats: Sequence[str] = ("text",)  # the first is the default
    distributed: bool = False  # it passes `request.executor` on, so `--scheduler` applies
    listing: bool = False  # under `serve` its result is a list, even of one record
    # The keys of its data that CSV and Parquet hold, and the type of each.
    columns: Columns | Callable[[Request], Columns] = MappingProxyType({})
    quick: Quick | None = None

    @property
    def all_formats(self) -> list[str]:
        tables = ("csv", "parquet") if self.columns else ()
        return list(dict.fromkeys([*self.formats, "json", *tables]))

    def results(self, request: Request) -> Generator[Answer | Table, None, None]:
        """What `run` gives, with running out of time as a last answer."""
        try:
            yield from self.run(request)
        except TimeoutError as error:
            found = getattr(error, "found", None)
            yield Answer.timeout() if found is None else Answer.timeout(str(error), found=found)


class Menu(Mapping[str, Verb]):
    """The `VERBS` of a package, from the verbs of each module. A command imports only its own."""

    def __init__(self, package: str, **modules: str) -> None:
        self._homes = {v: f"{package}.{m}" for m, verbs in modules.items() for v in verbs.split()}

    def __getitem__(self, name: str) -> Verb:
        verb: Verb = import_module(self._homes[name]).VERBS[name]
        return verb

    def __iter__(self) -> Iterator[str]:
        return iter(self._homes)

    def __len__(self) -> int:
        return len(self._homes)
