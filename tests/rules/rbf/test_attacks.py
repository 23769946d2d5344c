import pytest


@pytest.mark.parametrize(
    ("attack", "damage"),
    [
        ("melee @ 7 7", 14),
        ("melee @ 7 6", 7),
        ("melee @ 4 5", 7),
        ("melee @ 4 4", 3),
        ("melee @ 2 3", 3),
        ("melee @ 2 2 1", 0),
        ("shoot @ 8 7", 12),
        ("shoot @ 5 5", 6),
        ("shoot @ 5 4", 0),
        ("brawl @ 8 8", 4),
        ("brawl @ 6 5", 2),
        ("brawl @ 5 5", 1),
        ("athletics @ 6 6", 4),
        ("athletics @ 6 5", 0),
        ("melee sneak @ 4 4", 8),
        ("melee adv @ 1 4 5", 7),
        ("melee dis @ 8 4 4", 3),
        ("melee adv dis @ 4 4 8", 3),
        ("shoot close @ 8 5 4", 0),
    ],
)
def test_damage_by_skill_and_outcome(table, attack, damage):
    table.do(f"attack Vega Guard {attack}")
    assert table["Guard"]["hp"] == 100 - damage


def test_the_critical_margin_is_a_house_setting(table):
    table.do("house critical_margin=2", "attack Vega Guard melee @ 6 5", "attack Vega Guard melee @ 4 3 1")
    assert table["Guard"]["hp"] == 86
    assert table["Vega"]["conditions"] == ["disarmed"]


def test_a_weapon_may_be_dice_and_a_gun_may_differ(table):
    table.do("set Vega weapon=d6+1 ranged=9", "attack Vega Guard melee @ 4 5 2", "attack Vega Guard shoot @ 5 5")
    assert table["Guard"]["hp"] == 100 - 6 - 11


@pytest.mark.parametrize(
    ("sheet", "skill"),
    [
        ("weapon=4 shoot=2 melee=1", "Shoot"),
        ("weapon=4 brawl=3 melee=3", "Melee"),
        ("weapon=1 brawl=3 melee=3", "Brawl"),
        ("weapon=4 athletics=6 melee=1", "Melee"),
    ],
)
def test_a_plain_attack_uses_the_best_skill(table, sheet, skill):
    assert f"({skill})" in table.do(f"pc Kit {sheet}", "attack Kit Guard @ 8 8")


def test_only_the_first_attack_from_stealth_has_the_bonus(table):
    table.do("set Vega stealth=2", "sneak Vega @ 5 5", "attack Vega Guard @ 4 4", "attack Vega Guard @ 4 4")
    assert table["Guard"]["hp"] == 100 - 8 - 3


def test_sneaking_is_against_the_toughest_foe(table):
    table.do("add Sentry tn=14 hp=5", "sneak Vega @ 6 7")
    assert table["Vega"]["conditions"] == []


def test_several_targets_take_a_roll_each_and_one_action(running):
    running.do("add Dog tn=10 hp=20", "attack Guard,Dog melee sneak @ 4 4 4 3")
    assert (running["Guard"]["hp"], running["Dog"]["hp"]) == (92, 13)
    assert running["Vega"]["resources"]["actions"] == 1


@pytest.mark.parametrize(
    ("skill", "face", "hp", "conditions"),
    [
        ("brawl", 1, 40, ["prone"]),
        ("brawl", 2, 35, []),
        ("brawl", 3, 40, ["exhausted"]),
        ("melee", 1, 40, ["disarmed"]),
        ("melee", 2, 35, []),
        ("melee", 3, 40, ["weapon-broken"]),
        ("shoot", 1, 40, ["disarmed"]),
        ("shoot", 2, 35, []),
        ("shoot", 3, 40, ["weapon-broken"]),
        ("shoot", 4, 40, ["bad-ammo"]),
    ],
)
def test_a_fumble_falls_on_the_attacker(table, skill, face, hp, conditions):
    table.do(f"attack Vega Guard {skill} @ 1 1 {face}")
    assert (table["Vega"]["hp"], table["Vega"]["conditions"], table["Guard"]["hp"]) == (hp, conditions, 100)


@pytest.mark.parametrize("skill", ["brawl", "melee"])
def test_a_stumble_offers_a_free_attack_unless_the_foe_is_frozen(table, skill):
    table.do(f"attack Vega Guard {skill} @ 1 1 4")
    assert table.offers() == ["attack Guard Vega"]
    table.do("condition Guard frozen", f"attack Vega Guard {skill} @ 1 1 4")
    assert table.offers() == []


def test_the_disarmed_brawl_until_they_pick_the_weapon_up(table):
    assert "(Brawl)" in table.do("condition Vega disarmed", "attack Vega Guard @ 8 8")
    assert "(Melee)" in table.do("use Vega pick-up", "attack Vega Guard @ 8 8")


def test_attacks_that_make_no_sense_are_refused(table):
    table.refuses("attack Vega Guard melee shoot", "one skill")
    table.refuses("attack Vega Guard melee close", "for a shot")
    table.refuses("attack Vega Guard dodge")
    table.do("damage Guard 100")
    table.refuses("attack Vega Guard", "Guard is down")


def test_the_preview_has_exact_odds(table):
    """Of 64 rolls, 6 are 14 or more, 30 are 9 to 13, and 22 are 5 to 8."""
    preview = table.preview("attack Vega Guard melee")
    assert "9 or more" in preview
    assert f"{36 / 64:.0%}" in preview
    assert f"{(6 * 14 + 30 * 7 + 22 * 3) / 64:.1f}" in preview
