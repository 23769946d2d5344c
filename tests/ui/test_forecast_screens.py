"""The forecast beside the fight, its fights in replay, and replay's chance of winning."""

import pytest

from tests.prepared import written
from tests.ui.driver import SMALL, playing, synchronous

KEL = "pc Kel gladiator might=12 finesse=9 hp=7 gear=one-handed"


@pytest.fixture
def replay_without_chances():
    """Here they are worked out."""


@synchronous
async def test_a_small_screen_has_the_verdict_the_costs_and_what_is_left_out(table):
    table.do("party sample", "add Troll hd=9 hp=400 regenerates=9 damage=40")
    async with playing(table, SMALL) as screen:
        await screen.press("f")
        await screen.until("HOPELESS")
        assert all(part in screen.panel("detail") for part in ("Victory 0%", "Costs", "Left out Sable"))


@synchronous
async def test_it_starts_afresh_when_the_encounter_that_a_cue_brings_is_changed(table):
    library = table.session.library
    library.keep(written("Help", ("Gnat hd=1 hp=1 damage=0",)))
    table.do(KEL, "add Dummy hd=1 hp=1 damage=0", "when round 1 do encounter Help")
    async with playing(table, SMALL) as screen:
        await screen.press("f")
        await screen.until("1,000 fights ")
        assert "EASY" in screen.panel("detail")
        library.keep(written("Help", ("Troll hd=9 hp=400 damage=40",)))
        await screen.until("HOPELESS")


@synchronous
async def test_one_key_replays_the_disaster_and_changes_nothing(table):
    table.do(KEL, "add Brute hd=1 hp=5")
    before = table.path.read_bytes()
    async with playing(table) as screen:
        await screen.press("F")
        await screen.until("The 1-in-20 disaster, simulated")
        await screen.press("G")
        assert "Defeat" in screen.lines[0]
        await screen.press("q", "T")
        await screen.until("A typical fight, simulated")
        await screen.press("G")
        assert "Victory" in screen.lines[0]
    assert table.path.read_bytes() == before


@synchronous
async def test_replay_jumps_to_the_step_where_the_fight_turned(table):
    table.do(KEL, "add Ogre hd=2 hp=60", "start @ 1", "damage Ogre 2", "next", "next", "damage Ogre 59 pierce")
    table.do("end")
    async with playing(table) as screen:
        await screen.press("R", "t")
        await screen.until("It turned here")
        assert "replay 7/8" in screen.lines[0]
        assert "Win 100%" in screen.panel("chart")
        await screen.press("<left>")
        assert "Win 100%" not in screen.panel("chart")


@synchronous
async def test_a_range_is_explained_even_on_a_small_screen(table):
    table.do("party sample", "add 6 Brute hd=3")
    async with playing(table, SMALL) as screen:
        await screen.press("f")
        await screen.until("gang up")
        assert "–" in screen.panel("detail")
