"""Making characters, and gaining levels."""

import pytest

from tests.rules.planet_fantasy.arena import SCORES

HIT_DICE = {"assassin": 6, "berserker": 12, "gladiator": 8, "mystic": 4, "scientist": 8, "warlord": 10}


def scores(table, name):
    return {score: getattr(table.sheet(name), score) for score in SCORES}


@pytest.mark.parametrize(("vocation", "sides"), HIT_DICE.items())
def test_the_hit_die_gives_starting_hp_levels_and_rest(table, vocation, sides):
    assert table.rolls(f"pc Tara {vocation}") == f"d{sides}"
    table.do(f"pc Tara {vocation} @ 3", "damage Tara 1")
    assert table["Tara"]["max_hp"] == 7
    assert table.rolls("level Tara") == table.rolls("rest") == f"d{sides}"


def test_rolling_up_takes_2d6_plus_2_after_a_15(table):
    said = table.do("rollup Tara warlord @ 5 5 5  6 6  5 5 4  6 6 6  1 1  7  1 2 3")
    assert list(scores(table, "Tara").values()) == [15, 14, 14, 18, 4]
    assert table["Tara"]["max_hp"] == 11
    assert "60 tals" in said


def test_rolling_up_takes_totals_that_the_dice_could_give(table):
    table.refuses("rollup Tara warlord cunning=15 finesse=15", "cannot come to 15")
    table.do("rollup Tara warlord race=shou cunning=15 finesse=14 might=18")
    assert list(scores(table, "Tara").values())[:3] == [15, 14, 19]


def test_two_scores_are_swapped_before_the_race_adjusts_them(table):
    table.do("rollup Tara warlord race=shou swap=cunning,might @ 4 4 4  3 3 3  2 2 2")
    assert (table.sheet("Tara").cunning, table.sheet("Tara").might) == (6, 13)
    table.refuses("rollup Kel warlord swap=might", "two scores")


@pytest.mark.parametrize(
    ("race", "adjusted"),
    [
        ("human", {}),
        ("pertorian", {"cunning": 10, "presence": 10, "finesse": 8}),
        ("quai", {"finesse": 10, "reason": 10, "presence": 8}),
        ("samsar", {"reason": 10, "presence": 10, "might": 8}),
        ("shou", {"might": 10, "presence": 10, "reason": 8}),
        ("sylvoi", {"finesse": 10, "cunning": 10, "might": 8}),
    ],
)
def test_race_adjusts_rolled_scores_but_not_typed_ones(table, race, adjusted):
    table.do(f"rollup Tara warlord race={race} @" + " 3" * 15, f"pc Kel warlord race={race}")
    assert scores(table, "Tara") == dict.fromkeys(SCORES, 9) | adjusted
    assert scores(table, "Kel") == dict.fromkeys(SCORES, 10)


@pytest.mark.parametrize(
    ("vocation", "favoured"),
    [
        ("assassin", "cunning finesse"),
        ("berserker", "might presence"),
        ("gladiator", "cunning might"),
        ("mystic", "cunning reason"),
        ("scientist", "finesse reason"),
        ("warlord", "might finesse"),
    ],
)
def test_a_score_rises_if_beaten_and_two_get_a_second_try(table, vocation, favoured):
    table.pc("Tara", vocation)
    table.do("level Tara @ 3 " + " ".join("12 13" if score in favoured else "12" for score in SCORES))
    assert scores(table, "Tara") == {score: 13 if score in favoured else 12 for score in SCORES}
    assert (table.sheet("Tara").level, table["Tara"]["hp"], table["Tara"]["max_hp"]) == (2, 20, 23)


def test_a_score_rises_by_1_at_most_and_not_past_20(table):
    table.pc("Tara", might=20, reason=19)
    table.do("level Tara @ 3" + " 20" * 7)
    assert list(scores(table, "Tara").values()) == [13, 13, 20, 13, 20]


@pytest.mark.parametrize(
    ("vocation", "pick", "levels"),
    [
        ("warlord", "moves", [3, 5, 7, 9, 10]),
        ("gladiator", "training", [3, 6, 9]),
        ("mystic", "technicks", range(2, 11)),
        ("scientist", "recipes", range(2, 11)),
    ],
)
def test_the_log_says_what_there_is_to_choose(table, vocation, pick, levels):
    table.pc("Tara", vocation)
    assert [level for level in range(2, 11) if pick in table.do("level Tara")] == list(levels)


@pytest.mark.parametrize(("before", "after"), [("d4", "d6"), ("spent", "spent")])
def test_a_level_keeps_wear(table, before, after):
    table.pc("Gor", "berserker", level=2, gear="brigandine")
    table.do(f"set Gor rage={before} brigandine=d4", "level Gor")
    assert table.dice("Gor") == {"brigandine": "d4", "rage": after}
    table.do("night")
    assert table.dice("Gor")["rage"] == "d8"


def test_a_level_adds_a_slot_without_restoring_the_spent(table):
    table.pc("Ila", "mystic", level=3)
    table.do("set Ila slots=0", "level Ila")
    assert table.uses("Ila") == {"slots": 1}


@pytest.mark.parametrize(
    ("values", "because"),
    [
        ("wizard", "warlord"),
        ("warlord race=elf", "sylvoi"),
        ("warlord moves=clave", "cleave"),
        ("warlord level=0", "level"),
        ("mystic moves=cleave", "only a warlord"),
        ("warlord training=bow", "only a gladiator"),
        ("warlord technicks=surge", "only a mystic"),
        ("warlord recipes=bomb-a", "only a scientist"),
    ],
)
def test_a_wrong_sheet_says_what_is_allowed(table, values, because):
    table.refuses(f"pc Tara {values}", because)


def test_the_sample_party_has_every_class_and_race(table):
    table.do("party sample")
    sheets = [each.sheet for each in table.fight.present()]
    assert {sheet.vocation for sheet in sheets} == set(HIT_DICE)
    assert {sheet.race for sheet in sheets} == {"human", "pertorian", "quai", "samsar", "shou", "sylvoi"}
