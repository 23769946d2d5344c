"""Preparing encounters and an evening, and starting one."""

import pytest

from pf_tracker.campaign.encounters import Encounter, Foes
from pf_tracker.campaign.plan import read_plan, write_plan
from tests.prepared import foes_of, plan_of, written
from tests.ui.driver import SMALL, playing, synchronous

TARA = "pc Tara warlord might=12 finesse=12 hp=20 gear=one-handed"
FORD = written("Ford", ("2 Rat hd=1",))


@pytest.fixture
def library(table):
    table.do(TARA)
    return table.session.library


def saves(campaign):
    return {path.name: path.read_bytes() for path in campaign.saves.glob("*.toml")}


@synchronous
async def test_an_encounter_is_made_without_touching_a_fight_and_then_started(table, library, campaign):
    table.do("damage Tara 5")
    before = saves(campaign)
    async with playing(table, SMALL) as screen:
        await screen.press("W", "nFord", "<enter>", "2 Rat hd=1", "<enter>", "+")
        await screen.press("kround 2 say Splash", "<enter>", "wDeep _ mud", "<enter>", ":hide Rat 3", "<enter>")
        await screen.until("Victory")
        assert library.encounters["ford"] == written(
            "Ford", ("3 Rat hd=1",), "Deep _ mud", ("hide Rat 3",), ("round 2 say Splash",)
        )
        assert screen.panel("encounters").startswith("▶Ford")
        assert saves(campaign) == before
        await screen.press("s")
        assert (screen.session.file.header.name, screen["Tara"].hp, screen["Rat 3"].hidden) == ("Ford", 15, True)
        assert saves(campaign).keys() == before.keys()


@synchronous
async def test_foes_come_from_the_bestiary(table, library):
    library.keep(FORD)
    async with playing(table) as screen:
        await screen.press("W", "/leviath", "<enter>", "<enter>")
        assert foes_of(library.encounters["ford"]) == ("2 Rat hd=1", "1 Leviath")


@pytest.mark.parametrize(
    ("typed", "reason"),
    [("mWumpus", "No monster"), (":undo", "cannot be prepared"), (":encounter Ford", "cannot be part")],
)
@synchronous
async def test_a_bad_line_is_refused_and_stays_in_the_bar(table, library, typed, reason):
    library.keep(FORD)
    async with playing(table) as screen:
        await screen.press("W", typed, "<enter>")
        assert reason in screen.panel("bar")
        assert typed[1:] in screen.panel("bar")
        assert library.encounters["ford"] == FORD


@synchronous
async def test_every_change_can_be_undone(table, library, campaign):
    library.keep(FORD)
    async with playing(table) as screen:
        await screen.press("W", "e", "rWeir", "<enter>")
        assert (set(library.own_encounters()), read_plan(campaign, "planet-fantasy")) == (
            {"weir"},
            plan_of("encounter Weir"),
        )
        await screen.press("x", "+")
        assert "hides the original" in screen.panel("bar")
        assert read_plan(campaign, "planet-fantasy") == ()
        await screen.press("uuu")
        assert (set(library.own_encounters()), read_plan(campaign, "planet-fantasy")) == (
            {"ford"},
            plan_of("encounter Ford"),
        )
        assert library.encounters["ford"] == FORD


@synchronous
async def test_a_digit_takes_the_number_that_makes_a_hard_fight(table, library):
    library.keep(
        written("Ford", ('Trap hd=1 hp=1 attacks="jet 7 no defense once a fight"',), setup=("band Tara after",))
    )
    async with playing(table) as screen:
        await screen.press("W", "h")
        await screen.until("3 are deadly")
        await screen.press("1")
        assert foes_of(library.encounters["ford"])[0].startswith("2 Trap")


@synchronous
async def test_an_evening_says_where_the_party_breaks(table, library, campaign):
    library.keep(
        written("Ford", ('Trap hd=1 hp=1 attacks="jet 15 no defense once a fight"',), setup=("band Tara after",))
    )
    async with playing(table, SMALL) as screen:
        await screen.press("W", "ee", "z", "<enter>", "<shift+tab>")
        await screen.until("break at step 2")
        await screen.press("[")
        await screen.until("break at step 3")
        assert read_plan(campaign, "planet-fantasy") == plan_of("encounter Ford", "rest", "encounter Ford")


@synchronous
async def test_a_running_fight_is_not_left_by_a_stray_key(table, library):
    table.do("add Rat hd=1", "start")
    async with playing(table) as screen:
        await screen.press("W", "s")
        assert "has not ended" in screen.text
        assert screen.session is table.session


@synchronous
async def test_the_evening_is_offered_step_by_step_and_crossed_off(table, library, campaign):
    library.keep(FORD)
    write_plan(campaign, "planet-fantasy", plan_of("wait 2", "encounter Ford", 'encounter "Bean Swarm"'))
    table.do("add Imp hd=1", "start", "end")
    async with playing(table) as screen:
        await screen.press("1")
        assert (screen.session.history.last.command, "Next: Ford" in screen.panel("bar")) == ("wait 2", True)
        await screen.press("1")
        assert (screen.session.file.header.name, screen["Rat 2"].side) == ("Ford", "foes")
        assert screen.session.plan.left() == plan_of('encounter "Bean Swarm"')


@synchronous
async def test_a_foe_keeps_its_own_attacks_when_its_line_is_changed(table, library):
    own = {"attacks": [{"name": "tail, spiked", "damage": "d6"}]}
    library.keep(Encounter("Ford", (Foes("Rat", values={"hd": "1"}, stats=own),)))
    async with playing(table) as screen:
        await screen.press("W", "<enter>", "<enter>", " hp=3", "<enter>")
        assert library.encounters["ford"].foes == (Foes("Rat", values={"hd": "1", "hp": "3"}, stats=own),)
        assert "with its own attacks" in screen.panel("lines")
