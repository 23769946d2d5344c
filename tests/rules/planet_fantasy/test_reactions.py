"""The talents that amend a roll after it is seen."""

import pytest

from tests.rules.planet_fantasy.arena import DISADVANTAGE


@pytest.mark.parametrize(("move", "fits", "other"), [("glancing-blow", "light", "bow"), ("winged-him", "bow", "light")])
def test_a_miss_move_deals_the_level_less_ap_once_a_fight(table, move, fits, other):
    table.duel(level=5, gear="light,bow", moves=move)
    table.do("set Brute ap=2")
    for unsuitable in (f"{other} @ 15", f"{fits} @ 5 1"):
        table.do(f"attack Tara Brute {unsuitable}")
        table.refuses(f"use Tara {move}", "follow")
    table.do(f"attack Tara Brute {fits} @ 15")
    assert table.offers() == [f"use Tara {move}"]
    assert table.loss("Brute", f"use Tara {move}") == 3
    table.do(f"attack Tara Brute {fits} @ 15")
    assert table.offers() == []
    table.refuses(f"use Tara {move}", "left")


def test_a_reaction_lapses_with_the_next_step(table):
    table.duel(moves="glancing-blow")
    table.do("attack Tara Brute @ 15", "damage Brute 1")
    table.refuses("use Tara glancing-blow", "follow")


class TestSentinel:
    @pytest.fixture(autouse=True)
    def _guarded(self, table):
        table.duel(level=4, gear="leather,shield", moves="sentinel,shield-sunder")
        table.pc("Kel", "gladiator", level=4, hp=5)

    def test_it_takes_back_a_fall_and_keeps_the_critical(self, table):
        table.do("attack Brute Kel @ 20 4", "use Tara sentinel")
        assert (table["Kel"]["hp"], table["Kel"]["status"], table["Tara"]["hp"]) == (5, "up", 10)
        assert table.offers() == []

    def test_it_answers_damage_that_the_gm_called_out(self, table):
        table.do("damage Kel 4 by=Brute", "use Tara sentinel")
        assert (table["Kel"]["hp"], table["Tara"]["hp"]) == (5, 18)

    def test_the_venom_goes_with_the_blow(self, table):
        table.do("add rogue scorpion", "attack Rogue Kel sting @ 15 1 2", "use Tara sentinel @ 15")
        assert (table["Kel"]["status"], table["Tara"]["status"]) == ("up", "down")

    @pytest.mark.parametrize(
        "lines",
        [
            ["attack Brute Kel @ 5"],
            ["attack Brute Tara @ 15 4"],
            ["damage Kel 1 pierce by=Brute"],
            ["damage Tara 99", "attack Brute Kel @ 15 1"],
            ["condition Tara paralytic-a", "attack Brute Kel @ 15 1"],
            ["bench Tara", "attack Brute Kel @ 15 1"],
        ],
    )
    def test_when_it_is_not_offered(self, table, lines):
        table.do(*lines)
        assert "use Tara sentinel" not in table.offers()

    def test_of_several_hits_it_takes_the_worst_first(self, table):
        table.do("add Rat hd=1 damage=1", "add Rat hd=1 damage=3", "pack Rat 1 Kel @ 15 15", "use Tara sentinel")
        assert (table["Kel"]["hp"], table["Tara"]["hp"]) == (4, 19)
        table.do("use Tara sentinel")
        assert (table["Kel"]["hp"], table["Tara"]["hp"]) == (5, 19)

    def test_naming_the_ally_chooses_the_hit(self, table):
        table.pc("Ila", "mystic")
        table.do("attack Brute Kel,Ila @ 15 1 15 4", "use Tara sentinel Kel")
        assert (table["Kel"]["hp"], table["Ila"]["hp"]) == (5, 16)


class TestShieldSunder:
    @pytest.fixture(autouse=True)
    def _shielded(self, table):
        table.duel(level=4, gear="one-handed,great,leather,shield", moves="shield-sunder")

    def test_the_log_does_not_credit_armor(self, table):
        table.do("attack Brute Tara @ 15 4")
        said = table.do("use Tara shield-sunder")
        assert ", all blocked" in said
        assert "by armor" not in said

    def test_the_shield_is_gone_for_good(self, table):
        table.do("attack Brute Tara @ 15 4", "use Tara shield-sunder")
        assert table["Tara"]["hp"] == 20
        assert table.needs("attack Brute Tara")[0] == 11
        assert table.rolls_nothing_more("end @ 6")
        table.refuses("repair Tara shield", "restock")

    @pytest.mark.parametrize(
        "lines",
        [
            ["attack Brute Tara @ 15 2"],
            ["use Tara great", "attack Brute Tara @ 15 4"],
            ["set Tara shield=spent", "attack Brute Tara @ 15 4"],
            ["condition Tara paralyzed", "attack Brute Tara @ 4"],
            ["condition Tara paralyzed", "damage Tara 4 by=Brute"],
        ],
    )
    def test_when_it_is_not_offered(self, table, lines):
        table.do(*lines)
        assert "use Tara shield-sunder" not in table.offers()

    def test_it_does_not_stop_venom(self, table):
        table.do("add rogue scorpion", "attack Rogue Tara sting @ 15 6 15", "use Tara shield-sunder")
        assert table["Tara"]["status"] == "down"

    def test_it_does_not_stop_a_grab(self, table):
        table.do("add leviath", "attack Tentacle 1 Tara @ 15 4 4 15", "use Tara shield-sunder")
        assert (table["Tara"]["hp"], table.conditions("Tara")) == (20, ["grabbed"])


class TestDetermination:
    @pytest.fixture(autouse=True)
    def _pertorian(self, table):
        table.duel(race="pertorian", level=4, gear="one-handed,shield", moves="shield-sunder,glancing-blow")

    def test_it_rerolls_a_defense(self, table):
        table.do("attack Brute Tara @ 20 4", "use Tara determination @ 5")
        assert (table["Tara"]["hp"], table.uses("Tara")["determination"]) == (20, 2)

    def test_it_rerolls_initiative(self, table):
        table.do("start @ 15", "use Tara determination @ 5")
        assert (table["Tara"]["band"], table.json()["active"]) == ("before", "Tara")

    def test_it_rerolls_the_check_against_death(self, table):
        table.do("damage Tara 99", "end @ 15", "use Tara determination @ 5 3")
        assert (table["Tara"]["hp"], table["Tara"]["status"]) == (3, "up")

    def test_the_reroll_is_made_as_the_first_was(self, table):
        table.do("save Tara reason dis hd=6 @ 15 2")
        assert table.needs("use Tara determination") == (9, DISADVANTAGE)

    def test_the_second_result_stands_and_the_damage_is_unchanged(self, table):
        table.do("attack Brute Tara @ 15 2", "use Tara determination @ 20 4")
        assert table["Tara"]["hp"] == 14
        table.refuses("use Tara determination", "follow")

    def test_it_needs_a_failure(self, table):
        table.do("check Tara might @ 5")
        table.refuses("use Tara determination", "follow")

    def test_it_goes_to_the_save_before_the_defense(self, table):
        table.do("add rogue scorpion", "attack Rogue Tara sting @ 15 6 15", "use Tara determination @ 5")
        assert (table["Tara"]["hp"], table["Tara"]["status"]) == (14, "up")

    def test_three_uses_last_the_evening(self, table):
        table.do(*["check Tara might @ 15", "use Tara determination @ 15"] * 3, "end", "night", "check Tara might @ 15")
        table.refuses("use Tara determination", "left")
        table.do("evening")
        assert table.uses("Tara")["determination"] == 3

    def test_it_leaves_other_dice_as_they_fell(self, table):
        table.pc("Kel", gear="leather")
        table.do("damage Tara 99", "end @ 15 2", "use Tara determination @ 5 4 6")
        assert table.dice("Kel") == {"leather": "d4"}

    def test_it_leaves_the_rest_of_a_pack_attack_as_it_fell(self, table):
        table.pc("Kel")
        table.do("add 2 Rat hd=1 damage=d12", "pack Rat 1 Tara,Kel @ 15 15")
        as_it_fell = table["Kel"]["hp"]
        table.do("use Tara determination @ 5")
        assert (table["Tara"]["hp"], table["Kel"]["hp"]) == (20, as_it_fell)

    def test_reactions_chain_across_reloading_and_undo_one_at_a_time(self, table):
        table.do("attack Brute Tara @ 15 4")
        table = table.reloaded()
        assert set(table.offers()) == {"use Tara determination", "use Tara shield-sunder"}
        table.do("use Tara determination @ 20")
        table = table.reloaded()
        table.do("use Tara shield-sunder")
        table = table.reloaded()
        for hp, shield, left in [(20, "spent", 2), (8, "d4", 2), (16, "d4", 3)]:
            assert (table["Tara"]["hp"], table.dice("Tara")["shield"]) == (hp, shield)
            assert table.uses("Tara")["determination"] == left
            table.do("undo")

    def test_a_second_miss_can_still_glance(self, table):
        table.do("attack Tara Brute @ 15", "use Tara determination @ 16", "use Tara glancing-blow")
        assert (table["Brute"]["hp"], table.uses("Tara")) == (46, {"determination": 2, "glancing-blow": 0})
