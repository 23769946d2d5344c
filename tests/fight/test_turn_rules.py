"""Surprise, delay, initiative each round, and conditions that end on a save or on another's turn."""

from pf_tracker.game import turns
from tests.fights import START, next_turns, turn


def test_surprised_foes_miss_only_round_1(gathered):
    gathered.do(f"start surprised=foes {START.removeprefix('start')}")
    assert next_turns(gathered, 3) == ["Gor", "Tara", "Rat 1"]


def test_when_everyone_is_surprised_round_2_comes_at_once(gathered):
    gathered.do("start surprised=party,foes @ 2 19")
    assert turn(gathered) == (2, "Tara")


def test_a_delayer_comes_last_once_and_their_turn_opens_only_once(gathered):
    gathered.do("condition Tara burning damage=2", START, "delay")
    assert turns.up_next(gathered.session.game.rules, gathered.fight).name == "Rat 2"
    assert next_turns(gathered, 3) == ["Rat 2", "Gor", "Tara"]
    assert gathered["Tara"]["hp"] == 18
    gathered.refuses("delay", "last to act")
    assert next_turns(gathered, 2) == ["Tara", "Rat 1"]


def test_a_delayer_may_come_in_sooner(running):
    running.do("delay", "turn Tara")
    assert next_turns(running, 4) == ["Rat 1", "Rat 2", "Gor", "Tara"]
    assert running.fight.round == 2


def test_a_foe_keeps_a_band_given_before_the_start(gathered):
    gathered.do("band Rat 2 after", "start @ 2 2")
    assert gathered.json()["order"] == ["Tara", "Gor", "Rat 1", "Rat 2"]


def test_next_rolls_the_turn_that_ends_then_initiative_then_the_turn_that_begins(gathered):
    gathered.do("house initiative=each-round", START, "condition Gor dazed save=might", "next", "next", "next @ 19")
    gathered.do("next @ 19 2 2")
    assert (turn(gathered), gathered["Tara"]["band"], gathered["Gor"]["conditions"]) == ((2, "Gor"), "after", [])


def test_until_ends_when_that_turn_begins_or_would_have(running):
    running.do(
        "condition Tara marked until=Rat 2", "condition Rat 1 shaken until=Gor", "damage Rat 2 9", "damage Gor 99"
    )
    running.do("next")
    assert (running["Tara"]["conditions"], running["Rat 1"]["conditions"]) == (["marked"], ["shaken"])
    running.do("next")
    assert (running["Tara"]["conditions"], running["Rat 1"]["conditions"]) == ([], [])


def test_a_save_comes_before_the_damage_that_it_would_end(running):
    running.do("condition Gor burning damage=d4 save=finesse", "next", "next", "next @ 15 3")
    assert running["Gor"]["hp"] == 21
    next_turns(running, 3)
    running.do("next @ 2")
    assert (running["Gor"]["hp"], running["Gor"]["conditions"]) == (21, [])


def test_delay_says_if_the_delayer_has_acted(running):
    assert "already acted" not in running.do("delay", "undo")
    assert "Tara has already acted" in running.do("attack Rat 1 @ 19", "delay")


def test_new_initiative_moves_the_turn_only_if_nobody_has_acted(running):
    running.do("initiative @ 19 1")
    assert running.fight.acting.name == "Gor"
    running.do("damage Rat 1 1", "initiative @ 1 19")
    assert running.fight.acting.name == "Gor"


def test_a_band_keeps_its_joining_order_unless_the_gm_has_moved_someone(running):
    running.do("initiative @ 19 1", "initiative @ 1 1")
    assert running.json()["order"][:2] == ["Tara", "Gor"]
    running.do("move Gor before Tara", "initiative @ 1 19", "initiative @ 1 1")
    assert running.json()["order"][:2] == ["Gor", "Tara"]
