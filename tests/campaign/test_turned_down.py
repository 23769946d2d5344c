"""Treasure and the recap go by the line that the GM chose."""

import json
import re

import pytest

from tests.table import shell


def output(*arguments):
    done = shell(*arguments)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture
def forked(campaign):
    """The crown is handed out before the party moves on. The gem goes in the next fight, the idol in the first."""
    first, second = campaign.saves / "first.toml", campaign.saves / "second.toml"
    won = ("add Rat hd=1 hp=3", "treasure crown, idol, gem", "start", "damage Rat 10", "end")
    output("do", first, "pc Ann warlord", *won, "award Ann crown")
    output("do", second, "--from", first, "award Ann gem")
    output("do", first, "award Ann idol")
    return first, second


@pytest.mark.parametrize("wavers", [False, True])
def test_what_was_handed_out_after_the_party_left_is_still_there(forked, wavers):
    if wavers:
        output("choose", forked[0])
    output("choose", second := forked[1])
    recap = output("recap")
    assert ("crown" in recap, "idol" in recap) == (True, False)
    assert "idol" in output("do", second, "award Ann idol")
    assert "no treasure left" in shell("do", second, "award Ann crown").stderr


def test_what_a_fight_that_was_turned_down_took_is_still_there(forked, campaign):
    output("choose", first := forked[0])
    assert "gem" in output("do", third := campaign.saves / "third.toml", "--from", first, "award Ann gem")
    assert "no treasure left" in shell("do", third, "award Ann idol").stderr


def test_a_sum_or_count_that_is_corrected_still_lacks_what_a_later_fight_took(campaign):
    first, second = campaign.saves / "first.toml", campaign.saves / "second.toml"
    output("do", first, "pc Ann warlord", "treasure 100 tals, 5 gems", "add Rat hd=1", "start", "damage Rat 99", "end")
    output("do", second, "--from", first, "award Ann 30 tals", "award Ann 2 gems")
    output("do", first, "fix 2 treasure 6 gems, 120 tals")
    assert "Untaken: 4 gems\nUntaken: 90 tals" in output("do", second, "last-time")


@pytest.mark.parametrize(
    ("hoard", "corrected", "untaken"),
    [
        ("100 tals", "20 tals, 100 tals", ["20 tals"]),
        ("5 gems", "2 gems, 5 gems", ["2 gems"]),
        ("idol", "crown, 20 tals", ["crown", "20 tals"]),
        ("idol", "map, jade idol", ["map"]),
        ("idol", "map, idol of Zog", ["map"]),
        ("silver idol", "silver crown, gold idol", ["silver crown"]),
        ("amulte", "map, amulet", ["map"]),
        ("idol", "crown, idol", ["crown"]),
        ("2d6 tals", "3d6 tals, idol", ["idol"]),
    ],
)
def test_a_corrected_hoard_does_not_offer_again_what_was_taken(campaign, hoard, corrected, untaken):
    first, second = campaign.saves / "first.toml", campaign.saves / "second.toml"
    output("do", first, "pc Ann warlord", f"treasure {hoard}", "add Rat hd=1", "start", "damage Rat 99", "end")
    output("do", second, "--from", first, f"award Ann {hoard}")
    output("do", first, f"fix 2 treasure {corrected}")
    assert re.findall("Untaken: (.*)", output("do", second, "last-time")) == untaken


def test_what_a_step_that_was_turned_down_took_from_an_earlier_fight_is_still_there(campaign):
    first, second, third = (campaign.saves / f"{name}.toml" for name in ("first", "second", "third"))
    won = ("add Rat hd=1", "start", "damage Rat 99", "end")
    output("do", first, "pc Ann warlord", "treasure idol, gem", *won)
    output("do", second, "--from", first, "award Ann gem", *won)
    output("do", third, "--from", second, "damage Ann 1")
    output("do", second, "award Ann idol")
    output("choose", third)
    assert re.findall("Untaken: (.*)", output("do", third, "last-time")) == ["idol"]


def test_treasure_that_was_found_between_fights_is_there_in_the_next(campaign):
    first, second = campaign.saves / "first.toml", campaign.saves / "second.toml"
    output("do", first, "pc Ann warlord", "treasure 200 tals, idol, crown", "award Ann idol")
    told = output("do", second, "--from", first, "award Ann crown", "last-time")
    assert re.findall("Untaken: (.*)", told) == ["200 tals"]


@pytest.mark.parametrize(
    ("steps", "untaken"),
    [
        (["start", "damage Rat 99"], ["idol"]),
        (["start", "damage Ann 1"], []),
        (["start", "damage Ann,Rat 99"], []),
        (["damage Ann 1", "remove Rat"], []),
    ],
)
def test_a_fight_that_was_never_ended_leaves_its_treasure_only_if_it_was_won(campaign, steps, untaken):
    first, second = campaign.saves / "first.toml", campaign.saves / "second.toml"
    output("do", first, "pc Ann warlord", "add Rat hd=1", "treasure idol", *steps)
    assert re.findall("Untaken: (.*)", output("do", second, "--from", first, "last-time")) == untaken


def test_the_treasure_of_a_scene_that_is_only_prepared_is_not_the_partys(campaign):
    first, scene, third = (campaign.saves / f"{name}.toml" for name in ("first", "scene", "third"))
    output("do", first, "pc Ann warlord")
    output("do", scene, "--from", first, "treasure crown")
    assert "no treasure left" in shell("do", third, "--from", first, "award Ann crown").stderr


def test_what_was_won_is_handed_out_before_what_foes_still_hold(campaign):
    first, second = campaign.saves / "first.toml", campaign.saves / "second.toml"
    output("do", first, "pc Ann warlord", "treasure 300 tals", "add Rat hd=1", "start", "damage Rat 99", "end")
    output("do", second, "--from", first, "add Dragon hd=9", "treasure 3000 tals", "award party money")
    shown = json.loads(output("show", second, "--json"))
    assert shown["treasure"] == ["3000 tals"]
    assert "Untaken" not in output("do", second, "last-time")


WIN = ("add Rat hd=1", "start", "damage Rat 99", "end")


def test_deleting_a_fight_does_not_bring_back_what_was_handed_out_in_it(campaign):
    first, second, third, fourth = (campaign.saves / f"{name}.toml" for name in "abcd")
    output("do", first, "pc Ann warlord", "treasure idol", *WIN)
    output("do", second, "--from", first, "award Ann idol", *WIN)
    output("do", third, "--from", second, "treasure crown", *WIN)
    second.unlink()
    assert re.findall("Untaken: (.*)", output("do", fourth, "--from", third, "last-time")) == ["crown"]


def test_treasure_from_between_fights_takes_its_place_by_age(campaign):
    first, second, third = (campaign.saves / f"{name}.toml" for name in "abc")
    output("do", first, "pc Ann warlord", "treasure idol")
    output("do", second, "--from", first, "treasure crown", *WIN)
    assert re.findall("Untaken: (.*)", output("do", third, "--from", second, "last-time")) == ["crown", "idol"]


def test_treasure_from_between_fights_outlasts_the_start_of_the_next_evening(campaign):
    first, second = campaign.saves / "first.toml", campaign.saves / "second.toml"
    output("do", first, "pc Ann warlord", "treasure idol")
    for path in (first, campaign.saves.parent / "whereabouts.toml"):
        path.write_text(re.sub(r"= \d{4}(-\d\d-\d\d[ T])", r"= 2020\1", path.read_text("utf-8")), "utf-8")
    assert "Ann now carries idol" in output("do", second, "--from", first, *WIN, "award Ann idol")
