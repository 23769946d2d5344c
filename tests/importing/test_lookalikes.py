"""Figures that only look like a monster's damage, count or stats stay in its notes and are reported."""

import pytest

from tests.importing.reading import reviewed


def read(library, text, words):
    (row,) = reviewed(library, text).candidates
    assert words in row.block.notes
    assert words in " ".join(row.unread)
    return row.block


@pytest.mark.parametrize("name", ["net", "touch"])
@pytest.mark.parametrize(
    "amount",
    ["10-30'", "10-30 ft", "2d6 yards", "1d6 metres", "1d4 rounds", "1d4 turns", "1-2 levels", "10-40%", "1d4 STR"],
)
def test_a_measure_is_no_damage(library, name, amount):
    block = read(library, f"Asp: HD 2, Att 1 x {name} ({amount})", amount)
    assert not any(attack.damage for attack in block.attacks)


@pytest.mark.parametrize("count", ["3 per 2 rounds", "3/2", "2 claws per 3 rounds", "1-4 heads", "1d4 x tentacle"])
def test_a_rate_or_a_roll_is_no_count(library, count):
    block = read(library, f"## Stag\nHit Dice: 2\nAttacks: {count}\nDamage: 1d8", count)
    assert all(attack.count == 1 and str(attack.damage) == "d8" for attack in block.attacks)
    assert not any(attack.name.startswith("x ") for attack in block.attacks)


@pytest.mark.parametrize("lead", ["\n### Riders", "Its calf has"])
def test_another_creature_keeps_its_stats(library, lead):
    assert not read(library, f"## Stag\nHit Dice: 3\nAttacks: 1 bite\nDamage: 1d6\n{lead}\nHP: 50", "HP: 50").hp


def test_damage_by_the_level_is_not_taken_in_part(library):
    block = read(library, "Name,HD,Attacks,Damage\nNewt,2,bite,1d6+1/level", "1d6+1/level")
    assert not block.damage
    assert not any(attack.damage for attack in block.attacks)


@pytest.mark.parametrize(
    "attacks",
    [
        "2 claws, 1 bite (1d4/1d4/1d10)",
        "2 claws or 1 bite (1d4/1d10)",
        "claw/claw/bite 1d4/1d4/1d10",
        "2 claws/1 bite (1d4/1d4/1d10 + paralysis)",
    ],
)
def test_one_bracket_may_hold_the_damage_of_every_attack(library, attacks):
    (row,) = reviewed(library, f"Crag Cat: HD 4, Att {attacks}").candidates
    assert [(attack.count, str(attack.damage)) for attack in row.block.attacks] == [(2, "d4"), (1, "d10")]


@pytest.mark.parametrize("attacks", ["2 claws, 1 bite (1d4/1d10), 1 tail (1d6)", "2 clubs (2d6 total)"])
def test_damage_that_cannot_be_shared_out_does_not_land(library, attacks):
    block = read(library, f"Crag Cat: HD 4, Att {attacks}", attacks)
    assert not any(attack.damage for attack in block.attacks)


@pytest.mark.parametrize("attacks", ["club", "1", "1 bite"])
@pytest.mark.parametrize("damage", ["1d6x10", "2d6×2", "1d4 x2"])
def test_multiplied_damage_does_not_land_as_its_dice(library, attacks, damage):
    block = read(library, f"## Giant\nHit Dice: 8\nAttacks: {attacks}\nDamage: {damage}", damage)
    assert all(attack.count == 1 and not attack.damage for attack in block.attacks)


def test_the_hp_of_several_creatures_are_nobodys(library):
    assert read(library, "Goblins (6): HD 1, hp 3, 4, 4, 5, 6, 7, Att 1 x spear (1d6)", "3, 4, 4").hp is None


def test_a_bonus_to_hit_stays_in_the_notes(library):
    (row,) = reviewed(library, "Grave Bat: HD 1, Att bite +2 (1d4)").candidates
    assert ("+2" in row.block.notes, str(row.block.attacks[0].damage)) == (True, "d4")


@pytest.mark.parametrize(
    ("ability", "limit"),
    [
        ("Regenerates 3 hp per round.", "Fire and acid stop this"),
        ("Immune to fire.", "This ends if his helm is removed"),
    ],
)
def test_a_limit_in_another_sentence_is_reported(library, ability, limit):
    read(library, f"Moss Troll: HD 6, Att bite (2d6). {ability} {limit}.", limit)


def test_an_ability_that_has_a_condition_does_not_land(library):
    line = "Ooze: HD 3; Atk 1 slam (2d4); Special: In darkness, regenerates 2 hp per round"
    assert not read(library, line, "In darkness, regenerates 2").regenerates
