"""The one reader of numbers, attacks and abilities."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pf_tracker.dice import parse_dice
from pf_tracker.importing.stats.numbers import dice_of
from tests.importing.reading import monsters, problems, reviewed


def row(**cells):
    cells = {"Name": "Thing", "HD": "1"} | cells
    return "\t".join(cells) + "\n" + "\t".join(cells.values())


def attacks(library, **cells):
    (candidate,) = reviewed(library, row(**cells)).candidates
    return ", ".join(map(str, candidate.block.attacks))


@pytest.mark.parametrize(
    ("cell", "hd", "hp"),
    [
        *((half, 1, "d4") for half in ("1/2", "½", "0.5", "0,5", "1/2* (1d4 hit points)", "1-4 hp")),
        *((one, 1, "1") for one in ("1 hp", "1 Hit Point", "(HP 1)", "1/8")),
        ("1-1", 1, "d8-1"),
        ("1d8+1", 1, "d8+1"),
        ("3+1*", 3, "3d8+1"),
        ("2* (9hp)", 2, "9"),
        ("1½", 1, "d8+d4"),
        ("45 hp", 10, "45"),
        ("9** (+8)", 9, None),
        ("9 to 11", 9, None),
        ("2–4", 2, None),
        ("3, 4 or 5", 3, None),
        ("5 to 12 (8hp per HD)", 5, "40"),
        ("2 to 4 (9/13/18hp)", 2, "9"),
    ],
)
def test_hit_dice_keep_their_original_in_the_notes(library, cell, hd, hp):
    expected = {"hd": hd, "notes": f"HD: {cell}"} | ({"hp": hp} if hp else {})
    assert monsters(library, row(HD=cell), notes=True)["Thing"] == expected


@pytest.mark.parametrize("cell", ["varies", "d8", "04-Feb", "1/2/2024", "3²", "-1", "101", "#REF!"])
def test_hit_dice_are_never_guessed(library, cell):
    (problem,) = problems(library, row(HD=cell))
    assert problem.startswith(f"line 2 (Thing): HD: '{cell}' is not a")
    assert ("made a date of it" in problem) == (cell in ("04-Feb", "1/2/2024"))


@pytest.mark.parametrize(
    ("heading", "cell", "expected"),
    [
        ("HD", "2 (d4)", {"hd": 2, "hit_die": 4}),
        ("HD", "3d6", {"hd": 3, "hit_die": 6}),
        ("HP", "2d6 + 1", {"hp": "2d6+1"}),
        ("HP", "22 (4d8+4)", {"hp": "22", "notes": "HP: 22 (4d8+4)"}),
        ("HP", "6-2", {"notes": "HP: 6-2"}),
        ("HP", "1,000", {"notes": "HP: 1,000"}),
        ("Damage", "1D8", {"damage": "d8"}),
        ("Damage", "2-8", {"damage": "2d4"}),
        ("Damage", "Confusion", {"notes": "Damage: Confusion"}),
        ("AP", "0", {"ap": 0}),
        ("AP", "-2", {"notes": "AP: -2"}),
        ("AC", "15", {"notes": "AC: 15"}),
        ("No. Appearing", "2d4", {"pack": "2d4"}),
        ("Actions", "1d6 HP", {"notes": "1d6 HP"}),
        ("Attacks", "Its gaze turns you to stone", {"notes": "Attacks: Its gaze turns you to stone"}),
        ("Attacks", "99 bites (1d4), 99 claws (1d4)", {"notes": "Attacks: 99 bites (1d4), 99 claws (1d4)"}),
        ("Immunities", "fire and cold", {"immune": ["fire", "cold"]}),
        ("Immunities", "fire and bad jokes", {"notes": "Immunities: fire and bad jokes"}),
    ],
)
def test_a_cell_is_understood_or_kept_as_notes(library, heading, cell, expected):
    assert monsters(library, row(**{heading: cell}), notes=True)["Thing"] == {"hd": 1} | expected


@given(st.integers(0, 40), st.integers(0, 99))
def test_dice_for_a_range_give_exactly_that_range(low, high):
    if dice := dice_of(f"{low}-{high}"):
        expression = parse_dice(dice)
        assert (len(expression.dice) + expression.bonus, expression.highest) == (low, high)


@pytest.mark.parametrize(
    ("listed", "expected"),
    [
        ("+3, 2 × Claws (1d3), 1 x Bite (1d6 + 2)", "2 claws d3, bite d6+2"),
        ("claw x2 (1d4); bite 1d8", "2 claw d4, bite d8"),
        ("Bite (1d6) + Kick", "bite d6, kick"),
        ("2 claws 1d6 + 1 bite 2d6", "2 claws d6, bite 2d6"),
        ("1 × Horns (2d6) or 1 × Kick (2d8)", "horns 2d6, or kick 2d8"),
        ("1 × Weapon or 1 × Kick (2d6)", "weapon, or kick 2d6"),
        ("[2 × claw (1d4), 1 × bite (2d10)] or breath", "2 claw d4, bite 2d10"),
        ("1 × Bite (1d10), 1 × Gaze", "bite d10"),
        ("goat: 1 × gore (2d4), 8 × tentacle (paralysis)", "goat gore 2d4, 8 tentacle 0 save might or paralyzed"),
        ("spear +2 for 1d6, Shock 1/13", "spear d6"),
        ("Gaze or 1 × Bite (1d10)", "bite d10"),
        ("pike +2 melee (1d8) or sling +1 missile fire (range 40', 1d4)", "pike d8, or sling d4 ranged"),
        ("2 × claw (1d3 + paralysis)", "2 claw d3 save might or paralyzed"),
        ("1 × Touch (1d4) + drain", "touch d4 [drain]"),
        ("sting (1d4 + poison)", "sting d4 [poison]"),
        ("touch (1d4 and -1 STR)", "touch d4 drains 1 might"),
        ("bite (1d6 + 1d4 fire)", "bite d6 plus d4 fire"),
        ("bite (0) + CON test or paralysed for 2d4 rounds", "bite 0 save might or paralyzed 2d4"),
        ("bite (1d6) + CON test or paralysed unless an elf", "bite d6 [CON test or paralysed unless an elf]"),
        ("bite (1d6), breath (3d6 fire) save DEX for half", "bite d6, or breath 3d6 fire save finesse for half"),
        ("sting d6 ranged save might or poison-a 3", "sting d6 ranged save might or poison-a 3"),
        ("beak 2d8 sure against grabbed once a round", "beak 2d8 sure against grabbed once a round"),
    ],
)
def test_a_list_of_attacks(library, listed, expected):
    assert attacks(library, Attacks=listed) == expected


@pytest.mark.parametrize(
    ("listed", "damage", "expected"),
    [
        ("1 bite", "2d6 bite", "bite 2d6"),
        ("", "2d6 bite", "bite 2d6"),
        ("2 hooves, 1 bite", "1d8 bite, 1d6 hoof", "2 hooves d6, bite d8"),
        ("2 claws/1 bite", "1d4/1d4/1d6", "2 claws d4, bite d6"),
        ("2 claws/1 bite", "1d4/1d6", "2 claws d4, bite d6"),
        ("claw/claw/bite", "1-3/1-3/2-7", "2 claw d3, bite d6+1"),
        ("2 claws, 1 bite + hug", "1d4 claw, 1d6 bite, 2d6 hug", "2 claws d4, bite d6 [2d6 hug]"),
        ("1 gore or 1 trample", "2d6 or 3d6", "gore 2d6, or trample 3d6"),
        ("1 bite, 1 gaze", "1d10 bite, petrification gaze", "bite d10, gaze no defense save might or petrified"),
        ("1 sting", "1d4 + poison sting", "sting d4 [poison]"),
        ("1 weapon", "1d8+1 or by weapon +1", "weapon d8+1 [or by weapon +1]"),
        ("8 tentacles", "paralysis", "8 tentacles 0 save might or paralyzed"),
        ("3", "1-6/1-6/2-12", "2 attack d6, second attack 2d6"),
        ("2", "1d8", "2 attack d8"),
        ("1 (club)", "1d6", "club d6"),
    ],
)
def test_counts_and_damage_on_separate_lines(library, listed, damage, expected):
    assert attacks(library, Attacks=listed, Damage=damage) == expected


@pytest.mark.parametrize(
    ("prose", "expected"),
    [
        ("Rare. 2 Claws (1d2) + 1 Bite (1d4), shuns daylight", "2 claws d2, bite d4"),
        ("2 paws (1d3) + if both hit crush for 1d8 damage.", "2 paws d3 if all hit d8"),
        ("Sting (1d6) + CON test or add 2d6 damage", "sting d6 save might or 2d6"),
        ("Wail - CON test or paralysed for 2d4 rounds.", "attack, or wail no defense save might or paralyzed 2d4"),
        ("Poison: CON test or die.", ""),
        ("Spit: 1d6 (3) damage", "spit d6 (3)"),
        ("Carries gold (2d6) and a lamp with a usage die of d8.", ""),
        ("1d6 damage the round after an attack.", ""),
        ("If cornered, the chief draws a mace and sword (1d8).", ""),
    ],
)
def test_prose_gives_only_unmistakable_attacks(library, prose, expected):
    assert attacks(library, Notes=prose) == expected


@pytest.mark.parametrize(
    ("prose", "expected"),
    [
        ("Slow, immune to cold and lightning.", {"immune": ["cold", "lightning"]}),
        ("Can only be hit by magical or silver weapons.", {"hurt_only_by": ["magic", "silver"]}),
        ("Regenerates 3 hp per round; takes double damage from fire", {"regenerates": 3, "vulnerable": ["fire"]}),
        ("Whoever drinks its blood is immune to fire.", {}),
        ("In wolf form, only harmed by silver.", {}),
        ("Half damage from non-magic weapons.", {}),
    ],
)
def test_abilities_need_a_clause_of_their_own(library, prose, expected):
    assert monsters(library, row(Notes=prose), notes=True)["Thing"] == {"hd": 1, "notes": prose} | expected


@pytest.mark.parametrize(("rules", "rating"), [("rbf", "TN"), ("snow-hack", "DC")])
def test_each_game_has_its_own_rating_and_saves(campaign, rules, rating):
    library = campaign.library(rules)
    found = monsters(library, f"Brute: {rating} 9, HP 10, HD 2, Att 2 × claw (1d6 + paralysis)", notes=True)["Brute"]
    (claws,) = found.pop("attacks")
    assert found == {rating.lower(): 9, "hp": "10", "notes": "HD: 2"}
    assert claws.pop("save") in library.game.sheets.stat_block.scores
    assert claws == {"name": "claw", "count": 2, "damage": "d6", "effect": "paralyzed"}
    for text in ("Name,AC,HD\nMoth,9,1", "Moth\nAC: 9\nHD: 1"):
        (problem,) = problems(library, text)
        assert f"are Name, AC, HD, with no {rating}. It seems to be for another game." in problem
        assert monsters(library, text, columns={rating.lower(): "AC"}) == {"Moth": {rating.lower(): 9}}


@pytest.mark.parametrize("line", ["Regenerates 2 per round.", "Regeneration: 2 hp each round"])
def test_an_ability_is_read_from_a_sentence_that_begins_with_its_label(table, line):
    assert monsters(table.session.library, f"Mold\nHD 2, AC 12, bite d6\n{line}\n")["Mold"]["regenerates"] == 2
