"""The rules of a blow, crossed with each other. Every expected number is worked out here from the rulings."""

from itertools import product

import pytest

from tests.table import Table

OWN, MORE = 4, 7
RIDERS = {
    "": ("", False),
    f"plus {MORE} fire": ("fire", False),
    f"plus {MORE} poison": ("poison", False),
    f"save SCORE or {MORE} fire": ("fire", True),
    f"save SCORE or {MORE} poison": ("poison", True),
}
"""Each one's type, and whether a failed save brings it."""
WARDS = {
    "": {},
    "immune=cold": {"cold": 0},
    "resists=fire,poison": {"fire": 0.5, "poison": 0.5},
    "vulnerable=cold resists=fire": {"cold": 2, "fire": 0.5},
    "hurt_only_by=fire": {"cold": 0, "poison": 0},
}


def expected_loss(rider, times, ap, ward="", sundered=False):
    type, from_a_save = RIDERS[rider]
    own = int(OWN * times * WARDS[ward].get("cold", 1))
    more = int(MORE * (1 if from_a_save else times) * WARDS[ward].get(type, 1)) if type else 0
    if sundered:
        own, more = 0, more * from_a_save
    if from_a_save and type == "poison":
        return max(0, own - ap) + more
    return max(0, own + more - ap)


def bite(rider, score="might"):
    return f'attacks="bite {OWN} cold {rider.replace("SCORE", score)}"'


def failing(rider, faces="19"):
    return f" @ {faces}" if RIDERS[rider][1] else ""


@pytest.mark.parametrize(("rider", "ward"), list(product(RIDERS, WARDS)))
def test_parts_meet_criticals_resistances_armor_and_temporary_hp(table, rider, ward):
    table.do(f"add Wolf hd=1 {bite(rider)}", "side Wolf party", f"add Ogre hd=2 hp=99 {ward}")
    for (call, times), ap, temp in product({"hit": 1, "crit": 3}.items(), (0, 6), (0, 5)):
        table.do(f"set Ogre hp=99 ap={ap} temp_hp={temp}", f"attack Wolf Ogre {call}{failing(rider)}")
        assert 99 - table["Ogre"]["hp"] == max(0, expected_loss(rider, times, ap, ward) - temp), (call, ap, temp)


@pytest.mark.parametrize(("rider", "times"), list(product(RIDERS, (1, 3))))
def test_shield_sunder_and_sentinel_see_the_whole_hit(table, rider, times):
    table.do(
        "pc Tara warlord might=12 hp=60 gear=one-handed,shield moves=shield-sunder",
        "pc Kel warlord might=12 hp=60 moves=sentinel",
        f"add Wolf hd=1 {bite(rider)}",
        "set Tara ap=2",
        "set Kel ap=6",
    )
    attack = f"attack Wolf Tara {'hit' if times == 1 else 'crit'}{failing(rider)}"
    table.do(attack, f"use Kel sentinel{failing(rider)}")
    assert (table["Tara"]["hp"], 60 - table["Kel"]["hp"]) == (60, expected_loss(rider, times, 6))
    table.do(attack, "use Tara shield-sunder")
    assert 60 - table["Tara"]["hp"] == expected_loss(rider, times, 2, sundered=True)


@pytest.mark.parametrize(("rider", "doomed", "shocked"), list(product(RIDERS, (False, True), (False, True))))
def test_rbf_doom_doubles_a_called_hit_and_shock_is_added_once(campaign, rider, doomed, shocked):
    table = Table(campaign, "rbf")
    table.do("pc Vega hp=60 armor=2 resilience=1", f"add Wolf tn=12 {bite(rider, 'resilience')}")
    table.do(*["condition Vega doomed"] * doomed, *["condition Vega shocked"] * shocked)
    table.do(f"attack Wolf Vega resilience hit{failing(rider, '4 4')}")
    assert 60 - table["Vega"]["hp"] == expected_loss(rider, 2 if doomed else 1, 2) + 5 * shocked


@pytest.mark.parametrize("attack", ["bite 8 plus 8 fire", "bite 15 plus 1", "bite 0 plus 16"])
def test_massive_damage_counts_every_part(campaign, attack):
    table = Table(campaign, "snow-hack")
    table.do("pc Wren phy=2 ref=3 lor=2 cha=2", f'add Wolf dc=12 attacks="{attack}"')
    assert table["Wren"]["max_hp"] == 8
    assert table.do("attack Wolf Wren hit @ 1").count("suffers massive damage") == 1


@pytest.mark.parametrize(
    ("rules", "character", "rating", "score", "passing"),
    [
        ("planet-fantasy", "pc Ann warlord might=12 hp=8", "hd=1", "might", "5"),
        ("rbf", "pc Ann hp=8 resilience=1", "tn=12", "resilience", "7 7"),
        ("snow-hack", "pc Ann phy=2 ref=3 lor=2 cha=2", "dc=12", "phy", "18"),
    ],
)
def test_a_hit_that_fells_drains_curses_and_allows_its_save(campaign, rules, character, rating, score, passing):
    table = Table(campaign, rules)
    table.do(
        character, f'add Wight {rating} attacks="touch 9 drains 2 max-hp causes cursed, bite 9 save {score} or dead"'
    )
    table.do("attack Wight Ann touch hit")
    ann = table.combatant("Ann")
    assert (ann.status, ann.max_hp, bool(ann.named("cursed"))) == ("down", 6, True)
    table.do("heal Ann 6", f"attack Wight Ann bite hit @ {passing}")
    assert table["Ann"]["status"] == "down"


@pytest.mark.parametrize(("ward", "loss"), [("resists", 2), ("immune", 0), ("vulnerable", 8), ("hurt_only_by", 4)])
def test_the_miss_moves_and_shield_slice_are_as_magic_as_the_weapon(table, ward, loss):
    table.do(
        "pc Tara warlord level=4 might=12 hp=30 gear=one-handed+1,shield moves=glancing-blow,shield-slice",
        f"add Ghost hd=1 hp=30 {ward}=magic",
    )
    table.do("attack Tara Ghost @ 19", "use Tara glancing-blow", "attack Ghost Tara @ 1")
    assert table["Ghost"]["hp"] == 30 - 2 * loss


@pytest.mark.parametrize(
    ("ap", "stopper", "regained"), [(0, "magic", 0), (0, "fire", 0), (20, "fire", 3), (0, "acid", 3)]
)
def test_any_part_that_gets_through_stops_regeneration(table, ap, stopper, regained):
    table.do(
        "pc Tara warlord might=12 finesse=12 hp=30 gear=one-handed+1",
        'add Hound hd=1 attacks="bite 2 plus 2 fire"',
        f"add Troll hd=2 hp=50 regenerates=3 stopped_by={stopper}",
        "start @ 5",
        "damage Troll 10",
        f"set Troll ap={ap}",
        "attack Tara Troll @ 5 4",
        "attack Hound Troll hit",
    )
    hp = table["Troll"]["hp"]
    table.do("next", "next")
    assert table["Troll"]["hp"] - hp == regained


@pytest.mark.parametrize(
    ("rules", "character", "rating", "times"),
    [
        ("planet-fantasy", "pc Ann warlord might=12 hp=60", "hd=1", 3),
        ("rbf", "pc Ann hp=60 resilience=1", "tn=12", 2),
    ],
)
def test_a_called_total_is_the_own_damage_and_plus_follows_it(campaign, rules, character, rating, times):
    table = Table(campaign, rules)
    table.do(character, f'add Wolf {rating} attacks="bite d8 plus d6 fire"', "attack Wolf Ann crit for 9 @ 2")
    assert table["Ann"]["hp"] == 60 - 9 - 2 * times


@pytest.mark.parametrize(
    ("rules", "lines", "effect"),
    [
        (
            "planet-fantasy",
            ["pc Ann warlord might=12 gear=one-handed,poison-a", "use Ann poison-a", "attack Ann Imp hit for 9"],
            "poison-a",
        ),
        (
            "planet-fantasy",
            ["pc Ann mystic technicks=force-slam", "cast Ann force-slam Imp damage=9 causes=prone @ 1 4"],
            "prone",
        ),
        ("rbf", ["pc Ann hp=15 melee=2 weapon=8", "attack Ann Imp lacerate @ 6 6"], "bleeding"),
        (
            "rbf",
            ["pc Ann hp=15 ep=20 electromancy=3", "cast Ann electromancy Imp damage=9 causes=shocked @ 5 5"],
            "shocked",
        ),
    ],
)
def test_a_characters_hit_that_fells_still_leaves_its_effect(campaign, rules, lines, effect):
    table = Table(campaign, rules)
    table.do(f"add Imp hp=1 {'tn=10' if rules == 'rbf' else 'hd=1'}", *lines)
    assert table["Imp"]["status"] == "down"
    assert table.combatant("Imp").has(effect)


THREE_PARTS = 'attacks="sting 4 plus 5 fire save might or 7 cold"'


@pytest.mark.parametrize(("call", "times"), [("hit", 1), ("crit", 3)])
@pytest.mark.parametrize(("face", "from_the_save"), [(2, 0), (19, 7)])
def test_one_hit_has_all_three_parts(table, call, times, face, from_the_save):
    table.do("pc Tara warlord might=12 hp=60 gear=one-handed,shield moves=shield-sunder", "set Tara ap=2")
    table.do(f"add Wasp hd=1 {THREE_PARTS}", f"attack Wasp Tara {call} @ {face}")
    assert 60 - table["Tara"]["hp"] == (4 + 5) * times + from_the_save - 2
    table.do("use Tara shield-sunder")
    assert 60 - table["Tara"]["hp"] == max(0, from_the_save - 2)


def test_plus_and_a_failed_save_have_their_own_dice_and_types(table):
    table.do('add Wasp hd=1 attacks="sting d6 plus d6 fire save might or d6 cold"', "side Wasp party")
    table.do("add Ogre hd=2 hp=99 ap=0 vulnerable=fire resists=cold", "attack Wasp Ogre hit @ 1 5 19 6")
    assert 99 - table["Ogre"]["hp"] == 1 + 5 * 2 + 6 // 2


def test_an_area_rolls_its_plus_once_and_a_save_halves_it(table):
    table.do("pc Ann warlord might=12 hp=60", "pc Bo warlord might=12 hp=60")
    table.do('add Drake hd=1 attacks="breath d6 plus d6 fire save might for half or 7 cold"')
    table.do("attack Drake Ann,Bo breath @ 2 19 3 5")
    assert (60 - table["Ann"]["hp"], 60 - table["Bo"]["hp"]) == ((3 + 5) // 2, 3 + 5 + 7)
