"""The mystic."""

import pytest

from tests.rules.planet_fantasy.arena import ADVANTAGE, DISADVANTAGE, PLAIN


@pytest.mark.parametrize(
    ("level", "slots", "power"),
    [(1, 1, 1), (2, 2, 1), (3, 2, 2), (4, 3, 2), (5, 3, 3), (6, 3, 3), (7, 4, 4), (8, 4, 4), (9, 4, 5), (10, 4, 5)],
)
def test_the_mystic_table(table, level, slots, power):
    table.pc("Ila", "mystic", level=level, reason=16, technicks="hypnosis")
    assert table.uses("Ila") == {"slots": slots}
    assert table.needs("cast Ila hypnosis") == (15 - power, PLAIN)
    assert table.needs("cast Ila hypnosis level=1") == (14, PLAIN)
    table.refuses(f"cast Ila hypnosis level={power + 1}", "Power Level")


@pytest.mark.parametrize("check", [2, 19])
@pytest.mark.parametrize(("face", "left"), [(1, 1), (2, 1), (3, 2), (4, 2)])
def test_every_attempt_rolls_a_d4_for_the_slot(table, check, face, left):
    table.pc("Ila", "mystic", level=2, technicks="hypnosis")
    assert table.rolls(f"cast Ila hypnosis @ {check}") == "d4"
    table.do(f"cast Ila hypnosis @ {check} {face}")
    assert table.uses("Ila") == {"slots": left}


def test_spent_slots_return_with_a_night(table):
    table.pc("Ila", "mystic", technicks="hypnosis")
    table.do("cast Ila hypnosis @ 5 1", "end", "rest", "evening")
    table.refuses("cast Ila hypnosis", "no power slots")
    table.do("night")
    assert table.uses("Ila") == {"slots": 1}


def test_only_a_known_technick_is_cast(table):
    table.pc("Ila", "mystic", technicks="hypnosis")
    table.refuses("cast Ila surge", "hypnosis")


def test_a_technick_against_a_foe_meets_its_hd(table):
    table.duel("mystic", hd=4, technicks="hypnosis")
    assert table.needs("cast Tara hypnosis Brute") == (7, PLAIN)


class TestPsychicSurgery:
    @pytest.fixture(autouse=True)
    def _patient(self, table):
        table.pc("Ila", "mystic", level=9, gear="breastplate", technicks="psychic-surgery")
        table.pc("Tara", hp=30)
        table.do("damage Tara 30")

    @pytest.mark.parametrize(
        ("level", "dice", "faces", "healed"),
        [(1, "d8", "7", 7), (2, "d8", "1", 1), (3, "2d8", "4 5", 10), (4, "3d8", "2 4 6", 15), (5, "d4", "3", 27)],
    )
    def test_it_heals_by_level_and_costs_half_past_ap(self, table, level, dice, faces, healed):
        line = f"cast Ila psychic-surgery Tara level={level} @ 2"
        assert table.rolls(line) == dice
        assert table.loss("Ila", f"{line} {faces} 4") == healed // 2
        assert (table["Tara"]["hp"], table["Tara"]["status"]) == (healed, "up")

    def test_the_cost_is_half_of_what_was_really_restored(self, table):
        table.do("heal Tara 27")
        assert table.loss("Ila", "cast Ila psychic-surgery Tara level=1 @ 2 8 4") == 1

    def test_level_5_never_lowers_hp(self, table):
        table.do("heal Tara 29")
        assert table.loss("Tara", "cast Ila psychic-surgery Tara @ 2 4 4") == 0

    def test_it_can_drop_the_mystic(self, table):
        table.do("set Ila hp=4", "cast Ila psychic-surgery Tara level=1 @ 2 8 1")
        assert (table["Ila"]["status"], table.uses("Ila")) == ("down", {"slots": 3})

    def test_it_needs_a_patient(self, table):
        table.refuses("cast Ila psychic-surgery", "someone living")


@pytest.mark.parametrize("faces", ["5 5", "15 15"])
def test_battle_strike_goes_on_the_next_attack_hit_or_miss(table, faces):
    table.duel("mystic", level=5, technicks="battle-strike")
    table.do("cast Tara battle-strike @ 5 4")
    assert table.needs("attack Tara Brute") == (11, ADVANTAGE)
    assert table.rolls("attack Tara Brute @ 5 5") == "d4+3d6"
    table.do(f"attack Tara Brute @ {faces}")
    assert table.rolls("attack Tara Brute @ 5") == "d4"


@pytest.mark.parametrize("technick", ["dark-rage", "adrenaline"])
def test_a_technick_rages_on_a_d4_and_does_not_exhaust(table, technick):
    table.duel("mystic", technicks=technick)
    table.do("start @ 5", f"cast Tara {technick} @ 5 4")
    assert table.rolls("attack Brute @ 5 5") == "d12"
    assert table.needs("attack Brute Tara") == (11, DISADVANTAGE)
    assert table.rolls("next") == "d4"
    table.do("next @ 2")
    assert (table.conditions("Tara"), table.dice("Tara")) == ([], {})


def test_surge_lasts_a_round_a_level(table):
    table.pc("Ila", "mystic", level=5, technicks="surge")
    table.do("cast Ila surge level=2 @ 5 4")
    assert table["Ila"]["rounds_left"] == {"surge": 2}


def test_a_technick_without_rules_is_left_to_the_gm(table):
    table.duel("mystic", technicks="pyrokinesis")
    assert "GM" in table.do("cast Tara pyrokinesis Brute @ 5 4")
    assert table["Brute"]["hp"] == 50
