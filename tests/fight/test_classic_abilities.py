"""Natural rolls, rolled targets, +2 weapons, blocked healing and half from magic. All pass on 11 or less."""

import pytest

from pf_tracker.errors import Refused
from pf_tracker.monsters.attacks import Attack
from pf_tracker.records import structure
from tests.forecasting import forecast

GOLEM = "add Golem hd=1 hp=30 ap=0 hurt_only_by=+2,stone"


def pc(name, gear="one-handed", hp=40):
    return f"pc {name} warlord might=12 finesse=12 presence=12 hp={hp} gear={gear}"


@pytest.mark.parametrize(
    ("words", "keys"),
    [
        ("claws d6 on 17+ 2d8", {"damage": "d6", "on_natural": 17, "on_natural_damage": "2d8"}),
        (
            "spit d12 acid d4+2 targets save might for half",
            {"damage": "d12", "type": "acid", "targets": "d4+2", "save": "might", "half": True},
        ),
        (
            "gaze d4 targets save might or stunned",
            {"targets": "d4", "save": "might", "effect": "stunned", "no_defense": True},
        ),
    ],
)
def test_words_and_tables_agree(words, keys):
    attack = structure({"name": words.split()[0], **keys}, Attack)
    assert structure(words, Attack) == attack == structure(str(attack), Attack)


@pytest.mark.parametrize(
    "words",
    [
        "bite d6 d4 targets",
        "bite d6 on 21+ d6",
        "bite d6 on 4 d6",
        "gust d6 no defense on 17+ d6",
        "gust d6 no defense d4-1 targets",
    ],
)
def test_what_cannot_be_played_is_refused(words):
    with pytest.raises(Refused):
        structure(words, Attack)


@pytest.mark.parametrize(("faces", "lost"), [("16 3", 3), ("17 3 4 5", 12), ("20 3 4 5", 18), ("5", 0)])
def test_a_natural_roll_adds_damage(table, faces, lost):
    table.do(pc("Tara"), 'add Beast hd=1 attacks="claws d6 on 17+ 2d8"', f"attack Beast Tara @ {faces}")
    assert table["Tara"]["hp"] == 40 - lost


def test_an_ally_rolls_low_for_its_best_faces(table):
    table.do("add Rat hd=1 hp=30", 'add Beast hd=1 attacks="claws d6 on 17+ 2d8"', "side Beast party")
    table.do("attack Beast Rat @ 5 3", "attack Beast Rat @ 4 3 4 5")
    assert table["Rat"]["hp"] == 30 - 3 - 12


def test_an_area_catches_as_many_as_it_rolls(table):
    table.do(pc("Tara"), pc("Gor"), pc("Kel"), 'add Slug hd=1 attacks="spit d12 d4 targets save finesse for half"')
    table.do("attack Slug Kel,Tara,Gor @ 2 15 5 8")
    assert [table[name]["hp"] for name in ("Kel", "Tara", "Gor")] == [32, 36, 40]


@pytest.mark.parametrize(("plus", "lost"), [("", 0), ("+1", 0), ("+2", 6), ("+3", 7)])
def test_only_a_good_enough_weapon_hurts(table, plus, lost):
    table.do(pc("Tara", f"one-handed{plus}"), GOLEM, "attack Tara Golem @ 5 4")
    assert table["Golem"]["hp"] == 30 - lost


def test_damage_can_be_given_a_plus(table):
    table.do(GOLEM, "damage Golem 1 magic", "damage Golem 2 type=+3", "damage Golem 4 stone")
    assert table["Golem"]["hp"] == 24


@pytest.mark.parametrize(("plus", "lost"), [("", 0), ("+1", 2)])
def test_half_from_magic_and_nothing_from_the_rest(table, plus, lost):
    table.do(pc("Tara", f"one-handed{plus}"), "add Mummy hd=1 hp=30 immune=non-magic resists=magic")
    table.do("attack Tara Mummy @ 5 4")
    assert table["Mummy"]["hp"] == 30 - lost


def test_festering_blocks_healing_until_it_is_cleared(table):
    table.do(
        pc("Tara"), 'add Mummy hd=1 attacks="touch d6 causes festering"', "attack Mummy Tara @ 15 6", "heal Tara 4"
    )
    assert table["Tara"]["hp"] == 34
    table.do("clear Tara festering", "heal Tara 4")
    assert table["Tara"]["hp"] == 38


def test_the_festering_still_come_round(table):
    table.do(pc("Tara"), "add Rat hd=1", "start @ 5", "condition Tara festering", "damage Tara 40", "end @ 5 1")
    assert (table["Tara"]["status"], table["Tara"]["conditions"]) == ("up", ["festering"])


@pytest.mark.parametrize(("plus", "wins"), [("+1", 0), ("+2", 10)])
def test_the_forecast_knows_the_weapon(table, plus, wins):
    table.do(pc("Tara", f"one-handed{plus}"), "add Golem hd=1 hp=1 hurt_only_by=+2")
    assert forecast(table, 10).overall.wins == wins


def test_the_forecast_catches_the_number_rolled(table):
    table.do(*(pc(name, hp=1) for name in ("Tara", "Gor", "Kel", "Una")))
    table.do('add Slug hd=1 hp=500 attacks="bite 0, spit 50 d2+3 targets save finesse for half once a fight"')
    assert forecast(table, 10).overall.wins == 0


def test_a_healing_technick_cures_festering(table):
    table.do(pc("Tara"), "pc Ila mystic might=12 finesse=12 reason=12 presence=12 hp=20 technicks=psychic-surgery")
    table.do("damage Tara 10", "condition Tara festering", "cast Ila psychic-surgery Tara @ 2 6")
    assert (table["Tara"]["hp"], table["Tara"]["conditions"]) == (36, [])
