"""The contract between a puzzle and the front ends.

A puzzle has a module `verbs` with `VERBS`, a dict of `Verb` by name. A verb declares its options,
and is a function from a `Request` to results: an `Answer` for one record, or a `Table` for many.
That gives it the command line, JSON, tables, pictures, `serve` and HTTP.
"""

from fastpuzzle._io.columns import Choices, Encoded, Lines, to_json
from fastpuzzle._verbs.answers import GAP, Answer, Status
from fastpuzzle._verbs.declaring import (
    SEED,
    TIMEOUT,
    GridText,
    ListName,
    ListText,
    Menu,
    Option,
    Quick,
    RangeText,
    Request,
    Results,
    Verb,
    inputs,
)
from fastpuzzle._verbs.table import Table, spaced

__all__ = [
    "GAP",
    "SEED",
    "TIMEOUT",
    "Answer",
    "Choices",
    "Encoded",
    "GridText",
    "Lines",
    "ListName",
    "ListText",
    "Menu",
    "Option",
    "Quick",
    "RangeText",
    "Request",
    "Results",
    "Status",
    "Table",
    "Verb",
    "inputs",
    "spaced",
    "to_json",
]
