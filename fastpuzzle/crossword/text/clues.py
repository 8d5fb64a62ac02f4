"""Clues as people type them or export them: one a line, after its slot or its answer."""

import re
from collections.abc import Callable, Iterator

from fastpuzzle._io import delimited
from fastpuzzle._io.files import Source
from fastpuzzle.crossword.details import TEXTS, by_slot
from fastpuzzle.crossword.model import Grid
from fastpuzzle.crossword.slots import entry_of, slot_name
from fastpuzzle.errors import PuzzleError, excerpt
from fastpuzzle.words import tables
from fastpuzzle.words.tables import Row

MOST_BYTES = 2 << 20
HEADERS = rf"(?i)\s*(?:(?:{'|'.join(TEXTS)}) *:.*\n)+(?= *\n|[^:\n]*(?:\n|$))"
HEADING = r"(?im)^[#< ]*(across|down)(?: clues)?[>:,; \t]*$"
SEPARATOR = r"(?<! )( *[-=]>| *[\t;,:=|—→；：，؛،]| *[-–] |  +)"
NOTED = rf"([^(]*[^\W\d])({tables.NOTE})(.*)"  # such as `comet (n.) - Tail`
BULLET = r"^(?:[0-9]+[.)](?![0-9]) *|(?:[-*•]|[a-z]\)) +)"
QUOTED = r'(?m)(?<=[,;\t])"[^"]*(?:""[^"]*)*"(?=[,;\t]*$)'
# A slot needs no separator after it, as in `1A. Pet` or `3 Down Seed`.
SLOT = r"(?im)^ *([0-9]+[ -]?(?:across|down|ac|dn|[ad]))(?:[.)](?= |$)| (?![ ,;:=|\t]|[-–—] ))"

# What it means if most lines of a typed file of words are like this.
DOUBTS: dict[str, Callable[[Row], object]] = {
    "may be the clue; put the word first, or add a header such as clue,word": lambda row: (
        " " in row.word and row.clue.isalpha()
    ),
    "has several words; put a ; between each word and its clue": lambda row: row.word.split()[2:],
    "has further columns; add a header such as word,clue,notes": lambda row: re.search(
        r"[,;][^\s\d]|\t", row.clue
    ),
}


def split_headers(text: str) -> tuple[dict[str, str], str]:
    """The title and the like at the top, and the text with their lines left blank."""
    if ":" not in text or not (found := re.match(HEADERS, text)):
        return {}, text
    pairs = (line.partition(":") for line in found[0].strip().split("\n"))
    texts = {field.strip().lower(): value for field, _, value in pairs}
    return texts, "\n" * found[0].count("\n") + text[found.end() :]


def read_clues(grid: Grid, source: Source) -> Grid:
    """The grid with the clues in a file, and with its title and author if it has them."""
    texts, text = split_headers(source.text(MOST_BYTES))
    if not texts and not text.strip():
        raise PuzzleError(f"{source.name}: no clues")
    return with_clue_lines(grid, text, source.name).with_details(**texts)


def with_clue_lines(grid: Grid, text: str, name: str) -> Grid:
    rows = _named_rows(text, name, scored=False) or _typed_rows(_keyed_by_slot(text))
    entries = grid.entries
    keyed = (_keyed(row, entries, f"{name}:{row.line}: ") for row in rows if row.word or row.clue)
    return grid.with_clues({s: clue for s, clue in by_slot(entries, keyed).items() if clue})


def _keyed(row: Row, entries: dict[str, str], place: str) -> tuple[str, str, str]:
    """For `by_slot`. A row that has both a slot and an answer must agree with the grid."""
    slot = slot_name(row.slot)
    if slot in entries and row.word and entries[slot] != entry_of(row.word):
        raise PuzzleError(f"{place}{slot} is {entries[slot]} in the grid, not {excerpt(row.word)}")
    return place, slot or row.word, row.clue


def read_clued_words(source: Source) -> tuple[dict[str, str], list[tuple[str, str]]]:
    """The title and the like, and each word with its clue, which may be empty."""
    (texts, text), name = split_headers(source.text(MOST_BYTES)), source.name
    if not (rows := _named_rows(text, name, scored=True)):
        rows = list(_typed_rows(text))
        for cause, is_doubtful in DOUBTS.items():
            if 2 * len(doubtful := list(filter(is_doubtful, rows))) > len(rows):
                raise PuzzleError(f"{name}:{doubtful[0].line}: {excerpt(doubtful[0].word)} {cause}")
        if rows and re.fullmatch(r"(?i:words?)|Title", (top := rows[0]).word):
            advice = "name the columns as word,clue, or put a blank line below a title"
            cause = f"{excerpt(top.word)} may be a header or an entry; {advice}"
            raise PuzzleError(f"{name}:{top.line}: {cause}")
        if len(rows) == 1 and re.search("[,;]", rows[0].clue):
            raise PuzzleError(f"{name}: only one line; put each word on a line of its own")
    if not any(row.word for row in rows):
        raise PuzzleError(f"{name}: no words")
    return texts, [(row.word, row.clue) for row in rows if row.word]


def _named_rows(text: str, name: str, scored: bool) -> list[Row]:
    """The rows of JSON or of a table with a header, and none of any other text."""
    tables.refuse_documents(text, name)
    if tables.is_json(text):
        return list(tables.rows(text, None, name, scored)) or [Row(1, "")]
    for header in tables.headers(text):
        if {"word", "slot"} & {*header.kinds} and sum(map(bool, header.kinds)) > 1:
            tables.check_title(text, header, name)
            return list(tables.rows(text, header, name))
    return []


def _keyed_by_slot(text: str) -> str:
    """With `1 Across:` for `1.` under the heading Across, and a separator after every slot."""
    above, *parts = re.split(HEADING, text)
    for heading, lines in zip(parts[::2], parts[1::2]):
        above += re.sub(r"(?m)^ *([0-9]+)(?=[.):,;\s])", rf"\1 {heading}", lines)
    return re.sub(SLOT, r"\1:", above)


def _typed_rows(text: str) -> Iterator[Row]:
    skipped, text = tables.title_lines(text), re.sub(QUOTED, _on_one_line, text)
    for number, line in enumerate(text.split("\n")[skipped:], skipped + 1):
        # A list's number or bullet goes, and so do a spreadsheet's empty columns.
        line = re.sub(BULLET, "", line.strip()).lstrip(",;")
        if not line.strip(',;\t"') or line.startswith(("#", "```")):
            continue
        note = ""
        if (noted := re.fullmatch(NOTED, line)) and not re.search(SEPARATOR, noted[1]):
            line, note = f"{noted[1]} {noted[3]}", noted[2].lstrip()
        if line.startswith('"'):
            key, clue, *_ = *delimited.split(line, delimited.separator_of(line)), ""
        else:
            key, separator, clue, *_ = *re.split(SEPARATOR, line, maxsplit=1), "", ""
            clue = _from_fields(clue) if separator.endswith(tuple(",;\t")) else clue
        clue = f"{clue.strip()} {note}" if clue.strip() else note[1:-1]
        yield Row(number, key.strip(), clue=clue.strip())


def _on_one_line(field: re.Match[str]) -> str:
    """A spreadsheet's cell may have line breaks. The lines below it keep their numbers."""
    return field[0].replace("\n", " ") + "\n" * field[0].count("\n")


def _from_fields(rest: str) -> str:
    """Without a score before it, and the quotes that a spreadsheet adds if it has a separator."""
    clue = re.sub(r"^-?[0-9]{1,3}[;\t](?=[^;\t])", "", rest).rstrip(",;\t").strip()
    is_quoted = re.fullmatch(r'"(?:[^"]|"")*"', clue) and re.search('[,;"]', clue[1:-1])
    return clue[1:-1].replace('""', '"') if is_quoted else clue
