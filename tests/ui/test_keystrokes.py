"""The most keys that each frequent task may take, Enter counted, for any target in a fight of twenty."""

import pytest

from pf_tracker.fight import events as e
from tests.ui.driver import SMALL, playing, synchronous


@pytest.fixture
def twenty(table):
    table.do("party sample", "add 13 Rat hd=1 hp=30", "add Ogre hd=1 hp=30", "start @ 1 1 1 1 1 1")
    assert len(table.fight.order) == 20
    return table


async def within(screen, most, *keys):
    screen.presses = 0
    await screen.press(*keys)
    assert screen.presses <= most


def checks(table):
    return [(each.kind, each.who, each.other) for each in table.session.history.last.events if type(each) is e.Checked]


@synchronous
async def test_a_whole_attack_or_defense_takes_three(twenty):
    async with playing(twenty, SMALL) as screen:
        for foe in twenty.fight.present("foes"):
            await within(screen, 3, "a", foe.tag, "<enter>")
            assert checks(twenty) == [("attack", screen["Tara"].id, foe.id)]
        await screen.press("N")
        for character in twenty.fight.present("party"):
            await within(screen, 3, "a", character.tag, "<enter>")
            assert checks(twenty) == [("defense", character.id, screen["Rat 1"].id)]


@synchronous
async def test_seven_damage_to_anyone_takes_four(twenty):
    async with playing(twenty, SMALL) as screen:
        for each in twenty.fight.present():
            await within(screen, 4, "d", each.tag, "7", "<enter>")
            assert screen[each.name].hp == each.hp - (7 - each.ap)


@pytest.mark.parametrize(("typed", "name"), [("jum", "Jumping Bean"), ("rog", "Rogue Scorpion"), ("can", "Canal Worm")])
@synchronous
async def test_four_of_a_monster_takes_eight(twenty, typed, name):
    async with playing(twenty, SMALL) as screen:
        await within(screen, 8, "m4 ", typed, "<enter>")
        assert [each.name for each in twenty.fight.present()[20:]] == [f"{name} {number}" for number in (1, 2, 3, 4)]


@synchronous
async def test_a_two_round_condition_takes_eight(twenty):
    async with playing(twenty, SMALL) as screen:
        await within(screen, 8, "ctstu", "<tab>", "2", "<enter>")
        assert twenty["Ogre"]["rounds_left"] == {"stunned": 2}


@synchronous
async def test_looking_up_a_monster_takes_four(twenty):
    async with playing(twenty, SMALL) as screen:
        await within(screen, 4, "/lev")
        assert "Bite 2d12 (12)" in screen.panel("page")


@synchronous
async def test_next_and_undo_take_one_each(twenty):
    async with playing(twenty, SMALL) as screen:
        await within(screen, 1, "n")
        assert twenty.fight.acting.name == "Gor"
        await within(screen, 1, "u")
        assert twenty.fight.acting.name == "Tara"
        assert "Undid: next" in screen.panel("bar")
