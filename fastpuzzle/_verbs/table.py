"""The results for many records, as named columns."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any, TypeVar

import numpy as np

from fastpuzzle._io.columns import Choices, Lines, Piece, joined, pieces_of, spelt, values_of
from fastpuzzle._verbs.answers import GAP, Answer

FEW = 64  # so many records are written one by one, which spares a small job the writer's kernel

Result = TypeVar("Result")


class Table:
    """Many answers in the form of one, whose data and text may be columns.

    The text is a column, or a tuple of strings and columns that stand side by side. Records that
    do not fit the form, such as errors, are given their own answers with `put`.

        table = Table(len(counts), Answer({"status": "solved", "solution": lines}, lines))
        table.put(counts == 0, Answer.unsolvable(solution=None))

    `picture` and `exercise` are those of an `Answer`, given the record. `array` is what `.npy`
    holds, and `spaced` puts a blank line between records in text.
    """

    def __init__(
        self,
        records: int,
        form: Answer = GAP,
        *,
        picture: Callable[[int], Any] | None = None,
        exercise: Callable[[int], Any] | None = None,
        array: np.ndarray | None = None,
        spaced: bool = False,
    ) -> None:
        self.records, self.form = records, form
        self.picture, self.exercise, self.array, self.spaced = picture, exercise, array, spaced
        self.others: list[Answer] = []
        self.instead = np.empty(records, np.int64)  # each record's place in `others`, or -1
        self.instead.fill(-1)

    @classmethod
    def of(cls, answers: list[Answer], **more: Any) -> "Table":
        """For answers that share no form. They are written at once, not one by one."""
        table = cls(len(answers), **more)
        table.others, table.instead = answers, np.arange(len(answers), dtype=np.int64)
        return table

    @classmethod
    def by_key(
        cls, keys: Sequence[Hashable] | np.ndarray, answer: Callable[[Any], Answer], **more: Any
    ) -> "Table":
        """For results with few distinct values, such as verdicts: each is worded only once."""
        table = cls(len(keys), **more)
        if isinstance(keys, np.ndarray) and len(keys) > FEW:
            column = Choices.of_numbers(keys)
            table.instead = np.array(column.picks, np.int64)
            used = np.bincount(table.instead).tolist()
            table.others = [answer(k) if times else GAP for k, times in zip(column.choices, used)]
        else:
            listed = keys.tolist() if isinstance(keys, np.ndarray) else keys
            places = {key: place for place, key in enumerate(dict.fromkeys(listed))}
            table.instead = np.fromiter(map(places.__getitem__, listed), np.int64, len(listed))
            table.others = [*map(answer, places)]
        return table

    def put(self, records: int | np.ndarray, answer: Answer) -> None:
        """Give an answer of its own to a record, or to those that an index or a mask picks."""
        is_mask = isinstance(records, np.ndarray) and records.dtype == bool
        if not is_mask or np.count_nonzero(records):
            self.instead[records] = len(self.others)
            self.others.append(answer)

    def outcomes(self) -> list[Answer]:
        """The distinct answers in use, with the form among them, and messages in order."""
        if not self.others:
            return [self.form] if self.records else []
        every = [*self.others, self.form]
        if self.records <= FEW:
            return [every[at] for at in dict.fromkeys(self.instead.tolist())]
        firsts = np.full(len(every), self.records)
        np.minimum.at(firsts, self.instead, np.arange(self.records))
        return [every[at] for at in firsts.argsort().tolist() if firsts[at] < self.records]

    def answers(self) -> Iterator[Answer]:
        """The answer for each record."""
        form, count = self.form, self.records
        data = {name: values_of(value, count) for name, value in form.data.items()}
        texts = [values_of(part, count) for part in self._text_parts()]
        for record, other in enumerate(self.instead.tolist()):
            if other >= 0:
                yield self.others[other]
                continue
            yield Answer(
                {name: values[record] for name, values in data.items()},
                "".join([spelt(values[record], "text") for values in texts]),
                form.status,
                picture=self.picture and partial(self.picture, record),
                exercise=self.exercise and partial(self.exercise, record),
            )

    def rendered(self, format: str, columns: Iterable[str] = ()) -> bytes | memoryview:
        """As lines of `json`, `csv` rows with these columns, or text."""
        as_text = format not in ("json", "csv")
        gap = b"\n" if self.spaced and as_text else b""
        if as_text and not gap and not self.others and isinstance(self.form.text, Lines):
            return memoryview(self.form.text.text)
        if self.records <= FEW:
            return gap.join([answer.rendered(format, columns) for answer in self.answers()])
        others = [answer.rendered(format, columns) + gap for answer in self.others]
        pieces = [] if self.form is GAP else [*self._pieces(format, columns), "\n" + gap.decode()]
        output = joined(pieces, others, self.instead)
        return output[: len(output) - len(gap)]

    def _text_parts(self) -> tuple[Any, ...]:
        return self.form.text if isinstance(self.form.text, tuple) else (self.form.text,)

    def _pieces(self, format: str, columns: Iterable[str]) -> Iterator[Piece]:
        data = self.form.data
        if format == "json":
            for number, (name, value) in enumerate(data.items()):
                yield f'{"," if number else "{"}"{name}":'
                yield from pieces_of(value, format)
            yield "}"
        elif format == "csv":
            for number, name in enumerate(columns):
                yield from ["," * (number > 0), *pieces_of(data.get(name), format)]
        else:
            for part in self._text_parts():
                yield from pieces_of(part, "text")


def spaced(results: Iterable[Result]) -> Iterator[Result | Answer]:
    """The results, with a blank line between them in text."""
    for number, result in enumerate(results):
        if number:
            yield GAP
        yield result
