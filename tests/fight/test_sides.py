"""Allies, charmed characters and infighting, in every game."""

import pytest

from pf_tracker.fight import events as e
from pf_tracker.rules import GAME_IDS
from tests.table import Table

pytestmark = pytest.mark.parametrize("rules", GAME_IDS)


@pytest.fixture
def table(campaign, rules):
    """The sample party, whose first member is renamed Ann, with a dog, a sprite for one fight, and two foes."""
    table = Table(campaign, rules)
    block = f"{table.session.game.sheets.monster_fields[0].name}=10 hp=500 damage=3"
    table.do("party sample", "rename a Ann", "set Ann max_hp=500 hp=500")
    table.do(f"add Dog {block} side=party", f"add Sprite {block} side=party stays=no")
    table.do(f"add Ogre {block}", f"add Troll {block}")
    return table


def first_roll(table, line):
    table.do(line)
    check = next(event for event in table.session.history.last.events if isinstance(event, e.Checked))
    return table.fight[check.who].name, check.kind


def following(table):
    later = Table(table.session.campaign, table.session.game.id)
    later.session.bring_party(table.session.file)
    return later


@pytest.mark.parametrize(
    ("charmed", "line", "roll"),
    [
        (False, "attack Dog Ogre", ("Dog", "attack")),
        (False, "attack Ogre Dog", ("Dog", "defense")),
        (False, "attack Ogre Troll", ("Ogre", "attack")),
        (False, "attack Ann Dog", ("Ann", "attack")),
        (True, "attack Ann Dog", ("Dog", "defense")),
        (True, "attack Dog Ann", ("Dog", "attack")),
        (True, "attack Ogre Ann", ("Ogre", "attack")),
    ],
)
def test_who_rolls(table, charmed, line, roll):
    table.do(*["side Ann foes"] * charmed)
    assert first_roll(table, line) == roll


def test_the_table_rolls_for_an_ally_and_the_app_for_a_foe(table):
    table.do("house dice=table", "attack Ogre Troll")
    table.refuses("attack Dog Ogre", "add the faces")


def test_an_attack_on_ones_own_side_names_both(table):
    table.do("start", "turn Dog")
    table.refuses("attack Ann", "name both")


@pytest.mark.parametrize(("result", "is_hurt"), [("hit", True), ("crit", True), ("miss", False), ("missed", False)])
@pytest.mark.parametrize(("actor", "target"), [("Ogre", "Ann"), ("Ogre", "Dog"), ("Ann", "Ogre")])
def test_a_called_result_describes_the_blow_whoever_rolled(table, actor, target, result, is_hurt):
    table.do("set Ogre ap=0 damage=30", "set Dog max_hp=501 ap=0", f"attack {actor} {target} {result}")
    assert (table[target]["hp"] < 500) == is_hurt


def test_groups_follow_the_sides_as_they_are(table):
    table.do("side Ann foes", "side Troll party", "damage foes 7 pierce")
    assert [table[name]["hp"] for name in ("Ann", "Ogre", "Troll", "Dog")] == [493, 493, 500, 500]


def test_who_goes_on_to_the_next_fight(table):
    table.do("start", "damage Dog 7 pierce", "side Ann foes", "side Troll party", "end")
    later = following(table)
    assert [each.name for each in later.fight.present() if not each.is_character] == ["Dog", "Troll"]
    assert (later["Ann"]["side"], later["Dog"]["hp"], later.fight.present("foes")) == ("party", 493, [])


def test_an_ally_is_exported_with_the_party(table, campaign, rules):
    table.do('set Dog attacks="2 bites d4" regenerates=1', "damage Dog 7 pierce", "export party.toml")
    later = Table(campaign, rules)
    later.do("party party.toml")
    assert later["Dog"] | {"tag": ""} == following(table)["Dog"] | {"tag": ""}
    assert later.combatant("Dog").sheet.attacks == table.combatant("Dog").sheet.attacks


def test_a_charmed_character_who_still_stands_spoils_the_victory(table):
    table.do("start", "side Ann foes", "damage Ogre,Troll 999", "end")
    assert table.fight.result == "ended"


def test_a_foe_saves_for_half_by_the_apps_dice(table):
    score = table.session.game.sheets.stat_block.scores[0]
    table.do("house dice=table", f"damage Ogre,Troll 20 pierce save={score} @ pass fail")
    assert (table["Ogre"]["hp"], table["Troll"]["hp"]) == (490, 480)


def test_a_condition_heals_or_hurts_each_turn_and_temporary_hp_go_first(table):
    table.do("set Dog temp_hp=3", "damage Ann 20 pierce", "condition Dog bleeding-out 2 damage=5")
    table.do("condition Ann blessed 2 heal=4 secret", "start surprised=party")
    while table.fight.round < 4:
        table.do("next")
    assert (table["Dog"]["hp"], table["Dog"]["temp_hp"], table["Ann"]["hp"]) == (493, 0, 488)


@pytest.mark.parametrize("order", [1, -1])
def test_the_gm_is_told_that_a_charmed_foe_stays_behind_and_how_to_bring_it(table, order):
    table.do("start")
    told = table.do(*["condition Ogre charmed 1 day by=Ann", "end"][::order])
    assert "Ogre is only charmed, and stays behind unless won over with `side Ogre party`." in told
    assert table.combatant("Ogre") not in table.fight.party()
    assert "Ogre now fights for the party." in table.do("side Ogre party")
    assert table.combatant("Ogre") in table.fight.party()
