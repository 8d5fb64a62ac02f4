"""The result for one record, and the results that all puzzles word alike."""

import enum
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from fastpuzzle._io.columns import record_json, spelt

# The columns of a verb whose answers are `Answer.counted`, or `Answer.judged`.
COUNT_COLUMNS = {"status": str, "count": int, "exact": bool, "error": str}
VERDICT_COLUMNS = {"status": str, "clash": str, "error": str}


class Status(enum.IntEnum):
    """How a record fared. The worst in a run decides the exit status."""

    OK = 0
    FAILED = 1
    TIMEOUT = 2
    ERROR = 3


class Answer(NamedTuple):
    data: dict[str, Any]  # what `--json` prints, `serve` returns and a table's row holds
    text: Any = ""  # a string, which gets a line end, or bytes, which do not
    status: Status = Status.OK
    message: str = ""  # for stderr
    picture: Callable[[], Any] | None = None  # makes its scene, if a format needs that
    exercise: Callable[[], Any] | None = None  # makes it a puzzle to solve on paper, with its key
    document: bytes | None = None  # a whole file in the format that was asked for, such as `puz`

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

    def noted(self, note: str, place: str = "") -> "Answer":
        """With a note, if there is one, in its data and for stderr. `place` is `file:line`."""
        if not note:
            return self
        message = f"{place}: {note}" if place else note
        return self._replace(data={**self.data, "note": note}, message=message)

    @property
    def is_result(self) -> bool:
        """Whether this says something about a puzzle, and not only that the work failed."""
        failed = self.status > Status.FAILED or self.data.get("status") == "error"
        return not failed and self is not GAP

    def outcomes(self) -> list["Answer"]:
        """The distinct answers that a result holds."""
        return [self]

    def answers(self) -> list["Answer"]:
        """The answer for each record that a result holds."""
        return [] if self is GAP else [self]

    @property
    def records(self) -> int:
        return int(self is not GAP)

    def rendered(self, format: str, columns: Iterable[str] = ()) -> bytes:
        """As a line of `json`, a `csv` row with these columns, or text."""
        if self is GAP and format in ("json", "csv"):
            return b""
        if format == "csv":
            text = ",".join(spelt(self.data.get(name), format) for name in columns)
        else:
            text = record_json(self.data) if format == "json" else self.text
        return text if isinstance(text, bytes) else text.encode(errors="replace") + b"\n"


GAP = Answer({})  # a blank line in text, and nothing in other formats
