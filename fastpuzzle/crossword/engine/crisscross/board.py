"""The board of a criss-cross, and the moves that keep it legal.

The board is kept twice, once row by row and once column by column, so that the squares of any word
lie side by side and one vector tests them all. A line is a row for a word across, and a column for
a word down.

It is also kept as masks, with a bit for each line of a strip of 32. They rule out nearly all places
for a word, a thousand at a time.
"""

from typing import Annotated, NamedTuple

import numpy as np

from fastpuzzle._native.bits import bits, lowest_bit, popcount
from fastpuzzle._native.kernel import I16, I32, I64, U16, U32, helper, inlined
from fastpuzzle._native.memory import scratch
from fastpuzzle._native.records import Int16, Record, Records, UInt8
from fastpuzzle._native.vector import load, splat, store, where

LONGEST = 62  # so that a word's letters fit the bits of an integer
LANES = 16
BLOCKS = 16  # of 64 bits, in a set of words
STRIP = 32
PLANES = 32  # of masks: one for filled squares, and the rest for letters, which may share them
SIDE = 17 * STRIP  # room for a layout, for words that stick out of it, and for its drift
MIDDLE, MOST_DRIFT = SIDE // 2, 6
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
    neighbours: Annotated[I64, BLOCKS]  # a bit for each word that crosses it


class Box(Record):
    """For each direction, where along it the layout starts and ends."""

    starts: Annotated[I64, 2]
    ends: Annotated[I64, 2]


class Progress(Record):
    random: Annotated[I64, 1]
    side: int  # the most rows and columns
    rounds: int
    round: int
    tried: int  # a measure of the work in this round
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
    board: U16  # by direction, line and place along it
    masks: U32  # by direction, strip, plane and place along the lines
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


@inlined
def mask_at(direction: int, line: int, along: int) -> int:
    """In the plane of filled squares."""
    return (direction * SIDE + line) // STRIP * PLANES * SIDE + along


@inlined
def plane_of(letter: int) -> int:
    return max(letter % PLANES, 1) * SIDE


@inlined
def flip(search: Search, direction: int, line: int, along: int, letter: int) -> None:
    """Write a letter into an empty square of one copy of the board, or rub it out."""
    search.board[square(direction, line, along)] ^= letter
    at, bit = mask_at(direction, line, along), 1 << (line & STRIP - 1)
    search.masks[at] ^= bit
    search.masks[at + plane_of(letter)] ^= bit


@inlined
def flip_uncrossed(search: Search, word: Word, place: Place) -> None:
    for index in bits((1 << word.length) - 1 & ~word.crossed):
        letter = search.letters[word.first + index]
        flip(search, place.direction, place.line, place.start + index, letter)
        flip(search, 1 - place.direction, place.start + index, place.line, letter)


@helper
def put(search: Search, number: int, place: Place) -> None:
    word = search.words[number]
    search.places[number], word.crossed = place, 0
    for index in range(word.length):
        own = square(place.direction, place.line, place.start + index)
        word.crossed |= int(search.board[own] != 0) << index
        search.owners[own] = number
    flip_uncrossed(search, word, place)
    count_crossings(search, number, 1)


@helper
def lift(search: Search, number: int) -> None:
    flip_uncrossed(search, search.words[number], search.places[number])
    count_crossings(search, number, -1)
    search.places[number].is_taken = False


@inlined
def count_crossings(search: Search, number: int, change: int) -> None:
    """Tell the totals, and the words that cross it, that a word has come or gone."""
    search.progress.words += change
    search.progress.crossings += change * popcount(search.words[number].crossed)
    for index in bits(search.words[number].crossed):
        other = crosser(search, number, index)
        search.words[other].crossed ^= 1 << search.places[number].line - search.places[other].start
        search.words[other].neighbours[number >> 6] ^= 1 << (number & 63)
        search.words[number].neighbours[other >> 6] ^= 1 << (other & 63)


@inlined
def sift(search: Search, word: Word, at: int, lines: U32) -> int:
    """For 32 starts from this mask on, the `lines` in which a word may fit and cross another.

    Returns a bit for each start that has any.
    """
    masks, crossing = search.masks, splat(np.uint32, STRIP, 0)
    barred = load(masks, at - 1, STRIP) | load(masks, at + word.length, STRIP)
    for index, letter in enumerate(search.letters[word.first : word.first + word.length]):
        filled = load(masks, at + index, STRIP)
        same = load(masks, at + index + plane_of(letter), STRIP)
        barred |= (filled | filled << 1 | filled >> 1) & ~same
        crossing |= same
    store(lines, 0, crossing & ~barred)
    return where(crossing & ~barred)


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


@inlined
def flood(search: Search, first: int, reached: I64) -> int:
    """Add to a set the words that are connected to this one, and return how many they are."""
    blocks, block, count = len(search.words) + 63 >> 6, first >> 6, 0
    pending = scratch(np.int64, BLOCKS)
    pending[:] = 0
    pending[block] = 1 << (first & 63)
    reached[block] |= pending[block]
    while block >= 0:
        neighbours = search.words[64 * block + lowest_bit(pending[block])].neighbours
        pending[block] &= pending[block] - 1
        block, count = -1, count + 1
        for at in range(blocks):
            pending[at] |= neighbours[at] & ~reached[at]
            reached[at] |= neighbours[at]
            block = at if pending[at] else block
    return count


@helper
def prune(search: Search, most: int) -> bool:
    """Lift the words that are not in the largest piece, unless they are more than `most`."""
    reached, start, largest, left = scratch(np.int64, BLOCKS), 0, 0, search.progress.words
    reached[:] = 0
    for word, place in enumerate(search.places):
        if left <= largest:
            break
        if place.is_taken and not reached[word >> 6] >> (word & 63) & 1:
            size = flood(search, word, reached)
            left -= size
            if size > largest:
                start, largest = word, size
    if search.progress.words - largest > most:
        return False
    if search.progress.words - left > largest:
        reached[:] = 0
        flood(search, start, reached)
    if search.progress.words > largest:
        for word, place in enumerate(search.places):
            if place.is_taken and not reached[word >> 6] >> (word & 63) & 1:
                lift(search, word)
    return True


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
