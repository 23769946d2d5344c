"""The replay's marks, its set-up, and lines that were played over."""

import re

import pytest

from pf_tracker.storage.fight_file import FightFile
from pf_tracker.ui.app import TrackerApp
from pf_tracker.ui.screens.replay import Replay
from pf_tracker.ui.widgets.timeline import WinLine
from pf_tracker.views.charts import scale_for
from tests.ui import driver
from tests.ui.driver import synchronous


def replaying(table, size=driver.USUAL):
    campaign = table.session.campaign
    return driver.running(TrackerApp(campaign, lambda: Replay(campaign, FightFile.open(table.path))), size)


def position(screen):
    return screen.app.screen.timeline.history.position


@pytest.fixture
def eventful(running):
    """Steps 1 to 4 set up. A critical comes at 7, and a fall at 9."""
    running.do("set Rat 1 max_hp=99 hp=99", "attack Rat 1 @ 19", "attack Rat 1 @ 1 2", "next", "damage Rat 2 9", "next")
    return running


@synchronous
async def test_criticals_and_falls_are_marked_and_jumped_between(eventful):
    async with replaying(eventful) as screen:
        assert re.search("Round ──▲─+★─+✗─+$", screen.panel("chart"))
        for key, wanted in (("m", 7), ("m", 9), ("m", 9), ("M", 7)):
            await screen.press(key)
            assert position(screen) == wanted
        await screen.click("✗", "chart")
        assert (position(screen), "✗ fall" in screen.panel("chart")) == (9, True)


@synchronous
async def test_a_long_set_up_gets_only_a_sliver(gathered):
    gathered.do(*["damage Gor 0"] * 40, "start", "next")
    async with replaying(gathered) as screen:
        assert "Round ──▲" in screen.panel("chart")


@pytest.mark.parametrize(
    ("is_rough", "upper", "lower"),
    [(False, "Win 100% ▔█▔", "80–100% █"), (True, "Win ~100% ▔█▔", "rough… █")],
)
@synchronous
async def test_a_dip_to_80_in_100_fills_the_small_chart_and_says_if_it_is_rough(eventful, is_rough, upper, lower):
    async with replaying(eventful, driver.SMALL) as screen:
        screen.app.screen.timeline.show_chances(WinLine(lambda at: 0.8 if at == 7 else 1, is_rough))
        await screen.press("G")
        drawn = [re.sub(r"([ ▔█])\1+", r"\1", line).strip() for line in screen.lines[-4:-2]]
        assert drawn == [upper, lower]
        await screen.press("?")
        assert "It dips when things go badly" in screen.panel("body")


@synchronous
async def test_a_fight_that_is_all_but_lost_runs_along_the_floor(eventful):
    async with replaying(eventful, driver.SMALL) as screen:
        screen.app.screen.timeline.show_chances(WinLine(lambda at: 0.2 if at == 7 else 0, False))
        await screen.press("G")
        drawn = [re.sub(r"([ ▁█])\1+", r"\1", line).strip() for line in screen.lines[-4:-2]]
        assert drawn == ["Win 0% █", "0–20% ▁█▁"]


@synchronous
async def test_a_line_that_was_played_over_can_be_replayed(running):
    running.do("damage Gor 9", "undo", "damage Tara 2")
    async with replaying(running) as screen:
        await screen.press("p")
        assert ("played over 1/1" in screen.lines[0], "15/24" in screen.panel("party")) == (True, True)
        await screen.press("p", "G")
        assert ("played over" in screen.lines[0], "18/20" in screen.panel("party")) == (False, True)


@synchronous
async def test_losses_are_spikes_on_one_scale_and_healing_is_a_plus(running):
    running.do("set Rat 1 max_hp=99 hp=99", "set Gor hp=8", "set Rat 1 hp=95", "set Gor hp=10", "set Gor hp=6")
    async with replaying(running) as screen:
        await screen.press("G")
        # Gor loses 16, gains 2 and loses 4. The rat is given a new maximum, then loses 4.
        party, foes = (
            next(line for line in reversed(screen.lines) if line.startswith(f" {side} ")).split()[2:]
            for side in ("Party", "Foes")
        )
        quarter = "▄" if screen.app.size.height > 30 else "▂"
        assert (party, foes) == (["█", "+", quarter], [quarter])


@synchronous
async def test_coming_and_going_draws_nothing(running):
    running.do("add 3 Ogre hd=3 hp=90", "flee Ogre 1", "surrender Ogre 2", "side Ogre 3 party", "remove Ogre 3")
    running.do("bench Gor", "unbench Gor", "damage Rat 1 1", "set Tara gear=+shield moves=+shield-sunder")
    running.do("attack Rat 1 Tara hit for 9", "use Tara shield-sunder")
    async with replaying(running) as screen:
        await screen.press("G")
        party, foes = (
            next(line for line in reversed(screen.lines) if line.startswith(f" {side} ")).split()[2:]
            for side in ("Party", "Foes")
        )
        assert (party, foes) == ([], ["█"])


@synchronous
async def test_no_mark_touches_a_rounds_number(running):
    running.do("add 12 Bat hd=1 hp=1")
    for bat in range(1, 13):
        running.do(f"damage Bat {bat} 1", "skip", "skip")
    async with replaying(running, driver.SMALL) as screen:
        axis = screen.lines[-2]
        assert axis.count("✗") >= 11
        assert len(re.findall("[0-9]+", axis)) >= 6
        assert not re.search("[0-9]✗|✗[0-9]", axis)


@pytest.mark.parametrize(
    ("chances", "scale"),
    [([1], (0.8, 1)), ([0], (0, 0.2)), ([0.93, 0.7, 1], (0.7, 1)), ([0.55, 0.02], (0, 0.6)), ([0.5], (0.5, 0.7))],
)
def test_the_scale_is_whole_tenths_and_at_least_two(chances, scale):
    assert scale_for(chances) == scale
