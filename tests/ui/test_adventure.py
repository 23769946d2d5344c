"""The built-in adventure: starting it, playing it through, and what it leaves alone."""

import pytest

from pf_tracker.campaign.plan import write_plan
from pf_tracker.commands.planning.adventure import add_to_plan, read_adventure
from pf_tracker.errors import Refused
from tests.prepared import plan_of, written
from tests.ui.driver import SMALL, playing, synchronous

GAME = "planet-fantasy"
STEPS = ["Reedfall Stair", "Reedfall Pit", "Reedfall Pumps", "rest", "Reedfall Gate"]


def left(session):
    return [step.name for step in session.plan.left()]


async def enter(screen, *lines):
    await screen.press(*(key for line in lines for key in (f":{line}", "<enter>")))


async def finish(screen):
    await enter(screen, "end")
    if not screen.app.tracker.in_front:
        await screen.press("<escape>")
    await enter(screen, "onward")


@synchronous
async def test_a_new_user_plays_it_through(table):
    async with playing(table, SMALL) as screen:
        assert left(screen.session) == []
        assert "Reedfall" not in screen.text
        await enter(screen, "adventure")
        await screen.press("1")
        assert [who.name for who in screen.session.fight.party()] == ["Bryn", "Hask", "Wisp", "Nemet"]
        assert "Picks" not in screen.text
        assert screen.text.rindex("Roll initiative") < screen.text.index("End the scene")
        await enter(screen, "start")
        assert "k checks Cunning" in screen.panel("bar")
        assert "n passes each turn, up to round 3. G skip" in screen.panel("bar")
        await enter(screen, "cue", *["next"] * 4, "cue @ 20 20 20 20 4")
        assert screen["Hask"].hp == 12 - (4 - 1)
        await finish(screen)
        assert screen["Oru"].side == "party"
        assert any("Oru" in line and "6/6" in line for line in screen.lines)
        await enter(screen, "start", "damage foes 99")
        await finish(screen)
        await enter(screen, "start", "damage Drywell Foreman 99", "cue")
        assert not screen.session.fight.standing("foes")
        await finish(screen)
        await enter(screen, "onward", "start", "cue", "damage Brass 14 pierce", "cue")
        assert (screen["Brass Sluicewarden"].sheet.ap, screen["Brass Sluicewarden"].hp) == (0, 12)
        await enter(screen, "damage Brass 6 cold")
        for words in ("home to Reedfall.", "eight more sluices.", "(:remove Oru).", ":recap writes the evening up."):
            assert words in screen.panel("bar").partition("CUE")[2]
            await screen.press("g")
        assert not screen.session.fight.standing("foes")
        await enter(screen, "end")
        await screen.press("<escape>")
        await enter(screen, "award party money")
        assert "25 tals" in screen.panel("log")
        assert screen["Oru"].up
        assert left(screen.session) == []


@pytest.mark.parametrize(("key", "expected"), [("1", [*STEPS[1:], "Ford", "night"]), ("2", ["Ford", "night", *STEPS])])
@synchronous
async def test_the_gms_plan_party_and_encounters_stay(table, campaign, key, expected):
    table.do("pc Tara warlord might=12 hp=20")
    table.session.library.keep(written("Ford", ("Rat hd=1",)), own := written("Reedfall Pit", ("Imp hd=2",)))
    path = campaign.plan_path(GAME)
    path.parent.mkdir(exist_ok=True)
    path.write_text('# Mine.\nsteps = ["Ford", "night"]\n')
    async with playing(table) as screen:
        await enter(screen, "adventure")
        await screen.press(key)
        if key == "2":
            await screen.press("<escape>")
        await enter(screen, "adventure")
        assert "in your plan already" in screen.text
        assert left(screen.session) == expected
        assert "# Mine." in path.read_text()
        assert screen.session.library.encounters["reedfall pit"] == own
        assert [who.name for who in screen.session.fight.party()] == ["Tara"]


def test_a_full_plan_is_left_as_it_is(table, campaign):
    session = table.session
    write_plan(campaign, GAME, plan_of(*["rest"] * 26))
    with pytest.raises(Refused, match="no room"):
        add_to_plan(read_adventure(session.library), session.library, session.plan, first=True)
    assert left(session) == ["rest"] * 26
    assert not session.library.own_encounters()
