"""Treasure and the recap go by the line that the GM chose."""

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


def test_what_was_handed_out_after_the_party_left_is_still_there(forked):
    output("choose", second := forked[1])
    recap = output("recap")
    assert ("crown" in recap, "idol" in recap) == (True, False)
    assert "idol" in output("do", second, "award Ann idol")
    assert "no treasure left" in shell("do", second, "award Ann crown").stderr


def test_what_a_fight_that_was_turned_down_took_is_still_there(forked, campaign):
    output("choose", first := forked[0])
    assert "gem" in output("do", third := campaign.saves / "third.toml", "--from", first, "award Ann gem")
    assert "no treasure left" in shell("do", third, "award Ann idol").stderr
