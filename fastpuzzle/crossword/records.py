"""A fill as JSON, with its entries numbered."""

from collections.abc import Callable, Sequence
from typing import Any

from fastpuzzle.crossword.grid import Fill

Record = dict[str, Any]


def record(fill: Fill, scored: bool) -> Record:
    entries = [_entry(fill, scored, at) for at in range(len(fill.slots))]
    return _record(fill, scored, entries)


def json_lines(fills: Sequence[Fill], scored: bool, to_json: Callable[[Any], str]) -> str:
    """The records of fills of one grid. They share most entries, so each is encoded once."""
    width, lines = fills[0].width, []
    spans = [slice(r.start, r.stop, r.step) for r in (s.cells(width) for s in fills[0].slots)]
    encoded: list[dict[tuple[str, ...], str]] = [{} for _ in spans]
    for fill in fills:
        entries = [
            known.get(cells) or known.setdefault(cells, to_json(_entry(fill, scored, at)))
            for at, (known, cells) in enumerate(zip(encoded, map(fill.cells.__getitem__, spans)))
        ]
        before, key, after = to_json(_record(fill, scored, [])).partition('"entries":[')
        lines.append(before + key + ",".join(entries) + after)
    return "\n".join(lines) + "\n"


def _record(fill: Fill, scored: bool, entries: list[Record]) -> Record:
    data: Record = {"status": "solved", "solution": fill.rows, "entries": entries}
    if scored:
        data |= {
            "mean_score": fill.mean_score,
            "worst": [fill.slots[at].name for at in fill._lowest()],
        }
    return data


def _entry(fill: Fill, scored: bool, at: int) -> Record:
    slot = fill.slots[at]
    return {
        "slot": slot.name,
        "number": slot.number,
        "direction": slot.direction,
        "row": slot.row,
        "column": slot.column,
        "word": fill._entry(slot),
        "score": fill._scores.get(at) if scored else None,
        "clue": fill.details.clues.get(slot.name),
    }
