"""Monsters' abilities in play. Tara passes on 11 or less against 1 HD, and has no armor."""

import pytest

from pf_tracker.monsters.stat_blocks import traits_that_matter
from tests.table import Table

TARA = "pc Tara warlord might=12 finesse=12 presence=12 hp=40 gear=one-handed"
GOR = "pc Gor gladiator level=3 might=12 finesse=12 presence=12 hp=40 gear=great+1"


@pytest.fixture
def pair(table):
    table.do(TARA, GOR)
    return table


def beast(table, more):
    table.do(f"add Beast hd=1 hp=30 {more}")


def hp(table):
    return table["Tara"]["hp"], table["Gor"]["hp"]


@pytest.mark.parametrize(
    ("words", "faces", "left"),
    [("", "15 1 15 2 15 4", 33), ("bite", "15 4", 36), ("routine-2", "15 8 15 3", 29), ("spear", "15 8", 32)],
)
def test_a_plain_attack_is_the_first_routine(pair, words, faces, left):
    beast(pair, 'attacks="2 claws d4, bite d6, or spear d8, kick d4"')
    pair.do(f"attack Beast Tara {words} @ {faces}")
    assert pair["Tara"]["hp"] == left


@pytest.mark.parametrize(("faces", "left"), [("15 1 15 2 8 8", 21), ("15 1 5", 39)])
def test_extra_damage_needs_every_claw_to_hit(pair, faces, left):
    beast(pair, 'attacks="2 claws d4 if all hit 2d8"')
    pair.do(f"attack Beast Tara @ {faces}")
    assert pair["Tara"]["hp"] == left


def test_an_area_rolls_its_damage_once_after_the_saves(pair):
    beast(pair, 'attacks="breath 2d6 fire save finesse for half or burning 2 recharge 5"')
    pair.do("attack Beast Tara,Gor breath @ 5 20 6 5")
    assert hp(pair) == (35, 29), "a natural 20 on a save is only a failure"
    assert (pair["Tara"]["conditions"], pair["Gor"]["rounds_left"]) == ([], {"burning": 2})


@pytest.mark.parametrize(("face", "uses"), [(4, 0), (5, 1)])
def test_a_recharge_is_rolled_as_the_turn_begins(pair, face, uses):
    beast(pair, 'attacks="bite d6, breath 3 save finesse for half recharge 5"')
    pair.do("start @ 5 15", "attack Beast Tara breath @ 5", f"next @ {face}")
    assert pair["Beast"]["resources"] == {"breath": uses}
    assert ("attack Beast _ breath" in pair.offers()) == bool(uses)


def test_limited_uses_run_out_and_need_no_target_if_nothing_is_rolled(pair):
    beast(pair, 'attacks="bolt 2 twice a fight, blink no defense once a fight"')
    pair.do("attack Beast Tara @ 15", "attack Beast Tara bolt @ 15", "use Beast blink")
    pair.refuses("attack Beast Tara", "no bolt left")
    pair.refuses("use Beast blink", "no Blink left")
    assert pair["Tara"]["hp"] == 36


def test_a_gaze_is_a_save_and_nothing_else(pair):
    beast(pair, 'attacks="gaze save presence or charmed d4"')
    pair.do("attack Beast Tara,Gor @ 15 5 3")
    assert (hp(pair), pair["Tara"]["rounds_left"], pair["Gor"]["conditions"]) == ((40, 40), {"charmed": 3}, [])


@pytest.mark.parametrize(("save", "left"), [(11, 38), (12, 32)])
def test_a_save_avoids_extra_damage_which_armor_does_not_meet_again(pair, save, left):
    beast(pair, 'attacks="fangs 4 save might or 2d6 poison"')
    pair.do("give Tara leather", f"attack Beast Tara @ 15 {save} 3 3")
    assert pair["Tara"]["hp"] == left


def test_a_drain_lowers_the_sheet_and_fells_whoever_has_nothing_left(pair):
    beast(pair, 'attacks="touch 1 drains a level, or chill 1 drains d4 might"')
    pair.do("attack Beast Gor @ 15", "attack Beast Gor chill @ 15 3", "attack Beast Tara @ 15")
    assert (pair.combatant("Gor").sheet.level, pair.combatant("Gor").sheet.might) == (2, 9)
    assert pair["Tara"]["status"] == "down"


def test_an_effect_can_hurt_each_turn_until_a_save_ends_it(pair):
    beast(pair, 'attacks="spit 1 save might or melting taking 3 a turn save ends"')
    pair.do("start @ 15 15", "attack Beast Tara @ 15 15", "next @ 15")
    assert pair["Tara"]["hp"] == 36
    pair.do("next", "next", "next @ 5")
    assert (pair["Tara"]["hp"], pair["Tara"]["conditions"]) == (36, [])


@pytest.mark.parametrize(
    ("block", "line", "lost"),
    [
        ("hurt_only_by=silver", "damage Beast 6", 0),
        ("hurt_only_by=silver", "attack Tara Beast hit silver @ 6", 6),
        ("hurt_only_by=magic", "attack Tara Beast hit @ 6", 0),
        ("hurt_only_by=magic", "attack Gor Beast hit @ 6", 9),
        ("resists=non-magic", "damage Beast 7 fire", 3),
        ("resists=non-magic", "damage Beast 7 magic", 7),
        ("resists=fire ap=1", "damage Beast 7 fire crit half", 4),
        ("vulnerable=moonlight", "damage Beast 2 moonlight", 4),
        ("", "damage Beast 2 type=moonlight", 2),
    ],
)
def test_damage_types(pair, block, line, lost):
    beast(pair, block)
    pair.do(line)
    assert pair["Beast"]["hp"] == 30 - lost


def test_a_type_that_nobody_names_is_a_typo_and_a_name_wins_over_a_type(pair):
    pair.do("add Fire Imp hd=1 hp=30 immune=fire")
    pair.refuses("damage Imp 5 frie", "Did you mean fire")
    pair.do("start @ 5 5", "attack Gor fire hit @ 1")
    assert pair["Fire Imp"]["hp"] == 26


def test_immunity_to_a_condition(pair):
    beast(pair, "immune=paralyzed")
    assert "immune" in pair.do("condition Beast paralyzed")
    assert pair["Beast"]["conditions"] == []


def test_burning_with_fire_stops_that_turns_regeneration(pair):
    beast(pair, "regenerates=3 stopped_by=fire")
    pair.do("start @ 5 5", "condition Beast burning 1 damage=4 type=fire", "next", "next")
    assert pair["Beast"]["hp"] == 26
    pair.do("next", "next", "next")
    assert pair["Beast"]["hp"] == 29


def test_disadvantage_against_it(pair):
    beast(pair, "disadvantage=attack,initiative")
    pair.do("attack Tara Beast @ 5 15 8", "start @ 5 15 5 5")
    assert (pair["Beast"]["hp"], pair["Tara"]["band"], pair["Gor"]["band"]) == (30, "after", "before")


def test_a_trait_comes_up_when_it_matters(pair):
    def shown():
        return [trait.name for _, trait in traits_that_matter(pair.fight, pair.session.history.last.events)]

    beast(pair, 'traits="Stench: eyes water, noses run; Acid blood (when hurt): it spatters"')
    assert shown() == []
    pair.do("start @ 15 15")
    assert shown() == ["Stench"]
    pair.do("damage Beast 1")
    assert shown() == ["Acid blood"]


def test_an_amended_damage_table_leaves_an_old_foes_sheet_alone(pair, home, campaign):
    pair.do("add Ogre hd=2")
    before = pair.session.game.presentation.facts(pair.combatant("Ogre"))
    (home / "content").mkdir()
    (home / "content" / "combat.toml").write_text('[numbers]\nmonster_damage = ["d20"]\n', "utf-8")
    amended = type(campaign)(home).library().game
    assert amended.rules.book.numbers.monster_damage[0].dice == (20,)
    assert amended.presentation.facts(pair.combatant("Ogre")) == before
    assert before[0].text == "d6 (3)"


def test_new_attacks_keep_their_own_dice_on_a_monster_that_had_one_damage(campaign):
    table = Table(campaign, "snow-hack")
    table.do("pc Wren phy=9", 'add Ogre attacks="club 1, stamp"', "attack Ogre Wren hit @ 2 3")
    assert table["Wren"]["max_hp"] - table["Wren"]["hp"] == 1 + 5, "the stamp is the ogre's usual 2d6"


def test_damage_stands_for_the_routine_and_not_for_a_breath(pair):
    beast(pair, 'damage=1 attacks="bite d8, breath 10 save finesse for half"')
    pair.do("attack Beast Tara hit", "attack Beast Gor breath hit", 'set Beast attacks="+tail 5"')
    assert hp(pair) == (39, 30)
    pair.do("attack Beast Tara hit")
    assert hp(pair) == (39 - 1 - 5, 30)


def test_an_attack_that_is_called_hit_is_still_rolled(pair):
    beast(pair, 'attacks="hit 5"')
    offered = next(command for command in pair.options("Beast") if "hit" in command)
    pair.do(offered.replace("_", "Tara") + " @ 2")
    assert hp(pair) == (40, 40)


@pytest.mark.parametrize(
    ("rules", "character", "rating", "score", "other", "faces"),
    [
        ("planet-fantasy", "warlord hp=9", "hd=1", "presence", "might", "2 19"),
        ("rbf", "hp=9", "tn=10", "meditation", "dodge", "7 6 1"),
        ("snow-hack", "phy=3", "dc=10", "cha", "ref", "19 2"),
    ],
)
def test_disadvantage_can_be_on_one_score(campaign, rules, character, rating, score, other, faces):
    table = Table(campaign, rules)
    attacks = f"gaze save {score} or dazed, stare save {other} or slow"
    table.do(f"pc Ann {character}", f'add Eye {rating} disadvantage={score} attacks="{attacks}"')
    table.do(f"attack Eye Ann stare @ {faces}", f"attack Eye Ann gaze @ {faces}")
    assert table["Ann"]["conditions"] == ["dazed"]
    table.refuses("set Eye advantage=luck", "unknown")


def test_an_unknown_target_is_named_as_the_fault_on_the_attackers_own_turn(running):
    running.refuses("attack Tara Bob adv", "Nobody here is called 'Bob")


@pytest.mark.parametrize("key", ["hurt_only_by", "resists", "immune", "vulnerable", "stopped_by"])
@pytest.mark.parametrize(
    ("typed", "types"),
    [
        ("+2", ("+2",)),
        ("silver,+2", ("silver", "+2")),
        ("+2,silver", ("+2", "silver")),
        ("+silver,+2", ("fire", "+1", "silver", "+2")),
        ("++2", ("fire", "+1", "+2")),
        ("-+1", ("fire",)),
        ("-1,+2", ("fire", "+2")),
    ],
)
def test_in_a_list_of_types_a_weapons_plus_is_a_type_and_no_sign(table, key, typed, types):
    table.do(f"add Ghost hd=1 regenerates=1 {key}=fire,+1", f"set Ghost {key}={typed}")
    assert getattr(table.session.fight[1].sheet, key) == types


def test_a_weapons_plus_is_prepared_as_it_was_set(table):
    table.do("add Planther hurt_only_by=+1", "set Planther hurt_only_by=+2 resists=silver,+3", "prepare Haunt")
    table.do("remove Planther", "encounter Haunt")
    (planther,) = table.session.fight.present()
    assert (planther.sheet.hurt_only_by, planther.sheet.resists) == (("+2",), ("silver", "+3"))
