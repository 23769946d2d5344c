"""The house rules that every game shares, with this game's numbers. The Guard is TN 12 and hits for 10."""

import pytest

from pf_tracker.fight.events import Told


@pytest.mark.parametrize(("faces", "hp"), [("8 6", 80), ("5 4", 90), ("4 4", 95), ("2 2", 100)])
def test_an_ally_rolls_to_hit_as_a_character_does(table, faces, hp):
    table.do("add Merc tn=12 hp=20 damage=10 side=party", f"attack Merc Guard @ {faces}")
    assert table["Guard"]["hp"] == hp


def test_a_failed_blow_that_still_deals_half_has_no_effect(table):
    table.do('add Merc tn=12 attacks="club 10 causes prone" side=party', "attack Merc Guard @ 4 4")
    assert (table["Guard"]["hp"], table["Guard"]["conditions"]) == (95, [])


def test_an_ally_defends_with_its_tn_less_9(table):
    table.do("add Merc tn=12 hp=20 side=party", "attack Guard Merc dodge @ 5 4")
    assert table["Merc"]["hp"] == 15


def test_a_charmed_character_is_attacked_against_9_plus_dodge(table):
    table.do("side Vega foes", "attack Mage Vega shoot @ 5 5", "set Mage ranged=5", "attack Mage Vega shoot @ 5 6")
    assert table["Vega"]["hp"] == 37


def test_a_foe_sneaks_past_the_party_and_not_past_its_own_side(table):
    table.do("add Boss tn=16", "sneak Guard @ 4 4")
    assert table["Guard"]["conditions"] == ["sneaking"]


@pytest.mark.parametrize(("type", "hp"), [("", 80), ("silver", 80), ("type=slashing", 80), ("fire", 90)])
def test_the_frozen_take_double_only_from_physical_damage(table, type, hp):
    table.do("condition Guard frozen", f"damage Guard 10 {type}")
    assert table["Guard"]["hp"] == hp


def test_a_hazard_has_a_damage_type(table):
    table.do("set Guard resists=fire", "hazard Guard 10 fail type=fire")
    assert table["Guard"]["hp"] == 95


def test_a_save_that_ends_a_condition_comes_before_what_the_condition_does(table):
    table.do("condition Vega ignited save=dodge", "condition Vega slowed save=dodge", "start @ 8 8 2 2 8 8 8 8")
    assert (table["Vega"]["hp"], table["Vega"]["conditions"], table["Vega"]["resources"]["actions"]) == (40, [], 2)


def test_doom_makes_an_area_attack_a_critical_hit(table):
    table.do(
        'set Guard attacks="blast 10 save dodge for half"', "condition Vega doomed", "attack Guard Vega,Mage @ 8 8"
    )
    assert (table["Vega"]["hp"], table["Vega"]["conditions"], table["Mage"]["hp"]) == (22, [], 37)


def test_doom_is_not_spent_on_shaking_off_a_condition(table):
    table.do("condition Vega doomed", "condition Vega dazed save=dodge", "start @ 8 8 2 2 6 6")
    assert table["Vega"]["conditions"] == ["doomed"]


def test_the_helpless_get_no_save_unless_the_gm_calls_one(table):
    table.do('set Guard attacks="blast 10 save dodge for half"', "condition Vega paralyzed", "attack Guard Vega @ 8 8")
    assert table["Vega"]["hp"] == 32
    table.do("attack Guard Vega miss", "hazard Vega 10 pass")
    assert table["Vega"]["hp"] == 32 - 3 - 5


def test_a_secret_condition_is_not_named_to_the_players(table):
    table.do("condition Vega paralyzed secret", "attack Guard Vega")
    assert [event.audience for event in table.session.history.last.events if isinstance(event, Told)] == ["secret"]


@pytest.mark.parametrize(("faces", "passed"), [("5 5", True), ("5 4", False)])
def test_a_save_is_a_defense_skill_against_a_tn(table, faces, passed):
    table.do(f"save Vega dodge vs=Guard @ {faces}")
    assert table.session.history.last.events[0].passed == passed


@pytest.mark.parametrize("name", ["ignited", "paralyzed", "constricted", "slowed"])
def test_what_goes_turn_by_turn_does_not_outlast_a_rest(table, name):
    table.do(f"condition Vega {name}", "rest")
    assert table["Vega"]["conditions"] == []


def test_the_surprised_lose_round_1(table):
    table.do("start surprised=Guard @ 8 8 2 2", "next")
    assert (table.json()["active"], table.json()["round"]) == ("Mage", 1)


def test_delaying_gives_no_fresh_actions_and_burns_only_once(table):
    table.do("condition Vega ignited", "start @ 8 8 2 2 3", "use Vega move", "delay", "next", "next")
    assert (table.json()["active"], table["Vega"]["hp"], table["Vega"]["resources"]["actions"]) == ("Vega", 37, 1)


def test_a_spell_hurts_what_only_magic_does(table):
    table.do("set Guard hurt_only_by=magic", "attack Vega Guard hit", "cast Mage pyromancy Guard pass damage=10")
    assert table["Guard"]["hp"] == 90


def test_a_routines_effect_needs_a_failed_defense_and_then_a_failed_save(table):
    table.do('set Guard damage=6 attacks="2 claws 6 save resilience or poisoned"')
    table.do("attack Guard Vega dodge @ 5 5 4 4 5 5")
    assert (table["Vega"]["hp"], table["Vega"]["conditions"]) == (40 - 1 - 4, ["poisoned"])
