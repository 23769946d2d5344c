"""A fight that release 2.0 saved: a Lurker is revealed, a Spy is hidden after it strikes, and Tara is cursed."""

from pathlib import Path

import pytest

from pf_tracker.fight import events as e
from pf_tracker.storage.fight_format import read_fight, write_fight
from pf_tracker.storage.upgrades import upgrade_step
from pf_tracker.views.players.recap import account_of, recap
from pf_tracker.views.players.view import players_view

SAVED = (Path(__file__).parent / "fixtures" / "secrets-2.toml").read_bytes()


@pytest.fixture(params=["as opened", "saved again"])
def history(request):
    saved = read_fight(SAVED)
    return (saved if request.param == "as opened" else read_fight(write_fight(saved))).history


def test_it_tells_the_players_what_that_release_did(history, table):
    assert [line.text for line in players_view(table.session.game, history, "").story] == [
        "Tara hits Rat for 6. Rat is down.",
        "Tara now carries rope.",
        "Tara gains 1,200 tals.",
        "Tara takes 2.",
        "Tara saves and takes 2 from Lurker (spit).",
        "Lurker appears!",
        "Tara fails to save and takes 4.",
        "Round 1 begins.",
    ]
    assert "Spy" not in recap([account_of(history, "")])


def test_its_sentences_become_data(history):
    events = [event for step in history.steps for event in step.events]
    loot = [(event.things, event.money) for event in events if isinstance(event, e.Gained)]
    assert loot == [(("cursed idol",), 0), (("rope",), 0), ((), 1200)]
    assert [event.advantages for event in events if isinstance(event, e.Checked)][-1] == ("GM",)


def test_its_plain_damage_has_an_attacker_only_if_the_gm_named_one():
    saved = read_fight((Path(__file__).parent / "fixtures" / "plain-damage-2.toml").read_bytes())
    assert recap([account_of(saved.history, "")]).splitlines()[2:] == [
        "• Round 1: Ogre takes 48.",
        "• Round 1: Tara hits Ogre for 3.",
    ]


@pytest.mark.parametrize(("hours", "minutes"), [({"value": 22}, 1320), ({}, 60), ({"value": 0}, 0)])
def test_the_hours_that_release_2_waited_are_on_the_clock(hours, minutes):
    mark = {"name": "hours", "lasts": "day"} | hours
    for event in ({"is": "marked", "who": 1, "mark": mark}, {"is": "joined", "combatant": {"marks": [mark]}}):
        upgraded = upgrade_step({"command": "wait", "events": [event]}, 2, "planet-fantasy")
        assert upgraded["events"][-1] == {"is": "clock-set", "clock": {"minutes": minutes}}
