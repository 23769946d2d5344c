"""A value lands only from a field that was understood whole. Every other word is in the notes."""

import json
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from pf_tracker.importing.stats.words import stems
from tests.importing.reading import imported, monsters, reviewed

FILES = Path(__file__).parent / "small"
LISTS = {
    "hd-range-hp-list.md": {"Toll Keeper": (1, "4", "pike d8")},
    "hp-per-hd.txt": {"Many Maw": (5, "40", "5 bite d10"), "Hill Brute": (10, "10d8+d4", "club 4d6")},
    "dashed-attacks.json": {"Silt Walker": (6, "", "3 slams d6"), "Spark Wisp": (4, "", "lash d12")},
    "one-attack-two-names.txt": {
        "Thorn Hog": (4, "", "horn or bite 2d6"),
        "Cliff Kite": (1, "", "claw d2, or beak d2"),
    },
    "rider-added-to-damage.txt": {
        "Sump Leech": (5, "", "bite 2d4 [2d4/round]"),
        "Dusk Shade": (2, "", "touch d4 [1 point Strength loss]"),
    },
    "or-in-mid-routine.txt": {"Peat Drake": (8, "", "2 claws d6, bite 3d8, tail d6")},
    "range-in-brackets.txt": {"Reed Archer": (2, "", "knife d4, or bow d8 ranged")},
    "name-ends-in-hd.txt": {"Cinder Pup": (3, "", "2 claws d4, bite d10")},
    "comma-after-hd.md": {"Bog Ox": (8, "", "horn 2d6")},
    "hd-range-with-bonus.csv": {"Cave Coil": (10, "", ""), "Old Drake": (6, "", ""), "Wind Thing": (8, "", "")},
    "foundry-two-systems.db": {"Moss Bear": (5, "5d8+1", "bite d8"), "Gutter Imp": (1, "", "spear d4")},
    "excel-dates.csv": {"Silt Cat": (2, "", ""), "Rust Hog": (3, "", "")},
}


def figures(block):
    return block.hd, str(block.hp or ""), ", ".join(map(str, block.attacks))


@pytest.mark.parametrize("file", LISTS)
def test_a_list_gives_its_own_figures(library, file):
    assert {row.name: row.block and figures(row.block) for row in reviewed(library, FILES / file).candidates} == LISTS[
        file
    ]


def test_an_actor_rolls_its_hit_points_and_its_pack(library):
    imp = monsters(library, FILES / "foundry-two-systems.db")["Gutter Imp"]
    assert (imp["hit_die"], imp["pack"]) == (4, "4d4")


def test_damage_that_became_a_date_is_reported(library):
    assert monsters(library, FILES / "excel-dates.csv") == {
        "Silt Cat": {"hd": 2, "damage": "d6"},
        "Rust Hog": {"hd": 3},
    }
    assert "1/8/2027, which a spreadsheet seems to have made a date" in imported(library, FILES / "excel-dates.csv")


def test_one_damage_is_not_given_to_a_second_attack_that_may_deal_none(library):
    assert "(Spark Wisp): or 1 boom" in imported(library, FILES / "dashed-attacks.json")


def test_a_breath_does_not_cut_a_routine_in_two(library):
    (row,) = reviewed(library, "Drake: HD 8, Att 1 × bite (1d8), 1 × breath (3d6), 1 × tail (1d6)").candidates
    assert figures(row.block)[2] == "bite d8, tail d6, or breath 3d6"


UNKNOWN = "zorbly"
DICE = st.builds("{}d{}".format, st.integers(2, 4), st.sampled_from([4, 6, 8]))
HIT_POINTS = ["{n}hp", "{n}hp {word}", "{word} {n}hp", "{word} 3 / {n}hp", "{n}hp, 3 {word}", "+{n} hp {word}"]
RIDERS = ["", " {word}", " + {dice} {word}", " + {dice}/round {word}", " + 1 point {word}", " + 2 per {word}"]
ATTACKS = ["{attack}", "~{word} {attack}", "({word}) {attack}", "{attack}, ?{word}", "{attack} or {word}"]


@settings(max_examples=200, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(
    hd=st.integers(1, 12),
    hp=st.integers(5, 60),
    count=st.integers(2, 4),
    dice=st.tuples(DICE, DICE),
    forms=st.tuples(*map(st.sampled_from, (HIT_POINTS, RIDERS, ATTACKS))),
    is_apart=st.booleans(),
)
def test_an_unknown_word_changes_no_value_and_is_kept_and_reported(library, hd, hp, count, dice, forms, is_apart):
    words = [UNKNOWN + letter for letter in "abc"]
    aside = forms[0].format(n=hp, word=words[0])
    damage = dice[0] + forms[1].format(dice=dice[1], word=words[1])
    attack = forms[2].format(attack=f"{count} claws" + ("" if is_apart else f" ({damage})"), word=words[2])
    text = f"Name\tHD\tAttacks\tDamage\nThing\t{hd} ({aside})\t{attack}\t{damage if is_apart else '-'}"
    (row,) = reviewed(library, text).candidates
    block = row.block
    assert figures(block)[:2] == (hd, "" if UNKNOWN in aside else str(hp))
    landed = [(attack.name, attack.count, str(attack.damage)) for attack in block.attacks if UNKNOWN not in attack.name]
    assert landed in ([], [("claws", count, dice[0])])
    assert landed or UNKNOWN in attack + damage
    for word in words:
        if word in text and word not in [attack.name for attack in block.attacks]:
            assert word in block.notes
            assert word in " ".join(row.unread)


@pytest.mark.parametrize("damage", ["", "1d6"])
@pytest.mark.parametrize("count", ["5-12", "5 to 12", "5–12"])
@pytest.mark.parametrize(("hd", "blows"), [("5 to 12", 5), ("5", 1), ("5-9", 1)])
def test_a_range_of_attacks_is_a_count_only_if_it_is_that_of_the_hit_dice(library, count, damage, hd, blows):
    attacks = count if damage else f"{count} x bite (1d6)"
    (row,) = reviewed(library, f"Name\tHD\tAttacks\tDamage\nHydra\t{hd}\t{attacks}\t{damage or '-'}").candidates
    assert [(attack.count, str(row.block.damage_of(attack))) for attack in row.block.every_attack] == [(blows, "d6")]
    assert attacks in row.block.notes
    assert bool(row.unread) == (blows == 1)


@pytest.mark.parametrize("is_foundrys", [True, False])
@pytest.mark.parametrize("known", [{"damage": "1d8"}, {"description": "All flee."}, {}])
@pytest.mark.parametrize("unknown", [{UNKNOWN: 3}, {"save": UNKNOWN}, {"area": {UNKNOWN: 20}}])
def test_an_items_unknown_key_is_kept_and_reported(library, is_foundrys, known, unknown):
    if is_foundrys:
        item = {"name": "Fist", "system": known | unknown | {"slow": False, "range": {"long": 0}, "pattern": "red"}}
        monster = {"name": "Husk", "system": {"hitDice": 6}, "items": [item]}
    else:
        monster = {"name": "Husk", "hd": 6, "traits": [{"name": "Fist"} | known | unknown]}
    (row,) = reviewed(library, json.dumps(monster)).candidates
    assert UNKNOWN in row.block.notes
    assert UNKNOWN in " ".join(row.unread)
    assert not {"slow:", "range:", "pattern:"} & set(row.block.notes.split())
    assert not (is_foundrys and "damage" in known) or figures(row.block)[2] == "fist d8"


@pytest.mark.parametrize(
    "both",
    ["glaive glaives", "knife knives", "glove gloves", "hoof hooves", "staff staves", "lash lashes", "axe axes",
     "jelly jellies", "tooth teeth", "claw claws", "kiss kisses", "proboscis proboscises", "torpedo torpedoes"],
)  # fmt: skip
def test_an_attack_is_matched_with_its_plural(both):
    one, several = stems(both)
    assert one == several
