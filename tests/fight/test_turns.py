"""Initiative, and whose turn it is."""

import pytest

from tests.fights import START, next_turns, order, turn


def test_those_who_pass_act_before_the_foes_and_the_rest_after(running):
    assert order(running) == ["Tara", "Rat 1", "Rat 2", "Gor"]
    assert [running[name]["band"] for name in order(running)] == ["before", "foes", "foes", "after"]
    assert turn(running) == (1, "Tara")


def test_a_band_keeps_the_joining_order_whatever_was_rolled(gathered):
    gathered.do("start @ 9 2")
    assert order(gathered) == ["Tara", "Gor", "Rat 1", "Rat 2"]


def test_a_reordering_before_the_start_holds_within_the_band(gathered):
    gathered.do("move Rat 2 first", START)
    assert order(gathered) == ["Tara", "Rat 2", "Rat 1", "Gor"]


def test_a_round_ends_when_everyone_has_acted(running):
    assert next_turns(running, 4) == ["Rat 1", "Rat 2", "Gor", "Tara"]
    assert turn(running) == (2, "Tara")


@pytest.mark.parametrize("line", ["damage Rat 1 6", "set Rat 1 status=dead", "flee Rat 1"])
def test_next_passes_over_the_down_the_dead_and_the_fled(running, line):
    running.do(line, "next")
    assert turn(running) == (1, "Rat 2")
    assert "Rat 1" in order(running)


def test_someone_revived_after_their_place_waits_for_the_next_round(running):
    running.do("damage Rat 1 6", "next", "revive Rat 1")
    assert next_turns(running, 3) == ["Gor", "Tara", "Rat 1"]


def test_removing_whoever_is_acting_passes_the_turn_on(running):
    running.do("next", "remove Rat 1")
    assert turn(running) == (1, "Rat 2")


def test_removing_the_last_to_act_begins_the_next_round(running):
    running.do("next", "skip", "remove Gor")
    assert turn(running) == (2, "Tara")


def test_a_fight_goes_on_after_everyone_is_removed(running):
    running.do("remove party,foes")
    assert turn(running) == (1, None)
    running.refuses("next", "nobody")
    running.do("add Bat hd=1", "next")
    assert turn(running) == (1, "Bat")


def test_skip_ends_the_turns_of_the_acting_band(running):
    running.do("next", "skip")
    assert turn(running) == (1, "Gor")


def test_skip_stops_at_the_end_of_the_round(table):
    table.do("add 3 Rat hd=1", "start", "skip")
    assert turn(table) == (2, "Rat 1")


def test_a_turn_given_away_comes_back_and_nobody_acts_twice(running):
    running.do("turn Rat 2")
    assert next_turns(running, 4) == ["Tara", "Rat 1", "Gor", "Tara"]


def test_a_late_character_rolls_on_joining_and_acts_if_their_place_is_still_to_come(running):
    running.do("next", "pc Ann warlord hp=9 @ 2", "pc Bo warlord hp=9 @ 19")
    assert order(running) == ["Tara", "Ann", "Rat 1", "Rat 2", "Gor", "Bo"]
    assert next_turns(running, 5) == ["Rat 2", "Gor", "Bo", "Tara", "Ann"]


@pytest.mark.parametrize(
    ("line", "after"),
    [
        ("move Rat 2 up", ["Tara", "Rat 2", "Rat 1", "Gor"]),
        ("move Rat 1 down", ["Tara", "Rat 2", "Rat 1", "Gor"]),
        ("move Rat 2 first", ["Tara", "Rat 2", "Rat 1", "Gor"]),
        ("move Rat 1 last", ["Tara", "Rat 2", "Rat 1", "Gor"]),
        ("move Gor before Tara", ["Gor", "Tara", "Rat 1", "Rat 2"]),
        ("move Tara after Gor", ["Rat 1", "Rat 2", "Gor", "Tara"]),
        ("band Gor before", ["Tara", "Gor", "Rat 1", "Rat 2"]),
        ("initiative @ 19 2", ["Gor", "Rat 1", "Rat 2", "Tara"]),
        ("initiative Gor @ 2", ["Tara", "Gor", "Rat 1", "Rat 2"]),
    ],
)
def test_however_the_order_is_changed_everyone_acts_once_a_round(running, line, after):
    running.do("attack Rat 1 miss", line)
    assert order(running) == after
    assert next_turns(running, 3) == [name for name in after if name != "Tara"]
    assert next_turns(running, 4) == after


def test_moving_next_to_someone_joins_their_band(running):
    running.do("move Gor after Tara")
    assert running["Gor"]["band"] == "before"


@pytest.mark.parametrize(
    "line",
    ["move Tara up", "move Gor down", "move Rat 1 first", "move Gor before", "move Gor after Gor", "move Gor up Tara"],
)
def test_a_move_that_leads_nowhere_is_refused(running, line):
    running.refuses(line)


def test_someone_benched_has_no_turn_until_brought_back(running):
    running.do("bench Tara")
    assert (turn(running), order(running)) == ((1, "Rat 1"), ["Rat 1", "Rat 2", "Gor"])
    running.refuses("turn Tara", "unbench")
    running.do("unbench Tara @ 19")
    # She has had this round's turn.
    assert next_turns(running, 5) == ["Rat 2", "Gor", "Rat 1", "Rat 2", "Tara"]


def test_the_last_one_able_to_act_cannot_be_benched_on_their_turn(running):
    running.do("damage foes,Gor 99")
    running.refuses("bench Tara", "nobody is left")


@pytest.mark.parametrize("line", ["next", "skip", "turn Tara", "initiative"])
def test_turns_exist_only_while_the_fight_runs(gathered, line):
    gathered.refuses(line)
    gathered.do(START, "end")
    gathered.refuses(line)


def test_a_fight_needs_someone_and_starts_and_ends_once(table):
    table.refuses("start", "nobody")
    table.do("add Rat hd=1", "start")
    table.refuses("start", "already")
    table.do("end")
    table.refuses("end", "ended")
    table.refuses("start", "ended")


@pytest.mark.parametrize(
    ("line", "result"),
    [
        ("damage foes 6", "victory"),
        ("flee foes", "victory"),
        ("damage party 99", "defeat"),
        ("flee party", "retreat"),
        ("damage Rat 1 6", "ended"),
    ],
)
def test_the_result_follows_from_who_is_standing(running, line, result):
    running.do(line, "end")
    assert (running.json()["result"], running.json()["active"]) == (result, None)
