"""A criss-cross by ruin and repair: take out a few words, put them back, and anneal.

Between two rounds the board always has a legal, connected criss-cross.
"""

import numpy as np

from fastpuzzle._native.bits import bits, lowest_bit, popcount
from fastpuzzle._native.kernel import helper, inlined, kernel
from fastpuzzle._native.memory import scratch
from fastpuzzle._native.random import below, random_bits, start_stream
from fastpuzzle.crossword.engine.crisscross.board import (
    ACROSS,
    DOWN,
    MIDDLE,
    STRIP,
    Box,
    Place,
    Progress,
    Search,
    Word,
    crosser,
    crossings_at,
    lift_cleanly,
    mask_at,
    measure,
    prune,
    put,
    recentre,
    sift,
    square,
    undo,
    widen,
)

# A layout's merit trades crossings against area. A word may be missing for a while, at a cost for
# each letter, because tight layouts are seldom reached through whole ones.
CROSSING, CELL, MISSING_LETTER = 1200, 44, 230
NO_MERIT = -1 << 62
URGENT_WORD = 7000  # the cost of a missing word until some layout has had them all
FIRST_HEAT, LAST_HEAT = 700, 520
# Of the layouts met, the one kept has the most words, and then the most merit by these.
KEPT_WORD, KEPT_CELL = 1 << 30, 125

# A word that is put back minds its area less, and takes no place that is not worth the least.
PLACE_CELL, LEAST_PLACE = 10, 950
WHIM = 400  # the most that chance adds to a place's merit
TRIES_A_WORD = 10  # a round with more work than this for each word counts as several
MOST_RUINED = 2
MOST_CUT_OFF = 5  # a round that parts more words from the rest is slow, and seldom accepted


@inlined
def area_of(width: int, height: int) -> int:
    """With a little more for a layout that is long and thin."""
    return width * height + ((width - height) ** 2 >> 4)


@inlined
def area(box: Box) -> int:
    return area_of(box.ends[ACROSS] - box.starts[ACROSS], box.ends[DOWN] - box.starts[DOWN])


@inlined
def merit_at(search: Search, word: Word, box: Box, way: int, line: int, start: int) -> int:
    """Of a place for a word, with a little chance in it. One that is not allowed has the least."""
    crossings = crossings_at(search, word, square(way, line, start))
    along = max(box.ends[way], start + word.length) - min(box.starts[way], start)
    aside = box.ends[1 - way] - box.starts[1 - way]
    merit = CROSSING * crossings - PLACE_CELL * area_of(along, aside)
    merit += below(search.progress.random, WHIM)
    search.progress.tried += 1
    return merit if crossings and along <= search.progress.side else NO_MERIT


@helper
def put_back(search: Search, number: int, box: Box) -> bool:
    """Put a word in one of its best places across another, if it has any."""
    word, progress, best = search.words[number], search.progress, Place()
    best_merit = NO_MERIT if progress.is_urgent else LEAST_PLACE - PLACE_CELL * area(box)
    lines = scratch(np.uint32, STRIP)
    for way in range(2):
        for top in range(box.starts[1 - way] & -STRIP, box.ends[1 - way], STRIP):
            for left in range(box.starts[way] - word.length + 1, box.ends[way], STRIP):
                progress.tried += word.length
                for along in bits(sift(search, word, mask_at(way, top, left), lines)):
                    for line in bits(lines[along]):
                        merit = merit_at(search, word, box, way, top + line, left + along)
                        if merit > best_merit:
                            best_merit, best.is_taken, best.direction = merit, True, way
                            best.line, best.start = top + line, left + along
    if best.is_taken:
        put(search, number, best)
        widen(box, best, word.length)
    return best.is_taken


@helper
def repair(search: Search, box: Box) -> None:
    """Put back the missing words in a random order, for as long as any finds a place."""
    missing, random = 0, search.progress.random
    for word, place in enumerate(search.places):
        if not place.is_taken:
            at = below(random, missing + 1)
            search.queue[missing] = search.queue[at]
            search.queue[at], missing = word, missing + 1
    if not search.progress.words:
        put(search, search.queue[missing - 1], Place(MIDDLE, MIDDLE, ACROSS, True))
        missing -= 1
    measure(search, box)
    turn = failures = 0
    while failures < missing:
        turn = turn if turn < missing else 0
        if put_back(search, search.queue[turn], box):
            missing, failures = missing - 1, 0
            search.queue[turn] = search.queue[missing]
        else:
            turn, failures = turn + 1, failures + 1


@helper
def random_crosser(search: Search, word: int) -> int:
    """One of the words that cross this one, or itself if none does."""
    crossed = search.words[word].crossed
    for _ in range(below(search.progress.random, popcount(crossed))):
        crossed &= crossed - 1
    return crosser(search, word, lowest_bit(crossed)) if crossed else word


@helper
def ruin(search: Search) -> None:
    """Take out a few words, each of which mostly crosses the one before."""
    random = search.progress.random
    word = below(random, len(search.places))
    for _ in range(1 + below(random, MOST_RUINED)):
        if not search.places[word].is_taken or not below(random, 3):
            word = below(random, len(search.places))
        if search.places[word].is_taken:
            following = random_crosser(search, word)
            lift_cleanly(search, word)
            word = following


@inlined
def tolerance(progress: Progress) -> int:
    """How much worse a layout may be. Halving odds stand in for `exp`, which CPUs round apart."""
    heat = FIRST_HEAT + (LAST_HEAT - FIRST_HEAT) * progress.round // progress.rounds
    return heat * lowest_bit(random_bits(progress.random)) + below(progress.random, heat + 1)


@helper
def judge(search: Search, box: Box) -> None:
    """Accept the layout or go back to the last one, and keep it if it is the best so far."""
    progress = search.progress
    kept = KEPT_WORD * progress.words + CROSSING * progress.crossings - KEPT_CELL * area(box)
    if kept > progress.best_merit:
        progress.best_merit, progress.best_words = kept, progress.words
        search.best[:] = search.places
    merit = CROSSING * progress.crossings - CELL * area(box)
    for word, place in enumerate(search.places):
        if not place.is_taken:
            letters = search.words[word].length
            merit -= URGENT_WORD if progress.is_urgent else MISSING_LETTER * letters
    if merit + tolerance(progress) < progress.merit:
        undo(search)
    else:
        progress.merit = merit
        search.accepted[:] = search.places
        recentre(search, box)


@kernel
def anneal(search: Search, seed: int, budget: int) -> int:
    """Do at most `budget` rounds. Returns how many are left."""
    progress, box = search.progress, Box()
    if not progress.round:
        start_stream(progress.random, seed, 0)
    end = min(progress.round + budget, progress.rounds)
    while progress.round < end:
        is_urgent = progress.best_words < len(search.places)
        if is_urgent != progress.is_urgent or not progress.round:
            progress.is_urgent, progress.merit = is_urgent, NO_MERIT
        ruin(search)
        if prune(search, progress.words if is_urgent else MOST_CUT_OFF):
            repair(search, box)
            judge(search, box)
        else:
            undo(search)
        progress.round += 1 + progress.tried // (TRIES_A_WORD * len(search.words))
        progress.tried = 0
    return max(progress.rounds - progress.round, 0)
