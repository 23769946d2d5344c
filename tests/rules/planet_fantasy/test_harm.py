"""Damage, Out of Action, the end of a fight, the order of faces and the house settings."""

import pytest

from pf_tracker.dice import FacesNeeded


def test_a_killing_blow_triples_the_bonuses_too_and_then_meets_ap(table):
    table.duel(gear="great")
    table.do("set Brute ap=4")
    assert table.loss("Brute", "attack Tara Brute @ 1 5") == (5 + 2) * 3 - 4


def test_damage_is_raised_to_1_before_it_is_tripled(table):
    table.duel(moves="jab")
    assert table.loss("Brute", "attack Tara Brute jab @ 1 1") == 3


def test_ap_can_stop_the_least_damage(table):
    table.duel(moves="jab")
    table.do("set Brute ap=2")
    assert table.loss("Brute", "attack Tara Brute jab @ 5 1") == 0


@pytest.mark.parametrize(("word", "highest"), [("close", 11), ("ranged", 15), ("nearby", 15), ("far", 15)])
def test_defense_is_might_up_close_and_finesse_from_afar(table, word, highest):
    table.duel(finesse=16)
    assert table.needs(f"attack Brute Tara {word}")[0] == highest


def test_someone_out_of_action_cannot_act_or_be_hurt(table):
    table.duel()
    table.do("damage Tara 25", "damage Tara 99")
    assert table.rolls_nothing_more("attack Brute Tara")
    assert (table["Tara"]["hp"], table["Tara"]["status"]) == (0, "down")
    table.refuses("attack Tara Brute", "down")


def test_any_healing_ends_out_of_action_and_spares_the_check(table):
    table.duel()
    table.do("damage Tara 25", "heal Tara 1")
    assert table["Tara"]["status"] == "up"
    assert table.rolls_nothing_more("end")


def test_the_dead_are_not_healed(table):
    table.duel()
    table.do("damage Tara 25", "end @ 12")
    table.refuses("heal Tara 5", "dead")
    table.refuses("use Tara warriors-salve", "dead")


def test_end_takes_faces_character_by_character_whatever_the_order_of_gear(table):
    table.pc("Tara", gear="pistol,shield,bracers,breastplate")
    table.pc("Kel", gear="leather")
    table.do("add Brute hd=1 hp=50", "start @ 15 5", "attack Tara Brute @ 15", "attack Brute Tara @ 5")
    table.do("damage Tara 99", "end @ 11 4 12 1 3 2 1")
    assert table["Tara"]["hp"] == 4
    assert table.dice("Tara") == {"breastplate": "d12", "bracers": "spent", "shield": "d4", "irradium-bolts": "d6"}
    assert table.dice("Kel") == {"leather": "d4"}


def test_an_attack_takes_the_check_the_weapon_bonus_dice_and_then_rerolls(table):
    table.duel(moves="power-attack,finishing-blow")
    assert table.rolls("attack Tara Brute power-attack @ 3 4") == "d8+d6"
    table.refuses("attack Tara Brute power-attack @ 3 4 8 1 7", "d6 has no 7")
    assert table.loss("Brute", "attack Tara Brute power-attack @ 3 4 8 1 6") == 14


def test_next_rolls_for_the_turn_that_ends_and_then_the_one_that_begins(table):
    table.pc("Gor", "berserker")
    table.pc("Tara")
    table.do("start @ 5 5", "use Gor rage", "condition Tara poison-d", "next @ 2 15 10")
    assert (table.dice("Gor"), table["Tara"]["hp"]) == ({"rage": "d4"}, 10)


def test_critical_dice_triples_only_the_dice(table):
    table.duel(gear="great")
    table.do("house critical=dice", "set Brute damage=d4+1")
    assert table.loss("Brute", "attack Tara Brute @ 1 5") == 5 * 3 + 2
    assert table.loss("Tara", "attack Brute Tara @ 20 2") == 2 * 3 + 1


def test_flat_damage_is_not_rolled_and_still_triples(table):
    table.duel(hd=3, gear="leather")
    table.do("house monster_damage=flat")
    assert table.rolls_nothing_more("attack Brute Tara @ 20")
    assert table.loss("Tara", "attack Brute Tara @ 20") == 4 * 3 - 2


@pytest.mark.parametrize("setting_comes_first", [True, False])
def test_when_hit_wears_only_armor_that_stopped_damage(table, setting_comes_first):
    table.duel(gear="leather")
    table.pc("Kel", gear="leather")
    blows, setting = ["attack Brute Kel @ 15 1", "damage Tara 3 pierce"], "house armor_wear=when-hit"
    table.do(*([setting, *blows] if setting_comes_first else [*blows, setting]), "end @ 1 1")
    assert (table.dice("Tara"), table.dice("Kel")) == ({"leather": "d6"}, {"leather": "d4"})
    following = table.next_fight()
    assert following.fight.settings["armor_wear"] == "when-hit"
    assert following.rolls_nothing_more("end")


def test_table_dice_asks_for_the_players_faces_and_rolls_the_foes(table):
    table.duel()
    table.do("house dice=table")
    for line in ("attack Tara Brute", "attack Tara Brute @ 5", "attack Brute Tara", "start"):
        with pytest.raises(FacesNeeded):
            table.do(line)
    assert 1 <= table.loss("Tara", "attack Brute Tara @ 15") <= 4
