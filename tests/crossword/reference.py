"""The rules of a crossword in plain Python, sharing nothing with the product."""

import re
from collections import Counter


def slots_of(rows):
    """Each run of two cells or more, as a list of (row, column)."""
    lines = [[(r, c) for c in range(len(rows[0]))] for r in range(len(rows))]
    slots = []
    for line in lines + [list(column) for column in zip(*lines)]:
        text = "".join(rows[r][c] for r, c in line)
        slots += [line[run.start() : run.end()] for run in re.finditer("[^#]{2,}", text)]
    return slots


def entries_of(rows):
    return ["".join(rows[r][c] for r, c in slot) for slot in slots_of(rows)]


def fits(word, entry):
    return len(word) == len(entry) and all(e in (".", "*", w) for w, e in zip(word, entry))


def share_more(a, b, most):
    return most is not None and any(a[i : i + most + 1] in b for i in range(len(a) - most))


def is_fill(pattern, rows, words, max_shared=None):
    """Whether `rows` fill the pattern. Entries that the pattern gives whole are not judged."""
    before, after = entries_of(pattern), entries_of(rows)
    if slots_of(pattern) != slots_of(rows) or not all(map(fits, after, before)):
        return False
    for index, (old, new) in enumerate(zip(before, after)):
        if "." in new or old.count("*") != new.count("*"):
            return False
        if "*" in new:
            if not any(fits(word, new) for word in words):
                return False
        elif "." in old:
            others = [e for at, e in enumerate(after) if at != index and "*" not in e]
            if new not in words or any(new == e or share_more(new, e, max_shared) for e in others):
                return False
    return True


def lettered(rows, slots, words_for):
    """Every way to put a fitting word in each slot. A `*` takes any letter and stays."""
    if not slots:
        return {tuple(rows)}
    found, entry = set(), "".join(rows[r][c] for r, c in slots[0])
    for word in {w for w in words_for(slots[0]) if fits(w, entry)}:
        grid = [list(row) for row in rows]
        for (r, c), letter in zip(slots[0], word):
            grid[r][c] = "*" if grid[r][c] == "*" else letter
        found |= lettered(["".join(row) for row in grid], slots[1:], words_for)
    return found


def all_fills(pattern, words, max_shared=None):
    slots = [s for s, entry in zip(slots_of(pattern), entries_of(pattern)) if "." in entry]
    grids = lettered(pattern, sorted(slots), lambda _: words)
    return {rows for rows in grids if is_fill(pattern, rows, words, max_shared)}


def all_solutions(pattern, bank):
    grids = lettered(pattern, sorted(slots_of(pattern)), lambda _: bank)
    return {rows for rows in grids if Counter(entries_of(rows)) == Counter(bank)}


def white_pieces(cells):
    pieces, left = 0, set(cells)
    while left:
        pieces, frontier = pieces + 1, [left.pop()]
        for r, c in frontier:
            near = left & {(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)}
            left -= near
            frontier += near
    return pieces


def design_faults(rows, theme, words, british=False, mirror=False):
    """What keeps a filled grid from being a legal design around these theme entries."""
    size, slots, entries = len(rows), slots_of(rows), entries_of(rows)
    white = {(r, c) for r in range(size) for c in range(size) if rows[r][c] != "#"}
    uses = Counter(cell for slot in slots for cell in slot)
    marks = ["".join("+" if uses[cell] == 2 else "-" for cell in slot) for slot in slots]
    across = {e: slot for e, slot in zip(entries, slots) if slot[0][0] == slot[1][0]}
    themed = {cell for entry in theme for cell in across.get(entry, [])}
    others = [len(entry) for entry in across if entry not in theme]

    def image(cells):
        return {(r if mirror else size - 1 - r, size - 1 - c) for r, c in cells}

    rules = {
        "square": all(len(row) == size for row in rows),
        "symmetric": image(white) == white and image(themed) == themed,
        "connected": white_pieces(white) == 1 and set(uses) == white,
        "no bottleneck": british or all(white_pieces(white - {cell}) == 1 for cell in white),
        "checked": all("--" not in mark if british else "-" not in mark for mark in marks),
        "long enough": min(map(len, entries)) >= 3,
        "words": all(e in words or e in theme for e in entries) and len({*entries}) == len(entries),
        "theme": set(theme) <= set(across),
        "longest": size < 8 or not theme or max(others) < max(8, min(map(len, theme))),
        "few words": len(entries) <= {15: 78, 21: 140}.get(size, size * size),
        "few blocks": british or size != 15 or len(white) >= 225 - 42,
    }
    return [rule for rule, kept in rules.items() if not kept]
