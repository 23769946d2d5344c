"""A condition of N rounds ends after its bearer's Nth turn that begins after it was applied."""

import pytest

from tests.fights import START, next_turns


def turns_until_gone(table, name):
    for count in range(1, 20):
        table.do("next")
        if not table[name]["conditions"]:
            return count
    return None


@pytest.mark.parametrize(
    ("bearer", "rounds", "turns"), [("Rat 1", 1, 2), ("Gor", 1, 4), ("Gor", 2, 8), ("Tara", 1, 5), ("Tara", 2, 9)]
)
def test_only_turns_that_begin_afterwards_count(running, bearer, rounds, turns):
    running.do(f'condition "{bearer}" dazed {rounds}')
    assert turns_until_gone(running, bearer) == turns


def test_one_applied_before_the_start_counts_the_first_turn(gathered):
    gathered.do("condition Tara dazed 1", START)
    assert turns_until_gone(gathered, "Tara") == 1


def test_one_without_rounds_lasts_until_cleared(running):
    running.do("condition Gor cursed")
    assert turns_until_gone(running, "Gor") is None
    running.do("clear Gor cursed")
    assert running["Gor"]["conditions"] == []


def test_applying_it_again_starts_the_count_again(running):
    running.do("condition Rat 1 dazed 1", "next", "condition Rat 1 dazed 1")
    assert running["Rat 1"]["conditions"] == ["dazed"]
    assert turns_until_gone(running, "Rat 1") == 5


def test_a_second_turn_in_one_round_is_not_counted(running):
    running.do("condition Rat 1 dazed 3", "next", "next", "turn Rat 1", "next")
    assert running["Rat 1"]["rounds_left"] == {"dazed": 2}


def test_coming_back_to_an_interrupted_turn_does_not_begin_it_again(running):
    running.do("condition Tara dazed 1", "turn Gor")
    assert next_turns(running, 2) == ["Tara", "Rat 1"]
    assert running["Tara"]["rounds_left"] == {"dazed": 1}


def test_skip_counts_the_turn_of_each_in_the_band(running):
    running.do("condition foes dazed 2", "next", "skip")
    assert running["Rat 1"]["rounds_left"] == running["Rat 2"]["rounds_left"] == {"dazed": 1}


def test_the_end_of_the_fight_ends_only_timed_conditions(running):
    running.do("condition Gor dazed 9", "condition Gor cursed", "end")
    assert running["Gor"]["conditions"] == ["cursed"]
