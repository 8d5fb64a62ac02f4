"""Which fills are chosen: none that would embarrass, few related words, and variety."""

import itertools
import random
from functools import partialmethod

import pytest

from fastpuzzle import Words, crossword
from fastpuzzle.crossword import searching
from fastpuzzle.crossword.filling import ORDERS, first_fill
from fastpuzzle.words.stems import stems_of
from fastpuzzle.words.suitability import is_unsuitable
from tests.crossword import reference
from tests.crossword.test_filling import THEMED
from tests.crossword.test_search import MINI, found, random_pattern, random_words


def related(entries):
    stems = dict(zip(entries, map(set, stems_of(map(str.lower, entries)))))
    return [(a, b) for a, b in itertools.combinations(entries, 2) if stems[a] & stems[b]]


def test_the_bundled_list_gives_no_unsuitable_word():
    assert crossword.fill("URIN.", unfiltered=True).rows == ["URINE"]
    assert "--unfiltered" in crossword.attempt("URIN.").reason
    assert crossword.fill("URINE#...").rows[0].startswith("URINE#")
    assert crossword.count("URIN.") == 1 and crossword.check("URINE")


def test_the_users_own_list_gives_one_only_if_nothing_else_fits():
    assert crossword.fill(".....", {"urine": 90, "apple": 10}).rows == ["APPLE"]
    assert crossword.fill(".....", {"urine": 90, "apple": 10}, unfiltered=True).rows == ["URINE"]
    assert crossword.fill(".....", ["urine"]).rows == ["URINE"]
    assert crossword.solve("-----", ["urine"]).rows == ["URINE"]


def test_default_fills_are_clean(english):
    for seed in range(25):
        fill = crossword.fill(THEMED, seed=seed)
        assert reference.is_fill(THEMED.split(), fill.rows, english)
        assert not related(fill.entries.values())
        assert not any(map(is_unsuitable, fill.entries.values()))


def test_related_words_are_a_preference_unless_ruled_out():
    words = {"eat": 90, "eats": 90, "dogs": 10}
    assert crossword.fill("...#....", words).rows == ["EAT#DOGS"]
    assert crossword.fill("EAT#....", words).rows == ["EAT#DOGS"]
    assert crossword.fill("...#E...", words).rows == ["EAT#EATS"]
    assert "such as EAT and EATS" in crossword.attempt("...#E...", words, no_related=True).reason
    assert crossword.fill("EAT#EATS", words, no_related=True)


def test_the_rules_lose_no_fill_and_give_way_only_when_they_must():
    chance = random.Random(1)
    families = ["EAT", "EATS", "ATE", "SEA", "SEAS", "TEA", "TEAS", "ASS"]
    for _ in range(60):
        pattern = random_pattern(chance, "......#", (1, 3, 4, 4))
        words = sorted({*families, *random_words(chance, "EATS", most=12)})
        every = reference.all_fills(pattern, words)
        unrelated = {rows for rows in every if not related(reference.entries_of(rows))}
        suitable = {rows for rows in every if "ASS" not in reference.entries_of(rows)}
        arguments = "\n".join(pattern), Words(words)
        assert found(crossword.fills(*arguments, no_related=True)) == sorted(unrelated)
        for no_related, second_best in (True, unrelated), (False, suitable or unrelated or every):
            one = crossword.fill(*arguments, no_related=no_related)
            expected = unrelated & suitable or second_best
            assert tuple(one.rows) in expected if expected else one is None


def test_a_given_entry_counts_even_with_letters_that_the_list_lacks():
    assert crossword.fill("WENT#....", {"goes": 90, "dogs": 10}).rows == ["WENT#DOGS"]


def test_a_slots_own_candidates_are_never_unsuitable():
    grid = crossword.parse(".....#...").with_candidates({"1A": ["urine"]})
    assert crossword.fill(grid).entry("1A") == "URINE"


def test_a_hard_grid_is_rid_of_unwanted_words_afterwards(monkeypatch, english):
    searches = []
    monkeypatch.setattr(searching.Filler, "find", partialmethod(cut_short_once, searches))
    for seed in range(8):
        searches.clear()
        fill = crossword.fill(THEMED, seed=seed)
        assert reference.is_fill(THEMED.split(), fill.rows, english)
        assert not related(fill.entries.values())
        assert not any(map(is_unsuitable, fill.entries.values()))


def cut_short_once(filler, searches, budget):
    searches.append(budget)
    return next(iter(filler.find_many(1, budget if searches[1:] else 1)), None)


def test_check_notes_related_words(cli):
    ran = cli("crossword", "check", stdin="EAT#EATS#OWE#OWING#EAT")
    assert "note: 1A, 2A: EAT and EATS are related" in ran.lines
    assert sum("related" in line for line in ran.lines) == 2


def test_several_fills_share_few_words():
    fills = list(itertools.islice(crossword.varied_fills(MINI), 12))
    entries = [entry for fill in fills for entry in fill.entries.values()]
    assert fills[0] == crossword.fill(MINI)
    assert len(set(entries)) == len(entries) == 120


def test_asking_for_more_fills_than_there_are_gives_them_all():
    chance = random.Random(2)
    for _ in range(40):
        pattern, words = (
            random_pattern(chance, "....#", (2, 3)),
            random_words(chance, "BCD", most=7),
        )
        fills = crossword.varied_fills("\n".join(pattern), words)
        assert found(fills) == sorted(reference.all_fills(pattern, words))


def test_count_on_the_command_line(cli):
    assert len(set(cli("crossword", "fill", "--count", 3, stdin=MINI).out.split("\n\n"))) == 3
    assert len(cli("crossword", "fill", "--count", 3, "--json", stdin=MINI).objects) == 3
    short = cli("crossword", "fill", "--count", 3, stdin="QUIZZICA.")
    assert short.out == "QUIZZICAL\n" and "only 1 fill" in short.err
    assert cli("crossword", "fill", "--count", 3, "--all", stdin=MINI).status == 2


def test_options_with_a_limit_leave_out_dead_ends():
    every = crossword.options(MINI, "1D", min_score=70)
    alive = [candidate for candidate in every if candidate.outlook != "dead end"]
    assert every[:5] != alive[:5] == crossword.options(MINI, "1D", min_score=70, limit=5)


@pytest.mark.parametrize("order", ORDERS)
def test_each_order_finds_a_fill_exactly_when_there_is_one(order):
    chance = random.Random(3)
    for _ in range(80):
        pattern, words = random_pattern(chance, "........##*A"), random_words(chance, "ABC")
        expected = reference.all_fills(pattern, words)
        attempt, _ = first_fill("\n".join(pattern), words, order=order)
        assert tuple(attempt.fill.rows) in expected if expected else attempt.status == "unsolvable"


def test_the_orders_take_slots_in_their_own_way():
    dead_ends = {
        order: first_fill(".......\n" * 4, order=order, min_score=50)[1] for order in ORDERS
    }
    assert len(set(dead_ends.values())) == 3
