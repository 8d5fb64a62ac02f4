"""The board of a criss-cross, and the moves that keep it legal.

The board wraps around, so a layout may drift anywhere. It is twice as wide as the widest layout,
so that no layout meets itself.
"""

from typing import Annotated, NamedTuple

from fastpuzzle._native.kernel import I16, I32, I64, U16, helper, inlined
from fastpuzzle._native.records import Int16, Int32, Record, Records, UInt16

SIDE = 256
ACROSS, DOWN = 0, 1
NOBODY = -1


class Square(Record):
    letter: UInt16  # 0 is none
    owners: Annotated[I16, 2]  # the word across and the word down


class Place(Record):
    row: Int32
    column: Int32
    direction: Int16
    is_taken: bool


class Occurrence(Record):
    """A letter of a word."""

    word: Int16
    index: Int16


class Box(Record):
    """The bottom row and the right column are outside it."""

    top: int
    left: int
    bottom: int
    right: int


class Progress(Record):
    random: Annotated[I64, 1]
    side: int  # the most rows and columns
    rounds: int
    round: int
    words: int  # on the board
    crossings: int
    merit: int  # of the accepted layout
    best_merit: int
    best_words: int
    is_urgent: bool  # no layout has had all the words yet


class Search(NamedTuple):
    progress: Progress
    letters: U16  # of all the words, one after another
    starts: I32  # of each word in `letters`, and then their end
    occurrences: Records[Occurrence]  # by letter
    first_occurrences: I32  # of each letter, and then their end
    board: Records[Square]
    places: Records[Place]  # of each word, as the board has them
    accepted: Records[Place]
    best: Records[Place]
    queue: I32
    pieces: I32  # for each word, the first of those that it is connected to


@inlined
def spelling(search: Search, word: int) -> U16:
    return search.letters[search.starts[word] : search.starts[word + 1]]


@inlined
def square_at(search: Search, place: Place, along: int, aside: int) -> Square:
    row = place.row + (along if place.direction == DOWN else aside)
    column = place.column + (aside if place.direction == DOWN else along)
    return search.board[(row & SIDE - 1) * SIDE + (column & SIDE - 1)]


@inlined
def crosser(search: Search, word: int, index: int) -> int:
    """The word that crosses this one at a letter, or `NOBODY`."""
    place = search.places[word]
    return square_at(search, place, index, 0).owners[1 - place.direction]


@helper
def put(search: Search, word: int, place: Place) -> None:
    search.places[word] = place
    search.progress.words += 1
    for index, letter in enumerate(spelling(search, word)):
        square = square_at(search, place, index, 0)
        search.progress.crossings += square.letter != 0
        square.letter, square.owners[place.direction] = letter, word


@helper
def lift(search: Search, word: int) -> None:
    place = search.places[word]
    place.is_taken = False
    search.progress.words -= 1
    for index in range(len(spelling(search, word))):
        square = square_at(search, place, index, 0)
        square.owners[place.direction] = NOBODY
        if square.owners[1 - place.direction] == NOBODY:
            square.letter = 0
        else:
            search.progress.crossings -= 1


@inlined
def crossings_at(search: Search, letters: U16, place: Place) -> int:
    """How many words one would cross there, or 0 if it would clash with any or lie against one."""
    if square_at(search, place, -1, 0).letter or square_at(search, place, len(letters), 0).letter:
        return 0
    crossings = 0
    for index, letter in enumerate(letters):
        square = square_at(search, place, index, 0)
        if square.letter:
            if square.letter != letter or square.owners[place.direction] != NOBODY:
                return 0
            crossings += 1
        elif square_at(search, place, index, -1).letter | square_at(search, place, index, 1).letter:
            return 0
    return crossings


@inlined
def widen(box: Box, place: Place, length: int) -> None:
    box.top, box.left = min(box.top, place.row), min(box.left, place.column)
    box.bottom = max(box.bottom, place.row + (length if place.direction == DOWN else 1))
    box.right = max(box.right, place.column + (1 if place.direction == DOWN else length))


@helper
def measure(search: Search, box: Box) -> None:
    box.top, box.left, box.bottom, box.right = 1 << 30, 1 << 30, -1 << 30, -1 << 30
    for word, place in enumerate(search.places):
        if place.is_taken:
            widen(box, place, len(spelling(search, word)))


@helper
def lift_cleanly(search: Search, word: int) -> None:
    """Two words that cross it side by side would be left touching, so one of those goes too."""
    search.queue[0], count = word, 1
    while count:
        count -= 1
        word = search.queue[count]
        if search.places[word].is_taken:
            for index in range(1, len(spelling(search, word))):
                if min(crosser(search, word, index - 1), crosser(search, word, index)) != NOBODY:
                    search.queue[count] = crosser(search, word, index)
                    count += 1
            lift(search, word)


@helper
def keep_largest_piece(search: Search) -> None:
    search.pieces[:] = NOBODY
    largest, most = NOBODY, 0
    for first, place in enumerate(search.places):
        if not place.is_taken or search.pieces[first] != NOBODY:
            continue
        search.queue[0], search.pieces[first], done, size = first, first, 0, 1
        while done < size:
            word = search.queue[done]
            done += 1
            for index in range(len(spelling(search, word))):
                other = crosser(search, word, index)
                if other != NOBODY and search.pieces[other] == NOBODY:
                    search.queue[size], search.pieces[other] = other, first
                    size += 1
        if size > most:
            largest, most = first, size
    for word, place in enumerate(search.places):
        if place.is_taken and search.pieces[word] != largest:
            lift(search, word)


@inlined
def is_same(a: Place, b: Place) -> bool:
    return a.row == b.row and a.column == b.column and a.direction == b.direction


@helper
def undo(search: Search) -> None:
    for word, place in enumerate(search.places):
        old = search.accepted[word]
        if place.is_taken and not (old.is_taken and is_same(place, old)):
            lift(search, word)
    for word, old in enumerate(search.accepted):
        if old.is_taken and not search.places[word].is_taken:
            put(search, word, old)
