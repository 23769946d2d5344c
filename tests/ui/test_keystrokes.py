"""The most keys that each frequent task may take, Enter counted, for any target in a fight of twenty."""

import pytest

from pf_tracker.fight import events as e
from tests.ui.driver import SMALL, playing, synchronous


@pytest.fixture
def twenty(table):
    """The party's tags are a to f, the rats' g to s, and the Ogre's t."""
    table.do("party sample", "add 13 Rat hd=1 hp=30", "add Ogre hd=1 hp=30", "start @ 1 1 1 1 1 1")
    assert len(table.fight.order) == 20
    return table


def checks(table):
    events = table.session.history.last.events
    return [(event.kind, event.who, event.other) for event in events if type(event) is e.Checked]


@pytest.mark.parametrize(("tag", "foe"), [("g", 7), ("n", 14), ("t", 20)])
@synchronous
async def test_a_whole_attack_takes_three(twenty, tag, foe):
    async with playing(twenty, SMALL) as screen:
        assert await screen.keys_needed(lambda: checks(twenty) == [("attack", 1, foe)], "a", tag) <= 3


@pytest.mark.parametrize(("tag", "character"), [("a", 1), ("f", 6)])
@synchronous
async def test_a_whole_defense_takes_three(twenty, tag, character):
    twenty.do("skip")
    async with playing(twenty, SMALL) as screen:
        assert await screen.keys_needed(lambda: checks(twenty) == [("defense", character, 7)], "a", tag) <= 3


@pytest.mark.parametrize("name", ["Tara", "Rat 8", "Ogre"])
@synchronous
async def test_seven_damage_to_anyone_takes_four(twenty, name):
    async with playing(twenty, SMALL) as screen:
        before = screen[name]
        assert await screen.keys_needed(lambda: screen[name].hp == before.hp - 7 + before.ap, "d", before.tag, "7") <= 4


@pytest.mark.parametrize(("typed", "name"), [("jum", "Jumping Bean"), ("rog", "Rogue Scorpion"), ("can", "Canal Worm")])
@synchronous
async def test_four_of_a_monster_takes_eight(twenty, typed, name):
    def joined():
        return [foe.name for foe in twenty.fight.present()[20:]] == [f"{name} {number}" for number in (1, 2, 3, 4)]

    async with playing(twenty, SMALL) as screen:
        assert await screen.keys_needed(joined, "m4 ", typed) <= 8


@synchronous
async def test_a_two_round_condition_takes_eight(twenty):
    async with playing(twenty, SMALL) as screen:
        needed = await screen.keys_needed(
            lambda: twenty["Ogre"]["rounds_left"] == {"stunned": 2}, "ctstu", "<tab>", "2"
        )
        assert needed <= 8


@pytest.mark.parametrize("typed", [("res", "<tab>"), ("net hin",)])
@synchronous
async def test_a_net_on_two_foes_with_its_effect_takes_twelve(twenty, typed):
    def netted():
        return all(any(condition.touches_rolls for condition in twenty.fight[who].conditions) for who in (7, 20))

    async with playing(twenty, SMALL) as screen:
        assert await screen.keys_needed(netted, "cg,t", *typed) <= 12


@synchronous
async def test_clearing_someones_only_condition_takes_three(twenty):
    twenty.do("condition Ogre prone")
    async with playing(twenty, SMALL) as screen:
        assert await screen.keys_needed(lambda: not screen["Ogre"].conditions, "xt") <= 3


@synchronous
async def test_looking_up_a_monster_takes_four(twenty):
    async with playing(twenty, SMALL) as screen:
        assert await screen.keys_needed(lambda: "Tentacle" in screen.text and "2d12" in screen.text, "/lev") <= 4


@synchronous
async def test_next_and_undo_take_one_each(twenty):
    async with playing(twenty, SMALL) as screen:
        assert await screen.keys_needed(lambda: twenty.fight.acting.name == "Gor", "n") == 1
        assert await screen.keys_needed(lambda: twenty.fight.acting.name == "Tara", "u") == 1
        assert "Undid: next" in screen.panel("bar")


@synchronous
async def test_a_small_screen_says_what_the_chosen_condition_does(twenty):
    async with playing(twenty, SMALL) as screen:
        await screen.press("cg", "st", "<tab>")
        assert "Cannot act, but still defends" in screen.text
