"""Weapons, ranges, armor, resonance and Use Dice."""

import pytest

from tests.rules.planet_fantasy.arena import DISADVANTAGE, PLAIN


@pytest.mark.parametrize(
    ("vocation", "armed", "light", "unarmed"),
    [
        ("assassin", "d6", "d4", "d4"),
        ("berserker", "d8", "d6", "d6"),
        ("gladiator", "d8", "d6", "d6"),
        ("scientist", "d6", "d4", "d4"),
        ("warlord", "d8", "d6", "d6"),
    ],
)
def test_the_class_sets_the_damage_die(table, vocation, armed, light, unarmed):
    table.duel(vocation, gear="one-handed,great,bow,crossbow,thrown,light,pistol,rifle")
    expected = dict.fromkeys(("one-handed", "great", "bow", "crossbow", "thrown"), armed)
    expected |= {"light": light, "unarmed": unarmed, "improvised": unarmed, "pistol": "d8", "rifle": "d12"}
    assert {weapon: table.rolls(f"attack Tara Brute {weapon} @ 5") for weapon in expected} == expected


def test_a_mystic_deals_d4_or_just_1(table):
    table.duel("mystic", gear="one-handed,light")
    assert table.rolls("attack Tara Brute @ 5") == "d4"
    assert table.loss("Brute", "attack Tara Brute light @ 5") == 1
    assert table.loss("Brute", "attack Tara Brute unarmed @ 5") == 1
    assert table.loss("Brute", "attack Tara Brute unarmed @ 1") == 3


@pytest.mark.parametrize(
    ("weapon", "highest", "damage"),
    [
        ("one-handed", 9, 4),
        ("great", 7, 6),
        ("light", 15, 4),
        ("bow", 15, 4),
        ("crossbow", 13, 6),
        ("thrown", 15, 4),
        ("pistol", 15, 4),
        ("rifle", 15, 4),
    ],
)
def test_each_weapon_has_its_score_and_bonus(table, weapon, highest, damage):
    table.duel(might=10, finesse=16, gear=weapon)
    assert table.needs("attack Tara Brute") == (highest, PLAIN)
    assert table.loss("Brute", "attack Tara Brute @ 5 4") == damage


def test_a_light_weapon_keeps_might_if_that_is_better(table):
    table.duel(might=16, gear="light")
    assert table.needs("attack Tara Brute") == (15, PLAIN)


@pytest.mark.parametrize(
    ("weapon", "awkward", "out_of_reach"),
    [
        ("bow", "close distant", ""),
        ("crossbow", "close distant", ""),
        ("rifle", "close distant", ""),
        ("pistol", "distant", ""),
        ("thrown", "close far", "distant"),
        ("bomb-a", "close far", "distant"),
        ("one-handed", "", "nearby far distant"),
    ],
)
def test_ranges(table, weapon, awkward, out_of_reach):
    table.duel(gear=weapon)
    for distance in ("close", "nearby", "far", "distant"):
        line = f"attack Tara Brute {weapon} {distance}"
        if distance in out_of_reach:
            table.refuses(line, "cannot reach")
        else:
            assert table.needs(line)[1] == (DISADVANTAGE if distance in awkward else PLAIN), distance


@pytest.mark.parametrize("line", ["attack Tara Brute rifle @ 15", "attack Tara Brute ranged @ 15", "use Tara rifle"])
def test_switching_weapons_lasts(table, line):
    table.duel(gear="one-handed,rifle")
    table.do(line)
    assert table.rolls("attack Tara Brute @ 5") == "d12"


@pytest.mark.parametrize(
    ("words", "because"),
    [
        ("rifle", "rifle"),
        ("ranged", "no ranged weapon"),
        ("ranged great", "not a ranged"),
        ("one-handed great", "one weapon"),
        ("close far", "one range"),
    ],
)
def test_an_impossible_attack_is_refused(table, words, because):
    table.duel(gear="one-handed,great")
    table.refuses(f"attack Tara Brute {words}", because)


def test_one_weapon_attacks_one_foe(table):
    table.duel()
    table.do("add Wolf hd=1 hp=5")
    table.refuses("attack Tara Brute,Wolf", "several")


def test_an_unloaded_crossbow_is_a_reminder(table):
    table.duel(gear="crossbow")
    table.do("start @ 5", "attack Brute @ 15")
    assert "use Tara reload" in table.offers()
    assert "had not reloaded" in table.do("attack Brute @ 5 3")
    assert table["Brute"]["hp"] == 45
    table.do("use Tara reload")
    assert table.conditions("Tara") == []


@pytest.mark.parametrize(
    ("armor", "ap", "die"),
    [
        ("harness", 1, "d4"),
        ("leather", 2, "d6"),
        ("brigandine", 3, "d8"),
        ("squamata", 4, "d10"),
        ("breastplate", 5, "d12"),
        ("bracers", 1, "d4"),
        ("shield", 0, "d4"),
    ],
)
def test_the_armor_table(table, armor, ap, die):
    table.pc("Tara", gear=armor)
    assert (table["Tara"]["ap"], table.dice("Tara")) == (ap, {armor: die})


def test_armor_loses_a_step_and_a_point_together(table):
    table.pc("Tara", gear="breastplate")
    for face, ap, die in [(3, 5, "d12"), (2, 4, "d10"), (1, 3, "d8"), (2, 2, "d6"), (2, 1, "d4"), (2, 0, "spent")]:
        table.do("add Rat hd=1", f"end @ {face}")
        table = table.next_fight()
        assert (table["Tara"]["ap"], table.dice("Tara")["breastplate"]) == (ap, die)


def test_a_shield_raises_either_defense_and_nothing_else(table):
    table.duel(finesse=15, gear="one-handed,shield")
    assert table.needs("attack Brute Tara")[0] == 12
    assert table.needs("attack Brute Tara ranged")[0] == 15
    assert table.needs("attack Tara Brute")[0] == table.needs("save Tara might")[0] == 11


@pytest.mark.parametrize("weapon", ["great", "bow", "crossbow", "rifle"])
def test_a_shield_is_idle_behind_a_two_handed_weapon(table, weapon):
    table.duel(gear=f"{weapon},shield")
    assert table.needs("attack Brute Tara")[0] == 11
    table.do("attack Brute Tara @ 5")
    assert table.rolls_nothing_more("end")


def test_unfamiliar_gear(table):
    table.duel(gear="one-handed,brigandine,shield", unproficient="one-handed,brigandine,shield")
    table.do("set Tara brigandine=d4")
    assert table.needs("attack Tara Brute") == (7, DISADVANTAGE)
    assert table.needs("save Tara finesse") == (7, PLAIN)
    assert table.needs("save Tara reason") == (11, PLAIN)


@pytest.mark.parametrize("bonus", [1, 2, 3])
def test_resonance(table, bonus):
    table.duel(gear=f"one-handed+{bonus},brigandine+{bonus}")
    assert table["Tara"]["ap"] == 3 + bonus
    assert table.needs("attack Tara Brute")[0] == 11 + bonus
    assert table.needs("attack Brute Tara")[0] == table.needs("attack Tara Brute unarmed")[0] == 11
    assert table.loss("Brute", "attack Tara Brute @ 5 4") == 4 + bonus


def test_resonant_armor_wears_as_any_other(table):
    table.pc("Tara", gear="leather+2")
    table.do("add Rat hd=1", "end @ 1")
    assert table["Tara"]["ap"] == 3
    table.do("set Tara leather=spent")
    assert table["Tara"]["ap"] == 0


@pytest.mark.parametrize(("gear", "because"), [("shield+1", "resonant"), ("great+4", "1 to 3")])
def test_impossible_gear_is_refused(table, gear, because):
    table.refuses(f"pc Tara warlord gear={gear}", because)


@pytest.mark.parametrize(
    ("weapon", "ammunition", "new", "worn"),
    [
        ("bow", "arrows", "d10", "d8"),
        ("crossbow", "arrows", "d10", "d8"),
        ("thrown", "thrown", "d6", "d4"),
        ("pistol", "irradium-bolts", "d8", "d6"),
        ("rifle", "irradium-slugs", "d6", "d4"),
    ],
)
def test_ammunition_is_rolled_once_after_the_fight_if_used(table, weapon, ammunition, new, worn):
    table.duel(gear=weapon)
    assert table.rolls_nothing_more("end")
    table.do("start @ 5", "attack Brute @ 15", "next", "next", "attack Brute @ 15")
    assert table.dice("Tara") == {ammunition: new}
    table.do("end @ 2 2")
    assert table.dice("Tara") == {ammunition: worn}


def test_spent_ammunition_cannot_be_shot(table):
    table.duel(gear="bow")
    table.do("set Tara arrows=spent")
    table.refuses("attack Tara Brute", "no arrows")


@pytest.mark.parametrize(
    ("item", "die"),
    [
        ("glow-oil", "d6"),
        ("ration", "d8"),
        ("fresh-food", "d4"),
        ("torches", "d6"),
        ("wineskin", "d6"),
        ("chirurgeons-kit", "d8"),
    ],
)
def test_a_supply_is_rolled_at_once_outside_a_fight(table, item, die):
    table.pc("Tara", gear=item)
    assert table.rolls(f"use Tara {item}") == die


def test_a_supply_used_in_a_fight_is_rolled_on_the_next_turn(table):
    table.duel(gear="torches")
    table.do("start @ 5", "use Tara torches @ 1", "next @ 1")
    assert table.dice("Tara") == {"torches": "d6"}
    table.do("next @ 2", "next")
    assert table.dice("Tara") == {"torches": "d4"}
    assert table.rolls_nothing_more("next")


def test_a_supply_still_owed_is_rolled_when_the_fight_ends(table):
    table.duel(gear="fresh-food")
    table.do("start @ 5", "use Tara fresh-food", "end @ 1")
    table.refuses("use Tara fresh-food", "no fresh-food left")


def test_ammunition_used_after_the_fight_is_rolled_at_once(table):
    table.duel(gear="bow")
    table.do("end", "use Tara arrows @ 1")
    assert table.dice("Tara") == {"arrows": "d8"}


def test_editing_the_sheet_keeps_wear(table):
    table.pc("Tara", "mystic", level=2, gear="bow,brigandine")
    table.do("set Tara brigandine=d6 arrows=d4 slots=1 hp=7")
    before = table["Tara"]
    table.do("give Tara rope", "set Tara might=14 race=shou level=3", "drop Tara rope")
    by_race_and_level = {"skills": None, "picks": None}
    assert table["Tara"] | by_race_and_level == before | by_race_and_level


def test_a_second_of_a_kind_is_a_spare_unless_the_first_is_spent(table):
    table.pc("Tara", gear="thrown,light,shield")
    table.do("set Tara shield=spent thrown=d4", "give Tara shield,thrown")
    assert table.dice("Tara") == {"thrown": "d4", "shield": "d4"}
    table.do("use Tara spare-thrown")
    assert table.dice("Tara")["thrown"] == "d6"
    table.do("use Tara spare-thrown")
    assert table.dice("Tara")["thrown"] == "d4"


def test_the_better_suit_is_worn_and_only_that_one_wears(table):
    table.pc("Tara", gear="leather,bracers")
    table.do("give Tara squamata, harness")
    assert table["Tara"]["ap"] == 4 + 1
    table.do("use Tara harness", "add Brute hd=1", "start @ 5", "end @ 1 4")
    assert table["Tara"]["ap"] == 1
    assert table.dice("Tara") == {"leather": "d6", "bracers": "d4", "squamata": "d10", "harness": "spent"}
    table.refuses("use Tara harness", "harness")


def test_the_best_of_two_like_weapons_is_used_and_kept(table):
    table.duel()
    table.do("give Tara one-handed+2")
    assert table.needs("attack Tara Brute")[0] == 13
    table.do("drop Tara one-handed")
    assert table.sheet("Tara").gear == ("one-handed+2",)


def test_ap_set_by_hand_still_wears(table):
    table.pc("Tara", gear="leather")
    table.do("set Tara ap=5", "add Rat hd=1", "end @ 1")
    assert table["Tara"]["ap"] == 4
