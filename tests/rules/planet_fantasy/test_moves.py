"""The warlord's moves that are declared or apply by themselves. Those that amend a roll are with the reactions."""

import pytest

from tests.rules.planet_fantasy.arena import ADVANTAGE, DISADVANTAGE, PLAIN

CLEAVE = "attack Tara _ cleave"


@pytest.mark.parametrize(("move", "weapon"), [("power-attack", "one-handed"), ("deadly-aim", "bow")])
def test_a_heavy_blow_has_disadvantage_and_a_d6_more(table, move, weapon):
    table.duel(moves=move, gear=weapon)
    assert table.needs("attack Tara Brute") == (11, PLAIN)
    assert table.needs(f"attack Tara Brute {move}") == (11, DISADVANTAGE)
    assert table.rolls(f"attack Tara Brute {move} @ 5 5") == "d8+d6"


@pytest.mark.parametrize(("move", "weapon"), [("jab", "one-handed"), ("snap-shot", "bow")])
def test_a_quick_blow_is_easier_and_weaker_by_2(table, move, weapon):
    table.duel(moves=move, gear=weapon)
    assert table.needs(f"attack Tara Brute {move}") == (13, PLAIN)
    assert table.loss("Brute", f"attack Tara Brute {move} @ 5 7") == 5
    assert table.loss("Brute", f"attack Tara Brute {move} @ 5 2") == 1


@pytest.mark.parametrize(
    ("words", "because"),
    [
        ("jab power-attack", "together"),
        ("bow deadly-aim snap-shot", "together"),
        ("bow spray-and-slay deadly-aim", "together"),
        ("bow snap-shot spray-and-slay", "together"),
        ("destruct-o-spin jab", "together"),
        ("power-attack destruct-o-spin", "together"),
        ("destruct-o-spin cleave", "together"),
        ("bow deadly-aim close", "Close"),
        ("bow deadly-aim distant", "Distant"),
        ("bow snap-shot close", "Close"),
        ("bow snap-shot distant", "Distant"),
        ("deadly-aim", "ranged"),
        ("snap-shot", "ranged"),
        ("spray-and-slay", "ranged"),
        ("bomb-a spray-and-slay", "bomb-a"),
        ("bow jab", "melee"),
        ("bow power-attack", "melee"),
        ("bow destruct-o-spin", "melee"),
    ],
)
def test_limits_and_exclusions(table, words, because):
    moves = "jab,power-attack,deadly-aim,snap-shot,spray-and-slay,destruct-o-spin,cleave"
    table.duel(gear="one-handed,bow", moves=moves)
    table.refuses(f"attack Tara Brute {words}", because)


def test_a_move_must_be_known(table):
    table.duel(moves="jab")
    table.refuses("attack Tara Brute power-attack", "power-attack")


class TestCleave:
    @pytest.fixture(autouse=True)
    def _rats(self, table):
        table.pc("Tara", level=3, gear="one-handed,bow,shield", moves="cleave,destruct-o-spin,shield-slice")
        table.do("add 3 Rat hd=1 hp=3", "start @ 5")

    @pytest.mark.parametrize(
        "line", ["attack Rat 1 @ 5 3", "attack Rat 1 bow @ 5 3", "damage Rat 1 3", "attack Rat 1 Tara @ 1"]
    )
    def test_it_is_offered_when_she_drops_a_foe(self, table, line):
        table.do(line)
        assert CLEAVE in table.offers()

    @pytest.mark.parametrize(
        "lines",
        [
            ["attack Rat 1 @ 5 2"],
            ["attack Rat 1 destruct-o-spin @ 5 3"],
            ["condition Rat 1 poison-a", "next @ 5 4"],
            ["attack Rat 1 @ 5 3", "next"],
        ],
    )
    def test_it_is_not_offered_otherwise(self, table, lines):
        table.do(*lines)
        assert CLEAVE not in table.offers()

    def test_it_chains_while_foes_stand(self, table):
        table.do("attack Rat 1 @ 5 3", "attack Tara Rat 2 cleave @ 5 3")
        assert CLEAVE in table.offers()
        table.do("attack Tara Rat 3 cleave @ 5 3")
        assert CLEAVE not in table.offers()


class TestDestructOSpin:
    def test_it_rolls_against_each_foe_once_a_fight(self, table):
        table.duel(moves="destruct-o-spin")
        table.do("add Ogre hd=3 hp=20 ap=0", "add Wolf hd=1 hp=20", "attack Tara foes destruct-o-spin @ 10 4 10 10 6")
        assert [table[name]["hp"] for name in ("Brute", "Ogre", "Wolf")] == [46, 20, 14]
        table.refuses("attack Tara foes destruct-o-spin", "left")
        table.do("end")
        assert table.uses("Tara") == {"destruct-o-spin": 1}

    def test_no_other_move_applies(self, table):
        table.duel(moves="destruct-o-spin,finishing-blow,glancing-blow")
        table.do("add Wolf hd=1 hp=20", "attack Tara foes destruct-o-spin @ 5 1 15")
        assert table["Brute"]["hp"] == 49
        assert table.offers() == []

    def test_it_passes_over_parts_that_fell_with_their_body(self, table):
        table.pc("Tara", moves="destruct-o-spin")
        table.do("add leviath hp=1")
        assert table.rolls_nothing_more("attack Tara foes destruct-o-spin @ 1 8")


def test_finishing_blow_rerolls_each_1_once(table):
    table.duel(moves="finishing-blow,power-attack")
    assert table.loss("Brute", "attack Tara Brute power-attack @ 5 5 1 1 7 1 6") == 8


def test_improved_initiative_touches_only_initiative(table):
    table.duel(moves="improved-initiative")
    assert table.needs("start") == (11, ADVANTAGE)
    assert table.needs("save Tara finesse") == (11, PLAIN)


@pytest.mark.parametrize(("level", "dice"), [(1, "d8"), (4, "d8"), (5, "2d8"), (8, "2d8"), (9, "3d8")])
def test_second_wind_by_level(table, level, dice):
    table.pc("Tara", level=level, moves="second-wind")
    assert table.rolls("use Tara second-wind") == dice


def test_second_wind_works_once_a_fight_and_not_after_it(table):
    table.duel(moves="second-wind")
    table.do("start @ 5", "damage Tara 15", "use Tara second-wind @ 6")
    assert table["Tara"]["hp"] == 11
    table.refuses("use Tara second-wind", "left")
    table.do("end")
    table.refuses("use Tara second-wind", "in a fight")
    assert table.next_fight().uses("Tara") == {"second-wind": 1}


@pytest.mark.parametrize(
    ("gear", "defense", "dealt"),
    [
        ("shield", "@ 1", 3),
        ("shield", "@ 2", 0),
        ("shield", "ranged @ 1", 0),
        ("great,shield", "@ 1", 0),
        ("", "@ 1", 0),
    ],
)
def test_shield_slice_needs_a_shield_and_a_natural_1_in_melee(table, gear, defense, dealt):
    table.duel(level=4, gear=gear, moves="shield-slice")
    table.do("set Brute ap=1")
    assert table.loss("Brute", f"attack Brute Tara {defense}") == dealt


def test_a_foe_slain_by_shield_slice_makes_no_second_attack(table):
    table.pc("Tara", level=4, gear="shield", moves="shield-slice")
    table.do("add rogue scorpion hp=1")
    assert table.rolls_nothing_more("attack Rogue Tara @ 1")


def test_spray_and_slay_rolls_the_ammunition_now_instead_of_later(table):
    table.duel(gear="crossbow", moves="spray-and-slay")
    assert table.loss("Brute", "attack Tara Brute spray-and-slay @ 1 2") == 3
    assert table.dice("Tara") == {"arrows": "d8"}
    assert table.rolls_nothing_more("end")


def test_the_shot_that_empties_the_die_still_hits(table):
    table.duel(gear="rifle", moves="spray-and-slay")
    assert table.loss("Brute", "set Tara irradium-slugs=d4", "attack Tara Brute spray-and-slay @ 9 1") == 9
    assert table.dice("Tara") == {"irradium-slugs": "spent"}
