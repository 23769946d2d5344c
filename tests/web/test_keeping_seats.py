"""A seat stays with its character, and its phone is told the truth about them."""

import pytest

from pf_tracker.commands.session import opening
from pf_tracker.rules import GAME_IDS
from tests.table import Table
from tests.web.seated import Desk


@pytest.fixture
def desk(running):
    return Desk(running.session)


def sheet_of(player):
    figure = player.sees["sheet"]["figure"]
    return figure["name"], figure["hp"]


def next_fight(desk, campaign):
    later = Table(campaign, file=opening.new_fight(campaign).file)
    desk.session = later.session
    return later


@pytest.mark.parametrize("rules", GAME_IDS)
def test_a_seat_does_not_pass_to_whoever_takes_the_name(campaign, rules):
    session = opening.demo(campaign, rules)
    first, second = session.fight.characters()[:2]
    desk = Desk(session)
    gone, renamed = desk.phone(first.name), desk.phone(second.name)
    session.run(f"remove {first.name}")
    session.run(f"rename {second.name} {first.name}")
    assert ("sheet" in gone.sees, gone.sees["remark"]) == (False, f"{first.name} is not in this fight.")
    assert sheet_of(renamed) == (first.name, second.hp)


def test_a_seat_outlasts_a_rename_in_watch_only_mode(running, desk, campaign):
    tara = desk.phone("Tara")
    campaign.remember("players", "watch")
    running.do("rename Tara Tarah")
    assert list(tara.sees) == ["view"]
    campaign.remember("players", "play")
    assert sheet_of(tara)[0] == "Tarah"


def test_a_hidden_character_is_still_in_the_fight_and_a_new_name_waits_for_the_reveal(running, desk):
    tara = desk.phone("Tara")
    running.do("hide Tara", "rename Tara Wolf")
    assert tara.sees["remark"].startswith("Tara is out of sight")
    assert "Wolf" not in str(tara.sees)
    running.do("reveal Wolf")
    assert (sheet_of(tara)[0], tara.sees["remark"]) == ("Wolf", "")


def test_between_fights_a_phone_that_slept_has_its_seat_and_one_value_for_its_hp(running, desk, campaign):
    tara = desk.phone("Tara")
    full = running["Tara"]["hp"]
    running.do("damage Tara 3", "end")
    next_fight(desk, campaign).do("heal Tara 2", "rename Tara Tarah")
    assert sheet_of(tara) == ("Tarah", full - 1)
    assert [(one["name"], one["hp"]) for one in tara.sees["view"]["party"] if one["name"] != "Gor"] == [sheet_of(tara)]


def test_during_a_what_if_a_player_has_their_real_sheet_and_nothing_to_do(running, desk, campaign):
    tara = desk.phone("Tara")
    real = sheet_of(tara)
    desk.session = opening.branch(campaign, running.session.file, running.session.history.position)
    desk.session.run("damage Tara 3")
    assert (sheet_of(tara), tara.sees["remark"], tara.moves) == (real, "", {})


def test_the_dead_and_the_benched_are_marked(running, desk):
    gor = desk.phone("Gor")
    running.do("bench Gor", "damage Tara 99", "end @ 20")
    assert gor.sees["remark"] == "Gor sits this fight out."
    assert {one["name"]: one["state"] for one in desk.phone().sees["characters"]} == {
        "Tara": "dead",
        "Gor": "sitting out",
    }
