"""Taking the players' dice in the order that they are called."""

import pytest

from pf_tracker.commands.session.roll_sheet import RollSheet
from pf_tracker.fight import events as e
from tests.ui.driver import SMALL, playing, synchronous


@pytest.fixture
def trio(table):
    """Tags: a Ann, b Bo, c Cy, d the Drake. Every score is 10."""
    table.do(*(f"pc {name} mystic hp=20" for name in ("Ann", "Bo", "Cy")))
    table.do('add Drake hd=1 hp=30 attacks="bite 3, breath 8 fire save finesse for half recharge 5"')
    return table


def bands(table):
    return [table[name]["band"] for name in ("Ann", "Bo", "Cy")]


def typed_faces(table):
    checks = (event for event in table.session.history.last.events if isinstance(event, e.Checked))
    return {table.fight[check.who].name: face.value for check in checks for face in check.roll.faces if face.typed}


@synchronous
async def test_initiative_is_taken_in_any_order_as_faces_or_results(trio):
    async with playing(trio, SMALL) as screen:
        await screen.press("2", "c3", "<enter>", "b failed", "<enter>")
        assert (trio.fight.phase, "✓ Cy for initiative: 3 passed" in screen.panel("bar")) == ("setup", True)
        await screen.press("+")
        assert bands(trio) == ["before", "after", "before"]


@synchronous
async def test_a_whole_tables_faces_can_still_be_typed_in_a_row(trio):
    async with playing(trio) as screen:
        await screen.press("2", "19 2 18", "<enter>")
        assert bands(trio) == ["after", "before", "after"]


@synchronous
async def test_one_key_rolls_the_rest(trio):
    async with playing(trio) as screen:
        await screen.press("2", "<down>", "7", "<tab>")
        assert (trio.fight.phase, typed_faces(trio)) == ("running", {"Bo": 7})


@synchronous
async def test_a_wrong_face_is_refused_and_escape_leaves_the_fight_alone(trio):
    async with playing(trio) as screen:
        await screen.press("2", "5 21 4", "<enter>")
        assert ("d20 has no 21" in screen.panel("bar"), "› 21 4" in screen.panel("bar")) == (True, True)
        await screen.press("<escape>")
        assert (trio.fight.phase, screen.app.tracker.resting) == ("setup", True)


@synchronous
async def test_saves_against_a_breath_share_one_sheet(trio):
    trio.do("start @ 20 20 20", "house dice=table")
    async with playing(trio, SMALL) as screen:
        await screen.press("1a,b,c", "<enter>", "c-", "a+", "15", "<enter>")
        assert [screen[name].hp for name in ("Ann", "Bo", "Cy")] == [16, 12, 12]


@synchronous
async def test_the_checks_at_the_end_share_one_sheet(trio):
    trio.do("start", "damage Ann,Cy 20", "house dice=table")
    async with playing(trio, SMALL) as screen:
        await screen.press("E")
        assert all(f"{name} needs" in screen.panel("bar") for name in ("Ann", "Cy"))
        await screen.press("c2", "<enter>", "<tab>")
        assert (trio.fight.phase, typed_faces(trio)) == ("ended", {"Cy": 2})


@synchronous
async def test_answers_and_steps_from_elsewhere_leave_the_gms_typing_alone(trio):
    async with playing(trio) as screen:
        tracker, session = screen.app.tracker, trio.session
        await screen.press("2", "<down>", "1")
        tracker.answer_for("Ann", tracker.rolls.sheet.asks[0].key, [4])
        tracker.take_for("Cy", RollSheet(session, session.parser("damage Cy 3").parse()))
        assert (screen["Cy"].hp, session.history.last.by) == (17, "Cy")
        await screen.press("9", "<tab>")
        assert typed_faces(trio) == {"Ann": 4, "Bo": 19}


@synchronous
async def test_several_dice_of_one_character_can_be_typed_in_a_row(table):
    table.do("pc Ann warlord gear=brigandine,bow", "add Rat hd=1", "start", "attack Ann Rat", "house dice=table")
    async with playing(table) as screen:
        await screen.press("E", "1 2", "<enter>")
        assert (table.fight.phase, table["Ann"]["use_dice"]) == ("ended", {"brigandine": "d6", "arrows": "d8"})


@pytest.mark.parametrize("answers", [["hit for 7"], ["2 for 7"], ["crit", "for 7"]])
@synchronous
async def test_a_total_is_taken_at_the_prompt(trio, answers):
    trio.do("give Ann one-handed", "start @ 2 19 19", "house dice=table")
    async with playing(trio, SMALL) as screen:
        await screen.press("ad", "<enter>")
        for answer in answers:
            await screen.press(answer, "<enter>")
        assert (screen.app.tracker.resting, screen["Drake"].hp) == (True, 23)


@synchronous
async def test_the_roll_in_hand_says_in_full_which_die_counts_and_why(trio):
    trio.do("rename Drake Drake of the Farthest Northern Sluices", "condition Ann prone")
    async with playing(trio, SMALL) as screen:
        await screen.press(":attack d Ann bite @", "<enter>")
        assert "Northern Sluices, bite (2d20, highest: prone)" in screen.panel("bar")
