"""Drugs, poisons, bombs, and making them."""

import pytest

from tests.rules.planet_fantasy.arena import ADVANTAGE, DISADVANTAGE, PLAIN, SCORES

SCORE_DRUGS = {
    "blue-pollen": "presence",
    "greenwind-powder": "finesse",
    "goldfungus-chew": "cunning",
    "redleaf-extract": "might",
    "white-thought": "reason",
}
ONE_HOUR = [*SCORE_DRUGS, "endurium-slurry", "flare-of-the-sun", "oil-of-razorleaf", "violet-essentia"]
each_die = pytest.mark.parametrize(("grade", "die"), [("a", "d4"), ("b", "d6"), ("c", "d8"), ("d", "d10")])


class TestDrugs:
    @pytest.mark.parametrize(("drug", "raised"), SCORE_DRUGS.items())
    def test_five_raise_a_score_by_1_however_many_doses(self, table, drug, raised):
        table.pc("Tara")
        table.do(f"use Tara {drug}", f"use Tara {drug}")
        for score in SCORES:
            assert table.needs(f"save Tara {score}") == (12 if score == raised else 11, PLAIN)

    def test_a_raised_score_counts_in_attack_and_defense(self, table):
        table.duel()
        table.do("use Tara redleaf-extract")
        assert table.needs("attack Tara Brute") == table.needs("attack Brute Tara") == (12, PLAIN)

    @pytest.mark.parametrize(
        ("drug", "hours"), [*((drug, 1) for drug in ONE_HOUR), ("titian-drop", 8), ("roseate-resin", 24)]
    )
    def test_a_second_dose_doubles_the_duration(self, table, drug, hours):
        table.pc("Tara")
        table.do(f"use Tara {drug}", f"use Tara {drug}", "end", f"wait {2 * hours - 1}")
        assert table.conditions("Tara") == [drug]
        table.do("wait 1")
        assert table.conditions("Tara") == []

    def test_endurium_slurry_gives_1_ap_while_it_lasts(self, table):
        table.pc("Tara", gear="leather")
        table.do("use Tara endurium-slurry")
        assert table["Tara"]["ap"] == 3
        table.do("rest")
        assert table["Tara"]["ap"] == 2

    def test_flare_of_the_sun_speeds_initiative(self, table):
        table.pc("Tara")
        table.do("use Tara flare-of-the-sun")
        assert table.needs("start") == (11, ADVANTAGE)

    def test_violet_essentia_helps_only_technicks(self, table):
        table.pc("Ila", "mystic", technicks="surge")
        table.do("use Ila violet-essentia")
        assert table.needs("cast Ila surge") == (10, ADVANTAGE)
        assert table.needs("save Ila reason") == (11, PLAIN)

    def test_warriors_salve_raises_the_fallen_and_uses_up_a_dose(self, table):
        table.pc("Tara", gear="warriors-salve,warriors-salve")
        table.do("damage Tara 99")
        assert table.rolls("use Tara warriors-salve") == "2d4"
        table.do("use Tara warriors-salve @ 4 3")
        assert (table["Tara"]["hp"], table["Tara"]["status"]) == (7, "up")
        assert table.sheet("Tara").gear == ("warriors-salve",)


class TestRazorleaf:
    def test_it_grants_a_rage_that_picks_its_own_target(self, table):
        table.duel()
        table.pc("Kel")
        table.do("start @ 5 5", "use Tara oil-of-razorleaf", "use Tara rage")
        assert table.rolls("attack Brute @ 5 5") == "d12"
        assert table.rolls("next") == "d6"
        table.do("next @ 3", "next")
        assert "Tara must attack Kel" in table.do("next @ 1")

    @pytest.mark.parametrize(("rage", "die"), [("rage", "d10"), ("razorleaf-rage", "d6")])
    def test_a_berserker_chooses_the_die(self, table, rage, die):
        table.duel("berserker", level=6)
        table.do("start @ 5", "use Tara oil-of-razorleaf", f"use Tara {rage}")
        assert table.rolls("next") == die

    @pytest.mark.parametrize(("face", "rages"), [(7, False), (8, True)])
    def test_harm_outside_a_fight_takes_a_cunning_save(self, table, face, rages):
        table.pc("Tara", cunning=8)
        table.do("use Tara oil-of-razorleaf", f"damage Tara 1 @ {face}")
        assert ("raging" in table.conditions("Tara")) == rages

    def test_harm_in_a_fight_takes_none(self, table):
        table.duel()
        table.do("use Tara oil-of-razorleaf", "start @ 5")
        assert table.rolls_nothing_more("damage Tara 1")

    def test_the_die_and_the_rage_go_with_the_drug(self, table):
        table.pc("Tara")
        table.do("use Tara oil-of-razorleaf", "use Tara rage", "wait 1")
        assert (table.conditions("Tara"), table.dice("Tara")) == ([], {})


class TestAddiction:
    DOSE, HABIT = "use Tara warriors-salve", "addicted-to-warriors-salve"

    @pytest.fixture(autouse=True)
    def _user(self, table):
        table.pc("Tara")

    def test_the_fourth_dose_in_a_day_addicts(self, table):
        table.do(*[self.DOSE] * 3, "night", *[self.DOSE] * 3)
        assert table.conditions("Tara") == []
        table.do(self.DOSE)
        assert table.conditions("Tara") == [self.HABIT]

    @pytest.mark.parametrize(("face", "conditions"), [(11, []), (12, [HABIT])])
    def test_a_might_save_is_offered_with_each_dose(self, table, face, conditions):
        table.do(self.DOSE)
        (offer,) = table.offers()
        table.do(f"{offer} @ {face}")
        assert table.conditions("Tara") == conditions

    @pytest.mark.parametrize("relief", [DOSE, f"clear Tara {HABIT}"])
    def test_each_dawn_brings_disadvantage_until_the_fix(self, table, relief):
        table.do(*[self.DOSE] * 4, "night", "use Tara titian-drop")
        hampered = {score for score in SCORES if table.needs(f"save Tara {score}")[1] == DISADVANTAGE}
        assert hampered == {"reason", "presence"}
        table.do(relief)
        assert table.needs("save Tara reason") == (11, PLAIN)


class TestPoisons:
    @each_die
    def test_poison_takes_a_might_save_or_its_die(self, table, grade, die):
        table.duel()
        table.do("start @ 15", f"condition Tara poison-{grade}")
        assert table.needs("next") == (11, PLAIN)
        assert table.rolls("next @ 12") == die

    @pytest.mark.parametrize(("grade", "strength"), [("a", 0), ("b", 1), ("c", 2), ("d", 3)])
    def test_a_paralytic_holds_until_a_harder_save_passes(self, table, grade, strength):
        table.duel()
        table.do("start @ 15", f"condition Tara paralytic-{grade}", f"next @ {12 - strength}")
        table.refuses("attack Tara Brute", "cannot act")
        table.do("next", f"next @ {11 - strength}")
        assert table.conditions("Tara") == []

    def test_the_paralyzed_are_hit_without_a_roll(self, table):
        table.duel(gear="harness,shield")
        assert table.loss("Tara", "condition Tara paralytic-a", "attack Brute Tara @ 4") == 3
        assert table.rolls_nothing_more("end @ 4")

    def test_a_foes_poison_is_as_hard_as_the_foe(self, table):
        table.duel(hd=4)
        table.do("start @ 15", "condition Tara poison-a by=Brute")
        assert table.needs("next") == (8, PLAIN)

    def test_the_poisoner_rolls_reason_to_keep_it_going(self, table):
        table.duel(hd=3, reason=16)
        table.do("set Brute ap=5", "start @ 5", "condition Brute poison-b")
        assert table.loss("Brute", "next @ 13 4") == 4
        table.do("next", "next @ 14")
        assert table.conditions("Brute") == []

    def test_a_strong_paralytic_is_easier_to_keep_going(self, table):
        table.duel()
        table.do("start @ 5", "condition Brute paralytic-d", "next @ 14")
        table.refuses("attack Brute Tara", "cannot act")

    def test_poison_with_no_poisoner_hurts_until_cleared(self, table):
        table.duel()
        assert table.loss("Brute", "condition Brute poison-a", "start @ 15 3") == 3
        assert table.conditions("Brute") == ["poison-a"]

    @pytest.mark.parametrize("weapon", ["light", "thrown", "bow", "crossbow"])
    def test_a_coating_is_delivered_by_the_first_hit_with_that_weapon(self, table, weapon):
        table.duel(gear=f"{weapon},poison-c")
        table.do("use Tara poison-c", "attack Tara Brute @ 19", "attack Tara Brute unarmed @ 5")
        assert (table.conditions("Brute"), table.sheet("Tara").gear) == ([], (weapon,))
        table.do("attack Tara Brute @ 5")
        assert table.conditions("Brute") == ["poison-c"]
        table.do("clear Brute poison-c", "attack Tara Brute @ 5")
        assert table.conditions("Brute") == []

    def test_one_coating_poisons_one_foe_of_a_sweep(self, table):
        table.duel(moves="destruct-o-spin")
        table.do("add Wolf hd=1 hp=20", "use Tara poison-a", "attack Tara foes destruct-o-spin @ 5 1 5 1")
        assert (table.conditions("Brute"), table.conditions("Wolf")) == (["poison-a"], [])

    @pytest.mark.parametrize("weapon", ["pistol", "rifle", ""])
    def test_irradium_and_bare_hands_take_no_coating(self, table, weapon):
        table.pc("Tara", gear=weapon)
        table.refuses("use Tara poison-a", "needs a blade")


class TestBombs:
    @each_die
    def test_a_bomb_is_thrown_with_finesse_for_its_own_die(self, table, grade, die):
        table.duel("mystic", finesse=16)
        assert table.needs(f"attack Tara Brute bomb-{grade}") == (15, PLAIN)
        assert table.rolls(f"attack Tara Brute bomb-{grade} @ 5") == die

    def test_one_roll_against_the_strongest_hits_all_through_their_ap(self, table):
        table.duel(gear="great,bomb-d,bomb-d")
        table.do("add Ogre hd=3 hp=20", "attack Tara foes bomb-d @ 9 7", "attack Tara foes bomb-d @ 10 7")
        assert (table["Brute"]["hp"], table["Ogre"]["hp"]) == (43, 15)
        assert table.sheet("Tara").gear == ("great",)


class TestCrafting:
    @pytest.fixture(autouse=True)
    def _scientist(self, table):
        table.pc("Quill", "scientist", race="quai", reason=16, gear="", recipes="blue-pollen")

    def test_a_drug_costs_50_tals_and_an_alchemy_check(self, table):
        assert "50 tals" in table.do("craft Quill blue-pollen @ 15")
        assert "spoils" in table.do("craft Quill blue-pollen @ 16")
        assert "blows up" in table.do("craft Quill blue-pollen @ 20")
        assert table.sheet("Quill").gear == ("blue-pollen",)

    @pytest.mark.parametrize(("grade", "hd"), [("a", 3), ("b", 5), ("c", 7), ("d", 9)])
    @pytest.mark.parametrize("kind", ["poison", "paralytic", "bomb"])
    def test_a_weapon_is_as_hard_as_its_hd(self, table, kind, grade, hd):
        table.refuses(f"craft Quill {kind}-{grade}", "recipe")
        table.do(f"set Quill recipes={kind}-{grade}")
        assert table.needs(f"craft Quill {kind}-{grade}") == (15 - (hd - 1), PLAIN)

    @pytest.mark.parametrize(("work", "base_price"), [("glassteel", 100), ("resonance", 1000)])
    @pytest.mark.parametrize(("bonus", "hd", "times"), [(1, 3, 1), (2, 6, 4), (3, 9, 9)])
    def test_glassteel_and_resonance(self, table, work, base_price, bonus, hd, times):
        assert table.needs(f"craft Quill {work}-{bonus}") == (15 - (hd - 1), PLAIN)
        assert f" {base_price * times:,} tals" in table.do(f"craft Quill {work}-{bonus} @ 2")

    def test_only_a_scientist_infuses_resonance(self, table):
        table.pc("Ila", "mystic")
        table.refuses("craft Ila resonance-1", "scientist")

    def test_there_is_no_time_mid_fight(self, table):
        table.do("start")
        table.refuses("craft Quill blue-pollen", "no time")
