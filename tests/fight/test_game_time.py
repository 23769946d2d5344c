"""One clock goes with the party, and conditions, timers and supplies run on it."""

import pytest

from pf_tracker.commands.session import opening
from pf_tracker.commands.session.offers import on_offer
from pf_tracker.commands.session.session import Session
from pf_tracker.rules import GAME_IDS
from pf_tracker.views.game_time import running_out, time_text
from tests.table import Table

RATING = {"planet-fantasy": "hd", "rbf": "tn", "snow-hack": "dc"}


def next_fight(campaign):
    return Session(campaign, opening.new_fight(campaign).file, seed=1)


@pytest.mark.parametrize("rules", GAME_IDS)
@pytest.mark.parametrize("name", ["torchlit", "prone", "asleep", "stunned"])
def test_a_condition_outlasts_the_fight_and_ends_on_the_minute(campaign, rules, name):
    table = Table(campaign, rules)
    table.do("party sample", f"add Rat {RATING[rules]}=10")
    who = table.session.fight.party()[0].name
    table.do(f'condition "{who}" {name} 2 hours', "start", "end", "wait 1", "wait 59 minutes")
    assert running_out(table.session.fight) == [f"{who}'s {name}: 1 minute"]
    table.do("wait 1 minute")
    assert name not in table[who]["conditions"]
    assert time_text(table.session.fight) == "Day 1, 2 hours in"


def test_days_count_new_days_and_a_night_is_eight_hours(table):
    table.do("pc Ann warlord", "wait 23", "condition Ann cursed 2 days", "condition Ann wet 10 hours")
    table.do("set Ann temp_hp=3", "night")
    assert running_out(table.session.fight) == ["Ann's wet: 2 hours", "Ann's cursed: 1 day"]
    assert (time_text(table.session.fight), table["Ann"]["temp_hp"]) == ("Day 2", 0)
    table.do("wait 1 day")
    assert table["Ann"]["conditions"] == []


def test_a_second_dose_adds_to_the_minutes_that_are_left(table):
    table.do("pc Ann warlord", "use Ann titian-drop", "wait 30 minutes", "use Ann titian-drop")
    assert running_out(table.session.fight) == ["Ann's titian-drop: 15 hours 30 minutes"]


def test_a_length_needs_one_number_and_one_unit(gathered):
    for length in ("hours", "2 hours minutes", "2 hours until=Gor"):
        gathered.refuses(f"condition Tara wet {length}", "one length")


def test_a_timer_can_be_set_again_and_stopped(table):
    table.do("pc Ann warlord", "timer tide 1", "timer moon 2 days", "timer Tide 30 minutes", "wait 20 minutes")
    assert running_out(table.session.fight) == ["tide: 10 minutes", "moon: 2 days"]
    table.do("timer moon 0", "wait 10 minutes")
    assert running_out(table.session.fight) == []
    table.refuses("timer moon 0", "No timer")


def test_time_that_passes_before_a_fight_starts_goes_on_to_the_next(table, campaign):
    with table.session.saving():
        table.do("pc Ann warlord", "timer tide 3", "wait 1", "end")
    second = next_fight(campaign)
    with second.saving():
        second.run("wait 30 minutes")
    third = next_fight(campaign).fight
    assert (time_text(third), running_out(third)) == ("Day 1, 1 hour 30 minutes in", ["tide: 1 hour 30 minutes"])


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("wait 9 minutes", []),
        ("wait 10 minutes", ["use Ann torches"]),
        ("night", ["eat 1"]),
        ("wait 3 days", ["eat 3"]),
    ],
)
def test_supplies_are_offered_and_not_used(table, line, offered):
    table.do("pc Ann warlord gear=torches,ration", "wait 50 minutes", line)
    assert [option.command for option in on_offer(table.session)] == offered
    assert (table["Ann"]["use_dice"]["torches"], table["Ann"]["use_dice"]["ration"]) == ("d6", "d8")


def test_fresh_food_is_eaten_first(table):
    table.do("pc Ann warlord gear=ration,fresh-food", "eat 2 @ 1 2")
    assert (table["Ann"]["use_dice"]["fresh-food"], table["Ann"]["use_dice"]["ration"]) == ("spent", "d6")
