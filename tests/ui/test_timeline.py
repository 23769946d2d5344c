"""The replay's marks, its set-up, and lines that were played over."""

import pytest

from pf_tracker.storage.fight_file import FightFile
from pf_tracker.ui.app import TrackerApp
from pf_tracker.ui.screens.replay import Replay
from pf_tracker.ui.widgets.timeline import Track
from pf_tracker.views.charts import curve
from tests.ui import driver
from tests.ui.driver import synchronous


def replaying(table):
    campaign = table.session.campaign
    return driver.running(TrackerApp(campaign, lambda: Replay(campaign, FightFile.open(table.path))))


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
        assert screen.panel("chart").endswith("★ ✗")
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


@synchronous
async def test_another_track_can_be_added(eventful):
    async with replaying(eventful) as screen:
        screen.app.screen.timeline.add(Track("Win", "cool", lambda at: at / 10, lambda at: f"{at * 10}%"))
        await screen.press("m")
        assert "Win 70%" in screen.panel("chart")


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
        # Gor loses 16, gains 2 and loses 4. The rat gains, then loses 4.
        party, foes = (
            next(line for line in reversed(screen.lines) if line.startswith(f" {side} ")).split()[2:]
            for side in ("Party", "Foes")
        )
        quarter = "▄" if screen.app.size.height > 30 else "▂"
        assert (party, foes) == (["█", "+", quarter], ["+", quarter])


def test_a_curve_marks_swings_of_a_tenth_and_skips_what_is_not_known():
    assert curve([0, 1, 0.95, None, 0.3, 0.2], 2) == [" ↑▔   ", "▁   ─↓"]
    assert curve([0.6, 0.7, 0.7, 0.65], 1) == ["─↑▔─"]
