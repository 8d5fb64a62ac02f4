"""A *stencil* is a record's text, with a sign in place of all that may differ in the next one.

    Grid 07⏎003020600⏎...           Grid №⏎□□□□□□□□□⏎...
    17 ..3.2.6... 483921... hard    ‥  □□□□□□□... ■■■■■■...↵

It admits only text that would be read in the same way as its sample. Whatever does not fit is
left to the ordinary reader, so the results never depend on which of the two did the work.
"""

import re
from collections.abc import Iterator

from fastpuzzle.sudoku.text.formats.table import Table
from fastpuzzle.sudoku.text.notation import Record

# These signs stand for one byte.
GIVEN = "□"  # a cell of the puzzle
SECOND = "△"  # a cell of a second grid that is read too
FULL = "■"  # a digit of a solution that is not read
MARKS = "①②③④⑤⑥⑦⑧⑨"  # that digit, or a blank
# These stand for any number of bytes.
NUMBER = "◯"  # a cell of any width; the next character is its blank
FIELD, SHORT_FIELD = "…", "‥"  # the next character ends it; a short one cannot be a puzzle
DIGITS, LINE = "№", "⋯"  # a number, and the rest of a line
REMARK = "↵"  # any short remark, and the line's end
COMMENTS = "↕"  # any blank lines and comments

VALUES = bytes.maketrans(b"123456789.0_-*", bytes(range(1, 10)) + bytes(5))
GRID_WORD = r"(?<![\w.*-])([\d._*-]{%d}|[\d._*-]{729})(?![\w.*-])"
VARYING = r"""(?x) (?P<comment> \#.* )
    | (?P<rule> "(?i:diagonal|regions|size)":[ ]?"?[^",]* )
    | (?P<string> (?: (?<=":") | (?<=":[ ]") ) [^"□△■◯①]+ (?=") )
    | (?P<number> (?<!\d) \d{1,7} (?!\d) )"""


def stencils(text: str, height: int, record: Record, table: Table | None) -> Iterator[str]:
    """Ways in which the last lines of the text may hold the record. The caller tries them."""
    lines = text.split("\n")
    lead, body = "\n".join([*lines[: -height - 1], ""]), "\n".join(lines[-height - 1 :])
    above = COMMENTS if height == 1 and re.fullmatch(r"((#.*)?\n)*", lead) else _title(lead)
    if table and record.size <= 9:
        yield above + _columns(body, table)
    if table and "rule" in table.roles:
        return
    if record.size <= 9:
        yield above + _words(body, record)
    body = re.sub("#.*", "#", body)
    for cell in [r"[\d.]", r"[\d._*-]"] if record.size <= 9 else []:  # a dash may be in a rule
        yield above + _title(re.sub(cell, GIVEN, body))
    blank, *_ = re.findall(r"(?<!\d)[0._*]", body) or ["\0"]
    for cell in r"\d+|[._*]", r"(?:^|(?<=[\n,;\t]))\d*(?=[\n,;\t])":  # the second may be empty
        yield above + _title(re.sub(cell, NUMBER, body)).replace(NUMBER, NUMBER + blank)


def _title(text: str) -> str:
    """The same words, with any comments, short numbers and strings of JSON, except for rules."""
    signs = {"comment": "#" + LINE, "string": FIELD + '"', "number": DIGITS}
    return re.sub(VARYING, lambda part: signs.get(str(part.lastgroup), part[0]), text)


def _words(text: str, record: Record) -> str:
    """Grids that are single words: in JSON, or on a line with as many fields before each."""
    cells = record.size**2
    signs = {record.attempt.values if record.attempt else record.solution: SECOND}
    signs[record.values] = GIVEN

    def grid(word: str) -> str:
        sign = signs.get(word.encode().translate(VALUES), FULL)
        return sign * cells if len(word) == cells else MARKS * 81

    pieces = re.split(GRID_WORD % cells, text.partition("#")[0])
    pieces[1::2] = map(grid, pieces[1::2])
    if '":' in text or not text.endswith("\n"):
        return _title("".join(pieces))
    pieces[::2] = [*map(_fields, pieces[:-1:2]), REMARK]
    return "".join(pieces) if text.count("\n") == 1 else ""


def _fields(text: str) -> str:
    separator = text.rstrip('"')[-1:] or '"'
    return re.sub(f'[^"{re.escape(separator)}]+', lambda _: SHORT_FIELD + separator, text)


def _columns(text: str, table: Table) -> str:
    """Any text in the columns of a table that hold neither a grid nor a rule."""
    separator, signs = table.separator, []
    fields = re.findall(f'( *"[^"\n]*" *|[^"{separator}\n]*)[{separator}\n]', text)
    for role, field in zip(table.roles, fields):
        if role == "free":
            field = re.sub('".*"', f'"{FIELD}""', field) if '"' in field else FIELD + separator
        elif role != "rule":
            field = re.sub(r"[\d._*-]", SECOND if role == "attempt" else GIVEN, field)
        signs.append(field)
    return separator.join(signs) + "\n"
