"""A criss-cross by ruin and repair: take out a few words, put them back, and anneal.

Between two rounds the board always has a legal, connected criss-cross.
"""

from fastpuzzle._native.bits import lowest_bit
from fastpuzzle._native.kernel import helper, inlined, kernel
from fastpuzzle._native.random import below, random_bits, start_stream
from fastpuzzle.crossword.engine.crisscross.board import (
    DOWN,
    NOBODY,
    Box,
    Place,
    Progress,
    Search,
    crosser,
    crossings_at,
    keep_largest_piece,
    lift_cleanly,
    measure,
    put,
    spelling,
    undo,
    widen,
)

# A layout's merit trades crossings against area. A word may be missing for a while, at a cost for
# each letter, because tight layouts are seldom reached through whole ones.
CROSSING, CELL, MISSING_LETTER = 1000, 28, 200
URGENT_WORD = 6000  # the cost of a missing word until some layout has had them all
FIRST_HEAT, LAST_HEAT = 700, 400
# Of the layouts met, the one kept has the most words, and then the most merit by these.
KEPT_WORD, KEPT_CELL = 1 << 30, 80

# A word that is put back minds its area less, and takes no place that is not worth the least.
PLACE_CELL, LEAST_PLACE = 10, 900
WHIM = 700  # the most that chance adds to a place's merit
MOST_RUINED = 2
MOST_CUT_OFF = 4  # a round that parts more words from the rest is slow, and seldom accepted


@inlined
def area(box: Box) -> int:
    """With a little more for a layout that is long and thin."""
    height, width = box.bottom - box.top, box.right - box.left
    return height * width + (height - width) ** 2 // 8


@helper
def put_back(search: Search, word: int, box: Box) -> bool:
    """Put a word in one of its best places across another, if it has any."""
    letters, progress = spelling(search, word), search.progress
    best, place = Place(), Place(is_taken=True)
    best_merit = -1 << 62 if progress.is_urgent else LEAST_PLACE - PLACE_CELL * area(box)
    for index, letter in enumerate(letters):
        for at in range(search.first_occurrences[letter], search.first_occurrences[letter + 1]):
            met = search.occurrences[at]
            other = search.places[met.word]
            if not other.is_taken:
                continue
            place.direction = 1 - other.direction
            place.row = other.row + (-index if place.direction == DOWN else met.index)
            place.column = other.column + (met.index if place.direction == DOWN else -index)
            crossings = crossings_at(search, letters, place)
            if crossings:
                wider = Box(box.top, box.left, box.bottom, box.right)
                widen(wider, place, len(letters))
                merit = (
                    CROSSING * crossings - PLACE_CELL * area(wider) + below(progress.random, WHIM)
                )
                side = max(wider.bottom - wider.top, wider.right - wider.left)
                if merit > best_merit and side <= progress.side:
                    best_merit = merit
                    best.row, best.column, best.direction = place.row, place.column, place.direction
                    best.is_taken = True
    if best.is_taken:
        put(search, word, best)
        widen(box, best, len(letters))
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
        put(search, search.queue[missing - 1], Place(is_taken=True))
        missing -= 1
    measure(search, box)
    waiting = missing + 1
    while 0 < missing < waiting:
        waiting, missing = missing, 0
        for word in search.queue[:waiting]:
            if not put_back(search, word, box):
                search.queue[missing] = word
                missing += 1


@helper
def random_crosser(search: Search, word: int) -> int:
    """One of the words that cross this one, or itself if none does."""
    chosen, choices = word, 0
    for index in range(len(spelling(search, word))):
        other = crosser(search, word, index)
        choices += other != NOBODY
        if other != NOBODY and not below(search.progress.random, choices):
            chosen = other
    return chosen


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
            letters = len(spelling(search, word))
            merit -= URGENT_WORD if progress.is_urgent else MISSING_LETTER * letters
    if merit + tolerance(progress) < progress.merit:
        undo(search)
    else:
        progress.merit = merit
        search.accepted[:] = search.places


@kernel
def anneal(search: Search, seed: int, budget: int) -> int:
    """Do at most `budget` rounds. Returns how many are left."""
    progress, box = search.progress, Box()
    if not progress.round:
        start_stream(progress.random, seed, 0)
    for _ in range(min(budget, progress.rounds - progress.round)):
        is_urgent = progress.best_words < len(search.places)
        if is_urgent != progress.is_urgent or not progress.round:
            progress.is_urgent, progress.merit = is_urgent, -1 << 62
        ruin(search)
        words = progress.words
        keep_largest_piece(search)
        if words - progress.words > MOST_CUT_OFF and not is_urgent:
            undo(search)
        else:
            repair(search, box)
            judge(search, box)
        progress.round += 1
    return progress.rounds - progress.round
