"""The state of a search.

Each letter of a slot has a *square*, which holds a mask of the letters that may still go there.
A cell where two slots cross has a square in each. The two are twins, and are kept equal. A slot's
squares lie side by side in `Board.masks`, followed by zeros up to a multiple of eight.

A slot's candidates lie on the stack: a bitset while they are many, and then a list. A level of
the search copies them before it first changes them, so undoing moves no words.

A *row* is a fill as numbers: for each cell of the grid the letter that the search chose, and then
for each slot the word, with NONE where it chose nothing. A search starts from a row too.
"""

from typing import Annotated, NamedTuple

from fastpuzzle._native.kernel import F32, I32, I64, U8, U32
from fastpuzzle._native.records import Float32, Int32, Record, Records
from fastpuzzle.words.engine.meanings import MOST_STEMS, Table

WIDTH = 8  # the letters in a column of a list, and the masks or words in a vector
NONE = -1  # in place of a slot, a square or a place on the stack

OPEN, GIVEN, PARTIAL = range(3)  # kinds of slot; a partial one has a cell that is left unfilled
ADAPTIVE, COUNTING, GRID_ORDER, FEWEST_MATCHES = range(4)  # ways to choose the next cell
RELATED, UNSUITABLE = 1, 2  # kinds of word to avoid


class Section(Record):
    """Where a group of words lies in the `Lexicon`. They have one length, and the best is first."""

    first_word: Int32
    row_size: Int32
    first_letter: int
    first_row: int
    is_listed: bool  # they are from a word list, and not a slot's own


class Lexicon(NamedTuple):
    """All words, one group after another."""

    letters: U8
    rows: I64  # of the index
    scores: I64
    merits: F32  # how much a fill would like each word, up to 1
    signs: U32  # the code point of each letter
    alphabet: int  # their number


class English(NamedTuple):
    stems: Table
    unsuitable: Table


class Candidates(Record):
    """The part of a slot that backtracking restores."""

    start: Int32  # on the stack
    size: Int32
    stride: Int32  # from one column of a list to the next; 0 for a bitset
    key: Int32  # a hash of the entry once there is only one; else 0
    reason: int  # the levels whose choices have narrowed the slot, as bits modulo 64
    changed: int  # the positions whose masks are yet to be applied, as bits modulo 64


class Slot(Record):
    candidates: Candidates
    group: Section
    length: Int32
    first_square: Int32
    first_sign: Int32  # in `Board.entries`
    first_peer: Int32  # the slots of its length, as a range of `Board.peers`
    peers_end: Int32
    first_kind: Int32
    first_limit: Int32  # it may take only so many of the first words of its group
    kind: Int32  # in this search, where it may keep a word as if that were given,
    limit: Int32  # and may have fewer to choose from
    word: Int32  # the one that it holds, while it has a key
    weight: Float32  # its recent failures
    priority: int  # in the queue, where the least goes first
    troubled: bool  # it failed just before the restart that is coming
    failures: int
    judged: Int32  # the key of its word, once that is known not to be avoided
    stem_bits: int  # a bit for each of that word's stems,
    stems: Annotated[I64, MOST_STEMS]  # and their hashes


class Square(Record):
    """Where nothing crosses, a square is its own twin, and `bit` is 0."""

    slot: Int32
    twin: Int32
    crossing: Int32  # the twin's slot
    favourite: Int32  # the letter that it had before the last restart, or NONE
    cell: Int32  # in the grid, if it is open
    bit: int  # of the twin's position


class Change(Record):
    """What a square and a slot were before."""

    candidates: Candidates
    mask: int
    square: Int32
    slot: Int32


class Choice(Record):
    """A level of the search."""

    square: int
    untried: int  # letters
    trail_mark: int
    stack_mark: int
    conflict: int  # the levels that had a part in its failures, as bits modulo 64
    promises: Annotated[F32, 64]  # by letter


class Control(Record):
    order: int
    avoided: int
    area: int  # the number of cells in the grid
    max_shared: int
    longest_list: int  # a slot with more candidates keeps them as a bitset
    numbered: int  # 1 if lists have a column of word numbers, which a count can do without
    stack_room: int  # the most that one step can add to the stack,
    trail_room: int  # and to the trail
    depth: int
    stack_top: int
    trail_top: int
    own_from: int  # candidates from here up on the stack are this level's
    waiting: int  # slots in the queue
    propagating: bool  # a letter has been tried, and has neither failed nor led deeper
    refused: bool  # some word has been avoided
    work: int  # since the kernel was called; a unit takes up to a nanosecond
    found: int  # likewise
    failures: int
    restarts: int
    patience: int  # the failures that this round may have
    failures_left: int
    random: Annotated[I64, 1]


class Board(NamedTuple):
    control: Control
    words: Lexicon
    english: English
    entries: U32  # as the grid gives them
    slots: Records[Slot]
    peers: I32  # the slots, sorted by length
    squares: Records[Square]
    cells: I32  # one square of each cell to fill
    first_masks: I64  # by square
    masks: I64
    queue: I32  # slots
    choices: Records[Choice]
    stack: I64
    trail: Records[Change]
    banned: I32  # words
    copies: I32  # by word, how often it must be placed; empty unless all words must be
    holders: I32  # by word, the slot that took its last copy
