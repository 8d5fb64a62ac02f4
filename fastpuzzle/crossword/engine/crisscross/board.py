"""The board of a criss-cross, and the moves that keep it legal.

The board is kept twice, once row by row and once column by column, so that the squares of any word
lie side by side and one vector tests them all. A line is a row for a word across, and a column for
a word down.
"""

from typing import Annotated, NamedTuple

import numpy as np

from fastpuzzle._native.bits import bits, popcount
from fastpuzzle._native.kernel import I16, I32, I64, U16, helper, inlined
from fastpuzzle._native.records import Int16, Record, Records, UInt8
from fastpuzzle._native.vector import load, splat, where

LONGEST = 62  # so that a word's letters fit the bits of an integer
LANES = 16
SIDE = 528  # room for a layout, for words that stick out of it, and for its drift
MIDDLE, MOST_DRIFT = SIDE // 2, 16
ACROSS, DOWN = 0, 1


class Place(Record):
    line: Int16
    start: Int16  # along the line
    direction: UInt8
    is_taken: bool


class Word(Record):
    first: int  # in `Search.letters`
    length: int
    crossed: int  # a bit for each letter at which another word crosses it
    piece: Int16  # the first of the words that it is connected to
    is_cut_off: bool  # from the largest piece


class Occurrence(Record):
    """A letter of a word."""

    word: Int16
    index: Int16


class Box(Record):
    """For each direction, where along it the layout starts and ends."""

    starts: Annotated[I64, 2]
    ends: Annotated[I64, 2]


class Progress(Record):
    random: Annotated[I64, 1]
    side: int  # the most rows and columns
    rounds: int
    round: int
    tried: int  # places, in this round
    words: int  # on the board
    crossings: int
    merit: int  # of the accepted layout
    best_merit: int
    best_words: int
    is_urgent: bool  # no layout has had all the words yet


class Search(NamedTuple):
    progress: Progress
    letters: U16  # of all the words, counted from 1, with a 0 before and after each word
    words: Records[Word]
    occurrences: Records[Occurrence]  # by letter
    first_occurrences: I32  # of each letter, and then their end
    board: U16  # by direction, line and place along it
    owners: I16  # in the same order: the last word to have lain there in that direction
    places: Records[Place]  # of each word, as the board has them
    accepted: Records[Place]
    best: Records[Place]
    queue: I32


@inlined
def square(direction: int, line: int, along: int) -> int:
    return (direction * SIDE + line) * SIDE + along


@inlined
def crosser(search: Search, word: int, index: int) -> int:
    """The word that crosses this one at a letter, where one does."""
    place = search.places[word]
    return search.owners[square(1 - place.direction, place.start + index, place.line)]


@helper
def put(search: Search, number: int, place: Place) -> None:
    word = search.words[number]
    search.places[number], word.crossed = place, 0
    for index in range(word.length):
        own = square(place.direction, place.line, place.start + index)
        word.crossed |= int(search.board[own] != 0) << index
        search.board[own], search.owners[own] = search.letters[word.first + index], number
        search.board[square(1 - place.direction, place.start + index, place.line)] = search.board[
            own
        ]
    count_crossings(search, number, 1)


@helper
def lift(search: Search, number: int) -> None:
    word, place = search.words[number], search.places[number]
    for index in range(word.length):
        own = square(place.direction, place.line, place.start + index)
        search.board[own] *= word.crossed >> index & 1
        search.board[square(1 - place.direction, place.start + index, place.line)] = search.board[
            own
        ]
    count_crossings(search, number, -1)
    place.is_taken = False


@inlined
def count_crossings(search: Search, number: int, change: int) -> None:
    """Tell the totals, and the words that cross it, that a word has come or gone."""
    search.progress.words += change
    search.progress.crossings += change * popcount(search.words[number].crossed)
    for index in bits(search.words[number].crossed):
        other = crosser(search, number, index)
        search.words[other].crossed ^= 1 << search.places[number].line - search.places[other].start


@inlined
def crossings_at(search: Search, word: Word, at: int) -> int:
    """How many words one would cross from this square on, or 0 if it would clash or touch."""
    filled = matched = flanked = 0
    blank = splat(np.uint16, LANES, 0)
    for offset in range(0, word.length + 2, LANES):  # from the square before it to the one after
        squares = load(search.board, at - 1 + offset, LANES)
        sides = load(search.board, at - 1 + offset - SIDE, LANES)
        sides |= load(search.board, at - 1 + offset + SIDE, LANES)
        filled |= where(squares != blank) << offset
        matched |= where(squares == load(search.letters, word.first - 1 + offset, LANES)) << offset
        flanked |= where(sides != blank) << offset
    inside = (2 << word.length) - 2
    filled &= inside << 1 | inside >> 1
    faults = filled & ~matched | filled & filled << 1 | flanked & ~filled & inside
    return 0 if faults else popcount(filled)


@inlined
def widen(box: Box, place: Place, length: int) -> None:
    along, aside = place.direction, 1 - place.direction
    box.starts[along] = min(box.starts[along], place.start)
    box.ends[along] = max(box.ends[along], place.start + length)
    box.starts[aside] = min(box.starts[aside], place.line)
    box.ends[aside] = max(box.ends[aside], place.line + 1)


@helper
def measure(search: Search, box: Box) -> None:
    box.starts[:], box.ends[:] = SIDE, 0
    for number, place in enumerate(search.places):
        if place.is_taken:
            widen(box, place, search.words[number].length)


@helper
def lift_cleanly(search: Search, first: int) -> None:
    """Two words that cross it side by side would be left touching, so one of those goes too."""
    search.queue[0], count = first, 1
    while count:
        count -= 1
        word = search.queue[count]
        if search.places[word].is_taken:
            for index in bits(search.words[word].crossed & search.words[word].crossed >> 1):
                search.queue[count] = crosser(search, word, index)
                count += 1
            lift(search, word)


@helper
def mark_cut_off(search: Search) -> int:
    """Mark the words that are not in the largest piece, and return how many they are."""
    for word in search.words:
        word.piece = -1
    largest = most = 0
    for first, place in enumerate(search.places):
        if not place.is_taken or search.words[first].piece >= 0:
            continue
        search.queue[0], search.words[first].piece, done, size = first, first, 0, 1
        while done < size:
            number = search.queue[done]
            done += 1
            for index in bits(search.words[number].crossed):
                other = crosser(search, number, index)
                search.queue[size] = other
                size += search.words[other].piece < 0
                search.words[other].piece = first
        if size > most:
            largest, most = first, size
    for word in search.words:
        word.is_cut_off = word.piece >= 0 and word.piece != largest
    return search.progress.words - most


@helper
def undo(search: Search) -> None:
    for word, place in enumerate(search.places):
        old = search.accepted[word]
        moved = place.line ^ old.line | place.start ^ old.start | place.direction ^ old.direction
        if place.is_taken and (moved or not old.is_taken):
            lift(search, word)
    for word, old in enumerate(search.accepted):
        if old.is_taken and not search.places[word].is_taken:
            put(search, word, old)


@helper
def recentre(search: Search, box: Box) -> None:
    """Bring an accepted layout that has drifted back to the middle of the board."""
    right = (box.starts[ACROSS] + box.ends[ACROSS]) // 2 - MIDDLE
    down = (box.starts[DOWN] + box.ends[DOWN]) // 2 - MIDDLE
    if max(abs(right), abs(down)) > MOST_DRIFT:
        for place in search.accepted:
            place.line -= right if place.direction == DOWN else down
            place.start -= down if place.direction == DOWN else right
        undo(search)
