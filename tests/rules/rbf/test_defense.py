import pytest


def hp_and_ep(table, name="Vega"):
    return table[name]["hp"], table[name]["resources"]["ep"]


@pytest.mark.parametrize(
    ("defense", "hp_lost", "ep_lost"),
    [
        ("dodge @ 8 7", 0, 0),
        ("dodge @ 5 5", 3, 0),
        ("dodge @ 5 4", 8, 0),
        ("dodge @ 2 3", 20, 0),
        ("resilience @ 8 8", 4, 0),
        ("resilience @ 6 5", 6, 0),
        ("resilience @ 5 5", 8, 0),
        ("resilience @ 3 3", 18, 0),
        ("meditation @ 8 8", 0, 1),
        ("meditation @ 6 5", 0, 3),
        ("meditation @ 5 5", 8, 0),
        ("meditation @ 3 3", 18, 0),
        ("dodge adv @ 1 5 5", 3, 0),
    ],
)
def test_the_three_ladders(table, defense, hp_lost, ep_lost):
    table.do(f"attack Guard Vega {defense}")
    assert hp_and_ep(table) == (40 - hp_lost, 6 - ep_lost)


def test_a_critical_resilience_still_takes_1(table):
    table.do("set Vega armor=4", "attack Guard Vega resilience @ 8 8")
    assert table["Vega"]["hp"] == 39


def test_a_fumbled_resilience_takes_the_maximum_and_asks_for_a_condition(table):
    table.do("set Guard damage=2d6", "attack Guard Vega resilience @ 1 1 1 1")
    assert table["Vega"]["hp"] == 40 - (24 - 2)
    assert table.offers() == ["condition Vega "]


def test_a_failed_meditation_may_go_to_ep_with_the_same_dice(table):
    table.do("set Guard damage=2d6", "attack Guard Vega meditation @ 5 5 6 5")
    assert table.offers() == ["use Vega energy"]
    table.do("use Vega energy")
    assert hp_and_ep(table) == (37, 0)


def test_with_no_ep_there_is_no_choice(table):
    table.do("pc Kit hp=20", "attack Guard Kit meditation @ 5 5")
    assert table.offers() == []
    table.do("attack Guard Kit meditation @ 8 8")
    assert table["Kit"]["hp"] == 5


@pytest.mark.parametrize(
    ("sheet", "skill"),
    [
        ("", "Dodge"),
        ("resilience=3 dodge=2", "Dodge"),
        ("resilience=3 armor=4", "Resilience"),
        ("meditation=3", "Meditation"),
    ],
)
def test_a_plain_attack_meets_the_defense_that_loses_least(table, sheet, skill):
    assert f"({skill})" in table.do(f"pc Kit {sheet}", "attack Guard Kit @ 8 8")


def test_a_foe_may_call_for_one_defense(table):
    assert "(Meditation)" in table.do("add Rogue Psychic", "attack Psychic Vega @ 8 8")


@pytest.mark.parametrize(
    ("hazard", "lost"),
    [
        ("9 @ 8 8", 1),
        ("9 @ 6 5", 4),
        ("9 @ 5 5", 9),
        ("9 armor @ 5 5", 7),
        ("9 tn=10 @ 5 5", 4),
        ("2d4 @ 3 3", 16),
        ("9 dodge @ 8 7", 0),
    ],
)
def test_hazards(table, hazard, lost):
    table.do(f"hazard Vega {hazard}")
    assert table["Vega"]["hp"] == 40 - lost


def test_at_0_hp_a_character_is_down_until_healed(table):
    table.do("set Vega hp=8", "attack Guard Vega dodge @ 5 4")
    assert table["Vega"]["status"] == "down"
    table.do("heal Vega 1")
    assert table["Vega"]["status"] == "up"


@pytest.mark.parametrize(
    ("defense", "kept"),
    [
        ("meditation @ 8 8", True),
        ("meditation @ 5 5 1 1", True),
        ("meditation @ 5 4 8 8", False),
        ("meditation @ 1 1 8 8", False),
        ("dodge @ 6 6 5 5", True),
        ("dodge @ 6 6 5 4", False),
    ],
)
def test_concentration_under_attack(table, defense, kept):
    table.do("cast Mage illusion sustain @ 5 5", f"attack Guard Mage {defense}")
    assert ("concentrating" in table["Mage"]["conditions"]) == kept


def test_an_attack_that_does_no_harm_does_not_threaten_concentration(table):
    table.do("set Mage armor=5", "condition Mage concentrating", "attack Guard Mage dodge @ 6 6 1 1")
    assert table["Mage"]["conditions"] == ["concentrating"]


def test_other_damage_asks_for_the_roll(table):
    table.refuses("concentrate Mage", "not concentrating")
    table.do("condition Mage concentrating", "damage Mage 5")
    assert table.offers() == ["concentrate Mage "]
    table.do("concentrate Mage tn=14 @ 6 5")
    assert table["Mage"]["conditions"] == []


def test_going_down_ends_concentration(table):
    table.do("condition Mage concentrating", "damage Mage 50")
    assert table["Mage"]["conditions"] == []
